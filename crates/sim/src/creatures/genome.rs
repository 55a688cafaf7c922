//! What a Creature inherits, how that grows into a body, and how two parents' genes mix.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};
use tidepool_wfc::{Collapse, Luck, Spot, Step, Wave};

use super::{
    Action, BodyPlan, CreaturesSettings, LifeSettings, RuleWeights,
    brain::{self, working_tree},
    rules,
};
use crate::{
    Kind, Settings,
    check::{Checked, ensure},
    dice::{Dice, Purpose},
    organism::{Colour, Heritable, Niche, Tree},
};

const DEVELOPMENT: Purpose = Purpose::named("creatures.development");
const SPECIMEN: Purpose = Purpose::named("creatures.specimen");

/// The least and the most of each life-history trait, in the order of [`Traits::numbers`].
pub(super) const TRAIT_RANGES: [(f64, f64); 3] = [(0.5, 1.5), (0.2, 1.0), (0.05, 0.8)];
/// The most that a trait moves in a generation, as a share of its range.
const TRAIT_STEP: f64 = 0.05;

/// A Creature's colour and life history.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traits {
    pub colour: Colour,
    /// Its lifespan as a multiple of the usual. A longer life also has a longer childhood.
    pub longevity: f32,
    /// How full its storage must be before it breeds.
    pub breeding_fullness: f32,
    /// How full its parents make its storage at birth.
    pub endowment: f32,
}

impl Traits {
    fn new(colour: Colour, numbers: [f64; 3]) -> Self {
        let [longevity, breeding_fullness, endowment] = numbers.map(|number| number as f32);
        Self { colour, longevity, breeding_fullness, endowment }
    }

    fn numbers(&self) -> [f64; 3] {
        [self.longevity, self.breeding_fullness, self.endowment].map(f64::from)
    }

    /// The age at which it dies, in cycles.
    pub fn lifespan(&self, life: &LifeSettings) -> u64 {
        (f64::from(life.lifespan) * f64::from(self.longevity)) as u64
    }

    /// The age at which it is grown, in cycles.
    pub fn maturity(&self, life: &LifeSettings) -> u64 {
        (self.lifespan(life) as f64 * life.childhood) as u64
    }
}

/// All that a Creature inherits. Equal genomes grow equal bodies.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Genome {
    pub weights: RuleWeights,
    /// Keys every draw of the collapse.
    pub development_seed: u64,
    pub(super) traits: Traits,
    pub(super) niche: Niche,
    pub(super) tree: Tree<Action>,
}

/// A body part of the way through its collapse.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage {
    pub plan: BodyPlan,
    /// The undecided cells.
    pub frontier: Vec<Wave>,
    /// The cell that is decided next. There is none once the body is whole.
    pub upcoming: Option<Spot>,
    /// The decisions so far.
    pub steps: Vec<Step>,
}

impl Genome {
    /// A random genome such as founders have. Each seed gives its own.
    pub fn specimen(settings: &CreaturesSettings, seed: u64) -> Self {
        Self::random(settings, &mut Dice::keyed([seed, 0, 0], SPECIMEN))
    }

    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    pub fn grow(&self, settings: &CreaturesSettings) -> BodyPlan {
        let weights: Vec<f32> = self.weights.iter().collect();
        BodyPlan::of(&self.collapse(&weights, settings).finish())
    }

    /// The body after at most `steps` decisions.
    pub fn stage(&self, settings: &CreaturesSettings, steps: usize) -> Stage {
        let weights: Vec<f32> = self.weights.iter().collect();
        let mut collapse = self.collapse(&weights, settings);
        let steps = collapse.by_ref().take(steps).collect();
        Stage {
            plan: BodyPlan::of(collapse.placed()),
            frontier: collapse.frontier().to_vec(),
            upcoming: collapse.upcoming().map(Wave::spot),
            steps,
        }
    }

    fn collapse<'a>(
        &self,
        weights: &'a [f32],
        settings: &CreaturesSettings,
    ) -> Collapse<'a, impl Luck + use<>> {
        let seed = self.development_seed;
        let luck = move |spot: Spot, words: &mut [u32]| {
            let mut dice = Dice::keyed([seed, spot.x as u64, spot.y as u64], DEVELOPMENT);
            for pair in words.chunks_mut(2) {
                let bits = dice.bits();
                pair.copy_from_slice(&[bits as u32, (bits >> 32) as u32][..pair.len()]);
            }
        };
        Collapse::new(rules(), weights, settings.bounds(), luck)
            .expect("rule weights are valid by construction")
    }

    pub(super) fn random(settings: &CreaturesSettings, dice: &mut Dice) -> Self {
        let genes = &settings.genes;
        let colour = Colour::random(dice);
        let middling = |(low, high): (f64, f64)| low + (high - low) * dice.between(0.25, 0.75);
        let traits = Traits::new(colour, TRAIT_RANGES.map(middling));
        let mutate = |tree: Tree<Action>, _| tree.mutated(&brain::senses(false), genes.max_tree_nodes, dice);
        let tree = (0..genes.founder_tree_mutations).fold(working_tree(), mutate);
        Self {
            weights: RuleWeights::random(genes, dice),
            development_seed: dice.bits(),
            traits,
            niche: Niche::default(),
            tree,
        }
    }

    /// A child with this parent's seed, tree, pH and colour, and weights and traits from both.
    pub(super) fn bred_with(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self {
        let (ours, theirs) = (self.traits.numbers(), mate.traits.numbers());
        let numbers = std::array::from_fn(|at| if dice.coin() { ours[at] } else { theirs[at] });
        let child = Self {
            weights: self.weights.crossed(&mate.weights, dice),
            development_seed: self.development_seed,
            traits: Traits::new(self.traits.colour, numbers),
            niche: self.niche,
            tree: self.tree.clone(),
        };
        child.mutated(settings, dice)
    }

    fn mutated(mut self, settings: &Settings, dice: &mut Dice) -> Self {
        let (genes, scale) = (&settings.creatures.genes, settings.mutation_scale);
        if scale == 0.0 {
            return self;
        }
        self.weights.mutate(genes, scale, dice);
        if dice.chance(genes.seed_mutation_chance * scale) {
            self.development_seed = dice.bits();
        }
        if dice.chance(genes.tree_mutation_chance * scale) {
            let conditions = &brain::senses(settings.links.ph_harms_all);
            self.tree = self.tree.mutated(conditions, genes.max_tree_nodes, dice);
        }
        let mut numbers = self.traits.numbers();
        for (number, (low, high)) in numbers.iter_mut().zip(TRAIT_RANGES) {
            *number = (*number + dice.spread((high - low) * TRAIT_STEP * scale)).clamp(low, high);
        }
        self.traits = Traits::new(self.traits.colour.mutated(scale, dice), numbers);
        Self { niche: self.niche.inherited(settings, dice), ..self }
    }

    pub(super) fn check(&self) -> Checked {
        for (number, (low, high)) in self.traits.numbers().into_iter().zip(TRAIT_RANGES) {
            ensure!(
                (low as f32..=high as f32).contains(&(number as f32)),
                "a trait is {number}, outside {low} to {high}"
            );
        }
        ensure!(self.traits.colour.is_valid(), "its colour is out of range");
        self.niche.check()
    }
}

impl Heritable for Genome {
    const KIND: Kind = super::KIND;
    const TRAITS: &[&str] = &["longevity", "breeding_fullness", "endowment", "ideal_ph", "ph_tolerance"];
    type Action = Action;

    fn founder(settings: &Settings, dice: &mut Dice) -> Self {
        Self { niche: Niche::of_founders(settings), ..Self::random(&settings.creatures, dice) }
    }

    fn mutant(&self, settings: &Settings, dice: &mut Dice) -> Self {
        self.clone().mutated(settings, dice)
    }

    fn validate(&self, _: &Settings) -> Checked {
        self.check()
    }

    fn colour(&self) -> Colour {
        self.traits.colour
    }

    fn tree(&self) -> &Tree<Action> {
        &self.tree
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        let Traits { longevity, breeding_fullness, endowment, .. } = self.traits;
        [longevity, breeding_fullness, endowment, self.niche.ideal, self.niche.tolerance].into_iter()
    }

    fn shares(&self, _: &Settings) -> impl Iterator<Item = f32> {
        let life = self.traits.numbers().into_iter().zip(TRAIT_RANGES);
        let life = life.map(|(number, (low, high))| ((number - low) / (high - low)) as f32);
        life.chain(self.niche.shares()).chain(self.weights.leanings())
    }
}
