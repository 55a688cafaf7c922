//! Waking: each Creature chooses what to do with the day, and sets its legs going.

use bevy::prelude::*;

use super::{
    Action, Body, Genome, Grip, Life, Mind,
    crowd::{Crowd, figure},
    physics::{Motion, Pose},
    senses::{Feelings, Senses},
    workload,
};
use crate::{
    Settings,
    cycle::Now,
    organism::{Census, Identity, Roster, Vitals},
    threads::Parallel,
    world::{
        Grid, PhField,
        gack::{Ground, Terrain},
    },
};

/// The share of its pace that a turning Creature keeps.
const TURNING_PACE: f32 = 0.5;

pub(super) fn decide(
    mut creatures: Query<(
        Entity,
        &Vitals,
        (&Identity, &Genome, &Body, &Life, &Pose),
        &mut Mind,
        &mut Motion,
    )>,
    grips: Query<&Grip>,
    (grid, crowd, census): (Res<Grid>, Res<Crowd>, Res<Census>),
    (ph, terrain): (Res<PhField>, Res<Terrain>),
    (roster, now, parallel): (Res<Roster>, Res<Now>, Res<Parallel>),
) {
    let (grid, crowd, now) = (&*grid, &*crowd, *now);
    parallel.for_each(&mut creatures, workload(&census), |(entity, vitals, parts, mut mind, mut motion)| {
        let (identity, genome, body, life, &pose) = parts;
        let Settings { creatures: settings, links, gack, .. } = &roster[identity];
        *mind = if life.exhausted {
            Mind { action: Action::Rest, leaf: None }
        } else {
            let senses = Senses {
                grid,
                crowd,
                settings: &settings.life,
                ph: &ph,
                niche: genome.niche,
                eats: roster.eats(identity.species),
                now,
                id: identity.id,
                own: figure(entity, parts, now),
                feelings: Feelings {
                    hungry: life.is_hungry(&genome.traits, &body.stats),
                    hurt: vitals.health + vitals.health < body.stats.max_health
                        || life.wound.is_some_and(|(when, _)| now.cycle.since(when) <= 1),
                    tired: life.energy + life.energy < body.stats.max_energy,
                },
                is_holding: &|| {
                    body.grips(|hand| grips.get(hand).ok().copied()).any(|(_, grip)| grip != Grip::Open)
                },
                glances: default(),
            };
            let (action, leaf) = genome.tree.decide(|condition| senses.is_true(condition));
            Mind { action, leaf: Some(leaf) }
        };
        let wades = terrain.at(grid.cell_at(body.hull.core_at(pose))) == Ground::Wet;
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
