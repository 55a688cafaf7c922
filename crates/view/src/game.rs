//! The whole game, as a shell drives it.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use tidepool_replay::Player;
use tidepool_sim::Cycle;
use web_time::Instant;

use crate::{
    Host,
    interface::{Interface, Stage},
    notes::Notes,
    playback::Playback,
};

/// A run and its interface. In each frame a shell calls [`Self::open_frame`], then [`Self::play`]
/// any number of times, then [`Self::draw`].
pub struct Game {
    player: Player,
    host: Arc<dyn Host>,
    playback: Playback,
    notes: Notes,
    interface: Interface,
    debug: bool,
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Game {
    /// It pauses once, at `limit`.
    pub fn new(player: Player, host: Arc<dyn Host>, limit: Option<Cycle>) -> Self {
        let mut playback = Playback::new(limit);
        playback.pace.set_playing(player.recorded_end() != Some(Cycle(0)));
        Self {
            player,
            host,
            playback,
            notes: Notes::default(),
            interface: Interface::default(),
            debug: false,
        }
    }

    /// Shows FPS, memory and the time of each phase.
    pub fn debug(self, debug: bool) -> Self {
        Self { debug, ..self }
    }

    pub fn host(&self) -> &Arc<dyn Host> {
        &self.host
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    pub fn title(&self) -> String {
        format!("Tidepool: seed {}", self.player.world().seed())
    }

    /// The time spent on cycles.
    pub fn time_played(&self) -> Duration {
        self.playback.played.1
    }

    /// Whether it needs another frame even if there is no input.
    pub fn is_moving(&self) -> bool {
        self.playback.pace.is_playing() || self.player.seeking().is_some()
    }

    /// `last_frame` is how long the frame before took.
    pub fn open_frame(&mut self, last_frame: Duration) {
        self.playback.open_frame(last_frame);
    }

    /// Runs the cycles that fall due in `time`, as far as the frame's budget allows.
    pub fn play(&mut self, time: Duration) {
        if self.debug {
            self.player.time_phases(clock);
        }
        self.playback.play(&mut self.player, time, &*self.host, &mut self.notes);
    }

    pub fn draw(&mut self, context: &egui::Context) {
        self.playback.seek(&mut self.player);
        self.player.flush_if_due(clock());
        for note in self.player.take_notes() {
            self.host.note(&note);
            self.notes.add(note);
        }
        let Self { player, host, playback, notes, interface, debug } = self;
        interface.draw(context, Stage { player, playback, notes, host, now: clock(), debug: *debug });
        if !self.is_moving() {
            // The next frame may be a long way off.
            self.player.flush();
        }
    }
}
