//! The census by species. A world with no added species stores none of it, as it follows from the rest.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Census, events::DeathCause};
use crate::{
    Kind, OrganismId, Settings, Species,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::Register,
    history::{MEMBERS, Row},
    settings::{Roster, SpeciesTable},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_section("species", save, restore).add_measure(measure);
}

pub(super) struct Counts {
    living: [u64; Species::MAX],
    /// Children that have a place under the cap, and arrive later in this cycle.
    expected: [u64; Species::MAX],
    added: Added,
}

/// Of the added species alone.
#[derive(Default, Serialize, Deserialize)]
struct Added {
    /// The first and the last id of each run of founders, in order.
    founders: Vec<(OrganismId, OrganismId, Species)>,
    deaths: BTreeMap<(Species, DeathCause), u64>,
}

impl Default for Counts {
    fn default() -> Self {
        Self { living: [0; _], expected: [0; _], added: default() }
    }
}

impl Counts {
    pub(super) fn found(&mut self, id: OrganismId, species: Species) {
        match self.added.founders.last_mut() {
            Some((_, last, same)) if (last.0 + 1, *same) == (id.0, species) => *last = id,
            _ if species.is_added() => self.added.founders.push((id, id, species)),
            _ => {}
        }
    }

    pub(super) fn deliver(&mut self, species: Species) {
        self.expected[species.index()] -= 1;
    }

    pub(super) fn enrol(&mut self, species: Species) {
        self.living[species.index()] += 1;
    }

    pub(super) fn bury(&mut self, species: Species, cause: DeathCause) {
        self.living[species.index()] -= 1;
        if species.is_added() {
            *self.added.deaths.entry((species, cause)).or_default() += 1;
        }
    }
}

impl Census {
    /// How many of `species` are alive.
    pub(crate) fn members(&self, species: Species) -> u64 {
        self.species.living[species.index()]
    }

    /// Gives `children` their places under the cap. Each must be admitted before the cycle ends.
    pub(crate) fn expect(&mut self, species: Species, children: u64) {
        self.species.expected[species.index()] += children;
    }

    /// How many more of `species` its cap allows.
    pub(crate) fn room(&self, species: Species, roster: &Roster) -> u64 {
        let taken = self.members(species) + self.species.expected[species.index()];
        u64::from(roster[species].numbers(species.kind()).max_population).saturating_sub(taken)
    }

    /// How many of them can be children of the living. In a challenge none can.
    pub(crate) fn room_for_children(&self, species: Species, roster: &Roster) -> u64 {
        if roster[species].challenge.is_on() { 0 } else { self.room(species, roster) }
    }

    /// Each that has ever lived here or that `table` adds, with how many are alive.
    pub(crate) fn by_species(&self, table: &SpeciesTable) -> Vec<(Species, u64)> {
        let known = table.all().filter(|&it| it.is_added() || self.has_founded(it));
        known.map(|species| (species, self.members(species))).collect()
    }

    pub(crate) fn deaths_of(
        &self,
        species: Species,
        table: &SpeciesTable,
    ) -> impl Iterator<Item = (DeathCause, u64)> {
        let own = move |(cause, of_kind): (DeathCause, u64)| {
            let of = |other: Species| self.species.added.deaths.get(&(other, cause)).copied().unwrap_or(0);
            let others = table.all().filter(|other| other.kind() == species.kind());
            (
                cause,
                if species.is_added() { of(species) } else { of_kind.saturating_sub(others.map(of).sum()) },
            )
        };
        self.deaths(species.kind()).map(own).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn species_of(&self, founder: OrganismId, kind: Kind) -> Species {
        let runs = &self.species.added.founders;
        let run = runs.get(runs.partition_point(|&(_, last, _)| last < founder));
        run.filter(|run| run.0 <= founder).map_or(kind.into(), |run| run.2)
    }

    fn has_founded(&self, species: Species) -> bool {
        let mut runs = self.species.added.founders.iter().filter(|run| run.2.kind() == species.kind());
        match species.is_added() {
            true => runs.any(|run| run.2 == species),
            false => {
                self.kinds[species.kind() as usize].founders > runs.map(|run| run.1.0 - run.0.0 + 1).sum()
            }
        }
    }
}

fn save(world: &World) -> Vec<u8> {
    let added = &world.resource::<Census>().species.added;
    if added.founders.is_empty() { Vec::new() } else { encode(added) }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let (added, mut next): (Added, u64) = (decode(bytes)?, 1);
    for &(first, last, species) in &added.founders {
        world.resource::<Roster>().has(species)?;
        let in_order = next <= first.0 && first <= last && last <= world.resource::<Census>().last_id();
        ensure!(in_order && species.is_added(), "the founders from {first} to {last} are out of order");
        next = last.0 + 1;
    }
    ensure!(added.deaths.values().all(|&count| count < 1 << 52), "a count is out of range");
    world.resource_mut::<Census>().species.added = added;
    Ok(())
}

fn measure(world: &World, row: &mut Row) {
    let (census, table) = (world.resource::<Census>(), &world.resource::<Settings>().species);
    for species in table.all().filter(|&species| table.shares_kind(species)) {
        row.add_named(MEMBERS, table.name(species), Some(census.members(species) as f64));
    }
}
