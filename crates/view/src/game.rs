//! The whole game, as a shell drives it.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use tidepool_replay::Player;
use tidepool_sim::{Cycle, Simulation, settings::Loader};
use web_time::Instant;

use crate::{
    Host, NamedFile, News,
    interface::{Interface, Stage},
    labels::Labels,
    notes::Notes,
    opening::{self, Contents},
    playback::Playback,
    requests::{Request, Requests},
};

/// A run and its interface. In each frame a shell calls [`Self::open_frame`], then [`Self::play`]
/// any number of times, then [`Self::draw`].
pub struct Game {
    player: Player,
    host: Arc<dyn Host>,
    playback: Playback,
    notes: Notes,
    interface: Interface,
    requests: Requests,
    /// Nothing, but for debugging.
    labels: Option<Labels>,
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn playback_of(player: &Player, limit: Option<Cycle>) -> Playback {
    let mut playback = Playback::new(limit);
    playback.pace.set_playing(player.recorded_end() != Some(Cycle(0)));
    playback
}

impl Game {
    /// It pauses once, at `limit`.
    pub fn new(player: Player, host: Arc<dyn Host>, limit: Option<Cycle>) -> Self {
        Self {
            playback: playback_of(&player, limit),
            player,
            host,
            notes: Notes::default(),
            interface: Interface::default(),
            requests: Requests::default(),
            labels: None,
        }
    }

    /// Shows FPS, memory and the time of each phase.
    pub fn debug(self, debug: bool) -> Self {
        Self { labels: debug.then(Labels::default), ..self }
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
        if self.labels.is_some() {
            self.player.time_phases(clock);
        }
        self.playback.play(&mut self.player, time, &*self.host, &mut self.notes);
    }

    pub fn draw(&mut self, context: &egui::Context) {
        self.playback.seek(&mut self.player);
        self.player.flush_if_due(clock());
        self.player.take_notes().into_iter().for_each(|note| self.note(note));
        let Self { player, host, playback, notes, interface, requests, labels } = self;
        let debug = labels.is_some();
        interface.draw(context, Stage { player, playback, notes, requests, host, now: clock(), debug });
        for news in self.host.attend(context) {
            self.hear(news);
            context.request_repaint();
        }
        if let Some(request) = self.requests.take() {
            self.grant(request).unwrap_or_else(|fault| self.note(fault));
            context.request_repaint();
        }
        let moving = self.is_moving();
        if let Some(labels) = self.labels.as_mut().and_then(|all| all.if_changed(context, clock(), moving)) {
            self.host.labels(labels);
        }
        if !moving {
            // The next frame may be a long way off.
            self.player.flush();
        }
    }

    /// Tells the user something. `note` is a clause, as on the command line.
    pub fn note(&mut self, note: String) {
        self.host.note(&note);
        self.notes.add(note);
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Note(note) => self.note(note),
            News::File(file) => self.open(file).unwrap_or_else(|fault| self.note(fault)),
            News::Place(_) => {}
        }
    }

    /// Plays a recording, or starts a world from settings.
    fn open(&mut self, file: NamedFile) -> Result<(), String> {
        let name = file.name.clone();
        match opening::read(file).map_err(|fault| format!("cannot open {name}: {fault}"))? {
            Contents::Recording(player) => self.requests.play(*player, None),
            Contents::Text(bytes) => {
                let loaded = Loader::file(self.host.presets(), &name, &bytes).and_then(Loader::finish);
                let loaded = loaded.map_err(|error| format!("cannot open {error}"))?;
                loaded.warnings.into_iter().for_each(|warning| self.note(warning));
                self.requests
                    .new_world(loaded.settings, loaded.seed.unwrap_or_else(|| self.host.draw_seed()));
            }
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<(), String> {
        let (player, cycle) = match request {
            Request::NewWorld { settings, seed } => {
                let world = Simulation::new(&settings, seed).map_err(|error| error.to_string())?;
                (self.host.start(world)?, None)
            }
            Request::Play(player, cycle) => (*player, cycle),
        };
        self.playback = playback_of(&player, None);
        self.interface.start_over();
        if let Err(error) = std::mem::replace(&mut self.player, player).close() {
            self.note(format!("the recording of the last run could not be finished: {error}"));
        }
        cycle.into_iter().for_each(|cycle| self.playback.go_to(&mut self.player, cycle));
        Ok(())
    }
}
