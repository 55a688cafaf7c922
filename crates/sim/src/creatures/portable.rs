//! The genome of a Creature, for files and editors.

use super::{Action, Genome, Stroke, Traits, genome::TRAIT_RANGES};
use crate::{
    Settings,
    growth::BodyPlan,
    heredity::{BodyGenes, Gene, Portable, decimal},
    identity::Colour,
    organism::{Brain, Heritable, Niche},
    settings::MAX_TREE_NODES,
};

const SYMMETRY: Gene =
    Gene::new("symmetry", [0.0, 1.0], "At 1 its body is the same to the left as to the right.")
        .whole()
        .unless_given(0.0);

impl Portable for Genome {
    fn genes() -> Vec<Gene> {
        let helps = [
            "Its lifespan as a multiple of the usual. A longer life also has a longer childhood.",
            "How full its storage must be before it breeds.",
            "How full its parents make its storage at birth.",
        ];
        let life = Self::TRAITS.iter().zip(TRAIT_RANGES).zip(helps);
        let life = life.map(|((key, range), help)| Gene::new(key, range.into(), help));
        life.chain(Gene::NICHE).chain(Stroke::GENES).chain([SYMMETRY]).collect()
    }

    fn values(&self) -> Vec<f64> {
        self.numbers().map(decimal).collect()
    }

    fn ranges(_: &[f64], _: &Settings) -> Vec<[f64; 2]> {
        Vec::new()
    }

    /// `creatures.genes.max_tree_nodes` limits only what mutation grows.
    fn max_nodes(_: &Settings) -> u32 {
        MAX_TREE_NODES
    }

    fn assemble(
        values: &[f64],
        colour: Colour,
        brain: Brain<Action>,
        body: Option<&BodyGenes>,
    ) -> Option<Self> {
        let [longevity, breeding_fullness, endowment, ideal, tolerance, stroke @ .., symmetry] =
            values.first_chunk::<{ Self::TRAITS.len() }>()?.map(|value| value as f32);
        Some(Self {
            weights: body?.weights.clone(),
            development_seed: body?.seed,
            traits: Traits { colour, longevity, breeding_fullness, endowment },
            niche: Niche { ideal, tolerance },
            stroke: Stroke::of_numbers(stroke),
            symmetrical: symmetry > 0.5,
            brain,
        })
    }

    fn body(&self) -> Option<BodyGenes> {
        Some(BodyGenes { weights: self.weights.clone(), seed: self.development_seed })
    }

    fn plan(&self, settings: &Settings) -> Option<BodyPlan> {
        Some(self.grow(&settings.creatures))
    }
}
