//! How scents and flashes look, and the zone and the hazard of a challenge.

use tidepool_sim::{Internal, Simulation, world::Scent};

use crate::{
    Canvas, Capsule, Feature, Key, Palette, Picture, Rgba, Style, blend,
    canvas::{Layer, Shot},
    opaque,
    palette::{faded, rgb},
    sprite::{DOT, PATCH},
};

const SCENT_LABELS: [&str; 2] = ["Scent 1, which a net released", "Scent 2, which a net released"];

fn zone_colour(palette: Palette) -> Rgba {
    palette.by_vision(rgb(0x50d890), rgb(0x58b0f0))
}

const HAZARD: Rgba = rgb(0xff5030);

/// Scents and the zone on a clear ground, laid out like [`water`](crate::water). Nothing if there are none to show.
pub(crate) fn overlay(world: &Simulation, style: Style, most: usize) -> Option<Picture> {
    let scents = if style.shows(Feature::Signals) { world.scents() } else { Default::default() };
    let zone = if style.shows(Feature::Challenge) { world.zone() } else { &[] };
    if zone.is_empty() && scents.iter().all(|cells| cells.is_empty()) {
        return None;
    }
    let [columns, rows] = [world.extent().width, world.extent().height].map(usize::from);
    let [width, height] = [columns, rows].map(|cells| cells.min(most).min(Picture::MAX_SIDE));
    let (zone_colour, [first, second]) =
        (zone_colour(style.palette), Scent::RGB.map(|it| style.palette.ink(opaque(it))));
    // Only what stands out from the usual level shows, or a world full of scent would be one wash.
    let usual = 1.0
        + 2.0 * scents.iter().copied().flatten().map(|it| it.value()).sum::<f32>() / (columns * rows) as f32;
    Some(Picture::from_fn(width, height, |x, y| {
        let cell = (rows - 1 - y * rows / height) * columns + x * columns / width;
        let [one, two] = scents.map(|cells| cells.get(cell).map_or(0.0, |it| it.value()));
        let strength = ((one + two) / usual).powi(2);
        let (scent, opacity) =
            (blend(first, second, two / (one + two).max(1e-6)), 0.6 * strength / (strength + 1.0));
        match zone.get(cell) {
            Some(true) => faded(blend(zone_colour, scent, opacity / 0.6), (255.0 * opacity.max(0.2)) as u8),
            _ => faded(if opacity > 0.0 { scent } else { zone_colour }, (255.0 * opacity) as u8),
        }
    }))
}

pub(crate) struct Flashes;

impl Layer for Flashes {
    fn feature(&self) -> Feature {
        Feature::Signals
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        let flashes = shot.world.flashes();
        if flashes.is_empty() {
            return;
        }
        shot.world.each_organism(|it| {
            if let Ok(at) = flashes.binary_search_by_key(&it.id, |&(id, _)| id) {
                for (radius, opacity) in [(1.5, 40), (1.0, 70)] {
                    canvas.capsule(Capsule::disc(
                        flashes[at].1,
                        radius,
                        faded(shot.palette.organism(it.colour), opacity),
                    ));
                }
            }
        });
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        let present = (0..).zip(world.scents()).filter(|(_, cells)| !cells.is_empty());
        let scents = present.map(|(at, _)| Key {
            sprite: &PATCH,
            colour: palette.ink(opaque(Scent::RGB[at])),
            label: SCENT_LABELS[at],
        });
        let flash = Key {
            sprite: &DOT,
            colour: palette.ink(rgb(0xfff5aa)),
            label: "A halo: one that flashes its colour",
        };
        scents.chain((!world.flashes().is_empty()).then_some(flash)).collect()
    }
}

pub(crate) struct Challenge;

impl Layer for Challenge {
    fn feature(&self) -> Feature {
        Feature::Challenge
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        let Some(hazard) = shot.world.hazard() else { return };
        for share in [1.0, 0.8, 0.55] {
            canvas.capsule(Capsule::disc(hazard.centre, hazard.radius * share, faded(HAZARD, 60)));
        }
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        let zone = Key {
            sprite: &PATCH,
            colour: zone_colour(palette),
            label: "The zone: those that end a generation here breed",
        };
        let hazard =
            Key { sprite: &DOT, colour: HAZARD, label: "The hazard, which kills all that it covers" };
        (!world.zone().is_empty()).then_some(zone).into_iter().chain(world.hazard().map(|_| hazard)).collect()
    }
}
