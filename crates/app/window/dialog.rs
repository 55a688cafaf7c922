//! The system's own dialogs for opening and saving. They wait on a thread, so the world plays on.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use rfd::AsyncFileDialog;

use super::desktop::lock;

/// Nobody cancels so soon, so no dialog was shown.
const TOO_SOON: Duration = Duration::from_millis(300);

pub enum Choice {
    Open(Vec<PathBuf>),
    Save(PathBuf),
    /// This system has no dialogs. With the name that was offered, if a file was to be saved.
    NoDialog(Option<String>),
}

#[derive(Default)]
struct State {
    is_open: bool,
    chosen: Option<Choice>,
    /// Where the last file was picked.
    folder: Option<PathBuf>,
    /// To wake a paused window.
    context: Option<egui::Context>,
}

#[derive(Default)]
pub struct Dialog(Arc<Mutex<State>>);

impl Dialog {
    pub fn open(&self) {
        self.ask(None, |dialog| {
            let dialog = dialog
                .add_filter("Tidepool's files", &["pzr", "ron", "json"])
                .add_filter("All files", &["*"]);
            let files = dialog.set_title("Open a file").pick_files();
            async { Some(Choice::Open(files.await?.iter().map(|it| it.path().into()).collect())) }
        });
    }

    pub fn save(&self, name: &str) {
        self.ask(Some(name.into()), |dialog| {
            let file = dialog.set_title("Save a file").set_file_name(name).save_file();
            async { Some(Choice::Save(file.await?.path().into())) }
        });
    }

    fn ask<F: Future<Output = Option<Choice>> + Send + 'static>(
        &self,
        name: Option<String>,
        show: impl FnOnce(AsyncFileDialog) -> F,
    ) {
        let mut state = lock(&self.0);
        if std::mem::replace(&mut state.is_open, true) {
            return;
        }
        let folder = state.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let (began, answer, shared) =
            (Instant::now(), show(AsyncFileDialog::new().set_directory(folder)), self.0.clone());
        std::thread::spawn(move || {
            let chosen = bevy::tasks::block_on(answer)
                .or_else(|| (began.elapsed() < TOO_SOON).then_some(Choice::NoDialog(name)));
            let state = &mut *lock(&shared);
            let path = match &chosen {
                Some(Choice::Open(paths)) => paths.first(),
                Some(Choice::Save(path)) => Some(path),
                _ => None,
            };
            state.folder = path.and_then(|it| it.parent()).map(Path::to_path_buf).or(state.folder.take());
            (state.is_open, state.chosen) = (false, chosen);
            state.context.iter().for_each(egui::Context::request_repaint);
        });
    }

    pub fn take(&self, context: &egui::Context) -> Option<Choice> {
        let state = &mut *lock(&self.0);
        state.context.get_or_insert_with(|| context.clone());
        state.chosen.take()
    }
}
