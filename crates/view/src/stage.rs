//! What every panel is handed in a frame.

use std::{sync::Arc, time::Duration};

use tidepool_replay::Player;
use tidepool_sim::edit::Edit;

use crate::{Host, moment::Moment, notes::Notes, playback::Playback, requests::Requests};

/// The run, as one frame sees it.
pub(crate) struct Stage<'a> {
    pub(crate) player: &'a mut Player,
    pub(crate) playback: &'a mut Playback,
    pub(crate) notes: &'a mut Notes,
    pub(crate) requests: &'a mut Requests,
    pub(crate) host: &'a Arc<dyn Host>,
    /// The time since the game began.
    pub(crate) now: Duration,
    pub(crate) debug: bool,
    /// The interface fills it in.
    pub(crate) moment: Moment,
}

impl Stage<'_> {
    /// Makes an edit, or tells the user why not. In the past it starts a timeline.
    pub(crate) fn edit(&mut self, edit: Edit) -> bool {
        let made = self.player.edit(edit);
        made.map_err(|error| self.notes.add(format!("that edit cannot be made: {error}"))).is_ok()
    }

    /// Undo rewinds, and playing on would run straight past the moment.
    pub(crate) fn undo(&mut self) {
        let end = self.player.end();
        if self.player.undo() {
            self.playback.pace.set_playing(false);
        }
        if self.player.end() < end {
            self.notes
                .add("the cycles after that edit are set aside; Redo or Timelines brings them back".into());
        }
    }
}
