//! The settings of Gack.

use bevy::prelude::*;

use crate::{SettingsError, settings::declare::settings};

settings! {
    /// Wet, dry and bad ground.
    pub struct GackSettings {
        /// The share of the ground that is Wet Gack.
        wet_coverage: f64 = 0.0, range(0, 1), fixed;
        /// The share of the ground that is Dry Gack.
        dry_coverage: f64 = 0.0, range(0, 1), fixed;
        /// The share of the ground that is Bad Gack.
        bad_coverage: f64 = 0.0, range(0, 1), fixed;
        /// About how many cells lie between one lake or desert and the next.
        patch_size: u32 = 48, range(4, 16_384), fixed;
        /// About how many cells lie between the places where Bad Gack can break out.
        bad_patch_size: u32 = 12, range(4, 16_384), fixed;
        /// The extra cells' worth of time that a wet cell takes, with no tolerance at all.
        wet_drag: f64 = 2.0, range(0, 100);
        /// The extra cells' worth of energy that a dry cell costs, with no tolerance at all.
        dry_toll: f64 = 1.0, range(0, 100);
        /// The most that a cycle on Bad Gack moves each Factor, as a share of its range.
        jumble: f64 = 0.1, range(0, 1);
    }
}

impl GackSettings {
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        let total = self.wet_coverage + self.dry_coverage + self.bad_coverage;
        // Shares that make exactly 1 on paper can come out a hair above it.
        if total > 1.0 + 1e-9 {
            let cause = format!(
                "with `gack.dry_coverage` and `gack.bad_coverage` it covers {}% of the ground; the three may add up to 1 at most",
                (total * 1e8).round() / 1e6
            );
            return Err(SettingsError::new("gack.wet_coverage", cause));
        }
        Ok(())
    }

    /// How many of `cells` are wet, dry and bad.
    pub(crate) fn shares(&self, cells: usize) -> [usize; 3] {
        let mut left = cells;
        [self.wet_coverage, self.dry_coverage, self.bad_coverage].map(|coverage| {
            let share = ((cells as f64 * coverage).round() as usize).min(left);
            left -= share;
            share
        })
    }
}
