//! Holds the files in a sweep's folder against its plan, so that only what really took place is counted.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use serde_json::Value;
use tidepool_replay::{Ending, Recording};
use tidepool_sim::{RULES_VERSION, Settings};

use super::{Folder, Results, trial};
use crate::{LabError, Watcher, files::read_file};

const MAX_RESULTS_BYTES: usize = 1 << 20;
/// Longer than any line of a history.
const LINE_BYTES: u64 = 8 << 10;
/// Where a sweep keeps files that were in the way of its own.
const FOREIGN: &str = "foreign";

/// What a folder holds of one run.
pub(crate) enum Stored {
    Nothing,
    /// Results that are another run's, or no results at all.
    Foreign,
    /// Its results, but its history or recording is gone or is another run's.
    Partial(Results),
    Whole(Results),
}

impl Folder {
    pub(crate) fn stored(&self, run: u32) -> Stored {
        let bytes = match read_file(&self.path(&trial::results_name(run)), MAX_RESULTS_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Stored::Nothing,
            bytes => bytes.unwrap_or_default(),
        };
        let is_own = |results: &Results| {
            trial::identity(self, run).iter().all(|(column, value)| results.get(column) == Some(value))
        };
        match serde_json::from_slice(&bytes).ok().filter(is_own) {
            None => Stored::Foreign,
            Some(results) if trial::has_ended(&results) && !self.misfits(run, &results).is_empty() => {
                Stored::Partial(results)
            }
            Some(results) => Stored::Whole(results),
        }
    }

    /// The results of a run that counts. One that lacks a file is done again, unless its rules are gone too.
    pub(crate) fn counted(&self, stored: Stored) -> Option<Results> {
        match stored {
            Stored::Whole(results) => Some(results),
            Stored::Partial(results) if self.plan.rules_version != RULES_VERSION => Some(results),
            _ => None,
        }
    }

    /// The names of the files of `run` that do not end as its `results` say.
    pub(super) fn misfits(&self, run: u32, results: &Results) -> Vec<String> {
        let history = Some(trial::history_name(run))
            .filter(|name| !history_agrees(&self.path(name), results).unwrap_or(false));
        let recording = trial::recording_name(&self.plan, run)
            .filter(|name| !recording_agrees(&self.path(name), results).unwrap_or(false));
        history.into_iter().chain(recording).collect()
    }

    /// Writes the settings of `condition`, unless they are there.
    pub(super) fn keep_settings(&self, condition: u32, watcher: &dyn Watcher) -> Result<Settings, LabError> {
        let (settings, name) = (self.plan.settings_of(condition)?, trial::settings_name(condition));
        let text = settings.to_json();
        match read_file(&self.path(&name), text.len()) {
            Ok(stored) if stored == text.as_bytes() => return Ok(settings),
            // Another thread may be about to write it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            _ => self.set_aside(&name, watcher)?,
        }
        self.write(&name, &text).map(|()| settings)
    }

    /// Moves the file `name` out of the way, if it is there. Nothing says that it can be made again.
    pub(super) fn set_aside(&self, name: &str, watcher: &dyn Watcher) -> Result<(), LabError> {
        let (path, flat) = (self.path(name), name.replace('/', "-"));
        if !path.exists() {
            return Ok(());
        }
        let mut places = (1..).map(|number: u64| self.path(&format!("{FOREIGN}/{number}-{flat}")));
        let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        match fs::create_dir_all(self.path(FOREIGN)).and_then(|()| fs::rename(&path, &place)) {
            Ok(()) => watcher.note(&format!(
                "{} is not of this sweep, and is kept as {}",
                path.display(),
                place.display()
            )),
            // Another thread or shard has moved it.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(LabError::file(&path, error)),
        }
        Ok(())
    }
}

/// Opening a pipe would wait for ever.
fn open(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

/// Only the first and last lines are read, as every shard looks at every run.
fn history_agrees(path: &Path, results: &Results) -> Option<bool> {
    let (mut file, mut header, mut tail) = (open(path)?, String::new(), String::new());
    BufReader::new((&file).take(LINE_BYTES)).read_line(&mut header).ok()?;
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(LINE_BYTES))).ok()?;
    file.read_to_string(&mut tail).ok()?;
    let last = tail.strip_suffix('\n')?.lines().last()?;
    let cell = |column: &str| {
        let (_, cell) =
            header.trim_end().split(',').zip(last.split(',')).find(|(name, _)| *name == column)?;
        cell.parse::<f64>().ok()
    };
    let result = |column: &str| results.get(column).and_then(Value::as_f64);
    let shared =
        ["protozoa", "things", "creatures", "food", "stuff", "families", "births", "deaths", "mean_ph"];
    Some(cell("cycle") == result("cycles") && shared.iter().all(|column| cell(column) == result(column)))
}

fn recording_agrees(path: &Path, results: &Results) -> Option<bool> {
    let mut recording = Recording::open(open(path)?).ok()?;
    let hash = recording.last_hash().ok()??.to_string();
    Some(*recording.ending() == Ending::Complete && *results.get("hash")? == hash)
}
