//! Plays, records and scrubs one run, a little at a time, so that an interface never waits long.

use std::{io, time::Duration};

use tidepool_sim::{Cycle, RULES_VERSION, Simulation};

use crate::{History, Recorder, Recording, RecordingError, cache::Cache};

const CACHE_BYTES: usize = 64 << 20;
/// The most cycles between cached snapshots, whatever the settings.
const CACHE_INTERVAL: u32 = 250;
/// A seek leaves a snapshot this far before its target, so that stepping back from there is quick.
const FOOTHOLD: u64 = 16;

/// A run with a place in its time. It can be live, recorded earlier, or played past the end of
/// its recording, which leaves that file as it is.
pub struct Player {
    shown: Simulation,
    /// The world at [`Self::end`], set aside while the past is shown.
    present: Option<Simulation>,
    seek: Option<Seek>,
    end: Cycle,
    history: History,
    cache: Cache,
    recording: Option<Recording>,
    recorder: Option<Recorder>,
    /// Where the recording that was opened ends. Nothing for a live run.
    recorded_end: Option<Cycle>,
    failure: Option<io::Error>,
    notes: Vec<String>,
}

struct Seek {
    target: Cycle,
    /// On its way to the target, out of sight. Nothing while the shown world is the best start.
    world: Option<Simulation>,
}

impl Player {
    /// Plays a new world. `recorder` has been started on it, and `recording` reads the same file,
    /// which makes seeking in a long run faster.
    pub fn live(world: Simulation, recorder: Option<Recorder>, recording: Option<Recording>) -> Self {
        let mut history = History::new(world.settings().history.interval);
        world.history_row().into_iter().for_each(|row| history.push(row));
        Self {
            end: world.cycle(),
            shown: world,
            present: None,
            seek: None,
            history,
            cache: Cache::new(CACHE_BYTES),
            recording,
            recorder,
            recorded_end: None,
            failure: None,
            notes: Vec::new(),
        }
    }

    /// Plays a recording from its start.
    pub fn replay(mut recording: Recording) -> Result<Self, RecordingError> {
        let mut player = Self::live(recording.world_before(Cycle(0))?, None, None);
        player.notes = recording.caveats();
        if let Err(error) = recording.each_row(|row| player.history.push(&row)) {
            player.notes.push(format!("the graphs stop early, as {error}"));
        }
        player.end = recording.last_cycle();
        player.recorded_end = Some(player.end);
        player.recording = Some(recording);
        Ok(player)
    }

    /// The world to show. During a seek backward it stays as it was until the seek lands.
    pub fn world(&self) -> &Simulation {
        &self.shown
    }

    /// The latest world that is at hand. For a live run that is the present.
    pub fn latest_world(&self) -> &Simulation {
        self.present.as_ref().unwrap_or(&self.shown)
    }

    /// The last cycle that has been reached, in the recording or since.
    pub fn end(&self) -> Cycle {
        self.end
    }

    /// Where the replayed recording ends, or nothing for a live run.
    pub fn recorded_end(&self) -> Option<Cycle> {
        self.recorded_end
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The cycles at which there is a regular snapshot, in the file or in memory, in order.
    pub fn snapshots(&self) -> Vec<Cycle> {
        let interval = self.shown.settings().recording.checkpoint_interval;
        let cached = self.cache.cycles().filter(|cycle| cycle.falls_on(interval));
        let mut cycles: Vec<Cycle> =
            self.recording.iter().flat_map(Recording::snapshots).chain(cached).collect();
        cycles.sort();
        cycles.dedup();
        cycles
    }

    /// Where the seek under way is going.
    pub fn seeking(&self) -> Option<Cycle> {
        self.seek.as_ref().map(|seek| seek.target)
    }

    /// What the user should hear, since this was last asked.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.extend(self.recorder.iter_mut().flat_map(Recorder::take_notes));
        self.notes.extend(self.recording.iter_mut().flat_map(Recording::take_notes));
        std::mem::take(&mut self.notes)
    }

    /// Starts the profile of each phase on the shown world. See [`Simulation::time_phases`].
    pub fn time_phases(&mut self, clock: fn() -> Duration) {
        self.shown.time_phases(clock);
    }

    /// Sets out for `target`, or for the end if that comes first. [`Self::step`] gets there.
    pub fn seek(&mut self, target: Cycle) {
        let target = target.min(self.end);
        let on_its_way = self.seek.take().and_then(|seek| seek.world).filter(|world| world.cycle() <= target);
        if let Some(present) = self.present.take_if(|present| present.cycle() == target) {
            self.shown = present;
        } else if self.shown.cycle() != target {
            self.seek = Some(Seek { target, world: on_its_way });
        }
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
        if self.recorder.is_some()
            && self.recording.as_mut().is_some_and(|recording| recording.catch_up().is_err())
        {
            self.recording = None;
        }
    }

    /// Brings the recording up to the present.
    pub fn flush(&mut self) {
        self.record(|recorder, _| recorder.flush());
    }

    /// Closes the recording at the present, wherever the player is. It fails if any write has.
    pub fn close(&mut self) -> io::Result<()> {
        self.flush();
        self.notes.extend(self.recorder.iter_mut().flat_map(Recorder::take_notes));
        self.failure.take().map_or(Ok(()), Err)?;
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(self.latest_world()).map(drop))
    }

    fn play(&mut self) {
        self.shown.step();
        let cycle = self.shown.cycle();
        self.present.take_if(|present| present.cycle() <= cycle);
        if cycle > self.end {
            self.end = cycle;
            self.shown.history_row().into_iter().for_each(|row| self.history.push(row));
            self.record(Recorder::record);
        }
        let in_file = self.stored_before(cycle) == Some(cycle);
        if in_file
            && self.recording.as_ref().is_some_and(|recording| recording.rules_version() != RULES_VERSION)
        {
            // Snapshots are authoritative, and today's rules may have strayed from them.
            self.shown = self.world_before(cycle);
        } else if !in_file && cycle.falls_on(self.cache_interval()) {
            self.cache.keep(&self.shown);
        }
    }

    fn pursue(&mut self, Seek { target, world }: Seek) {
        let nearest_snapshot = self.cache.before(target).max(self.stored_before(target)).unwrap_or_default();
        let good_start = |world: &Simulation| (nearest_snapshot..=target).contains(&world.cycle());
        let mut world = match world {
            Some(mut world) if good_start(&world) => {
                if world.cycle() < target {
                    world.step();
                }
                world
            }
            _ if good_start(&self.shown) => {
                self.play();
                self.seek = (self.shown.cycle() < target).then_some(Seek { target, world: None });
                return;
            }
            _ => self.world_before(target),
        };
        if world.cycle() < target {
            let foothold = target.since(world.cycle()) == FOOTHOLD;
            if foothold || (world.cycle().falls_on(self.cache_interval()) && world.cycle() > nearest_snapshot)
            {
                self.cache.keep(&world);
            }
            self.seek = Some(Seek { target, world: Some(world) });
        } else {
            std::mem::swap(&mut self.shown, &mut world);
            if world.cycle() == self.end {
                self.present = Some(world);
            }
        }
    }

    /// The world of the nearest snapshot at or before `cycle`, to step apart from the shown one.
    pub fn world_before(&mut self, cycle: Cycle) -> Simulation {
        let settings = self.shown.settings().clone();
        let cached = self.cache.before(cycle);
        if self.stored_before(cycle).is_some_and(|stored| Some(stored) >= cached)
            && let Some(mut recording) = self.recording.take()
        {
            match recording.world_before(cycle) {
                Ok(world) => {
                    self.recording = Some(recording);
                    return world;
                }
                Err(error) => self
                    .notes
                    .push(format!("the recording can no longer be read, so cycles are recomputed: {error}")),
            }
        }
        let world = match cached.and_then(|cycle| self.cache.get(cycle)) {
            Some(snapshot) => Simulation::restore(&settings, &snapshot).ok(),
            None => Simulation::new(&settings, self.shown.seed()).ok(),
        };
        world.expect("this world has been through that state before")
    }

    fn stored_before(&self, cycle: Cycle) -> Option<Cycle> {
        self.recording.as_ref()?.snapshot_before(cycle).map(|entry| entry.cycle)
    }

    fn cache_interval(&self) -> u32 {
        self.shown.settings().recording.checkpoint_interval.min(CACHE_INTERVAL)
    }

    /// A failed write ends the recording, and not the run.
    fn record(&mut self, write: impl FnOnce(&mut Recorder, &Simulation) -> io::Result<()>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| write(recorder, &self.shown)) {
            self.notes.push(format!(
                "recording stopped at cycle {}: {error}; what was written can still be read",
                self.end
            ));
            (self.recorder, self.failure) = (None, Some(error));
        }
    }
}
