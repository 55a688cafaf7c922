//! Seasons: a slow cycle in growth and pH. A world begins in spring.

use std::f64::consts::TAU;

use crate::{Cycle, settings::declare::settings};

settings! {
    /// A slow cycle in growth and pH.
    pub struct SeasonSettings {
        /// Cycles in a year. At 0 there are no seasons.
        length: u32 = 0, range(0, 1_000_000_000);
        /// The share of midsummer's chemosynthesis and growth of Stuff that is lost at midwinter.
        growth_swing: f64 = 0.5, range(0, 1);
        /// How far the pH of every cell rises by midsummer, and falls by midwinter.
        ph_swing: f64 = 0.5, range(0, 14);
    }
}

impl SeasonSettings {
    /// The share of the year that has passed, if there are seasons.
    fn date(&self, cycle: Cycle) -> Option<f64> {
        Some(cycle.0.checked_rem(self.length.into())? as f64 / f64::from(self.length))
    }

    /// 1 at midsummer and -1 at midwinter.
    fn warmth(&self, cycle: Cycle) -> Option<f64> {
        self.date(cycle).map(|date| libm::sin(date * TAU))
    }

    /// The share of midsummer's growth that there is in `cycle`.
    pub fn growth(&self, cycle: Cycle) -> f64 {
        self.warmth(cycle).map_or(1.0, |warmth| 1.0 - self.growth_swing * (1.0 - warmth) / 2.0)
    }

    /// What the season adds to the pH in `cycle`.
    pub fn ph_shift(&self, cycle: Cycle) -> f64 {
        self.warmth(cycle).map_or(0.0, |warmth| self.ph_swing * warmth)
    }

    /// Such as `summer`, if there are seasons.
    pub fn name(&self, cycle: Cycle) -> Option<&'static str> {
        self.date(cycle).map(|date| ["spring", "summer", "autumn", "winter"][(date * 4.0 + 0.5) as usize % 4])
    }
}
