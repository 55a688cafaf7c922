//! How Creatures look: a sprite for each part, turned with the body, and marks for what they do.

mod figure;
mod marks;
mod parts;
mod sheet;
#[cfg(test)]
mod tests;

use tidepool_sim::{Kind, OrganismId, Simulation, creatures::Part};

pub use figure::{draw_plan, draw_portrait, frame};
pub use sheet::contact_sheet;

use crate::{
    Canvas, Feature, Key, Palette, Rgba, Sprite,
    canvas::{Layer, Shot},
    opaque,
};

const CARRYING: Key =
    Key { sprite: &marks::MORSEL, colour: [255, 215, 110, 255], label: "Carrying or eating food" };
const GRABBING: Key = Key { sprite: &marks::GRIP, colour: [255; 4], label: "Grabbing a Creature" };
const WOUNDED: Key =
    Key { sprite: &marks::WOUND, colour: [255, 60, 50, 255], label: "Bitten, clawed or stung" };
const SPRINTING: Key = Key { sprite: &marks::WAKE, colour: [255, 190, 110, 230], label: "Sprinting" };
const ASLEEP: Key = Key { sprite: &marks::SLEEP, colour: [200, 220, 255, 255], label: "Asleep" };
const NEWCOMER: Key = Key {
    sprite: &marks::STAR,
    colour: [230, 120, 200, 255],
    label: "Newcomer, bred by the population floor",
};

/// A part's two poses: a leg's stride, a hand open and closed, or the core awake and asleep.
fn poses(part: Part) -> [&'static Sprite; 2] {
    match part {
        Part::Core => [&parts::CORE, &parts::CORE_ASLEEP],
        Part::Armor => [&parts::ARMOR; 2],
        Part::Leg => parts::LEG.each_ref(),
        Part::PowerLeg => parts::POWER_LEG.each_ref(),
        Part::Spike => [&parts::SPIKE; 2],
        Part::Hand => parts::HAND.each_ref(),
        Part::Claw => parts::CLAW.each_ref(),
        Part::Mouth => parts::MOUTH.each_ref(),
        Part::Healer => [&parts::HEALER; 2],
        _ => [&parts::FLESH; 2],
    }
}

/// The core and the flesh have the Creature's own colour. Every other part has its kind's.
fn tint(part: Part, own: Rgba) -> Rgba {
    if matches!(part, Part::Core | Part::Flesh) { own } else { opaque(part.rgb()) }
}

/// How a part looks in a Creature of this colour, and its name.
pub fn part_key(part: Part, own: Rgba) -> Key {
    Key { sprite: poses(part)[0], colour: tint(part, own), label: part.label() }
}

pub(crate) struct Creatures;

impl Layer for Creatures {
    fn feature(&self) -> Feature {
        Feature::Life(Kind::Creatures)
    }

    fn emblem(&self) -> Option<(&'static Sprite, &'static str)> {
        Some((&marks::EMBLEM, "Evolving bodies, ringed from afar"))
    }

    fn whereabouts(&self, world: &Simulation, id: OrganismId, progress: f32) -> Option<([f32; 2], f32)> {
        world.creature(id).map(|creature| (figure::on_its_way(&creature, progress), creature.radius))
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        let mut sprites: Vec<&Sprite> = Part::ALL.into_iter().flat_map(poses).collect();
        sprites.dedup_by(|a, b| std::ptr::eq(*a, *b));
        sprites.extend([CARRYING, GRABBING, WOUNDED, SPRINTING, ASLEEP, NEWCOMER].map(|key| key.sprite));
        sprites.extend(marks::AURAS.iter().chain([&marks::EMBLEM]));
        sprites
    }

    fn draw(&self, shot: &mut Shot, canvas: &mut dyn Canvas) {
        shot.world.each_creature(|creature| {
            // Marks reach a little beyond the body, which is magnified from afar.
            if canvas.shows(creature.position, 2.0 * creature.radius + 2.0) {
                figure::draw_living(&creature, shot, canvas);
            }
        });
    }

    fn legend(&self, world: &Simulation, palette: Palette) -> Vec<Key> {
        let settings = &world.settings().creatures;
        if settings.founders == 0 && world.population().creatures == 0 {
            return Vec::new();
        }
        let mut keys = Part::ALL.map(|part| part_key(part, palette.kind(Kind::Creatures))).to_vec();
        keys[Part::Core.index()].label = "Core; relatives share a colour";
        keys.extend([CARRYING, GRABBING, WOUNDED, SPRINTING, ASLEEP]);
        keys.extend((settings.population_floor > 0).then_some(NEWCOMER));
        keys
    }
}
