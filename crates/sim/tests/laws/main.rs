//! The laws of determinism and of the ledger, on whole worlds.

mod species;
mod walls;

use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};
use tidepool_sim::{
    Cycle, Internal, Kind, Settings, Simulation, Snapshot,
    edit::{Area, Brush, Edit},
    world::gack::Ground,
};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

prop_compose! {
    /// Small, crowded and generous, so that every action and contest comes up.
    fn busy_settings()(
        (width, height) in (1..24u32, 1..24u32), crowding in 0.0..0.6f64, pools: bool, kin: bool, cap in 0..300u32,
        fall_rate in 0.0..3.0, growth in 0.0..1.0, sunshine in 0.02..0.5, damage in 0.0..2.0, scale in 0.0..5.0,
    ) -> Settings {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (width, height);
        settings.world.pools.enabled = pools && width.min(height) > 10;
        settings.food.fall_rate = fall_rate;
        settings.mutation_scale = scale;
        let protozoa = &mut settings.protozoa;
        protozoa.founders = (f64::from(width * height) * crowding).ceil() as u32;
        (protozoa.max_population, protozoa.growth_factor, protozoa.tree.kin_conditions) = (cap, growth, kin);
        (protozoa.energy.chemosynthesis, protozoa.energy.attack_damage) = (sunshine, damage);
        protozoa.traits.max_cycles_between_spawns = 6;
        settings
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_books_balance_and_every_invariant_holds_in_every_cycle(settings in busy_settings(), seed: u64) {
        let mut world = Simulation::new(&settings, seed).unwrap();
        for _ in 0..150 {
            prop_assert_eq!(world.check(), Ok(()));
            world.step();
        }
        let most = settings.protozoa.max_population.max(settings.protozoa.founders);
        prop_assert!(world.population().protozoa <= most.into());
    }

    #[test]
    fn restoring_and_running_equals_running_straight_through(settings in busy_settings(), seed: u64, pause in 0..60u64) {
        let mut straight = Simulation::new(&settings, seed).unwrap();
        straight.run_to(Cycle(pause));
        let mut restored = Simulation::restore(&settings, &straight.snapshot()).unwrap();
        prop_assert_eq!(restored.history_row(), straight.history_row());
        straight.run_to(Cycle(100));
        restored.run_to(Cycle(100));
        prop_assert_eq!(restored.snapshot(), straight.snapshot());
    }

    #[test]
    fn history_recording_and_timing_never_change_the_outcome(settings in busy_settings(), seed: u64, interval in 1..50u32) {
        let mut other = settings.clone();
        (other.history.interval, other.recording.checkpoint_interval) = (interval, interval);
        let mut worlds = [settings, other].map(|settings| Simulation::new(&settings, seed).unwrap());
        worlds[1].time_phases(std::time::Duration::default);
        worlds.iter_mut().for_each(|world| world.run_to(Cycle(50)));
        prop_assert_eq!(worlds[0].hash(), worlds[1].hash());
    }

    #[test]
    fn a_forged_snapshot_is_refused_or_gives_a_world_that_keeps_its_invariants(
        settings in busy_settings(), seed: u64, forgeries in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 20),
    ) {
        let mut world = Simulation::new(&settings, seed).unwrap();
        world.run_to(Cycle(10));
        for (at, byte) in forgeries {
            let mut bytes = world.snapshot().as_bytes().to_vec();
            *at.get_mut(&mut bytes) = byte;
            if let Ok(mut forged) = Simulation::restore(&settings, &Snapshot::from_bytes(bytes)) {
                forged.step();
                prop_assert_eq!(forged.check(), Ok(()));
            }
        }
    }
}

#[test]
fn another_seed_gives_other_founders_and_each_brush_another_hash() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.protozoa.founders) = (12, 12, 10);
    let world = |seed| Simulation::new(&settings, seed).unwrap();
    let founders = |seed| Vec::from_iter(world(seed).specimens().map(|it| (it.centre, it.genes.hash)));
    assert!(founders(0).iter().zip(founders(1)).all(|(first, second)| first.1 != second.1));

    // These share a seed and a cycle, so only what is in the world can tell their hashes apart.
    let brushes = [
        Brush::Food,
        Brush::Wall,
        Brush::Ph(5.001),
        Brush::Gack(Ground::Dry),
        Brush::Stuff,
        Brush::Mutate(None),
    ];
    let hash = |brush: Option<Brush>| {
        let mut world = world(0);
        brush.into_iter().for_each(|brush| world.queue(Edit::paint(brush, Area::Everywhere)).unwrap());
        world.step();
        world.hash()
    };
    assert_eq!(hash(None), hash(None));
    let hashes: HashSet<_> = brushes.map(Some).into_iter().chain([None]).map(hash).collect();
    assert_eq!(hashes.len(), 7);
}

#[test]
fn a_crowd_of_one_kind_does_not_push_the_families_of_another_out_of_history() {
    let mut settings = Settings::default();
    (settings.protozoa.founders, settings.things.founders) = (3_000, 50);
    let families = Simulation::new(&settings, 1).unwrap().measure().families;
    let things = families.iter().filter(|family| family.kind == Kind::Things).count();
    assert_eq!((families.len(), things), (1_024, 50));
}
