//! The life of one followed organism. No rule reads it, and a world that follows nobody pays nothing.

use bevy::prelude::*;

use super::observe::profile;
use crate::{
    Cycle, Entry, Ledger, OrganismId, Phase,
    census::{Census, DeathCause, LifeEvent},
    cycle::{Now, Register},
    organism::TreeLine,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_cycle(Phase::Record, write.run_if(resource_exists::<Biography>));
}

/// What an organism has done since it was first followed.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Biography {
    pub id: OrganismId,
    /// How often it passed through each line of its tree. A mutation of the tree starts it again.
    pub visits: Vec<u32>,
    pub children: Vec<OrganismId>,
    pub death: Option<(Cycle, DeathCause)>,
    /// Its tree when it was last alive.
    pub tree: Vec<TreeLine>,
    entries: Vec<Entry>,
}

impl Biography {
    /// Has `world` keep that of `id` from the next cycle on.
    pub(crate) fn begin(world: &mut World, id: OrganismId) {
        world.resource_mut::<Ledger>().follow(id);
        let tree = profile(world, id).map(|profile| profile.tree).unwrap_or_default();
        let (visits, children, entries) = (vec![0; tree.len()], Vec::new(), Vec::new());
        world.insert_resource(Self { id, visits, children, death: None, tree, entries });
    }

    /// Where its energy came from and went, in the ledger's unit.
    pub fn flows(&self) -> &[Entry] {
        &self.entries
    }

    fn count_visits(&mut self, tree: Vec<TreeLine>) {
        if !tree.iter().map(|line| line.label).eq(self.tree.iter().map(|line| line.label)) {
            self.visits = vec![0; tree.len()];
        }
        for (visits, line) in self.visits.iter_mut().zip(&tree) {
            *visits = visits.saturating_add(line.used.into());
        }
        self.tree = tree;
    }
}

fn write(world: &mut World) {
    world.resource_scope(|world, mut life: Mut<Biography>| {
        for event in world.resource::<Census>().events() {
            match *event {
                LifeEvent::Born { id, parents, .. } if parents.contains(&Some(life.id)) => {
                    life.children.push(id)
                }
                LifeEvent::Died { id, cause } if id == life.id => {
                    life.death = Some((world.resource::<Now>().cycle, cause));
                }
                _ => {}
            }
        }
        if let Some(profile) = profile(world, life.id) {
            life.count_visits(profile.tree);
        }
        life.entries = world.resource::<Ledger>().entries().to_vec();
    });
}
