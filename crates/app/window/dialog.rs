//! The dialog that picks a file. It is drawn by egui, so it needs no system library.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Vec2};
use egui_file_dialog::{DialogMode, FileDialog};

const FILTER: &str = "Recordings, settings and genomes";

pub enum Choice {
    Open(PathBuf),
    Save(PathBuf),
}

#[derive(Default)]
pub struct Dialog {
    shown: Option<FileDialog>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
}

impl Dialog {
    pub fn open(&mut self) {
        let dialog = self.fresh("Open a file").add_file_filter_extensions(FILTER, vec!["pzr", "ron", "json"]);
        self.shown.insert(dialog.default_file_filter(FILTER)).pick_file();
    }

    pub fn save(&mut self, name: &str) {
        let dialog = self.fresh("Save a file").default_file_name(name);
        self.shown.insert(dialog).save_file();
    }

    fn fresh(&self, title: &str) -> FileDialog {
        let folder = self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        FileDialog::new()
            .title(title)
            .initial_directory(folder)
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .default_size([700.0, 380.0])
            .show_pinned_folders(false)
            .show_devices(false)
    }

    pub fn show(&mut self, context: &Context) -> Option<Choice> {
        let dialog = self.shown.as_mut()?;
        dialog.update(context);
        let path = dialog.take_picked()?;
        self.folder = path.parent().map(Path::to_path_buf);
        Some(if dialog.mode() == DialogMode::SaveFile { Choice::Save(path) } else { Choice::Open(path) })
    }
}
