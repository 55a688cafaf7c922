//! Gack.

use crate::{Settings, SettingsError, plugin::Plugin, settings::settings};

settings! {
    /// Wet, dry and bad ground.
    pub struct GackSettings {
        /// The share of the ground that it covers.
        coverage: f64 = 0.0, range(0, 0);
    }
}

impl GackSettings {
    pub(crate) fn validate(&self, _all: &Settings) -> Result<(), SettingsError> {
        Ok(())
    }
}

pub(crate) struct GackPlugin;

impl Plugin for GackPlugin {
    fn name(&self) -> &'static str {
        "gack"
    }
}
