//! What can go wrong in the lab.

use std::{
    io,
    path::{Path, PathBuf},
};

use tidepool_replay::RecordingError;
use tidepool_sim::SettingsError;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// In the recording that is being read.
    #[error(transparent)]
    Recording(#[from] RecordingError),
    /// In writing the output.
    #[error("{0}")]
    Output(#[from] io::Error),
    /// In one of a sweep's files.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Plan(#[from] SettingsError),
    /// It would take cycles that ran under other rules. It reads well after the recording's name.
    #[error("{0}")]
    OtherRules(String),
    /// What was asked for makes no sense.
    #[error("{0}")]
    Request(String),
}

impl LabError {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}
