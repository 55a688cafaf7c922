//! A few first steps for a newcomer. Each goes by itself once it has been tried.

use egui::{Align2, Area, Context, Id, Label, Rect, Sides, vec2};

use crate::theme;

const HINTS: [&str; 3] = [
    "Everything here is alive, and evolving. Scroll or pinch to go closer, and drag to look around.",
    "Tap or click an organism to meet it and see its brain. To learn what a button does, rest on it or hold it.",
    "Press Max for a minute, and the field guide tells what has evolved. Drag the timeline to go back.",
];

#[derive(Default)]
pub(crate) struct Hints {
    /// Whether each has been tried or passed over.
    done: [bool; HINTS.len()],
}

impl Hints {
    /// `tried` says, in the order of the hints, what the user is doing. Says whether any are left.
    pub(crate) fn show(&mut self, context: &Context, room: Rect, tried: [bool; HINTS.len()]) -> bool {
        self.done = std::array::from_fn(|at| self.done[at] || tried[at]);
        let Some(at) = self.done.iter().position(|done| !done) else { return false };
        let area = Area::new(Id::new("hints")).order(egui::Order::Background).pivot(Align2::LEFT_BOTTOM);
        area.fixed_pos(room.left_bottom() + vec2(8.0, if room.width() < 400.0 { -50.0 } else { -8.0 })).show(
            context,
            |ui| {
                theme::card(context).stroke((1.0, theme::of(context).accent)).inner_margin(9).show(
                    ui,
                    |ui| {
                        ui.set_width((room.width() - 36.0).clamp(150.0, 300.0));
                        ui.add(Label::new(HINTS[at]).wrap());
                        Sides::new().show(
                            ui,
                            |ui| ui.weak(format!("Hint {} of {}", at + 1, HINTS.len())),
                            |ui| {
                                let is_last = !self.done[at + 1..].contains(&false);
                                self.done[at] = ui.button(if is_last { "Done" } else { "Next" }).clicked();
                                if !is_last && ui.button("Skip").clicked() {
                                    self.done.fill(true);
                                }
                            },
                        );
                    },
                );
            },
        );
        true
    }
}
