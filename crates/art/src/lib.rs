//! How a Tidepool world looks: palettes, sprites and pictures, all made on the CPU.
//!
//! A world is drawn in three steps: its [`water`], its [`terrain`], and then sprites, which
//! [`draw`] stamps on any [`Canvas`]. Nothing here needs a GPU or changes the world.

mod canvas;
pub mod creatures;
mod graph;
mod ground;
mod palette;
mod picture;
mod protozoa;
mod raster;
mod sprite;
mod terrain;
mod things;

pub use canvas::{Canvas, Key, Stamp, draw, legend};
pub use graph::{Band, columns, founder_bands, short, ticks};
pub use ground::water;
pub use palette::{Rgba, organism_colour, ph_colour};
pub use picture::Picture;
pub use raster::render;
pub use sprite::{Atlas, Sprite};
pub use terrain::terrain;

/// All that is drawn with sprites, from the bottom up.
const LAYERS: &[&dyn canvas::Layer] =
    &[&terrain::Vegetation, &ground::Ground, &protozoa::Protozoa, &things::Things, &creatures::Creatures];
