//! The settings of a challenge.

use bevy::prelude::*;

use crate::{SettingsError, document::ordered, settings::declare::settings};

/// So many neighbours stand for any number.
pub(crate) const ANY_NUMBER: u32 = 1_000;

settings! {
    /// Generations of a fixed length, after each of which those that meet the conditions breed and all die.
    pub struct ChallengeSettings {
        /// The cycles in a generation. At 0 there is no challenge, and organisms breed by themselves.
        generation: u32 = 0, range(0, 1_000_000), fixed;
        /// It must end with at least this many neighbours.
        min_neighbours: u32 = 0, range(0, ANY_NUMBER);
        /// It must end with at most this many. At 1,000 any number will do.
        max_neighbours: u32 = ANY_NUMBER, range(0, ANY_NUMBER);
        /// How near a neighbour is, from centre to centre, in cells.
        neighbour_range: f64 = 1.5, range(1, 64);
        /// Either the `zone` or the right neighbours will do. Otherwise it needs both.
        either: bool = false;
        /// The chance that a child has two random parents, and not one.
        crossover: f64 = 0.5, range(0, 1);
        /// A disc that bounces about the world, over any wall, and kills all that it covers.
        hazard: HazardSettings;
    }
}

settings! {
    /// A disc that bounces about the world, over any wall, and kills all that it covers.
    pub struct HazardSettings {
        /// In cells. At 0 there is none.
        radius: f64 = 0.0, range(0, 1_000);
        /// In cells a cycle.
        speed: f64 = 0.5, range(0, 10);
        /// How far beyond its edge it can be seen, in cells.
        warning: f64 = 10.0, range(0, 1_000);
    }
}

impl ChallengeSettings {
    pub(crate) fn is_on(&self) -> bool {
        self.generation > 0
    }

    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(
            ("challenge.min_neighbours", self.min_neighbours.into()),
            ("challenge.max_neighbours", self.max_neighbours.into()),
        )
    }
}
