//! A whole field, written cell by cell.

use bevy::prelude::*;

use crate::{
    settings::edits::Field,
    world::{Contents, Grid, PhField, Scents},
};

impl Field {
    /// Walls keep what they had.
    pub(super) fn write(self, runs: &[(u32, f32)], world: &mut World) {
        let values = runs.iter().flat_map(|&(count, value)| std::iter::repeat_n(value, count as usize));
        world.resource_scope(|world, grid: Mut<Grid>| {
            let open =
                grid.extent().cells().zip(values).filter(|&(cell, _)| grid.contents(cell) != Contents::Wall);
            match (self as usize).checked_sub(1) {
                Some(scent) => {
                    let mut scents = world.resource_mut::<Scents>();
                    open.for_each(|(cell, value)| scents.set(scent, cell, value));
                }
                None => {
                    let mut ph = world.resource_mut::<PhField>();
                    open.for_each(|(cell, value)| ph.set(cell, value.into()));
                }
            }
        });
    }
}
