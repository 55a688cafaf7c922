//! A world with its whole past, which it records in memory.

use std::{
    io::{self, Cursor, Read, Seek, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tidepool::{Cycle, Recorder, Recording, RecordingError, SettingsError, Simulation, edit::Edit};
use tidepool_replay::DEFAULT_BUDGET;
use tidepool_sim::Internal;

/// A panic has reached Python as an exception by now, and must not make every later call fail too.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Default)]
struct Tape(Arc<Mutex<Vec<u8>>>);

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut tape = lock(&self.0);
        tape.try_reserve(bytes.len())?;
        tape.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Run {
    pub world: Simulation,
    recorder: Recorder<Tape>,
    tape: Tape,
    /// The edits to come are those of the recording that it was taken from.
    pub is_replaying: bool,
}

impl Run {
    pub fn start(world: Simulation) -> io::Result<Self> {
        let tape = Tape::default();
        let recorder = Recorder::start(tape.clone(), &world, Some(DEFAULT_BUDGET))?;
        Ok(Self::new(world, recorder, tape))
    }

    fn new(mut world: Simulation, recorder: Recorder<Tape>, tape: Tape) -> Self {
        // A process that `fork` makes has none of its parent's threads.
        world.stay_on_one_thread();
        world.run_unattended();
        Self { world, recorder, tape, is_replaying: false }
    }

    /// Goes on from a `world` of the run in `past`.
    fn after<R: Read + Seek>(past: &mut Recording<R>, world: Simulation) -> Result<Self, RecordingError> {
        let tape = Tape::default();
        let recorder = Recorder::branching(tape.clone(), past, world.cycle())?.within(DEFAULT_BUDGET);
        Ok(Self::new(world, recorder, tape))
    }

    /// By default at the last cycle.
    pub fn at<R: Read + Seek>(past: &mut Recording<R>, cycle: Option<Cycle>) -> Result<Self, RecordingError> {
        let world = match cycle {
            Some(cycle) => past.world_at(cycle)?,
            None => past.last_world()?,
        };
        Ok(Self { is_replaying: true, ..Self::after(past, world)? })
    }

    pub fn copy(&mut self) -> Result<Self, RecordingError> {
        let (world, is_replaying) = (self.world.copy(), self.is_replaying);
        self.with_past(|past| Ok(Self { is_replaying, ..Self::after(past, world)? }))
    }

    pub fn with_past<T, E: From<RecordingError>>(
        &mut self,
        read: impl FnOnce(&mut Recording<Cursor<&[u8]>>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.recorder.flush().map_err(RecordingError::from)?;
        read(&mut Recording::open(Cursor::new(&lock(&self.tape.0)[..]))?)
    }

    /// As a whole recording.
    pub fn write<W: Write>(&mut self, out: W) -> Result<W, RecordingError> {
        let cycle = self.world.cycle();
        let recorder = self.with_past(|past| Recorder::branching(out, past, cycle))?;
        Ok(recorder.finish(&self.world)?)
    }

    pub fn step(&mut self) -> io::Result<()> {
        self.world.step();
        self.recorder.record(&self.world)
    }

    /// All of `edits`, or none. The first drops those that a recording had in store, as they were meant for another run.
    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<(), SettingsError> {
        // One edit is all or nothing by itself, and a script that is held twice is copied when it grows.
        let before = (self.is_replaying || edits.len() > 1).then(|| self.world.script().clone());
        if let Some(script) = before.as_ref().filter(|_| self.is_replaying) {
            self.world.set_script(script.first(script.up_to(self.world.cycle()).len()));
        }
        let queued = edits.into_iter().try_for_each(|edit| self.world.queue(edit));
        match queued {
            Ok(()) => self.is_replaying = false,
            Err(_) => before.into_iter().for_each(|script| self.world.set_script(script)),
        }
        queued
    }
}
