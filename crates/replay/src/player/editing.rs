//! Edits, and taking them back.

use tidepool_sim::{
    Internal, OrganismId, Preview,
    edit::{Edit, EditError, Intervention, Script},
    organism::Thought,
};

use super::Player;
use crate::{Timeline, TimelineId};

/// How many undone edits can be redone.
const MAX_UNDONE: usize = 16;

/// What was there before an undo.
pub(super) enum Undone {
    /// The edit was still waiting for its cycle, so only the script differed.
    Queued(Script),
    /// The world had gone on from the edit, in this timeline, which is now set aside.
    Run(TimelineId),
}

impl Player {
    /// The edits of the timeline that is shown.
    pub fn script(&self) -> &Script {
        self.timeline().script()
    }

    /// Whether an edit now would start a branch, as the timeline has gone on from here.
    pub fn is_in_the_past(&self) -> bool {
        self.has_gone_on() || self.is_under_other_rules()
    }

    fn has_gone_on(&self) -> bool {
        let next = self.shown.cycle().plus(1);
        next <= self.end() || self.script().interventions().last().is_some_and(|last| last.cycle > next)
    }

    /// Queues `edit` for the cycle after the one that is shown. In the past, that starts a branch
    /// and switches to it. After an error nothing has changed.
    pub fn edit(&mut self, edit: Edit) -> Result<(), EditError> {
        self.intervene(edit, false, self.is_in_the_past())
    }

    /// The same for the next piece of a stroke, which is undone together with the edit before it.
    pub fn edit_on(&mut self, edit: Edit) -> Result<(), EditError> {
        self.intervene(edit, true, self.is_in_the_past())
    }

    /// Makes `edit` in a new timeline even in the present, so that this one stays as its control.
    pub fn edit_in_branch(&mut self, edit: Edit) -> Result<(), EditError> {
        self.intervene(edit, false, true)
    }

    /// What an organism makes of the shown cycle. Nothing where other rules led on from there.
    pub fn thought(&self, id: OrganismId) -> Option<Thought> {
        // A preview has made the waiting edits already, and would make them again.
        self.timeline().can_rerun_from(self.shown.cycle()).then(|| self.shown.thought(id))?
    }

    fn intervene(&mut self, edit: Edit, joined: bool, branches: bool) -> Result<(), EditError> {
        let cycle = self.shown.cycle();
        let kept = if self.has_gone_on() { self.script().up_to(cycle).len() } else { usize::MAX };
        let past = self.script().first(kept);
        let mut script = past.clone();
        // It is vetted without the edits that a branch leaves behind.
        self.shown.set_script(script.clone());
        let vetted = self.shown.vet(&edit);
        self.shown.set_script(self.script().clone());
        vetted?;

        let mut intervention = Intervention::new(cycle.plus(1), edit);
        intervention.joined = joined && !branches;
        script.add(intervention)?;
        if branches {
            self.branch(past)?;
        }
        self.seek = None;
        self.forget_the_undone();
        let preview = self.preview.take();
        self.set_script(script);
        self.preview = preview;
        self.preview.iter_mut().for_each(|preview| preview.catch_up(&self.shown));
        Ok(())
    }

    /// Makes [`Self::world`] show the edits that wait at the end of the timeline, until the next
    /// step. That takes a copy of the world, so it is for a paused player.
    pub fn show_edits(&mut self) {
        let waiting = self.shown.cycle() == self.end() && !self.script().at(self.end().plus(1)).is_empty();
        if waiting && self.preview.is_none() && self.seek.is_none() {
            let spare = self.spare.take().filter(|spare| spare.cycle() == self.shown.cycle());
            let mut copy = spare.unwrap_or_else(|| self.shown.copy());
            copy.set_script(self.script().clone());
            self.preview = Some(Preview::on(copy));
            self.revision += 1;
        }
    }

    /// Takes that copy ahead of time, so that the first edit of a pause is as quick as the rest.
    pub fn expect_edits(&mut self) {
        let has_one = self.spare.as_ref().is_some_and(|spare| spare.cycle() == self.shown.cycle());
        if !has_one && self.preview.is_none() && self.seek.is_none() {
            self.spare = Some(self.shown.copy());
        }
    }

    /// Takes back the last edit of the timeline, or the whole of its last stroke, and rewinds to
    /// just before it. The cycles that followed are set aside. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let old = self.script().clone();
        let Some(first) = old.interventions().iter().enumerate().rposition(|(at, it)| at == 0 || !it.joined)
        else {
            return false;
        };
        let before = old.interventions()[first].cycle.minus(1);
        let undone = if before >= self.end() {
            self.set_script(old.first(first));
            Undone::Queued(old)
        } else {
            self.flush();
            let timeline = self.timeline();
            let is_reachable = timeline.nearest_reachable(before) == Some(before);
            let Some(end) = is_reachable.then_some(before).or(timeline.snapshot_before(before)) else {
                return false;
            };
            let (cut, changes_rules) = (timeline.cut(end, old.first(first)), !timeline.can_rerun_from(end));
            let left = self.replace(cut);
            if changes_rules {
                self.note_the_new_rules();
            }
            Undone::Run(self.put_aside(left))
        };
        self.undone.push(undone);
        if self.undone.len() > MAX_UNDONE {
            let oldest = self.undone.remove(0);
            self.settle(oldest);
        }
        true
    }

    /// Whether [`Self::redo`] has anything to bring back.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Brings back what the last undo took, with all that had followed from it. That is possible
    /// until there is a new edit or a new cycle, or another timeline is shown. After that,
    /// [`Self::bring_back`] does it.
    pub fn redo(&mut self) -> bool {
        match self.undone.pop() {
            None => return false,
            Some(Undone::Queued(script)) => self.set_script(script),
            Some(Undone::Run(id)) => {
                let Some(mut timeline) = self.take_from_aside(id) else { return false };
                timeline.id = self.timeline().id;
                if timeline.rules == self.timeline().rules {
                    timeline.name = self.timeline().name.clone();
                }
                self.replace(timeline);
                self.seek(self.end());
            }
        }
        true
    }

    /// For a change in edits that no world has been through yet.
    fn set_script(&mut self, script: Script) {
        let timeline = &mut self.timelines[self.active];
        let on_its_way = self.seek.iter_mut().flat_map(|seek| &mut seek.world);
        let worlds = on_its_way.chain(&mut timeline.present).chain([&mut self.shown]);
        worlds.for_each(|world| world.set_script(script.clone()));
        timeline.script = script;
        self.preview = None;
        self.revision += 1;
    }

    /// Shows `timeline` in place of the active one, which it gives back.
    fn replace(&mut self, timeline: Timeline) -> Timeline {
        self.timelines.push(timeline);
        let old = self.active;
        self.activate(self.timelines.len() - 1);
        self.active = old;
        self.timelines.swap_remove(old)
    }

    pub(super) fn forget_the_undone(&mut self) {
        std::mem::take(&mut self.undone).into_iter().for_each(|undone| self.settle(undone));
    }

    /// What can no longer be redone stays set aside, unless it is only the start of another timeline.
    fn settle(&mut self, undone: Undone) {
        let Undone::Run(id) = undone else { return };
        let Some(at) = self.set_aside.iter().position(|timeline| timeline.id == id) else { return };
        let timeline = &self.set_aside[at];
        if !timeline.in_file && self.all_timelines().any(|other| other.id != id && timeline.is_within(other))
        {
            self.set_aside.remove(at);
        } else {
            self.set_aside[at].pack(&self.memory);
        }
        self.revision += 1;
    }
}
