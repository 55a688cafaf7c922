//! Typing after a touch.
//!
//! Only an element that takes text opens a keyboard on the screen, so bevy_egui gives the focus to a hidden
//! one. It reads that on phones alone, and not on an iPad or a laptop with a touch screen, so the page does.

use std::{cell::RefCell, rc::Rc};

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiInput, EguiOutput, EguiPreUpdateSet, text_agent::update_text_agent,
};
use egui::{Event, ImeEvent, Key, Modifiers};
use wasm_bindgen::{JsCast, convert::FromWasmAbi};
use web_sys::{CompositionEvent, InputEvent, KeyboardEvent};

use super::{dom, inbox::Inbox};

/// The id of that element.
const AGENT: &str = "egui_text_agent";

#[derive(Clone)]
pub struct Keyboard {
    typed: Rc<RefCell<Vec<Event>>>,
    inbox: Inbox,
}

impl Keyboard {
    pub fn new(inbox: Inbox) -> Self {
        let keyboard = Self { typed: default(), inbox };
        // What is pasted or composed has events of its own.
        keyboard.on("input", |it: InputEvent| {
            Vec::from_iter(it.data().filter(|_| it.input_type() == "insertText").map(Event::Text))
        });
        keyboard.on("compositionupdate", |it: CompositionEvent| {
            let text = it.data().unwrap_or_default();
            vec![Event::Ime(ImeEvent::Preedit { text, active_range_chars: None })]
        });
        keyboard.on("compositionend", |it: CompositionEvent| {
            vec![Event::Ime(ImeEvent::Commit(it.data().unwrap_or_default()))]
        });
        keyboard.on("keydown", stroke);
        keyboard
    }

    fn on<E: FromWasmAbi + JsCast + 'static>(&self, name: &str, translate: fn(E) -> Vec<Event>) {
        let keyboard = self.clone();
        dom::listen(&dom::window(), name, move |event: E| {
            if dom::has_the_focus(AGENT) {
                keyboard.typed.borrow_mut().extend(translate(event));
                keyboard.inbox.wake();
            }
        });
    }
}

/// Both ways at once, as a keyboard on the screen may tell of no release.
fn stroke(event: KeyboardEvent) -> Vec<Event> {
    let Some(key) = Key::from_name(&event.key()).filter(|_| !event.is_composing()) else { return Vec::new() };
    let (alt, ctrl, shift, mac_cmd) =
        (event.alt_key(), event.ctrl_key(), event.shift_key(), event.meta_key());
    let modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        .into()
}

/// It needs a [`Keyboard`].
pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_text_agent_channel_messages_system = false;
    app.add_systems(
        PreUpdate,
        hand_over.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    )
    .add_systems(Last, follow_the_caret);
}

fn hand_over(keyboard: NonSend<Keyboard>, mut input: Single<&mut EguiInput>) {
    input.events.extend(keyboard.typed.take());
    // Or the field would show no caret.
    input.focused |= dom::has_the_focus(AGENT);
}

/// bevy_egui goes by the frame before a finger lifts, which is too early for a quick tap or a number's box.
fn follow_the_caret(egui: Single<(&mut EguiContext, &EguiOutput)>, mut was_typing: Local<bool>) {
    let (mut context, output) = egui.into_inner();
    let is_typing =
        output.platform_output.ime.is_some() && context.get_mut().input(|it| it.has_touch_screen());
    if std::mem::replace(&mut *was_typing, is_typing) != is_typing {
        update_text_agent(is_typing);
        if !is_typing {
            dom::focus_the_world();
        }
    }
}
