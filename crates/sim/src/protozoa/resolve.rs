//! Carries out the requests of Protozoa.
//!
//! Most turns touch nothing but the actor, its own cell and sums in the ledger. Their order cannot
//! show, so they are taken as they lie in memory, which is far faster. Meals, births and deaths
//! wait for id order.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Action, BATCH, Deed, Genome, Habits, Inbox, Mind, Shortlist,
    contests::Contests,
    day::{Day, Work},
    rules,
    spawn::Nursery,
    till::Till,
    turn::Turn,
};
use crate::{
    Account, Energy, OrganismId,
    habitat::Habitat,
    organism::{Career, DeathCause, Identity, Vitals},
    wide::widely,
    world::{Heading, Place, gack::Terrain},
};

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    pub(super) identity: &'static Identity,
    pub(super) genome: &'static mut Genome,
    pub(super) habits: &'static mut Habits,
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
            habits: &self.habits,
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
    (Entity, &'a Identity, &'a Genome, &'a Habits),
    (&'a mut Vitals, &'a mut Career, &'a mut Place, &'a mut Heading, &'a mut Mind, &'a mut Inbox),
);

/// All Protozoa, with a row for each.
struct Table<'a> {
    identities: &'a [Identity],
    genomes: &'a [Genome],
    habits: &'a [Habits],
    vitals: &'a mut [Vitals],
    careers: &'a mut [Career],
    places: &'a mut [Place],
    headings: &'a mut [Heading],
    minds: &'a mut [Mind],
    inboxes: &'a mut [Inbox],
}

/// A row whose turn must wait, or that has had it and is to die.
type Waiting = (OrganismId, usize, Option<DeathCause>);

pub(super) fn resolve(
    mut habitat: Habitat,
    mut protozoa: Query<Columns<'static>>,
    (contests, terrain): (Res<Contests>, Res<Terrain>),
    mut nursery: ResMut<Nursery>,
    mut waiting: Local<Vec<Waiting>>,
) {
    let day = Day::new(&contests.0, &terrain, &habitat);
    let tables = protozoa.contiguous_iter_mut().expect("they are all in tables");
    let mut tables = tables.filter(|((entities, ..), _)| !entities.is_empty());
    let Some(((entities, identities, genomes, habits), mut changing)) = tables.next() else { return };
    debug_assert!(tables.next().is_none(), "id order holds only within one table");
    let mut table = Table {
        identities,
        genomes,
        habits,
        vitals: changing.0.bypass_change_detection(),
        careers: changing.1.bypass_change_detection(),
        places: changing.2.bypass_change_detection(),
        headings: changing.3.bypass_change_detection(),
        minds: changing.4.bypass_change_detection(),
        inboxes: changing.5.bypass_change_detection(),
    };
    let followed = habitat.census.find(habitat.ledger.followed());
    let followed = followed.and_then(|followed| entities.iter().position(|&entity| entity == followed));

    for first in (0..entities.len()).step_by(BATCH) {
        let eventful = widely(
            #[inline(always)]
            || table.take_quiet_turns(first, followed, &day, &mut habitat, &mut waiting),
        );
        let mut till = Till::default();
        for row in eventful.rows().map(|row| first + row) {
            let mut turn = table.turn(row);
            let in_order =
                turn.mind.target.is_some() && matches!(turn.mind.deed, Deed::Spawn | Deed::Act(Action::Eat));
            if in_order || Some(row) == followed {
                waiting.push((turn.identity.id, row, None));
            } else if let Some(death) = turn.take(&day, &mut till, &mut nursery, &mut habitat) {
                waiting.push((turn.identity.id, row, Some(death)));
            }
        }
        till.empty_into(&mut habitat.ledger, Account::Protozoa);
    }
    waiting.sort_unstable_by_key(|&(id, ..)| id);
    for (_, row, death) in waiting.drain(..) {
        let mut turn = table.turn(row);
        let death = death.or_else(|| {
            let mut till = Till::default();
            let death = turn.take(&day, &mut till, &mut nursery, &mut habitat);
            till.empty_into(&mut habitat.ledger, turn.identity);
            death
        });
        death.into_iter().for_each(|cause| turn.die(cause, &mut habitat));
    }
}

impl Table<'_> {
    fn turn(&mut self, row: usize) -> Turn<'_> {
        Turn {
            identity: &self.identities[row],
            genome: &self.genomes[row],
            habits: &self.habits[row],
            vitals: &mut self.vitals[row],
            career: &mut self.careers[row],
            place: &mut self.places[row],
            heading: &mut self.headings[row],
            mind: &mut self.minds[row],
            inbox: &mut self.inboxes[row],
        }
    }

    /// Takes those turns of the batch from `first` on that concern nobody else, and gives the rest.
    /// Whoever is `followed` is among those, as it needs an account of its own.
    #[inline(always)]
    fn take_quiet_turns(
        &mut self,
        first: usize,
        followed: Option<usize>,
        day: &Day,
        habitat: &mut Habitat,
        waiting: &mut Vec<Waiting>,
    ) -> Shortlist {
        let count = BATCH.min(self.minds.len() - first);
        let (habits, places) = (&self.habits[first..][..count], &self.places[first..][..count]);
        let (vitals, headings) = (&mut self.vitals[first..][..count], &mut self.headings[first..][..count]);
        let (minds, inboxes) = (&mut self.minds[first..][..count], &self.inboxes[first..][..count]);
        let [mut eventful, mut grown, mut dying] = std::array::from_fn(|_| Shortlist::default());
        // A column for each number, so that the arithmetic vectorises. Those that are left out are
        // of size 0 there, and so pay and gain nothing.
        let [mut healths, mut sizes, mut max_sizes] = [[Energy::ZERO; BATCH]; 3];
        let [mut thinking, mut stresses, mut costs, mut gains] = [[0.0; BATCH]; 4];
        let mut moves = [false; BATCH];
        for row in 0..count {
            let (mind, habits) = (&mut minds[row], &habits[row]);
            if mind.target.is_some()
                | (mind.deed == Deed::Act(Action::Feed))
                | !inboxes[row].is_empty()
                | (first + row == followed.unwrap_or(usize::MAX))
            {
                eventful.add_if(true, row);
                continue;
            }
            Vitals { health: healths[row], size: sizes[row] } = vitals[row];
            (max_sizes[row], thinking[row], stresses[row]) = (habits.max_size, habits.thinking, mind.stress);
            Work { cost: costs[row], moves: moves[row], gain: gains[row] } =
                day.begin(&mut headings[row], mind, places[row].cell());
        }

        let mut till = Till::default();
        for row in 0..count {
            let mut body = Vitals { health: healths[row], size: sizes[row] };
            day.pay_upkeep(&mut body, thinking[row], stresses[row], &mut till);
            let work = Work { cost: costs[row], moves: moves[row], gain: gains[row] };
            day.work(&mut body, work, max_sizes[row], &mut till);
            (healths[row], sizes[row]) = (body.health, body.size);
        }
        for row in (0..count).filter(|&row| sizes[row] > Energy::ZERO) {
            grown.add_if(sizes[row] > vitals[row].size, row);
            dying.add_if(healths[row] <= Energy::ZERO, row);
            vitals[row] = Vitals { health: healths[row], size: sizes[row] };
        }
        till.empty_into(&mut habitat.ledger, Account::Protozoa);
        for row in grown.rows() {
            habitat.note_growth(places[row].cell(), vitals[row].size, &habits[row]);
        }
        for row in dying.rows() {
            let upkeep =
                rules::upkeep(habits[row].thinking, vitals[row].size, minds[row].stress, &day.energy);
            let death = upkeep.blame(Energy::ZERO, false);
            waiting.push((self.identities[first + row].id, first + row, Some(death)));
        }
        eventful
    }
}
