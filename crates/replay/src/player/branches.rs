//! The timelines of a run: starting, naming, switching, setting aside and saving them.

use std::io::{self, Write};

use tidepool_sim::edit::{EditError, Script};

use super::Player;
use crate::{RecordingError, Timeline, TimelineId, payload::Head, timeline::tidy_name};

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

    /// Those that were undone or removed, oldest first. They have no history until they are brought back.
    pub fn set_aside(&self) -> &[Timeline] {
        &self.set_aside
    }

    /// Whether closing the player would lose any edit or branch.
    pub fn is_unsaved(&self) -> bool {
        !self.is_stored() && self.all_timelines().any(Timeline::is_unsaved)
    }

    /// A name with nothing in it is ignored, and a long one is cut.
    pub fn rename(&mut self, id: TimelineId, name: &str) {
        if let (Some(index), Some(name)) = (self.index_of(id), tidy_name(name)) {
            self.timelines[index].name = name;
            self.revision += 1;
        }
    }

    /// Shows another timeline, at the same cycle if it has come that far.
    pub fn switch(&mut self, id: TimelineId) {
        if let Some(index) = self.index_of(id).filter(|&index| index != self.active) {
            self.forget_the_undone();
            self.activate(index);
        }
    }

    /// Sets a timeline aside, unless it is the only one.
    pub fn remove(&mut self, id: TimelineId) {
        let Some(index) = self.index_of(id).filter(|_| self.timelines.len() > 1) else { return };
        if index == self.active {
            self.switch(self.timelines[usize::from(index == 0)].id);
        }
        self.active -= usize::from(self.active > index);
        let mut timeline = self.timelines.remove(index);
        // Nobody wants to be asked about saving it.
        timeline.saved = Some(timeline.script.clone());
        timeline.pack(&self.memory);
        self.put_aside(timeline);
    }

    /// Lists a timeline that was set aside again, and shows it.
    pub fn bring_back(&mut self, id: TimelineId) -> Result<(), EditError> {
        self.check_room()?;
        let Some(mut timeline) = self.take_from_aside(id) else { return Ok(()) };
        timeline.read_history(&mut self.notes);
        if self.timelines.iter().any(|other| other.name == timeline.name) {
            timeline.name = self.next_name();
        }
        self.timelines.push(timeline);
        self.switch(id);
        Ok(())
    }

    /// Drops a timeline that was set aside, for good.
    pub fn delete(&mut self, id: TimelineId) {
        if let Some(own) = self.take_from_aside(id).filter(|timeline| timeline.in_file) {
            self.deleted_own = Some(own);
        }
        self.forget_the_undone();
        self.revision += 1;
    }

    /// Gives its new id.
    pub(super) fn put_aside(&mut self, timeline: Timeline) -> TimelineId {
        let id = self.next_id();
        self.set_aside.push(Timeline { id, ..timeline });
        self.revision += 1;
        id
    }

    pub(super) fn take_from_aside(&mut self, id: TimelineId) -> Option<Timeline> {
        self.set_aside.extract_if(.., |timeline| timeline.id == id).next()
    }

    fn next_id(&mut self) -> TimelineId {
        self.last_id += 1;
        TimelineId(self.last_id)
    }

    fn next_name(&mut self) -> String {
        self.branches = self.branches.saturating_add(1);
        format!("Branch {}", self.branches)
    }

    fn check_room(&self) -> Result<(), EditError> {
        let cause = || format!("a run can list {} timelines; remove one to make room", Self::MAX_TIMELINES);
        if self.timelines.len() < Self::MAX_TIMELINES { Ok(()) } else { Err(EditError::new("", cause())) }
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
        let timeline = &self.timelines[index];
        let recorder = timeline.splice(out, Head::of(&self.shown)?, &mut self.notes)?;
        Ok(recorder.close(self.last_world_of(timeline))?)
    }

    /// Takes note that what [`Self::save_timeline`] wrote has reached a file of the user's.
    pub fn mark_saved(&mut self, id: TimelineId) {
        if let Some(index) = self.index_of(id) {
            self.timelines[index].saved = Some(self.timelines[index].script.clone());
        }
    }

    fn index_of(&self, id: TimelineId) -> Option<usize> {
        self.timelines.iter().position(|timeline| timeline.id == id)
    }

    /// Starts a timeline at the shown world, whose edits so far are `past`.
    pub(super) fn branch(&mut self, past: Script) -> Result<(), EditError> {
        self.check_room()?;
        self.forget_the_undone();
        self.flush();
        let changes_rules = self.is_under_other_rules();
        let mut branch = self.timeline().cut(self.shown.cycle(), past);
        branch.id = self.next_id();
        if !changes_rules {
            branch.name = self.next_name();
        }
        // Without an edit of its own, it holds nothing that its parent lacks.
        branch.saved = Some(branch.script.clone());
        self.timelines.push(branch);
        self.seek = None;
        self.activate(self.timelines.len() - 1);
        if changes_rules {
            self.note_the_new_rules();
        }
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
}
