//! The numbers behind the rules of Protozoa.

use super::{
    declare::settings,
    limits::{MAX_CELLS, MAX_RATE, MAX_SIGHT, MAX_TREE_NODES},
    sections::{BrainKind, NetSettings},
};
use crate::{SettingsError, document::ordered};

settings! {
    /// Single cells that change the pH as they grow.
    pub struct ProtozoaSettings {
        /// Random Protozoa at the start. 0 leaves them out.
        founders: u32 = 0, range(0, MAX_CELLS), fixed;
        /// Births stop at this many Protozoa.
        max_population: u32 = 50_000, range(0, MAX_CELLS);
        /// What one unit of their energy is worth in the ledger's unit, which is that of food and Stuff.
        exchange_rate: u32 = 1, range(1, MAX_RATE), fixed;
        /// What founders think with: "tree" or "net". A child has the same as its first parent.
        brain: BrainKind = BrainKind::Tree, fixed;
        /// How many cells it sees: ahead for a tree, and all round for a net.
        sight: u32 = 1, range(1, MAX_SIGHT);
        /// The chance each cycle that a Protozoan dies by accident. They do not age.
        death_rate: f64 = 0.0, range(0, 1);
        /// The share of health above its size that a Protozoan grows by.
        growth_factor: f64 = 0.5, range(0, 1);
        /// The limits within which traits evolve.
        traits: TraitSettings;
        /// Decision trees and how they mutate.
        tree: TreeSettings;
        /// Neural nets and how they mutate.
        net: NetSettings;
        /// Gains and costs, each as a multiple of the actor's size.
        energy: EnergySettings;
    }
}

settings! {
    /// The limits within which traits evolve.
    pub struct TraitSettings {
        /// The least MaxSize of a child. Founders draw from 0.
        min_max_size: f64 = 20.0, range(0, 100_000);
        /// The greatest MaxSize.
        max_max_size: f64 = 100.0, range(0.001, 100_000), fixed;
        /// The least SpawnHealth of a child, unless its MaxSize allows less. Founders draw from 0.
        min_spawn_health: f64 = 1.0, range(0, 100_000);
        /// The greatest SpawnHealth, as a share of MaxSize.
        max_spawn_health_share: f64 = 0.5, range(0, 1), fixed;
        /// The greatest MinCyclesBetweenSpawns.
        max_cycles_between_spawns: u32 = 100, range(0, 1_000_000), fixed;
        /// The lowest IdealPh. Founders start midway between the lowest and the highest.
        min_ideal_ph: f64 = 1.5, range(0, 14), fixed;
        /// The highest IdealPh.
        max_ideal_ph: f64 = 8.5, range(0, 14), fixed;
        /// The least PhTolerance of a child. Founders draw from 0.
        min_ph_tolerance: f64 = 0.5, range(0, 14);
        /// The greatest PhTolerance.
        max_ph_tolerance: f64 = 1.0, range(0, 14), fixed;
        /// The strongest PhEffect, toward acid or alkali.
        max_ph_effect: f64 = 0.05, range(0, 14), fixed;
    }
}

settings! {
    /// Decision trees and how they mutate.
    pub struct TreeSettings {
        /// How often a founder's tree is mutated, starting from one random action.
        founder_mutations: u32 = 10, range(0, 1_000), fixed;
        /// The lowest chance that a child's tree mutates. That chance is itself inherited.
        min_mutation_chance: f64 = 0.01, range(0, 1), fixed;
        /// The highest chance that a child's tree mutates.
        max_mutation_chance: f64 = 1.0, range(0, 1), fixed;
        /// The most nodes in a tree.
        max_nodes: u32 = 32, range(1, MAX_TREE_NODES), fixed;
        /// Let trees ask whether a neighbour has the same founder.
        kin_conditions: bool = false;
        /// Let trees use the senses that all kinds share, such as a threat in sight. The original has none.
        common_senses: bool = false;
    }
}

settings! {
    /// Gains and costs, each as a multiple of the actor's size.
    pub struct EnergySettings {
        /// Gained by chemosynthesis where the pH is healthy.
        chemosynthesis: f64 = 0.02, range(0, 100);
        /// The share of that which is gained off Wet Gack.
        land_yield: f64 = 1.0, range(0, 1);
        /// The share of that which each Protozoan on the eight cells around takes away.
        crowding: f64 = 0.0, range(0, 1);
        /// The cost of a turn.
        turn_cost: f64 = 0.01, range(0, 100);
        /// The cost of trying to move.
        move_cost: f64 = 0.02, range(0, 100);
        /// The cost of trying to eat.
        eat_cost: f64 = 0.01, range(0, 100);
        /// The cost of an attack.
        attack_cost: f64 = 0.05, range(0, 100);
        /// The health that an attack takes from its victim.
        attack_damage: f64 = 1.0, range(0, 100);
        /// The health that feeding hands over.
        feed_gift: f64 = 0.1, range(0, 100);
        /// The cost each cycle of each node in the tree.
        node_cost: f64 = 0.001, range(0, 100);
        /// The cost each cycle of each unit of pH outside the tolerance.
        ph_cost: f64 = 0.5, range(0, 100);
    }
}

impl ProtozoaSettings {
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        let (traits, tree) = (&self.traits, &self.tree);
        [
            ("traits", "max_size", traits.min_max_size, traits.max_max_size),
            ("traits", "ideal_ph", traits.min_ideal_ph, traits.max_ideal_ph),
            ("traits", "ph_tolerance", traits.min_ph_tolerance, traits.max_ph_tolerance),
            ("tree", "mutation_chance", tree.min_mutation_chance, tree.max_mutation_chance),
        ]
        .into_iter()
        .try_for_each(|(group, name, min, max)| {
            ordered(
                (&format!("protozoa.{group}.min_{name}"), min),
                (&format!("protozoa.{group}.max_{name}"), max),
            )
        })
    }
}
