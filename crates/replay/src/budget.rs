//! Keeps a recording of any length within a size.

use tidepool_sim::Cycle;

/// The size budget of a recording that the user did not ask for by name.
pub const DEFAULT_BUDGET: u64 = 512 << 20;

/// What a chunk adds to the closing index, at most.
const INDEX_ENTRY_BYTES: u64 = 24;

/// One share of the budget. As it is spent, the spacing of what it pays for doubles again and again.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    share: u64,
    spent: u64,
    thrift: Thrift,
}

/// When the spacing doubles.
#[derive(Clone, Copy)]
enum Thrift {
    /// With each quarter of what is left. The longest gap, and so the slowest seek, then grows little faster than the run.
    Steady,
    /// With each sixteenth of the last third, for what is best kept whole for as long as can be.
    Late,
}

impl Allowance {
    const DOUBLINGS: u64 = 16;

    /// Takes a chunk of `bytes` out of the share, if it fits. If not, the share is closed.
    pub(crate) fn spend(&mut self, bytes: usize) -> bool {
        let after = self.spent.saturating_add(bytes as u64 + INDEX_ENTRY_BYTES);
        self.spent = after.min(self.share);
        after <= self.share
    }

    /// Whether something due every `interval` cycles is still stored in `cycle`.
    pub(crate) fn keeps(&self, cycle: Cycle, interval: u32) -> bool {
        self.spent < self.share && cycle.0.is_multiple_of(u64::from(interval) * u64::from(self.spacing()))
    }

    /// How many times wider than usual the spacing is now.
    pub(crate) fn spacing(&self) -> u32 {
        let doublings = match self.thrift {
            Thrift::Steady => {
                let stages = std::iter::successors(Some(self.share), |left| Some(left - left / 4)).skip(1);
                stages
                    .take(Self::DOUBLINGS as usize)
                    .take_while(|&left| self.share - self.spent < left)
                    .count() as u64
            }
            Thrift::Late => {
                let stage = (self.share / 3 / Self::DOUBLINGS).max(1);
                self.spent.saturating_sub(self.share / 3 * 2).div_ceil(stage)
            }
        };
        1 << doublings.min(Self::DOUBLINGS)
    }
}

/// The shares of a size budget.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) snapshots: Allowance,
    pub(crate) lineage: Allowance,
    /// Rows and hashes.
    pub(crate) history: Allowance,
    /// Empty logs, which say how far the run has come.
    pub(crate) marks: Allowance,
}

impl Budget {
    /// Room for the settings, the last log and the closing chunks.
    const RESERVE: u64 = 16 << 10;

    pub(crate) fn new(bytes: Option<u64>) -> Self {
        let free = bytes.unwrap_or(u64::MAX).saturating_sub(Self::RESERVE);
        let percent = |percent: u64, thrift| Allowance { share: free / 100 * percent, spent: 0, thrift };
        Self {
            snapshots: percent(55, Thrift::Steady),
            lineage: percent(30, Thrift::Late),
            history: percent(10, Thrift::Late),
            marks: percent(5, Thrift::Late),
        }
    }

    /// Whether `cycle` is still to have its snapshot, or at least its hash.
    pub(crate) fn wants_state(&self, cycle: Cycle, interval: u32) -> bool {
        self.snapshots.keeps(cycle, interval) || self.history.keeps(cycle, interval)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_with_three_times_the_snapshots_that_fit_has_no_gap_over_sixteen_intervals() {
        let mut snapshots = Budget::new(Some(DEFAULT_BUDGET)).snapshots;
        let bytes = (3 * snapshots.share / 1_000) as usize;
        let kept =
            Vec::from_iter((0..=1_000).filter(|&at| snapshots.keeps(Cycle(at), 1) && snapshots.spend(bytes)));
        let widest = kept.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        assert!(kept[80] == 80 && widest <= 16 && kept[kept.len() - 1] > 1_000 - 16, "{kept:?}");
    }
}
