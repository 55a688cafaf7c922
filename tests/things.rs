//! Things, Stuff and Gack as a user meets them: through the binary and the preset.

use std::process::{Command, Output};

use serde_json::Value;
use tidepool::{Cycle, PRESETS, Settings, Simulation};
use tidepool_sim::{config::Loader, things::Factor};

const PRESET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/settings/tsg.ron");

fn tidepool(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tidepool")).args(arguments).output().unwrap()
}

/// A headless run of the preset. `flags` is split at spaces, and `more` is not.
fn run(flags: &str, more: &[&str]) -> Output {
    let start = ["--headless", "--json", "--config", PRESET, "--seed", "3"];
    tidepool(&[&start, &flags.split(' ').collect::<Vec<_>>()[..], more].concat())
}

fn json(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn preset() -> Settings {
    Loader::file(PRESETS, PRESET, &std::fs::read(PRESET).unwrap()).unwrap().finish().unwrap().settings
}

#[test]
fn the_thread_count_never_changes_a_crowd_large_enough_to_be_split() {
    let crowd = "--no-record --cycles 40 --set world.width=400 --set world.height=300 --set things.founders=9000 \
                 --set things.base.energy=240 --set things.factors.thing.founder_max=0.55 --threads";
    let [one, two, four] = ["1", "2", "4"].map(|threads| json(run(crowd, &[threads])));
    assert!(
        one["population"]["things"].as_u64() > Some(4096) && one["births"].as_u64() > Some(1000),
        "{one}"
    );
    assert_eq!([&two["hash"], &four["hash"]], [&one["hash"]; 2]);
}

#[test]
fn a_recording_verifies_and_seeking_finds_what_a_straight_run_does() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tsg.pzr");
    let file = path.to_str().unwrap();
    let recorded = json(run("--cycles 600 --checkpoint", &[file]));
    assert!(recorded["births"].as_u64() > Some(0) && recorded["stuff"].as_u64() > Some(0), "{recorded}");
    assert!(tidepool(&["verify", file]).status.success());

    let mut straight = Simulation::new(&preset(), 3).unwrap();
    for cycle in [0, 249, 250, 437, 600] {
        straight.run_to(Cycle(cycle));
        let sought = json(tidepool(&["inspect", file, "--json", "--cycle", &cycle.to_string()]));
        assert_eq!(sought["hash"], straight.hash().to_string(), "cycle {cycle}");
    }
    assert_eq!(recorded["hash"], straight.hash().to_string());
}

#[test]
fn the_preset_thrives_with_fission_fusion_predation_and_mutation() {
    let mut world = Simulation::new(&preset(), 1).unwrap();
    world.run_to(Cycle(1_500));
    let early = world.measure();
    world.run_to(Cycle(2_500));
    let late = world.measure();
    world.check().unwrap();
    assert!(late.population.things > 200 && late.population.total() == late.population.things);
    for measure in ["plain_stuff", "wet_stuff", "dry_stuff"] {
        assert!(late.measure(measure) > 1_000.0, "{measure}");
    }
    for event in ["fission_births", "fusion_births", "things_eaten", "things_jumbled"] {
        assert!(late.measure(event) > early.measure(event), "{event}");
    }
}

#[test]
fn a_wet_map_selects_a_higher_wet_gack_factor_than_a_dry_one() {
    let tolerance = |wet: f64, dry: f64, seed: u64| {
        let mut settings = preset();
        (settings.world.width, settings.world.height, settings.things.founders) = (70, 60, 80);
        (settings.gack.wet_coverage, settings.gack.dry_coverage) = (wet, dry);
        let mut world = Simulation::new(&settings, seed).unwrap();
        world.run_to(Cycle(2_000));
        assert!(world.population().things > 0);
        world.measure().measure(Factor::WetGack.measure())
    };
    for seed in 1..=3 {
        let (wet, dry) = (tolerance(0.7, 0.05, seed), tolerance(0.05, 0.7, seed));
        assert!(wet > dry + 0.1, "seed {seed}: {wet} on the wet map and {dry} on the dry one");
    }
}

#[test]
fn impossible_settings_get_an_error_that_names_the_key_and_the_cause() {
    for (setting, cause) in [
        ("gack.wet_coverage=0.9", "covers 110.6% of the ground"),
        ("gack.dry_coverage=1.5", "use a number from 0 to 1"),
        ("stuff.coverage=101", "use a number from 0 to 1"),
        ("gack.wet_coverage=0.794", "200 need a cell of plain ground each"),
        ("things.factors.speed.min=4", "is above `things.factors.speed.max`"),
        ("things.factors.feed.max=1.2", "FeedFactor is at most 1"),
    ] {
        let output = run("--no-record --set", &[setting]);
        let (error, key) = (String::from_utf8_lossy(&output.stderr), setting.split('=').next().unwrap());
        assert_eq!(output.status.code(), Some(2), "{error}");
        assert!(error.contains(key) && error.contains(cause), "{error}");
    }
}
