//! Where a run is recorded, and how that file is made without harming another.
//!
//! A recording starts under a fresh name and is then renamed into place. So no link is ever
//! followed, two runs never share a file, and the old recording survives a failed start.

use std::{
    ffi::OsString,
    fs::{self, File, Metadata},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use tidepool::{Recorder, Recording, RecordingError, Simulation};
use tidepool_lab::Draft;
use tidepool_replay::{DEFAULT_BUDGET, MAGIC};

use crate::{console, failure::Failure, flags::Flags};

/// Trials share the default budget, and more than this would each have too little of it.
const MOST_RECORDED_TRIALS: u32 = 1_000;
const DEFAULT_STEM: &str = "protozoa_last";

pub struct Destination {
    /// As the user knows it.
    path: PathBuf,
    /// With the user's own links followed.
    target: PathBuf,
    budget: Option<u64>,
}

impl Destination {
    /// Where the flags put the run of `seed`, if anywhere.
    pub fn for_run(flags: &Flags, seed: u64) -> Result<Option<Self>, Failure> {
        let suffix = if flags.trials > 1 { format!("-{seed}") } else { String::new() };
        match (&flags.checkpoint, flags.no_record) {
            (Some(_), true) => {
                Err(Failure::Usage("--checkpoint and --no-record contradict each other; drop one".into()))
            }
            (None, true) => Ok(None),
            (None, false) if flags.trials > MOST_RECORDED_TRIALS => Ok(None),
            (Some(path), false) if path.to_string_lossy().ends_with(std::path::is_separator) => Err(
                Failure::Usage(format!("--checkpoint: {} is a folder; name a file in it", path.display())),
            ),
            (Some(path), false) => Self::chosen(&with_suffix(path, &suffix)).map(Some),
            (None, false) => Ok(Some(Self::default(&suffix, DEFAULT_BUDGET / u64::from(flags.trials)))),
        }
    }

    /// Whether it is a default file, which a later run replaces.
    #[cfg(feature = "gui")]
    pub fn is_passing(&self) -> bool {
        self.budget.is_some()
    }

    /// A path that the user named. It has no size budget.
    pub fn chosen(path: &Path) -> Result<Self, Failure> {
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(obstacle) = obstacle(&target, false) {
            return Err(Failure::in_file(
                path,
                format!("it {obstacle}, so it is left as it is; name another file"),
            ));
        }
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder).map_err(|error| create_failure(path, &error))?;
        }
        Ok(Self { path: path.into(), target, budget: None })
    }

    /// The default file of a single run.
    #[cfg(feature = "gui")]
    pub fn usual() -> Self {
        Self::default("", DEFAULT_BUDGET)
    }

    fn default(suffix: &str, budget: u64) -> Self {
        let [usual, own] = default_paths().map(|path| with_suffix(&path, suffix));
        let path = match obstacle(&usual, true) {
            None => usual,
            Some(reason) => {
                let other = if obstacle(&own, true).is_none() {
                    own
                } else {
                    with_suffix(&own, &format!(".{}", unguessable()))
                };
                console::note(format!(
                    "{} {reason}, so this run is recorded to {}",
                    usual.display(),
                    other.display()
                ));
                other
            }
        };
        Self { target: path.clone(), path, budget: Some(budget) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For a headless run, which records its first cycle itself.
    pub fn start_aside(&self, world: &Simulation) -> Result<(Recorder, File), Failure> {
        self.create(|out| {
            Recorder::start_aside(out, world, self.budget).map_err(|error| create_failure(&self.path, &error))
        })
    }

    /// Starts recording a new world. It also gives a handle that reads the same file.
    #[cfg(feature = "gui")]
    pub fn start(&self, world: &Simulation) -> Result<(Recorder, File), Failure> {
        self.create(|out| {
            Recorder::start(out, world, self.budget).map_err(|error| create_failure(&self.path, &error))
        })
    }

    /// Starts with a copy of `earlier`, which was read from `from`.
    pub fn continuing(&self, earlier: &mut Recording, from: &Path) -> Result<Recorder, Failure> {
        let copy = |out| {
            Recorder::continuing(out, earlier).map_err(|error| match error {
                RecordingError::Io(error) => create_failure(&self.path, &error),
                _ => Failure::in_file(from, error),
            })
        };
        Ok(self.create(copy)?.0)
    }

    fn create(
        &self,
        start: impl FnOnce(Box<dyn Write + Send>) -> Result<Recorder, Failure>,
    ) -> Result<(Recorder, File), Failure> {
        let failure = |error: io::Error| create_failure(&self.path, &error);
        let (draft, out) = Draft::beside(&self.target).map_err(failure)?;
        let (recorder, reader) = (start(Box::new(out))?, draft.reader().map_err(failure)?);
        draft.replace(&self.target).map_err(failure)?;
        Ok((recorder, reader))
    }
}

/// A batch of trials replaces the default recordings of the last, as a run replaces a run.
pub fn prepare_for_trials(flags: &Flags) {
    if flags.trials == 1 || flags.no_record || flags.checkpoint.is_some() {
        return;
    } else if flags.trials > MOST_RECORDED_TRIALS {
        return console::note(format!(
            "over {MOST_RECORDED_TRIALS} trials are recorded only with --checkpoint"
        ));
    }
    let is_of_a_trial = |path: &PathBuf| {
        let (stem, seed) = path.file_name()?.to_str()?.strip_suffix(".pzr")?.rsplit_once('-')?;
        let usual =
            default_paths().iter().any(|default| default.file_stem().is_some_and(|default| default == stem));
        Some(usual && seed.parse::<u64>().is_ok() && obstacle(path, true).is_none())
    };
    let found = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in found.filter(|path| is_of_a_trial(path) == Some(true)) {
        // What cannot be removed costs only space.
        let _ = fs::remove_file(path);
    }
}

/// This user's last run in the temp folder, if it is still there.
pub fn last_run() -> Option<PathBuf> {
    let ours = default_paths()
        .into_iter()
        .filter(|path| obstacle(path, true).is_none() && starts_as_a_recording(path));
    let dated = ours.filter_map(|path| {
        Some((fs::symlink_metadata(&path).and_then(|found| found.modified()).ok()?, path))
    });
    dated.max().map(|(_, path)| path)
}

pub fn write_failure(path: &Path, error: &io::Error) -> Failure {
    Failure::in_file(
        path,
        format!("cannot write the recording: {error}. What was written before can still be read"),
    )
}

fn create_failure(path: &Path, error: &io::Error) -> Failure {
    Failure::in_file(
        path,
        format!("cannot create the recording: {error}. Use --checkpoint to record elsewhere, or --no-record"),
    )
}

/// The usual one, and the one for when that is taken.
fn default_paths() -> [PathBuf; 2] {
    [String::new(), format!(".user{}", user())]
        .map(|owner| std::env::temp_dir().join(format!("{DEFAULT_STEM}{owner}.pzr")))
}

/// Why a new recording may not replace what is at `path`.
fn obstacle(path: &Path, in_shared_folder: bool) -> Option<&'static str> {
    let found = fs::symlink_metadata(path).ok()?;
    if found.is_symlink() {
        Some("is a symbolic link")
    } else if in_shared_folder && !is_ours(&found) {
        Some("belongs to another user")
    } else if !found.is_file() || (found.len() > 0 && !starts_as_a_recording(path)) {
        Some("exists and is not a recording")
    } else {
        found.permissions().readonly().then_some("is read-only")
    }
}

pub fn starts_as_a_recording(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let Some(stem) = path.file_stem().filter(|_| !suffix.is_empty()) else { return path.into() };
    let mut name = OsString::from(stem);
    name.push(suffix);
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

fn unguessable() -> String {
    format!("{:016x}", getrandom::u64().unwrap_or_else(|_| std::process::id().into()))
}

#[cfg(unix)]
fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

#[cfg(unix)]
fn is_ours(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::uid(file) == user()
}

/// Elsewhere each user has a temp folder of their own.
#[cfg(not(unix))]
fn user() -> u32 {
    0
}

#[cfg(not(unix))]
fn is_ours(_: &Metadata) -> bool {
    true
}
