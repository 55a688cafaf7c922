//! Species in summaries, exports, reports and sweeps.

use std::collections::BTreeMap;

use serde_json::json;

use super::*;

/// One name would be a formula, one markup, and one is a column already.
const FARM: &str = r#"species: {
    "=1+1": (kind: "things", founders: 60, eats: ["stuff"], base: (energy: 300)),
    "<b>": (kind: "things", founders: 10, eats: ["=1+1"], energy: (move_cost: 1.5)),
    "births": (kind: "protozoa", founders: 5),
}, world: (width: 40, height: 40), things: (founders: 7)"#;

fn farm() -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    let late = r#"interventions: [(cycle: 9, brush: "place", species: "<b>", count: 4)]"#;
    sandbox.write("farm.ron", format!(r#"(preset: "tsg", {FARM}, {late})"#));
    let flags = "--config farm.ron --seed 1 --cycles 40 --set species.=1+1.sight=2 --checkpoint run.pzr";
    let summary = sandbox.json(&format!("--headless {flags}"));
    (sandbox, summary)
}

fn rows(sandbox: &Sandbox, subject: &str) -> Vec<Value> {
    sandbox.run(&format!("export run.pzr {subject} --json")).succeeded().json()
}

#[test]
fn the_summary_and_every_export_count_the_same_members_of_each_species() {
    let (sandbox, summary) = farm();
    let counted = |rows: Vec<Value>, members: fn(&Value) -> u64| {
        let mut counts = BTreeMap::from(["things", "=1+1", "<b>", "births"].map(|name| (name.to_owned(), 0)));
        rows.iter()
            .for_each(|row| *counts.get_mut(row["species"].as_str().unwrap()).unwrap() += members(row));
        json!(counts)
    };
    assert!(summary["species"]["=1+1"].as_u64() > Some(30) && summary["species"]["<b>"].as_u64() > Some(0));
    assert_eq!(counted(rows(&sandbox, "organisms"), |_| 1), summary["species"]);
    assert_eq!(
        counted(rows(&sandbox, "phylogeny"), |row| row["death_cause"].is_null().into()),
        summary["species"]
    );
    let at_the_end = |row: &Value| row["living"].as_u64().filter(|_| row["cycle"] == 40).unwrap_or(0);
    assert_eq!(counted(rows(&sandbox, "families"), at_the_end), summary["species"]);
    assert_eq!(sandbox.json("inspect run.pzr")["species"], summary["species"]);

    let last = rows(&sandbox, "history").pop().unwrap();
    for (column, name) in
        [("=1+1", "=1+1"), ("<b>", "<b>"), ("species_births", "births"), ("species_things", "things")]
    {
        assert_eq!(last[column], summary["species"][name], "{column}");
    }
    assert_eq!([&last["things"], &last["births"]], [&summary["population"]["things"], &summary["births"]]);
    sandbox.run("verify run.pzr").succeeded();
}

#[test]
fn the_name_of_a_species_stays_text_in_tables_and_reports() {
    let (sandbox, _) = farm();
    for subject in ["history", "organisms", "phylogeny", "families"] {
        let table = sandbox.run(&format!("export run.pzr {subject}")).succeeded().out;
        assert!(table.contains(",'=1+1") && !table.contains(",=1+1"), "{subject}");
    }
    sandbox.run("report run.pzr --out run.html").succeeded();
    let page = String::from_utf8(sandbox.read("run.html")).unwrap();
    assert!(page.contains("&lt;b&gt;"));
    assert_eq!(page.matches("<b>").count(), page.matches("</b>").count());
}

#[test]
fn a_sweep_varies_a_key_of_a_species_and_counts_each_species() {
    let sandbox = Sandbox::new();
    let vary = r#"vary: {"species.=1+1.founders": [20, 30]}"#;
    sandbox.write("plan.ron", format!(r#"(preset: "tsg", settings: ({FARM}), {vary}, cycles: 0)"#));
    sandbox.run("sweep plan.ron --out out").succeeded();
    let mut results = csv::Reader::from_path(sandbox.path("out/results.csv")).unwrap();
    let results: Vec<BTreeMap<String, String>> = results.deserialize().map(Result::unwrap).collect();
    let counts =
        results.iter().map(|row| ["'=1+1", "<b>", "species_births", "births"].map(|name| row[name].as_str()));
    assert_eq!(Vec::from_iter(counts), [["20", "10", "5", "0"], ["30", "10", "5", "0"]]);
    sandbox.run("report out --out out.html").succeeded();
    let page = String::from_utf8(sandbox.read("out.html")).unwrap();
    assert!(page.contains("&lt;b&gt;") && page.matches("<b>").count() == page.matches("</b>").count());
}
