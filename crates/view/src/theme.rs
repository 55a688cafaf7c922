//! The colours and spacing of the panels, light and dark.

use egui::{
    Color32, Context, CornerRadius, FontId, Frame, Margin, RichText, Shadow, Stroke, Style, TextStyle, Theme,
    Ui, vec2,
};
use tidepool_art::{Palette, Rgba};

/// The colours of one theme, by what they are for.
pub(crate) struct Tones {
    pub(crate) accent: Color32,
    pub(crate) warning: Color32,
    pub(crate) good: Color32,
    pub(crate) bad: Color32,
    /// What must stand out most, such as a cursor.
    pub(crate) strong: Color32,
    pub(crate) text: Color32,
    pub(crate) faint: Color32,
    /// Behind a graph or a portrait.
    pub(crate) well: Color32,
    pub(crate) panel: Color32,
    pub(crate) line: Color32,
    /// Behind what is chosen.
    pub(crate) chosen: Color32,
    button: Color32,
    hovered: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Tones = Tones {
    accent: rgb(0x56ccd6),
    warning: rgb(0xf4be5c),
    good: rgb(0x6cc8f0),
    bad: rgb(0xf58a62),
    strong: Color32::WHITE,
    text: rgb(0xdee4ec),
    faint: rgb(0x929eb0),
    well: rgb(0x0a0d13),
    panel: rgb(0x151a24),
    line: rgb(0x2c3546),
    chosen: rgb(0x1c626e),
    button: rgb(0x272f3f),
    hovered: rgb(0x38445a),
};

const LIGHT: Tones = Tones {
    accent: rgb(0x0a6e7c),
    warning: rgb(0x96590a),
    good: rgb(0x1668a8),
    bad: rgb(0xb4421a),
    strong: rgb(0x080c14),
    text: rgb(0x222a38),
    faint: rgb(0x586476),
    well: Color32::WHITE,
    panel: rgb(0xf0f3f6),
    line: rgb(0xcdd4de),
    chosen: rgb(0xa6dee4),
    button: rgb(0xdde3ea),
    hovered: rgb(0xc9d2dd),
};

impl Tones {
    /// The panel with a `share` of a colour in it. It is opaque, as renderers differ in how they blend.
    pub(crate) fn tinted(&self, colour: Color32, share: f32) -> Color32 {
        self.panel.lerp_to_gamma(colour, share)
    }
}

/// Those of the theme in use. A `Ui` will do for the context.
pub(crate) fn of(context: &Context) -> &'static Tones {
    if context.theme() == Theme::Dark { &DARK } else { &LIGHT }
}

/// For what is kept beyond this frame, as the theme follows the palette only in the next.
pub(crate) fn to_match(palette: Palette) -> &'static Tones {
    if palette.light { &LIGHT } else { &DARK }
}

pub(crate) fn apply(context: &Context) {
    context.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    context.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
}

fn dress(style: &mut Style, tones: &Tones) {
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
    style.interaction.tooltip_delay = 0.25;
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.item_spacing = vec2(7.0, 4.0);
    // Room of its own, or the bar would lie over the values at the right of a panel.
    (style.spacing.scroll.floating_allocated_width, style.spacing.scroll.bar_width) = (8.0, 6.0);
    style.spacing.tooltip_width = 320.0;
    style.spacing.window_margin = Margin::same(10);
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (tones.panel, tones.panel);
    (visuals.extreme_bg_color, visuals.weak_text_color) = (tones.well, Some(tones.faint));
    (visuals.hyperlink_color, visuals.warn_fg_color) = (tones.accent, tones.warning);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (tones.chosen, tones.strong);
    // Or a paused window would never rest while a field has the focus.
    visuals.text_cursor.blink = false;
    visuals.window_stroke = Stroke::new(1.0, tones.line);
    let widgets = &mut visuals.widgets;
    (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (tones.text, tones.text);
    widgets.noninteractive.bg_stroke.color = tones.line;
    (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (tones.button, tones.button);
    (widgets.hovered.weak_bg_fill, widgets.hovered.bg_fill) = (tones.hovered, tones.hovered);
    widgets.active.weak_bg_fill = tones.hovered;
    (widgets.open.weak_bg_fill, widgets.active.fg_stroke.color) = (tones.button, tones.strong);
    for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
        widget.corner_radius = CornerRadius::same(4);
    }
}

pub(crate) fn bar(context: &Context) -> Frame {
    Frame::new().fill(of(context).panel).inner_margin(Margin::symmetric(10, 5))
}

pub(crate) fn side(context: &Context) -> Frame {
    Frame::new().fill(of(context).panel).inner_margin(Margin::symmetric(12, 8))
}

/// For what floats over the world.
pub(crate) fn card(context: &Context) -> Frame {
    let shadow = Shadow { offset: [0, 2], blur: 8, spread: 0, color: Color32::from_black_alpha(70) };
    let tones = of(context);
    Frame::new().fill(tones.panel).stroke((1.0, tones.line)).corner_radius(6).inner_margin(6).shadow(shadow)
}

/// The title of a part of a panel.
pub(crate) fn title(ui: &mut Ui, text: &str) -> egui::Response {
    ui.add_space(6.0);
    ui.label(RichText::new(text).color(of(ui).accent))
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
    use egui::Rgba;

    use super::*;

    #[test]
    fn counts_are_grouped_in_thousands() {
        assert_eq!([0, 999, 1_000, 12_034_005].map(count), ["0", "999", "1,000", "12,034,005"]);
    }

    #[test]
    fn all_text_has_the_contrast_that_wcag_asks_in_both_themes() {
        let light = |colour: Color32| {
            let linear = Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        for tones in [DARK, LIGHT] {
            for ink in [tones.accent, tones.warning, tones.good, tones.bad, tones.text, tones.faint] {
                let ratio = light(ink) / light(tones.panel);
                assert!(ratio.max(1.0 / ratio) >= 4.5, "{ink:?} on {:?}", tones.panel);
            }
        }
    }
}
