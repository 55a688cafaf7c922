//! Creatures.

use crate::{Settings, SettingsError, plugin::Plugin, settings::settings, world::MAX_CELLS};

settings! {
    /// Creatures.
    pub struct CreaturesSettings {
        /// Creatures at the start. 0 leaves them out.
        founders: u32 = 0, range(0, 0);
        /// Births stop at this many Creatures.
        max_population: u32 = 50_000, range(0, MAX_CELLS);
    }
}

impl CreaturesSettings {
    pub(crate) fn validate(&self, _all: &Settings) -> Result<(), SettingsError> {
        Ok(())
    }
}

pub(crate) struct CreaturesPlugin;

impl Plugin for CreaturesPlugin {
    fn name(&self) -> &'static str {
        "creatures"
    }
}
