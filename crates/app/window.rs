//! Opens the window on a new world or a recording.

mod desktop;
mod dialog;
mod recent;
mod shelf;
mod system;

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::Duration,
};

use bevy::{
    prelude::{App, Res, Startup, Window, default},
    window::WindowResizeConstraints,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use tidepool::{Settings, Simulation};
use tidepool_replay::Player;
use tidepool_view::{Game, Playback, Session};

use crate::{
    config,
    failure::{Failure, Outcome},
    flags::Flags,
    lesson,
    recording_file::Destination,
    recordings, report, signals,
};
use desktop::Desktop;

const INTERRUPT_POLL: Duration = Duration::from_millis(100);

/// Why there can be no window, if there cannot.
pub fn obstacle(flags: &Flags) -> Option<&'static str> {
    let is_a_batch = flags.trials > 1 && flags.replay.is_none();
    system::lack_of_display().or(is_a_batch.then_some("the window shows only one trial"))
}

fn admit(settings: &Settings) -> Result<(), String> {
    settings.check_memory(Player::WORLDS_AT_ONCE)
}

/// An app that has its display and its graphics adapter, and is not on the screen yet. The error says what is missing.
fn prepare() -> Result<App, String> {
    let resize_constraints = WindowResizeConstraints { min_width: 360.0, min_height: 360.0, ..default() };
    let window = Window {
        title: "Tidepool".into(),
        name: Some("tidepool".into()),
        resolution: (1280, 720).into(),
        resize_constraints,
        ..default()
    };
    // Bevy and winit can only panic at a missing driver or library, which is no bug to report.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let prepared = panic::catch_unwind(AssertUnwindSafe(|| tidepool_window::app(window)));
    panic::set_hook(usual_hook);
    prepared.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        match text.unwrap_or("the cause is unknown") {
            text if text.contains("find a GPU") => "no graphics adapter was found".into(),
            text => text.into(),
        }
    })
}

fn wake_on_interrupt(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = event_loop.clone();
    std::thread::spawn(move || {
        while !signals::is_interrupted() {
            std::thread::sleep(INTERRUPT_POLL);
        }
        // It fails only if the window has closed already.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
}

/// The window itself takes much memory, so a world is admitted both before it and after.
fn prepare_for(settings: &Settings, refusal: impl Fn(String) -> Failure) -> Result<App, Failure> {
    admit(settings).map_err(&refusal)?;
    let window = prepare().map_err(|cause| system::window_failure(&cause))?;
    admit(settings).map(|()| window).map_err(refusal)
}

/// The window comes before the recording, so that a failure to open leaves the last one where it is.
fn start(flags: &Flags, desktop: &Desktop) -> Result<(App, Player), Failure> {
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
    if let Some(source) = &flags.lesson {
        tidepool_view::keep_lesson(&*desktop, &*lesson::load(source)?).map_err(Failure::Runtime)?;
    }
    let (mut app, player) = start(flags, &desktop)?;
    let (playback, is_live) = (Playback::of(&player, desktop.limit()), player.recorded_end().is_none());
    let mut game = Game::new(player, desktop.clone(), flags.debug);
    if is_live
        && flags.config.is_none()
        && flags.lesson.is_none()
        && flags.set.is_empty()
        && flags.seed.is_none()
    {
        game.welcome();
    }
    app.insert_resource(playback).insert_resource(Session::new(game)).add_systems(Startup, wake_on_interrupt);
    // The game closes its recording when it is dropped, so a panic loses nothing either.
    let went_well = panic::catch_unwind(AssertUnwindSafe(move || app.run().is_success())).unwrap_or(false);
    let summary = desktop.ending()?;
    went_well.then_some(()).ok_or_else(|| system::window_failure("it stopped with an error"))?;
    summary.map_or(Ok(()), |summary| report::print_summary(&summary, flags.json))
}
