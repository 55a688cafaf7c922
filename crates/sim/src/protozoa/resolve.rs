//! Carries out the requests of Protozoa, one after another.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Action, Deed, Genome, Inbox, Mind, contests::Contests, rules, spawn::Nursery};
use crate::{
    Account, Cause, Energy, OrganismId,
    dice::Purpose,
    habitat::Habitat,
    organism::{Career, DeathCause, Identity, Vitals},
    world::{
        Cell, Claims, Heading, Place,
        gack::{Ground, Terrain},
    },
};

const ACCOUNT: Account = Account::Protozoa;
const WADING: Purpose = Purpose::named("protozoa.wading");

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    pub(super) identity: &'static Identity,
    pub(super) genome: &'static mut Genome,
    vitals: &'static mut Vitals,
    career: &'static mut Career,
    pub(super) place: &'static mut Place,
    heading: &'static mut Heading,
    mind: &'static mut Mind,
    inbox: &'static mut Inbox,
}

/// What is the same for every turn of a cycle.
struct Day<'a> {
    claims: &'a Claims,
    terrain: &'a Terrain,
    /// The share of midsummer's growth that there is.
    season: f64,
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
    let day = Day {
        claims: &contests.0,
        terrain: &terrain,
        season: habitat.settings.seasons.growth(habitat.now.cycle),
    };
    for (entity, mut actor) in &mut protozoa {
        if actor.mind.target.is_some() && matches!(actor.mind.deed, Deed::Spawn | Deed::Act(Action::Eat)) {
            waiting.push((actor.identity.id, entity, None));
        } else if let Some(death) = actor.take_turn(&day, &mut nursery, &mut habitat) {
            waiting.push((actor.identity.id, entity, Some(death)));
        }
    }
    waiting.sort_unstable_by_key(|&(id, ..)| id);
    for (_, entity, death) in waiting.drain(..) {
        if let Ok((_, mut actor)) = protozoa.get_mut(entity)
            && let Some(cause) = death.or_else(|| actor.take_turn(&day, &mut nursery, &mut habitat))
        {
            actor.die(cause, &mut habitat);
        }
    }
}

impl ActorItem<'_, '_> {
    /// Says what it dies of, if it does.
    fn take_turn(&mut self, day: &Day, nursery: &mut Nursery, habitat: &mut Habitat) -> Option<DeathCause> {
        if self.mind.deed == Deed::Act(Action::Feed) && habitat.settings.links.no_free_energy {
            self.give(*self.vitals, habitat);
        }
        // Its receiver was promised a share of these, before any growth in this turn.
        let at_dawn = *self.vitals;
        let mut worst_harm = self.pay_upkeep(habitat);
        self.mind.succeeded = match self.mind.deed {
            Deed::Act(action) => self.act(action, at_dawn, day, habitat),
            Deed::Spawn => self.spawn(day.claims, nursery, habitat),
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
        habitat.ledger.credit(self.identity, ACCOUNT, Cause::Gift, gifts);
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
    fn act(&mut self, action: Action, at_dawn: Vitals, day: &Day, habitat: &mut Habitat) -> bool {
        let (size, target) = (self.vitals.size, self.mind.target);
        let (cause, cost) = rules::effort(action, size, &habitat.settings.protozoa.energy);
        self.pay(cause, cost, habitat);
        match action {
            Action::Chemosynthesis => {
                let healthy = rules::is_healthy(&self.genome.traits, habitat.ph.at(self.place.cell()));
                if healthy {
                    let made = {
                        let (ground, energy) =
                            (day.terrain.at(self.place.cell()), &habitat.settings.protozoa.energy);
                        size.times(
                            rules::chemosynthesis(ground, self.mind.neighbours.into(), energy) * day.season,
                        )
                    };
                    habitat.ledger.gain(self.identity, Cause::Chemosynthesis, made);
                    self.absorb(made, habitat);
                }
                healthy
            }
            Action::Eat => {
                let meal = target.map_or(Energy::ZERO, |cell| habitat.bite(cell, size, self.identity));
                self.absorb(meal, habitat);
                meal > Energy::ZERO
            }
            Action::Move => self.walk(cost, day, habitat),
            Action::TurnLeft | Action::TurnRight => {
                *self.heading =
                    if action == Action::TurnLeft { self.heading.left() } else { self.heading.right() };
                true
            }
            Action::Attack => target.is_some(),
            Action::Feed => {
                if !habitat.settings.links.no_free_energy {
                    self.give(at_dawn, habitat);
                }
                target.is_some()
            }
        }
    }

    /// Where there is no overdraft this comes first, while what was promised is surely there.
    fn give(&mut self, at_dawn: Vitals, habitat: &mut Habitat) {
        let settings = &habitat.settings;
        let gift = rules::gift(at_dawn, &settings.protozoa.energy, settings.links.no_free_energy);
        self.vitals.health -= gift;
        let receiver = if self.mind.target.is_some() { ACCOUNT } else { Account::Outside };
        habitat.ledger.transfer(self.identity, receiver, Cause::Gift, gift);
    }

    /// A step is a whole cell or nothing, so Wet Gack slows it by making some steps fail.
    fn walk(&mut self, cost: Energy, day: &Day, habitat: &mut Habitat) -> bool {
        let Some(cell) = self.won_target(day.claims, habitat) else { return false };
        let (links, gack) = (&habitat.settings.links, &habitat.settings.gack);
        match day.terrain.at(cell) {
            Ground::Wet if !habitat.now.dice(self.identity.id, WADING).chance(1.0 / links.wading(gack)) => {
                return false;
            }
            Ground::Dry => self.pay(Cause::Moving, cost.times(links.toll(gack) - 1.0), habitat),
            _ => {}
        }
        habitat.grid.relocate(&mut self.place, cell);
        self.career.travel(1);
        true
    }

    fn spawn(&mut self, claims: &Claims, nursery: &mut Nursery, habitat: &mut Habitat) -> bool {
        let Some(cell) = self.won_target(claims, habitat) else { return false };
        let no_free_energy = habitat.settings.links.no_free_energy;
        let cost = rules::spawn_cost(&self.genome.traits, no_free_energy);
        if no_free_energy && cost > self.vitals.total() {
            return false;
        }
        self.vitals.health -= cost;
        self.career.add_children(1);
        nursery.expect(self.identity, &self.genome, cell, habitat);
        true
    }

    /// What it owes comes out of its corpse, or else from nowhere.
    pub(super) fn die(&self, cause: DeathCause, habitat: &mut Habitat) {
        let owed = (-self.vitals.health).max(Energy::ZERO);
        let overdraft = if habitat.settings.links.no_free_energy { Energy::ZERO } else { owed };
        let remains = self.vitals.total() + overdraft;
        habitat.ledger.gain(self.identity, Cause::Overdraft, overdraft);
        habitat.ledger.lose(self.identity, Cause::Decay, remains - remains.floor());
        habitat.bury(self.identity, self.place.cell(), cause);
        habitat.leave_food(self.place.cell(), remains.floor(), self.identity, Cause::Corpse);
    }

    fn won_target(&self, claims: &Claims, habitat: &Habitat) -> Option<Cell> {
        self.mind.target.filter(|&cell| claims.won(cell, self.identity.id) && habitat.grid.is_empty(cell))
    }

    fn pay(&mut self, cause: Cause, cost: Energy, habitat: &mut Habitat) {
        if cost > Energy::ZERO {
            let cost =
                if habitat.settings.links.no_free_energy { cost.min(self.vitals.total()) } else { cost };
            self.vitals.health -= cost;
            habitat.ledger.lose(self.identity, cause, cost);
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
        let mut grown = rules::grown(fed, traits, habitat.settings.protozoa.growth_factor);
        // A growth factor above a half adds more to body and health together than was absorbed.
        if habitat.settings.links.no_free_energy {
            grown.health = grown.health.min(fed.total() - grown.size);
        }
        *self.vitals = grown;
        match fed.total() - grown.total() {
            waste if waste >= Energy::ZERO => habitat.ledger.lose(self.identity, Cause::Waste, waste),
            shortfall => habitat.ledger.gain(self.identity, Cause::FreeBody, -shortfall),
        }
        if grown.size > fed.size {
            habitat.grid.resize(cell, grown.size);
            habitat.ph.shift(cell, f64::from(traits.ph_effect) * grown.size.units());
        }
    }
}
