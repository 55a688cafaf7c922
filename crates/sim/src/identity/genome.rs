//! The genome of any kind as a value. What can be done with one is in `genome`, which knows the kinds.

use std::{fmt, sync::Arc};

use serde::Serialize;

use crate::Kind;

/// All that one organism inherited, whatever its kind. Every value in it is one that some world
/// allows, which need not be a given world: see [`Self::check`]. A clone is cheap.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Genome {
    pub(crate) kind: Kind,
    /// As in a snapshot.
    pub(crate) bytes: Arc<[u8]>,
}

impl fmt::Debug for Genome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Genome({}, {:016x})", self.kind.key(), self.hash())
    }
}

impl Genome {
    /// The kind of life that bears it.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The `genome_hash` of its bearers in exports.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.bytes)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}
