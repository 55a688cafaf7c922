//! What the studio's windows are made of.

use egui::{Button, Context, RichText, Ui, Window, vec2};

use crate::{number_field::NumberField, panels::is_narrow, theme};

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

/// A range that goes beyond `linear` is logarithmic, to be aimed in.
pub(super) fn slider(value: &mut f64, range: [f64; 2], whole: bool, linear: f64) -> NumberField<'_, f64> {
    let least = (range[0] >= 0.0 && range[1] > linear).then_some(if whole { 1.0 } else { 0.01 });
    NumberField::new(value, range).step(whole.then_some(1.0)).logarithmic_from(least)
}
