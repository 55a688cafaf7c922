//! The settings that edits have changed.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Settings, Snapshot, SnapshotError,
    codec::decode,
    settings::{Value, edits::EditError},
};

/// Every setting that an edit has changed, with its value now. It is part of the state.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Changes(pub(crate) BTreeMap<String, Value>);

/// The settings of cycle 0.
#[derive(Resource, Clone)]
pub(crate) struct InitialSettings(pub(crate) Arc<Settings>);

impl Changes {
    pub(super) const SECTION: &str = "changes";

    pub(crate) fn in_snapshot(snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let changes = snapshot.section(Self::SECTION).map_or_else(|| Ok(Self::default()), decode);
        changes.map_err(|fault| SnapshotError::Section { section: Self::SECTION.into(), fault })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The settings in force.
    pub(crate) fn made_to(&self, initial: &Settings) -> Result<Settings, EditError> {
        initial.change_live(&Vec::from_iter(self.0.clone()))
    }
}
