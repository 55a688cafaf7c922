//! Walls: the border, pools with their gates, and reefs.

use bevy::prelude::*;

use super::{Cell, Contents, Grid, Heading, Occupant, Place, WorldSettings};
use crate::{
    SettingsError, Simulation,
    check::Checked,
    dice::Purpose,
    habitat::Habitat,
    plugin::{Plugin, each},
    settings::settings,
    snapshot::{append, records},
};

const REEFS: Purpose = Purpose::named("walls.reefs");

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

#[derive(Component)]
struct Wall;

impl WorldSettings {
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

impl Habitat<'_, '_> {
    /// Builds a wall on `cell` if that is empty. The pH field must be fenced afterwards.
    pub(crate) fn build_wall(&mut self, cell: Cell) {
        if self.grid.is_empty(cell) {
            self.grid.place(&mut self.commands, cell, Occupant::lifeless(Contents::Wall), Wall);
        }
    }
}

pub(crate) struct WallsPlugin;

impl Plugin for WallsPlugin {
    fn name(&self) -> &'static str {
        "walls"
    }

    fn populate(&self, world: &mut World) -> Result<(), SettingsError> {
        Habitat::of(world, |habitat| {
            let (plan, extent) = (habitat.settings.world.clone(), habitat.grid.extent());
            for cell in extent.cells().filter(|&cell| plan.plans_wall(cell)) {
                habitat.build_wall(cell);
            }
            let mut dice = habitat.now.world_dice(REEFS);
            for _ in 0..plan.reefs.count {
                let mut cell = extent.cell(dice.below(extent.area()));
                let heading = dice.pick(&Heading::CARDINAL);
                for _ in 0..plan.reefs.length {
                    habitat.build_wall(cell);
                    cell = extent.step(cell, heading);
                }
            }
            habitat.ph.fence(&habitat.grid);
        });
        Ok(())
    }

    fn save(&self, world: &World) -> Vec<u8> {
        let (extent, mut walls, mut bytes) = (world.resource::<Grid>().extent(), Vec::new(), Vec::new());
        each::<(&Place, &Wall)>(world, |(place, _)| walls.push(place.cell()));
        walls.sort_unstable_by_key(|&cell| extent.index(cell));
        walls.iter().for_each(|cell| append(&mut bytes, cell));
        bytes
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        Habitat::of(world, |habitat| {
            for cell in records::<Cell>(bytes) {
                let cell = cell?;
                habitat.grid.vacant(cell)?;
                habitat.build_wall(cell);
            }
            habitat.ph.fence(&habitat.grid);
            Ok(())
        })
    }
}

impl Simulation {
    /// Visits every wall, in no particular order.
    pub fn each_wall(&self, mut visit: impl FnMut(Cell)) {
        each::<(&Place, &Wall)>(&self.world, |(place, _)| visit(place.cell()));
    }
}

#[cfg(test)]
mod tests {
    use crate::{Settings, Simulation, world::Contents};

    /// The walls of a 9×5 world, with the south row first.
    fn walls(change: impl FnOnce(&mut super::WorldSettings)) -> Vec<String> {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (9, 5);
        (settings.world.pools.width, settings.world.pools.height) = (4, 4);
        change(&mut settings.world);
        let world = Simulation::new(&settings, 1).unwrap();
        let draw =
            |row: &[Contents]| row.iter().map(|&c| if c == Contents::Wall { '#' } else { '.' }).collect();
        world.contents().chunks(9).map(draw).collect()
    }

    #[test]
    fn pools_have_one_gate_in_the_middle_of_each_side() {
        let expected = ["##.###.##", "#...#...#", ".........", "#...#...#", "##.###.##"];
        assert_eq!(walls(|world| world.pools.enabled = true), expected);
    }

    #[test]
    fn pools_without_gates_are_sealed() {
        let expected = ["#########", "#...#...#", "#...#...#", "#...#...#", "#########"];
        assert_eq!(walls(|world| (world.pools.enabled, world.pools.gates) = (true, false)), expected);
    }

    #[test]
    fn a_bounded_world_has_a_wall_all_round() {
        let expected = ["#########", "#.......#", "#.......#", "#.......#", "#########"];
        assert_eq!(walls(|world| world.bounded = true), expected);
    }

    #[test]
    fn a_reef_is_as_long_as_its_setting() {
        let map = walls(|world| (world.reefs.count, world.reefs.length) = (1, 4));
        assert_eq!(map.concat().matches('#').count(), 4);
    }
}
