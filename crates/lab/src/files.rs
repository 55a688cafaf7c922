//! Files that appear whole or not at all, even when several machines write to one folder.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tidepool_replay::{Recording, RecordingError, Source};
use tidepool_sim::{
    SettingsError,
    config::{Files, Loader, Presets},
    document::MAX_FILE_BYTES,
};

/// Every draft of this process.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every half-written file, for a process that is about to exit without unwinding. No
/// other can be begun while the result is held.
pub fn abandon_drafts() -> impl Sized {
    let drafts = drafts();
    drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
    drafts
}

/// A file beside its destination, which is removed unless it is put in place. `tempfile` would leave
/// it behind when a signal ends the process.
pub struct Draft(PathBuf);

impl Draft {
    pub fn beside(path: &Path) -> io::Result<(Self, File)> {
        let draft = path.with_file_name(format!(".tidepool-{:016x}.part", RandomState::new().hash_one(path)));
        let mut drafts = drafts();
        let file = File::create_new(&draft)?;
        drafts.push(draft.clone());
        Ok((Self(draft), file))
    }

    /// Removes the drafts that killed processes have left in `folder`.
    pub(crate) fn sweep_up(folder: &Path) {
        let is_draft = |name: &str| name.starts_with(".tidepool-") && name.ends_with(".part");
        let found = fs::read_dir(folder).into_iter().flatten().flatten();
        found
            .filter(|entry| entry.file_name().to_str().is_some_and(is_draft))
            .for_each(|entry| drop(Self(entry.path())));
    }

    /// Another handle on it, which goes on reading it once it is in place.
    pub fn reader(&self) -> io::Result<File> {
        File::open(&self.0)
    }

    pub fn replace(self, path: &Path) -> io::Result<()> {
        if let Ok(old) = path.metadata() {
            fs::set_permissions(&self.0, old.permissions())?;
        }
        fs::rename(&self.0, path)
    }

    /// Fails with `AlreadyExists`, and can be tried again, if anything is at `path`.
    pub fn put_new(&self, path: &Path) -> io::Result<()> {
        match fs::hard_link(&self.0, path) {
            // Some file systems have no links.
            Err(error) if !matches!(error.kind(), io::ErrorKind::AlreadyExists | io::ErrorKind::NotFound) => {
                File::create_new(path).and_then(|_| fs::rename(&self.0, path))
            }
            linked => linked,
        }
    }

    /// Leaves a file that is already at `path` as it is.
    pub(crate) fn put_if_absent(self, path: &Path) -> io::Result<()> {
        // Only a link settles a race, but some file systems have none.
        match fs::hard_link(&self.0, path) {
            Err(_) if !path.exists() => self.replace(path),
            _ => Ok(()),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a rename there is nothing to remove.
        let _ = fs::remove_file(&self.0);
        drafts().retain(|draft| *draft != self.0);
    }
}

/// `/dev/stdout` is one even when it leads to a file, which others may be writing to.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
        || path.metadata().is_ok_and(|found| !found.is_file())
}

/// Where writing to `path` leads, even through a link to a file that is not there yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    // As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path.canonicalize().unwrap_or(path)) };
        path = path.parent().unwrap_or(&path).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Writes a file under another name and renames it, so that a failure leaves the old one as it was.
/// A link is followed, and a device or a pipe is simply written to.
pub fn write_whole<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let target = destination(path)?;
    let (draft, file) = if is_stream(path) {
        (None, File::options().append(true).open(path)?)
    } else {
        Draft::beside(&target).map(|(draft, file)| (Some(draft), file))?
    };
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()?;
    Ok(draft.map_or(Ok(()), |draft| draft.replace(&target))?)
}

/// A plain file of at most `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    if File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// A preset wins over a file of the same name, which `./name` still reaches. The file is relative to `folder`.
pub fn preset_or_file(presets: Presets, source: &Path, folder: &Path) -> Result<Loader, SettingsError> {
    let (name, path) = (source.to_string_lossy(), folder.join(source));
    if Loader::is_preset(presets, &name) {
        return Loader::preset(presets, &name);
    }
    let bytes = read_text(&path).map_err(|error| {
        let presets = Vec::from_iter(presets.iter().map(|(preset, _)| *preset)).join(", ");
        SettingsError::new(
            "",
            format!("{name}: cannot read it: {error}. It is no preset either; those are: {presets}"),
        )
    })?;
    Loader::file_among(presets, &name, &bytes, files_beside(&path))
}

/// Settings, a plan or a genome. One byte over the limit is enough to refuse it, however long it goes on.
pub fn read_text(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn open_recording(path: &Path) -> Result<Recording, RecordingError> {
    // Opening a pipe would wait for ever, and a recording needs seeking anyway.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file").into());
    }
    Recording::open(Box::new(File::open(path)?) as Box<dyn Source>)
}

/// The files that the settings at `path` can name, relative to its folder.
pub fn files_beside(path: &Path) -> Files {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    std::sync::Arc::new(move |name| read_file(&folder.join(name), MAX_FILE_BYTES))
}
