//! Keyboard shortcuts.

use egui::{Context, Key};
use tidepool_replay::Player;
use tidepool_sim::Cycle;

use crate::{
    panels::{Panels, Side},
    playback::Playback,
    scene::Scene,
};

/// For the help in the inspector.
pub(crate) const CONTROLS: &[(&str, &str)] = &[
    ("Drag, W A S D", "Pan"),
    ("Scroll", "Zoom"),
    ("F, C", "Fit the world, go close"),
    ("Timeline, below", "Drag to go back"),
    ("Space", "Pause or play"),
    ("Left, Right", "Step; with Shift, by 100"),
    ("Down, Up", "Slower, faster"),
    ("Home, End", "The start, the present"),
    ("G", "Show or hide the graphs"),
];

pub(crate) fn obey(
    context: &Context,
    player: &mut Player,
    playback: &mut Playback,
    scene: &mut Scene,
    panels: &mut Panels,
) {
    // A focused widget has its own use for Space and the arrows.
    if context.egui_wants_keyboard_input() {
        return;
    }
    for event in context.input(|input| input.events.clone()) {
        let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
        let stride = if modifiers.shift { 100 } else { 1 };
        match key {
            Key::Space => playback.toggle(),
            Key::ArrowLeft => playback.step_by(player, -stride),
            Key::ArrowRight => playback.step_by(player, stride),
            Key::ArrowDown | Key::Minus => playback.pace.speed = playback.pace.speed.shifted(-1),
            Key::ArrowUp | Key::Plus | Key::Equals => playback.pace.speed = playback.pace.speed.shifted(1),
            Key::Home => playback.go_to(player, Cycle(0)),
            Key::End => playback.go_to_the_present(player),
            Key::F => scene.show_everything(),
            Key::C => playback.selected.into_iter().for_each(|id| scene.go_close_to(player.world(), id)),
            Key::G => panels.toggle(Side::Graphs),
            Key::I => panels.toggle(Side::Inspector),
            Key::Escape => playback.selected = None,
            _ => {}
        }
    }
}
