//! What a Thing inherits, by Fission and by Fusion.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use super::{
    Action, Factor, Factors, ThingsSettings, Trait, Traits,
    brain::{self, Brain},
    factors::{ONE, millionths},
};
use crate::{
    Energy, Kind, Settings,
    check::{Checked, ensure},
    dice::Dice,
    organism::{Colour, Heritable, Niche, Vocabulary},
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

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Genome {
    pub(super) base: Base,
    pub(super) factors: Factors,
    pub(super) colour: Colour,
    pub(super) niche: Niche,
    pub(super) tree: Brain,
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

    pub(super) fn random(settings: &ThingsSettings, dice: &mut Dice) -> Self {
        let usual = &settings.base;
        let mut varied = |value: f64| value * (1.0 + dice.spread(usual.variation));
        let base = Base {
            speed: millionths(usual.speed),
            spawn_threshold: Energy::new(varied(usual.spawn_threshold)).floor(),
            lifespan: varied(usual.lifespan.into()) as u32,
        };
        let factors = Factors::random(&settings.factors, dice);
        Self { base, factors, colour: Colour::random(dice), niche: Niche::default(), tree: brain::instinct() }
    }

    /// The genome of a child by Fission.
    pub(super) fn divided(&self, settings: &ThingsSettings, scale: f64, dice: &mut Dice) -> Self {
        self.child(self.base, self.factors.drifted(&settings.factors, scale, dice), settings, scale, dice)
    }

    /// The genomes of the two children of a Fusion. Each has one parent's tree and colour.
    pub(super) fn fused(
        parents: [&Self; 2],
        settings: &ThingsSettings,
        scale: f64,
        dice: &mut Dice,
    ) -> [Self; 2] {
        let base = parents[0].base.average(parents[1].base);
        let factors = Factors::crossed(parents.map(|parent| &parent.factors), &settings.factors, scale, dice);
        [0, 1].map(|side| parents[side].child(base, factors[side], settings, scale, dice))
    }

    fn child(
        &self,
        base: Base,
        factors: Factors,
        settings: &ThingsSettings,
        scale: f64,
        dice: &mut Dice,
    ) -> Self {
        let colour = if scale == 0.0 { self.colour } else { self.colour.mutated(scale, dice) };
        let tree = if dice.chance(settings.tree.mutation_chance * scale) {
            self.tree.mutated(&Action::senses(|_| true), settings.tree.max_nodes, dice)
        } else {
            self.tree.clone()
        };
        Self { base, factors, colour, niche: self.niche, tree }
    }

    pub(super) fn check(&self, settings: &ThingsSettings) -> Checked {
        let Base { speed, spawn_threshold, .. } = self.base;
        let sane = speed <= 10 * ONE && (Energy::ZERO..=Energy::LIMIT).contains(&spawn_threshold);
        ensure!(sane, "its base stats are out of range");
        ensure!(self.colour.is_valid(), "its colour is out of range");
        ensure!(self.tree.size() <= settings.tree.max_nodes, "its tree has {} nodes", self.tree.size());
        self.niche.check()?;
        self.factors.check(&settings.factors)
    }
}

impl Heritable for Genome {
    const KIND: Kind = super::KIND;
    const TRAITS: &[&str] = super::factors::TRAIT_NAMES;
    type Action = Action;

    fn founder(settings: &Settings, dice: &mut Dice) -> Self {
        Self { niche: Niche::of_founders(settings), ..Self::random(&settings.things, dice) }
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

    fn tree(&self) -> Option<&Brain> {
        Some(&self.tree)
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
