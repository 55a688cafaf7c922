//! Pieces of interface that many panels use.

use egui::{
    Align, Context, Id, InputState, Label, Layout, Modal, PopupCloseBehavior, Ui,
    containers::menu::{MenuButton, MenuConfig, SubMenuButton, is_in_menu},
};

use crate::theme;

/// A box in the middle of the window, over a veil that takes every click.
pub(crate) fn dialog<T>(
    context: &Context,
    id: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    let id = Id::new(id);
    let before = context.memory(|memory| memory.area_rect(id));
    let shown = Modal::new(id).frame(theme::card(context).inner_margin(14)).show(context, |ui| {
        ui.set_width(width.min(context.viewport_rect().width() - 44.0));
        contents(ui)
    });
    // It is centred by the size that it had in the frame before.
    if context.memory(|memory| memory.area_rect(id)) != before {
        context.request_repaint();
    }
    shown
}

/// A button that asks first: its first click sets `doomed` to `item`, and a later one says to go ahead.
pub(crate) fn delete_button<T: PartialEq>(ui: &mut Ui, doomed: &mut Option<T>, item: T) -> bool {
    let asked = doomed.as_ref() == Some(&item);
    let button = ui.button(if asked { "Delete for good?" } else { "Delete" });
    // The second half of a double click is no answer.
    if button.clicked() && !button.double_clicked() {
        *doomed = (!asked).then_some(item);
        return asked;
    }
    false
}

/// A menu that stays open while its switches are tried.
pub(crate) fn lasting_menu(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    if is_in_menu(ui) {
        SubMenuButton::new(label).config(config).ui(ui, contents);
    } else {
        MenuButton::new(label).config(config).ui(ui, contents);
    }
}

/// The factor by which a pinch or the wheel asks to zoom in this frame.
pub(crate) fn zoom_of(input: &InputState) -> f32 {
    input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp()
}

/// A label at the left, and its value at the right.
pub(crate) fn show_fact(ui: &mut Ui, label: &str, value: &str, help: &str) {
    ui.spacing_mut().interact_size.y = 14.0;
    let row = ui.horizontal_top(|ui| {
        ui.weak(label);
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(Label::new(value).wrap()));
    });
    if !help.is_empty() {
        row.response.on_hover_text(help);
    }
}
