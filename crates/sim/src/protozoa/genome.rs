//! What a Protozoan inherits, and how it mutates.

use bevy::prelude::Component;
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use super::Action;
use crate::{
    Kind, Settings,
    check::{Checked, ensure},
    dice::Dice,
    identity::Colour,
    organism::{Brain, Heritable, Niche, Tree},
    settings::protozoa::ProtozoaSettings,
};

/// The inherited numbers of a Protozoan.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Traits {
    pub colour: Colour,
    pub max_size: f32,
    /// The health and size of each child, which the parent pays.
    pub spawn_health: f32,
    pub min_health_to_spawn: f32,
    pub min_cycles_between_spawns: u32,
    pub ideal_ph: f32,
    /// How far from the ideal the pH can be without harm.
    pub ph_tolerance: f32,
    /// Times size, what each growth adds to the pH of its cell.
    pub ph_effect: f32,
    /// The chance that a child's tree mutates.
    pub tree_mutation_chance: f32,
}

#[derive(Component, Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Genome {
    pub(super) traits: Traits,
    pub(super) brain: Brain<Action>,
}

/// For a reader, its brain goes by its sort.
impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Genome", 2)?;
        fields.serialize_field("traits", &self.traits)?;
        fields.serialize_field(self.brain.key(), &self.brain)?;
        fields.end()
    }
}

// The most that each trait moves in one generation, at a `mutation_scale` of 1.
const SIZE_STEP: f64 = 5.0;
const SPAWN_HEALTH_STEP: f64 = 0.5;
const SPAWN_GAP_STEP: f64 = 5.0;
const PH_STEP: f64 = 0.1;
const PH_EFFECT_STEP: f64 = 0.001;
const CHANCE_STEP: f64 = 0.05;

impl Genome {
    pub(super) fn random(settings: &Settings, dice: &mut Dice) -> Self {
        let (limits, tree) = (&settings.protozoa.traits, &settings.protozoa.tree);
        let max_size = dice.between(0.0, limits.max_max_size) as f32;
        let spawn_health = dice.between(0.0, f64::from(max_size) * limits.max_spawn_health_share) as f32;
        let traits = Traits {
            colour: Colour::random(dice),
            max_size,
            spawn_health,
            min_health_to_spawn: dice.between(spawn_health.into(), max_size.into()) as f32,
            min_cycles_between_spawns: dice.below(limits.max_cycles_between_spawns as usize + 1) as u32,
            ideal_ph: ((limits.min_ideal_ph + limits.max_ideal_ph) / 2.0) as f32,
            ph_tolerance: dice.between(0.0, limits.max_ph_tolerance) as f32,
            ph_effect: dice.spread(limits.max_ph_effect) as f32,
            tree_mutation_chance: dice.between(0.0, tree.max_mutation_chance).max(tree.min_mutation_chance)
                as f32,
        };
        let brain = Brain::of_founder(settings, dice, |dice| {
            let (conditions, seedling) = (tree.senses(), Tree::act(dice.pick(Action::ALL)));
            (0..tree.founder_mutations)
                .fold(seedling, |grown, _| grown.mutated(&conditions, tree.max_nodes, dice))
        });
        Self { traits, brain }
    }

    /// The genome of a child.
    pub(super) fn mutated(&self, settings: &Settings, dice: &mut Dice) -> Self {
        if settings.mutation_scale == 0.0 {
            return self.clone();
        }
        let (traits, trees) =
            (self.traits.mutated(&settings.protozoa, settings.mutation_scale, dice), &settings.protozoa.tree);
        let brain =
            self.brain.mutated(settings, dice, self.traits.tree_mutation_chance.into(), |tree, dice| {
                tree.mutated(&trees.senses(), trees.max_nodes, dice)
            });
        Self { traits, brain }
    }

    /// Holds a genome against the wider of the founders' ranges and the children's limits.
    pub(super) fn check(&self, settings: &ProtozoaSettings) -> Checked {
        let (traits, limits, tree) = (&self.traits, &settings.traits, &settings.tree);
        let max_size = f64::from(traits.max_size);
        let gap = traits.min_cycles_between_spawns as f32;
        for (name, value, low, high) in [
            ("MaxSize", traits.max_size, 0.0, limits.max_max_size),
            ("SpawnHealth", traits.spawn_health, 0.0, max_size * limits.max_spawn_health_share),
            ("MinHealthToSpawn", traits.min_health_to_spawn, traits.spawn_health.into(), max_size),
            ("MinCyclesBetweenSpawns", gap, 0.0, limits.max_cycles_between_spawns.into()),
            ("IdealPh", traits.ideal_ph, limits.min_ideal_ph, limits.max_ideal_ph),
            ("PhTolerance", traits.ph_tolerance, 0.0, limits.max_ph_tolerance),
            ("PhEffect", traits.ph_effect, -limits.max_ph_effect, limits.max_ph_effect),
            (
                "the chance to mutate",
                traits.tree_mutation_chance,
                tree.min_mutation_chance,
                tree.max_mutation_chance,
            ),
        ] {
            ensure!(
                (low as f32..=high as f32).contains(&value),
                "{name} is {value}, outside {low} to {high}"
            );
        }
        ensure!(traits.colour.is_valid(), "its colour is out of range");
        let nodes = self.brain.tree().map_or(0, Tree::size);
        ensure!(nodes <= tree.max_nodes, "its tree has {nodes} nodes");
        Ok(())
    }
}

impl Heritable for Genome {
    const KIND: Kind = super::KIND;
    const TRAITS: &[&str] = &[
        "max_size",
        "spawn_health",
        "min_health_to_spawn",
        "min_cycles_between_spawns",
        "ideal_ph",
        "ph_tolerance",
        "ph_effect",
        "tree_mutation_chance",
    ];
    type Action = Action;

    fn founder(settings: &Settings, dice: &mut Dice) -> Self {
        Self::random(settings, dice)
    }

    fn mutant(&self, settings: &Settings, dice: &mut Dice) -> Self {
        self.mutated(settings, dice)
    }

    fn child(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self {
        Self { brain: self.brain.crossed(&mate.brain, dice), ..*self }.mutated(settings, dice)
    }

    fn validate(&self, settings: &Settings) -> Checked {
        self.check(&settings.protozoa)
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
        let it = &self.traits;
        let gap = it.min_cycles_between_spawns as f32;
        [
            it.max_size,
            it.spawn_health,
            it.min_health_to_spawn,
            gap,
            it.ideal_ph,
            it.ph_tolerance,
            it.ph_effect,
            it.tree_mutation_chance,
        ]
        .into_iter()
    }

    fn shares(&self, settings: &Settings) -> impl Iterator<Item = f32> {
        let limits = &settings.protozoa.traits;
        let (size, effect) = (limits.max_max_size, limits.max_ph_effect);
        let ranges = [
            (0.0, size),
            (0.0, size * limits.max_spawn_health_share),
            (0.0, size),
            (0.0, limits.max_cycles_between_spawns.into()),
            (limits.min_ideal_ph, limits.max_ideal_ph),
            (0.0, limits.max_ph_tolerance),
            (-effect, effect),
            (0.0, 1.0),
        ];
        self.numbers().zip(ranges).map(|(value, (low, high))| (value - low as f32) / (high - low) as f32)
    }
}

impl Traits {
    pub(super) fn niche(&self) -> Niche {
        Niche { ideal: self.ideal_ph, tolerance: self.ph_tolerance }
    }

    fn mutated(&self, settings: &ProtozoaSettings, scale: f64, dice: &mut Dice) -> Self {
        let (limits, tree) = (&settings.traits, &settings.tree);
        let colour = self.colour.mutated(scale, dice);
        // The upper limit comes last, as a small MaxSize can put it below the lower one.
        let mut step = |value: f32, step: f64, low: f64, high: f64| {
            (f64::from(value) + dice.spread(step * scale)).max(low).min(high) as f32
        };
        let max_size = step(self.max_size, SIZE_STEP, limits.min_max_size, limits.max_max_size);
        let most_spawn_health = f64::from(max_size) * limits.max_spawn_health_share;
        let spawn_health =
            step(self.spawn_health, SPAWN_HEALTH_STEP, limits.min_spawn_health, most_spawn_health);
        let gap = step(
            self.min_cycles_between_spawns as f32,
            SPAWN_GAP_STEP,
            0.0,
            limits.max_cycles_between_spawns.into(),
        );
        Self {
            colour,
            max_size,
            spawn_health,
            min_health_to_spawn: step(
                self.min_health_to_spawn,
                SIZE_STEP,
                spawn_health.into(),
                max_size.into(),
            ),
            min_cycles_between_spawns: (gap + 0.5) as u32,
            ideal_ph: step(self.ideal_ph, PH_STEP, limits.min_ideal_ph, limits.max_ideal_ph),
            ph_tolerance: step(self.ph_tolerance, PH_STEP, limits.min_ph_tolerance, limits.max_ph_tolerance),
            ph_effect: step(self.ph_effect, PH_EFFECT_STEP, -limits.max_ph_effect, limits.max_ph_effect),
            tree_mutation_chance: step(
                self.tree_mutation_chance,
                CHANCE_STEP,
                tree.min_mutation_chance,
                tree.max_mutation_chance,
            ),
        }
    }
}
