//! What is kept of a run. None of it changes the outcome.

use bevy::prelude::*;

use crate::settings::declare::settings;

settings! {
    /// What is measured as the world runs. It never changes the outcome.
    pub struct HistorySettings {
        /// Cycles between rows of history.
        interval: u32 = 20, range(1, 1_000_000_000);
    }
}

settings! {
    /// How a run is recorded. It never changes the outcome.
    pub struct RecordingSettings {
        /// Cycles between snapshots. A shorter interval makes seeking faster and the file larger.
        checkpoint_interval: u32 = 100, range(1, 1_000_000_000);
    }
}
