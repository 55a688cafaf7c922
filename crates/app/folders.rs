//! The user's data folder, and what is the user's own in a temp folder that others share.

use std::{
    fs::{self, Metadata},
    io,
    path::{Path, PathBuf},
};

/// `XDG_DATA_HOME` counts on every system.
pub fn data() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let home = chosen.or_else(|| directories::BaseDirs::new().map(|folders| folders.data_dir().into()))?;
    Some(home.join("tidepool"))
}

/// Creates it and its parents, for this user alone.
pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

#[cfg(unix)]
pub fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

#[cfg(unix)]
pub fn is_ours(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::uid(file) == user()
}

/// Elsewhere each user has a temp folder of their own.
#[cfg(not(unix))]
pub fn user() -> u32 {
    0
}

#[cfg(not(unix))]
pub fn is_ours(_: &Metadata) -> bool {
    true
}
