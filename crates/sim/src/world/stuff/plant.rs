//! The life of one plant. Growth is a straight line, so it is worked out when asked for.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use super::StuffSettings;
use crate::{
    Cycle, Energy,
    check::{Checked, ensure},
    world::gack::Ground,
};

/// The sort of Stuff, which is that of its ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Flavour {
    Plain,
    Wet,
    Dry,
}

impl Flavour {
    pub const ALL: &[Self] = &[Self::Plain, Self::Wet, Self::Dry];

    pub fn name(self) -> &'static str {
        ["Plain", "Wet", "Dry"][self as usize]
    }

    /// What grows on `ground`, if anything can.
    pub(super) fn on(ground: Ground) -> Option<Self> {
        match ground {
            Ground::Plain => Some(Self::Plain),
            Ground::Wet => Some(Self::Wet),
            Ground::Dry => Some(Self::Dry),
            Ground::Bad => None,
        }
    }

    pub(super) fn growth(self, settings: &StuffSettings) -> Energy {
        Energy::new(settings.growth * settings.of(self).growth_factor)
    }

    pub(super) fn lifespan(self, settings: &StuffSettings) -> u32 {
        ((f64::from(settings.lifespan) * settings.of(self).lifespan_factor + 0.5) as u32).max(1)
    }
}

/// A plant as it was at the cycle `as_of`. Only an event changes it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plant {
    pub(super) flavour: Flavour,
    /// What it gains each cycle.
    pub(super) growth: Energy,
    /// It seeds no earlier than this age.
    pub(super) seeding_age: u32,
    /// Cycles since it sprouted or was last grazed.
    pub(super) age: u32,
    pub(super) energy: Energy,
    /// A snapshot holds each plant as of its own cycle.
    #[serde(skip)]
    pub(super) as_of: Cycle,
}

impl Plant {
    /// At the age of 0, and growing as fast as its flavour can.
    pub(super) fn young(flavour: Flavour, energy: Energy, now: Cycle, settings: &StuffSettings) -> Self {
        let (growth, seeding_age) = (flavour.growth(settings), settings.of(flavour).maturity);
        Self { flavour, growth, seeding_age, age: 0, energy, as_of: now }
    }

    /// The same plant at a later cycle of its life.
    pub(super) fn at(self, now: Cycle) -> Self {
        let cycles = now.since(self.as_of) as u32;
        let energy = self.energy + self.growth.times(cycles.into());
        Self { age: self.age + cycles, energy, as_of: now, ..self }
    }

    /// The first cycle from `as_of` in which it holds `wanted`, if it lives so long.
    pub(super) fn reaches(self, wanted: Energy) -> Cycle {
        match ((wanted - self.energy).millionths(), self.growth.millionths()) {
            (..=0, _) => self.as_of,
            (_, 0) => Cycle(u64::MAX),
            (lacking, growth) => self.as_of.plus((lacking as u64).div_ceil(growth as u64)),
        }
    }

    /// The next cycle in which it seeds or dies.
    pub(super) fn next_event(self, settings: &StuffSettings) -> Cycle {
        let aged = |age: u32| self.as_of.plus(age.saturating_sub(self.age).into());
        let seeds = aged(self.seeding_age).max(self.reaches(Energy::new(settings.seed_threshold)));
        seeds.min(aged(self.flavour.lifespan(settings))).max(self.as_of.plus(1))
    }

    pub(super) fn check(self, settings: &StuffSettings) -> Checked {
        let Self { flavour, growth, age, energy, .. } = self;
        ensure!(age < flavour.lifespan(settings), "it has outlived its lifespan, at {age}");
        ensure!((Energy::ZERO..=flavour.growth(settings)).contains(&growth), "it gains {growth} a cycle");
        let most = Energy::new(settings.seed_energy.max(settings.stubble)) + growth.times(age.into());
        ensure!((Energy::ZERO..=most).contains(&energy), "it holds {energy} at the age of {age}");
        Ok(())
    }
}
