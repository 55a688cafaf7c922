//! Messages that float over the world until they are dismissed.

use egui::{Align2, Area, Context, Frame, Id, Label, Rect, vec2};

use crate::theme;

/// The second is the one that says why play has paused.
#[derive(Default)]
pub(crate) struct Notes(Vec<String>, Option<String>);

impl Notes {
    const MOST: usize = 4;

    /// `note` is a clause, as on the command line. It is shown as a sentence.
    pub(crate) fn add(&mut self, note: String) {
        let mut letters = note.chars();
        let sentence: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect();
        self.0.retain(|earlier| *earlier != sentence);
        self.0.push(sentence);
        self.0.drain(..self.0.len().saturating_sub(Self::MOST));
    }

    /// One that goes by itself when play goes on.
    pub(crate) fn add_for_the_pause(&mut self, note: String) {
        self.end_the_pause();
        self.add(note);
        self.1 = self.0.last().cloned();
    }

    fn end_the_pause(&mut self) {
        self.1.take().into_iter().for_each(|over| self.0.retain(|note| *note != over));
    }

    pub(crate) fn show(&mut self, context: &Context, canvas: Rect, playing: bool) {
        if playing {
            self.end_the_pause();
        }
        if self.0.is_empty() {
            return;
        }
        Area::new(Id::new("notes"))
            .order(egui::Order::Foreground)
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(canvas.center_bottom() - vec2(0.0, 12.0))
            .show(context, |ui| {
                ui.set_width((canvas.width() - 40.0).clamp(200.0, 480.0));
                self.0.retain(|note| {
                    let frame = Frame::popup(ui.style()).stroke((1.0, theme::of(ui).warning));
                    let row = |ui: &mut egui::Ui| {
                        let dismissed = ui.button("OK").clicked();
                        ui.add(Label::new(note).wrap());
                        !dismissed
                    };
                    frame.show(ui, |ui| ui.horizontal(row).inner).inner
                });
            });
    }
}
