//! A Thing while its request is carried out, and the ways in which its energy changes.

use bevy::{
    ecs::{change_detection::ContiguousMut, entity::Entities, system::SystemParam},
    prelude::*,
};

use super::{Mind, genome::Genome, stats::Live};
use crate::{
    Cause, Energy,
    census::DeathCause,
    identity::{Career, Identity, Vitals},
    quantities::Heading,
    world::{Habitat, Place},
};

type Columns<'a> = (
    (Entity, &'a Identity),
    (
        &'a mut Genome,
        &'a mut Live,
        &'a mut Vitals,
        &'a mut Career,
        &'a mut Place,
        &'a mut Heading,
        &'a mut Mind,
    ),
);

/// All Things, for a system that changes them.
#[derive(SystemParam)]
pub(crate) struct Things<'w, 's> {
    query: Query<'w, 's, Columns<'static>>,
    locations: &'w Entities,
}

/// The same with a row for each. To find one here takes a seventh of the work of a query.
pub(super) struct Table<'a> {
    locations: &'a Entities,
    entities: &'a [Entity],
    identities: &'a [Identity],
    genomes: &'a mut [Genome],
    lives: &'a mut [Live],
    vitals: &'a mut [Vitals],
    careers: &'a mut [Career],
    places: &'a mut [Place],
    headings: &'a mut [Heading],
    minds: &'a mut [Mind],
}

impl Things<'_, '_> {
    /// Nothing if there are none.
    pub(super) fn table(&mut self) -> Option<Table<'_>> {
        /// Nothing asks when these changed.
        fn column<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
            ContiguousMut::bypass_change_detection_split(column).0
        }
        let mut tables = self.query.contiguous_iter_mut().expect("they are all in tables");
        let ((entities, identities), (genomes, lives, vitals, careers, places, headings, minds)) =
            tables.find(|((entities, _), _)| !entities.is_empty())?;
        debug_assert!(tables.all(|((entities, _), _)| entities.is_empty()), "they are all in one table");
        Some(Table {
            locations: self.locations,
            entities,
            identities,
            genomes: column(genomes),
            lives: column(lives),
            vitals: column(vitals),
            careers: column(careers),
            places: column(places),
            headings: column(headings),
            minds: column(minds),
        })
    }

    pub(super) fn change(&mut self, entity: Entity, change: impl FnOnce(Actor)) {
        if let Some(actor) = self.table().as_mut().and_then(|table| table.get_mut(entity)) {
            change(actor);
        }
    }
}

impl Table<'_> {
    #[inline(always)]
    fn row(&self, entity: Entity) -> Option<usize> {
        let row = self.locations.get_spawned(entity).ok()?.table_row.index();
        (self.entities.get(row) == Some(&entity)).then_some(row)
    }

    #[inline(always)]
    pub(super) fn get(&self, entity: Entity) -> Option<Bystander<'_>> {
        self.row(entity).map(|row| Bystander {
            identity: &self.identities[row],
            live: &self.lives[row],
            vitals: &self.vitals[row],
            place: &self.places[row],
            heading: &self.headings[row],
            mind: &self.minds[row],
        })
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, entity: Entity) -> Option<Actor<'_>> {
        self.row(entity).map(|row| Actor {
            identity: &self.identities[row],
            genome: &mut self.genomes[row],
            live: &mut self.lives[row],
            vitals: &mut self.vitals[row],
            career: &mut self.careers[row],
            place: &mut self.places[row],
            heading: &mut self.headings[row],
            mind: &mut self.minds[row],
        })
    }
}

/// A Thing that is only looked at.
pub(super) struct Bystander<'a> {
    pub(super) identity: &'a Identity,
    pub(super) live: &'a Live,
    pub(super) vitals: &'a Vitals,
    pub(super) place: &'a Place,
    pub(super) heading: &'a Heading,
    pub(super) mind: &'a Mind,
}

pub(super) struct Actor<'a> {
    pub(super) identity: &'a Identity,
    pub(super) genome: &'a mut Genome,
    pub(super) live: &'a mut Live,
    pub(super) vitals: &'a mut Vitals,
    pub(super) career: &'a mut Career,
    pub(super) place: &'a mut Place,
    pub(super) heading: &'a mut Heading,
    pub(super) mind: &'a mut Mind,
}

impl Actor<'_> {
    /// Pays as much of `cost` as it has.
    #[inline(always)]
    pub(super) fn pay(&mut self, cause: Cause, cost: Energy, habitat: &mut Habitat) {
        habitat.ledger.lose(self.identity, cause, self.vitals.take(cost, Energy::ZERO));
    }

    /// Takes in what it can digest and hold of a meal that is already booked to it.
    #[inline(always)]
    pub(super) fn eat(&mut self, meal: Energy, habitat: &mut Habitat) {
        let room = self.live.max_energy - self.vitals.health;
        let gained = self.live.digest(meal).min(room);
        self.vitals.health += gained;
        self.mind.fruitless_cycles = 0;
        habitat.ledger.lose(self.identity, Cause::Waste, meal - gained);
    }

    #[inline(always)]
    pub(super) fn die(&mut self, cause: DeathCause, habitat: &mut Habitat) {
        let leaves_a_corpse = habitat.settings.links.things_leave_corpses;
        habitat.die_on(self.place.cell(), (self.identity, *self.vitals), cause, |whole| {
            whole.only_if(leaves_a_corpse)
        });
    }
}
