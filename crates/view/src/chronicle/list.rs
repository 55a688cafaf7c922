//! The window that lists notable events.

use egui::{Color32, Context, Label, ScrollArea, Sense, Vec2};
use tidepool_replay::{Event, Happening};
use tidepool_sim::Cycle;

use crate::theme::{self, Tones};

pub(crate) fn event_colour(event: &Event, tones: &Tones) -> Color32 {
    match event.what {
        Happening::Crash { .. } => tones.warning,
        Happening::Record(_) => tones.good,
        Happening::Sweep { .. } => tones.strong,
        Happening::FamilyExtinction(_) | Happening::Extinction => tones.bad,
    }
}

/// Gives the cycle of the event that the user clicked on.
pub(crate) fn show_events(
    context: &Context,
    open: &mut bool,
    events: &[(Event, String)],
    pause: &mut bool,
) -> Option<Cycle> {
    let (mut chosen, room) = (None, context.viewport_rect());
    let window = crate::widgets::floating(context, ("Notable events", egui::Id::new("Notable events")), open)
        .default_pos(room.center_top() + egui::vec2(-200.0, 90.0));
    window.default_size([(room.width() - 40.0).min(400.0), 260.0]).show(context, |ui| {
        ui.checkbox(pause, "Pause when one happens");
        ui.separator();
        if events.is_empty() {
            ui.weak("None yet. Extinctions, sweeps, crashes and records will be listed here, and flagged on the timeline.");
        }
        ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
            for (event, text) in events.iter().rev() {
                ui.horizontal(|ui| {
                    let spot = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover()).0;
                    ui.painter().circle_filled(spot.center(), 4.0, event_colour(event, theme::of(ui)));
                    if ui.link(theme::count(event.cycle.0)).on_hover_text("Go to this cycle").clicked() {
                        chosen = Some(event.cycle);
                    }
                    ui.add(Label::new(text).wrap());
                });
            }
        });
    });
    chosen
}
