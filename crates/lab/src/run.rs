//! One world, run flat out in a Bevy app with no window.

use std::{
    io,
    sync::{Arc, mpsc},
    time::Duration,
};

use bevy::{ecs::schedule::SingleThreadedExecutor, platform::time::Instant, prelude::*};
use tidepool_replay::{BackgroundRecorder, Recorder};
use tidepool_sim::{Cycle, Simulation};

use crate::{Ended, Summary};

/// How long one update of the app steps the world before it reports its progress.
const UPDATE_TIME: Duration = Duration::from_millis(50);

/// Follows runs from outside. Runs that go side by side share one.
pub trait Watcher: Send + Sync {
    /// `world` has run `cycles` more since the last call for it.
    fn progress(&self, _world: &Simulation, _cycles: u64) {}

    /// Something that the user should hear.
    fn note(&self, _note: &str) {}

    /// Asked before every cycle.
    fn is_interrupted(&self) -> bool {
        false
    }
}

/// Watches nothing.
impl Watcher for () {}

/// A world that is about to be run.
pub struct Run {
    world: Simulation,
    limit: Option<Cycle>,
    past_extinction: bool,
    recorder: Option<Recorder>,
    /// Takes over from the recorder once the run is under way.
    background: Option<BackgroundRecorder>,
}

impl Run {
    /// Runs `world` until it is at `limit`, has died out or is interrupted.
    pub fn new(world: Simulation, limit: Option<Cycle>) -> Self {
        Self { world, limit, past_extinction: false, recorder: None, background: None }
    }

    /// Records each cycle, and closes the recording at the end.
    pub fn recorded_by(self, recorder: Option<Recorder>) -> Self {
        Self { recorder, ..self }
    }

    /// Goes on to the limit in an empty world, as a run in the window does.
    pub fn past_extinction(self) -> Self {
        Self { past_extinction: true, ..self }
    }

    /// Gives the summary and the last world. It fails only if the recording cannot be written.
    pub fn finish(self, watcher: Arc<dyn Watcher>) -> io::Result<(Summary, Simulation)> {
        let (outcome, ended) = mpsc::channel();
        let mut app = App::new();
        app.add_plugins(MinimalPlugins)
            .insert_non_send(Running { run: Some(self), started: None, watcher, outcome })
            .add_systems(Update, advance);
        // Trials side by side must not queue for the one pool of the process.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.run();
        ended.recv().map_err(io::Error::other)?
    }

    /// Steps for one update, and says why the run is over if it is.
    fn advance(&mut self, started: Instant, watcher: &dyn Watcher) -> io::Result<Option<Ended>> {
        let (first, until) = (self.world.cycle(), started.elapsed() + UPDATE_TIME);
        if let Some(recorder) = self.recorder.take() {
            self.background = Some(BackgroundRecorder::new(recorder, &self.world)?);
        }
        let mut ended = self.ended(watcher);
        while ended.is_none() && started.elapsed() < until {
            self.world.step();
            self.world.shortfalls().iter().for_each(|note| watcher.note(note));
            self.background.iter_mut().try_for_each(|recorder| recorder.record(&self.world))?;
            ended = self.ended(watcher);
        }
        if let Some(recorder) = &mut self.background {
            if ended.is_some() { recorder.flush() } else { recorder.flush_if_due(started.elapsed()) }?;
            recorder.take_notes().iter().for_each(|note| watcher.note(note));
        }
        watcher.progress(&self.world, self.world.cycle().since(first));
        Ok(ended)
    }

    fn ended(&self, watcher: &dyn Watcher) -> Option<Ended> {
        let goes_on = self.past_extinction && self.limit.is_none_or(|limit| self.world.cycle() < limit);
        let by_itself = Ended::by_itself(&self.world, self.limit).filter(|_| !goes_on);
        by_itself.or_else(|| watcher.is_interrupted().then_some(Ended::Interrupted))
    }

    fn close(self, ended: Ended, started: Instant) -> io::Result<(Summary, Simulation)> {
        self.background.map(|recorder| recorder.finish(&self.world)).transpose()?;
        Ok((Summary::of(&self.world, ended, started.elapsed()), self.world))
    }
}

/// A run inside its app. The app is gone once it has exited, so the outcome leaves by a channel.
struct Running {
    run: Option<Run>,
    started: Option<Instant>,
    watcher: Arc<dyn Watcher>,
    outcome: mpsc::Sender<io::Result<(Summary, Simulation)>>,
}

fn advance(running: NonSendMut<Running>, mut exit: MessageWriter<AppExit>) {
    let Running { run, started, watcher, outcome } = running.into_inner();
    let started = *started.get_or_insert_with(Instant::now);
    if let Some(result) = run.as_mut().and_then(|run| run.advance(started, &**watcher).transpose())
        && let Some(run) = run.take()
    {
        // The receiver outlives the app.
        let _ = outcome.send(result.and_then(|ended| run.close(ended, started)));
        exit.write(AppExit::Success);
    }
}
