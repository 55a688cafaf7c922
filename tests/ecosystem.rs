//! The default world and its scenarios, as wholes.

use tidepool::{Cycle, Kind, PRESETS, Simulation};
use tidepool_sim::{Account, Cause, Internal, settings::LinkSettings};

fn world(preset: &str, seed: u64) -> Simulation {
    Simulation::new(&tidepool::preset(preset).unwrap(), seed).unwrap()
}

#[test]
fn every_preset_and_scenario_keeps_its_invariants_and_all_its_kinds() {
    for (preset, _) in PRESETS {
        let mut world = world(preset, 1);
        let founded = world.population();
        for _ in 0..150 {
            world.step();
            assert_eq!(world.check(), Ok(()), "{preset}");
        }
        assert!(
            Kind::ALL.iter().all(|&kind| (founded.of(kind) > 0) == (world.population().of(kind) > 0)),
            "{preset}"
        );
    }
}

#[test]
fn in_its_first_ten_seconds_every_kind_of_the_default_world_breeds_and_is_eaten() {
    let mut world = world(PRESETS[0].0, 1);
    let founders = world.totals().founders;
    // The window opens at 48 cycles a second.
    world.run_to(Cycle(480));
    for &kind in Kind::ALL {
        assert!(
            world.specimens().any(|one| one.identity.kind == kind && one.identity.id.0 > founders),
            "{kind:?}"
        );
    }
    let flows: Vec<_> = world.ledger().flows().map(|flow| (flow.from, flow.to, flow.cause)).collect();
    let (protozoa, things, creatures) = (Account::Protozoa, Account::Things, Account::Creatures);
    for (prey, hunter) in [(protozoa, things), (protozoa, creatures), (things, creatures), (things, things)] {
        assert!(flows.contains(&(prey, hunter, Cause::Predation)), "{hunter:?} ate no {prey:?}");
    }
    assert_eq!([Cause::FreeBody, Cause::Overdraft].map(|cause| world.ledger().total(cause)), [0.0; 2]);
}

/// Protozoa do not age, so a world freezes if none of the founders that survive can breed.
#[test]
fn the_small_world_has_founders_enough_to_start_breeding() {
    for seed in 1..=12 {
        let mut world = world("small", seed);
        world.run_to(Cycle(1_000));
        let early = world.totals().births;
        world.run_to(Cycle(2_000));
        assert!(world.totals().births > early, "seed {seed}: {:?}", world.population());
    }
}

/// If a figure changes on purpose, raise `RULES_VERSION` and measure that kind's page again.
#[test]
fn the_single_kind_presets_have_no_links_and_keep_their_histories() {
    let history = |preset| {
        let mut world = world(preset, 2);
        assert_eq!(world.settings().links, LinkSettings::default());
        world.run_to(Cycle(2_000));
        let totals = world.totals();
        [totals.births, totals.deaths, totals.organism_steps]
    };
    assert_eq!(
        ["protozoa", "tsg", "creatures"].map(history),
        [[4_896, 3_182, 1_479_585], [5_547, 5_251, 997_129], [208, 236, 384_479]]
    );
}
