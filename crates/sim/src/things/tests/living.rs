//! Founders, the cost of living, death, and what an observer sees.

use std::collections::BTreeSet;

use super::*;
use crate::{Internal, SettingsError, Simulation};

fn founded(founders: u32, change: impl FnOnce(&mut Settings)) -> Result<Simulation, SettingsError> {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.things.founders) = (20, 20, founders);
    change(&mut settings);
    Simulation::new(&settings, 1)
}

#[test]
fn founders_are_grazers_on_plain_ground_that_face_any_way_and_can_reach_the_spawn_threshold() {
    let stage = Stage(founded(200, |s| (s.gack.wet_coverage, s.gack.bad_coverage) = (0.3, 0.2)).unwrap());
    let mut headings = BTreeSet::new();
    stage.0.each_thing(|one| {
        let live: Live = stage.part(one.id.0);
        assert_eq!((one.energy, one.traits.diet()), (Energy::whole(50), Diet::Grazer));
        assert_eq!(stage.0.ground()[stage.0.extent().index(one.cell)], Ground::Plain);
        assert!(live.can_spawn(live.hunger_limit));
        headings.insert(one.heading as u8);
    });
    assert_eq!((stage.population(), headings.len()), (200, 8));
}

#[test]
fn living_costs_a_base_and_each_factors_upkeep_times_its_cube() {
    let stage = scene(&["1"], [resting().with(Factor::Feed, 0.5).with(Factor::Life, 2.0)]).set(|s| {
        s.things.energy.living_cost = 0.1;
        (s.things.factors.feed.upkeep, s.things.factors.life.upkeep) = (2.0, 0.25);
    });
    assert_eq!(stage.step().energy(1), 97.65);
}

#[test]
fn by_default_every_factor_but_drift_raises_the_cost_of_living() {
    let cost =
        |factor, value| Live::of(&thing().with(factor, value).genome, &Settings::default()).living_cost;
    for &factor in Factor::ALL {
        assert_eq!(cost(factor, 0.3) > cost(factor, 0.2), factor != Factor::Drift, "{factor:?}");
    }
}

#[test]
fn hunters_pay_more_to_live_and_omnivores_most() {
    let specs = [resting(), hunter().doing(Action::Rest), resting().with(Factor::Thing, 1.0)];
    let stage = scene(&["123"], specs)
        .set(|s| (s.things.energy.hunting_cost, s.things.energy.omnivore_cost) = (1.0, 5.0))
        .step();
    assert_eq!([1, 2, 3].map(|id| stage.energy(id)), [100.0, 99.0, 94.0]);
}

#[test]
fn each_node_of_a_tree_can_be_given_a_cost() {
    let stage = scene(&["1"], [thing()]).set(|s| s.things.tree.node_cost = 0.5).step();
    assert_eq!((stage.energy(1), stage.0.measure().measure("mean_tree_size")), (91.5, 17.0));
}

#[test]
fn a_thing_whose_energy_reaches_zero_is_removed() {
    let stage = scene(&["1...."], [thing().energy(2.5)]).build().steps(2);
    assert_eq!(stage.energy(1), 0.5);
    let stage = stage.step();
    assert_eq!((stage.deaths(), stage.map().concat()), (vec![(1, DeathCause::Starvation)], ".....".into()));
    assert_eq!((stage.total(Cause::Moving), stage.total(Cause::Overdraft)), (2.5, 0.0));
}

#[test]
fn a_thing_dies_at_its_lifespan_times_life_factor() {
    for (factor, lifespan) in [(0.1, 60), (0.2025, 121)] {
        let stage = scene(&["1"], [resting().with(Factor::Life, factor)]).build().steps(lifespan - 1);
        assert_eq!(stage.population(), 1);
        let stage = stage.step();
        assert_eq!((stage.deaths(), stage.total(Cause::Decay)), (vec![(1, DeathCause::OldAge)], 100.0));
    }
}

#[test]
fn each_trait_is_on_only_above_the_threshold_of_its_own_factor() {
    let thresholds = TraitSettings {
        no_gack: 0.1,
        wet_gack: 0.2,
        dry_gack: 0.3,
        thing: 0.4,
        stuff: 0.5,
        fission: 0.6,
        fusion: 0.7,
    };
    let factors = [
        Factor::NoGack,
        Factor::WetGack,
        Factor::DryGack,
        Factor::Thing,
        Factor::Stuff,
        Factor::Fission,
        Factor::Fusion,
    ];
    for (tenths, (&one, own)) in (1..).zip(Trait::ALL.iter().zip(factors)) {
        let on = |value: f64| {
            let traits =
                Traits::of(&Factors::from_fn(|factor| if factor == own { value } else { 0.0 }), &thresholds);
            Trait::ALL.iter().copied().filter(|&any| traits.has(any)).collect::<Vec<_>>()
        };
        let threshold = f64::from(tenths) / 10.0;
        assert_eq!((on(threshold), on(threshold + 1e-6)), (vec![], vec![one]));
    }
}

#[test]
fn names_follow_from_the_seed_and_the_id_and_seldom_repeat() {
    let names: BTreeSet<String> = (1..=1000).map(|id| lineage::name(1, OrganismId(id))).collect();
    assert!(names.len() >= 998);
    assert!(
        names
            .iter()
            .all(|name| name.split(['a', 'e', 'i', 'o', 'u']).all(|consonants| consonants.len() <= 2))
    );
    assert_ne!(lineage::name(1, OrganismId(1)), lineage::name(2, OrganismId(1)));
    assert_eq!(
        scene(&["1"], [thing()]).step().0.profile(OrganismId(1)).unwrap().name,
        lineage::name(1, OrganismId(1))
    );
}

#[test]
fn the_inspector_shows_base_and_live_stats_and_every_factor_and_trait() {
    let spec = thing().with(Factor::Speed, 1.5).with(Factor::Life, 0.5).with(Factor::Spawn, 2.0);
    let stage = scene(&["1"], [spec]).step();
    for (section, label, value) in [
        ("Base stats", "Speed", "1.00"),
        ("Live stats", "Speed", "1.50, wet 0.50"),
        ("Live stats", "Cost of a cell", "2.0, dry 4.0"),
        ("Base stats", "Lifespan", "600"),
        ("Live stats", "Lifespan", "300"),
        ("Base stats", "Spawn threshold", "250"),
        ("Live stats", "Spawns above", "125"),
        ("Live stats", "Diet", "grazer, sated"),
        ("Traits", "StuffTrait", "yes"),
        ("Traits", "ThingTrait", "no"),
        ("Lineage", "Born", "as a founder"),
    ] {
        assert_eq!(stage.fact(1, section, label), value);
    }
    for &factor in Factor::ALL {
        let value = stage.part::<Genome>(1).factors.get(factor);
        assert_eq!(stage.fact(1, "Factors", factor.name()), format!("{value:.2}"));
    }
    assert_eq!((Factor::ALL.len(), Trait::ALL.len()), (14, 7));
}

#[test]
fn history_counts_things_by_diet_and_averages_their_factors() {
    let omnivore = || thing().with(Factor::Thing, 1.0);
    let specs = [thing(), thing(), thing(), hunter(), omnivore(), omnivore()];
    let row = scene(&["123456"], specs).build().0.measure();
    let names = ["grazers", "hunters", "omnivores", "fasting", "mean_thing_factor"];
    assert_eq!(names.map(|name| row.measure(name)), [3.0, 1.0, 2.0, 0.0, 0.5]);
}

#[test]
fn a_world_without_things_saves_and_charts_none() {
    let world = founded(0, |_| ()).unwrap().world;
    assert_eq!((crate::things::save(&world).len(), crate::things::charts(&world).len()), (0, 0));
}

#[test]
fn impossible_settings_name_their_key_and_cause() {
    let cases: [(fn(&mut Settings), &str); 7] = [
        (|s| s.gack.wet_coverage = 0.99, "`things.founders`: 10 need a cell of plain ground each, but"),
        (|s| s.things.founders = 401, "`things.founders`: 401 need a cell each"),
        (
            |s| s.things.factors.life.min = 3.0,
            "`things.factors.life.min`: 3 is above `things.factors.life.max`",
        ),
        (|s| s.things.factors.spin.founder_min = 0.9, "`things.factors.spin.founder_min`: 0.9 is above"),
        (
            |s| s.things.factors.feed.max = 1.5,
            "`things.factors.feed.max`: 1.5 is too high; FeedFactor is at most 1",
        ),
        (|s| s.things.base.energy = 501.0, "`things.base.energy`: 501 is above `things.energy.max`"),
        (|s| s.things.tree.max_nodes = 16, "`things.tree.max_nodes`: 16 is too few"),
    ];
    for (change, expected) in cases {
        let error = founded(10, change).err().unwrap().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
