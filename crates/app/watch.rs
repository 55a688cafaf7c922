//! The progress bar, and Ctrl-C.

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

use crate::{console, failure};

const INTERRUPT_POLL: Duration = Duration::from_millis(50);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static CATCHING: AtomicBool = AtomicBool::new(false);

/// Ctrl-C, or a request to terminate, ends the program at once and leaves no half-written file.
pub fn exit_on_interrupt() {
    let heard = sparing_nohup(|| {
        ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) || !CATCHING.load(Ordering::Relaxed) {
                let _no_more_drafts = tidepool_lab::abandon_drafts();
                std::process::exit(failure::INTERRUPTED.into());
            }
        })
    });
    if let Err(error) = heard {
        console::note(format!("Ctrl-C will leave files incomplete: {error}"));
    }
}

/// From now on the first interrupt only asks for a stop, so that a run can close its recording.
pub fn catch_interrupts() {
    CATCHING.store(true, Ordering::Relaxed);
}

/// `install` catches a hang-up too, which must stay ignored under `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells whether a signal is ignored")]
fn sparing_nohup<R>(install: impl FnOnce() -> R) -> R {
    // SAFETY: ignoring a signal runs none of our code in a handler.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    let result = install();
    if was_ignored {
        ignore_hang_up();
    }
    result
}

#[cfg(not(unix))]
fn sparing_nohup<R>(install: impl FnOnce() -> R) -> R {
    install()
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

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
    pub fn aside<R>(&self, write: impl FnOnce() -> R) -> R {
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
        self.aside(|| console::note(note));
    }

    fn is_interrupted(&self) -> bool {
        is_interrupted() || self.abandoned.load(Ordering::Relaxed)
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
