//! How a Tidepool world looks: palettes, sprites and pictures, all made on the CPU.
//!
//! A world is drawn in a [`Style`], from the bottom up: its [`Backdrop`], and then sprites and [`Capsule`]s, which
//! [`draw`] puts on any [`Canvas`]. Nothing here needs a GPU or changes the world.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod animation;
mod arena;
mod atlas;
mod axis;
mod backdrop;
mod canvas;
mod capsule;
mod colouring;
pub mod creatures;
mod effects;
mod graph;
mod ground;
mod lettering;
mod palette;
mod picture;
mod protozoa;
mod race;
mod raster;
mod signals;
mod sprite;
mod style;
mod terrain;
#[cfg(test)]
mod testing;
mod things;
mod water;

pub use animation::Gif;
pub use arena::Swim;
pub use atlas::Atlas;
pub use axis::{short, ticks};
pub use backdrop::Backdrop;
pub use canvas::{Canvas, Detail, Key, Stamp, draw, emblem, legend, likeness, whereabouts};
pub use capsule::Capsule;
pub use colouring::{Colouring, Scale};
pub use effects::{Effect, Happened};
pub use graph::{Band, columns, family_bands, is_worth_a_line};
pub use lettering::caption;
pub use palette::{Palette, Rgba, blend, opaque, organism_colour};
pub use picture::Picture;
pub use race::{Lane, Race};
pub use raster::{View, render};
use signals::overlay;
pub use sprite::Sprite;
pub use style::{Feature, Style};
pub use terrain::{gack_colours, grain, is_land};
use water::{specks, water};

/// All that is drawn with sprites, from the bottom up.
const LAYERS: &[&dyn canvas::Layer] = &[
    &terrain::Vegetation,
    &ground::Walls,
    &ground::Food,
    &signals::Flashes,
    &protozoa::Protozoa,
    &things::Things,
    &creatures::Creatures,
    &signals::Challenge,
];
