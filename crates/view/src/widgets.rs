//! Pieces of interface that many panels use.

use egui::{
    Align, Button, Context, Id, InputState, Key, Label, LayerId, Layout, Modal, Modifiers, Order, Popup,
    PopupCloseBehavior, Rect, Response, RichText, Ui, Window,
    containers::menu::{MenuButton, MenuConfig, SubMenuButton, is_in_menu},
    vec2,
};

use crate::theme;

/// For a control that shows only a sign: `name` is its tooltip, and what a screen reader calls it.
pub(crate) fn named(response: Response, name: &str) -> Response {
    called(response, name).on_hover_text(name)
}

/// For a control that shows only its value, beside a text that says what it is.
pub(crate) fn called(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// The one that lies over all others, as of the last frame.
pub(crate) fn top_window(context: &Context) -> Option<LayerId> {
    context.memory(|memory| {
        memory
            .layer_ids()
            .filter(|it| it.order == Order::Middle && memory.areas().visible_last_frame(it))
            .last()
    })
}

/// A window over the world, which Esc closes while it is on top.
pub(crate) fn floating<'a>(context: &Context, (title, id): (&str, Id), open: &'a mut bool) -> Window<'a> {
    let is_covered =
        Popup::is_any_open(context) || context.memory(|memory| memory.top_modal_layer().is_some());
    if !is_covered
        && top_window(context).is_some_and(|top| top.id == id)
        && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
    {
        *open = false;
        context.request_repaint();
    }
    Window::new(title.to_owned()).id(id).open(open).collapsible(false).fade_out(false)
}

/// A box in the middle of the window, over a veil that takes every click.
pub(crate) fn dialog<T>(
    context: &Context,
    id: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    Modal::new(Id::new(id)).frame(theme::card(context).inner_margin(14)).show(context, |ui| {
        ui.set_width(width.min(context.viewport_rect().width() - 44.0));
        contents(ui)
    })
}

/// Egui places what floats by the size that it had a frame ago, so a change of size needs another frame.
pub(crate) fn let_windows_settle(context: &Context, before: &mut Vec<Option<Rect>>) {
    let now = context.memory(|memory| Vec::from_iter(memory.layer_ids().map(|it| memory.area_rect(it.id))));
    if *before != now {
        *before = now;
        context.request_repaint();
    }
}

/// Soon after a click anywhere else, egui takes a double click for a triple one.
pub(crate) fn double_clicked(response: &egui::Response) -> bool {
    response.double_clicked() || response.triple_clicked()
}

/// A button that asks first: its first click sets `doomed` to `item`, and a later one says to go ahead.
pub(crate) fn delete_button<T: PartialEq>(ui: &mut Ui, doomed: &mut Option<T>, item: T) -> bool {
    let asked = doomed.as_ref() == Some(&item);
    let button = ui.button(if asked { "Delete for good?" } else { "Delete" });
    // The second half of a double click is no answer.
    if button.clicked() && !double_clicked(&button) {
        *doomed = (!asked).then_some(item);
        return asked;
    }
    false
}

/// A menu that stays open while its switches are tried.
pub(crate) fn lasting_menu(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let contents = |ui: &mut Ui| {
        let height = ui.viewport_rect().height() - 60.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, contents);
    };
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

/// A window over the middle of the world, `width` wide if there is room.
pub(crate) fn window<R>(
    context: &Context,
    name: (&str, &mut bool),
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    window_at(context, name, (width, 0.5), contents)
}

/// The same at a share of the way `across` the screen.
pub(crate) fn window_at<R>(
    context: &Context,
    (title, open): (&str, &mut bool),
    (width, across): (f32, f32),
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let room = context.viewport_rect();
    let width = width.min(room.width() - 30.0);
    let place = room.left_top() + vec2(4.0 + (room.width() - width - 30.0) * across, 40.0);
    let shown = floating(context, (title, Id::new(title)), open).resizable(false).default_pos(place).show(
        context,
        |ui| {
            ui.set_width(width);
            contents(ui)
        },
    );
    shown?.inner
}

/// A list that scrolls, in a window whose other contents are `rest` high.
pub(crate) fn list<R>(ui: &mut Ui, rest: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    /// The bars of the game and of the window.
    const BARS: f32 = 160.0;
    let height = (ui.viewport_rect().height() - BARS - rest).clamp(100.0, 640.0);
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let clear_of_the_bar = egui::Frame::new().inner_margin(egui::Margin { right: 12, ..Default::default() });
    area.auto_shrink([false, true]).show(ui, |ui| clear_of_the_bar.show(ui, contents).inner).inner
}

/// The button that a panel leads up to.
pub(crate) fn main_button<'a>(ui: &Ui, label: &str) -> Button<'a> {
    Button::new(RichText::new(label).strong()).fill(theme::of(ui).chosen)
}
