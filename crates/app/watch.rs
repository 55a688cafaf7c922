//! The progress bar, and the stopping of the runs that it follows.

use std::{
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use tidepool::Simulation;
use tidepool_lab::Watcher;

use crate::{console, signals};

const INTERRUPT_POLL: Duration = Duration::from_millis(50);

/// A bar over the cycles of one or more runs. It is drawn only on a terminal.
pub struct Progress {
    bar: ProgressBar,
    abandoned: AtomicBool,
}

impl Progress {
    pub fn new(cycles: Option<u64>) -> Self {
        let (bar, template) = match cycles {
            Some(cycles) => {
                (ProgressBar::new(cycles), "{wide_bar} {human_pos}/{human_len} cycles, {eta} left{msg}")
            }
            None => {
                (ProgressBar::no_length(), "{spinner} {human_pos} cycles in {elapsed}{msg}; Ctrl-C stops")
            }
        };
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: bar.with_style(style), abandoned: AtomicBool::new(false) }
    }

    pub fn advance(&self, cycles: u64) {
        self.bar.inc(cycles);
    }

    /// Takes the bar off the terminal while `write` runs.
    pub fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        self.bar.suspend(write)
    }

    /// Stops every run that this watches.
    pub fn abandon(&self) {
        self.abandoned.store(true, Ordering::Relaxed);
    }

    /// The result of `work`, which cannot be stopped, or nothing if the runs are stopped first.
    pub fn unless_interrupted<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (done, result) = mpsc::channel();
        let worker = std::thread::spawn(move || drop(done.send(work())));
        while !self.is_interrupted() {
            match result.recv_timeout(INTERRUPT_POLL) {
                Ok(result) => return Some(result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(worker.join().err()?),
            }
        }
        None
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Watcher for Progress {
    fn progress(&self, world: &Simulation, cycles: u64) {
        self.bar.set_message(format!(", {} alive", HumanCount(world.population().total())));
        self.advance(cycles);
    }

    fn note(&self, note: &str) {
        self.suspend(|| console::note(note));
    }

    fn is_interrupted(&self) -> bool {
        signals::is_interrupted() || self.abandoned.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn work_is_waited_for_until_the_runs_are_stopped() {
        let progress = Arc::new(Progress::new(None));
        assert_eq!(progress.unless_interrupted(|| 7), Some(7));
        let (stopper, (_never, endless)) = (progress.clone(), mpsc::channel::<()>());
        let work = move || {
            stopper.abandon();
            endless.recv()
        };
        assert_eq!(progress.unless_interrupted(work), None);
    }
}
