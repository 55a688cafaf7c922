//! What drives the physics: it is given bodies in the order of their lots, and they take the places that it finds.

use bevy::prelude::*;

use super::{
    Grip, KIND, Target,
    body::Body,
    physics::{self, GRIP_LENGTH, MAX_SPEED, Member, Motion, Mover, Outcome, Pose},
};
use crate::{OrganismId, identity::Identity, organism::Surroundings, world::Grid};

/// A grip tears loose when it is stretched this far, or a wall comes between its ends.
const TEARING_LENGTH: f32 = GRIP_LENGTH + 2.0 * MAX_SPEED;

/// What came of a Creature's move. Each cycle writes it before reading it.
#[derive(Component, Default)]
pub(super) struct Journey {
    /// Its place in the [`Crowd`](super::crowd::Crowd).
    pub rank: usize,
    pub distance: f32,
    /// How far its stroke turned its core, in radians.
    pub turn: f32,
    /// What its stroke lost to the water.
    pub work: f32,
    /// Its spikes, hands, claws and mouths in order, each with the parts that it touched, by the lots of their owners.
    pub touches: Vec<(usize, Target)>,
}

/// Where the physics puts each Creature, by rank. Each cycle writes it before reading it.
#[derive(Resource, Default)]
pub(super) struct Moves {
    ids: Vec<OrganismId>,
    outcome: Outcome,
}

pub(super) type Traveller<'a> = (&'a Identity, &'a Body, &'a Pose, &'a Motion, &'a Journey);

impl Moves {
    pub fn settle(
        creatures: Query<Traveller<'static>>,
        grips: &mut Query<&mut Grip>,
        world: &Surroundings,
    ) -> Self {
        let Surroundings { grid, turns, roster, census, .. } = world;
        let (space, mut ranked) = (grid.space(), vec![None; census.living(KIND) as usize]);
        // All bodies are solved together, as finely as any of them asks.
        let mut substeps = 1;
        for (identity, body, &pose, &motion, journey) in &creatures {
            substeps = substeps.max(roster[identity].creatures.body.substeps);
            let mover = Mover {
                hull: &body.hull,
                pose: if body.is_jointed() { pose.turned(journey.turn) } else { pose },
                last_direction: pose.direction,
                motion,
                open_water: grid.open_water(pose.position),
            };
            ranked[journey.rank] = Some((identity.id, body, mover));
        }
        let ranked = ranked.into_iter().map(|it| it.expect("the survey gave each a rank of its own"));
        let (ids, bodies, movers): (Vec<OrganismId>, Vec<&Body>, Vec<Mover>) = ranked.collect();
        let (lots, mut ties) = (turns.lots(), Vec::new());
        let place = |Member { body, part }| movers[body].pose.place(movers[body].hull.offsets[part]);
        for (holder, body) in bodies.iter().enumerate() {
            for &hand in &body.hands {
                if let Ok(mut grip) = grips.get_mut(body.entities[hand])
                    && let Grip::Creature(target) = *grip
                    && let Ok(held) = ids.binary_search_by_key(&lots.lot(target.creature), |&id| lots.lot(id))
                {
                    let tie = [Member { body: holder, part: hand }, Member { body: held, part: target.part }];
                    let shift = space.seam_shift(movers[holder].pose.position, movers[held].pose.position);
                    let rope = place(tie[1]) + shift - place(tie[0]);
                    if rope.length() < TEARING_LENGTH && grid.is_clear(place(tie[0]), rope) {
                        ties.push(tie);
                    } else {
                        *grip = Grip::Open;
                    }
                }
            }
        }

        Self { outcome: physics::step(space, &|square| grid.is_wall(square), &movers, &ties, substeps), ids }
    }
}

pub(super) fn move_bodies(
    mut creatures: Query<(&mut Body, &mut Pose, &mut Motion, &mut Journey)>,
    (moves, grid): (Res<Moves>, Res<Grid>),
) {
    let (Moves { ids, outcome }, space) = (&*moves, grid.space());
    for (mut body, mut pose, mut motion, mut journey) in &mut creatures {
        let (rank, moved) = (journey.rank, outcome.moved[journey.rank]);
        let from = pose.position;
        match moved {
            Some((to, _)) if body.is_jointed() => {
                // Only pictures read this motion: they go back along it.
                let spin =
                    libm::atan2f(pose.direction.perp_dot(to.direction), pose.direction.dot(to.direction));
                let velocity = space.between(from, to.position).clamp_length_max(MAX_SPEED);
                (*pose, *motion) = (to, Motion { velocity, spin });
            }
            Some(moved) => (*pose, *motion) = moved,
            None => {
                body.unbend();
                *motion = Motion::default();
            }
        }
        journey.distance = space.between(from, pose.position).length();
        journey.touches.clear();
        let touches = if body.hull.is_armed { &outcome.touches[..] } else { &[] };
        let from_own = &touches[touches.partition_point(|[own, _]| own.body < rank)..];
        for [own, other] in from_own.iter().take_while(|[own, _]| own.body == rank) {
            journey.touches.push((own.part, Target { creature: ids[other.body], part: other.part }));
        }
    }
}
