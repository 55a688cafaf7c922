//! How the program ends when it cannot do what was asked.

use std::{fmt::Display, path::Path, process::ExitCode};

use tidepool::SettingsError;

use crate::console;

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

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Runtime(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        console::aside(format!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Self {
        Self::Usage(error.to_string())
    }
}
