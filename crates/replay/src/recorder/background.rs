//! Compresses and writes a recording on a thread of its own, while the world goes on.

use std::{
    io::{self, Write},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Duration,
};

use tidepool_sim::{Internal, Simulation, Snapshot, edit::Script, organism::LifeEvent};

use super::{Moment, Recorder};
use crate::budget::Budget;

/// Births, deaths and cycles that may wait for the thread.
const MOST_WAITING: usize = 1 << 14;

/// A [`Recorder`] for a run that steps as fast as it can. It writes the same bytes, and reports
/// an error at some call after the one that caused it.
pub struct BackgroundRecorder {
    /// Nothing while the thread has it.
    recorder: Option<Recorder>,
    thread: Option<(Sender<(Recorder, Batch)>, Receiver<(Recorder, io::Result<()>)>)>,
    /// As of the last time that the recorder was here. It only ever gets tighter.
    budget: Budget,
    batch: Batch,
    notes: Vec<String>,
}

#[derive(Default)]
struct Batch {
    /// Each with the number of its events.
    moments: Vec<(Moment, usize)>,
    events: Vec<LifeEvent>,
    /// Of the last moment.
    snapshot: Option<Snapshot>,
    script: Option<Script>,
    /// The time by which to ask whether a flush is due.
    now: Option<Duration>,
}

impl Batch {
    fn write(mut self, recorder: &mut Recorder) -> io::Result<()> {
        let (mut events, count) = (self.events.as_slice(), self.moments.len());
        self.script.iter().for_each(|script| recorder.follow(script));
        for (at, (moment, own)) in self.moments.into_iter().enumerate() {
            let own = events.split_off(..own).unwrap_or_default();
            recorder.take_in_moment(moment, own, || self.snapshot.take_if(|_| at + 1 == count))?;
        }
        self.now.map_or(Ok(()), |now| recorder.flush_if_due(now))
    }
}

impl BackgroundRecorder {
    /// Like [`Recorder::start`], but it leaves cycle 0 for [`Self::new`] to record. The settings are
    /// written at once, so that a disk with no room fails here.
    pub fn prepare(
        out: Box<dyn Write + Send>,
        world: &Simulation,
        budget: Option<u64>,
    ) -> io::Result<Recorder> {
        Recorder::start_empty(out, world, budget)
    }

    /// Goes on from `world`. Unless that may use another thread, and one can be had, it works on the caller's.
    pub fn new(recorder: Recorder, world: &Simulation) -> io::Result<Self> {
        let ((to_thread, batches), (to_caller, results)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            batches.into_iter().try_for_each(|(mut recorder, batch): (Recorder, Batch)| {
                let result = batch.write(&mut recorder);
                to_caller.send((recorder, result)).ok()
            })
        };
        let lacks_cycle_0 = recorder.flushed.is_none();
        let started = world.may_use_another_thread()
            && thread::Builder::new().name("record".into()).spawn(work).is_ok();
        let mut background = Self {
            budget: recorder.budget,
            recorder: Some(recorder),
            thread: started.then_some((to_thread, results)),
            batch: Batch::default(),
            notes: Vec::new(),
        };
        if lacks_cycle_0 {
            background.record(world)?;
        }
        Ok(background)
    }

    /// Takes in the cycle that `world` has just run. Call it after every step.
    pub fn record(&mut self, world: &Simulation) -> io::Result<()> {
        let (moment, events) = (Moment::of(world), world.life_events());
        let wants_state = self.budget.wants_state(moment.cycle, moment.checkpoint_interval);
        self.batch.snapshot = wants_state.then(|| world.snapshot());
        self.batch.moments.push((moment, events.len()));
        self.batch.events.extend_from_slice(events);
        self.batch.script = Some(world.script().clone());
        if wants_state || self.batch.moments.len() + self.batch.events.len() >= MOST_WAITING {
            self.hand_over()?;
        }
        Ok(())
    }

    /// See [`Recorder::flush_if_due`].
    pub fn flush_if_due(&mut self, now: Duration) -> io::Result<()> {
        self.batch.now = Some(now);
        // While the thread is busy with a snapshot, the next call will do.
        if let (None, Some((_, results))) = (&self.recorder, &self.thread) {
            let Ok((recorder, result)) = results.try_recv() else { return Ok(()) };
            self.recorder = Some(recorder);
            result?;
        }
        self.hand_over()
    }

    /// Waits until all is written.
    pub fn flush(&mut self) -> io::Result<()> {
        let (batch, recorder) = (std::mem::take(&mut self.batch), self.recall()?);
        batch.write(recorder)?;
        recorder.flush()
    }

    /// See [`Recorder::take_notes`].
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.extend(self.recorder.iter_mut().flat_map(Recorder::take_notes));
        std::mem::take(&mut self.notes)
    }

    /// See [`Recorder::finish`].
    pub fn finish(mut self, world: &Simulation) -> io::Result<()> {
        self.flush()?;
        self.recorder.ok_or_else(lost)?.finish(world).map(drop)
    }

    fn hand_over(&mut self) -> io::Result<()> {
        let recorder = self.recall()?;
        let (budget, notes) = (recorder.budget, recorder.take_notes());
        self.budget = budget;
        self.notes.extend(notes);
        let (mut recorder, batch) = (self.recorder.take().ok_or_else(lost)?, std::mem::take(&mut self.batch));
        if let Some((thread, _)) = &self.thread {
            return thread.send((recorder, batch)).map_err(|_| lost());
        }
        let result = batch.write(&mut recorder);
        self.recorder = Some(recorder);
        result
    }

    /// Waits for the thread to be done with the recorder.
    fn recall(&mut self) -> io::Result<&mut Recorder> {
        if let (None, Some((_, results))) = (&self.recorder, &self.thread) {
            let (recorder, result) = results.recv().map_err(|_| lost())?;
            self.recorder = Some(recorder);
            result?;
        }
        self.recorder.as_mut().ok_or_else(lost)
    }
}

fn lost() -> io::Error {
    io::Error::other("the thread that writes the recording has stopped")
}
