//! The settings of pH and scents.

use bevy::prelude::*;

use crate::{SettingsError, document::ordered, settings::declare::settings};

settings! {
    /// Acid and alkali in the water.
    pub struct PhSettings {
        /// The lowest pH that a cell can have.
        min: f64 = 0.0, range(0, 14), fixed;
        /// The highest pH that a cell can have.
        max: f64 = 10.0, range(0, 14), fixed;
        /// Every cell starts midway between this and `max_initial`.
        min_initial: f64 = 1.5, range(0, 14), fixed;
        /// Every cell starts midway between `min_initial` and this.
        max_initial: f64 = 8.5, range(0, 14), fixed;
        /// How far a cell moves toward the mean of its four neighbours each cycle.
        diffusion: f64 = 0.01, range(0, 1);
        /// How far each tide, every 10 cycles, brings a cell back toward the pH that it started with.
        recovery: f64 = 0.0, range(0, 1);
    }
}

impl PhSettings {
    pub(crate) fn initial(&self) -> f64 {
        (self.min_initial + self.max_initial) / 2.0
    }

    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(("ph.min", self.min), ("ph.max", self.max))?;
        ordered(("ph.min_initial", self.min_initial), ("ph.max_initial", self.max_initial))?;
        if !(self.min..=self.max).contains(&self.initial()) {
            let cause = format!(
                "with `ph.max_initial` it starts the world at pH {}, outside `ph.min` {} to `ph.max` {}",
                self.initial(),
                self.min,
                self.max
            );
            return Err(SettingsError::new("ph.min_initial", cause));
        }
        Ok(())
    }
}

settings! {
    /// Scents, which organisms with nets can release.
    pub struct ScentSettings {
        /// What one full release adds to its cell. At 0 scent is switched off, and costs nothing.
        strength: f64 = 10.0, range(0, 100);
        /// How far a cell moves toward the mean of its four neighbours each cycle.
        diffusion: f64 = 0.4, range(0, 1);
        /// The share that fades each cycle.
        fading: f64 = 0.02, range(0.001, 1);
    }
}
