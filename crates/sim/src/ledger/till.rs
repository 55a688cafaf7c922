//! Sums that are kept aside in a hot loop, and booked together afterwards.

use super::{Account, Cause, Ledger, Party};
use crate::Energy;

/// What one party has gained from outside the world and lost to it, by cause, in its own unit.
#[derive(Default)]
pub(crate) struct Till {
    gains: [i128; Cause::ALL.len()],
    losses: [i128; Cause::ALL.len()],
}

impl Till {
    #[inline(always)]
    pub(crate) fn gain(&mut self, cause: Cause, amount: Energy) {
        self.gains[cause as usize] += i128::from(amount.millionths());
    }

    #[inline(always)]
    pub(crate) fn lose(&mut self, cause: Cause, amount: Energy) {
        self.losses[cause as usize] += i128::from(amount.millionths());
    }
}

impl Ledger {
    pub(crate) fn empty(&mut self, till: &Till, party: impl Into<Party>) {
        let (party, outside): (Party, Party) = (party.into(), Account::Outside.into());
        for (&cause, (gain, loss)) in Cause::ALL.iter().zip(till.gains.into_iter().zip(till.losses)) {
            if gain != 0 {
                self.book(outside, party, cause, self.rates.worth(gain, party.0));
            }
            if loss != 0 {
                self.book(party, outside, cause, self.rates.worth(loss, party.0));
            }
        }
    }
}
