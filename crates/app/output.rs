//! The files that `--out` names. Every command that writes one checks it here, before any work.

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
};

use tidepool_lab::{LabError, sweep};
use tidepool_sim::document::Form;

use crate::{
    failure::{Failure, Outcome},
    recording_file,
};

/// Extensions that say nothing of what is in a file.
const NEUTRAL: [&str; 6] = ["txt", "dat", "out", "log", "tmp", "part"];
/// Longer ones are no format's, such as those that `mktemp` makes up.
const MAX_EXTENSION_LETTERS: usize = 8;

/// A place that a command may write to.
pub struct Output<'a> {
    /// Nothing for the standard output.
    path: Option<&'a Path>,
    /// Faults in reading are blamed on it.
    source: &'a Path,
}

impl<'a> Output<'a> {
    /// With no `path`, or with `-`, it is the standard output. `source` is what the command reads.
    pub fn new(path: Option<&'a Path>, source: Option<&'a Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| !is_stdout(path));
        if let Some((path, obstacle)) = path.and_then(|path| Some((path, obstacle(path, source)?))) {
            let path = path.display();
            return Err(Failure::Usage(format!(
                "--out: {path} {obstacle}, so it is left as it is; name another file"
            )));
        }
        Ok(Self { path, source: source.or(path).unwrap_or(Path::new("stdout")) })
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Which of `formats` the name stands for, if it stands for a format. Any other is refused.
    pub fn format<F: Copy>(&self, formats: &[(&str, F)]) -> Result<Option<F>, Failure> {
        let Some((path, extension)) = self.path.and_then(|path| Some((path, extension(path)?))) else {
            return Ok(None);
        };
        let format = formats.iter().find(|(known, _)| *known == extension).map(|&(_, format)| format);
        format.map(Some).ok_or_else(|| {
            let known = Vec::from_iter(formats.iter().map(|(known, _)| format!(".{known}"))).join(", ");
            Failure::Usage(format!(
                "--out: {} is named as a .{extension} file, and this command writes only {known}; \
                 to convert or compress, pipe `--out -` into another program",
                path.display()
            ))
        })
    }

    /// For a picture.
    pub fn refuse_terminal(&self) -> Outcome {
        if self.is_stdout() && io::stdout().is_terminal() {
            return Err(Failure::Usage(
                "--out -: a terminal cannot show a picture; redirect it, or name a file".into(),
            ));
        }
        Ok(())
    }

    /// A file appears whole or not at all, in folders that are made for it.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<(), LabError>) -> Outcome {
        let written = match self.path {
            Some(path) => (path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(LabError::from))
                .and_then(|()| tidepool_lab::write_whole(path, write)),
            None => {
                let mut out = BufWriter::new(io::stdout().lock());
                write(&mut out).and_then(|()| Ok(out.flush()?))
            }
        };
        written.map_err(|error| {
            Failure::of_the_lab(error, self.source, self.path.unwrap_or(Path::new("stdout")))
        })
    }
}

/// Refuses a name that is not a folder's. `files` are the extensions of files that the user may have meant.
pub fn check_folder(path: &Path, files: &[&str]) -> Outcome {
    let is_a_files = !path.is_dir() && extension(path).is_some_and(|it| files.contains(&it.as_str()));
    if is_stdout(path) || is_a_files || path.is_file() {
        let path = path.display();
        return Err(Failure::Usage(format!(
            "--out: {path} names a file, and this command writes a folder of them"
        )));
    }
    Ok(())
}

fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// In lower case, if it can be taken for that of a format.
fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let is_a_word = extension.len() <= MAX_EXTENSION_LETTERS && extension.contains(char::is_alphabetic);
    (is_a_word && !NEUTRAL.contains(&extension.as_str())).then_some(extension)
}

/// Why `path` must not be written.
fn obstacle(path: &Path, source: Option<&Path>) -> Option<&'static str> {
    let real = without_detours(path)?;
    let file = real.metadata().ok().filter(|found| found.is_file());
    if real.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        Some("is a folder")
    } else if sweep::owns(&real) {
        Some("belongs to a sweep")
    } else if file.is_none() {
        None
    } else if recording_file::starts_as_a_recording(&real) {
        Some("is a recording")
    } else if source.is_some_and(|source| source.canonicalize().is_ok_and(|source| source == real)) {
        Some("is what this command reads")
    } else if holds_settings(&real) {
        Some("holds settings, a plan or a genome")
    } else {
        file?.permissions().readonly().then_some("is read-only")
    }
}

/// Where `path` will lead once its folders have been made: `new/../plan.json` is `plan.json`.
fn without_detours(path: &Path) -> Option<std::path::PathBuf> {
    path.components().try_fold(std::env::current_dir().ok()?, |mut reached, part| {
        match part {
            std::path::Component::ParentDir => _ = reached.pop(),
            _ => reached = tidepool_lab::destination(&reached.join(part)).ok()?,
        }
        Some(reached)
    })
}

/// Whether it is one group of keys and values. So is an export of one row, or one keyed by id.
fn holds_settings(path: &Path) -> bool {
    let is_exported =
        |key: &str| ["cycle", "id"].contains(&key) || key.starts_with(|it: char| it.is_ascii_digit());
    let form = tidepool_lab::read_text(path).ok().and_then(|bytes| Form::read(&bytes).ok());
    form.is_some_and(|form| form.entries().first().is_some_and(|(key, _)| !is_exported(key)))
}
