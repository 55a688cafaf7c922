//! The numbers behind the rules of Stuff.

use crate::{SettingsError, document::ordered, settings::declare::settings};

settings! {
    /// Plants that grow on the ground.
    pub struct StuffSettings {
        /// The share of the ground that can bear Stuff and does so at the start.
        coverage: f64 = 0.0, range(0, 1), fixed;
        /// The chance each cycle that a bare cell sprouts from the seed bank.
        sprout_chance: f64 = 0.0, range(0, 1);
        /// The energy that Stuff gains each cycle, before its flavour's `growth_factor`.
        growth: f64 = 0.25, range(0, 10);
        /// The cycles that Stuff lives, before its flavour's `lifespan_factor`.
        lifespan: u32 = 100, range(1, 100_000);
        /// The energy that mature Stuff needs in order to seed.
        seed_threshold: f64 = 5.0, range(0, 100_000);
        /// The energy that seeding costs.
        seed_cost: f64 = 2.0, range(0, 100_000);
        /// The energy of a seedling, out of that cost.
        seed_energy: f64 = 1.0, range(0, 100_000);
        /// The energy that grazing leaves.
        stubble: f64 = 1.0, range(0, 100_000);
        /// Grazers overlook Stuff with less energy than this.
        edible_energy: f64 = 5.0, range(0, 100_000);
        /// Stuff where there is no Gack.
        plain: FlavourSettings;
        /// Stuff on Wet Gack: richer, and slower to spread.
        wet: FlavourSettings = FlavourSettings { growth_factor: 1.25, lifespan_factor: 1.5, maturity: 100, seed_interval: 40 };
        /// Stuff on Dry Gack: poorer, and quicker to spread.
        dry: FlavourSettings = FlavourSettings { growth_factor: 0.9, lifespan_factor: 0.95, maturity: 75, seed_interval: 8 };
    }
}

settings! {
    /// How one flavour of Stuff grows and spreads.
    pub struct FlavourSettings {
        /// Multiplies `stuff.growth`.
        growth_factor: f64 = 1.0, range(0, 10);
        /// Multiplies `stuff.lifespan`.
        lifespan_factor: f64 = 1.0, range(0, 10);
        /// The age at which it can first seed.
        maturity: u32 = 80, range(1, 1_000_000);
        /// The cycles that it waits after seeding.
        seed_interval: u32 = 15, range(1, 1_000_000);
    }
}

impl StuffSettings {
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(("stuff.seed_energy", self.seed_energy), ("stuff.seed_cost", self.seed_cost))?;
        ordered(("stuff.seed_cost", self.seed_cost), ("stuff.seed_threshold", self.seed_threshold))?;
        ordered(("stuff.stubble", self.stubble), ("stuff.edible_energy", self.edible_energy))
    }
}
