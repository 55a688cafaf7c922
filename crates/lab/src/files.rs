//! Files that appear whole or not at all, even when several machines write to one folder.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

/// A file beside its destination, which is removed unless it is put in place.
pub(crate) struct Draft(PathBuf);

impl Draft {
    pub(crate) fn beside(path: &Path) -> io::Result<(Self, File)> {
        let draft = path.with_file_name(format!(".tidepool-{:016x}.part", RandomState::new().hash_one(path)));
        File::create_new(&draft).map(|file| (Self(draft), file))
    }

    pub(crate) fn replace(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)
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
    }
}

/// Writes a file under another name and renames it, so that a failure leaves the old one as it was.
/// A device or a pipe is simply written to.
pub fn write_whole<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let (draft, file) = if path.metadata().is_ok_and(|found| !found.is_file()) {
        (None, File::options().write(true).open(path)?)
    } else {
        Draft::beside(path).map(|(draft, file)| (Some(draft), file))?
    };
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()?;
    Ok(draft.map_or(Ok(()), |draft| draft.replace(path))?)
}
