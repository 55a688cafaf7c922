//! Live stats, which follow from base stats and Factors, and the arithmetic of energy.

use bevy::prelude::Component;

use super::{
    Diet, Factor, Trait, Traits,
    factors::{ONE, millionths},
    genome::Genome,
    reflexes::Reflexes,
};
use crate::{Energy, Settings, quantities::Ground};

/// What a genome comes to. It is worked out at birth, and again after Bad Gack.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Live {
    pub(super) traits: Traits,
    pub(super) reflexes: Reflexes,
    /// The millionths of a cell that it covers each cycle.
    pub(super) stride: u32,
    /// How much of that a wet cell takes.
    pub(super) wading: u32,
    pub(super) step_cost: Energy,
    pub(super) dry_step_cost: Energy,
    pub(super) living_cost: Energy,
    pub(super) thinking_cost: Energy,
    pub(super) max_energy: Energy,
    pub(super) hunger_limit: Energy,
    pub(super) lifespan: u32,
    spawn_threshold: Energy,
    /// With less, a child's share would not leave it a whole unit beside its body.
    least_to_spawn: Energy,
    spawn_factor: f64,
    feed_factor: f64,
}

impl Live {
    pub(super) fn of(genome: &Genome, settings: &Settings) -> Self {
        let (Genome { base, factors, brain, .. }, things, gack) = (genome, &settings.things, &settings.gack);
        let traits = genome.traits(settings);
        let scaled = |base: u32, factor: Factor| {
            u32::try_from(u64::from(base) * u64::from(factors.exact(factor)) / u64::from(ONE))
                .unwrap_or(u32::MAX)
        };
        let hardship = |worst: f64, tolerance: Factor| 1.0 + worst * (1.0 - factors.get(tolerance));
        let step_cost = things.energy.move_cost * f64::from(factors.exact(Factor::Speed).div_ceil(ONE));
        // A cost that climbs faster than the benefit gives each Factor a best value short of its bound.
        let cube = |value: f64| value * value * value;
        let upkeep = |&factor: &Factor| things.factors.of(factor).upkeep * cube(factors.get(factor));
        let diet_cost = match traits.diet() {
            Diet::Grazer | Diet::Fasting => 0.0,
            Diet::Hunter => things.energy.hunting_cost,
            Diet::Omnivore => things.energy.hunting_cost + things.energy.omnivore_cost,
        };
        Self {
            traits,
            reflexes: Reflexes::of(brain),
            stride: scaled(base.speed, Factor::Speed),
            wading: millionths(hardship(gack.wet_drag, Factor::WetGack)),
            step_cost: Energy::new(step_cost),
            dry_step_cost: Energy::new(step_cost * hardship(gack.dry_toll, Factor::DryGack)),
            living_cost: Energy::new(
                things.energy.living_cost + diet_cost + Factor::ALL.iter().map(upkeep).sum::<f64>(),
            ),
            thinking_cost: Energy::new(brain.cost(things.tree.node_cost, settings)),
            max_energy: Energy::new(things.energy.max),
            hunger_limit: Energy::new(things.energy.max * factors.get(Factor::Hunger)),
            lifespan: scaled(base.lifespan, Factor::Life).max(1),
            spawn_threshold: base.spawn_threshold,
            least_to_spawn: (Energy::new(things.energy.body.ceil()) + Energy::whole(1)).times(2.0),
            spawn_factor: factors.get(Factor::Spawn),
            feed_factor: factors.get(Factor::Feed),
        }
    }

    pub(super) fn has(&self, one: Trait) -> bool {
        self.traits.has(one)
    }

    pub(super) fn weapons(&self) -> u16 {
        self.has(Trait::Thing).into()
    }

    pub(super) fn is_hungry(&self, energy: Energy) -> bool {
        energy < self.hunger_limit
    }

    pub(super) fn can_spawn(&self, energy: Energy) -> bool {
        energy.times(self.spawn_factor) > self.spawn_threshold && energy >= self.least_to_spawn
    }

    /// The energy above which it can spawn, unless its SpawnFactor is 0.
    pub(super) fn spawning_energy(&self) -> Option<f64> {
        (self.spawn_factor > 0.0).then(|| self.spawn_threshold.units() / self.spawn_factor)
    }

    /// What it gains from a meal.
    pub(super) fn digest(&self, meal: Energy) -> Energy {
        meal.times(self.feed_factor).floor()
    }

    /// The stride that a step onto `ground` takes, and the energy that it costs.
    pub(super) fn step_onto(&self, ground: Ground) -> (u32, Energy) {
        match ground {
            Ground::Plain | Ground::Bad => (ONE, self.step_cost),
            Ground::Wet => (self.wading, self.step_cost),
            Ground::Dry => (ONE, self.dry_step_cost),
        }
    }
}

/// What a child by Fission gets, and its parent gives up.
pub(super) fn fission_share(energy: Energy) -> Energy {
    Energy::whole(energy.millionths() / (2 * Energy::PER_UNIT))
}

/// What each parent in a Fusion gives up, and what each of the two children gets.
pub(super) fn fusion_shares(parents: [Energy; 2]) -> ([Energy; 2], Energy) {
    let quarter = Energy::whole((parents[0] + parents[1]).millionths() / (4 * Energy::PER_UNIT));
    (parents.map(|energy| energy.times(0.5)), quarter)
}
