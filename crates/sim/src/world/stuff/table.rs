//! The entities of all plants, by row.
//!
//! That of a dead plant waits for the next seedling. So no row ever moves, and a plant is found
//! without a look at its entity, which was a wait for memory at each bite.

use bevy::{
    ecs::{change_detection::ContiguousMut, query::QueryState},
    prelude::*,
};

use super::plant::Plant;
use crate::quantities::Cell;

/// The cell that a plant grows on. Nothing once it is dead.
#[derive(Component)]
pub(super) struct Root(pub(super) Option<Cell>);

pub(super) type Plants<'w, 's> = Query<'w, 's, (&'static mut Root, &'static mut Plant)>;

#[derive(Default)]
pub(super) struct Table<'a> {
    pub(super) roots: &'a mut [Root],
    pub(super) plants: &'a mut [Plant],
}

impl<'a> Table<'a> {
    pub(super) fn of(plants: &'a mut Plants) -> Self {
        let mut tables = plants.contiguous_iter_mut().expect("they are all in one table");
        tables.next().map_or_else(default, |(roots, plants)| Self {
            roots: ContiguousMut::bypass_change_detection_split(roots).0,
            plants: ContiguousMut::bypass_change_detection_split(plants).0,
        })
    }
}

/// The same, to read from outside a system.
pub(super) fn columns(world: &World) -> (&[Root], &[Plant]) {
    let mut query = QueryState::<(&Root, &Plant)>::try_new(world);
    query.as_mut().and_then(|query| query.contiguous_iter(world).ok()?.next()).unwrap_or_default()
}

/// Every living plant, in no particular order.
pub(super) fn living(world: &World) -> impl Iterator<Item = (Cell, &Plant)> {
    let (roots, plants) = columns(world);
    roots.iter().zip(plants).filter_map(|(root, plant)| Some((root.0?, plant)))
}
