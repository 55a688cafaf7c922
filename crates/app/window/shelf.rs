//! Small texts that are kept between runs, one to a file in the user's data folder.

use std::{fs, io, path::PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::folders;

/// A name can hold anything, and its file stays in the folder on every system.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b' ');

pub struct Shelf(Option<PathBuf>);

impl Shelf {
    pub fn of_the_user() -> Self {
        Self(folders::data())
    }

    fn path(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.0.as_ref().ok_or_else(|| io::Error::other("this user has no data folder"))?;
        let file = utf8_percent_encode(name, ESCAPED).to_string();
        Ok(folder.join(file.strip_prefix('.').map_or(file.clone(), |rest| format!("%2E{rest}"))))
    }

    pub fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        let kept = self.path(name).and_then(|path| {
            path.parent().map_or(Ok(()), folders::create_private)?;
            tidepool_lab::write_whole(&path, |out| out.write_all(text.as_bytes()))
        });
        kept.map_err(|error| format!("cannot keep {name} in the data folder: {error}"))
    }

    pub fn recall(&self, name: &str) -> Option<String> {
        let bytes = tidepool_lab::read_text(&self.path(name).ok().filter(|path| path.is_file())?).ok()?;
        Some(tidepool_sim::document::decode(&bytes))
    }

    pub fn forget(&self, name: &str) -> Result<(), String> {
        match self.path(name).and_then(fs::remove_file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(format!("cannot remove {name} from the data folder: {error}"))
            }
            _ => Ok(()),
        }
    }

    pub fn names(&self) -> Vec<String> {
        let entries =
            self.0.iter().flat_map(fs::read_dir).flatten().flatten().filter(|it| it.path().is_file());
        let files = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let visible = files.filter(|file| !file.starts_with('.'));
        visible.map(|file| percent_decode_str(&file).decode_utf8_lossy().into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_of_any_name_is_kept_inside_the_folder_until_it_is_forgotten() {
        let home = tempfile::tempdir().unwrap();
        let shelf = Shelf(Some(home.path().join("tidepool")));
        for name in ["preferences", "genome/Big Ünë.ron", "..", "../outside", "100%41", "a\\b:c"] {
            shelf.keep(name, "text").unwrap();
            assert_eq!((shelf.names(), shelf.recall(name)), (vec![name.to_string()], Some("text".into())));
            assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
            shelf.forget(name).unwrap();
            assert_eq!((shelf.names().len(), shelf.recall(name)), (0, None));
        }
    }

    #[test]
    fn a_folder_that_cannot_be_made_gives_an_error_with_the_name() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let fault = Shelf(Some(file.path().join("tidepool"))).keep("preferences", "").unwrap_err();
        assert!(fault.starts_with("cannot keep preferences"), "{fault}");
    }
}
