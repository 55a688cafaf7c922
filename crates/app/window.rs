//! Opens the window on a new world or a recording.

mod desktop;
mod dialog;
mod recent;
mod shelf;
mod system;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, PoisonError},
};

use tidepool::{Cycle, Settings, Simulation};
use tidepool_lab::Ended;
use tidepool_replay::Player;
use tidepool_view::Game;
use tidepool_window::Window;

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::Flags,
    recording_file::{self, Destination},
    recordings, signals,
};
use desktop::Desktop;

/// Why there can be no window, if there cannot.
pub fn obstacle(flags: &Flags) -> Option<&'static str> {
    let is_a_batch = flags.trials > 1 && flags.replay.is_none();
    system::lack_of_display().or(is_a_batch.then_some("the window shows only one trial"))
}

fn admit(settings: &Settings) -> Result<(), String> {
    settings.check_memory(Player::WORLDS_AT_ONCE)
}

/// The window itself takes much memory, so a world is admitted both before it and after.
fn prepare_for(settings: &Settings, refusal: impl Fn(String) -> Failure) -> Result<Window, Failure> {
    admit(settings).map_err(&refusal)?;
    let window = Window::prepare().map_err(|cause| system::window_failure(&cause))?;
    admit(settings).map(|()| window).map_err(refusal)
}

/// The window comes before the recording, so that a failure to open leaves the last one where it is.
fn start(flags: &Flags, desktop: &Desktop) -> Result<(Window, Player), Failure> {
    if let Some(path) = recordings::to_replay(flags) {
        let recording = recordings::open(&path)?;
        config::note_unused_by_replay(flags);
        let window = prepare_for(recording.settings(), |cause| Failure::in_file(&path, cause))?;
        let player = Player::replay(recording).map_err(|error| Failure::in_file(&path, error))?;
        desktop.set_path(path);
        signals::catch_interrupts();
        return Ok((window, player));
    }
    let (settings, seed) = config::load_with_seed(flags)?;
    let destination = Destination::for_run(flags, seed)?;
    let window = prepare_for(&settings, Failure::Runtime)?;
    let world = Simulation::new(&settings, seed)?;
    signals::catch_interrupts();
    Ok((window, desktop.record(world, destination)?))
}

pub fn open(flags: &Flags) -> Outcome {
    let desktop = Arc::new(Desktop::new(flags)?);
    let (window, player) = start(flags, &desktop)?;
    let limit = flags.cycles.and_then(|cycles| cycles.after(Cycle(0)));
    let game = Arc::new(Mutex::new(Game::new(player, desktop.clone(), limit).debug(flags.debug)));
    // The recording must be closed even if the window panics.
    let opened = panic::catch_unwind(AssertUnwindSafe(|| window.show(game.clone()))).unwrap_or(false);

    let mut game = game.lock().unwrap_or_else(PoisonError::into_inner);
    if !opened || signals::is_interrupted() {
        // There was no way to ask.
        game.save_the_unsaved();
    }
    let (time, player) = (opened.then(|| game.time_played()), game.player());
    let closed = player.close();
    player.take_notes().into_iter().for_each(console::note);
    desktop.close();
    closed.map_err(|error| recording_file::write_failure(&desktop.path().unwrap_or_default(), &error))?;
    let time = time.ok_or_else(|| system::window_failure("it stopped with an error"))?;
    let world = player.latest_world();
    if player.recorded_end().is_some() || Some(world.cycle()) == limit {
        return Ok(());
    }
    desktop.summarise(world, Ended::by_itself(world, None).unwrap_or(Ended::Interrupted), time)
}
