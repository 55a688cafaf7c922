//! The zone: the cells on which a challenge wants organisms to end their generation.

use bevy::prelude::*;

use super::{Cell, Extent, Grid};
use crate::{
    Settings, SettingsError, Simulation,
    check::{Checked, ensure},
    cycle::Systems,
    plugin::Plugin,
    snapshot::{decode, encode},
};

#[derive(Resource)]
pub(crate) struct Zone {
    extent: Extent,
    /// By cell. There are none while nothing is in it.
    cells: Vec<bool>,
}

impl Zone {
    /// Nothing if there is no zone.
    pub(crate) fn holds(&self, cell: Cell) -> Option<bool> {
        self.cells.get(self.extent.index(cell)).copied()
    }

    pub(crate) fn paint(&mut self, cells: &[Cell], inside: bool) {
        self.cells.resize(self.extent.area(), false);
        cells.iter().for_each(|&cell| self.cells[self.extent.index(cell)] = inside);
        if !self.cells.contains(&true) {
            self.cells = Vec::new();
        }
    }
}

pub(crate) struct ZonePlugin;

impl Plugin for ZonePlugin {
    fn name(&self) -> &'static str {
        "zone"
    }

    fn install(&self, world: &mut World, _: &mut Systems) {
        world.insert_resource(Zone { extent: world.resource::<Grid>().extent(), cells: Vec::new() });
    }

    fn populate(&self, world: &mut World) -> Result<(), SettingsError> {
        let (schedule, mut zone) =
            (world.resource::<Settings>().schedule.clone(), world.resource_mut::<Zone>());
        for area in schedule.zone() {
            let cells = area.cells(zone.extent);
            zone.paint(&cells, true);
        }
        Ok(())
    }

    /// Runs of equal cells.
    fn save(&self, world: &World) -> Vec<u8> {
        let runs =
            world.resource::<Zone>().cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32));
        let runs = Vec::from_iter(runs);
        if runs.is_empty() { Vec::new() } else { encode(&runs) }
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        let (runs, mut zone) = (decode::<Vec<(bool, u32)>>(bytes)?, world.resource_mut::<Zone>());
        let area: u64 = runs.iter().map(|&(_, length)| u64::from(length)).sum();
        ensure!(area == zone.extent.area() as u64, "it is not the size of the world");
        zone.cells = runs.into_iter().flat_map(|(inside, length)| vec![inside; length as usize]).collect();
        Ok(())
    }
}

impl Simulation {
    /// Whether each cell is in the zone, in the order of [`Extent::cells`]. It is empty if none is.
    pub fn zone(&self) -> &[bool] {
        &self.world.resource::<Zone>().cells
    }
}
