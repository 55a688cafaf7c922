//! What brushes do to the living.

use bevy::prelude::*;

use crate::{
    Kind,
    dice::Dice,
    organism::{DeathCause, Identity},
    world::{Cell, Grid},
};

/// Those of `kind`, or of any, that have some part on `cells`, which are in the order of the grid.
/// They come kind by kind, in id order.
pub(super) fn on(world: &World, cells: &[Cell], kind: Option<Kind>) -> Vec<(Kind, Entity)> {
    let grid = world.resource::<Grid>();
    let mut found: Vec<Entity> = cells.iter().filter_map(|&cell| grid.organism_entity(cell)).collect();
    for kind in Kind::ALL {
        kind.life().tread(world, &mut |entity, cell| {
            if cells.binary_search_by_key(&(cell.y, cell.x), |cell| (cell.y, cell.x)).is_ok() {
                found.push(entity);
            }
        });
    }
    let mut found: Vec<(&Identity, Entity)> =
        found.into_iter().filter_map(|entity| Some((world.get(entity)?, entity))).collect();
    found.retain(|(identity, _)| kind.is_none_or(|kind| kind == identity.kind));
    found.sort_unstable_by_key(|(identity, _)| (identity.kind as usize, identity.id));
    found.dedup();
    found.into_iter().map(|(identity, entity)| (identity.kind, entity)).collect()
}

pub(super) fn kill(world: &mut World, organisms: &[(Kind, Entity)]) {
    for kin in organisms.chunk_by(|a, b| a.0 == b.0) {
        let entities: Vec<Entity> = kin.iter().map(|&(_, entity)| entity).collect();
        kin[0].0.life().kill(world, &entities, DeathCause::Player);
    }
}

pub(super) fn mutate(world: &mut World, organisms: &[(Kind, Entity)], dice: &mut Dice) {
    organisms.iter().for_each(|&(kind, entity)| kind.life().mutate(world, entity, dice));
}
