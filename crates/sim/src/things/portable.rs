//! The genome of a Thing, for files and editors.

use super::{
    Action, Factor, Factors,
    factors::{TRAIT_NAMES, millionths},
    genome::{Base, Genome},
};
use crate::{
    Energy, Settings,
    heredity::{BodyGenes, Gene, Portable, decimal},
    identity::Colour,
    organism::{Brain, Niche},
    quantities::Ground,
};

impl Portable for Genome {
    fn genes() -> Vec<Gene> {
        let factors = Factor::ALL.iter().zip(TRAIT_NAMES);
        let factors = factors.map(|(factor, key)| Gene::new(key, [0.0, factor.ceiling()], factor.help()));
        let base = [
            Gene::new("base_speed", [0.0, 10.0], "Cells a cycle, before SpeedFactor."),
            Gene::new(
                "base_spawn_threshold",
                [0.0, 2e6],
                "Energy times SpawnFactor must be above this to spawn.",
            ),
            Gene::new("base_lifespan", [0.0, 2e8], "Cycles of life, before LifeFactor.").whole(),
        ];
        factors.chain(base).chain(Gene::NICHE).collect()
    }

    fn values(&self) -> Vec<f64> {
        self.factors_and_base().chain([self.niche.ideal, self.niche.tolerance].map(decimal)).collect()
    }

    fn ranges(_: &[f64], settings: &Settings) -> Vec<[f64; 2]> {
        let bounds = Factor::ALL.iter().map(|&factor| settings.things.factors.of(factor));
        bounds.map(|bounds| [bounds.min, bounds.max]).collect()
    }

    fn max_nodes(settings: &Settings) -> u32 {
        settings.things.tree.max_nodes
    }

    fn favours(ground: Ground) -> bool {
        ground == Ground::Plain
    }

    fn assemble(values: &[f64], colour: Colour, brain: Brain<Action>, _: Option<&BodyGenes>) -> Option<Self> {
        let &[speed, spawn_threshold, lifespan, ideal, tolerance] =
            values.get(Factor::ALL.len()..)?.first_chunk()?;
        Some(Self {
            base: Base {
                speed: millionths(speed),
                spawn_threshold: Energy::new(spawn_threshold),
                lifespan: lifespan as u32,
            },
            factors: Factors::from_fn(|factor| values[factor as usize]),
            colour,
            niche: Niche { ideal: ideal as f32, tolerance: tolerance as f32 },
            brain,
        })
    }
}
