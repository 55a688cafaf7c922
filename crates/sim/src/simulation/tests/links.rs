//! The links that belong to no one kind, and the laws of a world in which all are on.

use proptest::prelude::*;

use crate::{
    Account, Cause, Cycle, Energy, Internal, Kind, OrganismId, Settings, Simulation,
    quantities::Cell,
    settings::{Value, edits::Edit},
    testing::seeded,
    world::stuff,
};

fn tiny(change: impl FnOnce(&mut Settings)) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (3, 3);
    change(&mut settings);
    Simulation::new(&settings, 1).unwrap()
}

#[test]
fn stuff_grows_worse_toward_both_ends_of_the_ph_range() {
    let growth = |stunting, shift| {
        let mut world = tiny(|it| it.links.ph_stunts_stuff = stunting);
        world.shift_ph(shift);
        stuff::sow(&mut world.world, Cell::default(), 0);
        world.run_to(Cycle(40));
        world.check().unwrap();
        world.ledger().total(Cause::PlantGrowth)
    };
    assert_eq!([0.0, 2.5, -2.5, 5.0].map(|shift| growth(0.8, shift)), [10.0, 6.0, 6.0, 2.0]);
    assert_eq!(growth(0.0, 5.0), 10.0);
}

#[test]
fn food_decays_until_its_cell_is_free() {
    let mut world = tiny(|it| (it.food.initial, it.food.decay) = (9, 2.0));
    let start = world.ledger().total(Cause::Founding);
    world.run_to(Cycle(50));
    world.check().unwrap();
    assert_eq!(
        (world.measure().measure("food"), world.flow(Account::Food, Account::Outside, Cause::Decay)),
        (0.0, start)
    );
}

#[test]
fn seasons_swing_the_ph_and_growth_and_bring_both_back() {
    let mut world = tiny(|it| (it.seasons.length, it.seasons.ph_swing) = (400, 1.5));
    let seasons = world.settings().seasons.clone();
    let year = [100, 200, 300, 400].map(Cycle).map(|cycle| {
        world.run_to(cycle);
        (seasons.name(cycle).unwrap(), world.ph()[0].value(), (seasons.growth(cycle) * 100.0).round())
    });
    assert_eq!(
        year,
        [("summer", 6.5, 100.0), ("autumn", 5.0, 75.0), ("winter", 3.5, 50.0), ("spring", 5.0, 75.0)]
    );
}

#[test]
fn ending_the_seasons_in_midsummer_takes_their_shift_out_of_the_ph() {
    let mut world = tiny(|it| (it.seasons.length, it.seasons.ph_swing) = (400, 2.0));
    world.run_to(Cycle(104));
    world.queue(Edit::set("seasons.length", Value::Count(0))).unwrap();
    world.run_to(Cycle(130));
    assert_eq!(world.ph()[0].value(), 5.0);
}

#[test]
fn the_drag_of_wet_gack_can_be_lowered_while_things_wade() {
    let mut world = tiny(|it| {
        (it.world.width, it.world.height, it.gack.wet_coverage, it.gack.patch_size) = (30, 30, 0.6, 6);
        (it.things.founders, it.things.traits.wet_gack) = (100, 0.0);
    });
    world.run_to(Cycle(20));
    world.queue(Edit::set("gack.wet_drag", Value::Number(0.0))).unwrap();
    world.step();
    assert_eq!((world.shortfalls(), world.settings().gack.wet_drag), (&[][..], 0.0));
}

#[test]
fn each_tide_brings_the_ph_part_of_the_way_back() {
    let mut world = tiny(|it| it.ph.recovery = 0.5);
    world.shift_ph(-4.0);
    world.run_to(Cycle(29));
    assert_eq!(world.ph()[4].value(), 4.0);
}

prop_compose! {
    /// Small and crowded, with every link on and every kind in a unit of its own.
    fn ecosystems()(
        rates in [1..12u32, 1..12u32, 1..12u32], chances in [0.05..1.0, 0.05..1.0, 0.05..1.0, 0.05..1.0],
        decay in 0.0..3.0, body in 0.0..60.0, growth in 0.0..1.0, damage in 0.0..5.0, distance in 0.0..1.0,
    ) -> Settings {
        let mut it = Settings::default();
        (it.world.width, it.world.height, it.world.reefs.count, it.world.reefs.length) = (26, 22, 1, 6);
        (it.gack.wet_coverage, it.gack.dry_coverage, it.gack.bad_coverage, it.gack.patch_size) = (0.3, 0.2, 0.05, 10);
        (it.stuff.coverage, it.stuff.growth, it.food.decay, it.food.fall_rate) = (0.5, 1.0, decay, 0.5);
        (it.seasons.length, it.seasons.ph_swing, it.ph.recovery, it.family_distance) = (90, 1.0, 0.1, distance);
        (it.protozoa.founders, it.things.founders, it.creatures.founders) = (120, 30, 6);
        [it.protozoa.exchange_rate, it.things.exchange_rate, it.creatures.exchange_rate] = rates;
        (it.protozoa.energy.chemosynthesis, it.protozoa.energy.attack_damage) = (0.3, damage);
        (it.protozoa.growth_factor, it.protozoa.death_rate, it.protozoa.traits.max_cycles_between_spawns) = (growth, 0.005, 8);
        (it.things.energy.body, it.things.factors.thing.founder_max, it.things.tree.mutation_chance) = (body, 1.0, 0.5);
        (it.things.base.energy, it.creatures.life.lifespan, it.creatures.body.max_parts) = (300.0, 100, 16);
        let links = &mut it.links;
        [links.gack_hinders_all, links.bad_gack_mutates_all, links.creatures_graze, links.things_eat_protozoa] = chances;
        (links.ph_harms_all, links.things_leave_corpses, links.protozoa_attack_all) = (true, true, true);
        (links.creatures_block, links.no_free_energy, links.creatures_catch, links.ph_stunts_stuff) = (true, true, 3.0, 1.0);
        it
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_linked_world_keeps_its_invariants_and_gains_energy_only_from_its_sources(settings in ecosystems(), seed: u64) {
        let mut world = Simulation::new(&settings, seed).unwrap();
        for _ in 0..150 {
            world.step();
            prop_assert_eq!(world.check(), Ok(()));
        }
        let sources = [Cause::Founding, Cause::Chemosynthesis, Cause::FoodDrop, Cause::PlantGrowth];
        let stray = world.ledger().flows().find(|flow| flow.from == Account::Outside && !sources.contains(&flow.cause));
        prop_assert_eq!(stray, None);
    }

    #[test]
    fn a_linked_world_that_is_restored_and_followed_runs_as_a_straight_one(settings in ecosystems(), seed: u64, pause in 0..60u64) {
        let mut straight = Simulation::new(&settings, seed).unwrap();
        straight.run_to(Cycle(pause));
        let mut restored = Simulation::restore(&settings, &straight.snapshot()).unwrap();
        restored.follow(OrganismId(pause + 100));
        straight.run_to(Cycle(100));
        restored.run_to(Cycle(100));
        prop_assert_eq!(restored.snapshot(), straight.snapshot());
        prop_assert_eq!(restored.measure(), straight.measure());
    }

    #[test]
    fn all_that_an_organism_gains_in_its_life_it_loses_by_its_death(settings in ecosystems(), seed: u64, kind in 0..3usize) {
        let mut world = Simulation::new(&settings, seed).unwrap();
        let start = world.snapshot();
        // The last of its kind to be born and die.
        let (mut born, mut whole_life) = (Vec::new(), None);
        for _ in 0..250 {
            world.step();
            for event in world.life_events() {
                match *event {
                    crate::organism::LifeEvent::Born { id, kind: its, .. } if its == Kind::ALL[kind] => born.push(id),
                    crate::organism::LifeEvent::Died { id, cause } if born.contains(&id) => whole_life = Some((id, world.cycle(), cause)),
                    _ => {}
                }
            }
        }
        prop_assume!(whole_life.is_some());
        let ((id, died, cause), mut world) = (whole_life.unwrap(), Simulation::restore(&settings, &start).unwrap());
        world.follow(id);
        world.run_to(died);
        let life = world.biography().unwrap();
        let net: f64 = life.flows().iter().map(|it| if it.gained { it.units() } else { -it.units() }).sum();
        prop_assert!(net.abs() < 1e-7 && life.flows().len() > 1, "{net} is left of {:?}", life.flows());
        prop_assert_eq!(life.death, Some((died, cause)));
    }

    #[test]
    fn no_loop_of_meals_gains_energy(rates in [1..1000u32, 1..1000u32], meal in 0.0..500.0) {
        let world = tiny(|it| [it.things.exchange_rate, it.creatures.exchange_rate] = rates);
        let (rates, meal) = (&world.ledger().rates, Energy::new(meal));
        let chain = [Account::Things, Account::Creatures, Account::Food, Account::Things];
        prop_assert!(chain.windows(2).fold(meal, |meal, pair| rates.convert(meal, pair[0], pair[1])) <= meal);
    }
}

fn breeding(family_distance: f64, mutation_scale: f64) -> Simulation {
    let mut world = tiny(|it| {
        (it.world.width, it.world.height, it.protozoa.founders) = (20, 20, 150);
        it.protozoa.traits.max_ph_effect = 0.0;
        (it.protozoa.energy.chemosynthesis, it.protozoa.death_rate, it.food.decay) = (0.3, 0.01, 100.0);
        (it.family_distance, it.mutation_scale) = (family_distance, mutation_scale);
    });
    world.run_to(Cycle(1_500));
    world.check().unwrap();
    world
}

#[test]
fn a_family_splits_when_a_child_is_far_enough_from_its_first_member() {
    let split = |world: Simulation| world.measure().families.iter().filter(|it| it.parent.is_some()).count();
    let [near, far] = [0.15, 0.4].map(|distance| split(breeding(distance, 1.0)));
    assert!(near > far && far > 0, "{near} and {far}");
    assert_eq!([split(breeding(10.0, 1.0)), split(breeding(0.0, 0.0))], [0, 0]);
}

#[test]
fn the_distance_of_families_changes_no_life() {
    let [first, second] = [0.0, 10.0].map(|distance| breeding(distance, 1.0));
    assert_eq!((first.totals(), first.ph()), (second.totals(), second.ph()));
}

#[test]
fn a_biography_counts_the_ways_through_the_tree_and_the_children() {
    let mut world = breeding(0.6, 1.0);
    let id = world.specimens().last().unwrap().identity.id;
    let before = world.profile(id).unwrap().career.children;
    world.follow(id);
    let mut decisions = 0;
    while let Some(last) = world.profile(id).filter(|_| world.cycle().0 < 1_600) {
        assert_eq!(world.biography().unwrap().children.len() as u32, last.career.children - before);
        world.step();
        decisions += world.profile(id).map_or(0, |it| u32::from(it.tree[0].used));
    }
    let life = world.biography().unwrap();
    let at_leaves: u32 =
        life.tree.iter().zip(&life.visits).filter(|(line, _)| !line.is_condition).map(|it| it.1).sum();
    assert_eq!((life.visits[0], at_leaves, decisions > 0), (decisions, decisions, true));
}
