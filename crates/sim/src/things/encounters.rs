//! Fusion, predation and Fission, in that order and before anyone moves.

use bevy::prelude::*;

use super::{
    Action, Deed, Genome, KIND, Trait, Urge,
    actor::{Actor, ActorItem},
    chronicle::Chronicle,
    land::Land,
    spawn::{Litter, Nursery, Parent},
    stats,
};
use crate::{
    Account, Cause, Energy,
    dice::Purpose,
    habitat::Habitat,
    organism::{DeathCause, Dwellers, Identity},
    world::{Cell, Claims, Contents, gack::Terrain},
};

const ACCOUNT: Account = Account::Things;
const POUNCE: Purpose = Purpose::named("things.pounce");

struct Encounters<'a, 'w, 's, 'h, 'i> {
    things: Query<'w, 's, Actor>,
    others: Dwellers<'w, 's, Genome>,
    habitat: &'a mut Habitat<'h, 'i>,
    terrain: &'a Terrain,
    nursery: &'a mut Nursery,
    chronicle: &'a mut Chronicle,
}

/// Turns go by lot, so that age decides neither a duel nor the last place under the cap.
pub(super) fn meet(
    (things, others): (Query<Actor>, Dwellers<Genome>),
    mut habitat: Habitat,
    terrain: Res<Terrain>,
    (mut nursery, mut chronicle): (ResMut<Nursery>, ResMut<Chronicle>),
) {
    let eager =
        things.iter().filter(|one| one.mind.urge.is_some() || one.mind.deed == Deed::Act(Action::Hunt));
    let mut turns: Vec<_> =
        eager.map(|one| (Claims::priority(*habitat.now, one.identity.id), one.place.cell())).collect();
    turns.sort_unstable_by_key(|&(priority, _)| priority);

    let mut all = Encounters {
        things,
        others,
        habitat: &mut habitat,
        terrain: &terrain,
        nursery: &mut nursery,
        chronicle: &mut chronicle,
    };
    for stage in [Encounters::fuse, Encounters::hunt, Encounters::divide] {
        for &(_, cell) in &turns {
            stage(&mut all, cell);
        }
    }
}

/// Each stage takes the cell of a Thing, which may have been eaten, and gives `None` if nothing
/// comes of it. A Thing that finds no mate or no room goes on to do what its tree chose.
impl Encounters<'_, '_, '_, '_, '_> {
    fn fuse(&mut self, cell: Cell) -> Option<()> {
        let suitor = self.thing_on(cell)?;
        let one = self.things.get(suitor).ok()?;
        if one.mind.urge != Some(Urge::Fuse) || !self.has_room_for(2) {
            return None;
        }
        let willing = |&mate: &Entity| {
            self.things.get(mate).is_ok_and(|mate| {
                mate.mind.urge == Some(Urge::Fuse)
                    && mate.live.has(Trait::Thing) == one.live.has(Trait::Thing)
            })
        };
        let neighbours = self.land().touching(cell, *one.heading).filter_map(|next| self.thing_on(next));
        let (mate, cradles) = neighbours.filter(willing).find_map(|mate| {
            let mut free = self.cradles(suitor).chain(self.cradles(mate));
            let first = free.next()?;
            Some((mate, [first, free.find(|&second| second != first)?]))
        })?;

        let mut pair = self.things.get_many_mut([suitor, mate]).ok()?;
        let (given, energy) = stats::fusion_shares(pair.each_ref().map(|parent| parent.vitals.health));
        // The richer parent bears what rounding loses.
        let waste = [given[0] + given[1] - energy - energy, Energy::ZERO];
        let parents = [0, 1].map(|side| {
            let wasted = waste[side ^ usize::from(given[0] < given[1])];
            pair[side].pay(Cause::Waste, wasted, self.habitat);
            pair[side].give_birth(Deed::Fuse, 2, given[side] - wasted, self.habitat)
        });
        self.nursery.expect(Litter::Fusion(Box::new(parents), cradles), energy, self.habitat);
        Some(())
    }

    fn hunt(&mut self, cell: Cell) -> Option<()> {
        let hunter = self.thing_on(cell)?;
        let one = self.things.get(hunter).ok()?;
        if one.mind.deed != Deed::Act(Action::Hunt) || !one.live.has(Trait::Thing) {
            return None;
        }
        let ahead = self.land().prey_ahead(cell, *one.heading)?;
        let (identity, chance) = (*one.identity, self.habitat.settings.links.things_eat_protozoa);
        let meal = match self.thing_on(ahead) {
            Some(prey) => self.eat_thing(prey, &identity)?,
            None if !self.habitat.now.dice(identity.id, POUNCE).chance(chance) => return None,
            None => self.habitat.devour(ahead, &identity, &self.others)?,
        };
        let mut hunter = self.things.get_mut(hunter).ok()?;
        hunter.eat(meal, self.habitat);
        hunter.mind.succeeded = true;
        Some(())
    }

    fn eat_thing(&mut self, prey: Entity, hunter: &Identity) -> Option<Energy> {
        let prey = self.things.get(prey).ok()?;
        self.habitat.bury(prey.identity, prey.place.cell(), DeathCause::Eaten);
        self.chronicle.kills += 1;
        Some(self.habitat.ledger.transfer(prey.identity, hunter, Cause::Predation, prey.vitals.total()))
    }

    fn divide(&mut self, cell: Cell) -> Option<()> {
        let entity = self.thing_on(cell)?;
        if self.things.get(entity).ok()?.mind.urge != Some(Urge::Divide) || !self.has_room_for(1) {
            return None;
        }
        let cradle = self.cradles(entity).next()?;
        let mut one = self.things.get_mut(entity).ok()?;
        let energy = stats::fission_share(one.vitals.health);
        let parent = one.give_birth(Deed::Divide, 1, energy, self.habitat);
        self.nursery.expect(Litter::Fission(Box::new(parent), cradle), energy, self.habitat);
        Some(())
    }

    fn land(&self) -> Land<'_> {
        Land::new(&self.habitat.grid, self.terrain, &self.habitat.settings)
    }

    fn thing_on(&self, cell: Cell) -> Option<Entity> {
        self.habitat.grid.entity(cell, Contents::Organism(KIND))
    }

    fn has_room_for(&self, children: u64) -> bool {
        let expected = self.habitat.census.living(KIND) + self.nursery.children() + children;
        expected <= self.habitat.settings.things.max_population.into()
    }

    /// The cells that `parent` could step onto, from behind it to ahead, so that a child is
    /// seldom in its way or in its jaws. It must tolerate their ground, or whole lines would live
    /// stranded there and never pay for the tolerance.
    fn cradles(&self, parent: Entity) -> impl Iterator<Item = Cell> {
        self.things.get(parent).into_iter().flat_map(move |one| {
            let (cell, heading, traits) = (one.place.cell(), *one.heading, one.live.traits);
            let turns = [4, 3, -3, 2, -2, 1, -1, 0].into_iter();
            let free =
                turns.filter_map(move |eighths| self.land().way(cell, heading.turned(eighths), traits));
            free.filter(move |&cradle| traits.tolerate(self.terrain.at(cradle)))
        })
    }
}

impl ActorItem<'_, '_> {
    /// Spawning takes the place of whatever its tree chose.
    fn give_birth(&mut self, deed: Deed, children: u32, energy: Energy, habitat: &mut Habitat) -> Parent {
        habitat.ledger.transfer(self.identity, ACCOUNT, Cause::Birth, energy);
        self.vitals.health -= energy;
        self.career.add_children(children);
        (self.mind.deed, self.mind.urge, self.mind.succeeded) = (deed, None, true);
        Parent { identity: *self.identity, genome: self.genome.clone(), lineage: self.mind.lineage.clone() }
    }
}
