//! Waking: each Creature chooses what to do with the day, and sets its legs going.

use bevy::prelude::*;

use super::{
    Action, Body, Genome, Grip, Life, Mind,
    crowd::{Crowd, figure},
    physics::{Motion, Pose},
    senses::BodyEyes,
    workload,
};
use crate::{
    Settings,
    organism::{Feelings, Identity, Subject, Surroundings, Vitals},
    threads::Parallel,
    world::gack::Ground,
};

/// The share of its pace that a turning Creature keeps.
const TURNING_PACE: f32 = 0.5;

pub(super) fn decide(
    mut creatures: Query<(
        Entity,
        (&Identity, &Vitals, &Genome, &Body, &Life, &Pose),
        &mut Mind,
        &mut Motion,
    )>,
    grips: Query<&Grip>,
    (world, crowd, parallel): (Surroundings, Res<Crowd>, Res<Parallel>),
) {
    let (world, crowd) = (&world, &*crowd);
    parallel.for_each(&mut creatures, workload(&world.census), |(entity, parts, mut mind, mut motion)| {
        let ((identity, vitals, genome, body, life, &pose), figure) =
            (parts, figure(entity, parts, *world.now));
        let (Settings { creatures: settings, links, gack, .. }, cell) =
            (&world.roster[identity], world.grid.cell_at(figure.core));
        *mind = if life.exhausted {
            Mind { action: Action::Rest, leaf: None }
        } else {
            let subject = Subject {
                world,
                id: identity.id,
                own: figure.being,
                cell,
                niche: genome.niche,
                eats: world.roster.eats(identity.species),
                feelings: Feelings {
                    hungry: life.is_hungry(&genome.traits, &body.stats),
                    wounded: life.wound.is_some_and(|(when, _)| world.now.cycle.since(when) <= 1),
                    tired: life.energy + life.energy < body.stats.max_energy,
                    holding: body
                        .grips(|hand| grips.get(hand).ok().copied())
                        .any(|(_, grip)| grip != Grip::Open),
                    ..Feelings::of(vitals.health, body.stats.max_health)
                },
                eyes: BodyEyes { crowd, settings: &settings.life, figure, last: default() },
                coin: default(),
            };
            let (action, leaf) = genome.tree.decide(|sense| sense.holds(&subject));
            Mind { action, leaf: Some(leaf) }
        };
        let wades = world.terrain.at(cell) == Ground::Wet;
        let slowness = if wades { links.wading(gack) as f32 } else { 1.0 };
        *motion = driven(*motion, mind.action, body, pose, slowness, settings.body.drag as f32);
    });
}

/// Drag takes a share of the old motion, and thrust brings the body toward its pace.
fn driven(motion: Motion, action: Action, body: &Body, pose: Pose, slowness: f32, drag: f32) -> Motion {
    let (pace, turn) = (body.stats.pace, body.stats.pace / body.hull.radius);
    let (pace, spin) = match action {
        Action::Forward | Action::Grab | Action::Release => (pace, 0.0),
        Action::TurnLeft => (pace * TURNING_PACE, turn),
        Action::TurnRight => (pace * TURNING_PACE, -turn),
        Action::Sprint => (body.stats.sprint_pace, 0.0),
        Action::Rest => (0.0, 0.0),
    };
    // A dying motion would otherwise pass through subnormal numbers, which are slow.
    let toward =
        |old: f32, aim: f32| Some(old + (aim - old) * drag).filter(|new| new.abs() > 1e-6).unwrap_or(0.0);
    let aim = pose.direction * (pace / slowness);
    Motion {
        velocity: Vec2::new(toward(motion.velocity.x, aim.x), toward(motion.velocity.y, aim.y)),
        spin: toward(motion.spin, spin / slowness),
    }
}
