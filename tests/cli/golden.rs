//! Files that a version wrote or read, which every later version must open whole.
//! tests/golden/README.md says how they were made. Never change them to make a test pass.

use std::path::Path;

use serde_json::json;
use tidepool::RULES_VERSION;

use super::*;

/// A sandbox with a copy of one of the folders of 0.1.0, and what is expected of it.
fn golden(folder: &str) -> (Sandbox, Value) {
    copy_of(&format!("v1/{folder}"))
}

fn copy_of(folder: &str) -> (Sandbox, Value) {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            match entry.path().is_dir() {
                true => copy(&entry.path(), &to.join(entry.file_name())),
                false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(folder), sandbox.0.path());
    let expected = serde_json::from_slice(&sandbox.read("expected.json")).unwrap();
    (sandbox, expected)
}

/// Later versions may add fields.
#[track_caller]
fn assert_has(actual: &Value, expected: &Value, place: &str) {
    match expected {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| assert_has(&actual[key], it, &format!("{place}.{key}")));
        }
        Value::Array(items) => {
            assert_eq!(actual.as_array().map(Vec::len), Some(items.len()), "{place}");
            items
                .iter()
                .enumerate()
                .for_each(|(at, it)| assert_has(&actual[at], it, &format!("{place}[{at}]")));
        }
        _ => assert_eq!(actual, expected, "{place}"),
    }
}

fn export(sandbox: &Sandbox, arguments: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("export {arguments} --format json")).succeeded().out).unwrap()
}

/// Version 0.1.0 gave as `mean_size` what is now `mean_size_in_ledger_units`.
fn assert_history_is_whole(sandbox: &Sandbox, file: &str, mut expected: Value) {
    let history = export(sandbox, &format!("{file} history"));
    for (row, expected) in history.as_array().unwrap().iter().zip(expected.as_array_mut().unwrap()) {
        let stored = expected.as_object_mut().unwrap().remove("mean_size").unwrap();
        let kept =
            row.get("mean_size_in_ledger_units").filter(|it| !it.is_null()).unwrap_or(&row["mean_size"]);
        // The last row was never stored.
        assert!(*kept == stored || row["cycle"] == 250, "{file}: {row}");
        if [0, 200, 250].iter().any(|cycle| row["cycle"] == *cycle) {
            let living = export(sandbox, &format!("{file} organisms --cycle {}", row["cycle"]));
            let sizes =
                Vec::from_iter(living.as_array().unwrap().iter().map(|it| it["size"].as_f64().unwrap()));
            let total = row["mean_size"].as_f64().map(|mean| mean * sizes.len() as f64);
            assert!(
                total.map_or(sizes.is_empty(), |it| (it - sizes.iter().sum::<f64>()).abs() < 1e-6),
                "{file}: {row}"
            );
        }
        assert!(row["things"] != 0 || row["mean_speed_factor"].is_null(), "{file}: {row}");
    }
    assert_has(&history, &expected, file);
}

const OTHER_RULES: [&str; 2] = ["cannot be recomputed", "rules version 1"];

#[test]
fn golden_recordings_give_their_snapshots_history_and_lineage() {
    let (sandbox, expected) = golden("recordings");
    for (file, expected) in expected.as_object().unwrap() {
        for moment in expected["moments"].as_array().unwrap().iter().filter(|it| it["cycle"] != 137) {
            assert_has(&sandbox.json(&format!("inspect {file} --cycle {}", moment["cycle"])), moment, file);
        }
        assert_eq!(sandbox.json(&format!("inspect {file} --cycle 0"))["rules_version"], 1);
        assert_history_is_whole(&sandbox, file, expected["history"].clone());
        let lives = export(&sandbox, &format!("{file} phylogeny"));
        assert_eq!(lives.as_array().unwrap().len(), expected["lives"], "{file}");
    }
}

#[test]
fn no_command_passes_todays_rules_off_as_a_golden_run() {
    let (sandbox, _) = golden("recordings");
    let before = sandbox.files();
    for command in ["inspect edited.pzr", "export edited.pzr organisms", "render edited.pzr --out a.png"] {
        let ran = sandbox.run(&format!("{command} --cycle 137")).exited(1, &OTHER_RULES);
        assert!(ran.out.is_empty() && ran.err.contains("snapshots are of cycles 0 and 200"), "{ran:?}");
    }
    let verify = sandbox.run("verify edited.pzr --json").exited(1, &OTHER_RULES);
    assert!(verify.out.is_empty() && verify.err.contains("checksums and snapshots are sound"), "{verify:?}");
    for cycles in ["", "--cycles 0", "--cycles 137"] {
        let replay = format!("--headless --replay edited.pzr {cycles}");
        assert_eq!(sandbox.run(&replay).exited(1, &["cannot be run again", "rules version 1"]).out, "");
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_continued_golden_recording_keeps_its_past_and_says_which_rules_each_cycle_ran_under() {
    let (sandbox, expected) = golden("recordings");
    let rules = json!([{"from": 0, "rules_version": 1}, {"from": 251, "rules_version": RULES_VERSION}]);
    for (file, expected) in expected.as_object().unwrap() {
        let further = sandbox.json(&format!("continue {file} --cycles 4 --checkpoint a-{file}"));
        sandbox.json(&format!("continue a-{file} --cycles 6 --checkpoint b-{file}"));
        let at = |cycle: u64| sandbox.json(&format!("inspect b-{file} --cycle {cycle}"));
        assert_eq!([&at(250)["hash"], &at(254)["hash"]], [&expected["moments"][2]["hash"], &further["hash"]]);
        assert_eq!(at(253)["rules"], rules);
        sandbox.run(&format!("inspect b-{file} --cycle 249")).exited(1, &OTHER_RULES);
        sandbox.run(&format!("verify b-{file}")).exited(1, &["up to 250 cannot", "ran again as stored"]);
    }
}

#[test]
fn a_golden_recording_that_was_cut_short_opens_and_goes_on_at_its_last_snapshot() {
    let (sandbox, expected) = golden("recordings");
    let whole = sandbox.read("edited.pzr");
    let last_snapshot = whole.windows(12).position(|bytes| bytes == b"SNAP\xfa\0\0\0\0\0\0\0").unwrap();
    sandbox.write("cut.pzr", &whole[..last_snapshot]);
    let (cut, stored) = (sandbox.json("inspect cut.pzr"), &expected["edited.pzr"]["moments"][1]);
    assert_has(&cut, &json!({"last_cycle": 250, "cycle": 200, "hash": stored["hash"]}), "cut.pzr");
    sandbox.run("continue cut.pzr --cycles 10 --checkpoint more.pzr").exited(0, &["snapshot, of cycle 200"]);
    sandbox.run("verify more.pzr").exited(1, &["up to 200 cannot", "up to 210, ran again as stored"]);

    sandbox.write("bare.pzr", &whole[..whole.windows(4).position(|tag| tag == b"SNAP").unwrap()]);
    assert_has(&sandbox.json("inspect bare.pzr"), &json!({"seed": 1, "snapshots": 0, "hash": null}), "bare");
    sandbox.run("continue bare.pzr --cycles 1 --checkpoint more.pzr").exited(1, &["holds no snapshot"]);
}

#[test]
fn golden_recordings_of_species_give_their_snapshots_history_and_lineage() {
    let (sandbox, expected) = copy_of("species");
    for (file, expected) in expected.as_object().unwrap() {
        for moment in expected["moments"].as_array().unwrap() {
            assert_has(&sandbox.json(&format!("inspect {file} --cycle {}", moment["cycle"])), moment, file);
        }
        assert_has(&export(&sandbox, &format!("{file} history")), &expected["history"], file);
        let lives = export(&sandbox, &format!("{file} phylogeny"));
        for (species, count) in expected["lives"].as_object().unwrap() {
            assert_eq!(
                lives.as_array().unwrap().iter().filter(|it| it["species"] == *species).count(),
                *count
            );
        }
    }
}

#[test]
fn every_preset_has_a_golden_recording() {
    let folders = [golden("recordings").1, copy_of("species").1];
    let is_missing = |name: &&str| folders.iter().all(|expected| expected[format!("{name}.pzr")].is_null());
    assert_eq!(Vec::from_iter(tidepool::PRESETS.iter().map(|&(name, _)| name).filter(is_missing)), [""; 0]);
}

/// Their runs were of other rules, so it is their values that are compared.
#[test]
fn golden_settings_keep_their_values_and_still_run() {
    let ((sandbox, expected), (recordings, _)) = (golden("settings"), golden("recordings"));
    for file in expected.as_object().unwrap().keys() {
        let summary = sandbox.json(&format!("--headless --no-record --seed 1 --cycles 150 --config {file}"));
        assert!(summary["cycles"] == 150 && summary["organism_steps"] != 0, "{file}: {summary}");
    }
    let dump = |file: &str, format: &str| {
        sandbox.run(&format!("--config {file} --dump-config={format}")).succeeded().out
    };
    let values = |file: &str| serde_json::from_str::<Value>(&dump(file, "json")).unwrap();
    assert_has(
        &values("dumped.json"),
        &serde_json::from_slice(&sandbox.read("dumped.json")).unwrap(),
        "json",
    );

    let (then, now) = (String::from_utf8(sandbox.read("dumped.ron")).unwrap(), dump("dumped.ron", "ron"));
    let mut now = now.lines();
    for line in then.lines().filter(|line| !line.trim_start().starts_with("//")) {
        assert!(
            now.any(|it| it.trim_end_matches(',') == line.trim_end_matches(',')),
            "dumped.ron has lost {line}"
        );
    }

    let (mut edited, recorded) = (values("edited.ron"), recordings.json("inspect edited.pzr"));
    // The name of a genome has since become its strain.
    for list in ["founders", "interventions"] {
        let placings = edited[list].as_array_mut().unwrap().iter_mut().filter(|it| it["strain"].is_string());
        placings
            .for_each(|it| it.as_object_mut().unwrap().retain(|key, _| key != "strain" && key != "species"));
    }
    for list in ["founders", "interventions"] {
        assert!(edited[list].is_array() && edited[list] == recorded["settings"][list], "{list}");
    }
    let original = json!({
        "world": {"width": 40, "height": 32},
        "protozoa": {"founders": 120, "max_population": 500, "energy": {"chemosynthesis": 0.05}},
    });
    assert_has(&values("original.json"), &original, "original.json");
}

#[test]
fn golden_genomes_load_as_the_very_genomes_that_were_saved() {
    let (sandbox, expected) = golden("genomes");
    for (file, expected) in expected.as_object().unwrap() {
        sandbox.write("one.ron", format!(r#"(preset: "empty", founders: [(genome: "{file}", count: 1)])"#));
        sandbox.json("--headless --seed 1 --cycles 0 --config one.ron --checkpoint one.pzr");
        assert_has(&export(&sandbox, "one.pzr organisms")[0], expected, file);
    }
}

#[test]
fn a_golden_sweep_gives_its_report_and_is_never_mixed_with_todays_runs() {
    let (sandbox, expected) = golden("sweep");
    let results = |folder: &str| {
        let mut table = csv::Reader::from_path(sandbox.path(folder).join("results.csv")).unwrap();
        let rows = table.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
        serde_json::to_value(Vec::from_iter(rows)).unwrap()
    };
    let report = |folder: &str| sandbox.run(&format!("report {folder} --out -")).succeeded().out;
    let figures =
        ["population</td><td>0.0</td><td></td><td>37<", "mean_size</td><td>1.0</td><td></td><td>11.1<"];
    let page = report("done");
    for phrase in figures.into_iter().chain(["A golden sweep", "of rules version 1", "cycle_limit: 4"]) {
        assert!(page.contains(phrase) && !page.contains(" of the runs "), "{phrase}");
    }

    sandbox.json("sweep plan.ron --out afresh");
    std::fs::copy(sandbox.path("afresh/runs/1.json"), sandbox.path("new.json")).unwrap();
    std::fs::copy(sandbox.path("done/runs/0.json"), sandbox.path("afresh/runs/0.json")).unwrap();
    sandbox.run("sweep plan.ron --out afresh").exited(0, &["runs to do: 1"]);
    let todays = json!({"rules_version": RULES_VERSION.to_string()});
    assert_has(&results("afresh"), &vec![todays; 4].into(), "afresh");

    std::fs::remove_file(sandbox.path("done/histories/0.csv")).unwrap();
    sandbox.write("done/runs/1.json", sandbox.read("new.json"));
    sandbox.run("sweep plan.ron --out done").exited(2, &["rules version 1", "name a new folder"]);
    assert_has(&results("done"), &expected, "done");
    let page = report("done");
    for phrase in ["cycle_limit: 3", "1 of the runs are left out", "1 of the runs are counted although"] {
        assert!(page.contains(phrase), "{phrase}");
    }
}

#[test]
fn a_golden_sweep_of_treatments_gives_its_report() {
    let (sandbox, expected) = copy_of("lab");
    let page = sandbox.run("report done --out -").succeeded().out;
    for phrase in expected["report"].as_array().unwrap() {
        assert!(page.contains(phrase.as_str().unwrap()), "{phrase}");
    }
    assert!(!page.contains(" of the runs "), "some are left out");
}

#[test]
fn a_golden_run_gives_each_timeline_with_its_name_edits_and_last_world() {
    let (sandbox, expected) = copy_of("lab");
    let file = Box::new(std::io::Cursor::new(sandbox.read("timelines.pzr")));
    let mut player = tidepool_replay::Player::replay(<tidepool::Recording>::open(file).unwrap()).unwrap();
    let timelines = Vec::from_iter(player.timelines().iter().map(|it| it.id())).into_iter().map(|id| {
        player.switch(id);
        player.seek(player.end());
        while player.seeking().is_some() {
            player.step();
        }
        let edits = Vec::from_iter(player.script().interventions().iter().map(|it| it.cycle.0));
        let (name, world) = (player.timeline().name(), player.world());
        json!({"name": name, "edits": edits, "end": world.cycle().0, "hash": world.hash().to_string()})
    });
    assert_eq!(Value::from_iter(timelines), expected["timelines"]);
}
