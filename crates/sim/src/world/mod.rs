//! The ground that organisms live on: the grid, its pH, scents, walls, terrain and food.

mod cell;
mod field;
mod food;
pub mod gack;
pub(crate) mod geometry;
mod grid;
mod hazard;
mod patches;
mod ph;
mod scent;
mod seasons;
pub mod stuff;
mod walls;
mod zone;

pub use cell::{Cell, Extent, Heading};
pub use food::FoodSettings;
pub(crate) use food::{Food, FoodPlugin};
pub use grid::Contents;
pub(crate) use grid::{Grid, GridPlugin, Occupant, Place};
pub use hazard::{Hazard, HazardSettings};
pub use patches::PatchSettings;
pub use ph::{Ph, PhSettings};
pub(crate) use ph::{PhField, PhPlugin};
pub use scent::{SCENTS, Scent, ScentSettings};
pub(crate) use scent::{ScentPlugin, Scents};
pub use seasons::SeasonSettings;
pub(crate) use walls::WallsPlugin;
pub use walls::{PoolSettings, ReefSettings};
pub(crate) use zone::{Zone, ZonePlugin};

use crate::{SettingsError, settings::settings};

/// The most cells that a world may have, and so the most of anything that takes one.
pub const MAX_CELLS: u32 = 4096 * 4096;

settings! {
    /// The size and shape of the world.
    pub struct WorldSettings {
        /// Cells from west to east.
        width: u32 = 200, range(1, 16_384);
        /// Cells from south to north.
        height: u32 = 160, range(1, 16_384);
        /// Put a wall on the outermost cells. Without it the world wraps around.
        bounded: bool = false;
        /// Walls that divide the world into pools, where families can develop apart.
        pools: PoolSettings;
        /// Straight walls, scattered at random.
        reefs: ReefSettings;
    }
}

impl WorldSettings {
    pub(crate) fn extent(&self) -> Extent {
        Extent { width: self.width as u16, height: self.height as u16 }
    }

    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        let cells = self.width * self.height;
        if cells > MAX_CELLS {
            let cause = format!(
                "{} times `world.height` {} makes {cells} cells, and the limit is {MAX_CELLS}",
                self.width, self.height
            );
            return Err(SettingsError::new("world.width", cause));
        }
        Ok(())
    }
}
