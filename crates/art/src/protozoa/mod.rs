//! How Protozoa look: round cells in their inherited colour, with marks for what they do to others.

mod poses;

use tidepool_sim::{
    Energy, Internal, Kind, OrganismId, Simulation,
    protozoa::{Action, Deed, Protozoan},
};

use crate::{
    Canvas, Detail, Feature, Key, Palette, Rgba, Sprite, Stamp,
    canvas::{FRAMES, Layer, Shot},
    sprite::{BURST, DOT, RING, Sketch},
};

/// In cells, for each size. The largest body fills its cell.
const WIDTHS: [f32; 3] = [1.25, 1.55, 1.9];

static HEART: Sprite = Sprite::new(|| {
    Sketch::default().pair(|it, side| it.line([[0.19 * side, 0.15], [0.0, -0.33]], [0.23, 0.04], 0.0))
});

const ATTACKING: Key = Key { sprite: &BURST, colour: [255, 70, 60, 255], label: "A blow lands" };
const FEEDING: Key = Key { sprite: &HEART, colour: [255, 160, 200, 255], label: "Feeding a neighbour" };
const NEWBORN: Key = Key { sprite: &RING, colour: [255, 255, 255, 140], label: "Newborn" };

pub(crate) struct Protozoa;

impl Layer for Protozoa {
    fn feature(&self) -> Feature {
        Feature::Life(Kind::Protozoa)
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        poses::all().chain([&HEART]).collect()
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        if shot.detail == Detail::Map {
            return;
        }
        let (largest, frame) = (shot.world.settings().protozoa.traits.max_max_size, shot.frame());
        let [middling, large] = [0.06, 0.25].map(|share| Energy::new(share * largest));
        let tier =
            |it: &Protozoan| usize::from(it.vitals.size >= middling) + usize::from(it.vitals.size >= large);
        if shot.detail == Detail::Far {
            let mut colours = colours(shot).into_iter();
            return shot.world.each_protozoan(|protozoan| {
                let Some(colour) = colours.next() else { return };
                let place = on_its_way(&protozoan, shot.progress);
                canvas.stamp(Stamp::new(&DOT, place, [1.1, 1.2, 1.3][tier(&protozoan)], colour));
            });
        }
        shot.world.each_protozoan(|protozoan| {
            if !canvas.shows(protozoan.cell.centre(), 2.0) {
                return;
            }
            let (place, colour) = (on_its_way(&protozoan, shot.progress), colour(shot, &protozoan));
            let body = Stamp::new(poses::of(protozoan.deed, frame), place, WIDTHS[tier(&protozoan)], colour);
            let body = in_motion(body.facing(protozoan.heading), protozoan.deed, 1.0 - shot.progress);
            canvas.stamp(body);
            shot.marks.extend(mark(body, &protozoan, shot.progress));
        });
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        if world.settings().protozoa.founders == 0 && world.population().protozoa == 0 {
            return Vec::new();
        }
        let poses = [
            (Deed::Act(Action::Chemosynthesis), "Feeding on dissolved minerals"),
            (Deed::Act(Action::Move), "Swimming"),
            (Deed::Act(Action::Eat), "Eating"),
            (Deed::Act(Action::Attack), "Attacking"),
            (Deed::Spawn, "Having a child"),
        ];
        let colour = palette.kind(Kind::Protozoa);
        let poses = poses.map(|(deed, label)| Key { sprite: poses::of(deed, FRAMES - 1), colour, label });
        poses.into_iter().chain([ATTACKING, FEEDING, NEWBORN]).collect()
    }

    fn emblem(&self) -> Option<(&'static Sprite, &'static str)> {
        Some((poses::of(Deed::Act(Action::Move), FRAMES - 1), "Round cells that change the pH"))
    }

    fn whereabouts(&self, world: &Simulation, id: OrganismId, progress: f32) -> Option<([f32; 2], f32)> {
        let mut found = None;
        world.each_protozoan(|protozoan| {
            if protozoan.id == id {
                found = Some((on_its_way(&protozoan, progress), 0.5));
            }
        });
        found
    }
}

/// In the order of a visit. In a short loop of their own, the waits for each one's genes overlap.
fn colours(shot: &Shot) -> Vec<Rgba> {
    let mut colours = Vec::with_capacity(shot.world.population().protozoa as usize);
    shot.world.each_protozoan(|protozoan| colours.push(colour(shot, &protozoan)));
    colours
}

#[inline]
fn colour(shot: &Shot, protozoan: &Protozoan) -> Rgba {
    shot.coats.of(protozoan.id).unwrap_or_else(|| shot.palette.organism(protozoan.traits.colour))
}

fn on_its_way(protozoan: &Protozoan, progress: f32) -> [f32; 2] {
    let moved = protozoan.succeeded && protozoan.deed == Deed::Act(Action::Move);
    let (centre, step) = (protozoan.cell.centre(), if moved { protozoan.heading.offset() } else { [0; 2] });
    [0, 1].map(|axis| centre[axis] - step[axis] as f32 * (1.0 - progress))
}

/// Winds a turn or a birth back by the share of it that is still to come.
fn in_motion(mut body: Stamp, deed: Deed, to_come: f32) -> Stamp {
    let [x, y] = body.forward;
    let turned_back = |quarters: f32| {
        let (sin, cos) = (quarters * to_come * std::f32::consts::FRAC_PI_2).sin_cos();
        [x * cos - y * sin, x * sin + y * cos]
    };
    match deed {
        Deed::Act(Action::TurnLeft) => body.forward = turned_back(-1.0),
        Deed::Act(Action::TurnRight) => body.forward = turned_back(1.0),
        Deed::Hatch => body.size *= 1.0 - 0.7 * to_come,
        _ => {}
    }
    body
}

fn mark(body: Stamp, protozoan: &Protozoan, progress: f32) -> Option<Stamp> {
    let reaching = |key: Key| Stamp::new(key.sprite, ahead(body, 0.45 + 0.25 * progress), 0.5, key.colour);
    match protozoan.deed {
        Deed::Act(Action::Attack) if protozoan.succeeded => Some(reaching(ATTACKING)),
        Deed::Act(Action::Feed) if protozoan.succeeded => Some(reaching(FEEDING)),
        Deed::Hatch => Some(Stamp::new(NEWBORN.sprite, body.centre, 0.6 + 0.6 * progress, NEWBORN.colour)),
        _ => None,
    }
}

fn ahead(stamp: Stamp, cells: f32) -> [f32; 2] {
    [0, 1].map(|axis| stamp.centre[axis] + stamp.forward[axis] * cells)
}
