//! The file of one recent run, which other processes may be writing or moving.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use tidepool::{Recording, RecordingError};
use tidepool_lab::Draft;

use crate::folders;

/// A file this small is not opened to see whether it could be smaller.
const THIN_BYTES: u64 = 8 << 10;

pub struct RunFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub modified: SystemTime,
    pub(super) is_ours: bool,
    pub(super) in_temp: bool,
}

impl RunFile {
    /// The plain .pzr files whose names start with `prefix`. No link is followed.
    pub(super) fn all_in(folder: &Path, prefix: &str) -> impl Iterator<Item = Self> + use<> {
        let prefix = prefix.to_owned();
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(move |entry| {
            entry.file_name().to_str().filter(|name| name.starts_with(&prefix) && name.ends_with(".pzr"))?;
            let found = entry.metadata().ok().filter(|found| found.is_file())?;
            let (bytes, modified, is_ours) = (found.len(), found.modified().ok()?, folders::is_ours(&found));
            Some(Self { path: entry.path(), bytes, modified, is_ours, in_temp: false })
        })
    }

    pub(super) fn is_named(&self, prefix: &str) -> bool {
        self.path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
    }

    pub fn key(&self) -> io::Result<String> {
        key_of(&File::open(&self.path)?)
    }

    pub fn open(&self) -> Result<Recording, RecordingError> {
        <Recording>::open(Box::new(File::open(&self.path)?))
    }

    /// Nothing while its run [`hold`]s it. Runs write only to the temp folder.
    #[cfg(unix)]
    pub(super) fn claim(&self) -> io::Result<Option<File>> {
        let file = File::open(&self.path)?;
        match if self.in_temp { file.try_lock() } else { Ok(()) } {
            Ok(()) => Ok(Some(file)),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(error),
        }
    }

    /// Windows refuses to open a file without sharing writes while another writes to it.
    #[cfg(windows)]
    pub(super) fn claim(&self) -> io::Result<Option<File>> {
        use std::os::windows::fs::OpenOptionsExt;
        const SHARE_READ_AND_DELETE: u32 = 1 | 4;
        Ok(File::options().read(true).share_mode(SHARE_READ_AND_DELETE).open(&self.path).ok())
    }

    pub(super) fn copy_to(&self, place: &Path) -> io::Result<()> {
        self.write_to(place, |mut out| io::copy(&mut File::open(&self.path)?, &mut out).map(drop))
    }

    /// Leaves it as it is unless all that goes can be recomputed.
    pub(super) fn thin(&self) -> io::Result<()> {
        let Some(_claim) = (self.bytes > THIN_BYTES).then(|| self.claim()).transpose()?.flatten() else {
            return Ok(());
        };
        let Some(mut recording) = self.open().ok().filter(Recording::can_be_thinned) else { return Ok(()) };
        self.write_to(&self.path, |out| {
            recording.write_thinned(BufWriter::new(out)).map(drop).map_err(io::Error::other)
        })
    }

    /// The new file has its age, and is on the disk before anything is given up for it.
    fn write_to(&self, place: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let (draft, out) = Draft::beside(place)?;
        write(&out)?;
        out.set_modified(self.modified)?;
        out.sync_all()?;
        draft.replace(place)
    }
}

/// Keeps a file from being moved to the data folder until this handle on it is closed.
pub fn hold(file: &File) {
    // Where there are no locks nobody can claim it either. On Windows a lock would keep readers out.
    if cfg!(unix) {
        let _ = file.try_lock();
    }
}

/// Tells one recording from another under any name, by its age, its length and both of its ends.
pub fn key_of(mut file: &File) -> io::Result<String> {
    const END_BYTES: u64 = 8 << 10;
    let found = file.metadata()?;
    let age = found.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    let mut bytes = format!("{} {}", age.as_micros(), found.len()).into_bytes();
    for start in [0, found.len().saturating_sub(END_BYTES)] {
        file.seek(SeekFrom::Start(start))?;
        file.take(END_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes)))
}
