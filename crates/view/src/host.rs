//! What the game asks of the program that shows it.

use std::time::Duration;

use tidepool_lab::export::Export;
use tidepool_sim::Simulation;

use crate::Status;

/// The program around the window.
pub trait Host: Send + Sync {
    /// Something that the window has told the user.
    fn note(&self, note: &str);

    /// The window has paused at its cycle limit, after `time` spent on cycles.
    fn reached_limit(&self, world: &Simulation, time: Duration);

    /// With [`crate::Game::debug`]: the window has come to rest in a new state.
    fn status(&self, status: &Status);

    /// Saves an export of the run, and says where or why not. It is called on a thread of its own.
    fn export(&self, export: Export) -> String;

    /// Whether the window should close.
    fn is_interrupted(&self) -> bool;
}
