//! The state of a Creature that changes from day to day, and the rules of its metabolism.
//!
//! Meals are stored, stored food is digested into energy, and energy pays for everything.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{Action, Stats, Traits};
use crate::{Cycle, Energy};

/// Only Creatures of different gender breed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gender {
    Female,
    Male,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Life {
    pub gender: Gender,
    /// It was bred by the population floor.
    pub newcomer: bool,
    /// Stored food. Below 0 it is what the last day took from health instead.
    pub hunger: Energy,
    pub energy: Energy,
    /// It ran out of energy, and sleeps until half is back.
    pub exhausted: bool,
    /// When it is grown, or over its last try for a child.
    pub fertile_from: Cycle,
    /// When it was last wounded, and in which part.
    pub wound: Option<(Cycle, usize)>,
    /// The fraction of a cell travelled that its career does not count yet.
    pub stride: f32,
}

/// What a Creature chose to do with the day.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mind {
    pub action: Action,
    /// The node of its tree that chose, if the tree was asked.
    pub leaf: Option<u16>,
}

impl Mind {
    pub const NEWBORN: Self = Self { action: Action::Forward, leaf: None };
    /// Woken by an attack.
    pub const STARTLED: Self = Self { action: Action::Grab, leaf: None };

    pub fn is_asleep(self) -> bool {
        self.action == Action::Rest
    }

    pub fn is_sprinting(self, stats: &Stats) -> bool {
        self.action == Action::Sprint && stats.sprint_pace > stats.pace
    }
}

impl Life {
    pub fn stored(&self) -> Energy {
        self.hunger.max(Energy::ZERO)
    }

    /// What the ledger counts.
    pub fn reserves(&self) -> Energy {
        self.stored() + self.energy
    }

    pub fn is_hungry(&self, traits: &Traits, stats: &Stats) -> bool {
        self.hunger < stats.storage.times(traits.breeding_fullness.into())
    }

    pub fn can_reproduce(&self, traits: &Traits, stats: &Stats, now: Cycle) -> bool {
        now >= self.fertile_from && !self.exhausted && !self.is_hungry(traits, stats)
    }

    /// Stores what it can of a meal, and says how much is wasted.
    pub fn swallow(&mut self, meal: Energy, efficiency: f64, stats: &Stats) -> Energy {
        let kept = meal.times(efficiency).min(stats.storage - self.stored());
        self.hunger = self.stored() + kept;
        meal - kept
    }

    /// Ends the day, in which energy may have been overspent. Says what health must make up.
    pub fn digest(&mut self, stats: &Stats) -> Energy {
        let debt = -self.energy;
        let refill = stats.digestion.min(stats.max_energy - self.energy).max(debt);
        self.energy += refill;
        self.hunger = self.stored() - refill;
        self.exhausted =
            self.energy == Energy::ZERO || (self.exhausted && self.energy + self.energy < stats.max_energy);
        self.stored() - self.hunger
    }
}
