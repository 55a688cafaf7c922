//! The arithmetic of a Protozoan's life.

use super::{Action, Traits};
use crate::{
    Energy, census::DeathCause, identity::Vitals, quantities::Ground, settings::protozoa::EnergySettings,
    world::Ph,
};

pub(super) fn is_healthy(traits: &Traits, ph: Ph) -> bool {
    traits.niche().stress(ph) == 0.0
}

/// What a cycle costs before any action.
pub(super) struct Upkeep {
    pub(super) thinking: Energy,
    pub(super) hostile_ph: Energy,
}

impl Upkeep {
    /// What to blame for a death in this turn. `wounded` means that attacks took more than either cost.
    pub(super) fn blame(&self, wounded: bool, gave_birth: bool) -> DeathCause {
        match DeathCause::of_exhaustion(self.hostile_ph, self.thinking) {
            _ if wounded => DeathCause::Wounds,
            DeathCause::Starvation if gave_birth => DeathCause::Childbirth,
            cause => cause,
        }
    }
}

/// `stress` is how far the pH is outside its tolerance.
#[inline(always)]
pub(super) fn upkeep(thinking: f64, size: Energy, stress: f64, costs: &EnergySettings) -> Upkeep {
    Upkeep { thinking: size.share(thinking), hostile_ph: size.share(costs.ph_cost * stress) }
}

/// The multiple of its size that chemosynthesis gives at midsummer.
pub(super) fn chemosynthesis(ground: Ground, neighbours: usize, energy: &EnergySettings) -> f64 {
    let soil = if ground == Ground::Wet { 1.0 } else { energy.land_yield };
    energy.chemosynthesis * soil * (1.0 - energy.crowding * neighbours as f64).max(0.0)
}

/// What trying `action` costs, as a multiple of size, whether or not it works. A gift is not a cost.
pub(super) fn effort(action: Action, costs: &EnergySettings) -> f64 {
    match action {
        Action::Chemosynthesis | Action::Feed => 0.0,
        Action::Eat => costs.eat_cost,
        Action::Attack => costs.attack_cost,
        Action::Move => costs.move_cost,
        Action::TurnLeft | Action::TurnRight => costs.turn_cost,
    }
}

/// Health above size grows the body by a share of the excess, and is then capped at the new size.
#[inline(always)]
pub(super) fn grown(vitals: Vitals, max_size: Energy, growth_factor: f64) -> Vitals {
    let Vitals { health, size } = vitals;
    let room = (max_size - size).max(Energy::ZERO);
    let excess = (health - size).max(Energy::ZERO);
    let size = size + excess.share(growth_factor).min(room);
    Vitals { health: health.min(size), size }
}

/// The health and size that a child of this parent starts with.
pub(super) fn spawn_health(traits: &Traits) -> Energy {
    Energy::new(traits.spawn_health.into()).max(Energy::SPECK)
}

/// What its parent pays: its health, and its body too unless that is free.
pub(super) fn spawn_cost(traits: &Traits, no_free_energy: bool) -> Energy {
    spawn_health(traits) + if no_free_energy { spawn_health(traits) } else { Energy::ZERO }
}

/// What feeding hands over, given the feeder's vitals as the cycle began.
pub(super) fn gift(vitals: Vitals, energy: &EnergySettings, no_free_energy: bool) -> Energy {
    let gift = vitals.size.times(energy.feed_gift);
    if no_free_energy { gift.min(vitals.health) } else { gift }
}
