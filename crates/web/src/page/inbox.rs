//! What has happened in the browser since the last frame.

use std::sync::{
    Arc, Mutex, OnceLock,
    atomic::{AtomicBool, Ordering},
};

use tidepool_view::News;

use super::lock;

#[derive(Clone, Default)]
pub struct Inbox {
    news: Arc<Mutex<Vec<News>>>,
    /// To wake the page when news arrives.
    context: Arc<OnceLock<egui::Context>>,
    is_hovered: Arc<AtomicBool>,
    is_due: Arc<AtomicBool>,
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

    /// Unless it is due to wake already.
    pub fn wake_after(&self, wait: std::time::Duration) {
        if !self.is_due.swap(true, Ordering::Relaxed) {
            let inbox = self.clone();
            super::dom::after(wait.as_millis().min(1_000) as i32 + 1, move || {
                inbox.is_due.store(false, Ordering::Relaxed);
                inbox.wake();
            });
        }
    }

    /// Files are being dragged over the page, or no longer are.
    pub fn set_hovered(&self, hovered: bool) {
        self.is_hovered.store(hovered, Ordering::Relaxed);
        self.wake();
    }

    /// Drops a run that has arrived, and is no longer wanted.
    pub fn forget_runs(&self) {
        lock(&self.news).retain(|news| !matches!(news, News::Run { .. }));
    }

    pub fn take(&self, context: &egui::Context) -> Vec<News> {
        if self.is_hovered.load(Ordering::Relaxed) {
            tidepool_view::invite_a_drop(context);
        }
        self.context.get_or_init(|| context.clone());
        std::mem::take(&mut lock(&self.news))
    }
}
