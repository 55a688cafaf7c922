//! The ground that organisms live on: the grid, its pH, scents, walls, terrain and food.

mod cues;
mod field;
mod food;
pub mod gack;
pub(crate) mod geometry;
mod grid;
mod habitat;
mod hazard;
mod patches;
mod ph;
mod scent;
pub mod stuff;
mod walls;
mod zone;

use bevy::prelude::*;

pub use crate::quantities::{Cell, Extent, Heading};
pub(crate) use cues::Cues;
pub(crate) use food::{each_food, food_at};
pub use grid::Contents;
pub(crate) use grid::{Grid, Occupant, Place};
pub(crate) use habitat::Habitat;
pub use hazard::Hazard;
pub use ph::Ph;
pub(crate) use ph::PhField;
pub use scent::Scent;
pub(crate) use scent::Scents;
pub(crate) use walls::each_wall;
pub(crate) use zone::Zone;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        grid::plugin,
        walls::plugin,
        ph::plugin,
        scent::plugin,
        zone::plugin,
        gack::plugin,
        stuff::plugin,
        food::plugin,
        cues::plugin,
    ));
}
