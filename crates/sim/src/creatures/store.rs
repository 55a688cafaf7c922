//! Creatures in a snapshot, and their invariants.

use bevy::prelude::*;

use super::{
    Genome, Grip, KIND,
    birth::Embryo,
    body::{Body, Builds},
    floor::{Floor, Floors},
    life::{Life, Mind},
    physics::{MAX_SPEED, Motion, Pose},
    stroke::MAX_BEND,
};
use crate::{
    Energy,
    census::Census,
    check::{Checked, ensure},
    codec::{append, take},
    growth::{BodyPart, BodyPlan},
    identity::{Career, Identity, Vitals},
    organism::Memory,
    visit::{check_each, each},
    world::{Grid, Habitat, geometry::square},
};

/// Position, direction, velocity and spin.
type Kinematics = ([f32; 2], [f32; 2], [f32; 2], f32);
/// The plan is stored, not regrown, so that a snapshot outlives a change to the rules of growth.
type Record = ((Identity, Vitals, Career, Genome, Life, Mind), BodyPlan, Kinematics, Vec<Grip>);

/// What follows a record: the angles of its joints a cycle ago and now, if it has any, and the neurons of a net.
type Angles = [Vec<f32>; 2];

/// The floor, and then each Creature in id order.
pub(super) fn save(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    if !world.resource::<Census>().has_known(KIND) {
        return bytes;
    }
    append(&mut bytes, world.resource::<Floors>().0.get(&KIND.into()).unwrap_or(&Floor::default()));
    type State<'a> = (&'a Identity, &'a Vitals, &'a Career, &'a Genome, &'a Life, &'a Mind);
    Census::each::<(State, &Body, &Pose, &Motion, &Memory)>(
        world,
        KIND,
        |(state, body, pose, motion, memory)| {
            let kinematics: Kinematics =
                (pose.position.into(), pose.direction.into(), motion.velocity.into(), motion.spin);
            let grips: Vec<Grip> =
                body.grips(|hand| world.get(hand).copied()).map(|(_, grip)| grip).collect();
            append(&mut bytes, &(state, &body.plan, kinematics, grips));
            if body.is_jointed() {
                append(&mut bytes, &body.postures.each_ref().map(|posture| &posture.angles));
            }
            if state.3.brain.net().is_some() {
                append(&mut bytes, memory);
            }
        },
    );
    bytes
}

pub(super) fn restore(world: &mut World, mut bytes: &[u8]) -> Checked {
    *world.resource_mut::<Floors>().of(KIND.into()) = take(&mut bytes)?;
    Habitat::with::<ResMut<Builds>, _>(world, |habitat, builds| {
        while !bytes.is_empty() {
            let (
                (identity, vitals, career, genome, life, mind),
                plan,
                (position, direction, velocity, spin),
                grips,
            ): Record = take(&mut bytes)?;
            habitat.roster.has(identity.species)?;
            let (id, settings) = (identity.id, &habitat.roster[&identity].creatures);
            ensure!(identity.kind == KIND, "organism {id} is of another kind");
            plan.check(settings.bounds()).map_err(|fault| format!("Creature {id}: {fault}"))?;
            let mut body = builds.body(plan, identity.species, settings);
            if body.is_jointed() {
                for stored in take::<Angles>(&mut bytes)? {
                    let fits = stored.len() == body.skeleton.joints.len()
                        && stored.iter().all(|it| it.abs() <= MAX_BEND);
                    ensure!(fits, "the joints of Creature {id} cannot be bent so");
                    body.bend(|_, angles| angles.copy_from_slice(&stored));
                }
            }
            let memory = Memory::take_for(&genome.brain, &mut bytes)
                .map_err(|fault| format!("Creature {id}: {fault}"))?;
            ensure!(grips.len() == body.hands.len(), "Creature {id} has not one grip for each hand");
            let pose = Pose { position: position.into(), direction: direction.into() };
            let state = (identity, career, mind, memory, pose, Motion { velocity: velocity.into(), spin });
            let entity = Embryo { genome, body, vitals, life }.embody(&mut habitat.commands, state, &grips);
            habitat.census.enrol(id, identity.species, entity);
        }
        Ok(())
    })
}

pub(super) fn check(world: &World) -> Checked {
    let (mut owned, mut existing) = (0, 0);
    check_each::<(&Identity, &Genome, &Body, &Vitals, &Life, &Pose, &Motion)>(
        world,
        |(identity, genome, body, vitals, life, &pose, motion)| {
            owned += body.entities.len();
            (genome.check())
                .and_then(|()| check_life(body, vitals, life))
                .and_then(|()| check_place(body, pose, motion, world.resource()))
                .and_then(|()| check_parts(identity, body, world))
                .map_err(|fault| format!("Creature {}: {fault}", identity.id))
        },
    )?;
    each::<&BodyPart>(world, |_| existing += 1);
    ensure!(owned == existing, "{existing} body parts exist, but Creatures own {owned}");
    Ok(())
}

fn check_life(body: &Body, vitals: &Vitals, life: &Life) -> Checked {
    for (name, value, low, high) in [
        ("health", vitals.health, Energy::SPECK, body.stats.max_health),
        ("hunger", life.hunger, -Energy::LIMIT, body.stats.storage),
        ("energy", life.energy, Energy::ZERO, body.stats.max_energy),
    ] {
        ensure!((low..=high).contains(&value), "its {name} is {value}, outside {low} to {high}");
    }
    ensure!((0.0..1.0).contains(&life.stride), "its stride is {}", life.stride);
    ensure!(life.wound.is_none_or(|(_, part)| part < body.entities.len()), "its wound is in no part");
    Ok(())
}

fn check_place(body: &Body, pose: Pose, motion: &Motion, grid: &Grid) -> Checked {
    ensure!(grid.space().contains(pose.position), "it is outside the world, at {}", pose.position);
    ensure!(pose.direction.is_normalized(), "it faces {}", pose.direction);
    let sane = motion.velocity.length() <= MAX_SPEED * 1.001 && motion.spin.abs() <= 3.2;
    ensure!(sane, "it moves at {} and spins at {}", motion.velocity, motion.spin);
    ensure!(
        !body.hull.parts_at(pose).any(|part| grid.is_wall(square(part))),
        "it is in a wall, at {}",
        pose.position
    );
    Ok(())
}

fn check_parts(identity: &Identity, body: &Body, world: &World) -> Checked {
    let entities = body.entities.iter().map(|&entity| world.get::<BodyPart>(entity));
    ensure!(entities.eq(body.plan.parts().iter().map(Some)), "its parts are not those of its plan");
    let census = world.resource::<Census>();
    for (_, grip) in body.grips(|hand| world.get(hand).copied()) {
        let possible = match grip {
            Grip::Open => true,
            Grip::Food(held) => (Energy::SPECK..=Energy::LIMIT).contains(&held),
            Grip::Creature(target) => {
                let held = census.find(target.creature).and_then(|entity| world.get::<Body>(entity));
                target.creature != identity.id && held.is_some_and(|held| target.part < held.entities.len())
            }
        };
        ensure!(possible, "it cannot be holding {grip:?}");
    }
    Ok(())
}
