//! The cells under Creatures, which Protozoa and Things sense and cannot enter.
//!
//! They are stamped before anyone decides and lifted once those two have moved, so no snapshot
//! holds them.

use bevy::prelude::*;

use super::{Body, crowd::by_lot, physics::Pose};
use crate::{
    Settings,
    organism::{Census, Identity, Turns, Vitals},
    world::{Grid, Occupant},
};

/// By lot, as the first on a cell is the one that an attack there hits.
pub(super) fn stamp(
    creatures: Query<(Entity, &Identity, &Vitals, &Body, &Pose)>,
    mut grid: ResMut<Grid>,
    (census, turns, settings): (Res<Census>, Res<Turns>, Res<Settings>),
) {
    if !settings.links.creatures_block {
        return;
    }
    for (entity, identity, vitals, body, &pose) in creatures.iter_many(by_lot(&census, turns.lots())) {
        for part in body.hull.parts_at(pose) {
            let cell = grid.cell_at(part);
            grid.stamp(cell, entity, Occupant::of(identity, vitals, body.stats.weapons as u16));
        }
    }
}

pub(super) fn lift(mut grid: ResMut<Grid>) {
    grid.lift();
}
