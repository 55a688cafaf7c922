//! Changes of settings in a running world.
//!
//! Much is worked out from the settings once, such as a body's stats. So a change restores the
//! world under its new settings, which leaves nothing stale and runs the checker.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::EditError;
use crate::{PLUGINS, Settings, Simulation, Snapshot, SnapshotError, settings::Value, snapshot::decode};

const MAX_CHANGES: usize = 1_024;
const MAX_KEY_BYTES: usize = 128;

/// Every setting that an edit has changed, with its value now. It is part of the state.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Changes(BTreeMap<String, Value>);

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

pub(super) fn check_limits(changes: &[(String, Value)]) -> Result<(), EditError> {
    if !(1..=MAX_CHANGES).contains(&changes.len()) {
        return Err(EditError::new("set", format!("an edit changes 1 to {MAX_CHANGES} settings")));
    }
    let long = changes.iter().find(|(key, _)| key.len() > MAX_KEY_BYTES);
    long.map_or(Ok(()), |(key, _)| Err(EditError::new(key, "there is no such setting")))
}

impl Simulation {
    /// The settings that the run began with. [`Self::settings`] are those in force now.
    pub fn initial_settings(&self) -> &Settings {
        &self.world.resource::<InitialSettings>().0
    }

    /// After an error the world is as it was.
    pub(super) fn retune(&mut self, changes: &[(String, Value)]) -> Result<(), EditError> {
        let settings = self.settings().change_live(changes)?;
        let mut draft = self.copy();
        PLUGINS.iter().for_each(|plugin| plugin.adapt(&mut draft.world, &settings));
        draft.world.resource_mut::<Changes>().0.extend(changes.iter().cloned());
        let retuned =
            Self::restore_admitted(self.initial_settings(), &draft.snapshot()).map_err(|error| {
                let fault = match error {
                    SnapshotError::Section { fault, .. } | SnapshotError::Memory(fault) => fault,
                    SnapshotError::Impossible(violation) => violation.fault,
                    SnapshotError::Settings(error) => return error,
                };
                EditError::new(&changes[0].0, format!("it does not fit the world as it is now: {fault}"))
            })?;
        self.take_state(retuned);
        Ok(())
    }
}
