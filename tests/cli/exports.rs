//! `export`, `render` and the report of a run.

use serde_json::json;

use super::*;

const CYCLES: u64 = 333;

fn recorded(flags: &str) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    let lively = "--set protozoa.energy.chemosynthesis=0.08";
    let summary =
        sandbox.json(&format!("--headless {SMALL} {lively} --cycles {CYCLES} --checkpoint a.pzr {flags}"));
    (sandbox, summary)
}

fn rows(sandbox: &Sandbox, export: &str) -> Vec<Value> {
    sandbox.run(&format!("export a.pzr {export} --json")).succeeded().json()
}

#[test]
fn each_table_starts_with_the_columns_of_the_contract() {
    let (sandbox, _) = recorded("");
    for (subject, columns) in [
        (
            "history",
            "cycle,protozoa,things,creatures,food,stuff,families,births,deaths,mean_ph,mean_size,mean_tree_size",
        ),
        ("families", "cycle,family,kind,parent_family,origin_time,living,species\n"),
        ("histograms", "cycle,histogram,low,high,count\n"),
        ("organisms", "id,kind,founder,x,y,age,health,size,genome_hash,generation,family,max_size,"),
        ("phylogeny", "id,ancestor_list,origin_time,destruction_time,kind"),
    ] {
        assert!(
            sandbox.run(&format!("export a.pzr {subject}")).succeeded().out.starts_with(columns),
            "{subject}"
        );
    }
}

#[test]
fn counts_agree_between_history_organisms_and_phylogeny_at_any_cycle() {
    let (sandbox, summary) = recorded("");
    for (flag, cycle) in [("", CYCLES), ("--cycle 150", 150), ("--cycle 0", 0)] {
        let [history, organisms, phylogeny] =
            ["history", "organisms", "phylogeny"].map(|what| rows(&sandbox, &format!("{what} {flag}")));
        let last = history.last().unwrap();
        let survivors = phylogeny.iter().filter(|life| life["destruction_time"].is_null());
        assert!(survivors.map(|life| &life["id"]).eq(organisms.iter().map(|one| &one["id"])));
        let counts = [
            cycle as usize,
            organisms.len(),
            phylogeny.len() - SMALL_FOUNDERS,
            phylogeny.len() - organisms.len(),
        ];
        assert_eq!([&last["cycle"], &last["protozoa"], &last["births"], &last["deaths"]], counts);
    }
    assert_eq!(rows(&sandbox, "history").last().unwrap()["births"], summary["births"]);
}

#[test]
fn every_kind_exports_its_own_traits_and_leaves_the_others_empty() {
    let (sandbox, world) =
        (Sandbox::new(), "--config creatures --set things.founders=30 --set protozoa.founders=30");
    let summary = sandbox.json(&format!("--headless {world} --seed 1 --cycles 3 --checkpoint a.pzr"));
    let organisms = rows(&sandbox, "organisms");
    let kinds = [("protozoa", "ph_effect"), ("things", "drift_factor"), ("creatures", "longevity")];
    for (kind, own_trait) in kinds {
        assert_eq!(summary["population"][kind], organisms.iter().filter(|one| one["kind"] == kind).count());
        assert!(organisms.iter().all(|one| one[own_trait].is_number() == (one["kind"] == kind)));
    }
    assert!(organisms.iter().any(|one| one["body_parts"].as_u64() > Some(1)));
    sandbox.run("report a.pzr --out a.html").succeeded();
    assert!(String::from_utf8(sandbox.read("a.html")).unwrap().contains("Leading bodies"));
}

#[test]
fn equal_genomes_have_equal_hashes() {
    let organisms = rows(&recorded("--set mutation_scale=0").0, "organisms");
    assert!(organisms.iter().any(|one| one["generation"] != 0));
    for (a, b) in organisms.iter().flat_map(|a| organisms.iter().map(move |b| (a, b))) {
        assert_eq!(a["genome_hash"] == b["genome_hash"], a["founder"] == b["founder"]);
    }
}

#[test]
fn a_line_of_descent_runs_from_the_founder_to_the_organism_and_says_what_changed() {
    let (sandbox, _) = recorded("");
    let latest =
        rows(&sandbox, "organisms").into_iter().max_by_key(|one| one["generation"].as_u64()).unwrap();
    let line = rows(&sandbox, &format!("descent --organism {}", latest["id"]));
    let (first, last) = (&line[0], line.last().unwrap());
    assert!(line.len() > 2 && last["generation"] == latest["generation"]);
    assert_eq!(
        [&first["id"], &first["changes"], &last["genome_hash"]],
        [&latest["founder"], &json!(""), &latest["genome_hash"]]
    );
    let change = format!("ideal_ph: {} -> {}", line[line.len() - 2]["ideal_ph"], last["ideal_ph"]);
    assert!(last["changes"].as_str().unwrap().contains(&change), "{last}");
}

#[test]
fn the_extension_of_out_picks_the_format_and_folders_are_made() {
    let (sandbox, _) = recorded("");
    for out in ["history --out new/h.JSON", "phylogeny --survivors --out t.nwk"] {
        assert_eq!(sandbox.run(&format!("export a.pzr {out}")).succeeded().out, "");
    }
    assert_eq!(
        serde_json::from_slice::<Vec<Value>>(&sandbox.read("new/h.JSON")).unwrap(),
        rows(&sandbox, "history")
    );
    assert!(sandbox.read("t.nwk").ends_with(b")'a';\n"));
}

#[test]
fn the_history_of_a_dead_world_has_no_mean_size() {
    let (sandbox, _) = recorded("--set protozoa.energy.chemosynthesis=0 --cycles unlimited");
    let last = rows(&sandbox, "history").pop().unwrap();
    assert!(last["protozoa"] == 0 && last["mean_size"].is_null() && last["mean_ph"].is_number());
}

#[test]
#[cfg(target_os = "linux")]
fn exporting_to_a_redirected_stdout_keeps_what_is_in_that_file() {
    let (sandbox, _) = recorded("");
    sandbox.write("log", "kept\n");
    let log = std::fs::File::options().append(true).open(sandbox.path("log")).unwrap();
    assert!(
        sandbox.command("export a.pzr history --out /dev/stdout").stdout(log).status().unwrap().success()
    );
    assert!(sandbox.read("log").starts_with(b"kept\ncycle,"));
}

#[test]
fn a_bad_request_exits_with_2_and_leaves_the_output_file_as_it_was() {
    let (sandbox, _) = recorded("");
    let recording = sandbox.read("a.pzr");
    sandbox.write("old", "kept");
    for (command, cause) in [
        ("export a.pzr history --format newick", "only a phylogeny"),
        ("export a.pzr history --cycle 334", "past its last cycle"),
        ("export a.pzr history --survivors", "for a phylogeny"),
        ("export a.pzr descent", "--organism"),
        ("export a.pzr descent --organism 999999", "no organism 999999"),
        ("render a.pzr --from 200 --to 100", "is after"),
    ] {
        sandbox.run(&format!("{command} --out old")).exited(2, &[cause]);
    }
    sandbox.run("render a.pzr --cycle 5 --out new.gif").exited(2, &["a .png with --cycle"]);
    sandbox.run("export a.pzr history --out a.pzr").exited(2, &["is a recording"]);
    assert_eq!(
        (sandbox.read("old"), sandbox.read("a.pzr"), sandbox.files().len()),
        (b"kept".into(), recording, 2)
    );
}

#[test]
fn render_draws_one_cycle_as_a_png_and_many_as_a_gif() {
    let (sandbox, _) = recorded("");
    sandbox.run("render a.pzr --out a.png --cycle 100 --size 200").succeeded();
    let (world, mut expected) = (
        tidepool::Recording::open(std::io::Cursor::new(sandbox.read("a.pzr")))
            .unwrap()
            .world_at(tidepool::Cycle(100)),
        Vec::new(),
    );
    tidepool_art::render(&world.unwrap(), 200).write_png(&mut expected).unwrap();
    assert_eq!(sandbox.read("a.png"), expected);

    sandbox.run("render a.pzr --out a.gif --from 100 --to 300 --every 100 --size 100").succeeded();
    let gif = gif::Decoder::new(std::io::Cursor::new(sandbox.read("a.gif"))).unwrap();
    assert_eq!((gif.width(), gif.height(), gif.into_iter().count()), (96, 72, 3));
}

#[test]
fn the_report_of_a_run_has_every_section_even_for_a_world_that_is_dead_or_new() {
    for flags in ["", "--cycles 0", "--set protozoa.energy.chemosynthesis=0 --cycles unlimited"] {
        let (sandbox, summary) = recorded(flags);
        sandbox.run("report a.pzr --out a.html").succeeded();
        let page = String::from_utf8(sandbox.read("a.html")).unwrap();
        for phrase in [
            summary["hash"].as_str().unwrap(),
            "data:image/png",
            "<polygon",
            "ideal_ph",
            "Food web",
            "family_diversity",
        ] {
            assert!(page.contains(phrase), "{flags}: {phrase}");
        }
        assert_eq!(page.contains("Leading decision trees"), summary["ended"] != "extinct");
        assert!(!page.contains("NaN,") && !page.contains("\"NaN") && !page.contains(",inf "), "{flags}");
    }
}

#[test]
fn the_report_names_families_and_causes_as_the_window_does() {
    let (sandbox, _) = recorded("--cycles 40");
    sandbox.run("report a.pzr --out a.html").succeeded();
    let page = String::from_utf8(sandbox.read("a.html")).unwrap();
    for words in ["members of one family", "Outside to Protozoa, founders", "Mean pH", "Items of food"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn families_and_histograms_add_up_to_the_population_in_every_row_of_history() {
    let (sandbox, _) = recorded("");
    for flag in ["", "--cycle 100", "--cycle 0"] {
        let [history, families, buckets] =
            ["history", "families", "histograms"].map(|what| rows(&sandbox, &format!("{what} {flag}")));
        let effects = Vec::from_iter(buckets.iter().filter(|it| it["histogram"] == "ph_effect").cloned());
        for (lines, column) in [(&families, "living"), (&effects, "count")] {
            for row in &history {
                let then = lines.iter().filter(|line| line["cycle"] == row["cycle"]);
                assert_eq!(row["protozoa"], then.map(|line| line[column].as_u64().unwrap()).sum::<u64>());
            }
        }
        assert_eq!(buckets.len(), history.len() * 2 * 21);
        let water = Vec::from_iter(buckets.iter().filter(|it| it["histogram"] == "ph").take(21));
        assert_eq!([&water[0]["low"], &water[20]["high"]], [0.0, 10.0]);
        assert!(water.windows(2).all(|pair| pair[0]["high"] == pair[1]["low"]));
    }
}

#[test]
fn a_family_that_never_splits_is_its_founders_line() {
    let (sandbox, _) = recorded("--set family_distance=10");
    let (families, organisms) = (rows(&sandbox, "families"), rows(&sandbox, "organisms"));
    assert_eq!(families.last().unwrap()["cycle"], CYCLES);
    for family in families.iter().filter(|it| it["cycle"] == CYCLES) {
        assert_eq!(family["living"], organisms.iter().filter(|it| it["founder"] == family["family"]).count());
        assert!(family["parent_family"].is_null() && family["kind"] == "protozoa");
    }
}
