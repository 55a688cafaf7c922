//! What every organism has, whatever its kind: a number, a species, a family, energy and a genome.

mod colour;
mod family;
mod genome;
mod species;

use std::fmt;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::{Cycle, Energy};

pub use colour::Colour;
pub use family::{Extinction, Family};
pub use genome::Genome;
pub use species::{Kind, Population, Species};

/// An organism's number for the whole of a run. They count up from 1 in order of birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrganismId(pub u64);

impl fmt::Display for OrganismId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who an organism is. It never changes.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredIdentity", into = "StoredIdentity")]
#[non_exhaustive]
pub struct Identity {
    /// Its number.
    pub id: OrganismId,
    /// Its kind of life.
    pub kind: Kind,
    /// Its species, which is that of its parents.
    pub species: Species,
    /// Reached by following first parents. A founder is its own.
    pub founder: OrganismId,
    /// The id of the first member of its [`Family`](super::Family).
    pub family: OrganismId,
    /// None for a founder, and the second only for a child of two.
    pub parents: [Option<OrganismId>; 2],
    /// The cycle of its birth.
    pub born: Cycle,
    /// 0 for a founder.
    pub generation: u32,
}

/// The kind follows from the species.
type StoredIdentity = (OrganismId, Species, OrganismId, OrganismId, [Option<OrganismId>; 2], Cycle, u32);

impl From<Identity> for StoredIdentity {
    fn from(Identity { id, species, founder, family, parents, born, generation, .. }: Identity) -> Self {
        (id, species, founder, family, parents, born, generation)
    }
}

impl From<StoredIdentity> for Identity {
    fn from((id, species, founder, family, parents, born, generation): StoredIdentity) -> Self {
        Self { id, kind: species.kind(), species, founder, family, parents, born, generation }
    }
}

/// The energy that an organism holds. The ledger counts both parts.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vitals {
    /// What it can spend.
    pub health: Energy,
    /// What is built into its body.
    pub size: Energy,
}

impl Vitals {
    pub(crate) fn total(self) -> Energy {
        self.health + self.size
    }
}

/// What an organism has done so far.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Career {
    pub children: u32,
    /// In cells.
    pub travelled: u32,
}

impl Career {
    pub(crate) fn add_children(&mut self, children: u32) {
        self.children = self.children.saturating_add(children);
    }

    pub(crate) fn travel(&mut self, cells: u32) {
        self.travelled = self.travelled.saturating_add(cells);
    }
}
