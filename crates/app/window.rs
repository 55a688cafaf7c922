//! Opens the window on a new world or a recording.

mod desktop;
mod dialog;
mod shelf;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, PoisonError},
};

use tidepool::{Cycle, Simulation};
use tidepool_lab::Ended;
use tidepool_replay::Player;
use tidepool_view::Game;

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::Flags,
    recording_file::{self, Destination},
    recordings, watch,
};
use desktop::Desktop;

/// Why there can be no window, if there cannot.
pub fn obstacle(flags: &Flags) -> Option<&'static str> {
    if !has_display() {
        Some("no display was found")
    } else {
        (flags.trials > 1 && flags.replay.is_none()).then_some("the window shows only one trial")
    }
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn has_display() -> bool {
    x11rb::connect(None).is_ok()
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
fn has_display() -> bool {
    true
}

pub fn open(flags: &Flags) -> Outcome {
    watch::catch_interrupts();
    let desktop = Arc::new(Desktop::new(flags));
    let player = match recordings::to_replay(flags) {
        Some(path) => {
            let player =
                Player::replay(recordings::open(&path)?).map_err(|error| Failure::in_file(&path, error))?;
            config::note_unused_by_replay(flags);
            desktop.set_path(path);
            player
        }
        None => {
            let (settings, seed) = config::load_with_seed(flags)?;
            desktop.record(Simulation::new(&settings, seed)?, Destination::for_run(flags, seed)?)?
        }
    };
    let limit = flags.cycles.and_then(|cycles| cycles.after(Cycle(0)));
    let game = Arc::new(Mutex::new(Game::new(player, desktop.clone(), limit).debug(flags.debug)));
    // Bevy panics where it finds no graphics driver, and the recording must be closed regardless.
    let opened =
        panic::catch_unwind(AssertUnwindSafe(|| tidepool_window::open(game.clone()))).unwrap_or(false);

    let mut game = game.lock().unwrap_or_else(PoisonError::into_inner);
    if !opened || watch::is_interrupted() {
        // There was no way to ask.
        game.save_the_unsaved();
    }
    let (time, player) = (opened.then(|| game.time_played()), game.player());
    let closed = player.close();
    player.take_notes().into_iter().for_each(console::note);
    closed.map_err(|error| recording_file::write_failure(&desktop.path().unwrap_or_default(), &error))?;
    let time = time.ok_or_else(|| {
        let advice =
            "It needs a graphics driver (on Linux, Vulkan, as in mesa-vulkan-drivers) and libxkbcommon-x11";
        Failure::Runtime(format!("the window failed. {advice}; --headless needs neither"))
    })?;
    let world = player.latest_world();
    if player.recorded_end().is_some() || Some(world.cycle()) == limit {
        return Ok(());
    }
    desktop.summarise(world, Ended::by_itself(world, None).unwrap_or(Ended::Interrupted), time)
}
