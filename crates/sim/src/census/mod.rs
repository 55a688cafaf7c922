//! Who is alive, in id order, and the count of all births and deaths.

mod events;
mod family;
mod plugin;
pub(crate) mod species;
pub(crate) mod strains;

use std::collections::BTreeMap;

use bevy::{
    ecs::query::{QueryState, ReadOnlyQueryData},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    Cause, Cycle, Kind, OrganismId, Population, Species,
    identity::{Colour, Extinction, Family, Genome, Identity},
    settings::{BrainKind, Roster},
};
use family::Families;

pub use events::{DeathCause, LifeEvent};
pub(crate) use family::Likeness;
pub(crate) use plugin::plugin;
pub(crate) use strains::Strains;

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
    pub(crate) extinctions: Vec<Extinction>,
    /// Whether any net may be alive. Without one, some work can be skipped.
    #[serde(skip)]
    pub(crate) has_nets: bool,
    /// Of the followed organism, if it was born in this cycle.
    #[serde(skip)]
    pub(crate) birth_genome: Option<Genome>,
}

impl Census {
    /// Numbers a newborn and finds its family, which is a new one if it is over `distance` from its parent's.
    pub(crate) fn admit(
        &mut self,
        origin: &Origin,
        born: Cycle,
        looks: (Likeness, Colour),
        distance: f64,
    ) -> Identity {
        self.last_id += 1;
        let (id, species, kind) = (OrganismId(self.last_id), origin.species(), origin.species().kind());
        let mut join = |parent| self.families.join((id, species, born), parent, looks, distance);
        let identity = match *origin {
            Origin::Founder(..) => {
                let family = join(None);
                self.kinds[kind as usize].founders += 1;
                self.species.found(id, species);
                Identity { id, kind, species, founder: id, family, parents: [None; 2], born, generation: 0 }
            }
            Origin::Child(first, second) | Origin::Heir(first, second, _) => {
                let (family, generation) = (join(Some(first.family)), first.generation.saturating_add(1));
                let parents = [Some(first.id), second.map(|parent| parent.id)];
                self.kinds[kind as usize].births += 1;
                Identity { id, family, parents, born, generation, ..*first }
            }
        };
        if let Origin::Child(..) = origin {
            self.species.deliver(species);
        }
        self.events.push(LifeEvent::Born { id, kind, parents: identity.parents });
        identity
    }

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

    pub(crate) fn events(&self) -> &[LifeEvent] {
        &self.events
    }

    pub(crate) fn family(&self, id: OrganismId) -> Option<&Family> {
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

    pub(crate) fn families(&self) -> u64 {
        self.families.count() as u64
    }

    pub(crate) fn deaths(&self, kind: Kind) -> impl Iterator<Item = (DeathCause, u64)> {
        self.kinds[kind as usize].deaths.iter().map(|(&cause, &count)| (cause, count))
    }

    pub(crate) fn largest_families(&self, most: usize) -> Vec<Family> {
        self.families.largest(most, |species| self.members(species))
    }

    pub(crate) fn population(&self) -> Population {
        let [protozoa, things, creatures] = self.kinds.each_ref().map(|tally| tally.living);
        Population { protozoa, things, creatures }
    }

    pub(crate) fn totals(&self) -> Totals {
        let sum = |count: fn(&Tally) -> u64| self.kinds.iter().map(count).sum();
        Totals {
            founders: sum(|tally| tally.founders),
            births: sum(|tally| tally.births),
            deaths: sum(Tally::deaths),
            organism_steps: self.organism_steps,
        }
    }
}
