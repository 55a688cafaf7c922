//! The run, its panels and its host. However the game ends, its recording is closed.

mod files;
mod succession;

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use bevy::{ecs::system::SystemParam, platform::cell::SyncCell, prelude::*};
use tidepool_replay::Player;
use web_time::Instant;

use crate::{
    Host, News,
    frame::{Egui, Frame, FrameSet, NewRun},
    interface::Interface,
    labels::Labels,
    look::Look,
    notes::Notes,
    playback::Playback,
    requests::{Document, Requests, Successor},
    scene::Scene,
    selection::Selection,
    stage::Stage,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Frame,
        (keep_recording.in_set(FrameSet::Focus), grant_requests.in_set(FrameSet::Requests)),
    );
}

fn keep_recording(mut session: ResMut<Session>) {
    let game = session.game();
    if game.labels.is_some() {
        game.player.time_phases(clock);
    }
    game.player.flush_if_due(clock());
    game.player.take_notes().into_iter().for_each(|note| game.note(note));
}

fn grant_requests(
    mut session: ResMut<Session>,
    playback: Res<Playback>,
    egui: Res<Egui>,
    mut runs: MessageWriter<NewRun>,
) {
    let game = session.game();
    game.time_played = playback.played.1;
    game.hear_the_news(&egui);
    runs.write_batch(game.attend_to_succession(&egui));
    let moving = playback.is_moving(&game.player);
    game.labels.iter_mut().for_each(|labels| labels.gather(&egui, clock(), moving));
    if !moving {
        // The next frame may be a long way off.
        game.player.flush();
        if !egui.input(|input| input.pointer.any_down()) {
            game.player.store_timelines();
        }
    }
}

/// The [`Game`] as a resource. It holds files, which only one system at a time may read.
#[derive(Resource)]
pub struct Session(SyncCell<Game>);

impl Session {
    pub fn new(game: Game) -> Self {
        Self(SyncCell::new(game))
    }

    pub fn game(&mut self) -> &mut Game {
        self.0.get()
    }
}

/// All that a panel can reach.
#[derive(SystemParam)]
pub(crate) struct Staging<'w> {
    session: ResMut<'w, Session>,
    playback: ResMut<'w, Playback>,
    selection: ResMut<'w, Selection>,
    scene: ResMut<'w, Scene>,
    look: ResMut<'w, Look>,
    egui: Res<'w, Egui>,
}

impl Staging<'_> {
    pub(crate) fn open(&mut self) -> (&egui::Context, &mut Interface, Stage<'_>) {
        let Game { player, host, notes, interface, requests, labels, .. } = self.session.game();
        let stage = Stage {
            // Nothing is measured or reported on the way to a link's cycle.
            debug: labels.is_some() && !self.playback.is_hurrying(),
            playback: &mut self.playback,
            selection: &mut self.selection,
            scene: &mut self.scene,
            look: &mut self.look,
            moment: interface.moment(),
            now: clock(),
            player,
            notes,
            requests,
            host,
        };
        (&self.egui, interface, stage)
    }
}

pub struct Game {
    player: Player,
    host: Arc<dyn Host>,
    notes: Notes,
    interface: Interface,
    requests: Requests,
    /// What the user last asked to save.
    saving: Document,
    runs: u64,
    /// The time spent on the cycles of this run.
    time_played: Duration,
    /// The user has closed it, and has been asked about whatever is unsaved.
    over: bool,
    /// Nothing, but for debugging.
    labels: Option<Labels>,
}

fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

impl Game {
    /// With `debug` it shows FPS, memory and the time of each phase, and tells the host what is on the screen.
    pub fn new(player: Player, host: Arc<dyn Host>, debug: bool) -> Self {
        Self {
            player,
            host,
            notes: Notes::default(),
            interface: Interface::default(),
            requests: Requests::default(),
            saving: Document::Recording,
            runs: 1,
            time_played: Duration::ZERO,
            over: false,
            labels: debug.then(Labels::default),
        }
    }

    /// The user has chosen no world, so on their first visit it opens the gallery.
    pub fn welcome(&mut self) {
        self.interface.menu.welcome();
    }

    pub fn host(&self) -> &Arc<dyn Host> {
        &self.host
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    pub(crate) fn run(&mut self) -> (&mut Player, &dyn Host, &mut Notes) {
        (&mut self.player, &*self.host, &mut self.notes)
    }

    pub fn title(&self) -> String {
        format!("Tidepool: seed {}", self.player.world().seed())
    }

    /// How many runs it has shown, with this one.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// Whether the window should close.
    pub fn is_over(&self) -> bool {
        self.over || self.host.is_interrupted()
    }

    /// Tells the user something. `note` is a clause, as on the command line.
    pub fn note(&mut self, note: String) {
        self.host.note(&note);
        self.notes.add(note);
    }

    /// Call it with what egui has put out in a pass.
    pub fn report(&mut self, output: &egui::PlatformOutput) {
        if let Some(labels) =
            self.labels.as_mut().and_then(|all| all.if_changed(output.accesskit_update.as_ref()))
        {
            self.host.labels(labels);
        }
    }

    fn hear_the_news(&mut self, context: &egui::Context) {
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
    }
}

/// A panic, a signal and the Quit of macOS all end it with no frame in which to ask.
impl Drop for Game {
    fn drop(&mut self) {
        if !self.over {
            self.save_the_unsaved();
        }
        self.host.finish(&mut self.player, self.time_played);
    }
}
