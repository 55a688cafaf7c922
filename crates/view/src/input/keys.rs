//! Keyboard shortcuts, and the sheet that lists them.

use bevy::prelude::Message;
use egui::{Context, Event, Grid, Id, Key, Modal, RichText, ScrollArea, Ui};

use crate::theme;

/// What a key asks for.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    PlayOrPause,
    Step(i64),
    Speed(isize),
    Start,
    Present,
    Fit,
    GoClose,
    Follow,
    Tour,
    Deselect,
    Inspector,
    Graphs,
    FamilyTree,
    Events,
    Colouring { backward: bool },
    Theme,
    Minimap,
    Screenshot,
    Clip,
    Guide,
    Sheet,
}

const SHEET: [(&str, &[(&str, &str)]); 6] = [
    (
        "The world",
        &[
            ("Click, Esc", "Select, close or deselect"),
            ("Drag, W A S D", "Pan"),
            ("Scroll, pinch", "Zoom"),
            ("F", "Fit the whole world"),
            ("Double-click, C", "Go close"),
            ("L", "Follow the selected"),
            ("K", "Let the camera roam"),
        ],
    ),
    (
        "Time",
        &[
            ("Space", "Pause or play"),
            ("Left, Right", "Step by 1"),
            ("Shift + Left, Right", "Step by 100"),
            ("Down, Up", "Slower, faster"),
            ("Home, End", "The start, the present"),
            ("Click a graph", "Go to that cycle"),
        ],
    ),
    (
        "Looks",
        &[
            ("V, Shift + V", "Next, last colouring"),
            ("T", "Light or dark"),
            ("N", "Minimap"),
            ("P, R", "Save a screenshot, a clip"),
            ("Ctrl + Plus, Minus", "Larger, smaller panels"),
        ],
    ),
    (
        "Panels",
        &[
            ("I, G", "Inspector, graphs"),
            ("U", "Field guide"),
            ("Y", "Family tree"),
            ("E", "Notable events"),
            ("?", "This sheet"),
        ],
    ),
    (
        "Sandbox",
        &[
            ("B", "Brushes"),
            ("[, ]", "Smaller, larger brush"),
            ("Right-drag", "Pan with a brush in hand"),
            ("Esc", "Put the brush down"),
            ("Ctrl + Z", "Undo"),
            ("Ctrl + Shift + Z", "Redo"),
        ],
    ),
    ("Worlds and files", &[("M", "Menu"), ("Ctrl + O, S", "Open, save")]),
];

/// What was asked for in this frame.
pub(super) fn commands(context: &Context) -> Vec<Command> {
    // A focused widget has its own use for Space and the arrows, and a dialog for Esc.
    if context.egui_wants_keyboard_input() || context.memory(|memory| memory.top_modal_layer().is_some()) {
        return Vec::new();
    }
    context.input(|input| input.events.iter().filter_map(command).collect())
}

fn command(event: &Event) -> Option<Command> {
    let (key, shift) = match event {
        // Layouts differ in which key it is on.
        Event::Text(text) if text == "?" => return Some(Command::Sheet),
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command && !modifiers.alt => {
            (key, modifiers.shift)
        }
        _ => return None,
    };
    let stride = if shift { 100 } else { 1 };
    Some(match key {
        Key::Space => Command::PlayOrPause,
        Key::ArrowLeft => Command::Step(-stride),
        Key::ArrowRight => Command::Step(stride),
        Key::ArrowDown | Key::Minus => Command::Speed(-1),
        Key::ArrowUp | Key::Plus | Key::Equals => Command::Speed(1),
        Key::Home => Command::Start,
        Key::End => Command::Present,
        Key::F => Command::Fit,
        Key::C => Command::GoClose,
        Key::L => Command::Follow,
        Key::Escape => Command::Deselect,
        Key::I => Command::Inspector,
        Key::G => Command::Graphs,
        Key::Y => Command::FamilyTree,
        Key::E => Command::Events,
        Key::V => Command::Colouring { backward: shift },
        Key::T => Command::Theme,
        Key::N => Command::Minimap,
        Key::K => Command::Tour,
        Key::R => Command::Clip,
        Key::U => Command::Guide,
        Key::P => Command::Screenshot,
        Key::F1 => Command::Sheet,
        _ => return None,
    })
}

/// Says whether the user wants the first hints again.
pub(crate) fn show_sheet(context: &Context, open: &mut bool) -> bool {
    if !*open {
        return false;
    }
    let room = context.viewport_rect().size();
    let columns = if room.x < 700.0 { 1 } else { 2 };
    let sheet = Modal::new(Id::new("shortcuts")).show(context, |ui| {
        ui.set_width(300.0 * columns as f32);
        ui.heading("Shortcuts");
        ScrollArea::vertical().max_height(room.y - 130.0).min_scrolled_height(room.y - 130.0).show(
            ui,
            |ui| {
                for row in SHEET.chunks(columns) {
                    ui.columns(columns, |uis| {
                        uis.iter_mut().zip(row).for_each(|(ui, group)| show_group(ui, *group))
                    });
                }
            },
        );
        ui.add_space(8.0);
        ui.horizontal(|ui| ["Close", "Show the first hints again"].map(|label| ui.button(label).clicked()))
            .inner
    });
    *open = !sheet.should_close() && sheet.inner == [false; 2];
    sheet.inner[1]
}

fn show_group(ui: &mut Ui, (title, shortcuts): (&str, &[(&str, &str)])) {
    theme::title(ui, title);
    Grid::new(title).min_col_width(120.0).show(ui, |ui| {
        for (keys, effect) in shortcuts {
            ui.label(RichText::new(*keys).color(theme::of(ui).strong));
            ui.weak(*effect);
            ui.end_row();
        }
    });
}
