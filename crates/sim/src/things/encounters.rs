//! Predation, Fusion and Fission.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Deed, KIND, Trait, Urge,
    actor::{Actor, Table, Things},
    chronicle::Chronicle,
    genome::Genome,
    land::{Land, favoured_side},
    spawn::{Litter, Nursery, Parent},
    stats,
};
use crate::{
    Cause, Energy, Species,
    dice::Purpose,
    identity::Identity,
    organism::{Attacks, GridOrganisms, Lots},
    quantities::Cell,
    world::{Contents, Habitat, gack::Terrain},
};

const POUNCE: Purpose = Purpose::named("things.pounce");

/// What the turns of Things change, besides the habitat.
#[derive(SystemParam)]
pub(crate) struct Herd<'w, 's> {
    pub(super) things: Things<'w, 's>,
    pub(super) others: GridOrganisms<'w, 's, Genome>,
    pub(super) nursery: ResMut<'w, Nursery>,
    pub(super) chronicle: ResMut<'w, Chronicle>,
    pub(super) attacks: Res<'w, Attacks>,
}

pub(super) struct Encounters<'a, 't, 'w, 's, 'h, 'i> {
    pub(super) things: &'a mut Table<'t>,
    pub(super) others: &'a GridOrganisms<'w, 's, Genome>,
    pub(super) nursery: &'a mut Nursery,
    pub(super) chronicle: &'a mut Chronicle,
    pub(super) habitat: &'a mut Habitat<'h, 'i>,
    pub(super) terrain: &'a Terrain,
    pub(super) lots: Lots,
}

/// Each gives `None` if nothing comes of it.
impl Encounters<'_, '_, '_, '_, '_, '_> {
    /// A Thing that finds no mate or no room goes on to do what its tree chose.
    pub(super) fn spawn(&mut self, parent: Entity) -> Option<()> {
        let born = match self.things.get(parent)?.mind.urge? {
            Urge::Fuse => self.fuse(parent),
            Urge::Divide => self.divide(parent),
        };
        // Its turn is over, so nobody can fuse with it now.
        self.things.get_mut(parent)?.mind.urge = None;
        born
    }

    /// Of the willing Things that touch `suitor`, the one with the lowest lot, and two cells for children.
    fn mate(&self, suitor: Entity) -> Option<(Entity, [Cell; 2])> {
        let one = self.things.get(suitor)?;
        if one.mind.urge != Some(Urge::Fuse) || !self.habitat.has_room_for(one.identity.species, 2) {
            return None;
        }
        let offer = |mate: Entity| {
            let other = self.things.get(mate)?;
            if other.mind.urge != Some(Urge::Fuse)
                || other.live.has(Trait::Thing) != one.live.has(Trait::Thing)
            {
                return None;
            }
            let mut free = self.cradles(suitor).chain(self.cradles(mate));
            let first = free.next()?;
            Some((self.lots.lot(other.identity.id), mate, [first, free.find(|&second| second != first)?]))
        };
        let offers = self
            .land(one.identity.species)
            .touching(one.place.cell())
            .filter_map(|next| offer(self.thing_on(next)?));
        offers.min_by_key(|&(lot, ..)| lot).map(|(_, mate, cradles)| (mate, cradles))
    }

    fn fuse(&mut self, suitor: Entity) -> Option<()> {
        let (mate, cradles) = self.mate(suitor)?;
        let energies = [self.things.get(suitor)?.vitals.health, self.things.get(mate)?.vitals.health];
        let (given, energy) = stats::fusion_shares(energies);
        // The richer parent bears what rounding loses.
        let waste = [given[0] + given[1] - energy - energy, Energy::ZERO];
        let mut give = |side: usize, parent: Entity| {
            let (mut parent, wasted) =
                (self.things.get_mut(parent)?, waste[side ^ usize::from(given[0] < given[1])]);
            parent.pay(Cause::Waste, wasted, self.habitat);
            Some(parent.give_birth(Deed::Fuse, 2, given[side] - wasted, self.habitat))
        };
        let parents = [give(0, suitor)?, give(1, mate)?];
        self.nursery.expect(Litter::Fusion(Box::new(parents), cradles), energy, self.habitat);
        Some(())
    }

    /// A hunter that can fuse does that instead, in its next turn.
    pub(super) fn hunt(&mut self, hunter: Entity) -> Option<()> {
        let one = self.things.get(hunter)?;
        let cell = one.place.cell();
        if self.thing_on(cell) != Some(hunter) || self.mate(hunter).is_some() {
            return None;
        }
        let ahead = self.land(one.identity.species).prey_ahead(cell, *one.heading)?;
        let (identity, settings) = (*one.identity, &self.habitat.roster[one.identity]);
        let misses = |chance: f64| {
            let chance = self.habitat.grid.chance_in_crowd(chance, ahead, settings.links.confusion);
            chance < 1.0 && !self.habitat.now.dice(identity.id, POUNCE).chance(chance)
        };
        let meal = match (self.habitat.grid.contents(ahead), self.thing_on(ahead)) {
            (Contents::Food, _) => {
                let room = one.live.max_energy - one.vitals.health;
                self.habitat.bite(ahead, room, &identity)
            }
            (_, Some(_)) if misses(settings.things.catch_chance) => return None,
            (_, Some(prey)) => self.eat_thing(prey, &identity)?,
            (_, None) if misses(settings.links.things_eat_protozoa) => return None,
            (_, None) => self.habitat.devour(ahead, &identity, self.others)?,
        };
        let mut hunter = self.things.get_mut(hunter)?;
        hunter.eat(meal, self.habitat);
        hunter.mind.succeeded = true;
        Some(())
    }

    fn eat_thing(&mut self, prey: Entity, hunter: &Identity) -> Option<Energy> {
        let prey = self.things.get(prey)?;
        self.chronicle.kills += 1;
        Some(self.habitat.swallow(prey.place.cell(), (prey.identity, *prey.vitals), hunter))
    }

    fn divide(&mut self, entity: Entity) -> Option<()> {
        if !self.habitat.has_room_for(self.things.get(entity)?.identity.species, 1) {
            return None;
        }
        let birth_site = self.cradles(entity).next()?;
        let mut one = self.things.get_mut(entity)?;
        let energy = stats::fission_share(one.vitals.health);
        let parent = one.give_birth(Deed::Divide, 1, energy, self.habitat);
        self.nursery.expect(Litter::Fission(Box::new(parent), birth_site), energy, self.habitat);
        Some(())
    }

    fn land(&self, species: Species) -> Land<'_> {
        Land::new(&self.habitat.grid, self.terrain, species, &self.habitat.roster)
    }

    fn thing_on(&self, cell: Cell) -> Option<Entity> {
        self.habitat.grid.entity(cell, Contents::Organism(KIND))
    }

    /// The cells that `parent` could step onto, from behind it to ahead, so that a child is
    /// seldom in its way or in its jaws. It must tolerate their ground, or whole lines would live
    /// stranded there and never pay for the tolerance.
    fn cradles(&self, parent: Entity) -> impl Iterator<Item = Cell> {
        self.things.get(parent).into_iter().flat_map(move |one| {
            let (cell, heading, traits) = (one.place.cell(), *one.heading, one.live.traits);
            let side = favoured_side(self.lots, one.identity.id);
            let turns = [4, 3, -3, 2, -2, 1, -1, 0].into_iter().map(move |eighths| eighths * side);
            let free = turns.filter_map(move |eighths| {
                self.land(one.identity.species).way(cell, heading.turned(eighths), traits)
            });
            free.filter(move |&birth_site| traits.tolerate(self.terrain.at(birth_site)))
        })
    }
}

impl Actor<'_> {
    /// Spawning takes the place of whatever its tree chose.
    fn give_birth(&mut self, deed: Deed, children: u32, energy: Energy, habitat: &mut Habitat) -> Parent {
        habitat.ledger.transfer(self.identity, self.identity.species, Cause::Birth, energy);
        self.vitals.health -= energy;
        self.career.add_children(children);
        // Each parent brings one child's share.
        habitat.census.expect(self.identity.species, 1);
        (self.mind.deed, self.mind.urge, self.mind.succeeded) = (deed, None, true);
        Parent { identity: *self.identity, genome: self.genome.clone(), lineage: self.mind.lineage.clone() }
    }
}
