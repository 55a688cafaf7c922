//! The interface of Tidepool: the world, an inspector, graphs and a scrubber.
//!
//! The view only reads the world, through a player. The world and the panels are all drawn by
//! egui, the world as one mesh of sprites, so that a click on a panel can never reach it. A shell,
//! the desktop window or the web page, gives a [`Game`] its clock, its input and a [`Host`].
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod camera;
mod chronicle;
mod creatures;
mod debug;
mod exports;
mod food_web;
mod game;
mod graphs;
mod header;
mod hints;
mod host;
mod inspector;
mod interface;
mod keys;
mod labels;
mod legend;
mod look;
mod menu;
mod moment;
mod net_diagram;
mod notes;
mod number_field;
mod pace;
mod panels;
mod playback;
mod requests;
mod rerun;
mod run;
mod sandbox;
mod scene;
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

pub use game::Game;
pub use host::{Host, NamedFile, News, Place, RecentRun};
pub use labels::Label;
pub use status::Status;
