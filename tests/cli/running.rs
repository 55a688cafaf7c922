//! Headless runs, trials and their flags.

use serde_json::json;

use super::*;

#[test]
fn a_summary_has_the_fields_of_the_contract_and_its_counts_add_up() {
    let summary = Sandbox::new().json("--headless --config protozoa --seed 0 --cycles 200 --no-record");
    let keys: Vec<&str> = summary.as_object().unwrap().keys().map(String::as_str).collect();
    let expected =
        "seed cycles ended hash population species food stuff births deaths organism_steps seconds replay";
    assert_eq!(keys.join(" "), expected);
    assert_eq!(
        [&summary["seed"], &summary["cycles"], &summary["ended"]],
        [&json!(0), &json!(200), &json!("cycle_limit")]
    );
    let alive = 800 + summary["births"].as_u64().unwrap() - summary["deaths"].as_u64().unwrap();
    assert_eq!(summary["population"], json!({"protozoa": alive, "things": 0, "creatures": 0}));
    assert_eq!(summary["replay"], Value::Null);
}

#[test]
fn zero_cycles_give_the_initial_world_and_one_cycle_steps_each_founder_once() {
    let [none, one] =
        [0, 1].map(|cycles| Sandbox::new().json(&format!("--headless {SMALL} --cycles {cycles}")));
    assert_eq!(
        [&none["population"]["protozoa"], &none["organism_steps"], &one["organism_steps"]],
        [SMALL_FOUNDERS, 0, SMALL_FOUNDERS]
    );
}

#[test]
fn a_headless_run_stops_at_ten_thousand_cycles_by_default() {
    let few = "--config protozoa --set world.width=20 --set world.height=20 --set protozoa.founders=100 --set protozoa.max_population=5";
    assert_eq!(Sandbox::new().json(&format!("--headless --seed 1 {few}"))["cycles"], 10_000);
}

#[test]
fn the_readable_summary_tells_the_same_story() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("--headless {SMALL} --cycles 100"));
    let ran = sandbox.run(&format!("--headless {SMALL} --cycles 100")).succeeded();
    let alive = format!("{} Protozoa", summary["population"]["protozoa"]);
    for phrase in ["Seed 1 ran to cycle 100", &alive, summary["hash"].as_str().unwrap(), "protozoa_last.pzr"]
    {
        assert!(ran.out.contains(phrase), "{}", ran.out);
    }
    assert_eq!(ran.err, "", "there is no progress bar off a terminal");
}

#[test]
fn without_a_seed_one_is_drawn_and_printed_and_repeats_the_run() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("--headless --cycles 20 --json").succeeded();
    let drawn = ran.json().remove(0);
    assert!(ran.err.contains(&format!("--seed {}", drawn["seed"])));
    assert_eq!(
        sandbox.json(&format!("--headless --cycles 20 --seed {}", drawn["seed"]))["hash"],
        drawn["hash"]
    );
}

#[test]
fn each_trial_equals_the_single_run_of_its_seed_and_they_print_in_order() {
    let sandbox = Sandbox::new();
    let run = "--headless --config small --cycles 150";
    let trials =
        sandbox.run(&format!("{run} --seed 18446744073709551614 --trials 4 --threads 3 --json")).succeeded();
    let singles =
        [u64::MAX - 1, u64::MAX, 0, 1].map(|seed| outcome(sandbox.json(&format!("{run} --seed {seed}"))));
    assert_eq!(trials.json().into_iter().map(outcome).collect::<Vec<_>>(), singles);
}

#[test]
fn the_originals_spellings_work() {
    let sandbox = Sandbox::new();
    let ours = outcome(sandbox.json("--headless --seed 2 --cycles 30 --config small"));
    for flags in [
        "-headless -seed=2 -cycles=30 -config=small",
        "-headless=true -seed 2 -cycles 30 -config small -trials=1 -resume=true -debug=false",
    ] {
        assert_eq!(outcome(sandbox.json(flags)), ours);
    }
    assert_eq!(sandbox.run("-dump-config").out, sandbox.run("--dump-config json").succeeded().out);
}

#[test]
fn the_originals_other_flags_are_honoured_or_named_with_what_to_use() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("-headless {SMALL} -cycles=9 -checkpoint=a.pzr -checkpoint-interval=3"));
    assert_eq!(sandbox.json("inspect a.pzr")["snapshots"], 4);
    sandbox.run("-checkpoint-interval=0").exited(2, &["--checkpoint-interval"]);
    for flags in ["-restore=a.pzr", "-headless -restore a.pzr", "--restore a.pzr"] {
        sandbox.run(flags).exited(2, &["-restore", "tidepool continue FILE", "--replay FILE"]);
    }
    sandbox.run("-animation-test").exited(2, &["-animation-test", "the original"]);
    sandbox.run("-headles").exited(2, &["'--headles'", "'--headless'"]);
}

#[test]
fn two_files_for_one_flag_are_refused_and_no_other_repeat_is_silent() {
    let sandbox = Sandbox::new();
    for (flags, flag) in [
        ("--headless --config small --config tsg", "--config"),
        ("-config=small -dump-config -config tsg", "--config"),
        ("--headless --checkpoint a.pzr --checkpoint b.pzr", "--checkpoint"),
        ("--replay a.pzr --replay b.pzr", "--replay"),
        ("continue a.pzr --cycles 1 --checkpoint b.pzr --checkpoint c.pzr", "--checkpoint"),
        ("body --out a.png --out=b.png", "--out"),
    ] {
        sandbox.run(flags).exited(2, &[&format!("{flag} is given twice")]);
    }
    assert_eq!(sandbox.files(), [""; 0]);
    let run = format!("--headless {SMALL} --cycles 1 --json");
    let overridden =
        sandbox.run(&format!("{run} --seed=2")).exited(0, &["--seed is given twice, so 2 overrides 1"]);
    assert_eq!(overridden.json()[0]["seed"], 2);
    sandbox.run("--threads 1 body --threads 2 --seed 1").exited(0, &["--threads is given twice"]);
    assert_eq!(
        sandbox.run(&format!("{run} {run} --set world.width=90 --set world.height=70")).succeeded().err,
        ""
    );
}

#[test]
fn debug_gives_no_rate_when_no_cycle_ran() {
    for world in ["--config empty --seed 1".into(), format!("{SMALL} --cycles 0")] {
        let ran = Sandbox::new().run(&format!("--headless {world} --debug")).exited(0, &["no cycle ran"]);
        assert!(!ran.err.contains("cycles/s") && !ran.err.contains("a cycle"), "{ran:?}");
    }
}

#[test]
fn debug_shows_memory_and_the_time_of_each_phase() {
    Sandbox::new()
        .run(&format!("-headless {SMALL} -cycles 5 -debug=true"))
        .exited(0, &["Diffuse", "Resolve", "Memory"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_in_one_line_and_runs_headless() {
    let ran = Sandbox::new().run(&format!("{SMALL} --cycles 5 --json")).exited(0, &["display", "headless"]);
    assert_eq!((ran.err.lines().count(), &ran.json()[0]["cycles"]), (1, &json!(5)));
}

#[test]
fn extinction_ends_a_run_with_success() {
    let summary = Sandbox::new()
        .json(&format!("--headless {SMALL} --cycles unlimited --set protozoa.energy.chemosynthesis=0"));
    assert_eq!((&summary["ended"], &summary["population"]["protozoa"]), (&json!("extinct"), &json!(0)));
}

#[test]
fn a_world_of_one_cell_ends_cleanly() {
    let tiny = "--config protozoa --set world.width=1 --set world.height=1 --set protozoa.founders=1";
    let ran = Sandbox::new()
        .run(&format!("--headless --seed 0 --trials 30 --cycles 300 --json {tiny}"))
        .succeeded();
    let endings: Vec<Value> = ran.json().iter().map(|summary| summary["ended"].clone()).collect();
    assert!(
        endings.len() == 30 && endings.contains(&json!("extinct")) && endings.contains(&json!("cycle_limit"))
    );
}

#[test]
fn bad_flags_exit_with_2_and_name_the_flag() {
    Sandbox::new().run("--headless --checkpoint runs/").exited(2, &["--checkpoint", "name a file"]);
    for flags in [
        "--seed -1",
        "--seed 1.5",
        "--cycles soon",
        "--trials 0",
        "--trials 100001",
        "--threads 0",
        "--dump-config=xml",
        "--nope",
    ] {
        Sandbox::new()
            .run(&format!("--headless {flags}"))
            .exited(2, &[flags.split([' ', '=']).next().unwrap()]);
    }
    Sandbox::new()
        .run("--headless --no-record --checkpoint a.pzr")
        .exited(2, &["--no-record", "--checkpoint"]);
}

#[test]
fn json_and_threads_go_before_a_subcommand_too_and_the_flags_of_a_run_do_not() {
    let sandbox = Sandbox::new();
    let after = sandbox.json("body --seed 3 --threads 1");
    for flags in ["--json --threads 1 body --seed 3", "-threads=1 -json body -seed 3"] {
        assert_eq!(sandbox.run(flags).succeeded().json(), std::slice::from_ref(&after));
    }
    sandbox.run("--seed 3 body").exited(2, &["--seed cannot come before `body`"]);
    sandbox.run("--json --headless verify a.pzr").exited(2, &["--headless cannot come before `verify`"]);
}

#[test]
fn completions_cover_flags_and_subcommands() {
    let script = Sandbox::new().run("completions bash").succeeded().out;
    assert!(script.contains("--checkpoint") && script.contains("verify"));
}
