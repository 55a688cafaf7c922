//! Gathers every plugin's figures into a row of history.

use bevy::prelude::*;

use crate::{
    Phase, Settings,
    cycle::{Hooks, Now, Register},
    history::Row,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LatestRow>().add_to_cycle(Phase::Record, take_row);
}

/// This cycle's, if it falls on `history.interval`.
#[derive(Resource, Default)]
pub(super) struct LatestRow(pub(super) Option<Row>);

pub(super) fn take_row(world: &mut World) {
    let due = world.resource::<Now>().cycle.falls_on(world.resource::<Settings>().history.interval);
    world.resource_mut::<LatestRow>().0 = due.then(|| measure(world));
}

pub(super) fn measure(world: &World) -> Row {
    let mut row = Row::new(world.resource::<Now>().cycle);
    world.resource::<Hooks>().measures.iter().for_each(|measure| measure(world, &mut row));
    row.leave_nets_out_of_tree_size();
    row
}
