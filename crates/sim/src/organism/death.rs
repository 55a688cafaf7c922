//! Death, for every kind: what is owed, what becomes food, and what decays.

use crate::{
    Account, Cause, Energy,
    census::DeathCause,
    identity::{Identity, Vitals},
    quantities::Cell,
    world::Habitat,
};

/// What one that has died leaves.
pub(crate) struct Remains<M, C> {
    pub(crate) vitals: Vitals,
    /// What it had stored or held besides.
    pub(crate) reserves: Energy,
    /// Gives the part of the whole that becomes food.
    pub(crate) meat: M,
    /// Where that can lie, the likeliest cell first.
    pub(crate) cells: C,
}

impl Habitat<'_, '_> {
    /// Strikes off one that nobody has eaten whole, and books all of its energy. The caller has removed its entity.
    pub(crate) fn die(
        &mut self,
        identity: &Identity,
        cause: DeathCause,
        remains: Remains<impl FnOnce(Energy) -> Energy, impl IntoIterator<Item = Cell>>,
    ) {
        let Remains { vitals, reserves, meat, cells } = remains;
        // What it owes comes out of its body, or else from nowhere.
        let overdraft =
            (-vitals.health - vitals.size.only_if(self.settings.links.no_free_energy)).max(Energy::ZERO);
        self.ledger.gain(identity, Cause::Overdraft, overdraft);
        let whole = vitals.total() + overdraft + reserves;
        let mut meat = meat(whole).min(whole);
        self.ledger.lose(identity, Cause::Decay, whole - meat);
        let most =
            self.ledger.rates.convert(Energy::new(self.settings.food.max_value), Account::Food, identity);
        for cell in cells {
            if meat > Energy::ZERO && self.grid.is_empty(cell) {
                self.leave_food(cell, meat.min(most), identity, Cause::Corpse);
                meat -= meat.min(most);
            }
        }
        self.ledger.lose(identity, Cause::Decay, meat);
        self.census.bury(identity, cause);
    }

    /// The same for one that stands on `cell`, which is where its corpse lies.
    pub(crate) fn die_on(
        &mut self,
        cell: Cell,
        (identity, vitals): (&Identity, Vitals),
        cause: DeathCause,
        meat: impl FnOnce(Energy) -> Energy,
    ) {
        self.grid.remove(&mut self.commands, cell);
        self.die(identity, cause, Remains { vitals, reserves: Energy::ZERO, meat, cells: [cell] });
    }

    /// One that stands on `cell` is eaten whole. Says what that comes to in the unit of the `eater`.
    pub(crate) fn swallow(
        &mut self,
        cell: Cell,
        (prey, vitals): (&Identity, Vitals),
        eater: &Identity,
    ) -> Energy {
        self.grid.remove(&mut self.commands, cell);
        self.census.bury(prey, DeathCause::Eaten);
        self.ledger.transfer(prey, eater, Cause::Predation, vitals.total())
    }
}
