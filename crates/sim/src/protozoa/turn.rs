//! One Protozoan's turn.
//!
//! Which way a branch goes here is a toss-up from one organism to the next, and a wrong guess
//! costs the processor more than the arithmetic. So what every turn does is looked up in a table
//! and done always, with amounts of 0 where it does not apply.

use std::hint::select_unpredictable;

use super::{Action, Deed, EnergySettings, Genome, Inbox, Mind, rules, spawn::Nursery};
use crate::{
    Account, Cause, Energy,
    dice::Purpose,
    habitat::Habitat,
    ledger::Till,
    organism::{Career, DeathCause, Identity, Vitals},
    world::{
        Cell, Claims, Heading, Place,
        gack::{Ground, Terrain},
    },
};

const ACCOUNT: Account = Account::Protozoa;
const WADING: Purpose = Purpose::named("protozoa.wading");

/// What a deed does whether or not it has a target.
#[derive(Clone, Copy)]
struct Routine {
    cause: Cause,
    /// Times size.
    cost: f64,
    /// Clockwise.
    eighths: i32,
}

impl Routine {
    const IDLE: Self = Self { cause: Cause::Effort, cost: 0.0, eighths: 0 };

    fn of(action: Action, energy: &EnergySettings) -> Self {
        let (cause, cost) = rules::effort(action, energy);
        let eighths = 2 * (i32::from(action == Action::TurnRight) - i32::from(action == Action::TurnLeft));
        Self { cause, cost, eighths }
    }
}

/// What is the same for every turn of a cycle.
pub(super) struct Day<'a> {
    claims: &'a Claims,
    terrain: &'a Terrain,
    energy: EnergySettings,
    growth_factor: f64,
    no_free_energy: bool,
    /// The share of midsummer's growth that there is.
    season: f64,
    /// By action, and last for any other deed.
    routines: [Routine; Action::ALL.len() + 1],
}

impl<'a> Day<'a> {
    pub(super) fn new(claims: &'a Claims, terrain: &'a Terrain, habitat: &Habitat) -> Self {
        let (settings, energy) = (&habitat.settings, &habitat.settings.protozoa.energy);
        let routine = |at| Action::ALL.get(at).map_or(Routine::IDLE, |&action| Routine::of(action, energy));
        Self {
            claims,
            terrain,
            energy: energy.clone(),
            growth_factor: settings.protozoa.growth_factor,
            no_free_energy: settings.links.no_free_energy,
            season: settings.seasons.growth(habitat.now.cycle),
            routines: std::array::from_fn(routine),
        }
    }

    fn routine(&self, deed: Deed) -> Routine {
        self.routines[if let Deed::Act(action) = deed { action as usize } else { Action::ALL.len() }]
    }
}

pub(super) struct Turn<'a> {
    pub(super) identity: &'a Identity,
    pub(super) genome: &'a Genome,
    pub(super) vitals: &'a mut Vitals,
    pub(super) career: &'a mut Career,
    pub(super) place: &'a mut Place,
    pub(super) heading: &'a mut Heading,
    pub(super) mind: &'a mut Mind,
    pub(super) inbox: &'a mut Inbox,
}

impl Turn<'_> {
    /// Says what it dies of, if it does.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        day: &Day,
        till: &mut Till,
        nursery: &mut Nursery,
        habitat: &mut Habitat,
    ) -> Option<DeathCause> {
        let (deed, cell, niche) = (self.mind.deed, self.place.cell(), self.genome.traits.niche());
        let gift = if deed == Deed::Act(Action::Feed) { self.give(day, habitat) } else { Energy::ZERO };
        let mut stress = niche.stress(habitat.ph.at(cell));
        let upkeep = rules::upkeep(self.genome.tree.size(), self.vitals.size, stress, &day.energy);
        self.pay(Cause::Thinking, upkeep.thinking, day, till);
        self.pay(Cause::HostilePh, upkeep.hostile_ph, day, till);
        let wounds = self.inbox.wounds;
        if wounds + self.inbox.gifts > Energy::ZERO {
            self.open_inbox(day, till, habitat);
            stress = niche.stress(habitat.ph.at(cell));
        }

        self.vitals.health -= gift;

        let (routine, size) = (day.routine(deed), self.vitals.size);
        self.pay(routine.cause, size.times(routine.cost), day, till);
        *self.heading = self.heading.turned(routine.eighths);
        let makes = (deed == Deed::Act(Action::Chemosynthesis)) & (stress == 0.0);
        let gain = rules::chemosynthesis(day.terrain.at(cell), self.mind.neighbours.into(), &day.energy);
        let made = select_unpredictable(makes, size.times(gain * day.season), Energy::ZERO);
        till.gain(Cause::Chemosynthesis, made);
        self.absorb(made, day, till, habitat);
        self.mind.succeeded = makes | (routine.eighths != 0);

        if let Some(target) = self.mind.target {
            self.mind.succeeded = self.reach(target, day, till, nursery, habitat);
        }
        (self.vitals.health <= Energy::ZERO)
            .then(|| upkeep.blame(wounds, deed == Deed::Spawn && self.mind.succeeded))
    }

    #[cold]
    fn open_inbox(&mut self, day: &Day, till: &mut Till, habitat: &mut Habitat) {
        let Inbox { wounds, gifts } = std::mem::take(self.inbox);
        self.pay(Cause::Wound, wounds, day, till);
        habitat.ledger.credit(self.identity, ACCOUNT, Cause::Gift, gifts);
        self.absorb(gifts, day, till, habitat);
    }

    /// Its receiver was promised a share of what it is now, before any growth in this turn. Says
    /// what it has yet to pay: with no overdraft it pays at once, while it surely has that much.
    #[cold]
    fn give(&mut self, day: &Day, habitat: &mut Habitat) -> Energy {
        let gift = rules::gift(*self.vitals, &day.energy, day.no_free_energy);
        let paid = if day.no_free_energy { gift } else { Energy::ZERO };
        self.vitals.health -= paid;
        let receiver = if self.mind.target.is_some() { ACCOUNT } else { Account::Outside };
        habitat.ledger.transfer(self.identity, receiver, Cause::Gift, gift);
        gift - paid
    }

    /// Does what its deed does to `target`, and says whether that had any effect.
    #[inline(never)]
    fn reach(
        &mut self,
        target: Cell,
        day: &Day,
        till: &mut Till,
        nursery: &mut Nursery,
        habitat: &mut Habitat,
    ) -> bool {
        let won = || day.claims.won(target, self.identity.id) && habitat.grid.is_empty(target);
        match self.mind.deed {
            Deed::Act(Action::Move) => won() && self.walk(target, day, till, habitat),
            Deed::Spawn => won() && self.spawn(target, day, nursery, habitat),
            Deed::Act(Action::Eat) => {
                let meal = habitat.bite(target, self.vitals.size, self.identity);
                self.absorb(meal, day, till, habitat);
                meal > Energy::ZERO
            }
            // Attacks and gifts are in their receivers' inboxes already.
            _ => true,
        }
    }

    /// A step is a whole cell or nothing, so Wet Gack slows it by making some steps fail.
    fn walk(&mut self, cell: Cell, day: &Day, till: &mut Till, habitat: &mut Habitat) -> bool {
        let (links, gack) = (&habitat.settings.links, &habitat.settings.gack);
        match day.terrain.at(cell) {
            Ground::Wet if !habitat.now.dice(self.identity.id, WADING).chance(1.0 / links.wading(gack)) => {
                return false;
            }
            Ground::Dry => {
                let toll = self.vitals.size.times(day.energy.move_cost).times(links.toll(gack) - 1.0);
                self.pay(Cause::Moving, toll, day, till);
            }
            _ => {}
        }
        habitat.grid.relocate(self.place, cell);
        self.career.travel(1);
        true
    }

    fn spawn(&mut self, cell: Cell, day: &Day, nursery: &mut Nursery, habitat: &mut Habitat) -> bool {
        let cost = rules::spawn_cost(&self.genome.traits, day.no_free_energy);
        if day.no_free_energy && cost > self.vitals.total() {
            return false;
        }
        self.vitals.health -= cost;
        self.career.add_children(1);
        nursery.expect(self.identity, self.genome, cell, habitat);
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

    #[inline(always)]
    fn pay(&mut self, cause: Cause, cost: Energy, day: &Day, till: &mut Till) {
        let cost = if day.no_free_energy { cost.min(self.vitals.total()) } else { cost };
        self.vitals.health -= cost;
        till.lose(cause, cost);
    }

    /// Takes in energy that is already booked, and grows by what it cannot hold.
    #[inline(always)]
    fn absorb(&mut self, energy: Energy, day: &Day, till: &mut Till, habitat: &mut Habitat) {
        let (traits, fed) =
            (&self.genome.traits, Vitals { health: self.vitals.health + energy, ..*self.vitals });
        let mut grown = rules::grown(fed, traits, day.growth_factor);
        // A growth factor above a half adds more to body and health together than was absorbed.
        if day.no_free_energy {
            grown.health = grown.health.min(fed.total() - grown.size);
        }
        *self.vitals = grown;
        let waste = fed.total() - grown.total();
        till.lose(Cause::Waste, waste.max(Energy::ZERO));
        till.gain(Cause::FreeBody, (-waste).max(Energy::ZERO));
        if grown.size > fed.size {
            habitat.grid.resize(self.place.cell(), grown.size);
            habitat.ph.shift(self.place.cell(), f64::from(traits.ph_effect) * grown.size.units());
        }
    }
}
