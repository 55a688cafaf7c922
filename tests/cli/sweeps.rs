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

fn report(sandbox: &Sandbox, source: &str) -> String {
    sandbox.run(&format!("report {source} --out -")).succeeded().out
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
fn results_and_reports_say_in_which_condition_nobody_was_placed() {
    let sandbox = Sandbox::new();
    let settings = r#"(interventions: [(cycle: 2, brush: "place", kind: "protozoa", count: 200)])"#;
    let vary = r#"{"protozoa.max_population": [50, 4000]}"#;
    sandbox.write(
        "plan.ron",
        format!(r#"(preset: "small", settings: {settings}, vary: {vary}, cycles: 3, record: true)"#),
    );
    let swept = sandbox.run("sweep plan.ron --out out --json").exited(0, &["seed 1", "fell short"]);
    assert_eq!(swept.json(), [json!({"runs": 2, "done": 2, "failed": 0, "fell_short": 1})]);
    let rows = results(&sandbox, "out");
    assert_eq!([&rows[0]["status"], &rows[1]["status"], &rows[1]["shortfalls"]], ["fell_short", "ok", ""]);
    assert!(rows[0]["shortfalls"].contains("nobody was placed"));
    for (source, is_told) in [("out", true), ("out/recordings/0.pzr", true), ("out/recordings/1.pzr", false)]
    {
        assert_eq!(report(&sandbox, source).contains("nobody was placed"), is_told, "{source}");
    }
    assert!(report(&sandbox, "out").contains("<td>protozoa.max_population = 50</td><td>1 of 1</td>"));
    sandbox.run("sweep plan.ron --out out").exited(0, &["runs to do: 0"]);
}

#[test]
fn no_run_is_ok_whose_treatment_never_happened() {
    let wall = r#"(cycle: 1, brush: "wall", rectangle: [[0, 0], [1, 1]])"#;
    let on_the_wall = |brush: &str| format!("{wall}, (cycle: 2, {brush}, rectangle: [[0, 0], [1, 1]])");
    for (edits, rest, how) in [
        (r#"(cycle: 9, brush: "food")"#.into(), "", "the run ended before it"),
        (r#"(cycle: 2, brush: "food")"#.into(), "stop: (population_above: 5)", "the run ended before it"),
        (r#"(cycle: 1, brush: "kill"), (cycle: 2, brush: "food")"#.into(), "", "the run ended before it"),
        (r#"(cycle: 2, brush: "kill", kind: "things")"#.into(), "", "nobody was there"),
        (r#"(cycle: 2, brush: "mutate")"#.into(), "vary: (mutation_scale: [0])", "`mutation_scale` is 0"),
        (r#"(cycle: 2, brush: "ph", ph: 13)"#.into(), "", "allow only 0 to 10"),
        (on_the_wall(r#"brush: "food""#), "", "no food fell"),
        (on_the_wall(r#"brush: "stuff""#), "", "nothing was sown"),
        (on_the_wall(r#"brush: "ph", ph: 3"#), "", "no water"),
        (wall.into(), "", ""),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "plan.ron",
            format!(r#"(preset: "small", settings: (interventions: [{edits}]), cycles: 3, {rest})"#),
        );
        sandbox.json("sweep plan.ron --out out");
        let row = results(&sandbox, "out").remove(0);
        assert!((row["status"] == "ok") == how.is_empty() && row["shortfalls"].contains(how), "{row:?}");
    }
}

#[test]
fn a_plan_whose_intervention_undoes_what_is_varied_is_refused_and_a_later_one_is_told() {
    let sandbox = Sandbox::new();
    let plan = |cycle: u64| {
        let settings = format!("(interventions: [(cycle: {cycle}, set: (mutation_scale: 3))])");
        format!(r#"(preset: "small", settings: {settings}, vary: (mutation_scale: [1, 2]), cycles: 5)"#)
    };
    sandbox.write("plan.ron", plan(1));
    sandbox.run("sweep plan.ron --out out").exited(2, &["plan.ron", "`vary.mutation_scale`", "undoes"]);
    assert_eq!(sandbox.files(), ["plan.ron"]);
    sandbox.write("plan.ron", plan(4));
    sandbox.json("sweep plan.ron --out out");
    assert!(report(&sandbox, "out").contains("the same in all conditions from cycle 4 on"));
}

#[test]
fn a_report_says_when_a_varied_setting_changed_nothing() {
    let sandbox = Sandbox::new();
    let vary = r#"{"world.pools.enabled": [false, true], "history.interval": [5, 6]}"#;
    sandbox.write("plan.ron", format!(r#"(preset: "small", vary: {vary}, cycles: 2)"#));
    sandbox.json("sweep plan.ron --out out");
    let page = report(&sandbox, "out");
    assert!(page.contains("every value of `history.interval`") && !page.contains("every value of `world"));
}

#[test]
fn a_run_whose_files_are_gone_or_foreign_is_not_counted_until_it_is_done_again() {
    let sandbox = planned("cycles: 30, record: true");
    // Its runs have the same numbers, seeds and varied values.
    sandbox.write("other.ron", planned("cycles: 31, record: true").read("plan.ron"));
    sandbox.json("sweep plan.ron --out out");
    sandbox.json("sweep other.ron --out other");
    let (rows, files) = (results(&sandbox, "out"), ["histories/0.csv", "recordings/0.pzr", "runs/0.json"]);
    let path = |folder: &str, file: &str| sandbox.path(folder).join(file);
    let is_done_again = |phrases: &[&str]| {
        assert!(report(&sandbox, "out").contains("1 of the runs "));
        assert_eq!(sandbox.json("sweep plan.ron --out out --shard 2/2")["done"], 1);
        assert_eq!(results(&sandbox, "out"), rows[1..]);
        sandbox.run("sweep plan.ron --out out").exited(0, phrases);
        assert!(results(&sandbox, "out") == rows && !report(&sandbox, "out").contains(" of the runs "));
    };
    for file in files {
        std::fs::remove_file(path("out", file)).unwrap();
        is_done_again(&["runs to do: 1"]);
    }
    assert!(!sandbox.path("out/foreign").exists());
    for (number, planted) in (1..).zip([&files[..1], &files[1..2], &files[2..], &files[..]]) {
        planted.iter().for_each(|file| _ = std::fs::copy(path("other", file), path("out", file)).unwrap());
        is_done_again(&["runs to do: 1", "is kept as"]);
        for file in planted {
            let kept = format!("out/foreign/{}-{}", 1 + number / 4, file.replace('/', "-"));
            assert_eq!(sandbox.read(&kept), sandbox.read(&format!("other/{file}")));
        }
    }
    let settings = sandbox.read("out/settings/0.json");
    sandbox.write("out/settings/0.json", sandbox.read("out/settings/1.json"));
    sandbox.run("sweep plan.ron --out out").exited(0, &["runs to do: 0", "is kept as"]);
    assert_eq!(sandbox.read("out/settings/0.json"), settings);
}

fn table(sandbox: &Sandbox, file: &str) -> Vec<Row> {
    csv::Reader::from_path(sandbox.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn an_extinct_run_counts_0_to_the_end_of_the_one_table_of_histories() {
    let sandbox = Sandbox::new();
    sandbox.write("pond.ron", r#"(preset: "small", history: (interval: 10))"#);
    let conditions = r#"{"control": (), "<plague>": (interventions: [(cycle: 15, brush: "kill")])}"#;
    sandbox.write(
        "plan.ron",
        format!(r#"(preset: "pond.ron", conditions: {conditions}, replicates: 2, cycles: 45)"#),
    );
    sandbox.json("sweep plan.ron --out out");
    let rows = table(&sandbox, "out/histories.csv");
    let course = |run: &str, column: &str| {
        Vec::from_iter(rows.iter().filter(|row| row["run"] == run).map(|row| &*row[column]))
    };
    assert!(["0", "3"].iter().all(|run| course(run, "cycle") == ["0", "10", "20", "30", "40", "45"]));
    assert_eq!(
        (&course("3", "population")[2..], &course("3", "mean_ph")[2..]),
        (&["0"; 4][..], &[""; 4][..])
    );
    assert!(course("3", "condition_name")[0] == "<plague>" && !course("0", "population").contains(&"0"));
    let page = report(&sandbox, "out");
    for phrase in [
        "Extinct: 0 of 2, 2 of 2",
        "Difference from control, paired by seed",
        "&lt;plague&gt;</td><td></td><td>-30 ± 0<",
    ] {
        assert!(page.contains(phrase) && !page.contains("<plague>"), "{phrase}");
    }
}

#[test]
fn a_plan_varies_founders_and_species_and_its_results_count_strains_and_average_traits() {
    let sandbox = Sandbox::new();
    let founders =
        r#"[[(kind: "things", strain: "red", count: 3)], [(kind: "things", strain: "blue", count: 5)]]"#;
    let species = r#"[(), {"moss": (kind: "protozoa", founders: 7)}]"#;
    sandbox.write(
        "plan.ron",
        format!(
            r#"(preset: "small", vary: (founders: {founders}, species: {species}), cycles: 0, record: true)"#
        ),
    );
    sandbox.json("sweep plan.ron --out out");
    let rows = results(&sandbox, "out");
    let counts = Vec::from_iter(
        rows.iter().map(|row| ["founders_variant", "strain.red", "strain.blue", "moss"].map(|it| &*row[it])),
    );
    assert_eq!(
        counts,
        [["#1", "3", "", ""], ["#1", "3", "", "7"], ["#2", "", "5", ""], ["#2", "", "5", "7"]]
    );

    sandbox.run("export out/recordings/3.pzr organisms --out all.csv").succeeded();
    let all = table(&sandbox, "all.csv");
    let sizes =
        all.iter().filter(|it| it["species"] == "moss").map(|it| it["max_size"].parse::<f64>().unwrap());
    assert!((sizes.sum::<f64>() / 7.0 - rows[3]["moss.mean_max_size"].parse::<f64>().unwrap()).abs() < 1e-4);
    assert_eq!(all.iter().filter(|it| it["strain"] == "blue").count(), 5);
}

#[test]
fn a_folder_grows_by_replicates_and_values_without_doing_a_run_again() {
    let sandbox = Sandbox::new();
    let sweep = |scales: &str, replicates: u32, folder: &str| {
        sandbox.write(
            "plan.ron",
            format!(
                r#"(preset: "small", vary: (mutation_scale: {scales}), replicates: {replicates}, cycles: 20)"#
            ),
        );
        sandbox.run(&format!("sweep plan.ron --out {folder}"))
    };
    sweep("[1, 3]", 2, "out").exited(0, &["runs to do: 4"]);
    sweep("[1, 2, 3]", 3, "out").exited(0, &["runs to do: 5"]);
    sweep("[1, 2, 3]", 3, "out").exited(0, &["runs to do: 0"]);
    sweep("[1, 2]", 3, "out").exited(2, &["another plan", "`vary`"]);
    sweep("[1, 2, 3]", 3, "whole").succeeded();
    let hashes = |folder| {
        BTreeMap::from_iter(
            results(&sandbox, folder)
                .into_iter()
                .map(|it| ((it["mutation_scale"].clone(), it["seed"].clone()), it["hash"].clone())),
        )
    };
    assert_eq!((hashes("out").len(), hashes("out")), (9, hashes("whole")));
}

#[test]
fn runs_that_start_from_a_recording_are_forks_that_continue_repeats_and_verify_passes() {
    let sandbox = Sandbox::new();
    sandbox.json("--headless --config small --seed 1 --cycles 90 --checkpoint evolved.pzr");
    let plan = |more: &str| {
        let start =
            r#"start: (recording: "evolved.pzr", cycle: 50), replicates: 2, cycles: 30, record: true"#;
        sandbox.write("plan.ron", format!("({start}, {more})"));
        sandbox.run("sweep plan.ron --out out")
    };
    plan(r#"vary: {"world.width": [90, 99]}"#).exited(2, &["plan.ron", "world.width", "cannot change"]);
    plan(r#"settings: (interventions: [(cycle: 50, brush: "food")])"#).exited(2, &["cycle 50 is past"]);
    plan(r#"settings: (interventions: [(every: 20, brush: "kill", share: 0.2)]), vary: {"food.fall_rate": [0, 9]}"#).succeeded();
    let rows = results(&sandbox, "out");
    assert_eq!(std::collections::BTreeSet::from_iter(rows.iter().map(|row| &row["hash"])).len(), 4);
    for row in &rows {
        let (settings, seed) = (&row["settings"], &row["seed"]);
        let alone = sandbox.json(&format!(
            "continue out/start.pzr --config out/{settings} --seed {seed} --cycles 30 --checkpoint fork.pzr"
        ));
        assert!(alone["hash"] == row["hash"] && alone["cycles"] == 80 && row["status"] == "ok");
        sandbox.run(&format!("verify out/{}", row["recording"])).succeeded();
    }
    sandbox.run("verify fork.pzr").succeeded();
    sandbox
        .run("continue evolved.pzr --set ph.mni=1 --cycles 5 --checkpoint never.pzr")
        .exited(2, &["`ph.min`"]);
    assert!(!sandbox.path("never.pzr").exists());
}
