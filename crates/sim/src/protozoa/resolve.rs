//! Carries out the requests of Protozoa, one after another.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Action, Deed, Genome, Inbox, KIND, Mind, rules, spawn::Nursery};
use crate::{
    Account, Cause, Energy, OrganismId, Settings,
    cycle::Now,
    habitat::Habitat,
    organism::{Career, Census, DeathCause, Identity, Vitals},
    world::{Cell, Claims, Contents, Grid, Heading, Place},
};

const ACCOUNT: Account = Account::Protozoa;

/// Who may move into, or have a child on, each cell that was asked for.
#[derive(Resource, Default)]
pub(super) struct Contests(Claims);

/// Settles all that organisms do to each other at once, so that no turn order can favour anyone.
pub(super) fn gather_requests(
    protozoa: Query<(&Identity, &Vitals, &Mind)>,
    mut inboxes: Query<&mut Inbox>,
    mut contests: ResMut<Contests>,
    (grid, census, settings, now): (Res<Grid>, Res<Census>, Res<Settings>, Res<Now>),
    mut parents: Local<Vec<(Cell, OrganismId)>>,
) {
    let (claims, energy) = (&mut contests.0, &settings.protozoa.energy);
    claims.clear();
    parents.clear();
    for (identity, vitals, mind) in &protozoa {
        let Some(target) = mind.target else { continue };
        let neighbour = grid.entity(target, Contents::Organism(KIND));
        match (mind.deed, neighbour.and_then(|entity| inboxes.get_mut(entity).ok())) {
            (Deed::Act(Action::Attack), Some(mut inbox)) => {
                inbox.wounds += vitals.size.times(energy.attack_damage)
            }
            (Deed::Act(Action::Feed), Some(mut inbox)) => inbox.gifts += vitals.size.times(energy.feed_gift),
            (Deed::Act(Action::Move), _) => claims.stake(target, identity.id, *now),
            (Deed::Spawn, _) => {
                claims.stake(target, identity.id, *now);
                parents.push((target, identity.id));
            }
            _ => {}
        }
    }

    // The last places under the cap go by lot too.
    let room = u64::from(settings.protozoa.max_population).saturating_sub(census.living(KIND)) as usize;
    if parents.len() > room {
        parents.retain(|&(cell, id)| claims.won(cell, id));
        parents.sort_by_cached_key(|&(_, id)| Claims::priority(*now, id));
        parents.iter().skip(room).for_each(|&(cell, _)| claims.cancel(cell));
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    identity: &'static Identity,
    genome: &'static Genome,
    vitals: &'static mut Vitals,
    career: &'static mut Career,
    place: &'static mut Place,
    heading: &'static mut Heading,
    mind: &'static mut Mind,
    inbox: &'static mut Inbox,
}

/// Most turns touch nothing but the actor, its own cell and sums in the ledger. Their order cannot
/// show, so they are taken as they lie in memory, which is far faster. Meals, births and deaths
/// wait for id order.
pub(super) fn resolve(
    mut habitat: Habitat,
    mut protozoa: Query<(Entity, Actor)>,
    contests: Res<Contests>,
    mut nursery: ResMut<Nursery>,
    mut waiting: Local<Vec<(OrganismId, Entity, Option<DeathCause>)>>,
) {
    for (entity, mut actor) in &mut protozoa {
        if actor.mind.target.is_some() && matches!(actor.mind.deed, Deed::Spawn | Deed::Act(Action::Eat)) {
            waiting.push((actor.identity.id, entity, None));
        } else if let Some(death) = actor.take_turn(&contests.0, &mut nursery, &mut habitat) {
            waiting.push((actor.identity.id, entity, Some(death)));
        }
    }
    waiting.sort_unstable_by_key(|&(id, ..)| id);
    for (_, entity, death) in waiting.drain(..) {
        if let Ok((_, mut actor)) = protozoa.get_mut(entity)
            && let Some(cause) = death.or_else(|| actor.take_turn(&contests.0, &mut nursery, &mut habitat))
        {
            actor.die(cause, &mut habitat);
        }
    }
}

impl ActorItem<'_, '_> {
    /// Says what it dies of, if it does.
    fn take_turn(
        &mut self,
        claims: &Claims,
        nursery: &mut Nursery,
        habitat: &mut Habitat,
    ) -> Option<DeathCause> {
        // Its receiver was promised a share of this size, before any growth in this turn.
        let size_at_dawn = self.vitals.size;
        let mut worst_harm = self.pay_upkeep(habitat);
        self.mind.succeeded = match self.mind.deed {
            Deed::Act(action) => self.act(action, size_at_dawn, claims, habitat),
            Deed::Spawn => self.spawn(claims, nursery, habitat),
            Deed::Hatch => false,
        };
        if self.mind.deed == Deed::Spawn && self.mind.succeeded && worst_harm == DeathCause::Starvation {
            worst_harm = DeathCause::Childbirth;
        }
        (self.vitals.health <= Energy::ZERO).then_some(worst_harm)
    }

    /// Says what to blame should it die in this turn.
    fn pay_upkeep(&mut self, habitat: &mut Habitat) -> DeathCause {
        let Inbox { wounds, gifts } = std::mem::take(&mut *self.inbox);
        let (ph, costs) = (habitat.ph.at(self.place.cell()), &habitat.settings.protozoa.energy);
        let upkeep = rules::upkeep(&self.genome.traits, self.genome.tree.size(), self.vitals.size, ph, costs);
        self.pay(Cause::Thinking, upkeep.thinking, habitat);
        self.pay(Cause::HostilePh, upkeep.hostile_ph, habitat);
        self.pay(Cause::Wound, wounds, habitat);
        self.absorb(gifts, habitat);
        if wounds > upkeep.hostile_ph.max(upkeep.thinking) {
            DeathCause::Wounds
        } else if upkeep.hostile_ph > upkeep.thinking {
            DeathCause::HostilePh
        } else {
            DeathCause::Starvation
        }
    }

    /// Says whether the action had any effect.
    fn act(&mut self, action: Action, size_at_dawn: Energy, claims: &Claims, habitat: &mut Habitat) -> bool {
        let (size, target) = (self.vitals.size, self.mind.target);
        let (cause, cost) = rules::effort(action, size, &habitat.settings.protozoa.energy);
        self.pay(cause, cost, habitat);
        match action {
            Action::Chemosynthesis => {
                let healthy = rules::is_healthy(&self.genome.traits, habitat.ph.at(self.place.cell()));
                if healthy {
                    let made = size.times(habitat.settings.protozoa.energy.chemosynthesis);
                    habitat.ledger.gain(ACCOUNT, Cause::Chemosynthesis, made);
                    self.absorb(made, habitat);
                }
                healthy
            }
            Action::Eat => {
                let meal = target.map_or(Energy::ZERO, |cell| habitat.bite(cell, size, ACCOUNT));
                self.absorb(meal, habitat);
                meal > Energy::ZERO
            }
            Action::Move => {
                let Some(cell) = self.won_target(claims, habitat) else { return false };
                habitat.grid.relocate(&mut self.place, cell);
                self.career.travel(1);
                true
            }
            Action::TurnLeft | Action::TurnRight => {
                *self.heading =
                    if action == Action::TurnLeft { self.heading.left() } else { self.heading.right() };
                true
            }
            Action::Attack => target.is_some(),
            Action::Feed => {
                let gift = size_at_dawn.times(habitat.settings.protozoa.energy.feed_gift);
                self.vitals.health -= gift;
                let receiver = if target.is_some() { ACCOUNT } else { Account::Outside };
                habitat.ledger.transfer(ACCOUNT, receiver, Cause::Gift, gift);
                target.is_some()
            }
        }
    }

    fn spawn(&mut self, claims: &Claims, nursery: &mut Nursery, habitat: &mut Habitat) -> bool {
        let Some(cell) = self.won_target(claims, habitat) else { return false };
        self.vitals.health -= rules::spawn_health(&self.genome.traits);
        self.career.add_children(1);
        nursery.expect(self.identity, self.genome, cell, habitat);
        true
    }

    fn die(&self, cause: DeathCause, habitat: &mut Habitat) {
        let Vitals { health, size } = *self.vitals;
        habitat.ledger.gain(ACCOUNT, Cause::Overdraft, -health);
        habitat.ledger.lose(ACCOUNT, Cause::Decay, size - size.floor());
        habitat.bury(self.identity, self.place.cell(), cause);
        habitat.leave_food(self.place.cell(), size.floor(), ACCOUNT, Cause::Corpse);
    }

    fn won_target(&self, claims: &Claims, habitat: &Habitat) -> Option<Cell> {
        self.mind.target.filter(|&cell| claims.won(cell, self.identity.id) && habitat.grid.is_empty(cell))
    }

    fn pay(&mut self, cause: Cause, cost: Energy, habitat: &mut Habitat) {
        if cost > Energy::ZERO {
            self.vitals.health -= cost;
            habitat.ledger.lose(ACCOUNT, cause, cost);
        }
    }

    /// Takes in energy that is already booked, and grows by what it cannot hold.
    fn absorb(&mut self, energy: Energy, habitat: &mut Habitat) {
        self.vitals.health += energy;
        let fed = *self.vitals;
        if fed.health <= fed.size {
            return;
        }
        let (traits, cell) = (&self.genome.traits, self.place.cell());
        let grown = rules::grown(fed, traits, habitat.settings.protozoa.growth_factor);
        *self.vitals = grown;
        // A growth factor above a half adds more to body and health together than was absorbed.
        match fed.total() - grown.total() {
            waste if waste >= Energy::ZERO => habitat.ledger.lose(ACCOUNT, Cause::Waste, waste),
            shortfall => habitat.ledger.gain(ACCOUNT, Cause::FreeBody, -shortfall),
        }
        if grown.size > fed.size {
            habitat.grid.resize(cell, grown.size);
            habitat.ph.shift(cell, f64::from(traits.ph_effect) * grown.size.units());
        }
    }
}
