//! What the game asks of the program that shows it: the desktop window or the web page.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
    task::Poll,
    time::Duration,
};

use tidepool_replay::{Overview, Player, Source};
use tidepool_sim::{
    Settings, Simulation,
    config::{Files, Presets},
};

use crate::{Label, Status};

/// The program around the game. Its errors are clauses, ready for a note.
pub trait Host: Send + Sync {
    fn presets(&self) -> Presets;

    /// A seed that is easy to read out.
    fn draw_seed(&self) -> u64;

    /// Refuses a world that is too large for it, before one is built.
    fn admit(&self, _settings: &Settings) -> Result<(), String> {
        Ok(())
    }

    /// Plays a new world, recorded wherever this host records.
    fn start(&self, world: Simulation) -> Result<Player, String>;

    /// The run is about to be left. A host that keeps runs stores what it still lacks of this one,
    /// and is asked in every frame until it is ready. The user is asked about what is then unsaved.
    fn put_away(&self, _player: &mut Player) -> Poll<()> {
        Poll::Ready(())
    }

    /// The runs that it has kept, newest first. It is asked when their list is opened, and after
    /// [`News::RecentRuns`].
    fn recent_runs(&self) -> Vec<RecentRun> {
        Vec::new()
    }

    /// Fetches one of those, which arrives as [`News::Run`].
    fn open_run(&self, _key: &str) {}

    /// The run that arrived with this key has taken the place of the last.
    fn resumed(&self, _key: &str) {}

    /// The user has confirmed it.
    fn delete_run(&self, _key: &str) -> Result<(), String> {
        Err("no runs are kept here".into())
    }

    /// Called once a frame. It says what has happened since.
    fn attend(&self, context: &egui::Context) -> Vec<News>;

    /// The game has ended, after `time` spent on the cycles of this run, which is to be closed.
    fn finish(&self, _player: &mut Player, _time: Duration) {}

    /// A font file with these letters of Chinese, Japanese or Korean, and the face to take from it.
    fn font_for(&self, _letters: &BTreeSet<char>) -> Option<(Vec<u8>, u32)> {
        None
    }

    /// Lets the user choose files, which arrive as [`News::File`], like those that are dropped.
    fn pick_file(&self);

    /// Lets the user choose where to save a file. The answer arrives as [`News::Place`].
    fn pick_place(&self, name: &str);

    /// Saves what `write` writes, whole or not at all, and says where it went.
    fn save(
        &self,
        place: &Place,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String, String>;

    /// Runs `job` beside the interface where there are threads, or else at once.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);

    /// Keeps a small text from one run of the program to the next. Any name will do.
    fn keep(&self, name: &str, text: &str) -> Result<(), String>;

    fn recall(&self, name: &str) -> Option<String>;

    fn forget(&self, name: &str) -> Result<(), String>;

    /// The names of all kept texts, in no particular order.
    fn kept(&self) -> Vec<String>;

    /// Whether worlds have an address here.
    fn has_links(&self) -> bool {
        false
    }

    /// The address that has these `parameters`. With no page of its own, it gives only their part of one.
    fn link(&self, parameters: &str) -> String {
        format!("#{parameters}")
    }

    /// Puts the address of the shown moment on the clipboard, or says why it has none.
    fn copy_link(&self, _player: &Player) -> Result<(), String> {
        Err("only the web page has links".into())
    }

    /// The bytes that the program holds.
    fn memory(&self) -> Option<usize>;

    /// Something that the game has told the user.
    fn note(&self, note: &str);

    /// The game has paused at its cycle limit, after `time` spent on cycles.
    fn reached_limit(&self, world: &Simulation, time: Duration);

    /// When debugging: the game has come to rest in a new state.
    fn status(&self, status: &Status);

    /// When debugging: the words on the screen have changed.
    fn labels(&self, labels: &[Label]);

    /// Whether the window should close.
    fn is_interrupted(&self) -> bool {
        false
    }
}

impl dyn Host {
    /// Saves a file without asking where, and gives a note that says how it went.
    pub fn save_bytes(&self, name: &str, bytes: &[u8]) -> String {
        let saved = self.save(&Place::Usual(name.into()), &mut |out| out.write_all(bytes));
        saved.unwrap_or_else(|fault| fault)
    }
}

/// What has happened outside the game.
#[non_exhaustive]
pub enum News {
    Note(String),
    /// The user has picked or dropped it.
    File(NamedFile),
    /// The answer to [`Host::pick_place`].
    Place(Place),
    /// The answer to [`Host::open_run`].
    Run {
        key: String,
        player: Box<Player>,
        playing: bool,
    },
    /// [`Host::recent_runs`] has another answer now.
    RecentRuns,
}

/// A run that the host has kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecentRun {
    /// What the host knows it by.
    pub key: String,
    pub overview: Overview,
    /// Since it last changed.
    pub age: Duration,
    pub bytes: u64,
    /// It is the one that the game is showing.
    pub is_shown: bool,
}

/// Where a file is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// By about this name, in the working folder or as a download. It replaces no other file.
    Usual(String),
    /// Where the user chose.
    Chosen(PathBuf),
}

/// A file that the user wants opened.
pub struct NamedFile {
    pub(crate) name: String,
    pub(crate) source: Box<dyn Source>,
    pub(crate) neighbours: Option<Files>,
}

impl NamedFile {
    pub fn new(name: impl Into<String>, source: impl Source + 'static) -> Self {
        Self { name: name.into(), source: Box::new(source), neighbours: None }
    }

    /// Lets settings in it name genomes by their paths among `files`.
    pub fn among(self, files: Files) -> Self {
        Self { neighbours: Some(files), ..self }
    }
}
