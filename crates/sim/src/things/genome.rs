//! What a Thing inherits, by Fission and by Fusion.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use super::{
    Action, Factor, Factors, Trait, Traits, brain,
    factors::{ONE, millionths},
};
use crate::{
    Energy, Kind, Settings,
    check::{Checked, ensure},
    dice::Dice,
    identity::Colour,
    organism::{Brain, Heritable, Niche, Vocabulary},
    settings::things::ThingsSettings,
};

/// The base stats that pass from parents to children. They never mutate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Base {
    /// In millionths of a cell each cycle.
    pub(super) speed: u32,
    pub(super) spawn_threshold: Energy,
    pub(super) lifespan: u32,
}

impl Base {
    fn average(self, other: Self) -> Self {
        Self {
            speed: self.speed.midpoint(other.speed),
            spawn_threshold: (self.spawn_threshold + other.spawn_threshold).times(0.5),
            lifespan: self.lifespan.midpoint(other.lifespan),
        }
    }
}

#[derive(Component, Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Genome {
    pub(super) base: Base,
    pub(super) factors: Factors,
    pub(super) colour: Colour,
    pub(super) niche: Niche,
    pub(super) brain: Brain<Action>,
}

/// For a reader, its brain goes by its sort.
impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Genome", 5)?;
        fields.serialize_field("base", &self.base)?;
        fields.serialize_field("factors", &self.factors)?;
        fields.serialize_field("colour", &self.colour)?;
        fields.serialize_field("niche", &self.niche)?;
        fields.serialize_field(self.brain.key(), &self.brain)?;
        fields.end()
    }
}

impl Genome {
    /// The first of its numbers, in the order of their names.
    pub(super) fn factors_and_base(&self) -> impl Iterator<Item = f64> {
        let Base { speed, spawn_threshold, lifespan } = self.base;
        let base = [f64::from(speed) / f64::from(ONE), spawn_threshold.units(), lifespan.into()];
        Factor::ALL.iter().map(|&factor| self.factors.get(factor)).chain(base)
    }

    pub(super) fn traits(&self, settings: &Settings) -> Traits {
        Traits::of(&self.factors, &settings.things.traits).within(settings.eats(super::KIND))
    }

    /// The genome of a child by Fission.
    pub(super) fn divided(&self, settings: &Settings, dice: &mut Dice) -> Self {
        let factors = self.factors.drifted(&settings.things.factors, settings.mutation_scale, dice);
        self.passed_on(self.base, factors, &self.brain, settings, dice)
    }

    /// The genomes of the two children of a Fusion. Each has one parent's colour, and its tree or its links.
    pub(super) fn fused(parents: [&Self; 2], settings: &Settings, dice: &mut Dice) -> [Self; 2] {
        let (base, factors) =
            (parents[0].base.average(parents[1].base), parents.map(|parent| &parent.factors));
        let factors = Factors::crossed(factors, &settings.things.factors, settings.mutation_scale, dice);
        [0, 1].map(|side| {
            let brain = parents[side].brain.crossed(&parents[1 - side].brain, dice);
            parents[side].passed_on(base, factors[side], &brain, settings, dice)
        })
    }

    fn passed_on(
        &self,
        base: Base,
        factors: Factors,
        brain: &Brain<Action>,
        settings: &Settings,
        dice: &mut Dice,
    ) -> Self {
        let (trees, scale) = (&settings.things.tree, settings.mutation_scale);
        let colour = if scale == 0.0 { self.colour } else { self.colour.mutated(scale, dice) };
        let brain = brain.mutated(settings, dice, trees.mutation_chance, |tree, dice| {
            tree.mutated(&Action::senses(|_| true), trees.max_nodes, dice)
        });
        Self { base, factors, colour, niche: self.niche.inherited(settings, dice), brain }
    }

    pub(super) fn check(&self, settings: &ThingsSettings) -> Checked {
        let Base { speed, spawn_threshold, .. } = self.base;
        let sane = speed <= 10 * ONE && (Energy::ZERO..=Energy::LIMIT).contains(&spawn_threshold);
        ensure!(sane, "its base stats are out of range");
        ensure!(self.colour.is_valid(), "its colour is out of range");
        let nodes = self.brain.tree().map_or(0, |tree| tree.size());
        ensure!(nodes <= settings.tree.max_nodes, "its tree has {nodes} nodes");
        self.niche.check()?;
        self.factors.check(&settings.factors)
    }
}

impl Heritable for Genome {
    const KIND: Kind = super::KIND;
    const TRAITS: &[&str] = super::factors::TRAIT_NAMES;
    type Action = Action;

    fn founder(settings: &Settings, dice: &mut Dice) -> Self {
        let usual = &settings.things.base;
        let mut varied = |value: f64| value * (1.0 + dice.spread(usual.variation));
        let base = Base {
            speed: millionths(usual.speed),
            spawn_threshold: Energy::new(varied(usual.spawn_threshold)).floor(),
            lifespan: varied(usual.lifespan.into()) as u32,
        };
        let (factors, colour) = (Factors::random(&settings.things.factors, dice), Colour::random(dice));
        let brain = Brain::of_founder(settings, dice, |_| brain::instinct());
        Self { base, factors, colour, niche: Niche::of_founders(settings), brain }
    }

    fn child(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self {
        let [first, _] = Self::fused([self, mate], settings, dice);
        first
    }

    fn mutant(&self, settings: &Settings, dice: &mut Dice) -> Self {
        let reach = settings.gack.jumble * settings.mutation_scale;
        let factors = self.factors.jumbled(&settings.things.factors, reach, dice);
        Self { factors, niche: self.niche.inherited(settings, dice), ..self.clone() }
    }

    fn validate(&self, settings: &Settings) -> Checked {
        self.check(&settings.things)
    }

    fn colour(&self) -> Colour {
        self.colour
    }

    fn brain(&self) -> &Brain<Action> {
        &self.brain
    }

    fn brain_mut(&mut self) -> &mut Brain<Action> {
        &mut self.brain
    }

    fn weapons(&self, settings: &Settings) -> u16 {
        self.traits(settings).has(Trait::Thing).into()
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        self.factors_and_base().map(|value| value as f32).chain([self.niche.ideal, self.niche.tolerance])
    }

    fn shares(&self, settings: &Settings) -> impl Iterator<Item = f32> {
        let share = |&factor: &Factor| {
            let range = settings.things.factors.of(factor);
            ((self.factors.get(factor) - range.min) / (range.max - range.min)) as f32
        };
        Factor::ALL.iter().map(share).chain(self.niche.shares())
    }
}
