//! The cells under Creatures, which Protozoa and Things sense and cannot enter.
//!
//! They are stamped before anyone decides and lifted once those two have moved, so no snapshot
//! holds them.

use bevy::prelude::*;

use super::{body::Body, physics::Pose};
use crate::{
    Settings,
    identity::{Identity, Vitals},
    organism::{Turns, sort_by_lot},
    world::{Grid, Occupant},
};

/// By lot, as the first on a cell is the one that an attack there hits.
pub(super) fn stamp(
    creatures: Query<(Entity, &Identity, &Vitals, &Body, &Pose)>,
    mut grid: ResMut<Grid>,
    (turns, settings): (Res<Turns>, Res<Settings>),
) {
    if !settings.links.creatures_block {
        return;
    }
    let mut living = Vec::from_iter(creatures.iter().map(|it| (turns.lots().lot(it.1.id), it)));
    sort_by_lot(&mut living, |&(lot, _)| lot);
    for (_, (entity, identity, vitals, body, &pose)) in living {
        let occupant = Occupant::of(identity, vitals, body.stats.weapons as u16);
        for part in body.hull.parts_at(pose) {
            let cell = grid.cell_at(part);
            grid.stamp(cell, entity, occupant);
        }
    }
}

pub(super) fn lift(mut grid: ResMut<Grid>) {
    grid.lift();
}
