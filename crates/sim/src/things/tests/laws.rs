//! The laws of determinism and of the ledger, on whole worlds of Things.

use proptest::prelude::*;

use super::*;
use crate::{Cycle, Internal, Simulation, Snapshot, testing::seeded};

prop_compose! {
    /// Small, crowded and generous, with Protozoa in the way, so that every encounter comes up.
    fn busy_settings()(
        (width, height) in (1..22u32, 1..22u32), pools: bool, protozoa: bool, cap in 0..200u32, sight in 1..4u32,
        threshold in 0.0..80.0, speed in 0.0..4.0, scale in 0.0..4.0, tree_mutation in 0.0..1.0, edible in 1.0..6.0,
    ) -> Settings {
        let mut settings = Settings { mutation_scale: scale, ..default() };
        let Settings { world, gack, stuff, things, .. } = &mut settings;
        (world.width, world.height, world.pools.enabled) = (width, height, pools && width.min(height) > 10);
        (gack.wet_coverage, gack.dry_coverage, gack.bad_coverage, gack.patch_size) = (0.2, 0.2, 0.05, 8);
        (stuff.coverage, stuff.sprout_chance, stuff.growth, stuff.edible_energy) = (0.7, 0.01, 2.0, edible);
        (stuff.plain.maturity, stuff.lifespan) = (12, 30);
        (things.founders, things.max_population, things.sight) = ((width * height).div_ceil(5), cap, sight);
        (things.base.spawn_threshold, things.base.speed, things.base.lifespan) = (threshold, speed, 60);
        (things.factors.thing.founder_max, things.tree.mutation_chance, things.tree.node_cost) = (0.6, tree_mutation, 0.01);
        if protozoa {
            (settings.protozoa.founders, settings.food.fall_rate) = (width * height / 6, 0.2);
            (settings.protozoa.energy.chemosynthesis, settings.protozoa.traits.max_cycles_between_spawns) = (0.2, 6);
        }
        settings
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_books_balance_and_every_invariant_holds_in_every_cycle(settings in busy_settings(), seed: u64) {
        let mut world = Simulation::new(&settings, seed).unwrap();
        for _ in 0..120 {
            prop_assert_eq!(world.check(), Ok(()));
            prop_assert!(world.population().things <= settings.things.max_population.max(settings.things.founders).into());
            world.step();
        }
        let minted = world.ledger().flows().filter(|flow| (flow.from, flow.to) == (crate::Account::Outside, crate::Account::Things));
        prop_assert_eq!(minted.map(|flow| flow.cause).collect::<Vec<_>>(), [Cause::Founding]);
    }

    #[test]
    fn restoring_and_running_equals_running_straight_through(settings in busy_settings(), seed: u64, pause in 0..60u64) {
        let mut straight = Simulation::new(&settings, seed).unwrap();
        straight.run_to(Cycle(pause));
        let mut restored = Simulation::restore(&settings, &straight.snapshot()).unwrap();
        prop_assert_eq!(restored.measure(), straight.measure());
        straight.run_to(Cycle(100));
        restored.run_to(Cycle(100));
        prop_assert_eq!(restored.snapshot(), straight.snapshot());
    }

    #[test]
    fn a_forged_snapshot_is_refused_or_gives_a_world_that_keeps_its_invariants(
        settings in busy_settings(), seed: u64, forgeries in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 25),
    ) {
        let mut world = Simulation::new(&settings, seed).unwrap();
        world.run_to(Cycle(10));
        for (at, byte) in forgeries {
            let mut bytes = world.snapshot().as_bytes().to_vec();
            *at.get_mut(&mut bytes) = byte;
            if let Ok(mut forged) = Simulation::restore(&settings, &Snapshot::from_bytes(bytes)) {
                forged.each_thing(|one| assert!(forged.profile(one.id).is_some()));
                forged.step();
                prop_assert_eq!(forged.check(), Ok(()));
            }
        }
    }
}

#[test]
fn live_stats_that_lag_behind_the_genome_are_noticed() {
    let mut world = scene(&["1"], [thing()]).build().0;
    world.world.query::<&mut Genome>().single_mut(&mut world.world).unwrap().base.lifespan += 1;
    assert_eq!(world.check().unwrap_err().fault, "the live stats of Thing 1 are out of date");
}
