//! How the program ends when it cannot do what was asked.

use std::{fmt::Display, io, path::Path};

use tidepool::{RecordingError, SettingsError};
use tidepool_lab::LabError;

pub type Outcome = Result<(), Failure>;

#[derive(Debug)]
pub enum Failure {
    /// Bad flags or settings.
    Usage(String),
    /// Anything else, a failed verification included.
    Runtime(String),
    /// Nobody is reading any more, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Runtime(format!("{}: {cause}", path.display()))
    }

    /// Puts the blame on what was read or on what was written.
    pub fn of_the_lab(error: LabError, source: &Path, out: &Path) -> Self {
        match error {
            LabError::Recording(error @ RecordingError::PastTheEnd { .. }) => {
                Self::Usage(format!("{}: {error}", source.display()))
            }
            LabError::Recording(error) => Self::in_file(source, error),
            LabError::OtherRules(cause) => Self::in_file(source, cause),
            LabError::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            LabError::Output(error) => Self::in_file(out, format!("cannot write it: {error}")),
            LabError::Plan(_) | LabError::Request(_) => Self::Usage(error.to_string()),
            _ => Self::Runtime(error.to_string()),
        }
    }
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Self {
        Self::Usage(error.to_string())
    }
}
