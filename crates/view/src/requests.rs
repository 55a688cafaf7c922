//! What a panel can ask of the game as a whole.

use tidepool_replay::Player;
use tidepool_sim::{Cycle, Settings, Simulation};

/// What can be saved of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Document {
    Recording,
    Settings,
}

/// What is to take the place of the run.
pub(crate) enum Successor {
    NewWorld {
        settings: Box<Settings>,
        seed: u64,
    },
    /// A world at cycle 0, and the cycle to hurry to.
    Made(Box<Simulation>, Option<Cycle>),
    Replay(Box<Player>),
    /// One of the host's recent runs.
    Resumed {
        key: String,
        player: Box<Player>,
        playing: bool,
    },
    /// The window closes.
    Nothing,
}

/// They are granted once the frame has been drawn. Whatever fails leaves the run as it is, with a note.
#[derive(Default)]
pub(crate) struct Requests {
    pub(crate) successor: Option<Successor>,
    pub(crate) save: Option<Document>,
}

impl Requests {
    /// Replaces the run, after asking if that would lose edits.
    pub(crate) fn new_world(&mut self, settings: Settings, seed: u64) {
        self.successor = Some(Successor::NewWorld { settings: Box::new(settings), seed });
    }

    /// Asks where, and saves it there.
    pub(crate) fn save(&mut self, document: Document) {
        self.save = Some(document);
    }
}
