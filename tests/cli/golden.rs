//! Files that version 0.1.0 wrote or read, which every later version must open whole.
//! tests/golden/README.md says how they were made. Never change them to make a test pass.

use std::path::Path;

use super::*;

/// A sandbox with a copy of one of the golden folders, and what is expected of it.
fn golden(folder: &str) -> (Sandbox, Value) {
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
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/v1").join(folder), sandbox.0.path());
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

#[test]
fn golden_recordings_verify_and_give_their_worlds_history_and_lineage() {
    let (sandbox, expected) = golden("recordings");
    for (file, expected) in expected.as_object().unwrap() {
        sandbox.run(&format!("verify {file}")).succeeded();
        for moment in expected["moments"].as_array().unwrap() {
            assert_has(&sandbox.json(&format!("inspect {file} --cycle {}", moment["cycle"])), moment, file);
        }
        assert_has(&export(&sandbox, &format!("{file} history")), &expected["history"], file);
        let lives = export(&sandbox, &format!("{file} phylogeny"));
        assert_eq!(lives.as_array().unwrap().len(), expected["lives"], "{file}");
        let further = sandbox.json(&format!("continue {file} --cycles 10 --checkpoint more-{file}"));
        assert_eq!(further["hash"], expected["hash_10_cycles_on"], "{file}");
    }
}

#[test]
fn every_preset_has_a_golden_recording() {
    let (_, expected) = golden("recordings");
    let missing = tidepool::PRESETS.iter().filter(|(name, _)| expected[format!("{name}.pzr")].is_null());
    assert_eq!(Vec::from_iter(missing.map(|(name, _)| *name)), [""; 0]);
}

#[test]
fn golden_settings_give_the_runs_that_they_gave() {
    let (sandbox, expected) = golden("settings");
    for (file, expected) in expected.as_object().unwrap() {
        let summary = sandbox.json(&format!("--headless --no-record --seed 1 --cycles 150 --config {file}"));
        assert_has(&summary, expected, file);
    }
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
fn a_golden_sweep_is_reported_and_taken_up_again_and_its_plan_gives_the_same_results() {
    let (sandbox, expected) = golden("sweep");
    sandbox.run("report done --out report.html").succeeded();
    assert!(String::from_utf8(sandbox.read("report.html")).unwrap().contains("A golden sweep"));
    for folder in ["done", "afresh"] {
        sandbox.run(&format!("sweep plan.ron --out {folder}")).succeeded();
        let mut table = csv::Reader::from_path(sandbox.path(folder).join("results.csv")).unwrap();
        let rows = table.deserialize::<std::collections::BTreeMap<String, String>>().map(Result::unwrap);
        assert_has(&serde_json::to_value(Vec::from_iter(rows)).unwrap(), &expected, folder);
    }
}
