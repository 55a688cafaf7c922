//! What the game needs of a desktop: files, threads and the terminal.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, Once, PoisonError},
    task::Poll,
    time::Duration,
};

use serde_json::json;
use tidepool::{Cycle, PRESETS, Recording, Settings, Simulation};
use tidepool_lab::{Ended, Summary};
use tidepool_replay::Player;
use tidepool_sim::config::Presets;
use tidepool_view::{Host, Label, NamedFile, News, Place, RecentRun, Status};

use super::{
    dialog::{Choice, Dialog},
    recent::Recent,
    shelf::Shelf,
};
use crate::{
    console,
    failure::Failure,
    flags::Flags,
    recording_file::{self, Destination},
    report,
    runs::Runs,
    signals,
};

/// It passes what the window says on to the terminal. A closed pipe is no reason to close the window.
pub struct Desktop {
    json: bool,
    records: bool,
    /// The recording that was last started, or that the flags named.
    path: Mutex<Option<PathBuf>>,
    dialog: Dialog,
    font_is_read: Once,
    shelf: Shelf,
    recent: Mutex<Recent>,
    /// For the next frame.
    news: Mutex<Vec<News>>,
    /// The revision of the shown run that could not be put away, so that it is tried and told once.
    unstored: Mutex<Option<u64>>,
    /// The cycle at which the summary has been printed already.
    limit: Option<Cycle>,
    /// How the game ended.
    ending: Mutex<Option<Result<Option<Summary>, Failure>>>,
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desktop {
    pub fn new(flags: &Flags) -> Result<Self, Failure> {
        Ok(Self {
            json: flags.json,
            records: !flags.no_record,
            path: Mutex::default(),
            dialog: Dialog::default(),
            font_is_read: Once::new(),
            shelf: Shelf::of_the_user(),
            recent: Mutex::new(Recent::new(Runs::of_the_user()?)),
            news: Mutex::default(),
            unstored: Mutex::default(),
            limit: flags.cycles.and_then(|cycles| cycles.after(Cycle(0))),
            ending: Mutex::default(),
        })
    }

    pub fn limit(&self) -> Option<Cycle> {
        self.limit
    }

    /// Once the game is over: the summary that is still to print, or why its recording is not whole.
    pub fn ending(&self) -> Result<Option<Summary>, Failure> {
        lock(&self.ending).take().unwrap_or(Ok(None))
    }

    fn path(&self) -> Option<PathBuf> {
        lock(&self.path).clone()
    }

    pub fn set_path(&self, path: PathBuf) {
        lock(&self.recent).show(Some(&path));
        *lock(&self.path) = Some(path);
    }

    /// Once the player is closed.
    fn close(&self) {
        match lock(&self.recent).close() {
            Ok(Some([name, now])) if self.path().as_ref() == Some(&name) => *lock(&self.path) = Some(now),
            Ok(_) => {}
            Err(error) => console::note(format!("the edited run is only in the temp folder: {error}")),
        }
    }

    pub fn record(&self, world: Simulation, destination: Option<Destination>) -> Result<Player, Failure> {
        let Some(destination) = destination else { return Ok(Player::live(world, None, None)) };
        let (recorder, file) = destination.start(&world)?;
        let recording =
            <Recording>::open(Box::new(file)).map_err(|error| Failure::in_file(destination.path(), error))?;
        self.set_path(destination.path().into());
        lock(&self.recent).started(destination);
        Ok(Player::live(world, Some(recorder), Some(recording)))
    }

    /// It has ended `otherwise`, unless by itself.
    fn summary(&self, world: &Simulation, otherwise: Ended, time: Duration) -> Summary {
        let mut summary = Summary::of(world, Ended::by_itself(world, None).unwrap_or(otherwise), time);
        summary.replay = self.path().map(|path| path.display().to_string());
        summary
    }

    fn print(&self, line: &serde_json::Value) {
        if self.json {
            let _ = console::print_json(line);
        }
    }
}

impl Host for Desktop {
    fn presets(&self) -> Presets {
        PRESETS
    }

    fn draw_seed(&self) -> u64 {
        getrandom::u32().unwrap_or_else(|_| std::process::id()).into()
    }

    fn admit(&self, settings: &Settings) -> Result<(), String> {
        super::admit(settings)
    }

    /// A file named by `--checkpoint` keeps the first run, so later ones go to the default file.
    fn start(&self, world: Simulation) -> Result<Player, String> {
        self.record(world, self.records.then(Destination::usual)).map_err(|failure| match failure {
            Failure::Usage(message) | Failure::Runtime(message) => message,
            Failure::ClosedPipe => "the output is closed".into(),
        })
    }

    fn put_away(&self, player: &mut Player) -> Poll<()> {
        let mut unstored = lock(&self.unstored);
        if self.records && player.is_unsaved() && *unstored != Some(player.revision()) {
            let added = lock(&self.recent).add(player);
            *unstored = added.is_err().then(|| player.revision());
            let note = match added {
                Ok(path) => format!("the edited run is kept as {}", lock(&self.path).insert(path).display()),
                Err(error) => format!("cannot keep the edited run in the data folder: {error}"),
            };
            // The window may be about to close.
            console::note(note);
        }
        if !player.is_unsaved() {
            lock(&self.recent).show(None);
        }
        Poll::Ready(())
    }

    fn recent_runs(&self) -> Vec<RecentRun> {
        lock(&self.recent).list()
    }

    fn open_run(&self, key: &str) {
        let news = match lock(&self.recent).open(key) {
            Ok(player) => News::Run { key: key.into(), player: Box::new(player), playing: false },
            Err(cause) => News::Note(format!("cannot open that run: {cause}")),
        };
        lock(&self.news).push(news);
    }

    fn resumed(&self, key: &str) {
        let path = lock(&self.recent).path_of(key);
        path.into_iter().for_each(|path| self.set_path(path));
    }

    fn delete_run(&self, key: &str) -> Result<(), String> {
        lock(&self.recent).delete(key).map_err(|error| format!("cannot delete that run: {error}"))
    }

    fn attend(&self, context: &egui::Context) -> Vec<News> {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        let no_dialog = |advice: &str| {
            News::Note(format!("no file dialog opened, as that needs xdg-desktop-portal or zenity; {advice}"))
        };
        let chosen = self.dialog.take(context).into_iter().flat_map(|choice| match choice {
            Choice::Open(paths) => paths.iter().map(|path| open(path)).collect(),
            Choice::Save(path) => vec![News::Place(Place::Chosen(path))],
            Choice::NoDialog(Some(name)) => {
                vec![no_dialog("the file goes to the working folder"), News::Place(Place::Usual(name))]
            }
            Choice::NoDialog(None) => vec![no_dialog("drop the file on the window instead")],
        });
        let own = std::mem::take(&mut *lock(&self.news));
        let moved = lock(&self.recent).tidy_in_the_background().then_some(News::RecentRuns);
        dropped.iter().map(|file| open(file.path())).chain(chosen).chain(own).chain(moved).collect()
    }

    fn finish(&self, player: &mut Player, time: Duration) {
        let closed = player.close();
        player.take_notes().into_iter().for_each(console::note);
        self.close();
        let world = player.latest_world();
        let is_told = player.recorded_end().is_some() || Some(world.cycle()) == self.limit;
        *lock(&self.ending) = Some(match closed {
            Ok(()) => Ok((!is_told).then(|| self.summary(world, Ended::Interrupted, time))),
            Err(error) => Err(recording_file::write_failure(&self.path().unwrap_or_default(), &error)),
        });
    }

    /// One font has them all.
    fn font_for(&self, _: &BTreeSet<char>) -> Option<(Vec<u8>, u32)> {
        let mut font = None;
        self.font_is_read.call_once(|| font = super::system::wide_font());
        font
    }

    fn pick_file(&self) {
        self.dialog.open();
    }

    fn pick_place(&self, name: &str) {
        self.dialog.save(name);
    }

    fn save(
        &self,
        place: &Place,
        write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String, String> {
        let path = match place {
            Place::Usual(name) => unused_name(name),
            Place::Chosen(path) => path.clone(),
        };
        let path = std::path::absolute(&path).unwrap_or(path);
        if path
            .canonicalize()
            .is_ok_and(|real| self.path().and_then(|own| own.canonicalize().ok()) == Some(real))
        {
            return Err(format!(
                "cannot save {}: it is the recording that is in use; name another file",
                path.display()
            ));
        }
        match tidepool_lab::write_whole(&path, write) {
            Ok(()) => Ok(format!("saved {}", path.display())),
            Err(error) => Err(format!("cannot save {}: {error}", path.display())),
        }
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }

    fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        self.shelf.keep(name, text)
    }

    fn recall(&self, name: &str) -> Option<String> {
        self.shelf.recall(name)
    }

    fn forget(&self, name: &str) -> Result<(), String> {
        self.shelf.forget(name)
    }

    fn kept(&self) -> Vec<String> {
        self.shelf.names()
    }

    fn memory(&self) -> Option<usize> {
        memory_stats::memory_stats().map(|memory| memory.physical_mem)
    }

    fn note(&self, note: &str) {
        console::note(note);
    }

    fn reached_limit(&self, world: &Simulation, time: Duration) {
        let _ = report::print_summary(&self.summary(world, Ended::CycleLimit, time), self.json);
    }

    fn status(&self, status: &Status) {
        self.print(&json!({ "window": status }));
    }

    fn labels(&self, labels: &[Label]) {
        self.print(&json!({ "labels": labels }));
    }

    fn is_interrupted(&self) -> bool {
        signals::is_interrupted()
    }
}

fn open(path: &Path) -> News {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    // Opening a pipe would wait for ever.
    let file = fs::metadata(path).and_then(|found| {
        if found.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
    });
    match file {
        Ok(file) => News::File(NamedFile::new(name, file).among(tidepool_lab::files_beside(path))),
        Err(error) => News::Note(format!("cannot open {name}: {error}")),
    }
}

/// About `name`, in the working folder, and of no file yet. A user may have typed some of it.
fn unused_name(name: &str) -> PathBuf {
    let name = name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "-");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let copies = std::iter::once(String::new()).chain((2..u32::MAX).map(|copy| format!("-{copy}")));
    copies
        .map(|copy| PathBuf::from(format!("{stem}{copy}{extension}")))
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
