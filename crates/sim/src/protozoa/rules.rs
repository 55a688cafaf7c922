//! The arithmetic of a Protozoan's life.

use super::{Action, EnergySettings, Traits};
use crate::{Cause, Energy, organism::Vitals, world::Ph};

pub(super) fn distance_from_ideal(traits: &Traits, ph: Ph) -> f64 {
    (ph.value() - f64::from(traits.ideal_ph)).abs()
}

/// How far `ph` is outside the tolerance, or 0.
pub(super) fn ph_stress(traits: &Traits, ph: Ph) -> f64 {
    (distance_from_ideal(traits, ph) - f64::from(traits.ph_tolerance)).max(0.0)
}

pub(super) fn is_healthy(traits: &Traits, ph: Ph) -> bool {
    ph_stress(traits, ph) == 0.0
}

/// What a cycle costs before any action.
pub(super) struct Upkeep {
    pub(super) thinking: Energy,
    pub(super) hostile_ph: Energy,
}

pub(super) fn upkeep(traits: &Traits, nodes: u32, size: Energy, ph: Ph, costs: &EnergySettings) -> Upkeep {
    Upkeep {
        thinking: size.times(costs.node_cost * f64::from(nodes)),
        hostile_ph: size.times(costs.ph_cost * ph_stress(traits, ph)),
    }
}

/// What trying `action` costs, whether or not it works. A gift is not a cost.
pub(super) fn effort(action: Action, size: Energy, costs: &EnergySettings) -> (Cause, Energy) {
    match action {
        Action::Chemosynthesis | Action::Feed => (Cause::Effort, Energy::ZERO),
        Action::Eat => (Cause::Effort, size.times(costs.eat_cost)),
        Action::Attack => (Cause::Effort, size.times(costs.attack_cost)),
        Action::Move => (Cause::Moving, size.times(costs.move_cost)),
        Action::TurnLeft | Action::TurnRight => (Cause::Moving, size.times(costs.turn_cost)),
    }
}

/// Health above size grows the body by a share of the excess, and is then capped at the new size.
pub(super) fn grown(vitals: Vitals, traits: &Traits, growth_factor: f64) -> Vitals {
    let Vitals { health, size } = vitals;
    let room = (Energy::new(traits.max_size.into()) - size).max(Energy::ZERO);
    let excess = (health - size).max(Energy::ZERO);
    let size = size + excess.times(growth_factor).min(room);
    Vitals { health: health.min(size), size }
}

/// The health and size that a child of this parent starts with, and what the parent pays.
pub(super) fn spawn_health(traits: &Traits) -> Energy {
    Energy::new(traits.spawn_health.into()).max(Energy::SPECK)
}

pub(super) fn is_ready_to_spawn(traits: &Traits, health: Energy, cycles_since_spawn: u32) -> bool {
    cycles_since_spawn >= traits.min_cycles_between_spawns
        && health >= Energy::new(traits.min_health_to_spawn.into())
}
