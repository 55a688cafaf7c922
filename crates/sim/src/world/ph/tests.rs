use proptest::prelude::*;

use super::*;
use crate::{Internal, Simulation, dice::Dice, testing::seeded};

fn water(width: u32, height: u32, factor: f64, change: impl FnOnce(&mut Settings)) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.ph.diffusion) = (width, height, factor);
    change(&mut settings);
    Simulation::new(&settings, 1).unwrap()
}

fn shift(world: &mut Simulation, x: u16, y: u16, change: f64) {
    world.world.resource_mut::<PhField>().shift(Cell { x, y }, change);
}

fn values(world: &Simulation) -> Vec<f64> {
    world.ph().iter().map(|ph| (ph.value() * 1e4).round() / 1e4).collect()
}

#[test]
fn ph_starts_at_the_middle_of_the_initial_range() {
    let world = water(2, 1, 0.01, |settings| (settings.ph.min_initial, settings.ph.max_initial) = (2.0, 5.0));
    assert_eq!(values(&world), [3.5, 3.5]);
}

#[test]
fn ph_spreads_to_four_neighbours_across_the_seam() {
    let mut world = water(3, 3, 0.5, |_| ());
    shift(&mut world, 0, 0, 4.0);
    world.step();
    assert_eq!(values(&world), [7.0, 5.5, 5.5, 5.5, 5.0, 5.0, 5.5, 5.0, 5.0]);
}

#[test]
fn settled_water_diffuses_again_once_it_is_disturbed() {
    let mut world = water(3, 1, 0.5, |_| ());
    world.step();
    shift(&mut world, 1, 0, 4.0);
    world.step();
    assert_eq!(values(&world), [5.5, 8.0, 5.5]);
}

#[test]
fn a_shift_stays_within_the_ph_range() {
    let mut world = water(2, 1, 0.0, |_| ());
    shift(&mut world, 0, 0, 1e9);
    shift(&mut world, 1, 0, -1e9);
    assert_eq!(values(&world), [10.0, 0.0]);
}

#[test]
fn history_buckets_the_ph_of_every_cell_that_is_no_wall() {
    let mut world = water(5, 3, 0.0, |settings| settings.world.bounded = true);
    shift(&mut world, 1, 1, 5.0);
    let row = world.measure();
    let counts = row.histogram("ph").unwrap().counts;
    assert_eq!((counts[10], counts[20], counts.iter().sum::<u32>()), (2, 1, 3));
    assert_eq!(row.measure("mean_ph"), 20.0 / 3.0);
}

/// A world of any shape, in one block of the kernel or several, with some walls, and pH anywhere in its range.
fn rough_water() -> impl Strategy<Value = (u32, u32, f64, u32, u64)> {
    (
        prop_oneof![4 => 1..12u32, 2 => 150..400u32, 1 => 1_500..1_600u32],
        1..12u32,
        prop_oneof![Just(1.0), 0.0..1.0],
        0..4u32,
        any::<u64>(),
    )
}

fn roughen((width, height, factor, reefs, seed): (u32, u32, f64, u32, u64)) -> Simulation {
    let mut world = water(width, height, factor, |settings| {
        (settings.world.reefs.count, settings.world.reefs.length, settings.ph.max) = (reefs, 3, 14.0);
    });
    let mut dice = Dice::seeded(seed);
    for cell in world.extent().cells() {
        shift(&mut world, cell.x, cell.y, dice.spread(12.0));
    }
    world
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn diffusion_conserves_total_ph_and_stays_in_range(case in rough_water()) {
        let mut world = roughen(case);
        let total = |world: &Simulation| world.ph().iter().map(|ph| i64::from(ph.0)).sum::<i64>();
        let before = total(&world);
        for _ in 0..40 {
            world.step();
            prop_assert_eq!(total(&world), before);
            prop_assert_eq!(world.check(), Ok(()));
        }
    }

    #[test]
    fn the_field_is_restored_exactly_and_only_into_a_world_of_its_size(case in rough_water(), cycles in 0..200u64) {
        let mut world = roughen(case);
        world.run_to(crate::Cycle(cycles));
        let (bytes, mut cells) = (field::save(world.ph()), vec![Ph(-1); world.ph().len()]);
        field::restore(&mut cells, &bytes).unwrap();
        prop_assert_eq!(&cells, world.ph());
        prop_assert!(field::restore(&mut vec![Ph(0); cells.len() + 32], &bytes).is_err());
        prop_assert!(field::restore(&mut cells, &[bytes, vec![0]].concat()).is_err());
    }

    #[test]
    fn diffusion_gives_the_same_bits_with_vectors_of_any_width(case in rough_water()) {
        let (world, rate) = (roughen(case), (case.2 / 4.0) as f32);
        let [narrow, wider, widest] = crate::simd::at_each_width(|| {
            let mut cells = world.ph().to_vec();
            Flows::default().diffuse(&mut cells, case.0 as usize, &[], rate);
            cells
        });
        prop_assert!(narrow == wider && narrow == widest);
    }

    #[test]
    fn diffusion_follows_its_formula_over_neighbours_that_are_no_wall(case in rough_water()) {
        let mut world = roughen(case);
        let (extent, old) = (world.extent(), world.ph().to_vec());
        world.step();
        let open = |cell| world.contents()[extent.index(cell)] != Contents::Wall;
        for cell in extent.cells() {
            let here = old[extent.index(cell)].value();
            let neighbours = Heading::CARDINAL.map(|heading| extent.step(cell, heading));
            let pull: f64 = neighbours.into_iter().filter(|&next| open(cell) && open(next))
                .map(|next| old[extent.index(next)].value() - here).sum();
            let error = world.ph()[extent.index(cell)].value() - (here + case.2 / 4.0 * pull);
            prop_assert!(error.abs() < 6e-6, "{cell} is off by {error}");
        }
    }
}
