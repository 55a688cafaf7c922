//! Things.

use crate::{Settings, SettingsError, plugin::Plugin, settings::settings, world::MAX_CELLS};

settings! {
    /// Things.
    pub struct ThingsSettings {
        /// Things at the start. 0 leaves them out.
        founders: u32 = 0, range(0, 0);
        /// Births stop at this many Things.
        max_population: u32 = 50_000, range(0, MAX_CELLS);
    }
}

impl ThingsSettings {
    pub(crate) fn validate(&self, _all: &Settings) -> Result<(), SettingsError> {
        Ok(())
    }
}

pub(crate) struct ThingsPlugin;

impl Plugin for ThingsPlugin {
    fn name(&self) -> &'static str {
        "things"
    }
}
