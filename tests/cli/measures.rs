//! Every count and mean, wherever it is shown, is the one that the organisms export gives.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

/// All three kinds at different exchange rates. The Creatures come late, and the Things go early.
const SETTINGS: &str = r#"
  "world.width": 64, "world.height": 48, "protozoa.founders": 200, "things.founders": 40, "creatures.founders": 0,
  "creatures.population_floor": 0, "protozoa.exchange_rate": 3, "things.exchange_rate": 1, "creatures.exchange_rate": 2,
  "interventions": [
    {"cycle": 30, "brush": "place", "kind": "creatures", "count": 4},
    {"cycle": 50, "brush": "kill", "kind": "things"},
    {"cycle": 90, "brush": "kill"}
  ]"#;

/// Columns of history that are of the ground, or are running totals.
const NOT_OF_THE_LIVING: &str = "cycle food stuff births deaths mean_ph plain_stuff wet_stuff dry_stuff \
    mean_stuff_energy fission_births fusion_births things_eaten things_jumbled newcomers flashing";
const DIETS: [&str; 4] = ["grazers", "hunters", "omnivores", "fasting"];

/// The folder `out` of a sweep of one recorded run.
fn swept(seed: u64, cycles: u64) -> Sandbox {
    let sandbox = Sandbox::new();
    let plan =
        format!(r#"{{"settings": {{{SETTINGS}}}, "seed": {seed}, "cycles": {cycles}, "record": true}}"#);
    sandbox.write("plan.json", plan);
    sandbox.json("sweep plan.json --out out");
    sandbox
}

fn export(sandbox: &Sandbox, what: &str) -> Vec<Value> {
    sandbox.run(&format!("export out/recordings/0.pzr {what} --json")).succeeded().json()
}

/// What `living` make of the figure `name`. The inner `None` is a mean of nobody.
fn computed(name: &str, living: &[Value]) -> Option<Option<f64>> {
    let of_kind =
        |kind: &str| Vec::from_iter(living.iter().filter(|one| kind.is_empty() || one["kind"] == kind));
    let mean = |kind: &str, value: &dyn Fn(&Value) -> f64| {
        let sample = of_kind(kind);
        (!sample.is_empty()).then(|| sample.iter().map(|one| value(one)).sum::<f64>() / sample.len() as f64)
    };
    let mean_of = |kind: &str, column: &str| mean(kind, &|one| one[column].as_f64().expect(column));
    let groups = |column: &str| {
        let mut sizes: BTreeMap<String, f64> = BTreeMap::new();
        living.iter().for_each(|one| *sizes.entry(one[column].to_string()).or_default() += 1.0);
        Vec::from_iter(sizes.into_values())
    };
    let entropy =
        |column| groups(column).iter().map(|size| size / living.len() as f64).map(|p| -p * p.ln()).sum();
    let depth = |one: &Value| {
        let step = |letter| i32::from(letter == '(') - i32::from(letter == ')');
        let tree = one["tree"].as_str().unwrap().chars();
        tree.scan((0, 0), |(open, most), letter| {
            *open += step(letter);
            *most = (*most).max(*open);
            Some(*most)
        })
        .last()
        .map_or(0.0, f64::from)
    };
    let trees = || living.iter().filter(|one| one["tree_size"] != 0);
    let of_trees = |value: &dyn Fn(&Value) -> f64| {
        trees().next().map(|_| trees().map(value).sum::<f64>() / trees().count() as f64)
    };
    Some(match name {
        "protozoa" | "things" | "creatures" => Some(of_kind(name).len() as f64),
        _ if name == "swimmers" || name.starts_with("species_") => {
            Some(living.iter().filter(|one| one["species"] == name.trim_start_matches("species_")).count()
                as f64)
        }
        "population" => Some(living.len() as f64),
        "families" => Some(groups("family").len() as f64),
        "genotypes" => Some(groups("genome_hash").len() as f64),
        "distinct_trees" => Some(BTreeSet::from_iter(trees().map(|one| one["tree"].as_str())).len() as f64),
        "nets" => Some((living.len() - trees().count()) as f64),
        "net_links" => Some(living.iter().filter_map(|one| one["net_size"].as_f64()).sum()),
        "family_diversity" => Some(entropy("family")),
        "genotype_diversity" => Some(entropy("genome_hash")),
        "max_generation" => living.iter().filter_map(|one| one["generation"].as_f64()).reduce(f64::max),
        "mean_tree_depth" => of_trees(&depth),
        "mean_tree_size" => of_trees(&|one| one["tree_size"].as_f64().unwrap()),
        _ if name.contains(".mean_") => {
            let (species, column) = name.split_once(".mean_")?;
            let members = Vec::from_iter(living.iter().filter(|one| one["species"] == species).cloned());
            members.iter().map(|one| Some(one[column].as_f64()? / members.len() as f64)).sum()
        }
        "mean_size" | "mean_body_parts" | "mean_generation" => mean_of("", &name[5..]),
        "mean_parts" => mean_of("creatures", "body_parts"),
        "mean_ph" | "mean_stuff_energy" => return None,
        _ if name.ends_with("_factor") => mean_of("things", name.strip_prefix("mean_")?),
        _ => mean_of("creatures", &format!("{}_parts", name.strip_prefix("mean_")?)),
    })
}

#[track_caller]
fn assert_close(shown: Option<f64>, computed: Option<f64>, place: &str) {
    let is_close = shown.zip(computed).is_some_and(|(a, b)| (a - b).abs() <= 1e-5 * b.abs().max(1.0));
    assert!(is_close || (shown, computed) == (None, None), "{place}: {shown:?} is not {computed:?}");
}

#[test]
fn every_figure_in_history_is_that_of_the_organisms_and_a_mean_of_nobody_is_empty() {
    for seed in [1, 2] {
        let sandbox = swept(seed, 100);
        let (history, families) = (export(&sandbox, "history"), export(&sandbox, "families"));
        assert!(history[0]["mean_parts"].is_null() && history[2]["mean_parts"].is_number());
        assert!(history[0]["mean_speed_factor"].is_number() && history[3]["mean_speed_factor"].is_null());
        for row in &history {
            let living = export(&sandbox, &format!("organisms --cycle {}", row["cycle"]));
            for (name, value) in row.as_object().unwrap() {
                match computed(name, &living) {
                    Some(computed) => {
                        assert_close(value.as_f64(), computed, &format!("{name} at {}", row["cycle"]))
                    }
                    None if name == "body_shapes" => assert!(value.as_f64() <= row["creatures"].as_f64()),
                    None if name == "swimming" => assert!(value.as_f64() <= row["swimmers"].as_f64()),
                    None => assert!(NOT_OF_THE_LIVING.split(' ').chain(DIETS).any(|it| it == name), "{name}"),
                }
            }
            assert_eq!(row["things"].as_f64(), DIETS.iter().map(|diet| row[diet].as_f64()).sum());
            let listed = families.iter().filter(|family| family["cycle"] == row["cycle"]);
            let size = |id: &Value| living.iter().filter(|one| one["family"] == *id).count() as u64;
            assert_eq!(
                BTreeSet::from_iter(listed.map(|it| (it["family"].as_u64(), it["living"].as_u64()))),
                BTreeSet::from_iter(
                    living.iter().map(|it| (it["family"].as_u64(), Some(size(&it["family"]))))
                )
            );
        }
    }
}

#[test]
fn the_means_of_traits_in_stored_rows_are_those_of_the_organisms() {
    let (sandbox, mut rows) = (swept(1, 100), Vec::new());
    let recording = tidepool::Recording::open(std::io::Cursor::new(sandbox.read("out/recordings/0.pzr")));
    recording.unwrap().each_row(|row| rows.push(row)).unwrap();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let living = export(&sandbox, &format!("organisms --cycle {}", row.cycle));
        for (&kind, (at, name)) in tidepool::Kind::ALL
            .iter()
            .flat_map(|kind| kind.trait_names().iter().enumerate().map(move |it| (kind, it)))
        {
            let values = Vec::from_iter(
                living.iter().filter(|it| it["kind"] == kind.key()).map(|it| it[name].as_f64().unwrap()),
            );
            let mean = (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64);
            assert_close(row.trait_means(kind).get(at).map(|&mean| mean.into()), mean, name);
        }
    }
}

#[test]
fn every_figure_in_results_and_in_both_reports_is_that_of_the_organisms() {
    for cycles in [45, 100] {
        let sandbox = swept(1, cycles);
        let living = export(&sandbox, "organisms");
        assert_eq!(living.is_empty(), cycles == 100);
        let [of_sweep, of_run] = ["out", "out/recordings/0.pzr"]
            .map(|it| sandbox.run(&format!("report {it} --out -")).succeeded().out);
        let mut table = csv::Reader::from_path(sandbox.path("out/results.csv")).unwrap();
        let results: BTreeMap<String, String> = table.deserialize().next().unwrap().unwrap();
        let (mut compared, mut traits) = ([0; 3], 0);
        for (name, (cell, computed)) in
            results.iter().filter_map(|(name, cell)| Some((name, (cell, computed(name, &living)?))))
        {
            assert_close(cell.parse().ok(), computed, name);
            if name.contains(".mean_") {
                traits += 1;
                continue;
            }
            compared[0] += 1;
            // A page rounds, and a sweep's has no row for a mean of nobody.
            for (at, page, before) in [(1, &of_run, ""), (2, &of_sweep, "</td><td></td><td>")] {
                let Some((_, rest)) = page.split_once(&format!("<tr><td>{name}</td><td>{before}")) else {
                    continue;
                };
                let shown = rest.split_once('<').unwrap().0;
                let forms = computed.map_or(["none".into(), "none".into()], |it| {
                    [tidepool_art::short(it + 0.0), it.to_string()]
                });
                assert!(forms.contains(&shown.into()), "{name}: {shown} is not {forms:?}");
                compared[at] += 1;
            }
        }
        assert_eq!(compared, [16, 10, if living.is_empty() { 7 } else { 13 }]);
        assert_eq!(traits > 30, !living.is_empty());
        assert!(!of_run.contains("NaN,") && !of_run.contains(",NaN"));
    }
}

#[test]
fn a_sweeps_history_is_the_exported_one_with_the_columns_of_a_kind_that_is_placed_later() {
    let sandbox = swept(1, 45);
    let exported = sandbox.run("export out/recordings/0.pzr history").succeeded().out;
    assert!(exported.lines().next().unwrap().contains("mean_parts"));
    assert_eq!(String::from_utf8(sandbox.read("out/histories/0.csv")).unwrap(), exported);
}

#[test]
fn the_settings_in_a_runs_report_give_that_run_again() {
    use tidepool::edit::{Area, Brush, Edit};
    let (sandbox, text) =
        (Sandbox::new(), r#"(preset: "small", interventions: [(cycle: 5, set: (mutation_scale: 7))])"#);
    let mut world =
        tidepool::Simulation::new(&tidepool::read_settings("a.ron", text.as_bytes()).unwrap(), 3).unwrap();
    let mut recorder = tidepool::Recorder::start(Vec::new(), &world, None).unwrap();
    for cycle in 0..20 {
        if cycle == 9 {
            world.queue(Edit::paint(Brush::Mutate(None), Area::Everywhere)).unwrap();
        }
        world.step();
        recorder.record(&world).unwrap();
    }
    sandbox.write("a.pzr", recorder.finish(&world).unwrap());
    let page = sandbox.run("report a.pzr --out -").succeeded().out;
    let shown = page.rsplit_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0.replace("&quot;", "\"");
    assert_eq!(serde_json::from_str::<Value>(&shown).unwrap()["mutation_scale"], 1.0);
    sandbox.write("shown.json", shown);
    let again = sandbox.json("--headless --no-record --config shown.json --seed 3 --cycles 20");
    assert_eq!(again["hash"], world.hash().to_string());
}
