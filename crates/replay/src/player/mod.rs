//! Plays, records and scrubs one run, a little at a time, so that an interface never waits long.

mod branches;
mod editing;
mod other_rules;
mod restoring;
mod seeking;
mod storing;

use std::{io, time::Duration};

use tidepool_sim::{Cycle, Internal, Preview, Simulation};

use crate::{History, Recorder, Recording, Timeline, cache::Cache, memory::Memory};
use editing::Undone;
use seeking::Seek;
use storing::InOwnFile;

pub use storing::{Changes, Detail, Piece, Stored};

const CACHE_BYTES: usize = 16 << 20;
/// The most cycles between cached snapshots, whatever the settings.
const CACHE_INTERVAL: u32 = 250;

/// A run with a place in its time. It can be live, recorded earlier, or played past the end of
/// its recording, which leaves that file as it is. Cycles that go to no file are recorded in
/// memory, within [`MEMORY_BUDGET`](crate::MEMORY_BUDGET).
pub struct Player {
    /// A world of the active timeline.
    shown: Simulation,
    /// What stands in for it while edits wait for the next cycle.
    preview: Option<Preview>,
    /// A world of the active timeline, for the next preview to be made on.
    spare: Option<Simulation>,
    revision: u64,
    seek: Option<Seek>,
    timelines: Vec<Timeline>,
    active: usize,
    /// Those that were undone or removed, oldest first.
    set_aside: Vec<Timeline>,
    /// The timeline of the run's own file, once it is deleted. That file still takes the others.
    deleted_own: Option<Timeline>,
    last_id: u32,
    /// How many have been started.
    branches: u32,
    /// The last is the first to be redone.
    undone: Vec<Undone>,
    /// Of the active timeline.
    cache: Cache,
    memory: Memory,
    in_own_file: InOwnFile,
    in_a_store: bool,
    failure: Option<io::Error>,
    notes: Vec<String>,
}

impl Player {
    /// Plays a new world, which may already follow a script. `recorder` has been started on it,
    /// and `recording` reads the same file, for seeking and saving. That file also gets all other timelines.
    pub fn live(world: Simulation, recorder: Option<Recorder>, recording: Option<Recording>) -> Self {
        let timeline = Timeline::new(&world, recorder, recording);
        let mut player = Self { in_own_file: InOwnFile::of(&timeline), ..Self::on(vec![timeline], world) };
        player.keep_recording();
        player
    }

    fn on(timelines: Vec<Timeline>, shown: Simulation) -> Self {
        Self {
            shown,
            preview: None,
            spare: None,
            revision: 0,
            seek: None,
            timelines,
            active: 0,
            set_aside: Vec::new(),
            deleted_own: None,
            last_id: 0,
            branches: 0,
            undone: Vec::new(),
            cache: Cache::new(CACHE_BYTES),
            memory: Memory::default(),
            in_own_file: InOwnFile::default(),
            in_a_store: false,
            failure: None,
            notes: Vec::new(),
        }
    }

    /// The world to show. During a seek backward it stays as it was until the seek lands. After
    /// [`Self::show_edits`] it has the edits that are waiting, and is not one to step on from.
    pub fn world(&self) -> &Simulation {
        self.preview.as_ref().map_or(&self.shown, Preview::world)
    }

    /// Rises with every edit, undo and change to the timelines. With the cycle, it tells whether
    /// something that was worked out from [`Self::world`] or [`Self::history`] is still good.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The latest world that is at hand. For a live run that is the present.
    pub fn latest_world(&self) -> &Simulation {
        self.timeline().present.as_ref().unwrap_or(&self.shown)
    }

    /// The last cycle that has been reached, in the recording or since.
    pub fn end(&self) -> Cycle {
        self.timeline().end
    }

    /// Where the replayed recording ends, or nothing for a live run or a branch.
    pub fn recorded_end(&self) -> Option<Cycle> {
        self.timeline().recorded_end
    }

    /// Whether the timeline that is shown goes to the file that the player was started with.
    pub fn is_recording(&self) -> bool {
        self.timeline().in_file
    }

    pub fn history(&self) -> &History {
        &self.timeline().history
    }

    /// The cycles at which there is a regular snapshot, in the file or in memory, in order.
    pub fn snapshots(&self) -> Vec<Cycle> {
        let interval = self.shown.settings().recording.checkpoint_interval;
        let mut cycles = self.timeline().snapshots();
        cycles.extend(self.cache.cycles().filter(|cycle| cycle.falls_on(interval)));
        cycles.sort();
        cycles.dedup();
        cycles
    }

    /// What the user should hear, since this was last asked.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.extend(self.timelines.iter_mut().flat_map(Timeline::take_notes));
        std::mem::take(&mut self.notes)
    }

    /// Starts the profile of each phase on the shown world. See [`Simulation::time_phases`].
    pub fn time_phases(&mut self, clock: fn() -> Duration) {
        self.shown.time_phases(clock);
    }

    /// Does one cycle's worth of work: on the seek under way, or else on the shown world.
    pub fn step(&mut self) {
        match self.seek.take() {
            Some(seek) => self.pursue(seek),
            None => self.play(),
        }
    }

    /// Flushes the recording if that is due. `now` is the time since any fixed moment.
    pub fn flush_if_due(&mut self, now: Duration) {
        self.record(|recorder, _| recorder.flush_if_due(now));
        self.timelines[self.active].catch_up();
        self.store_timelines_if_due(now);
    }

    /// Brings the recording up to the present.
    pub fn flush(&mut self) {
        self.record(|recorder, _| recorder.flush());
        self.timelines[self.active].catch_up();
    }

    /// Closes the file at the present of its timeline, wherever the player is. It fails if any
    /// write has.
    pub fn close(&mut self) -> io::Result<()> {
        self.flush();
        self.forget_the_undone();
        self.store_timelines_in(Detail::Whole);
        self.notes = self.take_notes();
        self.failure.take().map_or(Ok(()), Err)?;
        let Some(own) = self.own_timeline() else { return Ok(()) };
        let (id, recorder) = (own.id, own.recorder.take());
        own.in_file = false;
        let own = self.all_timelines().chain(&self.deleted_own).find(|timeline| timeline.id == id);
        recorder.map(|recorder| recorder.close(own.and_then(|own| self.last_world_of(own)))).transpose()?;
        self.mark_all_saved();
        Ok(())
    }

    /// Those that are listed, and then those that are set aside.
    fn all_timelines(&self) -> impl Iterator<Item = &Timeline> {
        self.timelines.iter().chain(&self.set_aside)
    }

    /// The one that goes to the file that the player was started with.
    fn own_timeline(&mut self) -> Option<&mut Timeline> {
        let mut all = self.timelines.iter_mut().chain(&mut self.set_aside).chain(&mut self.deleted_own);
        all.find(|timeline| timeline.in_file)
    }

    /// The world at the end of `timeline`, if that is at hand.
    fn last_world_of<'a>(&'a self, timeline: &'a Timeline) -> Option<&'a Simulation> {
        let is_shown = timeline.id == self.timeline().id && self.shown.cycle() == timeline.end;
        timeline.present.as_ref().or(is_shown.then_some(&self.shown))
    }

    fn play(&mut self) {
        if self.is_under_other_rules() && !self.pass_other_rules() {
            return;
        }
        (self.preview, self.spare) = (None, None);
        if self.shown.cycle() == self.end() {
            self.break_new_ground();
        } else {
            self.timelines[self.active].step_again(&mut self.shown);
        }
        let cycle = self.shown.cycle();
        self.timelines[self.active].present.take_if(|present| present.cycle() <= cycle);
        if cycle.falls_on(self.cache_interval()) && self.timeline().snapshot_before(cycle) != Some(cycle) {
            let keep = if cycle == self.end() { Cache::keep_in_passing } else { Cache::keep };
            keep(&mut self.cache, &self.shown);
        }
    }

    /// Runs a cycle that this timeline has never been through.
    fn break_new_ground(&mut self) {
        self.forget_the_undone();
        self.keep_recording();
        self.shown.step();
        let timeline = &mut self.timelines[self.active];
        timeline.end = self.shown.cycle();
        timeline.history.record(&self.shown);
        self.notes.extend_from_slice(self.shown.shortfalls());
        self.record(Recorder::record);
        if self.end().falls_on(self.shown.settings().recording.checkpoint_interval) {
            self.timelines[self.active].catch_up();
        }
    }

    /// If even memory fails, the cycles can still be run again, so there is nothing to report.
    fn keep_recording(&mut self) {
        let _ = self.timelines[self.active].keep_recording(&self.shown, &self.memory);
    }

    fn cache_interval(&self) -> u32 {
        self.shown.settings().recording.checkpoint_interval.min(CACHE_INTERVAL)
    }

    /// A failed write ends the recording, and not the run.
    fn record(&mut self, write: impl FnOnce(&mut Recorder, &Simulation) -> io::Result<()>) {
        let timeline = &mut self.timelines[self.active];
        let Some(Err(error)) = timeline.recorder.as_mut().map(|recorder| write(recorder, &self.shown)) else {
            return;
        };
        if timeline.in_file {
            return self.give_up_the_file(error);
        }
        timeline.catch_up();
        timeline.recorder = None;
    }

    fn give_up_the_file(&mut self, error: io::Error) {
        let Some(own) = self.own_timeline() else { return };
        own.catch_up();
        (own.recorder, own.in_file) = (None, false);
        let end = own.end;
        self.notes
            .push(format!("recording stopped at cycle {end}: {error}; what was written can still be read"));
        self.failure = Some(error);
    }
}
