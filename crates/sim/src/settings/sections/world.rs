//! The size of the world, and the walls that it starts with.

use bevy::prelude::*;

use crate::{
    SettingsError,
    quantities::{Cell, Extent},
    settings::{declare::settings, limits::MAX_CELLS},
};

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

settings! {
    /// Walls that divide the world into pools.
    pub struct PoolSettings {
        /// Divide the world into pools.
        enabled: bool = false;
        /// Cells from one wall to the next, west to east.
        width: u32 = 10, range(2, 16_384);
        /// Cells from one wall to the next, south to north.
        height: u32 = 10, range(2, 16_384);
        /// Leave one cell open in the middle of each side of a pool.
        gates: bool = true;
    }
}

settings! {
    /// Straight walls, scattered at random.
    pub struct ReefSettings {
        /// How many there are.
        count: u32 = 0, range(0, 10_000);
        /// The cells in each.
        length: u32 = 20, range(1, 1_000);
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

    /// Whether `cell` is part of the wall around a bounded world, which nothing removes.
    pub(crate) fn is_border(&self, cell: Cell) -> bool {
        let (x, y) = (u32::from(cell.x), u32::from(cell.y));
        self.bounded && (x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height)
    }

    /// Whether the border or a pool's side runs through `cell`.
    pub(crate) fn plans_wall(&self, cell: Cell) -> bool {
        let (x, y) = (u32::from(cell.x), u32::from(cell.y));
        let pools = &self.pools;
        let gate = |along: u32, side: u32| pools.gates && along % side == side.div_ceil(2);
        let column = || x.is_multiple_of(pools.width) && !gate(y, pools.height);
        let row = || y.is_multiple_of(pools.height) && !gate(x, pools.width);
        self.is_border(cell) || (pools.enabled && (column() || row()))
    }

    /// How many cells have no such wall. Only one of each sort of row and column is looked at.
    pub(crate) fn open_cells(&self) -> u32 {
        let sorts = |length: u32, side: u32| {
            let mut sorts = [(0, 0); 8];
            for at in 0..length {
                let marks = [at == 0 || at + 1 == length, at % side == 0, at % side == side.div_ceil(2)];
                let (example, count) =
                    &mut sorts[marks.iter().fold(0, |sort, &mark| 2 * sort + usize::from(mark))];
                (*example, *count) = (at as u16, *count + 1);
            }
            sorts
        };
        let (columns, rows) = (sorts(self.width, self.pools.width), sorts(self.height, self.pools.height));
        let pairs = columns.into_iter().flat_map(|column| rows.map(|row| (column, row)));
        pairs
            .filter(|&((x, _), (y, _))| !self.plans_wall(Cell { x, y }))
            .map(|((_, across), (_, up))| across * up)
            .sum()
    }
}
