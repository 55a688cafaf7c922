//! Carries out the requests of Protozoa.
//!
//! Upkeep and routines touch nothing but the actor, its own cell and sums in the ledger. Their order
//! cannot show, so they are taken as they lie in memory, which is far faster. Moves, meals and births
//! wait for their turns.

use bevy::{
    ecs::{query::QueryData, system::SystemParamItem},
    prelude::*,
};

use super::{
    Action, Deed, Inbox, KIND, Mind, ProtozoaKind,
    compiled::CompiledGenome,
    day::{Day, Work},
    genome::Genome,
    shortlist::{BATCH, Shortlist},
    spawn::Nursery,
    tally::Tally,
    turn::Turn,
};
use crate::{
    Energy, OrganismId,
    identity::{Career, Identity, Vitals},
    organism::{Contender, Lots, Round, Turns},
    quantities::Heading,
    simd::vectorised,
    world::{Habitat, Place, gack::Terrain, stuff::Pasture},
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Actor {
    pub(super) identity: &'static Identity,
    pub(super) genome: &'static mut Genome,
    pub(super) compiled: &'static mut CompiledGenome,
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
            compiled: &self.compiled,
            vitals: self.vitals.bypass_change_detection(),
            career: self.career.bypass_change_detection(),
            place: self.place.bypass_change_detection(),
            heading: self.heading.bypass_change_detection(),
            mind: self.mind.bypass_change_detection(),
            inbox: self.inbox.bypass_change_detection(),
        }
    }
}

type Columns<'a> = (
    (Entity, &'a Identity, &'a Genome, &'a CompiledGenome),
    (&'a mut Vitals, &'a mut Career, &'a mut Place, &'a mut Heading, &'a mut Mind, &'a mut Inbox),
);

/// All Protozoa, with a row for each.
struct Table<'a> {
    identities: &'a [Identity],
    genomes: &'a [Genome],
    compiled: &'a [CompiledGenome],
    vitals: &'a mut [Vitals],
    careers: &'a mut [Career],
    places: &'a mut [Place],
    headings: &'a mut [Heading],
    minds: &'a mut [Mind],
    inboxes: &'a mut [Inbox],
}

pub(super) fn resolve(
    mut habitat: Habitat,
    mut protozoa: Query<Columns<'static>>,
    (terrain, mut turns): (Res<Terrain>, ResMut<Turns>),
    mut dying: Local<Vec<(OrganismId, usize)>>,
) {
    let living = habitat.roster.of_kind(KIND).filter(|&(species, _)| habitat.census.members(species) > 0);
    let days: Vec<Day> = living.map(|(species, _)| Day::new(species, &terrain, &habitat)).collect();
    let tables = protozoa.contiguous_iter_mut().expect("they are all in tables");
    let mut tables = tables.filter(|((entities, ..), _)| !entities.is_empty());
    let Some(((entities, identities, genomes, compiled), mut changing)) = tables.next() else { return };
    debug_assert!(tables.next().is_none(), "id order holds only within one table");
    let mut table = Table {
        identities,
        genomes,
        compiled,
        vitals: changing.0.bypass_change_detection(),
        careers: changing.1.bypass_change_detection(),
        places: changing.2.bypass_change_detection(),
        headings: changing.3.bypass_change_detection(),
        minds: changing.4.bypass_change_detection(),
        inboxes: changing.5.bypass_change_detection(),
    };
    let followed = habitat.census.find(habitat.ledger.followed());
    let followed = followed.and_then(|followed| entities.iter().position(|&entity| entity == followed));

    for (first, day) in
        (0..entities.len()).step_by(BATCH).flat_map(|first| days.iter().map(move |day| (first, day)))
    {
        let notable = vectorised(
            #[inline(always)]
            || table.take_quiet_turns(first, followed, day, &mut habitat),
        );
        for row in notable.eventful.rows() {
            table.turn(first + row).take(day, &mut habitat);
        }
        for row in notable.eventful.rows().chain(notable.unfinished.rows()).map(|row| first + row) {
            let Mind { deed, target, .. } = table.minds[row];
            if target.is_some() && !matches!(deed, Deed::Act(Action::Attack | Action::Feed)) {
                turns.enter(Round::Act, entities[row], &identities[row]);
            } else if table.vitals[row].health <= Energy::ZERO {
                dying.push((identities[row].id, row));
            }
        }
    }
    // Only the order of life events depends on this.
    dying.sort_unstable();
    dying.drain(..).for_each(|(_, row)| table.turn(row).perish(&mut habitat));
}

impl Contender for ProtozoaKind {
    type Param = (Query<'static, 'static, Actor>, ResMut<'static, Nursery>);

    fn take_turns(
        (mut protozoa, mut nursery): SystemParamItem<Self::Param>,
        (_, entities, _): (Round, impl Iterator<Item = Entity>, Lots),
        habitat: &mut Habitat,
        pasture: &mut Pasture,
    ) {
        let mut actors = protozoa.iter_many_mut(entities);
        while let Some(mut actor) = actors.fetch_next() {
            actor.turn().contend(pasture.terrain(), &mut nursery, habitat);
        }
    }
}

/// The rows of a batch that need more than a quiet turn.
struct Notable {
    /// They give or get an attack or a gift, or need an account of their own, and have yet to begin.
    eventful: Shortlist,
    /// They have a target, or no health left.
    unfinished: Shortlist,
}

impl Table<'_> {
    fn turn(&mut self, row: usize) -> Turn<'_> {
        Turn {
            identity: &self.identities[row],
            genome: &self.genomes[row],
            compiled: &self.compiled[row],
            vitals: &mut self.vitals[row],
            career: &mut self.careers[row],
            place: &mut self.places[row],
            heading: &mut self.headings[row],
            mind: &mut self.minds[row],
            inbox: &mut self.inboxes[row],
        }
    }

    /// Takes those turns of the batch from `first` on that concern nobody else, for the species of `day`.
    #[inline(always)]
    fn take_quiet_turns(
        &mut self,
        first: usize,
        followed: Option<usize>,
        day: &Day,
        habitat: &mut Habitat,
    ) -> Notable {
        let count = BATCH.min(self.minds.len() - first);
        let (compiled, places) = (&self.compiled[first..][..count], &self.places[first..][..count]);
        let (vitals, headings) = (&mut self.vitals[first..][..count], &mut self.headings[first..][..count]);
        let (minds, inboxes) = (&mut self.minds[first..][..count], &self.inboxes[first..][..count]);
        let [mut eventful, mut grown, mut unfinished] = std::array::from_fn(|_| Shortlist::default());
        // A column for each number, so that the arithmetic vectorises. Those that are left out are
        // of size 0 there, and so pay and gain nothing.
        let [mut healths, mut sizes, mut max_sizes] = [[Energy::ZERO; BATCH]; 3];
        let [mut thinking, mut stresses, mut costs, mut gains] = [[0.0; BATCH]; 4];
        let mut moves = [false; BATCH];
        for row in 0..count {
            let (mind, compiled) = (&mut minds[row], &compiled[row]);
            if compiled.species != day.species {
                continue;
            }
            if (mind.deed == Deed::Act(Action::Feed))
                | !inboxes[row].is_empty()
                | (first + row == followed.unwrap_or(usize::MAX))
            {
                eventful.add_if(true, row);
                continue;
            }
            Vitals { health: healths[row], size: sizes[row] } = vitals[row];
            (max_sizes[row], thinking[row], stresses[row]) =
                (compiled.max_size, compiled.thinking, mind.stress);
            Work { cost: costs[row], moves: moves[row], gain: gains[row] } =
                day.begin(&mut headings[row], mind, places[row].cell());
        }

        let mut tally = Tally::default();
        for row in 0..count {
            let mut body = Vitals { health: healths[row], size: sizes[row] };
            day.pay_upkeep(&mut body, thinking[row], stresses[row], &mut tally);
            let work = Work { cost: costs[row], moves: moves[row], gain: gains[row] };
            day.work(&mut body, work, max_sizes[row], &mut tally);
            (healths[row], sizes[row]) = (body.health, body.size);
        }
        for row in (0..count).filter(|&row| sizes[row] > Energy::ZERO) {
            grown.add_if(sizes[row] > vitals[row].size, row);
            unfinished.add_if((healths[row] <= Energy::ZERO) | minds[row].target.is_some(), row);
            vitals[row] = Vitals { health: healths[row], size: sizes[row] };
        }
        tally.empty_into(&mut habitat.ledger, day.species);
        for row in grown.rows() {
            habitat.note_growth(places[row].cell(), vitals[row].size, &compiled[row]);
        }
        Notable { eventful, unfinished }
    }
}
