//! What has happened in the browser since the last frame.

use std::sync::{Arc, Mutex, OnceLock};

use tidepool_view::News;

use super::lock;

#[derive(Clone, Default)]
pub struct Inbox {
    news: Arc<Mutex<Vec<News>>>,
    /// To wake the page when news arrives.
    context: Arc<OnceLock<egui::Context>>,
}

impl Inbox {
    pub fn tell(&self, news: News) {
        lock(&self.news).push(news);
        self.wake();
    }

    pub fn note(&self, note: String) {
        self.tell(News::Note(note));
    }

    pub fn wake(&self) {
        self.context.get().into_iter().for_each(egui::Context::request_repaint);
    }

    /// Drops a run that has arrived, and is no longer wanted.
    pub fn forget_runs(&self) {
        lock(&self.news).retain(|news| !matches!(news, News::Run { .. }));
    }

    pub fn take(&self, context: &egui::Context) -> Vec<News> {
        self.context.get_or_init(|| context.clone());
        std::mem::take(&mut lock(&self.news))
    }
}
