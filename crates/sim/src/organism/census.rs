//! Who is alive, in id order, and the count of all births and deaths.

use std::collections::BTreeMap;

use bevy::{
    ecs::query::{QueryState, ReadOnlyQueryData},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{Colour, Identity, Kind, OrganismId, Population, Vitals};
use crate::{
    Cycle, Energy, Phase, Simulation,
    check::{Checked, Stocks, ensure},
    cycle::{Now, Systems},
    history::Row,
    plugin::{Plugin, check_each, each},
    snapshot::{decode, encode},
};

/// What an organism died of.
// Recordings store these by position: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DeathCause {
    Starvation,
    HostilePh,
    Wounds,
    Eaten,
    OldAge,
    Childbirth,
}

impl DeathCause {
    /// As in exports: `old_age`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Starvation => "starvation",
            Self::HostilePh => "hostile_ph",
            Self::Wounds => "wounds",
            Self::Eaten => "eaten",
            Self::OldAge => "old_age",
            Self::Childbirth => "childbirth",
        }
    }

    /// Completes "It …".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Starvation => "ran out of energy",
            Self::HostilePh => "died of the pH",
            Self::Wounds => "died of its wounds",
            Self::Eaten => "was eaten",
            Self::OldAge => "died of old age",
            Self::Childbirth => "gave all it had to its child",
        }
    }
}

/// A birth or a death. All of a run's events together are its family tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeEvent {
    Born { id: OrganismId, kind: Kind, parents: [Option<OrganismId>; 2] },
    Died { id: OrganismId, cause: DeathCause },
}

/// A founder and how many of its line are alive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dynasty {
    pub founder: OrganismId,
    pub colour: Colour,
    pub living: u32,
}

/// Counts since the world began, over all kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    pub founders: u64,
    /// Without founders.
    pub births: u64,
    pub deaths: u64,
    /// The population at the start of each cycle, summed.
    pub organism_steps: u64,
}

/// Where a new organism comes from.
pub(crate) enum Origin<'a> {
    Founder(Kind, Colour),
    Child(&'a Identity, Option<&'a Identity>),
}

#[derive(Default, Serialize, Deserialize)]
struct Tally {
    founders: u64,
    births: u64,
    deaths: BTreeMap<DeathCause, u64>,
    /// In id order. The dead have no entity, and are struck off when the cycle ends.
    #[serde(skip)]
    roll: Vec<(OrganismId, Option<Entity>)>,
    #[serde(skip)]
    living: u64,
}

impl Tally {
    fn deaths(&self) -> u64 {
        self.deaths.values().sum()
    }

    fn position(&self, id: OrganismId) -> Option<usize> {
        self.roll.binary_search_by_key(&id, |&(id, _)| id).ok()
    }
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Census {
    last_id: u64,
    organism_steps: u64,
    kinds: [Tally; Kind::ALL.len()],
    /// The colour and the living count of each founder whose line goes on.
    dynasties: BTreeMap<OrganismId, (Colour, u32)>,
    /// Founders whose living count has touched 0 in this cycle.
    #[serde(skip)]
    fading: Vec<OrganismId>,
    #[serde(skip)]
    events: Vec<LifeEvent>,
}

impl Census {
    /// Gives a new organism its identity, and enrols the entity that `spawn` makes for it.
    pub(crate) fn admit(
        &mut self,
        origin: Origin,
        born: Cycle,
        spawn: impl FnOnce(Identity) -> Entity,
    ) -> Identity {
        self.last_id += 1;
        let id = OrganismId(self.last_id);
        let identity = match origin {
            Origin::Founder(kind, colour) => {
                self.kinds[kind as usize].founders += 1;
                self.dynasties.insert(id, (colour, 0));
                Identity { id, kind, founder: id, parents: [None; 2], born, generation: 0 }
            }
            Origin::Child(first, second) => {
                self.kinds[first.kind as usize].births += 1;
                let parents = [Some(first.id), second.map(|parent| parent.id)];
                Identity { id, parents, born, generation: first.generation.saturating_add(1), ..*first }
            }
        };
        if let Some((_, living)) = self.dynasties.get_mut(&identity.founder) {
            *living += 1;
        }
        self.events.push(LifeEvent::Born { id, kind: identity.kind, parents: identity.parents });
        self.enrol(&identity, spawn(identity));
        identity
    }

    /// Enrols an organism from a snapshot. They must come in id order.
    pub(crate) fn enrol(&mut self, identity: &Identity, entity: Entity) {
        let tally = &mut self.kinds[identity.kind as usize];
        tally.roll.push((identity.id, Some(entity)));
        tally.living += 1;
    }

    /// Records a death. The caller despawns the entity and books the energy.
    pub(crate) fn bury(&mut self, identity: &Identity, cause: DeathCause) {
        let tally = &mut self.kinds[identity.kind as usize];
        let entity = tally.position(identity.id).and_then(|at| tally.roll[at].1.take());
        debug_assert!(entity.is_some(), "organism {} died twice", identity.id);
        tally.living -= 1;
        *tally.deaths.entry(cause).or_default() += 1;
        if let Some((_, living)) = self.dynasties.get_mut(&identity.founder) {
            *living -= 1;
            if *living == 0 {
                self.fading.push(identity.founder);
            }
        }
        self.events.push(LifeEvent::Died { id: identity.id, cause });
    }

    pub(crate) fn living(&self, kind: Kind) -> u64 {
        self.kinds[kind as usize].living
    }

    /// Whether `kind` has ever lived in this world.
    pub(crate) fn has_known(&self, kind: Kind) -> bool {
        self.kinds[kind as usize].founders > 0
    }

    /// The turns to pass to [`Self::call`], to visit a kind in id order while the census changes.
    pub(crate) fn turns(&self, kind: Kind) -> std::ops::Range<usize> {
        0..self.kinds[kind as usize].roll.len()
    }

    /// Whose turn it is, unless they have died in this cycle.
    pub(crate) fn call(&self, kind: Kind, turn: usize) -> Option<Entity> {
        self.kinds[kind as usize].roll[turn].1
    }

    /// The living organism with this id.
    pub(crate) fn find(&self, id: OrganismId) -> Option<Entity> {
        self.kinds.iter().find_map(|tally| tally.roll[tally.position(id)?].1)
    }

    /// Visits the living of one kind in id order.
    pub(crate) fn each<'w, Q: ReadOnlyQueryData>(
        world: &'w World,
        kind: Kind,
        mut visit: impl FnMut(Q::Item<'w, '_>),
    ) {
        let Some(query) = QueryState::<Q>::try_new(world) else { return };
        let query = query.query_manual(world);
        let roll = &world.resource::<Self>().kinds[kind as usize].roll;
        query.iter_many_inner(roll.iter().filter_map(|&(_, entity)| entity)).for_each(&mut visit);
    }

    fn population(&self) -> Population {
        let [protozoa, things, creatures] = self.kinds.each_ref().map(|tally| tally.living);
        Population { protozoa, things, creatures }
    }

    fn totals(&self) -> Totals {
        let sum = |count: fn(&Tally) -> u64| self.kinds.iter().map(count).sum();
        Totals {
            founders: sum(|tally| tally.founders),
            births: sum(|tally| tally.births),
            deaths: sum(Tally::deaths),
            organism_steps: self.organism_steps,
        }
    }

    fn largest_dynasties(&self) -> Vec<Dynasty> {
        let all =
            self.dynasties.iter().map(|(&founder, &(colour, living))| Dynasty { founder, colour, living });
        let mut dynasties: Vec<Dynasty> = all.collect();
        if dynasties.len() > Row::MAX_DYNASTIES {
            dynasties
                .select_nth_unstable_by_key(Row::MAX_DYNASTIES, |d| (std::cmp::Reverse(d.living), d.founder));
            dynasties = dynasties[..Row::MAX_DYNASTIES].to_vec();
            dynasties.sort_unstable_by_key(|dynasty| dynasty.founder);
        }
        dynasties
    }
}

fn open_cycle(mut census: ResMut<Census>) {
    census.events.clear();
    census.organism_steps += census.population().total();
}

/// A dynasty is struck off only now, as its last member may die in the cycle that it has a child.
fn strike_off_the_dead(census: ResMut<Census>) {
    let Census { kinds, dynasties, fading, .. } = census.into_inner();
    for tally in kinds.iter_mut().filter(|tally| tally.living != tally.roll.len() as u64) {
        tally.roll.retain(|(_, entity)| entity.is_some());
    }
    for founder in fading.drain(..) {
        if dynasties.get(&founder).is_some_and(|&(_, living)| living == 0) {
            dynasties.remove(&founder);
        }
    }
}

pub(crate) struct CensusPlugin;

impl Plugin for CensusPlugin {
    fn name(&self) -> &'static str {
        "census"
    }

    fn install(&self, world: &mut World, systems: &mut Systems) {
        world.init_resource::<Census>();
        systems.add(Phase::Intervene, open_cycle);
        systems.add(Phase::Record, strike_off_the_dead);
    }

    fn save(&self, world: &World) -> Vec<u8> {
        encode(world.resource::<Census>())
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        let census: Census = decode(bytes)?;
        let tallies = census
            .kinds
            .iter()
            .flat_map(|tally| tally.deaths.values().chain([&tally.founders, &tally.births]));
        let sane = tallies.chain([&census.last_id, &census.organism_steps]).all(|&count| count < 1 << 58);
        ensure!(sane, "a count is out of range");
        world.insert_resource(census);
        Ok(())
    }

    fn check(&self, world: &World) -> Checked {
        check_counts(world.resource())?;
        check_members(world)
    }

    fn stock(&self, world: &World, stocks: &mut Stocks) {
        each::<(&Identity, &Vitals)>(world, |(identity, vitals)| {
            stocks.add(identity.kind.account(), vitals.total())
        });
    }

    fn measure(&self, world: &World, row: &mut Row) {
        let census = world.resource::<Census>();
        let totals = census.totals();
        (row.population, row.births, row.deaths) = (census.population(), totals.births, totals.deaths);
        row.add("families", census.dynasties.len() as f64);
        row.dynasties = census.largest_dynasties();
        let mut size = Energy::ZERO;
        each::<&Vitals>(world, |vitals| size += vitals.size);
        row.add_to_mean("mean_size", size.units());
    }
}

fn check_counts(census: &Census) -> Checked {
    for (kind, tally) in Kind::ALL.iter().zip(&census.kinds) {
        let (arrived, deaths, enrolled) =
            (tally.founders + tally.births, tally.deaths(), tally.roll.len() as u64);
        ensure!(
            arrived == deaths + enrolled && enrolled == tally.living,
            "{arrived} {} have lived and {deaths} have died, but {enrolled} are enrolled",
            kind.plural()
        );
        ensure!(tally.roll.is_sorted_by(|a, b| a.0 < b.0), "the {} are not in id order", kind.plural());
    }
    let totals = census.totals();
    ensure!(
        census.last_id == totals.founders + totals.births,
        "the last id is not the number who have lived"
    );
    Ok(())
}

fn check_members(world: &World) -> Checked {
    let (census, now) = (world.resource::<Census>(), world.resource::<Now>().cycle);
    let mut living: BTreeMap<OrganismId, u32> = BTreeMap::new();
    check_each::<(Entity, &Identity, &Vitals)>(world, |(entity, identity, vitals)| {
        let id = identity.id;
        ensure!(census.find(id) == Some(entity), "organism {id} is not enrolled");
        ensure!(identity.born <= now && id.0 <= census.last_id, "organism {id} is from the future");
        let sane =
            [vitals.health, vitals.size].iter().all(|energy| (Energy::ZERO..=Energy::LIMIT).contains(energy));
        ensure!(sane, "organism {id} has health {} and size {}", vitals.health, vitals.size);
        *living.entry(identity.founder).or_default() += 1;
        Ok(())
    })?;
    let entities: u64 = living.values().map(|&count| u64::from(count)).sum();
    ensure!(
        entities == census.population().total(),
        "{entities} organisms exist, which is not the population"
    );
    let booked = census.dynasties.iter().map(|(&founder, &(_, count))| (founder, count));
    ensure!(booked.eq(living), "the population by founder has drifted from the truth");
    ensure!(
        census.dynasties.values().all(|(colour, _)| colour.is_valid()),
        "a founder's colour is out of range"
    );
    Ok(())
}

impl Simulation {
    pub fn population(&self) -> Population {
        self.world.resource::<Census>().population()
    }

    /// How many founders have living descendants, or live themselves.
    pub fn families(&self) -> u64 {
        self.world.resource::<Census>().dynasties.len() as u64
    }

    pub fn totals(&self) -> Totals {
        self.world.resource::<Census>().totals()
    }

    /// The births and deaths of the last step, in order. A new world lists its founders, and a
    /// restored one lists nothing until it steps.
    pub fn life_events(&self) -> &[LifeEvent] {
        &self.world.resource::<Census>().events
    }
}
