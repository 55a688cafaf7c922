//! A Thing while its request is carried out, and the ways in which its energy changes.

use bevy::ecs::query::QueryData;

use super::{Genome, KIND, Live, Mind};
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
    pub(super) fn pay(&mut self, cause: Cause, cost: Energy, habitat: &mut Habitat) {
        let paid = cost.min(self.vitals.health);
        self.vitals.health -= paid;
        habitat.ledger.lose(KIND.account(), cause, paid);
    }

    /// Takes in what it can digest and hold of a meal that is already booked to Things.
    pub(super) fn eat(&mut self, meal: Energy, habitat: &mut Habitat) {
        let room = Energy::new(habitat.settings.things.energy.max) - self.vitals.health;
        let gained = self.live.digest(meal).min(room);
        self.vitals.health += gained;
        self.mind.fruitless_cycles = 0;
        habitat.ledger.lose(KIND.account(), Cause::Waste, meal - gained);
    }

    /// Leaves no corpse.
    pub(super) fn die(&mut self, cause: DeathCause, habitat: &mut Habitat) {
        self.pay(Cause::Decay, self.vitals.health, habitat);
        habitat.bury(self.identity, self.place.cell(), cause);
    }
}
