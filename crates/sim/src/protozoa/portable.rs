//! The genome of a Protozoan, for files and editors.

use super::{Action, Traits, genome::Genome};
use crate::{
    Settings,
    heredity::{BodyGenes, Gene, Portable, decimal},
    identity::Colour,
    organism::{Brain, Heritable},
};

const SIZES: [f64; 2] = [0.0, 100_000.0];

impl Portable for Genome {
    fn genes() -> Vec<Gene> {
        vec![
            Gene::new("max_size", SIZES, "The size that it can grow to."),
            Gene::new("spawn_health", SIZES, "The health and size of each child, which it pays for."),
            Gene::new("min_health_to_spawn", SIZES, "The health that it needs in order to have a child."),
            Gene::new("min_cycles_between_spawns", [0.0, 1e6], "The least wait from one child to the next.")
                .whole(),
            Gene::NICHE[0],
            Gene::NICHE[1],
            Gene::new(
                "ph_effect",
                [-14.0, 14.0],
                "Times its size, what each growth adds to the pH of its cell.",
            ),
            Gene::new("tree_mutation_chance", [0.0, 1.0], "The chance that a child's tree mutates."),
        ]
    }

    fn values(&self) -> Vec<f64> {
        self.numbers().map(decimal).collect()
    }

    fn ranges(values: &[f64], settings: &Settings) -> Vec<[f64; 2]> {
        let (limits, tree) = (&settings.protozoa.traits, &settings.protozoa.tree);
        let [max_size, spawn_health] = [values[0], values[1]].map(|value| f64::from(value as f32));
        vec![
            [0.0, limits.max_max_size],
            [0.0, max_size * limits.max_spawn_health_share],
            [spawn_health, max_size],
            [0.0, limits.max_cycles_between_spawns.into()],
            [limits.min_ideal_ph, limits.max_ideal_ph],
            [0.0, limits.max_ph_tolerance],
            [-limits.max_ph_effect, limits.max_ph_effect],
            [tree.min_mutation_chance, tree.max_mutation_chance],
        ]
    }

    fn max_nodes(settings: &Settings) -> u32 {
        settings.protozoa.tree.max_nodes
    }

    fn assemble(values: &[f64], colour: Colour, brain: Brain<Action>, _: Option<&BodyGenes>) -> Option<Self> {
        let [
            max_size,
            spawn_health,
            min_health_to_spawn,
            gap,
            ideal_ph,
            ph_tolerance,
            ph_effect,
            tree_mutation_chance,
        ] = values.first_chunk()?.map(|value| value as f32);
        let traits = Traits {
            colour,
            max_size,
            spawn_health,
            min_health_to_spawn,
            min_cycles_between_spawns: gap as u32,
            ideal_ph,
            ph_tolerance,
            ph_effect,
            tree_mutation_chance,
        };
        Some(Self { traits, brain })
    }
}
