//! The settings of food.

use bevy::prelude::*;

use crate::{
    SettingsError,
    document::ordered,
    settings::{declare::settings, limits::MAX_CELLS},
};

settings! {
    /// Food, which blocks its cell until it is eaten.
    pub struct FoodSettings {
        /// Items on random cells at the start.
        initial: u32 = 0, range(0, MAX_CELLS), fixed;
        /// Items that fall on random empty cells each cycle. A fraction is the chance of one more.
        fall_rate: f64 = 0.0, range(0, 10_000);
        /// A bite that leaves this much or less removes the item.
        min_value: f64 = 5.0, range(0, 100_000);
        /// The most that one item holds. Fallen food is worth anything up to this.
        max_value: f64 = 100.0, range(0.001, 100_000), fixed;
        /// The energy that each item loses in a cycle, until none is left.
        decay: f64 = 0.0, range(0, 100_000);
        /// Places where food falls thickly, which drift and run out.
        patches: PatchSettings;
    }
}

settings! {
    /// Places where food falls thickly, which drift and run out.
    pub struct PatchSettings {
        /// How many there are at any time. At 0 food falls evenly.
        count: u32 = 0, range(0, 10_000);
        /// The share of the falling food that lands in them.
        share: f64 = 1.0, range(0, 1);
        /// In cells.
        radius: f64 = 6.0, range(0.5, 1_000);
        /// The cycles until one runs out, and another begins elsewhere.
        lifetime: u32 = 600, range(1, 1_000_000);
        /// How far each drifts in a cycle, in cells.
        speed: f64 = 0.0, range(0, 1);
    }
}

impl FoodSettings {
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(("food.min_value", self.min_value), ("food.max_value", self.max_value))
    }
}
