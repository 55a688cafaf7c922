//! The history of a whole run, for display: its rows, thinned to a bounded size, and its chronicle.
//!
//! It is the same whether the run was played, cut short by a branch, or read from its recording.

mod chronicle;
mod events;
mod genealogy;

use std::io::{Read, Seek};

use tidepool_sim::{Cycle, Internal, Simulation, history::Row, organism::Extinction};

use crate::{Recording, RecordingError};

pub use chronicle::Chronicle;
pub use events::{Event, Happening};
pub use genealogy::{FamilyRecord, Genealogy};

/// Rows in order of cycle. Whenever there are too many, every other one goes.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    rows: Vec<Row>,
    chronicle: Chronicle,
    /// Of the last row that it was given, and of the last extinction.
    latest: [Option<Cycle>; 2],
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
        let (rows, chronicle, latest) = Default::default();
        Self { rows, chronicle, latest, stride: interval.into(), interval: interval.into() }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// The last cycle of which it has been told anything.
    pub fn reach(&self) -> Option<Cycle> {
        self.latest[0].max(self.latest[1])
    }

    /// Takes in the cycle that `world` has just run, unless it has already.
    pub(crate) fn record(&mut self, world: &Simulation) {
        if self.reach() >= Some(world.cycle()) {
            return;
        }
        world.family_extinctions().iter().for_each(|extinction| self.push_extinction(extinction));
        world.history_row().into_iter().for_each(|row| self.push(row));
    }

    /// Reads on in `recording`, up to `until`. `spare` rows stand in for any that it lacks.
    pub(crate) fn read<R: Read + Seek>(
        &mut self,
        recording: &mut Recording<R>,
        until: Cycle,
        spare: &[Row],
    ) -> Result<(), RecordingError> {
        let (reach, mut extinctions) = (self.reach(), Vec::new());
        let is_new = |it: &Extinction| reach < Some(it.cycle) && it.cycle <= until;
        // Whatever stops this stops the rows too.
        let _ = recording.each_extinction(|it| extinctions.extend(Some(it).filter(is_new)));
        let (mut extinctions, mut spare) = (extinctions.iter().peekable(), spare.iter().peekable());
        let mut push = |history: &mut Self, row: &Row| {
            while let Some(extinction) = extinctions.next_if(|it| it.cycle <= row.cycle) {
                history.push_extinction(extinction);
            }
            history.push(row);
        };
        let read = recording.each_row(|row| {
            if row.cycle <= until {
                while let Some(missing) = spare.next_if(|spare| spare.cycle < row.cycle) {
                    push(self, missing);
                }
                push(self, &row);
            }
        });
        extinctions.for_each(|extinction| self.push_extinction(extinction));
        read
    }

    /// The history of the run up to `end`. Thinning and the chronicle cannot be wound back, so
    /// `read` gives a new one the run's recordings, with the rows that are at hand as spares.
    pub(crate) fn up_to(&self, end: Cycle, read: impl FnOnce(&mut Self, &[Row])) -> Self {
        if self.reach() <= Some(end) {
            return self.clone();
        }
        let spare = &self.rows[..self.rows.partition_point(|row| row.cycle <= end)];
        let mut history = Self::new(self.interval as u32);
        read(&mut history, spare);
        spare.iter().for_each(|row| history.push(row));
        history
    }

    fn push_extinction(&mut self, extinction: &Extinction) {
        self.latest[1] = Some(extinction.cycle);
        self.chronicle.add_extinction(extinction);
    }

    pub fn push(&mut self, row: &Row) {
        if self.latest[0] >= Some(row.cycle) {
            return;
        }
        self.latest[0] = Some(row.cycle);
        self.chronicle.add_row(row);
        if !row.cycle.0.is_multiple_of(self.stride) {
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
