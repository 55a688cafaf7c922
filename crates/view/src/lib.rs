//! The game of Tidepool, as Bevy plugins: time, input, the camera, the selection and the panels.
//!
//! It needs no renderer. Each frame ends with a [`Drawing`] of the world, which `tidepool-window` puts on
//! the screen under the panels. A shell, the desktop or the web page, gives a [`Game`] a [`Host`].
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod camera;
mod chronicle;
mod clip;
mod creatures;
mod debug;
mod drawing;
mod exports;
mod fonts;
mod food_web;
mod frame;
mod game;
mod graphs;
mod guide;
mod header;
mod hints;
mod host;
mod input;
mod inspector;
mod interface;
mod labels;
mod legend;
mod look;
mod menu;
mod moment;
mod net_diagram;
mod notes;
mod number_field;
mod panels;
mod playback;
mod plugins;
mod pointing;
mod requests;
mod rerun;
mod run;
mod sandbox;
mod scene;
mod selection;
mod species;
mod sprites;
mod stage;
mod status;
mod studio;
mod tank;
#[cfg(test)]
mod testing;
mod theme;
mod then_and_now;
mod timeline;
mod timeline_file;
mod transport;
mod undo;
mod widgets;
mod words;

use bevy::app::App;

pub use drawing::{Drawing, Shape, Viewpoint};
pub use frame::draw;
pub use game::{Game, Session};
pub use host::{Host, NamedFile, News, Place, RecentRun};
pub use input::TouchHold;
pub use labels::Label;
pub use menu::invite_a_drop;
pub use playback::Playback;
pub use selection::Selection;
pub use status::Status;
pub use studio::keep_lesson;

/// It needs Bevy's time, a [`Session`] and a [`Playback`], and a call of [`draw`] in each of egui's passes.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        frame::plugin,
        plugins::timeline::plugin,
        input::plugin,
        plugins::panels::plugin,
        plugins::camera::plugin,
        plugins::selection::plugin,
        drawing::plugin,
        game::plugin,
    ));
}
