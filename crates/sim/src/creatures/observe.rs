//! Living Creatures, as a viewer or an experiment sees them.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap};

use bevy::prelude::*;

use super::{
    Action, Gender, Genome, Grip, KIND, Stats,
    body::Body,
    life::{Life, Mind},
    physics::{Motion, Pose},
};
use crate::{
    Cycle, Energy, OrganismId,
    census::Census,
    cycle::Now,
    growth::{BodyPart, BodyPlan, Part},
    identity::{Career, Colour, Identity, Vitals},
};

type Components<'a> =
    (&'a Identity, &'a Vitals, &'a Career, &'a Genome, &'a Body, &'a Life, &'a Mind, &'a Pose, &'a Motion);

/// A living Creature. Lengths are in cells, and north is +y.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Creature<'a> {
    pub identity: Identity,
    pub vitals: Vitals,
    pub career: Career,
    pub genome: &'a Genome,
    pub plan: &'a BodyPlan,
    pub stats: &'a Stats,
    pub gender: Gender,
    /// It was bred by the population floor.
    pub newcomer: bool,
    /// Stored food. Below 0 it is starving, and this is the health that the last day cost.
    pub hunger: Energy,
    pub energy: Energy,
    pub can_reproduce: bool,
    /// What it did in the last cycle.
    pub action: Action,
    pub asleep: bool,
    pub exhausted: bool,
    pub sprinting: bool,
    /// When it was last wounded, and in which part of its plan.
    pub wound: Option<(Cycle, usize)>,
    /// Of its centre of mass.
    pub position: [f32; 2],
    /// A unit vector.
    pub direction: [f32; 2],
    pub velocity: [f32; 2],
    /// In radians a cycle, anticlockwise.
    pub spin: f32,
    /// Of the circle around its position that holds it.
    pub radius: f32,
    /// How far it has come, with the fraction that its career leaves out.
    pub travelled: f64,
    body: &'a Body,
    world: &'a World,
}

/// One part of a living Creature.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LivePart {
    pub planned: BodyPart,
    /// Beside the Creature's own position, so it may lie beyond the edge of the world.
    pub position: [f32; 2],
    /// A unit vector toward the north of its segment, as the plan has it.
    pub north: [f32; 2],
    /// Parts with the same number move as one. The core's is 0, and each joint starts another.
    pub segment: usize,
    /// What it holds, if it is a hand, claw or mouth.
    pub grip: Option<Grip>,
}

/// A shape of body, and who has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Morph {
    pub plan: BodyPlan,
    pub living: u32,
    /// The youngest that has it, and its colour.
    pub example: OrganismId,
    pub colour: Colour,
}

impl<'a> Creature<'a> {
    pub(crate) fn of(world: &'a World, entity: Entity) -> Option<Self> {
        Some(Self::new(world, world.get_entity(entity).ok()?.get_components::<Components>().ok()?))
    }

    fn new(
        world: &'a World,
        (&identity, &vitals, &career, genome, body, life, mind, pose, motion): Components<'a>,
    ) -> Self {
        Self {
            identity,
            vitals,
            career,
            genome,
            plan: &body.plan,
            stats: &body.stats,
            gender: life.gender,
            newcomer: life.newcomer,
            hunger: life.hunger,
            energy: life.energy,
            can_reproduce: life.can_reproduce(&genome.traits, &body.stats, world.resource::<Now>().cycle),
            action: mind.action,
            asleep: mind.is_asleep(),
            exhausted: life.exhausted,
            sprinting: mind.is_sprinting(&body.stats),
            wound: life.wound,
            position: pose.position.into(),
            direction: pose.direction.into(),
            velocity: motion.velocity.into(),
            spin: motion.spin,
            radius: body.hull.radius,
            travelled: f64::from(career.travelled) + f64::from(life.stride),
            body,
            world,
        }
    }

    /// In the order of its plan.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = LivePart> + ExactSizeIterator + use<'a> {
        self.parts_on_their_way(1.0)
    }

    /// The same at a `progress` from 0, a cycle ago, to 1, now.
    pub fn parts_on_their_way(
        &self,
        progress: f32,
    ) -> impl DoubleEndedIterator<Item = LivePart> + ExactSizeIterator + use<'a> {
        let (body, world, [last, now]) = (self.body, self.world, &self.body.postures);
        let mut pose = Pose { position: self.position.into(), direction: self.direction.into() };
        let mut posture = Cow::Borrowed(now);
        if let back @ ..0.0 = progress - 1.0 {
            pose = pose.shifted(Vec2::from(self.velocity) * back).turned(self.spin * back);
            if body.is_jointed() {
                let angles = last.angles.iter().zip(&now.angles).map(|(last, now)| now + (now - last) * back);
                posture = Cow::Owned(body.skeleton.posture(angles.collect()));
            }
        }
        (body.plan.parts().iter().zip(&body.entities).zip(&body.skeleton.parts)).map(
            move |((&planned, &entity), &(segment, arm))| LivePart {
                planned,
                position: pose.place(posture.frames[segment].place(arm)).into(),
                north: posture.frames[segment].turn.rotate(pose.direction).into(),
                segment,
                grip: planned.part.is_a(Part::Hand).then(|| world.get(entity).copied()).flatten(),
            },
        )
    }
}

pub(crate) fn each_creature<'w>(world: &'w World, mut visit: impl FnMut(Creature<'w>)) {
    Census::each::<Components>(world, KIND, |components| visit(Creature::new(world, components)));
}

/// The commonest first, and among equals that with the oldest member.
pub(crate) fn morphs(world: &World) -> Vec<Morph> {
    let (mut places, mut morphs) = (BTreeMap::new(), Vec::<Morph>::new());
    Census::each::<(&Identity, &Genome, &Body)>(world, KIND, |(identity, genome, body)| {
        let (example, colour) = (identity.id, genome.traits.colour);
        let place = *places.entry(body.plan.shape()).or_insert(morphs.len());
        match morphs.get_mut(place) {
            Some(morph) => (morph.living, morph.example, morph.colour) = (morph.living + 1, example, colour),
            None => morphs.push(Morph { plan: body.plan.clone(), living: 1, example, colour }),
        }
    });
    morphs.sort_by_key(|morph| Reverse(morph.living));
    morphs
}
