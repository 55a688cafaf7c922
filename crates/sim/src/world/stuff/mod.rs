//! Stuff.

use crate::{Settings, SettingsError, plugin::Plugin, settings::settings};

settings! {
    /// Plants that grow on the ground.
    pub struct StuffSettings {
        /// The share of the ground that it covers.
        coverage: f64 = 0.0, range(0, 0);
    }
}

impl StuffSettings {
    pub(crate) fn validate(&self, _all: &Settings) -> Result<(), SettingsError> {
        Ok(())
    }
}

pub(crate) struct StuffPlugin;

impl Plugin for StuffPlugin {
    fn name(&self) -> &'static str {
        "stuff"
    }
}
