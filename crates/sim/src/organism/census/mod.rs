//! Who is alive, in id order, and the count of all births and deaths.

mod plugin;
mod species;
mod strains;

use std::collections::BTreeMap;

use bevy::{
    ecs::query::{QueryState, ReadOnlyQueryData},
    prelude::*,
};
use serde::{Deserialize, Serialize};

pub(crate) use plugin::CensusPlugin;
pub(crate) use species::SpeciesPlugin;
pub(crate) use strains::{Strains, StrainsPlugin};

use super::{
    BrainKind, DeathCause, Extinction, Family, Heritable, Identity, Kind, LifeEvent, OrganismId, Population,
    Roster, Species, family::Families,
};
use crate::{Cause, Cycle, Energy, Simulation, genome::Genome, habitat::Habitat};

/// Counts since the world began, over all kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Organisms with no parent.
    pub founders: u64,
    /// Without founders.
    pub births: u64,
    /// Of every cause.
    pub deaths: u64,
    /// The population at the start of each cycle, summed.
    pub organism_steps: u64,
}

/// Where a new organism comes from.
pub(crate) enum Origin<'a> {
    /// With the source of its energy.
    Founder(Species, Cause),
    Child(&'a Identity, Option<&'a Identity>),
    /// A child that is bred from outside, with the source of its energy.
    Heir(&'a Identity, Option<&'a Identity>, Cause),
}

impl<'a> Origin<'a> {
    /// Of one that arrives from outside. A child of one parent has that one twice.
    pub(crate) fn of(parents: Option<&'a [Identity; 2]>, (species, cause): (Species, Cause)) -> Self {
        match parents {
            Some([first, second]) => Self::Heir(first, Some(second).filter(|it| it.id != first.id), cause),
            None => Self::Founder(species, cause),
        }
    }

    pub(crate) fn species(&self) -> Species {
        match *self {
            Self::Founder(species, _) => species,
            Self::Child(first, _) | Self::Heir(first, ..) => first.species,
        }
    }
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
    families: Families,
    #[serde(skip)]
    species: species::Counts,
    #[serde(skip)]
    events: Vec<LifeEvent>,
    #[serde(skip)]
    extinctions: Vec<Extinction>,
    /// Whether any net may be alive. Without one, some work can be skipped.
    #[serde(skip)]
    pub(super) has_nets: bool,
    /// Of the followed organism, if it was born in this cycle.
    #[serde(skip)]
    birth_genome: Option<Genome>,
}

impl Habitat<'_, '_> {
    /// Gives a new organism that holds `worth` its identity. The caller books what a child's
    /// parents pay, makes its entity and [enrols](Census::enrol) that.
    pub(crate) fn admit<G: Heritable>(&mut self, origin: Origin, genome: &G, worth: Energy) -> Identity {
        let (census, born, kind, species) = (&mut *self.census, self.now.cycle, G::KIND, origin.species());
        census.last_id += 1;
        let id = OrganismId(census.last_id);
        let mut join =
            |parent| census.families.join((id, species, born), parent, genome, &self.roster[species]);
        let identity = match origin {
            Origin::Founder(_, source) => {
                let identity = Identity {
                    id,
                    kind,
                    species,
                    founder: id,
                    family: join(None),
                    parents: [None; 2],
                    born,
                    generation: 0,
                };
                census.kinds[kind as usize].founders += 1;
                census.species.found(id, species);
                self.ledger.gain(&identity, source, worth);
                identity
            }
            Origin::Child(first, second) | Origin::Heir(first, second, _) => {
                let (family, generation) = (join(Some(first.family)), first.generation.saturating_add(1));
                let parents = [Some(first.id), second.map(|parent| parent.id)];
                let identity = Identity { id, family, parents, born, generation, ..*first };
                census.kinds[kind as usize].births += 1;
                if let Origin::Heir(.., source) = origin {
                    self.ledger.gain(&identity, source, worth);
                } else {
                    census.species.deliver(species);
                    self.ledger.credit(&identity, species.into(), Cause::Birth, worth);
                }
                identity
            }
        };
        census.has_nets |= genome.brain().net().is_some();
        if id == self.ledger.followed() {
            census.birth_genome = Some(Genome::of(genome));
        }
        census.events.push(LifeEvent::Born { id, kind, parents: identity.parents });
        identity
    }
}

impl Census {
    /// Enrols an organism, new or from a snapshot. They must come in id order.
    pub(crate) fn enrol(&mut self, id: OrganismId, species: Species, entity: Entity) {
        self.species.enrol(species);
        let tally = &mut self.kinds[species.kind() as usize];
        tally.roll.push((id, Some(entity)));
        tally.living += 1;
    }

    /// Records a death. The caller despawns the entity and books the energy.
    pub(crate) fn bury(&mut self, identity: &Identity, cause: DeathCause) {
        let tally = &mut self.kinds[identity.kind as usize];
        let entity = tally.position(identity.id).and_then(|at| tally.roll[at].1.take());
        debug_assert!(entity.is_some(), "organism {} died twice", identity.id);
        tally.living -= 1;
        *tally.deaths.entry(cause).or_default() += 1;
        self.species.bury(identity.species, cause);
        self.families.leave(identity.family);
        self.events.push(LifeEvent::Died { id: identity.id, cause });
    }

    /// Ends `cycle`: forgets the dead, and the families that they leave empty.
    pub(crate) fn strike_off_the_dead(&mut self, cycle: Cycle) {
        for tally in self.kinds.iter_mut().filter(|tally| tally.living != tally.roll.len() as u64) {
            tally.roll.retain(|(_, entity)| entity.is_some());
        }
        self.families.strike_off_the_extinct(|family| self.extinctions.push(Extinction { cycle, family }));
    }

    pub(crate) fn living(&self, kind: Kind) -> u64 {
        self.kinds[kind as usize].living
    }

    /// How many of `kind` a snapshot's counts say are alive, before any is enrolled.
    pub(super) fn survivors(&self, kind: Kind) -> u64 {
        let tally = &self.kinds[kind as usize];
        (tally.founders + tally.births).saturating_sub(tally.deaths())
    }

    pub(crate) fn last_id(&self) -> OrganismId {
        OrganismId(self.last_id)
    }

    pub(super) fn events(&self) -> &[LifeEvent] {
        &self.events
    }

    pub(super) fn family(&self, id: OrganismId) -> Option<&Family> {
        self.families.get(id)
    }

    /// Whether `kind` has ever lived in this world.
    pub(crate) fn has_known(&self, kind: Kind) -> bool {
        self.kinds[kind as usize].founders > 0
    }

    /// A condition for the systems of `kind`, which need not run in a world that has never had any.
    pub(crate) fn knows(kind: Kind) -> impl Fn(Res<Self>) -> bool + Copy {
        move |census| census.has_known(kind)
    }

    pub(crate) fn may_have_nets(&self) -> bool {
        self.has_nets
    }

    /// About how many trees' worth of deciding the living of `kind` take.
    pub(crate) fn deciding_load(&self, kind: Kind, roster: &Roster) -> u64 {
        const TREES_IN_A_NET: u64 = 6;
        let nets = roster.of_kind(kind).filter(|(_, own)| own.brain(kind).0 == BrainKind::Net);
        self.living(kind) + (TREES_IN_A_NET - 1) * nets.map(|(species, _)| self.members(species)).sum::<u64>()
    }

    /// The turns to pass to [`Self::call`], to visit a kind in id order while the census changes.
    pub(crate) fn turns(&self, kind: Kind) -> std::ops::Range<usize> {
        0..self.kinds[kind as usize].roll.len()
    }

    /// Whose turn it is, unless they have died in this cycle.
    pub(crate) fn call(&self, kind: Kind, turn: usize) -> Option<Entity> {
        self.kinds[kind as usize].roll[turn].1
    }

    /// The living of one kind, in id order.
    pub(crate) fn roll(&self, kind: Kind) -> impl Iterator<Item = (OrganismId, Entity)> {
        self.kinds[kind as usize].roll.iter().filter_map(|&(id, entity)| Some((id, entity?)))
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

    fn largest_families(&self, most: usize) -> Vec<Family> {
        self.families.largest(most, |species| self.members(species))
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
}

impl Simulation {
    /// How many of each kind are alive.
    pub fn population(&self) -> Population {
        self.world.resource::<Census>().population()
    }

    /// How many families have a living member.
    pub fn families(&self) -> u64 {
        self.world.resource::<Census>().families.count() as u64
    }

    /// The family with this id, if it has a living member.
    #[inline]
    pub fn family(&self, id: OrganismId) -> Option<Family> {
        self.world.resource::<Census>().family(id).copied()
    }

    /// Every family that has a living member, in id order.
    pub fn living_families(&self) -> Vec<Family> {
        self.world.resource::<Census>().largest_families(usize::MAX)
    }

    /// The families that died out in the last step, in id order.
    #[doc(hidden)]
    pub fn family_extinctions(&self) -> &[Extinction] {
        &self.world.resource::<Census>().extinctions
    }

    /// What the [followed](Self::follow) organism was born with, if that was in the last step. It may
    /// have mutated or died since.
    #[doc(hidden)]
    pub fn birth_genome(&self) -> Option<&Genome> {
        self.world.resource::<Census>().birth_genome.as_ref()
    }

    /// How many of `kind` have died of each cause so far.
    pub fn deaths(&self, kind: Kind) -> impl Iterator<Item = (DeathCause, u64)> {
        self.world.resource::<Census>().kinds[kind as usize]
            .deaths
            .iter()
            .map(|(&cause, &count)| (cause, count))
    }

    /// Founders, births, deaths and work since cycle 0.
    pub fn totals(&self) -> Totals {
        self.world.resource::<Census>().totals()
    }

    /// The births and deaths of the last step, in order. A new world lists its founders, and a
    /// restored one lists nothing until it steps.
    pub fn life_events(&self) -> &[LifeEvent] {
        &self.world.resource::<Census>().events
    }
}
