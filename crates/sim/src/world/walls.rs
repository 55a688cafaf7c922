//! Walls: the border, pools with their gates, and reefs.

use bevy::prelude::*;

use super::{Contents, Grid, Occupant, Place, habitat::Habitat};
use crate::{
    SettingsError,
    check::Checked,
    codec::{append, records},
    cycle::Register,
    dice::Purpose,
    quantities::{Cell, Heading},
    visit::each,
};

const REEFS: Purpose = Purpose::named("walls.reefs");

pub(crate) fn plugin(app: &mut App) {
    app.add_populate(populate).add_section("walls", save, restore);
}

#[derive(Component)]
struct Wall;

impl Habitat<'_, '_> {
    /// Builds a wall on `cell` if that is empty. The pH field must be fenced afterwards.
    pub(crate) fn build_wall(&mut self, cell: Cell) {
        if self.grid.is_empty(cell) {
            self.grid.place(&mut self.commands, cell, Occupant::lifeless(Contents::Wall), Wall);
        }
    }
}

fn populate(world: &mut World) -> Result<(), SettingsError> {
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

fn save(world: &World) -> Vec<u8> {
    let (extent, mut walls, mut bytes) = (world.resource::<Grid>().extent(), Vec::new(), Vec::new());
    each::<(&Place, &Wall)>(world, |(place, _)| walls.push(place.cell()));
    walls.sort_unstable_by_key(|&cell| extent.index(cell));
    walls.iter().for_each(|cell| append(&mut bytes, cell));
    bytes
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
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

pub(crate) fn each_wall(world: &World, mut visit: impl FnMut(Cell)) {
    each::<(&Place, &Wall)>(world, |(place, _)| visit(place.cell()));
}

#[cfg(test)]
mod tests {
    use crate::Internal;
    use crate::{Settings, Simulation, world::Contents};

    /// The walls of a 9×5 world, with the south row first.
    fn walls(change: impl FnOnce(&mut crate::settings::WorldSettings)) -> Vec<String> {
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
