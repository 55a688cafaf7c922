//! The rules of Stuff, each shown on a small plot.

use bevy::ecs::system::RunSystemOnce;
use proptest::prelude::*;

use super::*;
use crate::{Cause, Cycle, Internal, Simulation, quantities::Ground, testing::seeded};

const MIDDLE: Cell = Cell { x: 2, y: 2 };

/// A walled plot of 3×3 cells, row by row from the south: `~` is wet, `:` dry and `!` bad.
fn plot(ground: &str, change: impl FnOnce(&mut StuffSettings)) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.world.bounded) = (5, 5, true);
    change(&mut settings.stuff);
    let mut world = Simulation::new(&settings, 1).unwrap();
    let mut tiles = vec![Ground::Plain; 25];
    for (at, symbol) in ground.chars().enumerate() {
        let kinds = [Ground::Plain, Ground::Wet, Ground::Dry, Ground::Bad];
        tiles[(at / 3 + 1) * 5 + at % 3 + 1] = kinds[".~:!".find(symbol).unwrap()];
    }
    Terrain::lay(&mut world.world, tiles);
    world
}

/// With one seedling in the middle.
fn seedling(ground: &str, change: impl FnOnce(&mut StuffSettings)) -> Simulation {
    let mut world = plot(ground, change);
    sow(&mut world.world, MIDDLE, 0);
    world
}

fn plants_at(world: &mut Simulation, cycle: u64) -> Vec<Stuff> {
    while world.cycle() < Cycle(cycle) {
        world.step();
        world.check().unwrap();
    }
    let mut plants = Vec::new();
    world.each_stuff(|plant| plants.push(plant));
    plants.sort_by_key(|plant| std::cmp::Reverse(plant.age));
    plants
}

fn energies_at(world: &mut Simulation, cycle: u64) -> Vec<f64> {
    plants_at(world, cycle).iter().map(|plant| plant.energy.units()).collect()
}

/// Grazes the middle for nobody.
fn graze(world: &mut Simulation) -> Option<f64> {
    let bite =
        |mut habitat: Habitat, mut gate: Gate| gate.open().graze(MIDDLE, Account::Outside, &mut habitat);
    world.world.run_system_once(bite).unwrap().map(Energy::units)
}

#[test]
fn stuff_gains_one_energy_in_four_cycles_times_its_flavours_rate() {
    for (ground, flavour, energy) in
        [(".", Flavour::Plain, 11.0), ("~", Flavour::Wet, 13.5), (":", Flavour::Dry, 10.0)]
    {
        let mut world = seedling(&ground.repeat(9), |_| ());
        let plants = plants_at(&mut world, 40);
        assert_eq!((plants.len(), plants[0].flavour, plants[0].energy.units()), (1, flavour, energy));
        assert_eq!(world.ledger().total(Cause::PlantGrowth), energy - 1.0);
    }
}

#[test]
fn mature_stuff_pays_to_seed_a_neighbour_and_then_waits() {
    let mut world = seedling("", |_| ());
    assert_eq!(energies_at(&mut world, 79), [20.75]);
    assert_eq!(energies_at(&mut world, 80), [19.0, 1.0]);
    assert_eq!(world.measure().measure("mean_stuff_energy"), 10.0);
    assert_eq!(energies_at(&mut world, 94), [22.5, 4.5]);
    assert_eq!(energies_at(&mut world, 95), [20.75, 4.75, 1.0]);
}

#[test]
fn mature_stuff_seeds_only_once_it_is_rich_enough() {
    let mut world = seedling("", |stuff| (stuff.plain.maturity, stuff.seed_threshold) = (5, 10.1));
    assert_eq!(energies_at(&mut world, 36), [10.0]);
    assert_eq!(energies_at(&mut world, 37), [8.25, 1.0]);
}

#[test]
fn a_seed_can_fall_on_any_of_the_eight_neighbours_and_takes_the_flavour_of_its_ground() {
    for at in [0, 1, 2, 3, 5, 6, 7, 8] {
        let mut ground = String::from("!!!!.!!!!");
        ground.replace_range(at..=at, "~");
        let child = plants_at(&mut seedling(&ground, |_| ()), 80)[1];
        assert_eq!(
            (child.cell, child.flavour),
            (Cell { x: at as u16 % 3 + 1, y: at as u16 / 3 + 1 }, Flavour::Wet)
        );
    }
}

#[test]
fn stuff_with_no_room_to_seed_dies() {
    let mut world = seedling("", |_| ());
    sow(&mut world.world, Cell { x: 1, y: 1 }, 70);
    for (x, y) in [(1, 2), (2, 1)] {
        sow(&mut world.world, Cell { x, y }, 0);
    }
    assert_eq!(energies_at(&mut world, 9).len(), 4);
    assert_eq!(energies_at(&mut world, 10), [3.5; 3]);
    assert_eq!(world.ledger().total(Cause::Decay), 21.0);
}

#[test]
fn bad_gack_bears_no_stuff() {
    let mut world = seedling("!!!!.!!!!", |stuff| stuff.sprout_chance = 1.0);
    for cycle in 0..200 {
        assert!(plants_at(&mut world, cycle).iter().all(|plant| plant.cell == MIDDLE));
    }
    assert_eq!(world.ledger().total(Cause::Birth), 0.0);
}

#[test]
fn stuff_dies_at_a_hundred_cycles_times_its_lifespan_factor() {
    for (ground, lifespan) in [(".", 100), ("~", 150), (":", 95)] {
        let mut world = seedling(&ground.repeat(9), |stuff| stuff.seed_threshold = 1000.0);
        assert_eq!(energies_at(&mut world, lifespan - 1).len(), 1);
        assert_eq!(energies_at(&mut world, lifespan).len(), 0);
    }
}

#[test]
fn grazing_leaves_one_energy_and_a_new_lease_of_life() {
    let mut world = seedling("", |_| ());
    world.run_to(Cycle(70));
    assert_eq!(graze(&mut world), Some(17.5));
    assert_eq!(energies_at(&mut world, 70), [1.0]);
    assert_eq!(energies_at(&mut world, 149), [20.75]);
    assert_eq!(energies_at(&mut world, 150), [19.0, 1.0]);
}

#[test]
fn stuff_is_not_worth_grazing_until_it_has_its_edible_energy() {
    let mut world = seedling("", |_| ());
    world.run_to(Cycle(15));
    assert_eq!(graze(&mut world), None);
    world.step();
    assert_eq!(graze(&mut world), Some(4.0));
    assert_eq!(graze(&mut world), None);
}

#[test]
fn dry_stuff_spreads_faster_than_plain_and_wet_slower() {
    let spread = |ground: Ground| {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (30, 30);
        let mut world = Simulation::new(&settings, 1).unwrap();
        Terrain::lay(&mut world.world, vec![ground; 900]);
        sow(&mut world.world, MIDDLE, 0);
        plants_at(&mut world, 400).len()
    };
    let [wet, plain, dry] = [Ground::Wet, Ground::Plain, Ground::Dry].map(spread);
    assert!(1 < wet && wet < plain && plain < dry, "{wet}, {plain}, {dry}");
}

#[test]
fn bare_ground_sprouts_from_the_seed_bank_at_its_rate() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.stuff.sprout_chance) = (100, 100, 0.00025);
    let mut world = Simulation::new(&settings, 1).unwrap();
    let sprouts = plants_at(&mut world, 60).len();
    assert!((135..165).contains(&sprouts), "{sprouts}");
    assert_eq!(world.ledger().total(Cause::SeedBank), sprouts as f64);
}

#[test]
fn the_first_stuff_covers_its_share_and_is_counted_by_flavour() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.stuff.coverage) = (20, 20, 1.0);
    (settings.gack.wet_coverage, settings.gack.dry_coverage, settings.gack.bad_coverage) = (0.3, 0.2, 0.1);
    let row = Simulation::new(&settings, 1).unwrap().measure();
    let counts = ["stuff", "plain_stuff", "wet_stuff", "dry_stuff"].map(|name| row.measure(name));
    assert_eq!(counts, [360.0, 160.0, 120.0, 80.0]);
    settings.stuff.coverage = 0.25;
    assert_eq!(Simulation::new(&settings, 1).unwrap().measure().measure("stuff"), 90.0);
}

#[test]
fn stuff_waits_for_an_event_that_is_years_of_the_calendar_away() {
    let mut world = seedling("", |stuff| (stuff.plain.maturity, stuff.lifespan) = (600, 700));
    assert_eq!([599, 600].map(|cycle| plants_at(&mut world, cycle).len()), [1, 2]);
}

#[test]
fn stuff_ripens_on_time_across_the_end_of_32_bits_of_cycles() {
    let (mut world, start) = (plot("", |_| ()), (1 << 32) - 10);
    world.world.resource_mut::<Now>().cycle = Cycle(start);
    sow(&mut world.world, MIDDLE, 0);
    plants_at(&mut world, start + 15);
    assert_eq!(graze(&mut world), None);
    world.step();
    assert_eq!(graze(&mut world), Some(4.0));
}

#[test]
fn a_meadow_has_no_more_entities_than_cells_however_many_plants_have_died() {
    let mut world = seedling("", |stuff| (stuff.plain.maturity, stuff.sprout_chance) = (20, 0.1));
    plants_at(&mut world, 500);
    assert!(world.ledger().total(Cause::Birth) > 50.0);
    assert_eq!(table::columns(&world.world).0.len(), 9);
}

#[test]
fn stuff_that_only_grows_is_never_touched() {
    let mut world = seedling("", |_| ());
    let stored = |world: &mut Simulation| *world.world.query::<&Plant>().single(&world.world).unwrap();
    let sown = stored(&mut world);
    world.run_to(Cycle(79));
    assert_eq!(stored(&mut world), sown);
}

#[test]
fn a_plant_that_changes_behind_the_meadows_back_is_noticed() {
    let mut world = seedling("", |_| ());
    world.world.query::<&mut Plant>().single_mut(&mut world.world).unwrap().energy = Energy::whole(9);
    assert_eq!(world.check().unwrap_err().fault, "the meadow misdescribes the Stuff on (2, 2)");
}

#[test]
fn a_world_without_stuff_saves_and_charts_none() {
    let world = plot("", |_| ());
    assert_eq!((super::save(&world.world).len(), super::charts(&world.world).len()), (0, 0));
}

#[test]
fn a_seed_that_costs_more_than_stuff_need_hold_is_refused() {
    let mut settings = Settings::default();
    settings.stuff.seed_cost = 6.0;
    let error = settings.validate().unwrap_err().to_string();
    assert_eq!(error, "`stuff.seed_cost`: 6 is above `stuff.seed_threshold`, which is 5");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_meadow_keeps_its_books_and_grows_on_alike_after_a_restore(
        size in [1..14u32, 1..14u32], growth in prop_oneof![Just(0.0), 0.0..2.0], lifespan in 1..40u32,
        maturity in 1..30u32, interval in 1..9u32, pause in 0..60u64, seed: u64,
    ) {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (size[0], size[1]);
        (settings.gack.wet_coverage, settings.gack.bad_coverage) = (0.3, 0.1);
        let stuff = &mut settings.stuff;
        (stuff.coverage, stuff.sprout_chance, stuff.growth, stuff.lifespan) = (0.5, 0.01, growth, lifespan);
        (stuff.plain.maturity, stuff.plain.seed_interval) = (maturity, interval);
        let mut straight = Simulation::new(&settings, seed).unwrap();
        plants_at(&mut straight, pause);
        let mut restored = Simulation::restore(&settings, &straight.snapshot()).unwrap();
        for world in [&mut straight, &mut restored] {
            plants_at(world, 100);
        }
        prop_assert_eq!(restored.snapshot(), straight.snapshot());
    }
}
