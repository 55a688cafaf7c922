//! Undo belongs to what has the focus: a text field, a window with an undo of its own, or else the world.

use egui::{Context, Id, Key, LayerId, Modifiers, Order, Popup, Ui};

/// What a key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Undo,
    Redo,
}

/// The window that was last opened or clicked, if it has an undo of its own.
#[derive(Clone, Copy)]
struct Focus(Option<LayerId>);

fn focus(context: &Context) -> Option<LayerId> {
    context.data(|data| data.get_temp::<Focus>(Id::NULL))?.0
}

fn set_focus(context: &Context, window: Option<LayerId>) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Focus(window)));
}

fn was_shown(context: &Context, window: LayerId) -> bool {
    context.memory(|memory| memory.areas().visible_last_frame(&window))
}

/// Gives the focus to the window of `ui`.
pub(crate) fn claim(ui: &Ui) {
    set_focus(ui, Some(ui.layer_id()));
}

/// Call it in every frame, inside a window that has an undo of its own.
pub(crate) fn in_window(ui: &Ui) -> Option<Step> {
    let window = ui.layer_id();
    let pressed = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
    let under = pressed.map(|point| ui.layer_id_at(point).unwrap_or(LayerId::background()));
    if under == Some(window) || !was_shown(ui, window) {
        claim(ui);
    } else if focus(ui) == Some(window) && under.is_some_and(|other| other.order < Order::Foreground) {
        // A menu, which lies in the foreground, takes the focus from nothing.
        set_focus(ui, None);
    }
    (focus(ui) == Some(window)).then(|| take_key(ui)).flatten()
}

pub(crate) fn in_the_world(context: &Context) -> Option<Step> {
    focus(context).is_none_or(|window| !was_shown(context, window)).then(|| take_key(context)).flatten()
}

fn take_key(context: &Context) -> Option<Step> {
    let covered = context.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(context);
    let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
    if covered || context.text_edit_focused() {
        None
    } else if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        Some(Step::Redo)
    } else {
        pressed(Modifiers::COMMAND, Key::Z).then_some(Step::Undo)
    }
}
