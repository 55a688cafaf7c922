//! The flat files of the original Protozoa.

use super::{assert_refused, load, settings};
use crate::{
    Settings,
    config::{
        load::Loaded,
        original::{self, Meaning},
    },
};

#[test]
fn a_flat_file_of_the_original_maps_onto_our_keys() {
    let text = r#"{"grid_units_wide": 90, "health_change_from_moving": -0.5, "max_ph_tolerance_range": 2, "seed": 12}"#;
    let Loaded { settings, seed, warnings } = load(text).unwrap();
    let protozoa = &settings.protozoa;
    assert_eq!((settings.world.width, protozoa.founders, seed, warnings.len()), (90, 800, Some(12), 0));
    assert_eq!((protozoa.energy.move_cost, protozoa.traits.max_ph_tolerance), (0.5, 2.0));
    assert_eq!(load(r#"{"seed": 0}"#).unwrap().seed, None);
}

#[test]
fn keys_of_earlier_and_later_versions_are_honoured() {
    for (theirs, ours) in [
        ("health_change_inflicted_by_attack: 7", "protozoa.energy.attack_damage: 7"),
        ("health_change_inflicted_by_attack: -7", "protozoa.energy.attack_damage: 7"),
        ("ph_tolerance: 0.25", "protozoa.traits: (min_ph_tolerance: 0.25, max_ph_tolerance: 0.25)"),
        (
            "chance_to_mutate_decision_tree: 0.3",
            "protozoa.tree: (min_mutation_chance: 0.3, max_mutation_chance: 0.3)",
        ),
        ("ideal_ph_range: 9", "protozoa.traits: (min_ideal_ph: 0.5, max_ideal_ph: 9.5)"),
        ("max_chemosynthesis_gain: 0.2", "protozoa.energy.chemosynthesis: 0.2"),
        ("initial_ph: 4", "ph: (min_initial: 4, max_initial: 4)"),
        ("max_organism_ph_effect: 0.2", "protozoa.traits.max_ph_effect: 0.2"),
        ("health_change_from_being_idle: 0.2", "protozoa.energy.chemosynthesis: 0.2"),
        ("health_change_from_unhealthy_ph: -0.2", "protozoa.energy.ph_cost: 0.2"),
    ] {
        let loaded = load(format!("({theirs})")).unwrap();
        assert_eq!(
            (loaded.settings, loaded.warnings),
            (settings(format!("({ours})")), Vec::new()),
            "{theirs}"
        );
    }
}

#[test]
fn of_two_keys_for_one_setting_the_newer_counts_in_either_order_and_the_other_is_named() {
    let (older, newer) = (r#""max_ph_tolerance": 9"#, r#""max_ph_tolerance_range": 5"#);
    for text in [format!("{{{older}, {newer}}}"), format!("{{{newer}, {older}}}")] {
        let loaded = load(text).unwrap();
        assert_eq!(loaded.settings.protozoa.traits.max_ph_tolerance, 5.0);
        assert_eq!(
            loaded.warnings,
            [
                "my.file: ignored max_ph_tolerance: `max_ph_tolerance_range` gives `protozoa.traits.max_ph_tolerance`"
            ]
        );
    }
}

#[test]
fn damage_beyond_our_range_is_the_most_and_says_so() {
    let loaded = load(r#"{"health_change_inflicted_by_attack": 650}"#).unwrap();
    assert_eq!(loaded.settings.protozoa.energy.attack_damage, 100.0);
    assert!(loaded.warnings[0].contains("`health_change_inflicted_by_attack` is taken as 100"));
    assert_refused(r#"{"health_change_inflicted_by_attack": Infinity}"#, &["not a finite number"]);
}

#[test]
fn every_key_without_effect_is_named_with_what_to_use() {
    let ignored = original::all().filter(|(_, meaning)| matches!(meaning, Meaning::Ignored(_)));
    for (key, _) in ignored {
        let loaded = load(format!("({key}: 1)")).unwrap();
        assert_eq!(loaded.settings, settings("()"));
        assert!(loaded.warnings[0].starts_with(&format!("my.file: ignored {key}: ")), "{key}");
    }
    let text = "(use_pools: false, max_lifespan: 9, pool_widht: 5, shell_mult: 1, scores: [2])";
    assert_eq!(
        load(text).unwrap().warnings,
        [
            "my.file: ignored max_lifespan: Protozoa do not age; the nearest is --set protozoa.death_rate=CHANCE",
            "my.file: ignored pool_widht: did you mean `pool_width`?",
            "my.file: ignored shell_mult, scores: Tidepool has no such rule",
        ]
    );
}

#[test]
fn faults_in_a_flat_file_quote_its_own_keys_and_signs() {
    assert_refused(r#"{"max_food_value": 3}"#, &["`min_food_value`", "above `max_food_value`"]);
    assert_refused(r#"{"seed": 5, "world": {"width": 50}}"#, &["`seed`", "--seed"]);
    assert_refused(r#"{"min_ideal_ph": 7, "max_ideal_ph": 3}"#, &["`min_ideal_ph`", "above `max_ideal_ph`"]);
    assert_refused(r#"{"health_change_from_moving": 1}"#, &["`health_change_from_moving`", "from -100 to 0"]);
    assert_refused(r#"{"ideal_ph_range": 11}"#, &["`ideal_ph_range`", "from 0 to 10"]);
    assert_refused(
        r#"{"use_pools": true, "world": {"width": 5}}"#,
        &["`use_pools`", "mixed", "`world.width`", "use `world.pools.enabled`"],
    );
}

#[test]
fn every_key_of_the_original_has_one_meaning_and_every_setting_that_it_names_exists() {
    let ours = Vec::from_iter(Settings::default().list().into_iter().map(|setting| setting.key));
    for (rank, (key, meaning)) in original::all().enumerate() {
        assert_eq!(original::rank(key), Some(rank), "{key}");
        let advised = match meaning {
            Meaning::Ignored(why) => why.split_once("--set ").and_then(|(_, set)| set.split('=').next()),
            _ => None,
        };
        for named in meaning.ours().iter().copied().chain(advised) {
            assert!(ours.iter().any(|key| key == named), "{named}");
        }
    }
}
