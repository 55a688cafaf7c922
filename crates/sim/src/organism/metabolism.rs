//! What it costs to live, for every kind: upkeep, pH, Gack and age.

use super::niche::Niche;
use crate::{
    Cycle, Energy, Settings,
    census::DeathCause,
    identity::{Identity, Vitals},
    settings::{GackSettings, LinkSettings},
    world::Ph,
};

impl Vitals {
    /// Takes `cost` out of its health, which can go `credit` below 0. Says how much of it there was to take.
    #[inline(always)]
    pub(crate) fn take(&mut self, cost: Energy, credit: Energy) -> Energy {
        let taken = cost.min(self.health + credit);
        self.health -= taken;
        taken
    }

    /// That of one that pays first and dies after: its body, and unless `no_free_energy` as much more as it needs.
    #[inline(always)]
    pub(crate) fn credit(self, no_free_energy: bool) -> Energy {
        const UNLIMITED: Energy = Energy::from_millionths(1 << 61);
        self.size + UNLIMITED.only_if(!no_free_energy)
    }
}

impl DeathCause {
    /// Of one that has run out of energy: the pH, if its `harm` was more than the `upkeep`.
    pub(crate) fn of_exhaustion(harm: Energy, upkeep: Energy) -> Self {
        if harm > upkeep { Self::HostilePh } else { Self::Starvation }
    }
}

impl Identity {
    pub(crate) fn has_reached(&self, age: u64, now: Cycle) -> bool {
        now.since(self.born) >= age
    }
}

impl Niche {
    /// For a kind that feels pH only through `links.ph_harms_all`: what keeping up its tolerance
    /// costs in a cycle, and what `ph` does.
    #[inline]
    pub(crate) fn costs(self, ph: impl FnOnce() -> Ph, ph_cost: f64, settings: &Settings) -> [Energy; 2] {
        if !settings.links.ph_harms_all {
            return [Energy::ZERO; 2];
        }
        [f64::from(self.tolerance) * settings.links.ph_tolerance_cost, self.stress(ph())]
            .map(|stress| Energy::new(ph_cost * stress))
    }
}

impl LinkSettings {
    /// How many times as long a wet cell takes for a kind that has no gene for it.
    pub(crate) fn wading(&self, gack: &GackSettings) -> f64 {
        1.0 + gack.wet_drag * self.gack_hinders_all
    }

    /// How many times as much a dry cell costs it.
    pub(crate) fn toll(&self, gack: &GackSettings) -> f64 {
        1.0 + gack.dry_toll * self.gack_hinders_all
    }
}
