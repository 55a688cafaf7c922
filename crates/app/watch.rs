//! The progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use tidepool::Simulation;
use tidepool_lab::Watcher;

use crate::{console, failure};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, or a request to terminate, lets the cycle finish. A second one does not.
pub fn catch_interrupts() {
    let caught = sparing_nohup(|| {
        ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(failure::INTERRUPTED.into());
            }
        })
    });
    if let Err(error) = caught {
        console::note(format!("Ctrl-C will leave the recording incomplete: {error}"));
    }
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
