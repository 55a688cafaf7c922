//! Keeps a recording of any length within a size.

use tidepool_sim::Cycle;

/// What a chunk adds to the closing index, at most.
const INDEX_ENTRY_BYTES: u64 = 24;

/// One share of the budget.
pub(crate) struct Allowance {
    share: u64,
    spent: u64,
}

impl Allowance {
    /// How often the spacing doubles before the share is gone.
    const DOUBLINGS: u64 = 16;

    /// Takes a chunk of `bytes` out of the share, if it fits.
    pub(crate) fn spend(&mut self, bytes: usize) -> bool {
        let after = self.spent.saturating_add(bytes as u64 + INDEX_ENTRY_BYTES);
        self.spent = after.min(self.share);
        after <= self.share
    }

    fn is_spent(&self) -> bool {
        self.spent == self.share
    }

    /// Whether something due every `interval` cycles is still stored in `cycle`.
    pub(crate) fn keeps(&self, cycle: Cycle, interval: u32) -> bool {
        !self.is_spent() && cycle.0.is_multiple_of(u64::from(interval) << self.doublings())
    }

    /// How often the spacing has doubled so far.
    fn doublings(&self) -> u64 {
        (self.spent / (self.share / Self::DOUBLINGS).max(1)).min(Self::DOUBLINGS)
    }
}

/// The shares of a size budget. What they leave over is for the head and the closing chunks.
pub(crate) struct Budget {
    pub(crate) snapshots: Allowance,
    pub(crate) lineage: Allowance,
    pub(crate) log: Allowance,
}

impl Budget {
    /// Room for the settings, the last log and the closing chunks.
    const RESERVE: u64 = 16 << 10;

    pub(crate) fn new(bytes: Option<u64>) -> Self {
        let free = bytes.unwrap_or(u64::MAX).saturating_sub(Self::RESERVE);
        let percent = |percent: u64| Allowance { share: free / 100 * percent, spent: 0 };
        Self { snapshots: percent(45), lineage: percent(40), log: percent(15) }
    }
}
