//! The zone: the cells on which a challenge wants organisms to end their generation.

use bevy::prelude::*;

use crate::{
    Settings, SettingsError,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::Register,
    quantities::{Cell, Extent},
};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Zone { extent: app.settings().world.extent(), cells: Vec::new() })
        .add_populate(populate)
        .add_section("zone", save, restore);
}

#[derive(Resource)]
pub(crate) struct Zone {
    extent: Extent,
    /// By cell. There are none while nothing is in it.
    cells: Vec<bool>,
}

impl Zone {
    pub(crate) fn all(&self) -> &[bool] {
        &self.cells
    }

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

fn populate(world: &mut World) -> Result<(), SettingsError> {
    let (schedule, mut zone) = (world.resource::<Settings>().schedule.clone(), world.resource_mut::<Zone>());
    for area in schedule.zone() {
        let cells = area.cells(zone.extent);
        zone.paint(&cells, true);
    }
    Ok(())
}

/// Runs of equal cells.
fn save(world: &World) -> Vec<u8> {
    let runs = world.resource::<Zone>().cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32));
    let runs = Vec::from_iter(runs);
    if runs.is_empty() { Vec::new() } else { encode(&runs) }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let (runs, mut zone) = (decode::<Vec<(bool, u32)>>(bytes)?, world.resource_mut::<Zone>());
    let area: u64 = runs.iter().map(|&(_, length)| u64::from(length)).sum();
    ensure!(area == zone.extent.area() as u64, "it is not the size of the world");
    zone.cells = runs.into_iter().flat_map(|(inside, length)| vec![inside; length as usize]).collect();
    Ok(())
}
