//! All that an ordinary turn needs of a genome, worked out once and kept in 64 bytes.

use bevy::prelude::Component;

use super::{brain::Reflexes, genome::Genome, rules};
use crate::{Energy, Settings, Species, organism::Niche};

/// It follows from the genome and the settings, so no snapshot holds it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) struct CompiledGenome {
    pub(super) reflexes: Reflexes,
    pub(super) species: Species,
    pub(super) niche: Niche,
    pub(super) ph_effect: f32,
    /// What its brain costs, times size.
    pub(super) thinking: f64,
    pub(super) max_size: Energy,
    spawning_health: Energy,
    spawning_gap: u32,
}

impl CompiledGenome {
    pub(super) fn of(Genome { traits, brain }: &Genome, species: Species, settings: &Settings) -> Self {
        let paid_in_full = settings.links.no_free_energy;
        let means = if paid_in_full { rules::spawn_cost(traits, true) } else { Energy::ZERO };
        Self {
            reflexes: Reflexes::of(brain),
            species,
            niche: traits.niche(),
            ph_effect: traits.ph_effect,
            thinking: brain.cost(settings.protozoa.energy.node_cost, settings),
            max_size: Energy::new(traits.max_size.into()),
            spawning_health: Energy::new(traits.min_health_to_spawn.into()).max(means),
            spawning_gap: traits.min_cycles_between_spawns,
        }
    }

    pub(super) fn is_ready_to_spawn(&self, health: Energy, cycles_since_spawn: u32) -> bool {
        (cycles_since_spawn >= self.spawning_gap) & (health >= self.spawning_health)
    }
}
