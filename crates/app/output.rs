//! The files that `--out` names.

use std::{io::Write, path::Path};

use tidepool_lab::LabError;

use crate::{
    failure::{Failure, Outcome},
    lab, recording_file,
};

/// Writes `path` whole or not at all, creating folders, and never over a recording. Faults in
/// reading are blamed on `source`.
pub fn write(
    path: &Path,
    source: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), LabError>,
) -> Outcome {
    if path.is_file() && recording_file::starts_as_a_recording(path) {
        return Err(Failure::Usage(format!(
            "--out: {} is a recording, so it is left as it is",
            path.display()
        )));
    }
    let folders = path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(LabError::from);
    folders
        .and_then(|()| tidepool_lab::write_whole(path, write))
        .map_err(|error| lab::failure(error, source, path))
}
