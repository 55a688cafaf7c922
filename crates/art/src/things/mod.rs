//! How Things look: one eye that leads the way, and a body whose shape and colour tell the diet.

mod poses;

use tidepool_sim::{
    Internal, Kind, OrganismId, Simulation,
    things::{Action, Deed, Diet, Thing},
};

use crate::{
    Canvas, Detail, Feature, Key, Palette, Rgba, Sprite, Stamp,
    canvas::{Layer, Shot},
    opaque,
    palette::rgb,
    sprite::{BURST, RING},
};

/// In cells, by how much energy it holds.
const WIDTHS: [f32; 3] = [1.45, 1.7, 1.95];
/// From afar it keeps this many pixels, or it would be lost among the Protozoa.
const LEAST_PIXELS: f32 = 9.0;

const DIVIDING: Key = Key { sprite: &RING, colour: [110, 190, 250, 255], label: "Fission" };
const FUSING: Key = Key { sprite: &RING, colour: [190, 150, 255, 255], label: "Fusion" };
const KILL: Key = Key { sprite: &BURST, colour: [255, 230, 120, 255], label: "A kill" };

pub(crate) struct Things;

impl Layer for Things {
    fn feature(&self) -> Feature {
        Feature::Life(Kind::Things)
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        poses::all().collect()
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        let (most, frame) = (shot.world.settings().things.energy.max, shot.frame());
        let least =
            (LEAST_PIXELS / canvas.pixels_per_cell()).min(1.0 + 4.5 / canvas.pixels_per_cell()).min(5.0);
        shot.world.each_thing(|thing| {
            let (place, diet) = (on_its_way(&thing, shot.progress), thing.traits.diet());
            if !canvas.shows(place, 5.0) {
                return;
            }
            let colour = shot.coats.of(thing.id).unwrap_or_else(|| natural(&thing, shot.world, shot.palette));
            let width =
                WIDTHS[[0.2, 0.5].iter().filter(|&&share| thing.energy.units() >= most * share).count()];
            let hatched = if thing.deed == Deed::Hatch { 0.3 + 0.7 * shot.progress } else { 1.0 };
            let (sprite, size) = match shot.detail {
                Detail::Near => (poses::of(diet, thing.deed, frame), width * hatched),
                _ => (&poses::DART, width.max(least)),
            };
            let body = Stamp::new(sprite, place, size, colour).facing(thing.heading);
            canvas.stamp(body);
            shot.marks.extend(mark(&thing, body, shot.progress).filter(|_| shot.detail == Detail::Near));
        });
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        if world.settings().things.founders == 0 && world.population().things == 0 {
            return Vec::new();
        }
        let key = |&diet: &Diet| {
            let label = match diet {
                Diet::Grazer => "Grazes",
                Diet::Hunter => "Hunts",
                Diet::Omnivore => "Grazes and hunts",
                _ => "Eats nothing",
            };
            Key { sprite: poses::of(diet, Deed::Hatch, 1), colour: colour(diet, palette), label }
        };
        Diet::ALL.iter().map(key).chain([DIVIDING, FUSING, KILL]).collect()
    }

    fn emblem(&self) -> Option<(&'static Sprite, &'static str)> {
        Some((poses::of(Diet::Grazer, Deed::Hatch, 1), "One-eyed grazers and hunters"))
    }

    fn likeness(&self, world: &Simulation, id: OrganismId, palette: Palette) -> Option<Key> {
        let mut found = None;
        world.each_thing(|thing| {
            if thing.id == id {
                let sprite = poses::of(thing.traits.diet(), Deed::Hatch, 1);
                found = Some(Key { sprite, colour: natural(&thing, world, palette), label: "" });
            }
        });
        found
    }

    fn whereabouts(&self, world: &Simulation, id: OrganismId, progress: f32) -> Option<([f32; 2], f32)> {
        let mut found = None;
        world.each_thing(|thing| {
            if thing.id == id {
                found = Some((on_its_way(&thing, progress), 0.7));
            }
        });
        found
    }
}

fn natural(thing: &Thing, world: &Simulation, palette: Palette) -> Rgba {
    match thing.traits.diet() {
        // In a challenge all fast, so diet would tell none apart.
        Diet::Fasting if world.settings().challenge.generation > 0 => palette.organism(thing.colour),
        diet => colour(diet, palette),
    }
}

/// Its dark outline lets it keep one colour on any ground.
fn colour(diet: Diet, palette: Palette) -> Rgba {
    match diet {
        Diet::Hunter if palette.colour_blind => rgb(0xd55e00),
        Diet::Omnivore if palette.colour_blind => rgb(0xf0e442),
        _ => opaque(diet.rgb()),
    }
}

fn on_its_way(thing: &Thing, progress: f32) -> [f32; 2] {
    [0, 1].map(|axis| thing.cell.centre()[axis] - f32::from(thing.moved[axis]) * (1.0 - progress))
}

fn mark(thing: &Thing, body: Stamp, progress: f32) -> Option<Stamp> {
    let (key, centre, size) = match thing.deed {
        Deed::Divide => (DIVIDING, body.centre, 1.2),
        Deed::Fuse => (FUSING, body.centre, 1.2),
        Deed::Act(Action::Hunt) if thing.succeeded => {
            (KILL, [0, 1].map(|axis| body.centre[axis] + thing.heading.offset()[axis] as f32), 0.3)
        }
        _ => return None,
    };
    Some(Stamp::new(key.sprite, centre, size + 0.7 * progress, key.colour))
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn each_diet_has_its_own_colour() {
        let colours: std::collections::BTreeSet<Rgba> =
            Diet::ALL.iter().map(|&diet| colour(diet, Palette::default())).collect();
        assert_eq!(colours.len(), Diet::ALL.len());
    }

    #[test]
    fn a_thing_glides_from_its_last_cell_to_its_new_one_with_its_eye_in_front() {
        let mut settings = Settings::default();
        (settings.things.founders, settings.things.factors.speed.founder_min) = (1, 1.0);
        settings.world.bounded = true;
        let mut world = Simulation::new(&settings, 1).unwrap();
        let mut start = [0.0; 2];
        world.each_thing(|thing| start = thing.cell.centre());
        world.step();
        let [from, to] =
            [0.0, 1.0].map(|progress| crate::testing::stamps(&world, Things.feature(), 30.0, progress)[0]);
        assert_eq!(from.centre, start);
        let advance: f32 = (0..2).map(|axis| (to.centre[axis] - start[axis]) * to.forward[axis]).sum();
        assert!(advance > 0.99, "{advance}");
    }
}
