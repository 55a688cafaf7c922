//! Gack: wet, dry and bad ground. It never moves, and anything may stand on it.

mod noise;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::{Contents, Grid};
use crate::{
    Settings, SettingsError,
    check::{Checked, ensure},
    codec::{append, records},
    cycle::{Now, Register},
    dice::Purpose,
    quantities::{Cell, Extent},
    settings::GackSettings,
    visit::{check_each, each},
};
use noise::Noise;

pub use crate::quantities::Ground;

const MOISTURE: Purpose = Purpose::named("gack.moisture");
const POISON: Purpose = Purpose::named("gack.poison");

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Terrain { extent: app.settings().world.extent(), ground: Vec::new() })
        .add_populate(populate)
        .add_section("gack", save, restore)
        .add_check(check);
}

/// One tile of Gack. Plain ground has no entity.
#[derive(Component)]
struct Gack {
    cell: Cell,
    ground: Ground,
}

/// The index from cells to their Gack.
#[derive(Resource)]
pub(crate) struct Terrain {
    extent: Extent,
    /// Empty in a world without Gack.
    ground: Vec<Ground>,
}

impl Terrain {
    pub(crate) fn all(&self) -> &[Ground] {
        &self.ground
    }

    pub(crate) fn at(&self, cell: Cell) -> Ground {
        self.ground.get(self.extent.index(cell)).copied().unwrap_or_default()
    }

    /// Covers a world that has no Gack yet, in the order of [`Extent::cells`].
    pub(crate) fn lay(world: &mut World, ground: Vec<Ground>) {
        let extent = world.resource::<Self>().extent;
        debug_assert_eq!(ground.len(), extent.area());
        let tiles = extent.cells().zip(&ground).filter(|(_, ground)| **ground != Ground::Plain);
        let tiles: Vec<Gack> = tiles.map(|(cell, &ground)| Gack { cell, ground }).collect();
        if !tiles.is_empty() {
            world.spawn_batch(tiles);
            world.resource_mut::<Self>().ground = ground;
        }
    }

    /// Turns `cells`, none of which is `ground` yet, into that.
    pub(crate) fn paint(world: &mut World, cells: &[Cell], ground: Ground) {
        world.resource_scope(|world, mut terrain: Mut<Self>| {
            let extent = terrain.extent;
            terrain.ground.resize(extent.area(), Ground::Plain);
            cells.iter().for_each(|&cell| terrain.ground[extent.index(cell)] = ground);
            let (mut stale, mut tiles) = (Vec::new(), 0);
            each::<(Entity, &Gack)>(world, |(entity, tile)| match terrain.at(tile.cell) == tile.ground {
                true => tiles += 1,
                false => stale.push(entity),
            });
            stale.into_iter().for_each(|entity| _ = world.despawn(entity));
            if ground != Ground::Plain && !cells.is_empty() {
                world.spawn_batch(cells.iter().map(|&cell| Gack { cell, ground }));
            } else if tiles == 0 {
                terrain.ground = Vec::new();
            }
        });
    }
}

/// Ranks cells by noise, so that coverage is exact. Lakes and deserts are the two ends of one
/// ranking, which puts a shore of plain ground between them.
fn landscape(grid: &Grid, settings: &GackSettings, now: Now) -> Vec<Ground> {
    let extent = grid.extent();
    let ranked = |mut cells: Vec<Cell>, patch_size: u32, purpose: Purpose| {
        let noise = Noise::new(extent, patch_size, &mut now.world_dice(purpose));
        cells.sort_by_cached_key(|&cell| (noise.at(cell) * 1e9) as i64);
        cells
    };
    let open: Vec<Cell> = extent.cells().filter(|&cell| grid.contents(cell) != Contents::Wall).collect();
    let [wet, dry, bad] = settings.shares(open.len());
    let mut poisoned = ranked(open, settings.bad_patch_size, POISON);
    let rest = ranked(poisoned.split_off(bad), settings.patch_size, MOISTURE);

    let mut ground = vec![Ground::Plain; extent.area()];
    let covers =
        [(Ground::Bad, &poisoned[..]), (Ground::Wet, &rest[..wet]), (Ground::Dry, &rest[rest.len() - dry..])];
    for (cover, cells) in covers {
        cells.iter().for_each(|&cell| ground[extent.index(cell)] = cover);
    }
    ground
}

fn populate(world: &mut World) -> Result<(), SettingsError> {
    let (grid, settings) = (world.resource::<Grid>(), &world.resource::<Settings>().gack);
    if settings.shares(grid.extent().area()) != [0; 3] {
        let ground = landscape(grid, settings, *world.resource());
        Terrain::lay(world, ground);
    }
    Ok(())
}

/// Runs of equal ground, each with its length.
fn save(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in world.resource::<Terrain>().ground.chunk_by(|a, b| a == b) {
        append(&mut bytes, &(run[0], run.len() as u32));
    }
    bytes
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let area = world.resource::<Terrain>().extent.area();
    let mut ground = Vec::with_capacity(area);
    for record in records::<(Ground, u32)>(bytes) {
        let (cover, length) = record?;
        ensure!(length as usize <= area - ground.len(), "it has more cells than the world's {area}");
        ground.extend(std::iter::repeat_n(cover, length as usize));
    }
    ensure!(ground.len() == area, "it has {} cells, but the world has {area}", ground.len());
    Terrain::lay(world, ground);
    Ok(())
}

fn check(world: &World) -> Checked {
    let terrain = world.resource::<Terrain>();
    let mut tiles = 0;
    check_each::<&Gack>(world, |&Gack { cell, ground }| {
        tiles += 1;
        ensure!(terrain.at(cell) == ground, "the terrain does not show the {} on {cell}", ground.name());
        Ok(())
    })?;
    let covered = terrain.ground.iter().filter(|&&ground| ground != Ground::Plain).count();
    ensure!(covered == tiles, "the terrain has {covered} cells of Gack, but {tiles} tiles exist");
    Ok(())
}
