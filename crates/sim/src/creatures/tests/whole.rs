use proptest::prelude::*;

use super::*;
use crate::{Internal, Settings, Snapshot, testing::seeded};

/// A small, rich, walled world, in which many bodies touch and grab at all times.
fn brawl(seed: u64) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (30, 24);
    (settings.world.reefs.count, settings.world.reefs.length) = (3, 8);
    (settings.food.fall_rate, settings.food.max_value) = (1.5, 40.0);
    (settings.creatures.life.lifespan, settings.creatures.population_floor) = (400, 25);
    let genome = |seed| Genome {
        brain: Brain::Tree(Tree::act(Action::Grab)),
        ..Genome::specimen(&settings.creatures, seed)
    };
    let genomes: Vec<Genome> = (0..30)
        .map(|at| if at % 3 == 0 { genome(at) } else { Genome::specimen(&settings.creatures, at) })
        .collect();
    Simulation::with_creatures(&settings, seed, &genomes).unwrap()
}

fn grips(world: &Simulation) -> usize {
    let mut grips = 0;
    world.each_creature(|it| {
        grips += it.parts().filter(|part| matches!(part.grip, Some(Grip::Creature(_)))).count()
    });
    grips
}

#[test]
fn a_world_restored_every_cycle_equals_one_that_runs_straight_through() {
    let (mut straight, mut restored, mut held) = (brawl(1), brawl(1), 0);
    for _ in 0..400 {
        restored = Simulation::restore(straight.settings(), &restored.snapshot()).unwrap();
        straight.step();
        restored.step();
        assert_eq!(straight.snapshot(), restored.snapshot(), "at cycle {}", straight.cycle());
        held += grips(&straight);
    }
    let totals = straight.totals();
    assert!(held > 400 && totals.births > 10 && totals.deaths > 10, "{held} grips, {totals:?}");
}

#[test]
fn nothing_leaves_a_sealed_pool_in_a_long_crowded_run() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height) = (24, 24);
    let pools = &mut settings.world.pools;
    (pools.enabled, pools.gates, pools.width, pools.height) = (true, false, 12, 12);
    (settings.food.fall_rate, settings.creatures.founders, settings.creatures.effects.leg_speed) =
        (3.0, 20, 3.0);
    settings.creatures.population_floor = 35;
    let mut world = Simulation::new(&settings, 1).unwrap();
    let mut homes = std::collections::BTreeMap::new();
    for _ in 0..1_500 {
        world.step();
        // The checker refuses NaN, and any part whose centre is in a wall.
        world.check().unwrap();
        world.each_creature(|it| {
            let pool = it.position.map(|at| at as u32 / 12);
            let parents_home = it.identity.parents[0].and_then(|parent| homes.get(&parent).copied());
            assert_eq!(*homes.entry(it.identity.id).or_insert(parents_home.unwrap_or(pool)), pool);
        });
    }
    assert!(world.totals().organism_steps > 1_500 * 30, "{:?}", world.totals());
}

#[test]
fn founders_are_found_that_fit_small_pools() {
    let mut settings = Settings::default();
    let pools = &mut settings.world.pools;
    (pools.enabled, pools.width, pools.height, settings.creatures.founders) = (true, 5, 5, 200);
    Simulation::new(&settings, 1).unwrap().check().unwrap();
}

#[test]
fn founders_with_no_room_are_an_error_that_names_the_setting() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.creatures.founders) = (10, 10, 100_000);
    let error = Simulation::new(&settings, 1).err().unwrap();
    assert_eq!(error.key.as_deref(), Some("creatures.founders"));
}

#[test]
fn the_checker_notices_a_body_in_a_wall_or_adrift() {
    let fault = |spoil: fn(&mut Scene, OrganismId)| {
        let mut scene = Scene::new();
        let id = scene.add(bare(), [5.5, 5.5], Vec2::Y, Action::Rest);
        spoil(&mut scene, id);
        scene.0.check().unwrap_err().fault
    };
    assert!(fault(|scene, _| scene.walls([(5, 5)])).contains("in a wall"));
    assert!(
        fault(|scene, id| scene.component::<Pose>(id).position.x = f32::NAN).contains("outside the world")
    );
    assert!(fault(|scene, id| scene.component::<Motion>(id).spin = f32::NAN).contains("spins"));
    assert!(
        fault(|scene, id| scene.component::<Life>(id).hunger += Energy::SPECK).contains("does not balance")
    );
}

#[test]
fn a_damaged_snapshot_is_refused_or_runs_soundly() {
    let mut world = brawl(2);
    world.run_to(Cycle(60));
    let (bytes, section) = (world.snapshot().as_bytes().to_vec(), store::save(&world.world).len());
    let (mut dice, mut refused) = (Dice::seeded(1), 0);
    for _ in 0..600 {
        let mut bytes = bytes.clone();
        let at = bytes.len() - 1 - dice.below(section);
        bytes[at] = dice.bits() as u8;
        match Simulation::restore(world.settings(), &Snapshot::from_bytes(bytes)) {
            Ok(mut world) => world.step(),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn morphs_count_the_living_by_shape() {
    let mut scene = Scene::new();
    let ids = [(3.0, bare()), (6.0, tipped(Part::Leg)), (9.0, tipped(Part::Leg))]
        .map(|(x, plan)| scene.add(plan, [x, 5.0], Vec2::Y, Action::Rest));
    let morphs: Vec<_> = scene.0.morphs().into_iter().map(|it| (it.plan, it.living, it.example)).collect();
    assert_eq!(morphs, [(tipped(Part::Leg), 2, ids[2]), (bare(), 1, ids[0])]);
    assert_near(scene.0.measure().measure("mean_leg"), 2.0 / 3.0);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_settings_at_their_limits_run_soundly(
        picks in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 8),
        side in 1u32..30,
        seed: u64,
    ) {
        let mut loader = crate::config::Loader::preset(&[("small", "(food: (fall_rate: 2), creatures: (founders: 4, life: (lifespan: 60)))")], "small").unwrap();
        let mut ours = Settings::default().list();
        ours.retain(|it| it.key.starts_with("creatures.") && it.key.matches('.').count() == 2 && it.range.is_some());
        for (index, high) in picks {
            let setting = index.get(&ours);
            loader.set(&format!("{}={}", setting.key, setting.range.unwrap()[usize::from(high)])).unwrap();
        }
        let mut settings = loader.finish().unwrap().settings;
        (settings.world.width, settings.world.height) = (side, side);
        match Simulation::new(&settings, seed) {
            Ok(world) => Scene(world).run(80),
            Err(error) => prop_assert_eq!(error.key.as_deref(), Some("creatures.founders")),
        }
    }
}
