//! A whole field, written cell by cell.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::EditError;
use crate::{
    Settings,
    world::{Contents, Grid, PhField, Scent, Scents},
};

/// A number that every cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Field {
    /// From `ph.min` to `ph.max`.
    Ph,
    /// From 0 to 140.
    Scent1,
    /// From 0 to 140.
    Scent2,
}

impl Field {
    /// Each with its name in files.
    pub const ALL: [(Self, &str); 3] =
        [(Self::Ph, "ph"), (Self::Scent1, "scent_1"), (Self::Scent2, "scent_2")];

    /// As in files.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(super) fn check(self, runs: &[(u32, f32)], settings: &Settings) -> Result<(), EditError> {
        let (cells, area) =
            (runs.iter().map(|&(count, _)| u64::from(count)).sum::<u64>(), settings.world.extent().area());
        let [low, high] = if self == Self::Ph {
            [settings.ph.min as f32, settings.ph.max as f32]
        } else {
            [0.0, Scent::MOST]
        };
        let cause = match runs.iter().find(|(_, value)| !(low..=high).contains(value)) {
            Some((_, value)) => format!("{value} is out of range; use a number from {low} to {high}"),
            None if cells != area as u64 => format!("there are {cells}, and the world has {area} cells"),
            None => return Ok(()),
        };
        Err(EditError::new("values", cause))
    }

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
