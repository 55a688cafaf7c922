//! The lie of the land.

use proptest::prelude::*;

use super::*;
use crate::{Internal, Simulation, Snapshot, quantities::Heading, testing::seeded};

fn settings(size: [u32; 2], [wet, dry, bad]: [f64; 3]) -> Settings {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (size[0], size[1]);
    let gack = &mut settings.gack;
    (gack.wet_coverage, gack.dry_coverage, gack.bad_coverage) = (wet, dry, bad);
    settings
}

fn count(world: &Simulation, wanted: Ground) -> usize {
    world.ground().iter().filter(|&&ground| ground == wanted).count()
}

#[test]
fn coverage_is_an_exact_share_of_the_cells_inside_the_walls() {
    let mut settings = settings([52, 42], [0.3, 0.2, 0.01]);
    settings.world.bounded = true;
    let world = Simulation::new(&settings, 1).unwrap();
    assert_eq!([Ground::Wet, Ground::Dry, Ground::Bad].map(|ground| count(&world, ground)), [600, 400, 20]);
    let mut cells = world.contents().iter().zip(world.ground());
    assert!(cells.all(|(&contents, &ground)| contents != Contents::Wall || ground == Ground::Plain));
}

#[test]
fn each_tile_of_gack_is_an_entity_that_the_checker_misses() {
    let mut world = Simulation::new(&settings([10, 10], [0.3, 0.2, 0.1]), 1).unwrap();
    let tiles: Vec<Entity> = world.world.query_filtered::<Entity, With<Gack>>().iter(&world.world).collect();
    assert_eq!(tiles.len(), 60);
    world.world.despawn(tiles[0]);
    assert_eq!(world.check().unwrap_err().fault, "the terrain has 60 cells of Gack, but 59 tiles exist");
}

#[test]
fn gack_lies_in_patches_with_a_shore_between_wet_and_dry() {
    let world = Simulation::new(&settings([160, 120], [0.25, 0.25, 0.0]), 1).unwrap();
    let (extent, terrain) = (world.extent(), world.world.resource::<Terrain>());
    let wet = extent.cells().filter(|&cell| terrain.at(cell) == Ground::Wet);
    let east: Vec<Ground> = wet.map(|cell| terrain.at(extent.step(cell, Heading::East))).collect();
    let alike = east.iter().filter(|&&ground| ground == Ground::Wet).count();
    assert!(alike * 100 > east.len() * 85, "only {alike} of {} wet cells have a wet neighbour", east.len());
    assert!(!east.contains(&Ground::Dry));
}

#[test]
fn the_seed_decides_the_map() {
    let map = |seed| Simulation::new(&settings([30, 30], [0.3, 0.3, 0.01]), seed).unwrap().ground().to_vec();
    assert_eq!(map(1), map(1));
    assert_ne!(map(1), map(2));
}

#[test]
fn a_world_without_gack_saves_none() {
    let world = Simulation::new(&settings([30, 30], [0.0; 3]), 1).unwrap();
    assert_eq!((world.ground().len(), super::save(&world.world).len()), (0, 0));
}

#[test]
fn coverage_above_the_whole_is_refused() {
    let error = settings([30, 30], [0.7, 0.4, 0.01]).validate().unwrap_err();
    assert_eq!(error.key.as_deref(), Some("gack.wet_coverage"));
    assert!(error.cause.contains("covers 111% of the ground"), "{error}");
    assert_eq!(settings([30, 30], [0.56, 0.34, 0.1]).validate(), Ok(()));
}

#[test]
fn a_map_of_the_wrong_size_is_refused() {
    let world = Simulation::new(&settings([10, 10], [0.5, 0.0, 0.0]), 1).unwrap();
    for (width, fault) in
        [(9, "more cells than the world's 90"), (11, "has 100 cells, but the world has 110")]
    {
        let mut other = Simulation::new(&settings([width, 10], [0.0; 3]), 1).unwrap();
        let error = super::restore(&mut other.world, &super::save(&world.world)).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_map_fills_without_overlap_and_survives_a_snapshot(
        size in [1..40u32, 1..40u32], wet in 0.0..1.0f64, dry in 0.0..1.0f64, patch in 4..100u32, seed: u64,
    ) {
        let dry = dry * (1.0 - wet);
        let mut settings = settings(size, [wet, dry, (1.0 - wet - dry).max(0.0)]);
        settings.gack.patch_size = patch;
        let world = Simulation::new(&settings, seed).unwrap();
        prop_assert!(count(&world, Ground::Plain) <= 1);
        let snapshot: Snapshot = world.snapshot();
        let restored = Simulation::restore(&settings, &snapshot).unwrap();
        prop_assert_eq!(restored.ground(), world.ground());
    }
}
