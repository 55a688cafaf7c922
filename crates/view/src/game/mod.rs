//! The whole game, as a shell drives it.

mod fast_forward;
mod files;
mod succession;

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use tidepool_replay::Player;
use tidepool_sim::Cycle;
use web_time::Instant;

use crate::{
    Host, News,
    interface::Interface,
    labels::Labels,
    notes::Notes,
    playback::Playback,
    requests::{Document, Requests, Successor},
    stage::Stage,
};
use fast_forward::FastForward;

/// A run and its interface. In each frame a shell calls [`Self::open_frame`], then [`Self::play`]
/// any number of times, then [`Self::draw`].
pub struct Game {
    player: Player,
    host: Arc<dyn Host>,
    playback: Playback,
    notes: Notes,
    interface: Interface,
    requests: Requests,
    fast_forward: Option<FastForward>,
    /// What the user last asked to save.
    saving: Document,
    runs: u64,
    over: bool,
    /// Nothing, but for debugging.
    labels: Option<Labels>,
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn playback_of(player: &Player, limit: Option<Cycle>) -> Playback {
    let mut playback = Playback::new(limit);
    playback.pace.set_playing(player.recorded_end() != Some(Cycle(0)) && !player.is_under_other_rules());
    playback.halt = crate::studio::first_halt(player.world());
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
            fast_forward: None,
            saving: Document::Recording,
            runs: 1,
            over: false,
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
        self.playback.pace.is_playing() || self.player.seeking().is_some() || self.fast_forward.is_some()
    }

    /// Whether it is on its way to the cycle of [`Self::hurry_to`].
    pub fn is_hurrying(&self) -> bool {
        self.fast_forward.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.playback.pace.is_playing()
    }

    pub fn pause(&mut self) {
        self.playback.pace.set_playing(false);
    }

    /// How many runs it has shown, with this one.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// Whether the window should close.
    pub fn is_over(&self) -> bool {
        self.over || self.host.is_interrupted()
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
        self.hurry(context);
        self.player.flush_if_due(clock());
        self.player.take_notes().into_iter().for_each(|note| self.note(note));
        let Self { player, host, playback, notes, interface, requests, labels, fast_forward, .. } = self;
        // Nothing is measured or reported on the way.
        let debug = labels.is_some() && fast_forward.is_none();
        interface.draw(
            context,
            Stage {
                player,
                playback,
                notes,
                requests,
                host,
                now: clock(),
                debug,
                moment: Default::default(),
            },
        );
        self.grant_requests(context);
        let moving = self.is_moving();
        if let Some(labels) = self.labels.as_mut().and_then(|all| all.if_changed(context, clock(), moving)) {
            self.host.labels(labels);
        }
        if !moving {
            // The next frame may be a long way off.
            self.player.flush();
            if !context.input(|input| input.pointer.any_down()) {
                self.player.store_timelines();
            }
        }
    }

    /// Tells the user something. `note` is a clause, as on the command line.
    pub fn note(&mut self, note: String) {
        self.host.note(&note);
        self.notes.add(note);
    }

    fn hurry(&mut self, context: &egui::Context) {
        let Some(fast_forward) = &mut self.fast_forward else { return };
        self.playback.pace.set_playing(false);
        if fast_forward.advance(&mut self.player) {
            self.host.reached_limit(self.player.world(), fast_forward.spent);
            self.fast_forward = None;
        } else if fast_forward.show(context, self.player.world().cycle()) {
            self.fast_forward = None;
            context.request_repaint();
        }
    }

    fn grant_requests(&mut self, context: &egui::Context) {
        if let Some(document) = self.requests.save.take() {
            self.ask_where_to_save(document);
        }
        for news in self.host.attend(context) {
            match news {
                News::Note(note) => self.note(note),
                News::File(file) => {
                    // What was said of an earlier file would be taken to be about this one.
                    self.notes = Notes::default();
                    self.open(file).unwrap_or_else(|fault| self.note(fault));
                }
                News::Place(place) => self.save(&place),
                News::Run { key, player, playing } => {
                    self.requests.successor = Some(Successor::Resumed { key, player, playing });
                }
                News::RecentRuns => self.interface.menu.recent_runs_have_changed(),
            }
            context.request_repaint();
        }
        self.attend_to_succession(context);
    }
}
