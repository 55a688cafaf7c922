//! The life of one followed organism. No rule reads it, and a world that follows nobody pays nothing.

use bevy::prelude::*;

use super::{Census, DeathCause, LifeEvent, OrganismId, TreeLine, profile::profile};
use crate::{
    Cycle, Entry, Ledger, Phase, Simulation,
    cycle::{Now, Systems},
    plugin::Plugin,
};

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

pub(crate) struct BiographyPlugin;

impl Plugin for BiographyPlugin {
    fn name(&self) -> &'static str {
        "biography"
    }

    fn install(&self, _: &mut World, systems: &mut Systems) {
        systems.add(Phase::Record, write.run_if(resource_exists::<Biography>));
    }
}

impl Simulation {
    /// Keeps the [`Biography`] of `id` from the next cycle on, whether or not it is born yet. It
    /// never changes the outcome.
    #[doc(hidden)]
    pub fn follow(&mut self, id: OrganismId) {
        self.world.resource_mut::<Ledger>().follow(id);
        let tree = self.profile(id).map(|profile| profile.tree).unwrap_or_default();
        let (visits, children, entries) = (vec![0; tree.len()], Vec::new(), Vec::new());
        self.world.insert_resource(Biography { id, visits, children, death: None, tree, entries });
    }

    /// Of the organism that this world was last told to [follow](Self::follow).
    #[doc(hidden)]
    pub fn biography(&self) -> Option<&Biography> {
        self.world.get_resource()
    }
}
