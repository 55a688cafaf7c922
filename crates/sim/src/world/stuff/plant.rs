//! The life of one plant. Growth is a straight line, so it is worked out when asked for.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use crate::{
    Cycle, Energy,
    check::{Checked, ensure},
    quantities::Ground,
    settings::{FlavourSettings, StuffSettings},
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
}

/// The settings of Stuff, in the form that its rules use.
pub(super) struct Rules {
    pub(super) seed_energy: Energy,
    pub(super) seed_cost: Energy,
    pub(super) stubble: Energy,
    pub(super) edible: Energy,
    seed_threshold: Energy,
    flavours: [FlavourRules; Flavour::ALL.len()],
}

pub(super) struct FlavourRules {
    pub(super) growth: Energy,
    pub(super) lifespan: u32,
    pub(super) maturity: u32,
    pub(super) seed_interval: u32,
}

impl Rules {
    pub(super) fn new(settings: &StuffSettings) -> Self {
        let flavour = |own: &FlavourSettings| FlavourRules {
            growth: Energy::new(settings.growth * own.growth_factor),
            lifespan: ((f64::from(settings.lifespan) * own.lifespan_factor + 0.5) as u32).max(1),
            maturity: own.maturity,
            seed_interval: own.seed_interval,
        };
        Self {
            seed_energy: Energy::new(settings.seed_energy),
            seed_cost: Energy::new(settings.seed_cost),
            stubble: Energy::new(settings.stubble),
            edible: Energy::new(settings.edible_energy),
            seed_threshold: Energy::new(settings.seed_threshold),
            flavours: std::array::from_fn(|at| flavour(settings.of(Flavour::ALL[at]))),
        }
    }

    pub(super) fn of(&self, flavour: Flavour) -> &FlavourRules {
        &self.flavours[flavour as usize]
    }

    /// The cycles until it is grown or dead.
    pub(super) fn prime(&self, flavour: Flavour) -> usize {
        self.of(flavour).maturity.min(self.of(flavour).lifespan) as usize
    }

    /// The most that a plant can hold.
    pub(super) fn most(&self, growth: Energy, age: u32) -> Energy {
        self.seed_energy.max(self.stubble) + growth.over(age)
    }
}

/// A plant as it was at the cycle `as_of`. Only an event changes it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(align(32))]
pub(super) struct Plant {
    pub(super) flavour: Flavour,
    /// In millionths. With no more bits than it needs, two plants fit in a line of the cache.
    pub(super) growth: i32,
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
    pub(super) fn young(flavour: Flavour, energy: Energy, now: Cycle, rules: &Rules) -> Self {
        let (growth, seeding_age) = (rules.of(flavour).growth, rules.of(flavour).maturity);
        Self { flavour, growth: 0, seeding_age, age: 0, energy, as_of: now }.growing_by(growth)
    }

    /// What it gains each cycle.
    pub(super) fn growth(self) -> Energy {
        Energy::from_millionths(self.growth.into())
    }

    pub(super) fn growing_by(self, growth: Energy) -> Self {
        Self { growth: growth.millionths() as i32, ..self }
    }

    /// The same plant at a later cycle of its life.
    pub(super) fn at(self, now: Cycle) -> Self {
        let cycles = now.since(self.as_of) as u32;
        let energy = self.energy + self.growth().over(cycles);
        Self { age: self.age + cycles, energy, as_of: now, ..self }
    }

    /// The first cycle from `as_of` in which it holds `wanted`, if it lives so long.
    pub(super) fn reaches(self, wanted: Energy) -> Cycle {
        match ((wanted - self.energy).millionths(), self.growth) {
            (..=0, _) => self.as_of,
            (_, 0) => Cycle(u64::MAX),
            (lacking, growth) => self.as_of.plus((lacking as u64).div_ceil(growth as u64)),
        }
    }

    /// The next cycle in which it seeds or dies.
    pub(super) fn next_event(self, rules: &Rules) -> Cycle {
        let aged = |age: u32| self.as_of.plus(age.saturating_sub(self.age).into());
        let seeds = aged(self.seeding_age).max(self.reaches(rules.seed_threshold));
        seeds.min(aged(rules.of(self.flavour).lifespan)).max(self.as_of.plus(1))
    }

    /// Whether it seeds or dies in the cycle `as_of`.
    pub(super) fn is_due(self, rules: &Rules) -> bool {
        (self.age >= rules.of(self.flavour).lifespan)
            | ((self.age >= self.seeding_age) & (self.energy >= rules.seed_threshold))
    }

    pub(super) fn check(self, rules: &Rules) -> Checked {
        let (Self { flavour, age, energy, .. }, growth) = (self, self.growth());
        ensure!(age < rules.of(flavour).lifespan, "it has outlived its lifespan, at {age}");
        ensure!((Energy::ZERO..=rules.of(flavour).growth).contains(&growth), "it gains {growth} a cycle");
        let most = rules.most(growth, age);
        ensure!((Energy::ZERO..=most).contains(&energy), "it holds {energy} at the age of {age}");
        Ok(())
    }
}

impl StuffSettings {
    pub(crate) fn of(&self, flavour: Flavour) -> &FlavourSettings {
        [&self.plain, &self.wet, &self.dry][flavour as usize]
    }
}
