//! Which side panels are open, and where they go.

use egui::{Panel, Ui};
use tidepool_sim::OrganismId;

use crate::theme;

/// A narrower window has no room beside the world, so it shows one panel at a time, below.
const NARROW: f32 = 880.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Inspector,
    Graphs,
}

#[derive(Default)]
pub(crate) struct Panels {
    narrow: bool,
    /// In a wide window, by side.
    open: [bool; 2],
    /// The inspector came out for a selection, and goes with it.
    is_fleeting: bool,
    /// In a narrow one.
    sheet: Option<Side>,
    selected: Option<OrganismId>,
    in_lesson: bool,
}

/// A `Ui` will do for the context.
pub(crate) fn is_narrow(context: &egui::Context) -> bool {
    context.viewport_rect().width() < NARROW
}

impl Panels {
    /// A new selection brings out the inspector.
    pub(crate) fn fit(&mut self, width: f32, selected: Option<OrganismId>) {
        self.narrow = width < NARROW;
        if std::mem::replace(&mut self.selected, selected) != selected {
            match selected {
                Some(_) if !self.is_open(Side::Inspector) => {
                    self.toggle(Side::Inspector);
                    (self.open[Side::Inspector as usize], self.is_fleeting) = (true, true);
                }
                None if self.is_open(Side::Inspector) && (self.is_fleeting || self.narrow) => {
                    (self.open[Side::Inspector as usize], self.sheet) = (false, None);
                }
                _ => {}
            }
        }
    }

    /// A lesson has graphs of its own, and takes the place of the others while it lasts.
    pub(crate) fn make_way(&mut self, in_lesson: bool) {
        if !std::mem::replace(&mut self.in_lesson, in_lesson) && in_lesson {
            (self.open[Side::Graphs as usize], self.sheet) = (false, None);
        }
    }

    fn is_open(&self, side: Side) -> bool {
        if self.narrow { self.sheet == Some(side) } else { self.open[side as usize] }
    }

    pub(crate) fn toggle(&mut self, side: Side) {
        if self.narrow {
            self.sheet = Some(side).filter(|_| !self.is_open(side));
        } else {
            self.open[side as usize] ^= true;
        }
        self.is_fleeting &= side != Side::Inspector;
    }

    pub(crate) fn buttons(&mut self, ui: &mut Ui) {
        for (side, label, help) in [
            (Side::Graphs, "Graphs", "Show or hide the graphs (G)"),
            (Side::Inspector, "Inspector", "Show or hide the inspector and the legend (I)"),
        ] {
            if ui.selectable_label(self.is_open(side), label).on_hover_text(help).clicked() {
                self.toggle(side);
            }
        }
    }

    /// Nothing if it is closed.
    pub(crate) fn place(&self, side: Side, ui: &Ui) -> Option<Panel> {
        let room = ui.available_size();
        let beside = |panel: Panel| {
            let usual = (ui.viewport_rect().width() * 0.2).clamp(270.0, 360.0);
            panel.default_size(usual).size_range(240.0..=(room.x * 0.45).max(270.0))
        };
        let panel = match side {
            _ if self.narrow && room.x > room.y => Panel::right("sheet").exact_size(270.0).resizable(false),
            _ if self.narrow => Panel::bottom("sheet below").exact_size(room.y * 0.45),
            Side::Inspector => beside(Panel::left("inspector")),
            Side::Graphs => beside(Panel::right("graphs")),
        };
        self.is_open(side).then(|| panel.frame(theme::side(ui)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_window_shows_one_panel_at_most_and_the_inspector_on_a_selection() {
        let mut panels = Panels::default();
        let open = |panels: &Panels| [Side::Inspector, Side::Graphs].map(|side| panels.is_open(side));
        panels.fit(390.0, None);
        assert_eq!(open(&panels), [false, false]);
        panels.toggle(Side::Graphs);
        panels.fit(390.0, Some(OrganismId(1)));
        assert_eq!(open(&panels), [true, false]);
        panels.fit(1280.0, Some(OrganismId(1)));
        assert_eq!(open(&panels), [true, false]);
        panels.fit(1280.0, None);
        assert_eq!(open(&panels), [false, false]);
    }
}
