//! The record of a family.

use serde::{Deserialize, Serialize};

use super::{
    OrganismId,
    colour::Colour,
    species::{Kind, Species},
};
use crate::Cycle;

/// Organisms that descend from one, by first parents, and are still much like it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredFamily", into = "StoredFamily")]
#[non_exhaustive]
pub struct Family {
    /// Of its first member.
    pub id: OrganismId,
    /// The kind of its members.
    pub kind: Kind,
    /// Their species.
    pub species: Species,
    /// The family that it split from. A founder's has none.
    pub parent: Option<OrganismId>,
    /// When its first member was born.
    pub born: Cycle,
    /// The colour that stands for it.
    pub colour: Colour,
    /// How many of its members are alive.
    pub living: u32,
}

/// The kind follows from the species.
type StoredFamily = (OrganismId, Species, Option<OrganismId>, Cycle, Colour, u32);

impl From<Family> for StoredFamily {
    fn from(Family { id, species, parent, born, colour, living, .. }: Family) -> Self {
        (id, species, parent, born, colour, living)
    }
}

impl From<StoredFamily> for Family {
    fn from((id, species, parent, born, colour, living): StoredFamily) -> Self {
        Self { id, kind: species.kind(), species, parent, born, colour, living }
    }
}

/// The end of a family. One can begin and end between two rows of history.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extinction {
    /// The cycle in which its last member died.
    pub cycle: Cycle,
    /// The family that died out.
    pub family: Family,
}
