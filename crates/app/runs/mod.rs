//! Recent runs: the default recordings in the temp folder, and the earlier ones in the data folder.
//!
//! A new run takes the default name at once, by renaming the last recording within the temp folder.
//! That one waits there until its own run is over, since a file that is still being written cannot
//! move to another file system. Whichever run next starts or ends then moves it.

mod file;
mod list;

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
};

pub use file::{RunFile, hold, key_of};
pub use list::list;

use crate::{console, failure::Failure, folders};

pub const DEFAULT_STEM: &str = "protozoa_last";
/// How the name of a recording starts while it waits in the temp folder.
const WAITING: &str = "protozoa_last.earlier-";
const BUDGET_VARIABLE: &str = "TIDEPOOL_RUNS_MIB";
const DEFAULT_BUDGET_MIB: u64 = 2_048;

#[derive(Clone)]
pub struct Runs {
    folder: Option<PathBuf>,
    /// The bytes of earlier runs that are kept whole.
    budget: u64,
}

impl Runs {
    pub fn of_the_user() -> Result<Self, Failure> {
        let mebibytes = match std::env::var_os(BUDGET_VARIABLE).filter(|text| !text.is_empty()) {
            None => DEFAULT_BUDGET_MIB,
            Some(text) => text.to_string_lossy().trim().parse().map_err(|_| {
                Failure::Usage(format!("{BUDGET_VARIABLE}: expected a whole number of MiB, not {text:?}"))
            })?,
        };
        Ok(Self {
            folder: folders::data().map(|data| data.join("runs")),
            budget: mebibytes.saturating_mul(1 << 20),
        })
    }

    /// Newest first.
    pub fn files(&self) -> Vec<RunFile> {
        let stored = self.folder.iter().flat_map(|folder| RunFile::all_in(folder, ""));
        let mut files = Vec::from_iter(in_temp(DEFAULT_STEM).into_iter().chain(stored));
        files.sort_by_key(|file| Reverse(file.modified));
        files
    }

    /// Wherever it has been moved to since.
    pub fn find(&self, key: &str) -> Option<RunFile> {
        self.files().into_iter().find(|file| file.key().is_ok_and(|own| own == key))
    }

    /// Moves the recordings that wait to the data folder, and thins the oldest past the budget.
    /// Whatever fails leaves its file whole, and is told in a note.
    pub fn tidy(&self) {
        let faults = in_temp(WAITING).into_iter().filter_map(|file| Some((fault(self.store(&file))?, file)));
        if let Some((error, file)) = Vec::from_iter(faults).first() {
            console::note(format!(
                "an earlier run stays at {}, as it cannot be moved to the data folder: {error}",
                file.path.display()
            ));
        }
        let mut total = 0;
        for file in self.files().into_iter().filter(|file| !file.in_temp || file.is_named(WAITING)) {
            total += file.bytes;
            if total > self.budget
                && let Some(error) = fault(file.thin())
            {
                console::note(format!("{}: it cannot be thinned: {error}", file.path.display()));
            }
        }
    }

    fn store(&self, file: &RunFile) -> io::Result<()> {
        let Some(_claim) = file.claim()? else { return Ok(()) };
        if file.bytes == 0 {
            return fs::remove_file(&file.path);
        }
        let place = self.place_for(file)?;
        fs::rename(&file.path, &place)
            .or_else(|_| file.copy_to(&place).and_then(|()| fs::remove_file(&file.path)))
    }

    /// A copy has the same place, so a run is there only once.
    fn place_for(&self, file: &RunFile) -> io::Result<PathBuf> {
        let seed = file.open().map_or(String::new(), |recording| format!("seed-{}-", recording.seed()));
        Ok(self.folder()?.join(format!("{seed}{}.pzr", file.key()?)))
    }

    fn folder(&self) -> io::Result<&Path> {
        let folder =
            self.folder.as_ref().ok_or_else(|| io::Error::other("this user has none; set XDG_DATA_HOME"))?;
        folders::create_private(folder).map(|()| folder.as_path())
    }
}

/// What only the window does.
#[cfg(feature = "gui")]
impl Runs {
    /// Copies a finished run to the data folder at once, as a restart can empty the temp folder.
    pub fn back_up(&self, key: &str) -> io::Result<()> {
        let Some(file) = self.find(key).filter(|file| file.in_temp) else { return Ok(()) };
        file.copy_to(&self.place_for(&file)?)
    }

    /// Adds the recording that `write` writes.
    pub fn add(
        &self,
        seed: u64,
        write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let path = self.folder()?.join(format!("seed-{seed}-{}.pzr", unguessable()));
        tidepool_lab::write_whole(&path, write).map(|()| path)
    }

    /// With any copy of it.
    pub fn delete(&self, key: &str) -> io::Result<()> {
        for file in self.files().into_iter().filter(|file| file.key().is_ok_and(|own| own == key)) {
            let _claim = file.claim()?.ok_or_else(|| io::Error::other("it is still being recorded"))?;
            fs::remove_file(&file.path)?;
        }
        Ok(())
    }
}

/// A file that is gone has been seen to by another run.
fn fault(result: io::Result<()>) -> Option<io::Error> {
    result.err().filter(|error| error.kind() != io::ErrorKind::NotFound)
}

/// This user's recordings there whose names start with `prefix`.
pub fn in_temp(prefix: &str) -> Vec<RunFile> {
    let found = RunFile::all_in(&std::env::temp_dir(), prefix);
    found.filter(|file| file.is_ours).map(|file| RunFile { in_temp: true, ..file }).collect()
}

/// Frees the name of a default recording, and leaves that for [`Runs::tidy`].
pub fn set_aside(path: &Path) -> io::Result<()> {
    let waiting = path.with_file_name(format!("{WAITING}{}.pzr", unguessable()));
    fault(fs::rename(path, waiting)).map_or(Ok(()), Err)
}

pub fn unguessable() -> String {
    format!("{:016x}", getrandom::u64().unwrap_or_else(|_| std::process::id().into()))
}
