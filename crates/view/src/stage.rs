//! What every panel is handed in a frame.

use std::{sync::Arc, time::Duration};

use tidepool_replay::Player;
use tidepool_sim::edit::Edit;

use crate::{
    Host, look::Look, moment::Moment, notes::Notes, playback::Playback, requests::Requests, scene::Scene,
    selection::Selection,
};

/// The run, as one frame sees it.
pub(crate) struct Stage<'a> {
    pub(crate) player: &'a mut Player,
    pub(crate) playback: &'a mut Playback,
    pub(crate) selection: &'a mut Selection,
    pub(crate) scene: &'a mut Scene,
    pub(crate) look: &'a mut Look,
    pub(crate) notes: &'a mut Notes,
    pub(crate) requests: &'a mut Requests,
    pub(crate) host: &'a Arc<dyn Host>,
    /// The time since the game began.
    pub(crate) now: Duration,
    pub(crate) debug: bool,
    pub(crate) moment: Moment,
}

impl Stage<'_> {
    /// Makes an edit, or tells the user why not. In the past it starts a timeline.
    pub(crate) fn edit(&mut self, edit: Edit) -> bool {
        let made = self.player.edit(edit);
        made.map_err(|error| self.notes.add(format!("that edit cannot be made: {error}"))).is_ok()
    }

    /// Pauses at `cycle`, with `id` selected and in view.
    pub(crate) fn meet(&mut self, id: tidepool_sim::OrganismId, cycle: tidepool_sim::Cycle) {
        self.playback.go_to(self.player, cycle);
        self.selection.id = Some(id);
        self.scene.go_close_to(Some(id));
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
