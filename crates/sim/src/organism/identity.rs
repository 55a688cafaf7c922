//! The components that every organism has, whatever its kind.

use std::fmt;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::{Cycle, Energy};

/// An organism's number for the whole of a run. They count up from 1 in order of birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrganismId(pub u64);

impl fmt::Display for OrganismId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A body plan: how an organism takes up space, moves and makes a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// Single cells that change the pH as they grow.
    Protozoa,
    /// Grazers and hunters that divide and fuse.
    Things,
    /// Many-celled animals with bodies of evolving shape.
    Creatures,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Protozoa, Self::Things, Self::Creatures];

    /// As in settings and JSON: `protozoa`.
    pub fn key(self) -> &'static str {
        ["protozoa", "things", "creatures"][self as usize]
    }

    /// As in a sentence: `Things`.
    pub fn plural(self) -> &'static str {
        ["Protozoa", "Things", "Creatures"][self as usize]
    }

    /// As in a sentence: `Thing`.
    pub fn singular(self) -> &'static str {
        ["Protozoan", "Thing", "Creature"][self as usize]
    }
}

/// One of a world's species. Its name and its rules are in [`Settings::species`](crate::Settings).
/// Each kind has one of its own, which `Species::from(kind)` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Species {
    index: u8,
    kind: Kind,
}

impl Species {
    /// The most that a world has, with those of the kinds.
    pub const MAX: usize = 64;

    pub(crate) fn new(index: usize, kind: Kind) -> Self {
        debug_assert!(index < Self::MAX);
        Self { index: index as u8, kind }
    }

    /// Its place among the species of its world. Those of the kinds come first.
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// Its body plan.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Whether it is listed under `species`, and so is not its kind's own.
    pub fn is_added(self) -> bool {
        self.index() >= Kind::ALL.len()
    }
}

impl From<Kind> for Species {
    fn from(kind: Kind) -> Self {
        Self { index: kind as u8, kind }
    }
}

/// A kind's own species is stored as that kind is.
impl From<Species> for u8 {
    fn from(species: Species) -> Self {
        species.kind as u8 | if species.is_added() { species.index << 2 } else { 0 }
    }
}

impl TryFrom<u8> for Species {
    type Error = &'static str;

    fn try_from(stored: u8) -> Result<Self, Self::Error> {
        let kind = Kind::ALL.get(usize::from(stored & 3));
        let species =
            kind.map(|&kind| if stored < 4 { kind.into() } else { Self { index: stored >> 2, kind } });
        species.filter(|&species| u8::from(species) == stored).ok_or("there is no such species")
    }
}

/// How many of each kind are alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Population {
    /// Living Protozoa.
    pub protozoa: u64,
    /// Living Things.
    pub things: u64,
    /// Living Creatures.
    pub creatures: u64,
}

impl Population {
    /// How many of `kind`.
    pub fn of(self, kind: Kind) -> u64 {
        [self.protozoa, self.things, self.creatures][kind as usize]
    }

    /// How many of all kinds.
    pub fn total(self) -> u64 {
        self.protozoa.saturating_add(self.things).saturating_add(self.creatures)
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
        Self { id, kind: species.kind, species, founder, family, parents, born, generation }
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
