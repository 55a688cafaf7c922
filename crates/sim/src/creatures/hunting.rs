//! What free claws and mouths take from the grid besides food: Protozoa, Things and Stuff.

use super::{
    Genome, Grip, Part,
    physics::{PART_RADIUS, square},
    resolve::{AnimalItem, Grips},
};
use crate::{
    Cause, Energy,
    dice::{Dice, Purpose},
    habitat::Habitat,
    organism::Dwellers,
    world::{Contents, stuff::Pasture},
};

const CATCH: Purpose = Purpose::named("creatures.catch");

impl AnimalItem<'_, '_> {
    /// Whatever is taken is held and chewed like food, so a Creature that is full takes no more.
    pub(super) fn hunt_and_graze(
        &self,
        prey: &Dwellers<Genome>,
        pasture: &mut Pasture,
        grips: &mut Grips,
        habitat: &mut Habitat,
    ) {
        let (catches, keeps) =
            (habitat.settings.links.creatures_catch, habitat.settings.links.creatures_graze);
        if catches + keeps == 0.0 || self.mind.is_asleep() || self.mind.action == super::Action::Release {
            return;
        }
        let (reach, mut luck) = (PART_RADIUS + habitat.settings.creatures.effects.reach as f32, None::<Dice>);
        // A body that only waits catches nothing, so legs pay.
        let lunge = catches * f64::from(self.journey.distance);
        for &hand in &self.body.hands {
            let (part, at) = (self.body.part(hand), self.pose.place(self.body.hull.offsets[hand]));
            if !part.is_a(Part::Claw) || self.grip(hand, grips) != Grip::Open {
                continue;
            }
            let (grid, mut within_grasp) = (&habitat.grid, None);
            if catches > 0.0 {
                grid.around(
                    at,
                    reach,
                    |it| matches!(it, Contents::Organism(_)),
                    |square| {
                        if within_grasp.is_none() && grid.is_in_reach(at, square, reach) {
                            within_grasp = Some(grid.cell_of(square));
                        }
                    },
                );
            }
            if let Some(cell) = within_grasp
                && luck.get_or_insert_with(|| habitat.now.dice(self.identity.id, CATCH)).chance(lunge)
                && let Some(meal) = habitat.devour(cell, self.identity, prey)
            {
                let held = meal.min(Energy::LIMIT);
                habitat.ledger.lose(self.identity, Cause::Waste, meal - held);
                self.hold_food(hand, held, grips);
            } else if keeps > 0.0
                && part.is_a(Part::Mouth)
                && let Some(crop) = pasture.graze(habitat.grid.cell_of(square(at)), self.identity, habitat)
            {
                habitat.ledger.lose(self.identity, Cause::Waste, crop - crop.times(keeps));
                self.hold_food(hand, crop.times(keeps), grips);
            }
        }
    }
}
