//! What a panel can ask of the game as a whole.

use tidepool_replay::Player;
use tidepool_sim::{Cycle, Settings};

/// It is done once the frame has been drawn. Whatever fails leaves the run as it is, with a note.
pub(crate) enum Request {
    /// Replaces the run with a new world.
    NewWorld { settings: Box<Settings>, seed: u64 },
    /// Replaces the run with one that has been opened, and shows the cycle.
    Play(Box<Player>, Option<Cycle>),
}

/// The last request of a frame wins.
#[derive(Default)]
pub(crate) struct Requests(Option<Request>);

impl Requests {
    pub(crate) fn new_world(&mut self, settings: Settings, seed: u64) {
        self.0 = Some(Request::NewWorld { settings: Box::new(settings), seed });
    }

    pub(crate) fn play(&mut self, player: Player, cycle: Option<Cycle>) {
        self.0 = Some(Request::Play(Box::new(player), cycle));
    }

    pub(crate) fn take(&mut self) -> Option<Request> {
        self.0.take()
    }
}
