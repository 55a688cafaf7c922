//! Kinds, and the species of each.

use serde::{Deserialize, Serialize};

use crate::document::{Written, same_name};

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

    /// The one that a file names.
    pub(crate) fn read(written: &Written) -> Result<Self, String> {
        let text = written.text().unwrap_or_default();
        let is_named = |kind: &&Self| same_name(kind.key(), &text) || same_name(kind.singular(), &text);
        let cause = || format!("expected \"protozoa\", \"things\" or \"creatures\", but found {written}");
        Self::ALL.iter().find(is_named).copied().ok_or_else(cause)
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
