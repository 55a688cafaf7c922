//! Every row of a run's history: as it is stored, or else by running its cycle again.

use std::{
    collections::VecDeque,
    io::{self, Read, Seek},
};

use tidepool_replay::Recording;
use tidepool_sim::{
    Cycle, Simulation,
    history::{Row, keep_measures_of},
};

use crate::LabError;

/// Which rows are wanted.
pub(crate) struct Rows<'a> {
    /// It has a row whatever the interval.
    pub(crate) last: Cycle,
    /// The world of that cycle, if it can be had.
    pub(crate) last_world: Option<&'a Simulation>,
    /// A row that is not stored is only wanted this many cycles after the one before.
    pub(crate) spacing: u64,
    /// Says what a stored row lacks that its reader needs.
    pub(crate) lack: fn(&Row) -> Option<&'static str>,
}

impl Rows<'_> {
    /// Gives notes on what neither the recording nor its rules could supply.
    pub(crate) fn each<R: Read + Seek>(
        &self,
        recording: &mut Recording<R>,
        mut visit: impl FnMut(Row) -> io::Result<()>,
    ) -> Result<Vec<String>, LabError> {
        let (interval, mut stored) = (u64::from(recording.settings().history.interval), Stored::default());
        let (mut from, mut wanted_from) = (Cycle(0), Cycle(0));
        let (mut rerun, mut gaps) = (None::<Simulation>, Gaps::default());
        while from <= self.last {
            let next_stored = stored.next_cycle(recording, from)?.unwrap_or(self.last);
            let due = wanted_from.0.checked_next_multiple_of(interval).map_or(self.last, Cycle);
            let cycle = due.min(next_stored).min(self.last);
            let row = stored.rows.pop_front_if(|row| row.cycle == cycle);
            let lack = row.as_ref().map_or(Some("rows are missing"), self.lack);
            let world = match (lack, &mut rerun) {
                _ if cycle == self.last => self.last_world,
                (Some(_), Some(world)) if recording.can_reach(cycle) => {
                    recording.advance(world, cycle)?;
                    Some(&*world)
                }
                (Some(_), none) if recording.can_reach(cycle) => {
                    Some(&*none.insert(recording.world_at(cycle)?))
                }
                _ => None,
            };
            from = cycle.plus(1);
            wanted_from = cycle.plus(self.spacing.max(1));
            match (world, lack, row) {
                (Some(world), _, stored) => visit(measured(world, stored))?,
                (None, lack, Some(row)) => {
                    lack.into_iter().for_each(|lack| gaps.add(lack, cycle, cycle));
                    visit(row)?;
                }
                (None, lack, None) => {
                    // No cycle can be reached before the next snapshot.
                    let snapshot = recording.snapshots().find(|&snapshot| snapshot > cycle);
                    wanted_from = snapshot.unwrap_or(self.last).min(next_stored).min(self.last).max(from);
                    lack.into_iter().for_each(|lack| gaps.add(lack, cycle, wanted_from.minus(1)));
                }
            }
        }
        Ok(gaps.notes(recording))
    }
}

/// With every family.
fn measured(world: &Simulation, stored: Option<Row>) -> Row {
    let mut row = world.measure();
    row.families = world.living_families();
    stored.iter().for_each(|stored| keep_measures_of(&mut row, stored));
    row
}

/// The stored rows that are next in line.
#[derive(Default)]
struct Stored {
    rows: VecDeque<Row>,
    are_the_last: bool,
}

impl Stored {
    fn next_cycle<R: Read + Seek>(
        &mut self,
        recording: &mut Recording<R>,
        from: Cycle,
    ) -> Result<Option<Cycle>, LabError> {
        // Only a damaged recording has its rows out of order.
        while self.rows.pop_front_if(|row| row.cycle < from).is_some() {}
        if self.rows.is_empty() && !self.are_the_last {
            self.rows = recording.rows_from(from)?.into();
            self.are_the_last = self.rows.is_empty();
        }
        Ok(self.rows.front().map(|row| row.cycle))
    }
}

/// Each thing that is lacking, with the first and the last cycle that it is lacking in.
#[derive(Default)]
struct Gaps(Vec<(&'static str, Cycle, Cycle)>);

impl Gaps {
    fn add(&mut self, lack: &'static str, first: Cycle, last: Cycle) {
        match self.0.iter_mut().find(|(known, ..)| *known == lack) {
            Some((.., until)) => *until = last,
            None => self.0.push((lack, first, last)),
        }
    }

    fn notes<R: Read + Seek>(self, recording: &Recording<R>) -> Vec<String> {
        let note = |(lack, first, last): (&str, Cycle, Cycle)| {
            let place = if first == last {
                format!("at cycle {first}")
            } else {
                format!("between cycles {first} and {last}")
            };
            let version = recording.rules().at(first);
            format!(
                "{place} {lack}: the recording holds no more, and cycles of rules version {version} cannot be recomputed"
            )
        };
        self.0.into_iter().map(note).collect()
    }
}
