//! The colours and spacing of the panels.

use egui::{Color32, Context, FontId, Frame, Margin, RichText, TextStyle, Theme, Ui, vec2};
use tidepool_art::Rgba;

pub(crate) const ACCENT: Color32 = Color32::from_rgb(86, 204, 214);
pub(crate) const WARNING: Color32 = Color32::from_rgb(244, 190, 92);
pub(crate) const TEXT: Color32 = Color32::from_rgb(222, 228, 236);
pub(crate) const FAINT: Color32 = Color32::from_rgb(146, 158, 176);
pub(crate) const WELL: Color32 = Color32::from_rgb(10, 13, 19);
const PANEL: Color32 = Color32::from_rgb(21, 26, 36);

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        for (text, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 18.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.item_spacing = vec2(7.0, 4.0);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.weak_text_color = Some(FAINT);
        visuals.selection.bg_fill = Color32::from_rgb(28, 98, 110);
        visuals.selection.stroke.color = Color32::WHITE;
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(44, 53, 70);
        widgets.inactive.weak_bg_fill = Color32::from_rgb(39, 47, 63);
        widgets.hovered.weak_bg_fill = Color32::from_rgb(56, 68, 90);
    });
}

pub(crate) fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 7))
}

pub(crate) fn side() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

/// The title of a part of a panel.
pub(crate) fn title(ui: &mut Ui, text: &str) -> egui::Response {
    ui.add_space(6.0);
    ui.label(RichText::new(text).color(ACCENT))
}

pub(crate) fn colour([red, green, blue, alpha]: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// With a comma between thousands.
pub(crate) fn count(number: u64) -> String {
    match (number / 1000, number % 1000) {
        (0, rest) => rest.to_string(),
        (thousands, rest) => format!("{},{rest:03}", count(thousands)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn counts_are_grouped_in_thousands() {
        assert_eq!([0, 999, 1_000, 12_034_005].map(super::count), ["0", "999", "1,000", "12,034,005"]);
    }
}
