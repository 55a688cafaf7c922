//! The history of a whole run, thinned to a bounded size for display.

use tidepool_sim::{Cycle, history::Row};

/// Rows in order of cycle. Whenever there are too many, every other one goes.
pub struct History {
    rows: Vec<Row>,
    /// Only cycles that are multiples of this are kept.
    stride: u64,
    interval: u64,
}

impl History {
    pub const MAX_ROWS: usize = 1024;

    /// About 8 MB. Rows that list many families are thinned sooner, down to [`Self::FEWEST_ROWS`].
    const MAX_FAMILIES: usize = 150_000;
    const FEWEST_ROWS: usize = 128;

    /// For a run with a row every `interval` cycles.
    pub fn new(interval: u32) -> Self {
        Self { rows: Vec::new(), stride: interval.into(), interval: interval.into() }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The start of the run. Its next rows come as densely as in a run of that length.
    pub(crate) fn up_to(&self, end: Cycle) -> Self {
        let rows = self.rows[..self.rows.partition_point(|row| row.cycle <= end)].to_vec();
        let thinning = (end.0 / self.interval / Self::MAX_ROWS as u64 + 1).next_power_of_two();
        Self { rows, stride: self.stride.min(self.interval * thinning), interval: self.interval }
    }

    pub fn push(&mut self, row: &Row) {
        if !row.cycle.0.is_multiple_of(self.stride)
            || self.rows.last().is_some_and(|last| last.cycle >= row.cycle)
        {
            return;
        }
        self.rows.push(row.clone());
        while self.is_too_large() {
            self.stride = self.stride.saturating_mul(2);
            self.rows.retain(|row| row.cycle.0.is_multiple_of(self.stride));
        }
    }

    fn is_too_large(&self) -> bool {
        let families: usize = self.rows.iter().map(|row| row.families.len()).sum();
        self.rows.len() > Self::MAX_ROWS
            || (families > Self::MAX_FAMILIES && self.rows.len() >= 2 * Self::FEWEST_ROWS)
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{Settings, Simulation};

    use super::*;

    #[test]
    fn rows_that_list_many_families_are_thinned_sooner() {
        let kept = |founders: u32| {
            let mut settings = Settings::default();
            settings.protozoa.founders = founders;
            let (mut row, mut history) = (Simulation::new(&settings, 1).unwrap().measure(), History::new(1));
            for cycle in 0..1_000 {
                row.cycle = Cycle(cycle);
                history.push(&row);
            }
            history.rows().len()
        };
        assert_eq!([10, 1_000].map(kept), [1_000, 250]);
    }
}
