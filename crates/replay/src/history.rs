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
        while self.rows.len() > Self::MAX_ROWS {
            self.stride = self.stride.saturating_mul(2);
            self.rows.retain(|row| row.cycle.0.is_multiple_of(self.stride));
        }
    }
}
