//! What the scheduled edits of a run did not do.

use tidepool_sim::{Cycle, Simulation, edit::Script};

/// Any more are only counted, as they go into one cell of a table.
const MAX_LISTED: usize = 20;

#[derive(Default)]
pub(crate) struct Shortfalls {
    listed: Vec<String>,
    unlisted: usize,
}

impl Shortfalls {
    /// Those of the step that `world` has just taken.
    pub(crate) fn take_in(&mut self, world: &Simulation) {
        world.shortfalls().iter().cloned().for_each(|note| self.add(note));
    }

    /// All of them, with the edits in `scripts` that a run which ended in `last` never came to.
    pub(crate) fn ended_at(mut self, scripts: &[&Script], last: Cycle) -> Vec<String> {
        for due in scripts.iter().flat_map(|script| &script.interventions()[script.up_to(last).len()..]) {
            let (edit, cycle) = (due.edit.label(), due.cycle);
            self.add(format!(
                "the edit \"{edit}\" of cycle {cycle} never happened, as the run ended before it"
            ));
        }
        self.listed.extend((self.unlisted > 0).then(|| format!("{} more edits fell short", self.unlisted)));
        self.listed
    }

    fn add(&mut self, note: String) {
        if self.listed.len() < MAX_LISTED { self.listed.push(note) } else { self.unlisted += 1 }
    }
}
