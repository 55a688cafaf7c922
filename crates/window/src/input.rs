//! Hands keys, touches and a screen reader's requests to egui, in the order in which they came.

use bevy::{
    a11y::ActionRequest,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{
    EguiGlobalSettings, EguiInput, EguiPreUpdateSet,
    egui::{Event, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::ModifierKeysState,
};
use tidepool_view::TouchHold;

pub(crate) fn plugin(app: &mut App) {
    // Its own gives every key of a frame the modifiers of that frame's end, so a quick Ctrl+Z in a slow frame is a Z.
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .input_system_settings
        .run_write_keyboard_input_messages_system = false;
    let systems =
        (drop_stale_modifiers, type_keys, let_the_pointer_go, hold_touches, hear_screen_readers).chain();
    app.add_systems(
        PreUpdate,
        systems.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// bevy_egui reports the modifier keys in every frame. To egui any event is a reason to draw
/// another, so a paused window would never rest.
fn drop_stale_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<Modifiers>) {
    input.events.retain(|event| match event {
        Event::ModifiersChanged(held) => std::mem::replace(&mut *known, *held) != *held,
        _ => true,
    });
}

fn type_keys(
    mut input: Single<&mut EguiInput>,
    mut events: MessageReader<WindowEvent>,
    mut held: Local<ModifierKeysState>,
    #[cfg(not(target_family = "wasm"))] mut clipboard: ResMut<bevy_egui::EguiClipboard>,
) {
    for event in events.read() {
        match event {
            WindowEvent::KeyboardFocusLost(_) => *held = default(),
            WindowEvent::KeyboardInput(key) => {
                input.events.extend(translate(key, &mut held));
                // A browser has events of its own for these.
                #[cfg(not(target_family = "wasm"))]
                if let Some(&Event::Key {
                    key: letter,
                    pressed: true,
                    modifiers: Modifiers { command: true, .. },
                    ..
                }) = input.events.last().filter(|_| key.state.is_pressed())
                {
                    use bevy_egui::egui::Key::{C, V, X};
                    input.events.extend(match letter {
                        C => Some(Event::Copy),
                        X => Some(Event::Cut),
                        V => clipboard.get_text().map(Event::Paste),
                        _ => None,
                    });
                }
            }
            _ => {}
        }
    }
}

fn translate(input: &KeyboardInput, held: &mut ModifierKeysState) -> impl Iterator<Item = Event> + use<> {
    let pressed = input.state.is_pressed();
    match input.logical_key {
        Key::Shift => held.shift = pressed,
        Key::Control => held.ctrl = pressed,
        Key::Alt => held.alt = pressed,
        Key::Super | Key::Meta => held.win = pressed,
        _ => {}
    }
    let text = input
        .text
        .as_ref()
        .filter(|text| pressed && held.text_input_is_allowed() && !text.contains(char::is_control));
    let (physical_key, modifiers) = (bevy_to_egui_physical_key(&input.key_code), held.to_egui_modifiers());
    // A layout with no Latin letters has its shortcuts by place.
    let key = bevy_to_egui_key(&input.logical_key).or(physical_key);
    let key = key.map(|key| Event::Key { key, physical_key, pressed, repeat: false, modifiers });
    text.map(|text| Event::Text(text.to_string())).into_iter().chain(key)
}

/// bevy_egui does not say that it has left the window, so a tooltip would stay.
fn let_the_pointer_go(mut input: Single<&mut EguiInput>, mut events: MessageReader<WindowEvent>) {
    let moves =
        events.read().filter(|it| matches!(it, WindowEvent::CursorMoved(_) | WindowEvent::CursorLeft(_)));
    if let Some(WindowEvent::CursorLeft(_)) = moves.last() {
        input.events.push(Event::PointerGone);
    }
}

fn hold_touches(mut input: Single<&mut EguiInput>, mut hold: Local<TouchHold>) {
    hold.attend(&mut input);
}

fn hear_screen_readers(mut input: Single<&mut EguiInput>, mut requests: MessageReader<ActionRequest>) {
    input.events.extend(requests.read().map(|request| Event::AccessKitActionRequest(request.0.clone())));
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{Pressed, Released};

    use super::*;

    #[test]
    fn a_key_has_the_modifiers_that_were_held_when_it_was_pressed() {
        let (control, z) =
            ((KeyCode::ControlLeft, Key::Control), (KeyCode::KeyZ, Key::Character("z".into())));
        let (mut held, mut heard) = (ModifierKeysState::default(), Vec::new());
        for ((key_code, logical_key), state) in
            [(control.clone(), Pressed), (z.clone(), Pressed), (control, Released), (z, Pressed)]
        {
            let text = (key_code == KeyCode::KeyZ).then(|| "z".into());
            let input = KeyboardInput {
                key_code,
                logical_key,
                state,
                text,
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            heard.extend(translate(&input, &mut held).filter_map(|event| match event {
                Event::Key { key: bevy_egui::egui::Key::Z, modifiers, .. } => {
                    Some(if modifiers.ctrl { "Ctrl+Z" } else { "Z" })
                }
                Event::Text(_) => Some("text"),
                _ => None,
            }));
        }
        assert_eq!(heard, ["Ctrl+Z", "text", "Z"]);
    }
}
