//! Carries out the requests of Protozoa, one after another.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Action, Deed, Genome, Inbox, Mind,
    contests::Contests,
    spawn::Nursery,
    turn::{Day, Turn},
};
use crate::{
    Account, OrganismId,
    habitat::Habitat,
    ledger::Till,
    organism::{Career, DeathCause, Identity, Vitals},
    world::{Heading, Place, gack::Terrain},
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    pub(super) identity: &'static Identity,
    pub(super) genome: &'static mut Genome,
    vitals: &'static mut Vitals,
    career: &'static mut Career,
    pub(super) place: &'static mut Place,
    heading: &'static mut Heading,
    pub(super) mind: &'static mut Mind,
    inbox: &'static mut Inbox,
}

impl ActorItem<'_, '_> {
    /// Nothing asks when these changed, and noting it would double the memory that a turn writes.
    #[inline]
    pub(super) fn turn(&mut self) -> Turn<'_> {
        Turn {
            identity: self.identity,
            genome: &self.genome,
            vitals: self.vitals.bypass_change_detection(),
            career: self.career.bypass_change_detection(),
            place: self.place.bypass_change_detection(),
            heading: self.heading.bypass_change_detection(),
            mind: self.mind.bypass_change_detection(),
            inbox: self.inbox.bypass_change_detection(),
        }
    }
}

/// Most turns touch nothing but the actor, its own cell and sums in the ledger. Their order cannot
/// show, so they are taken as they lie in memory, which is far faster. Meals, births and deaths
/// wait for id order.
pub(super) fn resolve(
    mut habitat: Habitat,
    mut protozoa: Query<(Entity, Actor)>,
    (contests, terrain): (Res<Contests>, Res<Terrain>),
    mut nursery: ResMut<Nursery>,
    mut waiting: Local<Vec<(OrganismId, Entity, Option<DeathCause>)>>,
) {
    let day = Day::new(&contests.0, &terrain, &habitat);
    let (nursery, waiting) = (&mut *nursery, &mut *waiting);
    // Whoever is followed has a till of its own.
    let followed = habitat.census.find(habitat.ledger.followed());
    let own = followed.and_then(|entity| Some(*protozoa.get(entity).ok()?.1.identity));
    let mut tills: [Till; 2] = default();
    let till = |entity: Entity| usize::from(Some(entity) == followed);

    for (entity, mut actor) in &mut protozoa {
        if actor.mind.target.is_some() & matches!(actor.mind.deed, Deed::Spawn | Deed::Act(Action::Eat)) {
            waiting.push((actor.identity.id, entity, None));
        } else if let Some(death) = actor.turn().take(&day, &mut tills[till(entity)], nursery, &mut habitat) {
            waiting.push((actor.identity.id, entity, Some(death)));
        }
    }
    waiting.sort_unstable_by_key(|&(id, ..)| id);
    for (_, entity, death) in waiting.drain(..) {
        let Ok((_, mut actor)) = protozoa.get_mut(entity) else { continue };
        let mut turn = actor.turn();
        if let Some(cause) =
            death.or_else(|| turn.take(&day, &mut tills[till(entity)], nursery, &mut habitat))
        {
            turn.die(cause, &mut habitat);
        }
    }
    habitat.ledger.empty(&tills[0], Account::Protozoa);
    own.iter().for_each(|identity| habitat.ledger.empty(&tills[1], identity));
}
