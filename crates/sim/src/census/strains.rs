//! Strains: founders that were placed under a name, and all that descend from them by first parents.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Census;
use crate::{
    OrganismId,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::Register,
    history::Row,
    identity::Identity,
    visit::each,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Strains>().add_section("strains", save, restore).add_measure(measure);
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Strains {
    /// In the order in which they were first placed.
    names: Vec<String>,
    /// The first and the last id of each run of founders, in order, with its place among the names.
    founders: Vec<(OrganismId, OrganismId, usize)>,
}

impl Strains {
    /// The most that a world has. Each is a column of its history.
    pub(crate) const MAX: usize = 256;

    /// Names the newest founders.
    pub(crate) fn found(&mut self, name: &str, ids: &[OrganismId]) -> Checked {
        let Some((&first, &last)) = ids.first().zip(ids.last()) else { return Ok(()) };
        let at = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        ensure!(at < Self::MAX, "they are of no strain, as a world has {} at most", Self::MAX);
        self.names.extend((at == self.names.len()).then(|| name.into()));
        self.founders.push((first, last, at));
        Ok(())
    }

    pub(crate) fn name_of(&self, founder: OrganismId) -> Option<&str> {
        self.of(founder).map(|at| self.names[at].as_str())
    }

    fn of(&self, founder: OrganismId) -> Option<usize> {
        let run = self.founders.get(self.founders.partition_point(|&(_, last, _)| last < founder));
        run.filter(|run| run.0 <= founder).map(|run| run.2)
    }
}

pub(crate) fn count(world: &World) -> Vec<(&str, u64)> {
    let strains = world.resource::<Strains>();
    let mut counts = Vec::from_iter(strains.names.iter().map(|name| (name.as_str(), 0)));
    if !counts.is_empty() {
        each::<&Identity>(world, |it| strains.of(it.founder).into_iter().for_each(|at| counts[at].1 += 1));
    }
    counts
}

fn save(world: &World) -> Vec<u8> {
    let strains = world.resource::<Strains>();
    if strains.names.is_empty() { Vec::new() } else { encode(strains) }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let (strains, mut next) = (decode::<Strains>(bytes)?, 1);
    ensure!(strains.names.len() <= Strains::MAX, "it has too many");
    for &(first, last, name) in &strains.founders {
        let in_order = next <= first.0 && first <= last && last <= world.resource::<Census>().last_id();
        ensure!(
            in_order && name < strains.names.len(),
            "the founders from {first} to {last} are out of order"
        );
        next = last.0 + 1;
    }
    world.insert_resource(strains);
    Ok(())
}

fn measure(world: &World, row: &mut Row) {
    count(world).into_iter().for_each(|(name, living)| row.add_named(Row::STRAIN, name, Some(living as f64)));
}
