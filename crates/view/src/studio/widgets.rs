//! What the studio's windows are made of.

use egui::{Button, Context, RichText, Ui, Window, vec2};

use crate::{panels::is_narrow, theme};

/// A window over the world, `width` wide if there is room.
pub(super) fn window<R>(
    context: &Context,
    (title, open): (&str, &mut bool),
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let room = context.viewport_rect();
    let width = width.min(room.width() - 30.0);
    let window = Window::new(title).open(open).resizable(false).collapsible(false);
    let shown = window.default_pos(room.center_top() + vec2(-width / 2.0 - 10.0, 46.0)).show(context, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    shown?.inner
}

/// A list that scrolls, in a window whose other contents are `rest` high.
pub(super) fn list<R>(ui: &mut Ui, rest: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let bars = if is_narrow(ui) { 130.0 } else { 220.0 };
    let height = (ui.viewport_rect().height() - bars - rest).clamp(100.0, 640.0);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let clear_of_the_bar = egui::Frame::new().inner_margin(egui::Margin { right: 12, ..Default::default() });
    area.auto_shrink([false, true]).show(ui, |ui| clear_of_the_bar.show(ui, contents).inner).inner
}

/// The button that a panel leads up to.
pub(super) fn main_button<'a>(ui: &Ui, label: &str) -> Button<'a> {
    Button::new(RichText::new(label).strong()).fill(theme::of(ui).chosen)
}

/// A slider with a box to type in. A range that goes beyond `linear` is logarithmic, to be aimed in.
pub(super) fn slider(value: &mut f64, [low, high]: [f64; 2], whole: bool, linear: f64) -> egui::Slider<'_> {
    let slider = egui::Slider::new(value, low..=high).clamping(egui::SliderClamping::Edits);
    let slider = slider.update_while_editing(false).logarithmic(low >= 0.0 && high > linear);
    if whole {
        slider.smallest_positive(1.0).step_by(1.0).fixed_decimals(0)
    } else {
        slider.smallest_positive(0.01).custom_formatter(|value, _| figure(value))
    }
}

/// With no more digits than single precision holds, and no zeros at the end.
pub(super) fn figure(value: f64) -> String {
    format!("{value:.5e}").parse().unwrap_or(value).to_string()
}
