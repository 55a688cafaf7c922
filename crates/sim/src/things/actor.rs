//! A Thing while its request is carried out, and the ways in which its energy changes.

use bevy::ecs::query::QueryData;

use super::{Genome, Live, Mind};
use crate::{
    Cause, Energy,
    habitat::Habitat,
    organism::{Career, DeathCause, Identity, Vitals},
    world::{Heading, Place},
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    pub(super) identity: &'static Identity,
    pub(super) genome: &'static mut Genome,
    pub(super) live: &'static mut Live,
    pub(super) vitals: &'static mut Vitals,
    pub(super) career: &'static mut Career,
    pub(super) place: &'static mut Place,
    pub(super) heading: &'static mut Heading,
    pub(super) mind: &'static mut Mind,
}

impl ActorItem<'_, '_> {
    /// Pays as much of `cost` as it has.
    #[inline(always)]
    pub(super) fn pay(&mut self, cause: Cause, cost: Energy, habitat: &mut Habitat) {
        let paid = cost.min(self.vitals.health);
        self.vitals.health -= paid;
        habitat.ledger.lose(self.identity, cause, paid);
    }

    /// Takes in what it can digest and hold of a meal that is already booked to it.
    pub(super) fn eat(&mut self, meal: Energy, habitat: &mut Habitat) {
        let room = Energy::new(habitat.roster[self.identity].things.energy.max) - self.vitals.health;
        let gained = self.live.digest(meal).min(room);
        self.vitals.health += gained;
        self.mind.fruitless_cycles = 0;
        habitat.ledger.lose(self.identity, Cause::Waste, meal - gained);
    }

    pub(super) fn die(&mut self, cause: DeathCause, habitat: &mut Habitat) {
        let (cell, remains) = (self.place.cell(), self.vitals.total());
        habitat.bury(self.identity, cell, cause);
        if habitat.roster[self.identity].links.things_leave_corpses {
            habitat.leave_food(cell, remains, self.identity, Cause::Corpse);
        } else {
            habitat.ledger.lose(self.identity, Cause::Decay, remains);
        }
    }
}
