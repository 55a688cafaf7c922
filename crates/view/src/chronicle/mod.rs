//! What the rows of history tell when they are read in order: which family sprang from which, and
//! the notable events. Each row is read once, so a frame costs no more in a long run.

mod events;
mod genealogy;
mod list;
mod tree_layout;
mod tree_window;

use tidepool_sim::{Cycle, history::Row};

pub(crate) use events::Event;
use events::Watch;
pub(crate) use genealogy::Genealogy;
pub(crate) use list::show_events;
pub(crate) use tree_window::FamilyTree;

/// An opened recording is read over several frames, about this many families in each.
const FAMILIES_A_FRAME: usize = 20_000;

#[derive(Default)]
pub(crate) struct Chronicle {
    pub(crate) genealogy: Genealogy,
    watch: Watch,
    last: Option<Row>,
}

impl Chronicle {
    /// Reads on in `rows`, and says whether it has reached their end.
    pub(crate) fn read(&mut self, rows: &[Row]) -> bool {
        let unread = &rows[rows.partition_point(|row| Some(row.cycle) <= self.read_to())..];
        let mut work = 0;
        let count = unread.iter().take_while(|row| {
            work += row.families.len().min(FAMILIES_A_FRAME - 1) + 1;
            work <= FAMILIES_A_FRAME
        });
        let now = &unread[..count.count()];
        for row in now {
            self.genealogy.add(row);
            self.watch.add(row);
        }
        if let Some(last) = now.last() {
            self.last = Some(last.clone());
        }
        now.len() == unread.len()
    }

    /// After an edit or a switch of timeline, starts again unless what it has read still stands.
    pub(crate) fn check_against(&mut self, rows: &[Row]) {
        if self
            .last
            .as_ref()
            .is_some_and(|last| rows.iter().rfind(|row| row.cycle == last.cycle) != Some(last))
        {
            *self = Self::default();
        }
    }

    pub(crate) fn read_to(&self) -> Option<Cycle> {
        self.last.as_ref().map(|row| row.cycle)
    }

    /// In order of cycle.
    pub(crate) fn events(&self) -> &[Event] {
        &self.watch.events
    }
}
