//! The pH that an organism can bear.

use serde::{Deserialize, Serialize};

use crate::{
    Settings,
    check::{Checked, ensure},
    dice::Dice,
    world::Ph,
};

/// The most that the ideal and the tolerance move in a generation, at a `mutation_scale` of 1.
const STEP: f64 = 0.1;
const FOUNDERS_TOLERANCE: f32 = 1.5;

/// An ideal pH, and how far from it the pH can be without harm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Niche {
    pub(crate) ideal: f32,
    pub(crate) tolerance: f32,
}

impl Niche {
    /// The most that either number can be.
    pub(crate) const MOST: f32 = 14.0;

    /// At home in the water that a world starts with.
    pub(crate) fn of_founders(settings: &Settings) -> Self {
        Self { ideal: settings.ph.initial() as f32, ..Self::default() }
    }

    pub(crate) fn distance(self, ph: Ph) -> f64 {
        (ph.value() - f64::from(self.ideal)).abs()
    }

    /// How far `ph` is outside the tolerance, or 0.
    pub(crate) fn stress(self, ph: Ph) -> f64 {
        (self.distance(ph) - f64::from(self.tolerance)).max(0.0)
    }

    /// A child's. Where it does not matter, it stays as it is and throws no dice.
    pub(crate) fn inherited(self, settings: &Settings, dice: &mut Dice) -> Self {
        if !settings.links.ph_harms_all {
            return self;
        }
        let reach = STEP * settings.mutation_scale;
        let mut step = |value: f32| (value + dice.spread(reach) as f32).clamp(0.0, Self::MOST);
        Self { ideal: step(self.ideal), tolerance: step(self.tolerance) }
    }

    /// Both numbers, as shares of the span over which they usually evolve.
    pub(crate) fn shares(self) -> [f32; 2] {
        [self.ideal / 10.0, self.tolerance / 10.0]
    }

    pub(crate) fn check(self) -> Checked {
        for (name, value) in [("ideal_ph", self.ideal), ("ph_tolerance", self.tolerance)] {
            ensure!((0.0..=Self::MOST).contains(&value), "{name} is {value}, outside 0 to {}", Self::MOST);
        }
        Ok(())
    }
}

impl Default for Niche {
    fn default() -> Self {
        Self { ideal: 5.0, tolerance: FOUNDERS_TOLERANCE }
    }
}
