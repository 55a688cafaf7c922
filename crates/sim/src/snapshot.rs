//! The whole state of a world as bytes, and its hash.

use std::fmt;

use bevy::prelude::World;
use serde::{Deserialize, Serialize};

use crate::{SettingsError, Violation, codec::append, cycle::Hooks};

/// The whole state of a world at one cycle, in canonical order. It holds no settings.
///
/// The bytes are a run of sections, one for each plugin that has something in the world. Each is
/// a name and a body, both preceded by their length.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot(Vec<u8>);

/// A 64-bit XXH3 of a [`Snapshot`]. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateHash(pub u64);

/// Why a snapshot cannot be turned back into a world.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The settings are not valid, or do not fit it.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// One `section` of it cannot be read, for the `fault` given.
    #[error("the snapshot's `{section}` section is not valid: {fault}")]
    Section { section: String, fault: String },
    /// Its world breaks an invariant.
    #[error("the snapshot holds an impossible world: {0}")]
    Impossible(#[from] Violation),
    /// Its world needs more memory than can be had, as this says.
    #[error("{0}")]
    Memory(String),
}

impl Snapshot {
    /// Takes bytes as they are. [`Simulation::restore`](crate::Simulation::restore) checks them.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// What [`Self::from_bytes`] takes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The hash of the world that it is of.
    pub fn hash(&self) -> StateHash {
        StateHash(xxhash_rust::xxh3::xxh3_64(&self.0))
    }

    pub(crate) fn of(world: &World) -> Self {
        let sections = world.resource::<Hooks>().sections.iter();
        let sections = Vec::from_iter(sections.map(|&(name, save, _)| (name, save(world))));
        let mut bytes =
            Vec::with_capacity(sections.iter().map(|(name, body)| name.len() + body.len() + 11).sum());
        for (name, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
            append(&mut bytes, &(name, body.len() as u64));
            bytes.extend_from_slice(&body);
        }
        Self(bytes)
    }

    /// The body of the section `name`, if it can be reached.
    pub(crate) fn section(&self, name: &str) -> Option<&[u8]> {
        let mut rest = self.as_bytes();
        loop {
            let ((found, body), after) = postcard::take_from_bytes::<(&str, &[u8])>(rest).ok()?;
            if found == name {
                return Some(body);
            }
            rest = after;
        }
    }

    /// Fills a world in which every plugin is installed and none has populated.
    pub(crate) fn restore(&self, world: &mut World) -> Result<(), SnapshotError> {
        let error = |section: &str, fault: String| SnapshotError::Section { section: section.into(), fault };
        let mut sections = world.resource::<Hooks>().sections.clone().into_iter();
        let mut rest = self.as_bytes();
        while !rest.is_empty() {
            let ((name, body), after) = postcard::take_from_bytes::<(&str, &[u8])>(rest)
                .map_err(|fault| error("next", fault.to_string()))?;
            let (.., restore) = sections
                .find(|&(known, ..)| known == name)
                .ok_or_else(|| error(name, "it is unknown or out of order".into()))?;
            restore(world, body).map_err(|fault| error(name, fault))?;
            rest = after;
        }
        Ok(())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot({} bytes, hash {})", self.0.len(), self.hash())
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
