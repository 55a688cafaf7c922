//! `sweep`, and the report of one.

use std::{collections::BTreeMap, process::Stdio, time::Duration};

use serde_json::json;

use super::*;

type Row = BTreeMap<String, String>;

fn planned(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "plan.ron",
        format!(r#"(preset: "small", vary: {{"world.pools.enabled": [false, true]}}, {more})"#),
    );
    sandbox
}

/// Without the timing.
fn results(sandbox: &Sandbox, folder: &str) -> Vec<Row> {
    let mut table = csv::Reader::from_path(sandbox.path(folder).join("results.csv")).unwrap();
    table
        .deserialize()
        .map(|row: csv::Result<Row>| {
            row.unwrap().into_iter().filter(|(column, _)| column != "seconds").collect()
        })
        .collect()
}

#[test]
fn any_row_can_be_repeated_alone_and_agrees_with_its_history_and_recording() {
    let sandbox = planned("replicates: 2, seed: 7, cycles: 130, record: true");
    assert_eq!(sandbox.json("sweep plan.ron --out out"), json!({"runs": 4, "done": 4, "failed": 0}));
    let rows = results(&sandbox, "out");
    let design: Vec<_> =
        rows.iter().map(|row| [&row["run"], &row["world.pools.enabled"], &row["seed"]]).collect();
    assert_eq!(design, [["0", "false", "7"], ["1", "false", "8"], ["2", "true", "7"], ["3", "true", "8"]]);
    for row in &rows {
        let alone = sandbox.json(&format!(
            "--headless --config out/{} --seed {} --cycles {}",
            row["settings"], row["seed"], row["cycles"]
        ));
        assert!(
            alone["hash"] == row["hash"]
                && alone["population"]["protozoa"].as_u64() == row["population"].parse().ok()
        );
        let exported = sandbox.run(&format!("export out/{} history", row["recording"])).succeeded().out;
        assert_eq!(exported.into_bytes(), sandbox.read(&format!("out/{}", row["history"])));
    }
}

#[test]
fn shards_in_one_folder_give_the_results_of_one_process() {
    let sandbox = planned("replicates: 4, cycles: 60");
    sandbox.json("sweep plan.ron --out whole");
    let done = ["3/3", "1/3", "2/3"]
        .map(|shard| sandbox.json(&format!("sweep plan.ron --out parts --shard {shard}"))["done"].clone());
    assert_eq!(done, [2, 5, 8]);
    assert_eq!(results(&sandbox, "parts"), results(&sandbox, "whole"));
}

#[test]
fn a_killed_sweep_resumes_where_it_stopped() {
    let sandbox = planned("replicates: 12, cycles: 500");
    let mut sweep =
        sandbox.command("sweep plan.ron --out out --threads 1").stderr(Stdio::null()).spawn().unwrap();
    let has_begun = (0..60_000).any(|_| {
        std::thread::sleep(Duration::from_millis(1));
        sandbox.path("out/runs/1.json").exists()
    });
    sweep.kill().unwrap();
    assert!(has_begun && !sweep.wait().unwrap().success());
    let first = sandbox.read("out/runs/0.json");
    sandbox.json("sweep plan.ron --out out");
    sandbox.json("sweep plan.ron --out whole");
    assert_eq!(results(&sandbox, "out"), results(&sandbox, "whole"));
    assert_eq!(std::fs::read_dir(sandbox.path("out/histories")).unwrap().count(), 24, "no draft is left");
    assert_eq!(sandbox.read("out/runs/0.json"), first, "a finished run is not done again");
}

#[test]
fn a_changed_plan_never_mixes_with_old_results_but_a_respelled_one_resumes() {
    let sandbox = planned("cycles: 5");
    sandbox.json("sweep plan.ron --out out");
    let before = sandbox.read("out/results.csv");
    sandbox.write(
        "same.json",
        r#"{"cycles": 5, "vary": {"world": {"pools": {"enabled": [false, true]}}}, "preset": "SMALL"}"#,
    );
    sandbox.run("sweep same.json --out out").exited(0, &["runs to do: 0"]);
    for (change, part) in
        [("cycles: 6", "`cycles`"), (r#"cycles: 5, settings: {"mutation_scale": 2}"#, "`settings`")]
    {
        sandbox.write("other.ron", planned(change).read("plan.ron"));
        sandbox.run("sweep other.ron --out out").exited(2, &["another plan", part]);
    }
    assert_eq!(sandbox.read("out/results.csv"), before);
    sandbox.run("sweep plan.ron --out .").exited(2, &["holds other files"]);
}

#[test]
fn a_bad_plan_fails_before_anything_is_written() {
    for (more, phrase) in [
        ("cyles: 5", "`cycles`"),
        ("replicates: 60000", "limit"),
        (r#"settings: {"protozoa.founders": 6900}"#, "free"),
    ] {
        let sandbox = planned(more);
        sandbox.run("sweep plan.ron --out out").exited(2, &["plan.ron", phrase]);
        assert_eq!(sandbox.files(), ["plan.ron"]);
    }
    planned("").run("sweep plan.ron --out out --shard 0/3").exited(2, &["from 1 to N"]);
}

#[test]
fn one_failed_run_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    // Where reefs fall is known only once a world is made.
    sandbox.write("plan.ron", r#"(preset: "small", vary: {"world.reefs.count": [10000, 0]}, cycles: 5)"#);
    sandbox.run("sweep plan.ron --out out").exited(1, &["run 0 failed", "protozoa.founders"]);
    let rows = results(&sandbox, "out");
    assert!(rows[0]["status"] == "failed" && rows[0]["error"].contains("free") && rows[1]["status"] == "ok");
    sandbox.run("report out --out out.html").succeeded();
    assert!(String::from_utf8(sandbox.read("out.html")).unwrap().contains("1 of the runs failed"));
}

#[test]
fn a_stop_condition_ends_a_run_in_the_first_cycle_that_meets_it() {
    for (stop, ended) in
        [("population_below: 200", "population_below"), ("families_at_most: 199", "families_at_most")]
    {
        let sandbox = planned(&format!("stop: ({stop})"));
        sandbox.json("sweep plan.ron --out out");
        let row = results(&sandbox, "out").remove(0);
        let before = sandbox
            .json(&format!("--headless {SMALL} --cycles {}", row["cycles"].parse::<u64>().unwrap() - 1));
        assert!(row["ended"] == ended && row["families"].parse::<u64>().unwrap() < 200);
        assert!(before["population"]["protozoa"].as_u64().unwrap() >= 200);
    }
    let sandbox = planned("stop: (population_above: 399)");
    sandbox.json("sweep plan.ron --out out");
    assert_eq!(results(&sandbox, "out")[0]["cycles"], "0");
}

#[test]
fn the_report_of_a_sweep_gives_each_mean_with_its_confidence_interval() {
    let sandbox = planned("replicates: 2, cycles: 60");
    sandbox.json("sweep plan.ron --out out");
    sandbox.run("report out --out out.html").succeeded();
    let [a, b] = [0, 1].map(|run| results(&sandbox, "out")[run]["population"].parse::<f64>().unwrap());
    let [mean, margin] = [(a + b) / 2.0, 12.706 * (a - b).abs() / 2.0].map(tidepool_art::short);
    let row =
        format!("<td>population</td><td>false</td><td></td><td>{mean}</td><td>± {margin}</td><td>2</td>");
    assert!(String::from_utf8(sandbox.read("out.html")).unwrap().contains(&row), "{row}");
    assert!(String::from_utf8(sandbox.read("out.html")).unwrap().contains("cycle_limit: 4"));
    sandbox.run("report . --out x.html").exited(1, &["folder of a sweep"]);
}

#[test]
fn a_scheduled_edit_that_falls_short_in_a_sweep_is_told() {
    let sandbox = Sandbox::new();
    let edit = r#"(cycle: 2, brush: "place", kind: "protozoa", count: 9, rectangle: [[0, 0], [1, 1]])"#;
    sandbox
        .write("plan.ron", format!(r#"(preset: "small", settings: (interventions: [{edit}]), cycles: 5)"#));
    sandbox.run("sweep plan.ron --out out").exited(0, &["seed 1", "fell short"]);
}
