//! What a run's rows and extinctions tell when they are read in order.

use tidepool_sim::{Internal, Simulation, history::Row, organism::Extinction};

use super::{Event, Genealogy, events::Watch};

/// Which family sprang from which, and the notable events. It sees every row, so the thinning of a
/// long history takes nothing from it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chronicle {
    genealogy: Genealogy,
    watch: Watch,
}

impl Chronicle {
    pub fn genealogy(&self) -> &Genealogy {
        &self.genealogy
    }

    /// In order of cycle.
    pub fn events(&self) -> &[Event] {
        &self.watch.events
    }

    /// The same up to the run's `last` world, which need not fall on a row. `row` is its measure.
    pub fn closed_on(&self, last: &Simulation, row: &Row) -> Self {
        let mut closed = self.clone();
        // A preview shows the edits of the next cycle in this one.
        for mut waiting in last.family_extinctions().iter().copied().filter(|it| it.cycle > row.cycle) {
            waiting.cycle = row.cycle;
            closed.add_extinction(&waiting);
        }
        closed.genealogy.count(&last.living_families(), row.cycle);
        closed.watch.add_row(row);
        closed
    }

    pub(super) fn add_row(&mut self, row: &Row) {
        self.genealogy.count(&row.families, row.cycle);
        self.watch.add_row(row);
    }

    pub(super) fn add_extinction(&mut self, extinction: &Extinction) {
        self.genealogy.end(extinction);
        self.watch.add_extinction(extinction);
    }
}
