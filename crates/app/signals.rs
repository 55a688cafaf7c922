//! Ctrl-C, and requests to terminate.

use std::{
    io,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::console;

/// One request can arrive as several signals: GNU `timeout` sends to the program and to its group.
const ONE_REQUEST: Duration = Duration::from_secs(1);

/// The first signal, and when it came.
static FIRST: OnceLock<(i32, Instant)> = OnceLock::new();
static CATCHING: AtomicBool = AtomicBool::new(false);

/// From now on a signal ends the program at once, and leaves no half-written file.
pub fn exit_on_interrupt() {
    if let Err(error) = listen() {
        console::note(format!("Ctrl-C will leave files incomplete: {error}"));
    }
}

/// From now on the first request only asks for a stop, so that a run can close its recording.
pub fn catch_interrupts() {
    CATCHING.store(true, Ordering::Relaxed);
}

pub fn is_interrupted() -> bool {
    FIRST.get().is_some()
}

/// A shell goes on with its loop unless the program has died by the signal.
pub fn die_if_interrupted() {
    if let Some(&(signal, _)) = FIRST.get() {
        die_by(signal);
    }
}

fn hear(signal: i32) {
    let (_, first) = FIRST.get_or_init(|| (signal, Instant::now()));
    if !CATCHING.load(Ordering::Relaxed) || first.elapsed() > ONE_REQUEST {
        die_by(signal);
    }
}

fn die_by(signal: i32) -> ! {
    let _no_more_drafts = tidepool_lab::abandon_drafts();
    // The first process of a container cannot die by a signal of its own.
    #[cfg(unix)]
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells whether a signal is ignored")]
fn listen() -> io::Result<()> {
    use libc::{SIG_IGN, SIGHUP, SIGINT, SIGTERM};

    // SAFETY: ignoring a signal runs none of our code in a handler.
    let under_nohup = unsafe { libc::signal(SIGHUP, SIG_IGN) } == SIG_IGN;
    let wanted = [SIGINT, SIGTERM].into_iter().chain((!under_nohup).then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new()
        .name("signals".into())
        .spawn(move || signals.forever().for_each(hear))
        .map(drop)
}

#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(|| hear(SIGINT)).map_err(io::Error::other)
}
