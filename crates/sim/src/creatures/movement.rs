//! The one system that drives the physics: it reads bodies in id order and writes them back.

use bevy::prelude::*;

use super::{
    Body, Grip, Target,
    crowd::roll,
    physics::{self, GRIP_LENGTH, MAX_SPEED, Member, Motion, Mover, Pose},
};
use crate::{
    Settings,
    organism::{Census, Identity},
    world::Grid,
};

/// A grip that is stretched this far, as when one end is stuck behind a wall, tears loose.
const TEARING_LENGTH: f32 = GRIP_LENGTH + 2.0 * MAX_SPEED;

/// What came of a Creature's move. Each cycle writes it before reading it.
#[derive(Component, Default)]
pub(super) struct Journey {
    pub distance: f32,
    /// Its own parts in order, each with a part that it touched.
    pub touches: Vec<(usize, Target)>,
}

pub(super) fn move_bodies(
    mut creatures: Query<(&Identity, &Body, &mut Pose, &mut Motion, &mut Journey)>,
    mut grips: Query<&mut Grip>,
    (grid, census, settings): (Res<Grid>, Res<Census>, Res<Settings>),
) {
    let (space, entities): (_, Vec<Entity>) = (grid.space(), roll(&census).collect());
    let (mut ids, mut bodies, mut movers) = (Vec::new(), Vec::new(), Vec::new());
    for (identity, body, &pose, &motion, _) in creatures.iter_many(&entities) {
        ids.push(identity.id);
        bodies.push(body);
        movers.push(Mover { hull: &body.hull, pose, motion, open_water: grid.open_water(pose.position) });
    }

    let mut ties = Vec::new();
    let place = |Member { body, part }| movers[body].pose.place(movers[body].hull.offsets[part]);
    for (holder, body) in bodies.iter().enumerate() {
        for &hand in &body.hands {
            if let Ok(mut grip) = grips.get_mut(body.entities[hand])
                && let Grip::Creature(target) = *grip
                && let Ok(held) = ids.binary_search(&target.creature)
            {
                let tie = [Member { body: holder, part: hand }, Member { body: held, part: target.part }];
                let shift = space.seam_shift(movers[holder].pose.position, movers[held].pose.position);
                if place(tie[0]).distance(place(tie[1]) + shift) < TEARING_LENGTH {
                    ties.push(tie);
                } else {
                    *grip = Grip::Open;
                }
            }
        }
    }

    let outcome = physics::step(
        space,
        &|square| grid.is_wall(square),
        &movers,
        &ties,
        settings.creatures.body.substeps,
    );
    let mut touches = outcome.touches.iter().peekable();
    for (index, (&entity, &moved)) in entities.iter().zip(&outcome.moved).enumerate() {
        let Ok((_, _, mut pose, mut motion, mut journey)) = creatures.get_mut(entity) else { continue };
        journey.distance = space.between(pose.position, moved.0.position).length();
        (*pose, *motion) = moved;
        journey.touches.clear();
        while let Some([own, other]) = touches.next_if(|[own, _]| own.body == index) {
            journey.touches.push((own.part, Target { creature: ids[other.body], part: other.part }));
        }
    }
}
