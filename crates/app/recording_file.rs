//! Where a run is recorded, and how that file is made without harming another.
//!
//! A recording starts under a fresh name and then takes its place, once what was there has been
//! renamed. So no link is ever followed, two runs never share a file, and a failed start changes nothing.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use tidepool::{Recorder, Recording, RecordingError, Simulation};
use tidepool_lab::Draft;
use tidepool_replay::{BackgroundRecorder, DEFAULT_BUDGET, MAGIC};

use crate::{
    console,
    failure::Failure,
    flags::Flags,
    folders,
    runs::{self, DEFAULT_STEM, Runs},
};

/// Trials share the default budget, and more than this would each have too little of it.
const MOST_RECORDED_TRIALS: u32 = 1_000;
/// Each try fails only because another run has just taken the name.
const MOST_TRIES: u32 = 1_000;

pub struct Destination {
    /// As the user knows it.
    path: PathBuf,
    /// With the user's own links followed.
    target: PathBuf,
    /// Only a default recording has one.
    budget: Option<u64>,
    overwrite: bool,
}

impl Destination {
    /// Where the flags put the run of `seed`, if anywhere.
    pub fn for_run(flags: &Flags, seed: u64) -> Result<Option<Self>, Failure> {
        let suffix = if flags.trials > 1 { format!("-{seed}") } else { String::new() };
        match (&flags.checkpoint, flags.no_record) {
            (Some(_), true) => {
                Err(Failure::Usage("--checkpoint and --no-record contradict each other; drop one".into()))
            }
            (Some(path), false) => Self::chosen(path, &suffix, flags.overwrite).map(Some),
            (None, _) if !is_default(flags) => Ok(None),
            (None, _) => {
                let default = Self::default(&suffix, DEFAULT_BUDGET / u64::from(flags.trials));
                Ok(Some(Self { overwrite: flags.overwrite, ..default }))
            }
        }
    }

    /// A path that the user named, with `suffix` after its stem. It has no size budget.
    pub fn chosen(path: &Path, suffix: &str, overwrite: bool) -> Result<Self, Failure> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Failure::Usage(format!(
                "--checkpoint: {} is a folder; name a file in it",
                path.display()
            )));
        }
        let path = with_suffix(path, suffix);
        let target = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(obstacle) = obstacle(&target, false) {
            return Err(Failure::in_file(
                &path,
                format!("it {obstacle}, so it is left as it is; name another file"),
            ));
        }
        if let Some(folder) = target.parent() {
            fs::create_dir_all(folder).map_err(|error| create_failure(&path, &error))?;
        }
        Ok(Self { path, target, budget: None, overwrite })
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
                    with_suffix(&own, &format!(".{}", runs::unguessable()))
                };
                console::note(format!(
                    "{} {reason}, so this run is recorded to {}",
                    usual.display(),
                    other.display()
                ));
                other
            }
        };
        Self { target: path.clone(), path, budget: Some(budget), overwrite: false }
    }

    #[cfg(feature = "gui")]
    pub fn is_default(&self) -> bool {
        self.budget.is_some()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the closed recording that `reader` reads is now. A later run may have taken its name.
    pub fn whereabouts(&self, reader: &File) -> PathBuf {
        let key = runs::key_of(reader).unwrap_or_default();
        let is_it = |path: &PathBuf| {
            path.is_file()
                && File::open(path).and_then(|file| runs::key_of(&file)).is_ok_and(|own| own == key)
        };
        let moved = || match self.budget {
            None => numbered(&self.target).take_while(|path| path.exists()).find(is_it),
            Some(_) => Runs::of_the_user().ok().inspect(Runs::tidy)?.find(&key).map(|file| file.path),
        };
        (!is_it(&self.target)).then(moved).flatten().unwrap_or_else(|| self.path.clone())
    }

    /// For a headless run, which records its first cycle itself. It also gives a handle that reads the file.
    pub fn start_empty(&self, world: &Simulation) -> Result<(Recorder, File), Failure> {
        self.create(|out| {
            BackgroundRecorder::prepare(out, world, self.budget)
                .map_err(|error| create_failure(&self.path, &error))
        })
    }

    /// Starts recording a new world.
    #[cfg(feature = "gui")]
    pub fn start(&self, world: &Simulation) -> Result<(Recorder, File), Failure> {
        self.create(|out| {
            Recorder::start(out, world, self.budget).map_err(|error| create_failure(&self.path, &error))
        })
    }

    /// Starts with a copy of `earlier`, which was read from `from`.
    pub fn continuing(&self, earlier: &mut Recording, from: &Path) -> Result<(Recorder, File), Failure> {
        self.create(|out| {
            Recorder::continuing(out, earlier).map_err(|error| match error {
                RecordingError::Io(error) => create_failure(&self.path, &error),
                _ => Failure::in_file(from, error),
            })
        })
    }

    fn create(
        &self,
        start: impl FnOnce(Box<dyn Write + Send>) -> Result<Recorder, Failure>,
    ) -> Result<(Recorder, File), Failure> {
        let failure = |error: io::Error| create_failure(&self.path, &error);
        let (draft, out) = Draft::beside(&self.target).map_err(failure)?;
        if self.budget.is_some() {
            runs::hold(&out);
        }
        if let Ok(earlier) = self.target.metadata() {
            out.set_permissions(earlier.permissions()).map_err(failure)?;
        }
        let (recorder, reader) = (start(Box::new(out))?, draft.reader().map_err(failure)?);
        if self.overwrite { draft.replace(&self.target) } else { self.take_place(&draft) }
            .map_err(failure)?;
        Ok((recorder, reader))
    }

    fn take_place(&self, draft: &Draft) -> io::Result<()> {
        for _ in 0..MOST_TRIES {
            match draft.put_new(&self.target) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                placed => return placed,
            }
            match (obstacle(&self.target, self.budget.is_some()), self.budget) {
                (Some(obstacle), _) => return Err(io::Error::other(format!("it {obstacle}"))),
                (None, Some(_)) => runs::set_aside(&self.target)?,
                (None, None) => self.keep_under_a_number()?,
            }
        }
        Err(io::Error::other("other runs keep taking its name"))
    }

    fn keep_under_a_number(&self) -> io::Result<()> {
        // The name is reserved first, as a rename would replace what another run has put there.
        let mut tries = numbered(&self.target).map(|path| File::create_new(&path).map(|_| path));
        let is_taken = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
        let free = tries.find(|tried| !tried.as_ref().is_err_and(is_taken));
        let kept = free.ok_or(io::ErrorKind::AlreadyExists)??;
        let moved = fs::rename(&self.target, &kept);
        if kept.metadata()?.len() == 0 {
            fs::remove_file(&kept)?;
        } else {
            let beside = self.path.with_file_name(kept.file_name().unwrap_or_default());
            let shown = if beside.canonicalize().is_ok_and(|real| real == kept) { &beside } else { &kept };
            console::note(format!(
                "the earlier {} is kept as {}; --overwrite would replace it",
                self.path.display(),
                shown.display()
            ));
        }
        moved.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    }
}

/// Whether the flags send their runs to default recordings.
pub fn is_default(flags: &Flags) -> bool {
    flags.checkpoint.is_none() && !flags.no_record && flags.trials <= MOST_RECORDED_TRIALS
}

/// A batch of trials makes the default recordings of the last into earlier runs, as a run does to a run.
pub fn prepare_for_trials(flags: &Flags) {
    if flags.trials > MOST_RECORDED_TRIALS && flags.checkpoint.is_none() && !flags.no_record {
        console::note(format!("over {MOST_RECORDED_TRIALS} trials are recorded only with --checkpoint"));
    }
    if flags.trials == 1 || flags.overwrite || !is_default(flags) {
        return;
    }
    let is_of_a_trial = |path: &PathBuf| {
        let (stem, seed) = path.file_name()?.to_str()?.strip_suffix(".pzr")?.rsplit_once('-')?;
        let usual =
            default_paths().iter().any(|default| default.file_stem().is_some_and(|default| default == stem));
        Some(usual && seed.parse::<u64>().is_ok() && obstacle(path, true).is_none())
    };
    for file in runs::in_temp(DEFAULT_STEM).into_iter().filter(|file| is_of_a_trial(&file.path) == Some(true))
    {
        // What cannot be renamed stays whole where it is.
        let _ = runs::set_aside(&file.path);
    }
}

/// This user's last run in the temp folder or, if that has been emptied, the newest that is kept.
pub fn last_run() -> Option<PathBuf> {
    let (files, usual) = (Runs::of_the_user().ok()?.files(), default_paths());
    let mut paths = files.into_iter().map(|file| file.path).filter(|path| starts_as_a_recording(path));
    let newest = paths.next()?;
    Some(std::iter::once(newest.clone()).chain(paths).find(|path| usual.contains(path)).unwrap_or(newest))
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
    [String::new(), format!(".user{}", folders::user())]
        .map(|owner| std::env::temp_dir().join(format!("{DEFAULT_STEM}{owner}.pzr")))
}

/// Why a new recording may not take the place of what is at `path`.
fn obstacle(path: &Path, in_shared_folder: bool) -> Option<&'static str> {
    let found = fs::symlink_metadata(path).ok()?;
    // Another run may have just renamed it.
    let is_foreign =
        || magic(path).map_or_else(|error| error.kind() != io::ErrorKind::NotFound, |it| it != MAGIC);
    if found.is_symlink() {
        Some("is a symbolic link")
    } else if in_shared_folder && !folders::is_ours(&found) {
        Some("belongs to another user")
    } else if !found.is_file() || (found.len() > 0 && is_foreign()) {
        Some("exists and is not a recording")
    } else {
        found.permissions().readonly().then_some("is read-only")
    }
}

fn magic(path: &Path) -> io::Result<[u8; MAGIC.len()]> {
    let mut start = [0; MAGIC.len()];
    File::open(path)?.read_exact(&mut start).map(|()| start)
}

pub fn starts_as_a_recording(path: &Path) -> bool {
    magic(path).is_ok_and(|start| start == MAGIC)
}

/// `run.1.pzr` and so on, which no trial's `run-1.pzr` can be taken for.
fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..u32::MAX).map(move |number| with_suffix(path, &format!(".{number}")))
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
