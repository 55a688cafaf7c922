//! The timelines of a run: starting, naming, switching and saving them.

use std::io::{self, Write};

use tidepool_sim::edit::{EditError, Script};

use super::Player;
use crate::{RecordingError, Timeline, TimelineId, payload::Head};

impl Player {
    pub const MAX_TIMELINES: usize = 16;
    /// The most characters in a timeline's name.
    pub const MAX_NAME: usize = 40;

    /// The timeline that is shown.
    pub fn timeline(&self) -> &Timeline {
        &self.timelines[self.active]
    }

    /// All of them, oldest first.
    pub fn timelines(&self) -> &[Timeline] {
        &self.timelines
    }

    /// Whether closing the player would lose any edit or branch.
    pub fn is_unsaved(&self) -> bool {
        self.timelines.iter().any(Timeline::is_unsaved)
    }

    /// A name with nothing in it is ignored, and a long one is cut.
    pub fn rename(&mut self, id: TimelineId, name: &str) {
        let name: String = name.trim().chars().filter(|c| !c.is_control()).take(Self::MAX_NAME).collect();
        if let Some(index) = self.index_of(id).filter(|_| !name.is_empty()) {
            self.timelines[index].name = name;
        }
    }

    /// Shows another timeline, at the same cycle if it has come that far.
    pub fn switch(&mut self, id: TimelineId) {
        if let Some(index) = self.index_of(id).filter(|&index| index != self.active) {
            self.forget_the_undone();
            self.activate(index);
        }
    }

    /// Drops a timeline, unless it is the only one. Its file, if it has one, is closed and stays.
    pub fn remove(&mut self, id: TimelineId) {
        let Some(index) = self.index_of(id).filter(|_| self.timelines.len() > 1) else { return };
        if index == self.active {
            self.switch(self.timelines[usize::from(index == 0)].id);
        }
        self.active -= usize::from(self.active > index);
        let timeline = self.timelines.remove(index);
        self.retire(timeline);
    }

    /// Writes the timeline that is shown as a recording that stands alone, and gives `out` back.
    /// It copies what was recorded, and runs no cycle.
    pub fn save<W: Write>(&mut self, out: W) -> Result<W, RecordingError> {
        self.save_timeline(self.timeline().id, out)
    }

    /// The same for any timeline.
    pub fn save_timeline<W: Write>(&mut self, id: TimelineId, out: W) -> Result<W, RecordingError> {
        let index = self.index_of(id).ok_or_else(|| io::Error::other("that timeline no longer exists"))?;
        self.flush();
        let head = Head { rules: crate::Rules::only(self.rules_version), ..Head::of(&self.shown)? };
        let timeline = &self.timelines[index];
        let shown = Some(&self.shown).filter(|world| index == self.active && world.cycle() == timeline.end);
        Ok(timeline.save(out, &head, timeline.present.as_ref().or(shown), &mut self.notes)?)
    }

    /// Takes note that what [`Self::save_timeline`] wrote has reached a file of the user's.
    pub fn mark_saved(&mut self, id: TimelineId) {
        if let Some(index) = self.index_of(id) {
            self.timelines[index].saved = self.timelines[index].script.clone();
        }
    }

    fn index_of(&self, id: TimelineId) -> Option<usize> {
        self.timelines.iter().position(|timeline| timeline.id == id)
    }

    /// Starts a timeline at the shown world, whose edits so far are `past`.
    pub(super) fn branch(&mut self, past: Script) -> Result<(), EditError> {
        if self.timelines.len() >= Self::MAX_TIMELINES {
            let cause =
                format!("a run can have {} timelines; remove one to start another", Self::MAX_TIMELINES);
            return Err(EditError::new("", cause));
        }
        self.flush();
        self.branches += 1;
        let mut branch = self.timeline().cut(self.shown.cycle(), past);
        (branch.id, branch.name) = (TimelineId(self.branches), format!("Branch {}", self.branches));
        // Without an edit of its own, it holds nothing that its parent lacks.
        branch.saved = branch.script.clone();
        self.timelines.push(branch);
        self.activate(self.timelines.len() - 1);
        Ok(())
    }

    /// Leaves the active timeline for the one at `index`.
    pub(super) fn activate(&mut self, index: usize) {
        self.flush();
        let (left, cycle) = (self.active, self.shown.cycle());
        let shared = self.timelines[left].parts_from(&self.timelines[index]);
        let target = self.seek.take().map_or(cycle, |seek| seek.target).min(self.timelines[index].end);
        self.cache.forget_after(shared);
        self.spare.take_if(|spare| spare.cycle() > shared);
        (self.active, self.preview) = (index, None);
        self.revision += 1;

        let at_its_end = cycle == self.timelines[left].end;
        if cycle > shared || at_its_end {
            let present = self.timelines[index].present.take_if(|world| world.cycle() == target);
            let world = present.unwrap_or_else(|| match cycle <= shared {
                true => self.shown.copy(),
                false => self.world_before(target),
            });
            let old = std::mem::replace(&mut self.shown, world);
            if at_its_end {
                self.timelines[left].present = Some(old);
            }
        }
        self.shown.set_script(self.script().clone());
        // Only one recording in memory may grow, or their budgets would add up to too much.
        let left = &mut self.timelines[left];
        left.recorder.take_if(|_| !left.in_file);
        self.seek(target);
    }

    /// Closes the file of a timeline that is given up.
    pub(super) fn retire(&mut self, timeline: Timeline) {
        let Timeline { recorder: Some(recorder), in_file: true, present, end, .. } = timeline else { return };
        self.failure = self.failure.take().or(recorder.close(present.as_ref()).err());
        self.notes.push(format!(
            "the run's own file ends at cycle {end}, as it was before; save this timeline to keep what follows"
        ));
    }
}
