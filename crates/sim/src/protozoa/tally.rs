//! Sums that are kept aside in a hot loop, and booked together afterwards.

use crate::{Cause, Energy, Ledger, ledger::Party};

/// What a turn can lose to the outside or gain from it.
#[derive(Clone, Copy)]
pub(super) enum Item {
    Thinking,
    HostilePh,
    Moving,
    Effort,
    Waste,
    Chemosynthesis,
    FreeBody,
}

/// No cost is over [`Energy::LIMIT`], so a batch's sums fit.
#[derive(Default)]
pub(super) struct Tally([Energy; 7]);

impl Tally {
    #[inline(always)]
    pub(super) fn add(&mut self, item: Item, amount: Energy) {
        self.0[item as usize] += amount;
    }

    #[inline(always)]
    pub(super) fn empty_into(self, ledger: &mut Ledger, party: impl Into<Party>) {
        let ([thinking, hostile_ph, moving, effort, waste, chemosynthesis, free_body], party) =
            (self.0, party.into());
        ledger.lose(party, Cause::Thinking, thinking);
        ledger.lose(party, Cause::HostilePh, hostile_ph);
        ledger.lose(party, Cause::Moving, moving);
        ledger.lose(party, Cause::Effort, effort);
        ledger.lose(party, Cause::Waste, waste);
        ledger.gain(party, Cause::Chemosynthesis, chemosynthesis);
        ledger.gain(party, Cause::FreeBody, free_body);
    }
}
