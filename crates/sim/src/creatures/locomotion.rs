//! Each Creature bends its joints and pushes with its legs, and the water or the ground answers.

use bevy::prelude::*;

use super::{
    Action, Genome,
    body::Body,
    life::Mind,
    movement::Journey,
    physics::{Motion, Pose},
    propulsion::Medium,
    stroke::Effort,
    workload,
};
use crate::{Settings, identity::Identity, organism::Surroundings, quantities::Ground, threads::Parallel};

impl Medium {
    pub fn of(ground: Ground, settings: &Settings) -> Self {
        if settings.links.shores && ground != Ground::Wet { Self::Land } else { Self::Water }
    }
}

impl Body {
    /// Whether its centre can go onto `ground`.
    pub fn can_cross(&self, ground: Ground, settings: &Settings) -> bool {
        self.stats.pace > 0.0 || Medium::of(ground, settings) == Medium::Water
    }
}

pub(super) type Swimmer<'a> = (
    (&'a Identity, &'a Genome, &'a Mind, &'a Effort, &'a Pose),
    &'a mut Body,
    &'a mut Motion,
    &'a mut Journey,
);

/// Sets how each would move if nothing were in its way.
pub(super) fn propel(mut creatures: Query<Swimmer<'static>>, world: &Surroundings, parallel: Parallel) {
    parallel.for_each(
        &mut creatures,
        workload(&world.census),
        |(parts, mut body, mut motion, mut journey)| {
            let (identity, genome, mind, &effort, &pose) = parts;
            let (settings, ground) =
                (&world.roster[identity], |at: Vec2| world.terrain.at(world.grid.cell_at(at)));
            if body.is_jointed() {
                // With its id in the clock, kin do not beat in step.
                let (clock, most) = (world.now.cycle.0 + identity.id.0, settings.creatures.body.swing as f32);
                body.bend(|skeleton, angles| {
                    genome.stroke.swing(&skeleton.joints, angles, most, effort, clock, genome.symmetrical)
                });
            }
            let (here, sprints) = (ground(pose.position), mind.action == Action::Sprint);
            let flow =
                body.propulsion.flow(body.postures.each_ref(), Medium::of(here, settings), effort, sprints);
            let slip = if here == Ground::Wet { settings.links.wading(&settings.gack) as f32 } else { 1.0 };
            let (thrust, halfway) =
                (flow.thrust / slip, if body.is_jointed() { pose.turned(flow.stroke.z / 2.0) } else { pose });
            let aim = Motion {
                velocity: halfway.rotation().rotate((flow.stroke + thrust).truncate()),
                spin: thrust.z,
            };
            // If a stroke's motion outlasted it, the order of its steps would gain it ground.
            *motion = if body.is_jointed() {
                aim
            } else {
                eased(*motion, aim, settings.creatures.body.drag as f32)
            };
            (journey.turn, journey.work) = (flow.stroke.z, flow.work);

            let can_go = |velocity: &Vec2| body.can_cross(ground(pose.position + *velocity), settings);
            if body.can_cross(here, settings) && !can_go(&motion.velocity) {
                let along_the_shore =
                    [motion.velocity.with_y(0.0), motion.velocity.with_x(0.0)].into_iter().filter(can_go);
                let slide =
                    along_the_shore.max_by_key(|it| it.length_squared().to_bits()).unwrap_or_default();
                // Aground, it swings round, always the same way. To turn with the slide would follow its recoil, into the shore.
                let hand = if identity.id.0.is_multiple_of(2) { 1.0 } else { -1.0 };
                motion.spin += hand * motion.velocity.distance(slide) / body.hull.radius;
                motion.velocity = slide;
            }
        },
    );
}

/// Drag takes a share of the old motion, and thrust brings the body toward its `aim`.
fn eased(old: Motion, aim: Motion, drag: f32) -> Motion {
    // A dying motion would otherwise pass through subnormal numbers, which are slow.
    let toward =
        |old: f32, aim: f32| Some(old + (aim - old) * drag).filter(|new| new.abs() > 1e-6).unwrap_or(0.0);
    Motion {
        velocity: Vec2::new(toward(old.velocity.x, aim.velocity.x), toward(old.velocity.y, aim.velocity.y)),
        spin: toward(old.spin, aim.spin),
    }
}
