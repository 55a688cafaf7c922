//! Where an organism's energy came from, and where it went.

use egui::{Align2, FontId, Rect, Sense, Ui, vec2};
use tidepool_art::short;
use tidepool_sim::{Account, Cause, Entry, Settings};

use crate::{theme, words::in_words};

/// Less than this is only what rounding to millionths has left.
const LEAST_SHOWN: f64 = 0.001;

pub(super) fn show(ui: &mut Ui, entries: &[Entry], settings: &Settings) {
    let most = entries.iter().map(Entry::units).fold(1e-9, f64::max);
    let tones = theme::of(ui);
    for (gained, title, colour) in
        [(true, "Energy came from", tones.good), (false, "Energy went to", tones.bad)]
    {
        let mut side: Vec<&Entry> =
            entries.iter().filter(|it| it.gained == gained && it.units() >= LEAST_SHOWN).collect();
        if side.is_empty() {
            continue;
        }
        side.sort_by(|a, b| b.units().total_cmp(&a.units()));
        let total = short(side.iter().map(|entry| entry.units()).sum());
        theme::title(ui, title)
            .on_hover_text(format!("{total} in all, since its birth, in the ledger's unit."));
        for entry in side {
            let row = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover()).0;
            let bar = Rect::from_min_size(
                row.min,
                vec2((row.width() * (entry.units() / most) as f32).max(2.0), row.height()),
            );
            ui.painter().rect_filled(bar, 2.0, tones.tinted(colour, 0.3));
            for (align, text) in
                [(Align2::LEFT_CENTER, label(entry, settings)), (Align2::RIGHT_CENTER, short(entry.units()))]
            {
                ui.painter().text(
                    align.pos_in_rect(&row.shrink2(vec2(4.0, 0.0))),
                    align,
                    text,
                    FontId::proportional(12.5),
                    tones.text,
                );
            }
        }
    }
}

fn label(entry: &Entry, settings: &Settings) -> String {
    match (entry.cause, entry.other) {
        (Cause::Birth, _) => if entry.gained { "Its parents" } else { "Its children" }.into(),
        (Cause::Founding, _) => "Being a founder".into(),
        (Cause::FreeBody, _) => "Its body, for free".into(),
        (Cause::Corpse, _) => "Its corpse".into(),
        (cause, Account::Outside) => in_words(cause.label()),
        (cause, other) => {
            format!("{} ({})", in_words(cause.label()), other.name(settings))
        }
    }
}
