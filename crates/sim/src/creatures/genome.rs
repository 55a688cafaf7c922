//! What a Creature inherits, how that grows into a body, and how two parents' genes mix.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};
use tidepool_wfc::{Collapse, Luck, Spot, Step, Wave};

use super::{Action, Stroke, brain, stock};
use crate::{
    Kind, Settings,
    check::{Checked, ensure},
    dice::{Dice, Purpose},
    growth::{BodyPlan, Part, RuleWeights, rules},
    heredity::Portable,
    identity::{self, Colour},
    organism::{Brain, Heritable, Niche},
    settings::creatures::{CreaturesSettings, LifeSettings},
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
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Genome {
    pub weights: RuleWeights,
    /// Keys every draw of the collapse.
    pub development_seed: u64,
    /// Its body is the same to the left as to the right.
    pub symmetrical: bool,
    pub(super) stroke: Stroke,
    pub(super) traits: Traits,
    pub(super) niche: Niche,
    pub(super) brain: Brain<Action>,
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
        let settings = Settings { creatures: settings.clone(), ..Settings::default() };
        Self::random(&settings, &mut Dice::keyed([seed, 0, 0], SPECIMEN))
    }

    /// As the genome of any kind.
    pub fn packed(&self) -> identity::Genome {
        identity::Genome::of(self)
    }

    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    pub fn stroke(&self) -> &Stroke {
        &self.stroke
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
        let start = if self.symmetrical { Collapse::mirrored } else { Collapse::new };
        start(rules(), weights, settings.bounds(), luck).expect("rule weights are valid by construction")
    }

    fn random(all: &Settings, dice: &mut Dice) -> Self {
        let (settings, colour) = (&all.creatures, Colour::random(dice));
        let middling = |(low, high): (f64, f64)| low + (high - low) * dice.between(0.25, 0.75);
        Self {
            traits: Traits::new(colour, TRAIT_RANGES.map(middling)),
            brain: brain::of_founder(all, dice),
            weights: RuleWeights::random(settings, dice),
            development_seed: dice.bits(),
            symmetrical: dice.chance(settings.genes.founder_symmetry),
            stroke: if Part::Joint.can_grow(settings) { Stroke::random(dice) } else { Stroke::default() },
            niche: Niche::default(),
        }
    }

    /// A child with this parent's seed, symmetry, stroke, wiring, pH and colour, and weights and traits from both.
    pub(super) fn bred_with(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self {
        let (ours, theirs) = (self.traits.numbers(), mate.traits.numbers());
        let numbers = std::array::from_fn(|at| if dice.coin() { ours[at] } else { theirs[at] });
        let child = Self {
            weights: self.weights.crossed(&mate.weights, dice),
            traits: Traits::new(self.traits.colour, numbers),
            brain: self.brain.crossed(&mate.brain, dice),
            ..*self
        };
        child.mutated(settings, dice)
    }

    fn mutated(mut self, settings: &Settings, dice: &mut Dice) -> Self {
        let (genes, scale) = (&settings.creatures.genes, settings.mutation_scale);
        if scale == 0.0 {
            return self;
        }
        self.weights.mutate(&settings.creatures, scale, dice);
        if dice.chance(genes.seed_mutation_chance * scale) {
            self.development_seed = dice.bits();
        }
        self.symmetrical ^= dice.chance(genes.symmetry_mutation_chance * scale);
        if Part::Joint.can_grow(&settings.creatures) {
            self.stroke = self.stroke.mutated(genes, scale, dice);
        }
        self.brain = brain::mutated(&self.brain, settings, dice);
        let mut numbers = self.traits.numbers();
        for (number, (low, high)) in numbers.iter_mut().zip(TRAIT_RANGES) {
            *number = (*number + dice.spread((high - low) * TRAIT_STEP * scale)).clamp(low, high);
        }
        self.traits = Traits::new(self.traits.colour.mutated(scale, dice), numbers);
        Self { niche: self.niche.inherited(settings, dice), ..self }
    }

    pub(super) fn check(&self) -> Checked {
        for (number, gene) in self.numbers().zip(Self::genes()) {
            let [low, high] = gene.limits.map(|limit| limit as f32);
            ensure!((low..=high).contains(&number), "{} is {number}, outside {low} to {high}", gene.key);
        }
        ensure!(self.traits.colour.is_valid(), "its colour is out of range");
        Ok(())
    }
}

impl Heritable for Genome {
    const KIND: Kind = super::KIND;
    const TRAITS: &[&str] = &[
        "longevity",
        "breeding_fullness",
        "endowment",
        "ideal_ph",
        "ph_tolerance",
        "amplitude",
        "lag",
        "side_phase",
        "period",
        "steer_all",
        "steer_sides",
        "steer_ends",
        "symmetry",
    ];
    type Action = Action;

    fn founder(settings: &Settings, dice: &mut Dice) -> Self {
        let genome =
            if settings.creatures.genes.stocked { stock::draw(dice) } else { Self::random(settings, dice) };
        Self { niche: Niche::of_founders(settings), ..genome }
    }

    fn mutant(&self, settings: &Settings, dice: &mut Dice) -> Self {
        self.clone().mutated(settings, dice)
    }

    fn child(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self {
        self.bred_with(mate, settings, dice)
    }

    fn validate(&self, _: &Settings) -> Checked {
        self.check()
    }

    fn colour(&self) -> Colour {
        self.traits.colour
    }

    fn brain(&self) -> &Brain<Action> {
        &self.brain
    }

    fn brain_mut(&mut self) -> &mut Brain<Action> {
        &mut self.brain
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        let Traits { longevity, breeding_fullness, endowment, .. } = self.traits;
        let life = [longevity, breeding_fullness, endowment, self.niche.ideal, self.niche.tolerance];
        life.into_iter().chain(self.stroke.numbers()).chain([f32::from(self.symmetrical)])
    }

    fn shares(&self, settings: &Settings) -> impl Iterator<Item = f32> {
        let life = self.traits.numbers().into_iter().zip(TRAIT_RANGES);
        let life = life.map(|(number, (low, high))| ((number - low) / (high - low)) as f32);
        let stroke =
            self.stroke.numbers().into_iter().zip(Stroke::GENES.map(|gene| gene.limits.map(|it| it as f32)));
        let stroke = stroke.map(|(number, [low, high])| (number - low) / (high - low));
        life.chain(self.niche.shares()).chain(self.weights.leanings(&settings.creatures)).chain(stroke)
    }
}
