//! One way that a run can go: its edits, its history, and where its cycles are recorded.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex},
};

use tidepool_sim::{Cycle, Simulation, edit::Script};

use crate::{
    History, Recorder, Recording,
    memory::{Memory, lock},
    payload::Head,
    recorder::Fault,
};

/// Names a timeline for as long as its player lives. The first is `TimelineId::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TimelineId(pub(crate) u32);

/// A run under one script.
pub struct Timeline {
    pub(crate) id: TimelineId,
    pub(crate) name: String,
    pub(crate) script: Script,
    /// The script as it was last opened or saved.
    pub(crate) saved: Script,
    pub(crate) end: Cycle,
    /// The world at [`Self::end`], set aside while another is shown.
    pub(crate) present: Option<Simulation>,
    pub(crate) history: History,
    /// Where the recording that was opened ends. Nothing for a live run or a branch.
    pub(crate) recorded_end: Option<Cycle>,
    /// In order. A branch shares those of its past with the timeline that it left.
    reels: Vec<Reel>,
    /// It writes the last reel.
    pub(crate) recorder: Option<Recorder>,
    /// The recorder writes to the caller's file, and not to memory.
    pub(crate) in_file: bool,
    /// That file will be replaced by another run, so it does not count as saving.
    pub(crate) passing: bool,
}

/// The cycles of a timeline that one recording holds.
#[derive(Clone)]
struct Reel {
    recording: Arc<Mutex<Recording>>,
    /// The cycle before its first. Nothing if it holds the start of the run.
    after: Option<Cycle>,
    /// Later cycles in the recording are another timeline's.
    until: Cycle,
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
        edited.min(self.end).min(other.end)
    }

    /// Whether its edits differ from what is in a file, or on its way there.
    pub fn is_unsaved(&self) -> bool {
        self.script != *self.kept()
    }

    /// The script that is safe in a file, or on its way there.
    fn kept(&self) -> &Script {
        if self.in_file && !self.passing { &self.script } else { &self.saved }
    }

    pub(crate) fn new(world: &Simulation, recorder: Option<Recorder>, recording: Option<Recording>) -> Self {
        let mut history = History::new(world.settings().history.interval);
        world.history_row().into_iter().for_each(|row| history.push(row));
        let mut timeline = Self {
            id: TimelineId::default(),
            name: "Original".into(),
            script: world.script().clone(),
            saved: world.script().clone(),
            end: world.cycle(),
            present: None,
            history,
            recorded_end: None,
            reels: Vec::new(),
            in_file: recorder.is_some(),
            passing: false,
            recorder,
        };
        recording.into_iter().for_each(|recording| timeline.add_reel(recording, None));
        timeline
    }

    fn add_reel(&mut self, recording: Recording, after: Option<Cycle>) {
        self.reels.iter_mut().for_each(|reel| reel.until = reel.until.min(self.end));
        self.reels.push(Reel { recording: Arc::new(Mutex::new(recording)), after, until: Cycle::LIMIT });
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
        self.add_reel(Recording::stretch(Box::new(file) as _, world).map_err(io::Error::other)?, after);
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

    /// The same up to `end`, under `script`. The recorder must have been flushed.
    pub(crate) fn cut(&self, end: Cycle, script: Script) -> Self {
        let shared = self.reels.iter().filter(|reel| reel.after < Some(end));
        Self {
            id: self.id,
            name: self.name.clone(),
            script,
            saved: self.kept().clone(),
            end,
            present: None,
            history: self.history.up_to(end),
            recorded_end: None,
            reels: shared.map(|reel| Reel { until: reel.until.min(end), ..reel.clone() }).collect(),
            recorder: None,
            in_file: false,
            passing: false,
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

    /// The world of the last snapshot at or before `cycle` that can be read. It has no script yet.
    pub(crate) fn world_before(&mut self, cycle: Cycle, notes: &mut Vec<String>) -> Option<Simulation> {
        loop {
            let (found, index) = self.locate(cycle)?;
            let world = lock(&self.reels[index].recording).world_before(found);
            match world {
                Ok(world) => return Some(world),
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

    /// Joins its reels into one recording. What cannot be read is left out, as the script alone
    /// is enough to run it again. `present` is the world at its end, if that is at hand.
    pub(crate) fn save<W: Write>(
        &self,
        out: W,
        head: &Head,
        present: Option<&Simulation>,
        notes: &mut Vec<String>,
    ) -> io::Result<W> {
        let mut recorder = Recorder::headed(out, head, &self.script, None)?;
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
        recorder.close(present)
    }
}
