//! One way that a run can go: its edits, its history, and where its cycles are recorded.

use std::io::{self, Write};

use tidepool_sim::{Cycle, Internal, Simulation, edit::Script};

use crate::{
    History, Player, Recorder, Recording, RecordingError, Rules,
    memory::{Memory, lock},
    payload::Head,
    recorder::Fault,
    reel::Reel,
};

pub(crate) const FIRST_NAME: &str = "Original";

/// Nothing for a name with nothing in it. A long one is cut.
pub(crate) fn tidy_name(name: &str) -> Option<String> {
    let name: String = name.trim().chars().filter(|c| !c.is_control()).take(Player::MAX_NAME).collect();
    (!name.is_empty()).then_some(name)
}

/// Names a timeline for as long as its player lives. The first is `TimelineId::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimelineId(pub(crate) u32);

/// A run under one script.
pub struct Timeline {
    pub(crate) id: TimelineId,
    pub(crate) name: String,
    pub(crate) script: Script,
    /// The script as it was last opened or saved.
    pub(crate) saved: Option<Script>,
    pub(crate) rules: Rules,
    pub(crate) end: Cycle,
    /// The world at [`Self::end`], set aside while another is shown.
    pub(crate) present: Option<Simulation>,
    pub(crate) history: History,
    /// Where the recording that was opened ends. Nothing for a live run or a branch.
    pub(crate) recorded_end: Option<Cycle>,
    /// In order. A branch shares those of its past with the timeline that it left.
    pub(crate) reels: Vec<Reel>,
    /// Of a cycle that was its end when the run was last stored.
    pub(crate) last_snapshot: Option<Reel>,
    /// It writes the last reel.
    pub(crate) recorder: Option<Recorder>,
    /// The recorder writes to the caller's file, and not to memory.
    pub(crate) in_file: bool,
}

impl Timeline {
    pub fn id(&self) -> TimelineId {
        self.id
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The last cycle that it has reached.
    pub fn end(&self) -> Cycle {
        self.end
    }

    /// From cycle 0, with what it shares with other timelines.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The last cycle that it has in common with `other`.
    pub fn parts_from(&self, other: &Self) -> Cycle {
        let edited = self.script.parts_from(&other.script).map_or(Cycle::LIMIT, |cycle| cycle.minus(1));
        let changes = self.rules.versions().chain(other.rules.versions()).map(|(first, _)| first);
        let ruled = changes.filter(|&first| self.rules.at(first) != other.rules.at(first)).min();
        edited.min(ruled.map_or(Cycle::LIMIT, |cycle| cycle.minus(1))).min(self.end).min(other.end)
    }

    /// Whether `other` has all its cycles and edits.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.parts_from(other) == self.end
            && other.script.interventions().starts_with(self.script.interventions())
    }

    /// Whether its edits differ from what is in a file, or on its way there.
    pub fn is_unsaved(&self) -> bool {
        Some(&self.script) != self.kept()
    }

    /// The script that is safe in a file, or on its way there.
    fn kept(&self) -> Option<&Script> {
        if self.in_file { Some(&self.script) } else { self.saved.as_ref() }
    }

    /// Which of its cycles ran under which rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether it ended under other rules, so that only another timeline can go on from it.
    pub fn is_of_other_rules(&self) -> bool {
        !self.can_rerun_from(self.end)
    }

    /// Whether stepping on from its world of `cycle` gives this timeline, as far as it goes.
    pub fn can_rerun_from(&self, cycle: Cycle) -> bool {
        self.rules.can_recompute(cycle.plus(1)..=self.end.max(cycle).plus(1))
    }

    /// `cycle`, or the nearest snapshot if only other rules lead there.
    pub(crate) fn nearest_reachable(&self, cycle: Cycle) -> Option<Cycle> {
        let before = self.snapshot_before(cycle);
        if self.rules.can_recompute(before.map_or(Cycle(0), |before| before.plus(1))..=cycle) {
            return Some(cycle);
        }
        before.into_iter().chain(self.snapshot_after(cycle)).min_by_key(|near| near.0.abs_diff(cycle.0))
    }

    pub(crate) fn new(world: &Simulation, recorder: Option<Recorder>, recording: Option<Recording>) -> Self {
        let mut history = History::new(world.settings().history.interval);
        history.record(world);
        Self {
            id: TimelineId::default(),
            name: FIRST_NAME.into(),
            script: world.script().clone(),
            saved: Some(world.script().clone()),
            rules: Rules::default(),
            end: world.cycle(),
            present: None,
            history,
            recorded_end: None,
            reels: Vec::from_iter(recording.map(|recording| Reel::new(recording, None, false))),
            last_snapshot: None,
            in_file: recorder.is_some(),
            recorder,
        }
    }

    /// Adds the rows that its reels hold.
    pub(crate) fn read_history(&mut self, notes: &mut Vec<String>) {
        for Reel { recording, until, .. } in &self.reels {
            let read = self.history.read(&mut lock(recording), self.end.min(*until), &[]);
            notes.extend(read.err().map(|error| format!("the graphs stop early, as {error}")));
        }
    }

    /// Steps one of its worlds through a cycle that it has been through before. A run that was
    /// thinned to its edits so gets its history back.
    pub(crate) fn step_again(&mut self, world: &mut Simulation) {
        world.step();
        self.history.record(world);
    }

    /// Its reels, and then the snapshot of its end if it has one.
    pub(crate) fn stored_reels(&self) -> impl Iterator<Item = &Reel> {
        // One that was begun at its end holds nothing yet.
        let reels = self.reels.iter().filter(|reel| reel.after < Some(self.end));
        reels.chain(self.last_snapshot.iter().filter(|reel| reel.until == self.end))
    }

    /// Closing the run's own file gives that its last snapshot.
    pub(crate) fn lacks_last_snapshot(&self) -> bool {
        let has_one = self.last_snapshot.as_ref().is_some_and(|reel| reel.until == self.end);
        !has_one && !self.in_file && self.snapshot_before(self.end).unwrap_or_default() < self.end
    }

    /// Frees what can be had again from its reels, for a timeline that is set aside.
    pub(crate) fn pack(&mut self, memory: &Memory) {
        let present = self.present.take_if(|_| !self.in_file);
        if let Some(world) = present.filter(|_| self.lacks_last_snapshot()) {
            self.last_snapshot = Reel::of_one(&world, memory).ok();
        }
        self.reels = self.stored_reels().cloned().collect();
        (self.history, self.last_snapshot) = (self.history.up_to(Cycle(0), |_, _| ()), None);
    }

    /// Records in `memory` from here on, unless it is being recorded. `world` is at its end.
    pub(crate) fn keep_recording(&mut self, world: &Simulation, memory: &Memory) -> io::Result<()> {
        if self.recorder.is_some() {
            return Ok(());
        }
        let (file, budget) = memory.file();
        let after = Some(self.end).filter(|&end| end > Cycle(0) || !self.reels.is_empty());
        self.recorder = Some(match after {
            Some(_) => Recorder::stretch(Box::new(file.clone()) as _, world, budget)?,
            None => Recorder::start(Box::new(file.clone()) as _, world, Some(budget))?,
        });
        let recording = Recording::stretch(Box::new(file) as _, world).map_err(io::Error::other)?;
        self.reels.iter_mut().for_each(|reel| reel.until = reel.until.min(self.end));
        self.reels.push(Reel::new(recording, after, true));
        Ok(())
    }

    /// Lets the last reel see what the recorder has written.
    pub(crate) fn catch_up(&mut self) {
        if self.recorder.is_some()
            && self.reels.last().is_some_and(|reel| lock(&reel.recording).catch_up().is_err())
        {
            self.reels.pop();
        }
    }

    /// The same up to `end`, under `script` and going on under today's rules. The recorder must have
    /// been flushed.
    pub(crate) fn cut(&self, end: Cycle, script: Script) -> Self {
        let shared = self.reels.iter().filter(|reel| reel.after < Some(end));
        Self {
            id: self.id,
            name: if self.can_rerun_from(end) {
                self.name.clone()
            } else {
                format!("New rules from cycle {end}")
            },
            script,
            saved: self.kept().cloned(),
            rules: self.rules.continued_after(end),
            end,
            present: None,
            history: self.history.up_to(end, |history, spare| {
                // The spare rows make up for a reel that cannot be read.
                shared.clone().for_each(|reel| {
                    drop(history.read(&mut lock(&reel.recording), reel.until.min(end), spare))
                });
            }),
            recorded_end: None,
            reels: shared.map(|reel| Reel { until: reel.until.min(end), ..reel.clone() }).collect(),
            recorder: None,
            in_file: false,
            last_snapshot: None,
        }
    }

    /// The cycles that have a snapshot, in order.
    pub(crate) fn snapshots(&self) -> Vec<Cycle> {
        let of = |reel: &Reel| {
            Vec::from_iter(lock(&reel.recording).snapshots().filter(|&cycle| cycle <= reel.until))
        };
        self.reels.iter().flat_map(of).collect()
    }

    /// The last snapshot at or before `cycle`, and the reel that has it.
    fn locate(&self, cycle: Cycle) -> Option<(Cycle, usize)> {
        self.reels.iter().enumerate().rev().find_map(|(index, reel)| {
            Some((lock(&reel.recording).snapshot_before(cycle.min(reel.until))?.cycle, index))
        })
    }

    pub(crate) fn snapshot_before(&self, cycle: Cycle) -> Option<Cycle> {
        self.locate(cycle).map(|(found, _)| found)
    }

    pub(crate) fn snapshot_after(&self, cycle: Cycle) -> Option<Cycle> {
        self.snapshots().into_iter().find(|&snapshot| snapshot > cycle)
    }

    /// The world of the last snapshot at or before `cycle` that can be read. It has no script yet.
    pub(crate) fn world_before(&mut self, cycle: Cycle, notes: &mut Vec<String>) -> Option<Simulation> {
        loop {
            let (found, index) = self.locate(cycle)?;
            let world =
                lock(&self.reels[index].recording).world_before_by(found, Simulation::restore_admitted);
            match world {
                Ok(world) => return Some(world),
                // It has passed over damaged snapshots, and its later ones are still of use.
                Err(RecordingError::OtherRules { .. }) => {}
                Err(error) => {
                    notes.push(format!(
                        "the recording can no longer be read, so cycles are recomputed: {error}"
                    ));
                    self.reels.remove(index);
                }
            }
        }
    }

    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        let mut notes: Vec<String> = self.recorder.iter_mut().flat_map(Recorder::take_notes).collect();
        notes.extend(self.reels.iter().flat_map(|reel| lock(&reel.recording).take_notes()));
        notes
    }

    /// Joins its reels into one recording, which is still to be closed. What cannot be read is left
    /// out, as the script alone is enough to run it again.
    pub(crate) fn splice<W: Write>(
        &self,
        out: W,
        head: Head,
        notes: &mut Vec<String>,
    ) -> io::Result<Recorder<W>> {
        let mut recorder =
            Recorder::headed(out, &Head { rules: self.rules.clone(), ..head }, &self.script, None)?;
        for reel in &self.reels {
            reel.after.map_or(Ok(()), |after| recorder.skip_to(after))?;
            match recorder.copy(&mut lock(&reel.recording), reel.until.min(self.end)) {
                Ok(()) => {}
                Err(Fault::Writing(error)) => return Err(error),
                Err(Fault::Reading(error)) => notes.push(format!(
                    "the whole run is saved, but without some of its graphs, as its recording cannot be read: {error}"
                )),
            }
        }
        recorder.skip_to(self.end)?;
        Ok(recorder)
    }
}
