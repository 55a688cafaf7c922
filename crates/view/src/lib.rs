//! The window of Tidepool: the world, an inspector, graphs and a scrubber.
//!
//! The view only reads the world, through a [`Player`]. Bevy supplies the window, the clock and
//! the renderer. The world and the panels are all drawn by egui, the world as one mesh of sprites,
//! so that a click on a panel can never reach it.

mod camera;
mod creatures;
mod debug;
mod exports;
mod graphs;
mod header;
mod inspector;
mod interface;
mod keys;
mod legend;
mod notes;
mod pace;
mod playback;
mod scene;
mod sprites;
mod status;
mod theme;
mod timeline;
mod transport;

use std::{
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::Duration,
};

use bevy::{
    app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    prelude::*,
    window::WindowResizeConstraints,
};
use bevy_egui::EguiPlugin;
pub use status::Status;
use tidepool_lab::export::Export;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Simulation};

/// The program around the window.
pub trait Host: Send + Sync {
    /// Something that the window has told the user.
    fn note(&self, note: &str);

    /// The window has paused at its cycle limit, after `time` spent on cycles.
    fn reached_limit(&self, world: &Simulation, time: Duration);

    /// With [`Viewer::debug`]: the window has come to rest in a new state.
    fn status(&self, status: &Status);

    /// Saves an export of the run, and says where or why not. It is called on a thread of its own.
    fn export(&self, export: Export) -> String;

    /// Whether the window should close.
    fn is_interrupted(&self) -> bool;
}

/// A window on one run.
#[derive(Resource)]
pub struct Viewer {
    player: Arc<Mutex<Player>>,
    host: Arc<dyn Host>,
    limit: Option<Cycle>,
    debug: bool,
    /// Set as the window closes.
    time_played: Arc<OnceLock<Duration>>,
}

impl Viewer {
    /// The caller keeps a share of `player`, to close its recording however the window ends.
    pub fn new(player: Arc<Mutex<Player>>, host: impl Host + 'static) -> Self {
        Self { player, host: Arc::new(host), limit: None, debug: false, time_played: default() }
    }

    /// Pauses once, at this cycle.
    pub fn pause_at(self, limit: Option<Cycle>) -> Self {
        Self { limit, ..self }
    }

    /// Shows FPS, memory and the time of each phase.
    pub fn debug(self, debug: bool) -> Self {
        Self { debug, ..self }
    }

    /// Returns when the window closes, with the time spent on cycles, or with nothing if it failed.
    pub fn open(self) -> Option<Duration> {
        let time_played = self.time_played.clone();
        let window = Window {
            title: format!("Tidepool: seed {}", self.player().world().seed()),
            resolution: (1280, 720).into(),
            resize_constraints: WindowResizeConstraints { min_width: 900.0, min_height: 500.0, ..default() },
            ..default()
        };
        let bevy = DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<PanicHandlerPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.insert_resource(self).add_plugins((
            bevy,
            EguiPlugin::default(),
            playback::plugin,
            interface::plugin,
        ));
        app.run().is_success().then(|| time_played.get().copied().unwrap_or_default())
    }

    fn player(&self) -> MutexGuard<'_, Player> {
        self.player.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
