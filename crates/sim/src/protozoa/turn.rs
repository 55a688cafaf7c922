//! What one Protozoan does that has to do with another, or with another cell.

use super::{
    Action, Deed, Inbox, Mind,
    compiled::CompiledGenome,
    day::{Day, Metabolism},
    genome::Genome,
    rules,
    spawn::Nursery,
    tally::Tally,
};
use crate::{
    Account, Cause, Energy,
    census::DeathCause,
    dice::Purpose,
    identity::{Career, Identity, Vitals},
    organism::Wound,
    quantities::{Cell, Ground, Heading},
    world::{Habitat, Place, gack::Terrain},
};

const WADING: Purpose = Purpose::named("protozoa.wading");

pub(super) struct Turn<'a> {
    pub(super) identity: &'a Identity,
    pub(super) genome: &'a Genome,
    pub(super) compiled: &'a CompiledGenome,
    pub(super) vitals: &'a mut Vitals,
    pub(super) career: &'a mut Career,
    pub(super) place: &'a mut Place,
    pub(super) heading: &'a mut Heading,
    pub(super) mind: &'a mut Mind,
    pub(super) inbox: &'a mut Inbox,
}

impl Turn<'_> {
    /// Its upkeep and its routine, with the attacks and gifts that it gives and gets.
    pub(super) fn take(&mut self, day: &Day, habitat: &mut Habitat) {
        let (mut tally, cell) = (Tally::default(), self.place.cell());
        let gift =
            if self.mind.deed == Deed::Act(Action::Feed) { self.give(day, habitat) } else { Energy::ZERO };
        let upkeep = day.pay_upkeep(self.vitals, self.compiled.thinking, self.mind.stress, &mut tally);
        if !self.inbox.is_empty() {
            self.mind.wounded = self.inbox.wounds > upkeep.hostile_ph.max(upkeep.thinking);
            self.open_inbox(&mut tally, habitat);
        }
        self.vitals.health -= gift;
        if day.work(self.vitals, day.begin(self.heading, self.mind, cell), self.compiled.max_size, &mut tally)
        {
            habitat.note_growth(cell, self.vitals.size, self.compiled);
        }
        tally.empty_into(&mut habitat.ledger, self.identity);
    }

    fn open_inbox(&mut self, tally: &mut Tally, habitat: &mut Habitat) {
        let Inbox { wounds, gifts } = std::mem::take(self.inbox);
        let credit = self.vitals.credit(habitat.settings.links.no_free_energy);
        habitat.wound(self.identity, self.vitals, Wound { force: wounds, credit, ..Wound::default() });
        habitat.ledger.credit(self.identity, self.identity.species.into(), Cause::Gift, gifts);
        self.absorb(gifts, tally, habitat);
        self.mind.stress = self.compiled.niche.stress(habitat.ph.at(self.place.cell()));
    }

    /// Its receiver was promised a share of what it is now, before any growth in this turn. Says
    /// what it has yet to pay: with no overdraft it pays at once, while it surely has that much.
    fn give(&mut self, day: &Day, habitat: &mut Habitat) -> Energy {
        let gift = rules::gift(*self.vitals, &day.energy, day.metabolism.no_free_energy);
        let paid = if day.metabolism.no_free_energy { gift } else { Energy::ZERO };
        self.vitals.health -= paid;
        let receiver =
            if self.mind.target.is_some() { self.identity.species.into() } else { Account::Outside };
        habitat.ledger.transfer(self.identity, receiver, Cause::Gift, gift);
        gift - paid
    }

    /// Moves to its target, has a child there or eats from it, unless another has come first.
    pub(super) fn contend(&mut self, terrain: &Terrain, nursery: &mut Nursery, habitat: &mut Habitat) {
        let Some(target) = self.mind.target else { return };
        self.mind.succeeded = match self.mind.deed {
            Deed::Act(Action::Eat) => {
                habitat.roster.eats(self.identity.species).food && self.eat(target, habitat)
            }
            _ if !habitat.grid.is_empty(target) => false,
            Deed::Spawn => self.spawn(target, nursery, habitat),
            _ => self.walk(target, terrain.at(target), habitat),
        };
        if self.vitals.health <= Energy::ZERO {
            self.perish(habitat);
        }
    }

    fn eat(&mut self, cell: Cell, habitat: &mut Habitat) -> bool {
        let meal = habitat.bite(cell, self.vitals.size, self.identity);
        self.digest(meal, habitat);
        meal > Energy::ZERO
    }

    /// Takes in a meal that is already booked to it.
    pub(super) fn digest(&mut self, meal: Energy, habitat: &mut Habitat) {
        let mut tally = Tally::default();
        self.absorb(meal, &mut tally, habitat);
        tally.empty_into(&mut habitat.ledger, self.identity);
    }

    /// A step is a whole cell or nothing, so Wet Gack slows it by making some steps fail.
    fn walk(&mut self, cell: Cell, ground: Ground, habitat: &mut Habitat) -> bool {
        let settings = &habitat.roster[self.identity];
        let (links, gack) = (&settings.links, &settings.gack);
        match ground {
            Ground::Wet if !habitat.now.dice(self.identity.id, WADING).chance(1.0 / links.wading(gack)) => {
                return false;
            }
            Ground::Dry => {
                let toll =
                    self.vitals.size.times(settings.protozoa.energy.move_cost).times(links.toll(gack) - 1.0);
                habitat.ledger.lose(
                    self.identity,
                    Cause::Moving,
                    Metabolism::of(settings).charge(self.vitals, toll),
                );
            }
            _ => {}
        }
        habitat.grid.relocate(self.place, cell);
        self.career.travel(1);
        true
    }

    fn spawn(&mut self, cell: Cell, nursery: &mut Nursery, habitat: &mut Habitat) -> bool {
        let no_free_energy = habitat.roster[self.identity].links.no_free_energy;
        let cost = rules::spawn_cost(&self.genome.traits, no_free_energy);
        if !habitat.has_room_for(self.identity.species, 1) || (no_free_energy && cost > self.vitals.total()) {
            return false;
        }
        self.vitals.health -= cost;
        self.career.add_children(1);
        nursery.expect(self.identity, self.genome, cell, habitat);
        true
    }

    /// It has no health left at the end of its turn.
    pub(super) fn perish(&self, habitat: &mut Habitat) {
        let Mind { deed, succeeded, stress, wounded, .. } = *self.mind;
        let upkeep = rules::upkeep(
            self.compiled.thinking,
            self.vitals.size,
            stress,
            &habitat.roster[self.identity].protozoa.energy,
        );
        self.die(upkeep.blame(wounded, deed == Deed::Spawn && succeeded), habitat);
    }

    /// Its corpse is worth whole units.
    pub(super) fn die(&self, cause: DeathCause, habitat: &mut Habitat) {
        habitat.die_on(self.place.cell(), (self.identity, *self.vitals), cause, Energy::floor);
    }

    fn absorb(&mut self, energy: Energy, tally: &mut Tally, habitat: &mut Habitat) {
        if Metabolism::of(&habitat.roster[self.identity]).absorb(
            self.vitals,
            energy,
            self.compiled.max_size,
            tally,
        ) {
            habitat.note_growth(self.place.cell(), self.vitals.size, self.compiled);
        }
    }
}
