//! The turn of one Protozoan that has to do with another, or with another cell.

use super::{
    Action, Deed, Genome, Habits, Inbox, Mind,
    day::Day,
    rules,
    spawn::Nursery,
    till::{Item, Till},
};
use crate::{
    Account, Cause, Energy,
    dice::Purpose,
    habitat::Habitat,
    organism::{Career, DeathCause, Identity, Vitals},
    world::{Cell, Heading, Place, gack::Ground},
};

const ACCOUNT: Account = Account::Protozoa;
const WADING: Purpose = Purpose::named("protozoa.wading");

pub(super) struct Turn<'a> {
    pub(super) identity: &'a Identity,
    pub(super) genome: &'a Genome,
    pub(super) habits: &'a Habits,
    pub(super) vitals: &'a mut Vitals,
    pub(super) career: &'a mut Career,
    pub(super) place: &'a mut Place,
    pub(super) heading: &'a mut Heading,
    pub(super) mind: &'a mut Mind,
    pub(super) inbox: &'a mut Inbox,
}

impl Turn<'_> {
    /// Says what it dies of, if it does.
    pub(super) fn take(
        &mut self,
        day: &Day,
        till: &mut Till,
        nursery: &mut Nursery,
        habitat: &mut Habitat,
    ) -> Option<DeathCause> {
        let (deed, cell, wounds) = (self.mind.deed, self.place.cell(), self.inbox.wounds);
        let gift = if deed == Deed::Act(Action::Feed) { self.give(day, habitat) } else { Energy::ZERO };
        let upkeep = day.pay_upkeep(self.vitals, self.habits.thinking, self.mind.stress, till);
        if !self.inbox.is_empty() {
            self.open_inbox(day, till, habitat);
        }
        self.vitals.health -= gift;
        if day.work(self.vitals, day.begin(self.heading, self.mind, cell), self.habits.max_size, till) {
            habitat.note_growth(cell, self.vitals.size, self.habits);
        }
        if let Some(target) = self.mind.target {
            self.mind.succeeded = self.reach(target, day, till, nursery, habitat);
        }
        (self.vitals.health <= Energy::ZERO)
            .then(|| upkeep.blame(wounds, deed == Deed::Spawn && self.mind.succeeded))
    }

    fn open_inbox(&mut self, day: &Day, till: &mut Till, habitat: &mut Habitat) {
        let Inbox { wounds, gifts } = std::mem::take(self.inbox);
        habitat.ledger.lose(self.identity, Cause::Wound, day.charge(self.vitals, wounds));
        habitat.ledger.credit(self.identity, ACCOUNT, Cause::Gift, gifts);
        self.absorb(gifts, day, till, habitat);
        self.mind.stress = self.habits.niche.stress(habitat.ph.at(self.place.cell()));
    }

    /// Its receiver was promised a share of what it is now, before any growth in this turn. Says
    /// what it has yet to pay: with no overdraft it pays at once, while it surely has that much.
    fn give(&mut self, day: &Day, habitat: &mut Habitat) -> Energy {
        let gift = rules::gift(*self.vitals, &day.energy, day.no_free_energy);
        let paid = if day.no_free_energy { gift } else { Energy::ZERO };
        self.vitals.health -= paid;
        let receiver = if self.mind.target.is_some() { ACCOUNT } else { Account::Outside };
        habitat.ledger.transfer(self.identity, receiver, Cause::Gift, gift);
        gift - paid
    }

    /// Does what its deed does to `target`, and says whether that had any effect.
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
                till.add(Item::Moving, day.charge(self.vitals, toll));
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

    fn absorb(&mut self, energy: Energy, day: &Day, till: &mut Till, habitat: &mut Habitat) {
        if day.absorb(self.vitals, energy, self.habits.max_size, till) {
            habitat.note_growth(self.place.cell(), self.vitals.size, self.habits);
        }
    }
}
