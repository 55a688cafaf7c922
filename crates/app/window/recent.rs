//! The window's side of recent runs: it lists and reopens them, and adds what has no file yet.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    thread::JoinHandle,
};

use tidepool::Recording;
use tidepool_replay::{Overview, Player};
use tidepool_view::RecentRun;

use crate::{
    recording_file::Destination,
    runs::{self, Runs},
};

/// Each is opened to be listed. `tidepool runs` lists all.
const MOST_LISTED: usize = 200;

pub struct Recent {
    runs: Runs,
    /// The file of the run that is shown, which keeps up with any change of name.
    shown: Option<File>,
    /// The recording that the window last started.
    own: Option<(Destination, File)>,
    /// A run has taken the default name since the folders were last tidied.
    is_untidy: bool,
    tidying: Option<JoinHandle<()>>,
}

impl Recent {
    pub fn new(runs: Runs) -> Self {
        Self { runs, shown: None, own: None, is_untidy: false, tidying: None }
    }

    pub fn show(&mut self, path: Option<&Path>) {
        self.shown = path.and_then(|path| File::open(path).ok());
    }

    pub fn started(&mut self, destination: Destination) {
        self.is_untidy |= destination.is_default();
        self.own = File::open(destination.path()).ok().map(|file| (destination, file));
    }

    /// Call it in a later frame than a start, when the last run's file is closed. Says whether files have moved.
    pub fn tidy_in_the_background(&mut self) -> bool {
        let is_done = self.tidying.take_if(|thread| thread.is_finished()).is_some();
        if self.tidying.is_none() && std::mem::take(&mut self.is_untidy) {
            let runs = self.runs.clone();
            self.tidying = std::thread::Builder::new().spawn(move || runs.tidy()).ok();
        }
        is_done
    }

    pub fn list(&self) -> Vec<RecentRun> {
        let shown = self.shown.as_ref().and_then(|file| runs::key_of(file).ok());
        let listed = self.runs.each().filter_map(|(key, file, recording)| {
            Some(RecentRun {
                overview: Overview::of(&mut recording.ok()?),
                age: file.modified.elapsed().unwrap_or_default(),
                bytes: file.bytes,
                is_shown: shown.as_ref() == Some(&key),
                key,
            })
        });
        listed.take(MOST_LISTED).collect()
    }

    pub fn path_of(&self, key: &str) -> Option<PathBuf> {
        self.runs.find(key).map(|file| file.path)
    }

    pub fn open(&self, key: &str) -> Result<Player, String> {
        let file = self.runs.find(key).ok_or("it has changed or is gone since it was listed")?;
        let recording = file.open().map_err(|error| error.to_string())?;
        Player::resume(recording).map_err(|error| error.to_string())
    }

    pub fn delete(&self, key: &str) -> io::Result<()> {
        self.runs.delete(key)
    }

    /// Stores all its timelines as a new recent run.
    pub fn add(&self, player: &mut Player) -> io::Result<PathBuf> {
        let seed = player.world().seed();
        let path = self.runs.add(seed, |out| player.save_whole(out).map(drop).map_err(io::Error::other))?;
        player.mark_all_saved();
        Ok(path)
    }

    /// Once the window's recording is closed. Gives the name that it began with, and where it is now.
    pub fn close(&mut self) -> io::Result<Option<[PathBuf; 2]>> {
        self.tidying.take().map(JoinHandle::join);
        let Some((destination, file)) = self.own.take() else { return Ok(None) };
        let paths = [destination.path().into(), destination.whereabouts(&file)];
        if destination.is_default() {
            let overview = Recording::open(&file).map(|mut recording| Overview::of(&mut recording));
            if overview.is_ok_and(|run| run.edits > 0 || run.timelines.len() > 1) {
                self.runs.back_up(&runs::key_of(&file)?)?;
            }
            self.runs.tidy();
        }
        Ok(Some(paths))
    }
}
