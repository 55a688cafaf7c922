//! How Creatures look: one skin over their parts, and marks for what they do.

mod figure;
mod icons;
mod marks;
mod parts;
mod sheet;
mod shoal;
mod skin;
#[cfg(test)]
mod tests;

use tidepool_sim::{Internal, Kind, OrganismId, Simulation, creatures::Part};

use crate::{
    Canvas, Feature, Key, Palette, Sprite,
    canvas::{Layer, Shot},
};

pub use figure::Figure;
pub use icons::part_key;
pub use sheet::contact_sheet;
pub use shoal::{densest_shoal, swims};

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

pub(crate) struct Creatures;

impl Layer for Creatures {
    fn feature(&self) -> Feature {
        Feature::Life(Kind::Creatures)
    }

    fn emblem(&self) -> Option<(&'static Sprite, &'static str)> {
        Some((&marks::EMBLEM, "Animals whose bodies evolve"))
    }

    fn whereabouts(&self, world: &Simulation, id: OrganismId, progress: f32) -> Option<([f32; 2], f32)> {
        world.creature(id).map(|creature| (figure::on_its_way(&creature, progress), creature.radius))
    }

    fn sprites(&self) -> Vec<&'static Sprite> {
        [CARRYING, GRABBING, WOUNDED, SPRINTING, ASLEEP, NEWCOMER].map(|key| key.sprite).into()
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
        let (settings, living) = (world.settings(), world.species());
        let present = settings
            .random_founders()
            .chain(living)
            .filter(|&(it, count)| count > 0 && it.kind() == Kind::Creatures);
        let rules = Vec::from_iter(present.map(|(species, _)| settings.of_species(species).creatures));
        if rules.is_empty() {
            return Vec::new();
        }
        // A placed genome can bring a part that no founder could grow.
        let mut occurs = Part::ALL.map(|part| rules.iter().any(|it| part.can_grow(it)));
        world.each_creature(|it| it.plan.parts().iter().for_each(|it| occurs[it.part.index()] = true));
        let parts = || Part::ALL.into_iter().filter(|part| occurs[part.index()]);
        let any = |kind: Part| parts().any(|part| part.is_a(kind));
        let mut keys = Vec::from_iter(parts().map(|part| part_key(part, palette.kind(Kind::Creatures))));
        keys[Part::Core.index()].label = "Core; relatives share a colour";
        let signs = [
            (CARRYING, any(Part::Hand)),
            (GRABBING, any(Part::Hand)),
            (WOUNDED, any(Part::Claw) || any(Part::Spike)),
            (SPRINTING, any(Part::PowerLeg)),
            (ASLEEP, true),
            (NEWCOMER, rules.iter().any(|it| it.population_floor > 0)),
        ];
        keys.extend(signs.into_iter().filter_map(|(key, occurs)| occurs.then_some(key)));
        keys
    }
}
