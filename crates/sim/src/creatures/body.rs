//! A grown body: what its parts add up to, and the entities that they are.

use std::sync::Arc;

use bevy::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    physics::{Disc, Hull, MAX_SPEED, PART_WIDTH, Piece, Posture, Skeleton},
    propulsion::{Propulsion, SPRINT_BOOST, toward},
};
use crate::{
    Energy, OrganismId, Species,
    growth::{BodyPlan, Part},
    settings::creatures::CreaturesSettings,
};

/// The sum of the init effects of a body's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    pub weight: f64,
    /// What it takes to build.
    pub cost: Energy,
    pub max_health: Energy,
    /// The most food that it can store.
    pub storage: Energy,
    pub max_energy: Energy,
    /// What its parts use in a day awake.
    pub upkeep: Energy,
    /// What its power legs use on top of that in a sprint.
    pub sprint_upkeep: Energy,
    /// The most stored food that becomes energy in a day.
    pub digestion: Energy,
    /// The most energy that becomes health in a day.
    pub healing: Energy,
    /// Its thrust over its weight: the cells a cycle that it would walk on land, if all its legs pushed one way.
    pub pace: f32,
    pub sprint_pace: f32,
    /// Spikes, claws and mouths.
    pub weapons: u32,
}

impl Stats {
    pub fn of(plan: &BodyPlan, settings: &CreaturesSettings) -> Self {
        let (body, effects, energy) = (&settings.body, &settings.effects, &settings.energy);
        let count = |kind: Part| plan.parts().iter().filter(|it| it.part.is_a(kind)).count() as f64;
        let (weight, uses) = (plan.parts().iter().map(|it| it.part.weight_and_use(settings)))
            .fold((0.0, 0.0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        let thrust = body.crawl + count(Part::Leg) * effects.leg_speed;
        let boost = count(Part::PowerLeg) * effects.leg_speed * SPRINT_BOOST;
        let pace = |thrust: f64| (thrust / weight).min(MAX_SPEED.into());
        let days_walk = uses * energy.upkeep + pace(thrust) * plan.parts().len() as f64 * energy.moving;
        let amount = |units: f64| Energy::new(units.min(Energy::LIMIT.units()));
        Self {
            weight,
            cost: amount(weight * body.cost),
            max_health: amount(body.health + count(Part::Flesh) * effects.flesh_health),
            storage: amount(body.storage + count(Part::Flesh) * effects.flesh_storage),
            // A body that costs nothing to run must still be able to wake.
            max_energy: amount(days_walk * energy.stamina).max(Energy::whole(1)),
            upkeep: amount(uses * energy.upkeep),
            sprint_upkeep: amount(boost * settings.energy_use.leg * energy.upkeep),
            digestion: amount(days_walk * energy.digestion),
            healing: amount(count(Part::Healer) * effects.healing),
            pace: pace(thrust) as f32,
            sprint_pace: pace(thrust + boost) as f32,
            weapons: (count(Part::Spike) + count(Part::Claw)) as u32,
        }
    }

    /// What parents pay for such a body, with its storage as full as its `endowment`.
    pub(super) fn newborn_worth(&self, endowment: f32) -> Energy {
        self.cost + self.max_health + self.max_energy + self.storage.times(endowment.into())
    }
}

/// What follows from a plan, and never changes.
pub(super) struct Build {
    pub plan: BodyPlan,
    pub stats: Stats,
    pub skeleton: Skeleton,
    pub propulsion: Propulsion,
    /// The parts that have a [`Grip`].
    pub hands: Vec<usize>,
    pub eyes: Vec<usize>,
    discs: Arc<[Disc]>,
}

impl Build {
    fn new(plan: BodyPlan, settings: &CreaturesSettings) -> Self {
        let pieces = Vec::from_iter(plan.parts().iter().map(|it| Piece {
            at: Vec2::new(it.spot.x.into(), it.spot.y.into()) * PART_WIDTH,
            weight: it.part.weight_and_use(settings).0 as f32,
            is_joint: it.part == Part::Joint,
        }));
        let discs = plan.parts().iter().zip(&pieces).map(|(it, piece)| Disc {
            weight: piece.weight,
            solid: it.part.is_solid(),
            armed: it.part.is_a(Part::Hand) || it.part == Part::Spike,
        });
        let all = |kind: Part| (0..pieces.len()).filter(|&at| plan.parts()[at].part.is_a(kind)).collect();
        let tree = plan.tree();
        let skeleton = Skeleton::new(&pieces, &tree);
        Self {
            stats: Stats::of(&plan, settings),
            propulsion: Propulsion::new(&plan, &tree, &skeleton, settings),
            skeleton,
            hands: all(Part::Hand),
            eyes: all(Part::Eye),
            discs: discs.collect(),
            plan,
        }
    }
}

/// The builds in use. Most kin have one plan, and sharing its build keeps a crowd of them in the cache.
#[derive(Resource, Default)]
pub(super) struct Builds(FxHashMap<(Species, BodyPlan), Arc<Build>>);

impl Builds {
    /// `settings` are those of `species`.
    pub fn body(&mut self, plan: BodyPlan, species: Species, settings: &CreaturesSettings) -> Body {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, build| Arc::strong_count(build) > 1);
            self.0.reserve(self.0.len());
        }
        let build = self.0.entry((species, plan));
        Body::of(build.or_insert_with_key(|(_, plan)| Arc::new(Build::new(plan.clone(), settings))).clone())
    }
}

/// A Creature's build, and how it is bent now.
#[derive(Component, Deref)]
pub(super) struct Body {
    #[deref]
    build: Arc<Build>,
    /// A cycle ago, and now.
    pub postures: [Posture; 2],
    pub hull: Hull,
    /// The entity of each part, in the order of the plan. Empty until [`Self::spawn_parts`].
    pub entities: Vec<Entity>,
}

impl Body {
    pub fn new(plan: BodyPlan, settings: &CreaturesSettings) -> Self {
        Self::of(Arc::new(Build::new(plan, settings)))
    }

    fn of(build: Arc<Build>) -> Self {
        let straight = build.skeleton.posture(vec![0.0; build.skeleton.joints.len()]);
        let hull = Hull::new(build.discs.clone(), build.skeleton.offsets(&straight).collect());
        Self { build, postures: [straight.clone(), straight], hull, entities: Vec::new() }
    }

    pub fn is_jointed(&self) -> bool {
        !self.skeleton.joints.is_empty()
    }

    /// Takes the next posture. `swing` is given the angles of its joints, to change.
    pub fn bend(&mut self, swing: impl FnOnce(&Skeleton, &mut [f32])) {
        self.postures.reverse();
        let [last, now] = &mut self.postures;
        now.angles.copy_from_slice(&last.angles);
        swing(&self.build.skeleton, &mut now.angles);
        self.build.skeleton.follow_angles(now);
        self.hull.bend(self.build.skeleton.offsets(now));
    }

    /// Takes back the last bend, as if it had held still.
    pub fn unbend(&mut self) {
        self.postures[1] = self.postures[0].clone();
        self.bend(|_, _| {});
    }

    /// The way that a part points now, along the axes of the core.
    pub fn facing(&self, part: usize) -> Vec2 {
        self.postures[1].frames[self.skeleton.parts[part].0]
            .turn
            .rotate(toward(self.plan.parts()[part].facing))
    }

    pub fn part(&self, index: usize) -> Part {
        self.plan.parts()[index].part
    }

    /// Makes each part a child of `owner`. Hands that `grips` does not reach start empty.
    pub fn spawn_parts(&mut self, commands: &mut Commands, owner: Entity, grips: &[Grip]) {
        let mut grips = grips.iter().copied();
        let entities = self.build.plan.parts().iter().map(|&part| match part.part.is_a(Part::Hand) {
            true => commands.spawn((part, ChildOf(owner), grips.next().unwrap_or_default())).id(),
            false => commands.spawn((part, ChildOf(owner))).id(),
        });
        self.entities = entities.collect();
    }

    /// Each hand, claw and mouth with what it holds.
    pub fn grips<'a>(
        &'a self,
        read: impl Fn(Entity) -> Option<Grip> + 'a,
    ) -> impl Iterator<Item = (usize, Grip)> + 'a {
        self.hands.iter().map(move |&hand| (hand, read(self.entities[hand]).unwrap_or_default()))
    }
}

/// One part of one Creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    pub creature: OrganismId,
    /// An index into its plan.
    pub part: usize,
}

/// What a hand, claw or mouth holds.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Grip {
    #[default]
    Open,
    Food(Energy),
    Creature(Target),
}

impl Grip {
    pub(super) fn food(self) -> Energy {
        if let Self::Food(food) = self { food } else { Energy::ZERO }
    }
}
