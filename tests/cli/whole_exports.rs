//! An export holds all that it is named for, or says what the recording's rules keep it from.

use std::io::Cursor;

use tidepool::{
    Cycle, Recorder, Recording, Simulation,
    edit::{Area, Brush, Edit, Founder},
};
use tidepool_lab::export::{Export, Format, Pruning, Subject};

use super::*;

const LIVELY: &str = r#"preset: "small", protozoa: (energy: (chemosynthesis: 0.08))"#;
/// Too little for the lineage of 400 cycles, and for any row.
const TIGHT: Option<u64> = Some(20_000);

fn recorded(settings: &str, cycles: u64, budget: Option<u64>) -> Vec<u8> {
    let settings = tidepool::read_settings("test", format!("({settings})").as_bytes()).unwrap();
    let mut world = Simulation::new(&settings, 1).unwrap();
    let mut recorder = Recorder::start(Vec::new(), &world, budget).unwrap();
    for _ in 0..cycles {
        world.step();
        recorder.record(&world).unwrap();
    }
    recorder.finish(&world).unwrap()
}

/// The same chunks, without the closing two, under a head that names rules version 1.
fn under_other_rules(recording: &[u8]) -> Vec<u8> {
    let number = |at: usize| u32::from_le_bytes(recording[at..at + 4].try_into().unwrap()) as usize;
    let (start, end) = (16 + 28, 16 + 28 + number(16 + 12));
    let head = lz4_flex::block::decompress(&recording[start..end], number(16 + 16)).unwrap();
    let mut head: Value = serde_json::from_slice(&head).unwrap();
    head["rules_version"] = 1.into();
    let head = head.to_string().into_bytes();
    let mut header = recording[16..16 + 12].to_vec();
    header.extend(
        [head.len() as u32, head.len() as u32, crc32fast::hash(&head)].iter().flat_map(|it| it.to_le_bytes()),
    );
    header.extend(crc32fast::hash(&header).to_le_bytes());
    let index = u64::from_le_bytes(recording[recording.len() - 8..].try_into().unwrap()) as usize;
    [&recording[..16], &header, &head, &recording[end..index]].concat()
}

fn sandbox_with(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    sandbox
}

#[test]
fn history_that_the_budget_thinned_is_exported_whole() {
    let whole = recorded(LIVELY, 200, None);
    let stored_rows = |bytes: &[u8]| {
        let mut rows = 0;
        Recording::open(Cursor::new(bytes)).unwrap().each_row(|_| rows += 1).unwrap();
        rows
    };
    assert_eq!(stored_rows(&whole), 11);
    for (budget, left) in [(TIGHT, 0..1), (Some(300_000), 1..11)] {
        let thin = recorded(LIVELY, 200, budget);
        assert!(left.contains(&stored_rows(&thin)), "{} rows", stored_rows(&thin));
        let sandbox = sandbox_with(&[("whole.pzr", &whole), ("thin.pzr", &thin)]);
        for subject in ["history", "families", "histograms"] {
            let [whole, thin] =
                ["whole", "thin"].map(|it| sandbox.run(&format!("export {it}.pzr {subject}")).succeeded());
            assert!(whole.out == thin.out && thin.err.is_empty(), "{subject}: {}", thin.err);
        }
    }
}

const CROWDED: &str =
    r#"preset: "small", protozoa: (founders: 3000, max_population: 5000), history: (interval: 2)"#;

#[test]
fn the_families_export_has_every_family_however_many_there_are() {
    let sandbox = sandbox_with(&[("a.pzr", &recorded(CROWDED, 5, None))]);
    let [history, families] =
        ["history", "families"].map(|it| sandbox.run(&format!("export a.pzr {it} --json")).json());
    assert_eq!(history.len(), 4);
    for row in &history {
        let sizes = Vec::from_iter(
            families.iter().filter(|it| it["cycle"] == row["cycle"]).map(|it| it["living"].as_u64()),
        );
        assert!(sizes.len() > 1024 && row["families"] == sizes.len());
        assert_eq!(row["protozoa"].as_u64(), sizes.into_iter().sum());
    }
}

#[test]
fn every_family_that_ever_lived_is_alive_or_has_its_extinction_recorded() {
    let settings = format!("{LIVELY}, family_distance: 0.02, history: (interval: 1000)");
    let mut recording = Recording::open(Cursor::new(recorded(&settings, 300, None))).unwrap();
    let (mut world, mut last_seen) =
        (recording.world_at(Cycle(0)).unwrap(), std::collections::BTreeMap::new());
    for cycle in (0..=300).map(Cycle) {
        world.run_to(cycle);
        last_seen.extend(world.specimens().map(|one| (one.identity.family, cycle)));
    }
    let mut told = Vec::from_iter(world.living_families().iter().map(|family| (family.id, Cycle(300))));
    let mut fleeting = 0;
    recording
        .each_extinction(|it| {
            told.push((it.family.id, it.cycle.minus(1)));
            fleeting += u32::from(it.family.born > Cycle(0));
        })
        .unwrap();
    told.sort();
    assert!(fleeting > 0);
    assert_eq!(told, Vec::from_iter(last_seen));
}

#[test]
fn under_other_rules_an_export_gives_what_is_stored_and_says_what_is_not() {
    let [whole, thin] = [None, TIGHT].map(|budget| recorded(LIVELY, 400, budget));
    let [old, thin, crowd] = [&whole, &thin, &recorded(CROWDED, 5, None)].map(|it| under_other_rules(it));
    let sandbox =
        sandbox_with(&[("new.pzr", &whole), ("old.pzr", &old), ("thin.pzr", &thin), ("crowd.pzr", &crowd)]);
    let rows = |arguments: &str, phrases: &[&str]| {
        sandbox.run(&format!("export {arguments} --json")).exited(0, phrases).json()
    };
    let all = rows("new.pzr history", &[]);
    assert_eq!(rows("old.pzr history", &[]), all);
    assert_eq!(rows("old.pzr history --cycle 60", &[]), all[..4]);
    assert_eq!(rows("old.pzr history --cycle 61", &["at cycle 61 rows are missing"]), all[..4]);
    let some = rows("thin.pzr history", &["rows are missing", "rules version 1 cannot be recomputed"]);
    assert!(some.len() < all.len() && some.iter().all(|row| all.contains(row)));

    let families = rows("crowd.pzr families", &["between cycles 2 and 4 the smaller families are missing"]);
    assert_eq!([0, 2].map(|cycle| families.iter().filter(|it| it["cycle"] == cycle).count()), [3000, 1024]);

    assert_eq!(
        sandbox.run("export thin.pzr phylogeny").exited(1, &["no lineage", "cannot be recomputed"]).out,
        ""
    );
    assert_eq!(rows("old.pzr descent --organism 1", &[]), rows("new.pzr descent --organism 1", &[]));
    let refusal = ["old.pzr", "line of descent cannot be recomputed", "rules version 1"];
    assert_eq!(sandbox.run("export old.pzr descent --organism 801").exited(1, &refusal).out, "");
}

#[test]
fn under_other_rules_reports_and_pictures_show_only_snapshots() {
    let whole = recorded(LIVELY, 250, None);
    let old = under_other_rules(&whole);
    let last_snapshot = old.windows(12).position(|bytes| bytes == b"SNAP\xfa\0\0\0\0\0\0\0").unwrap();
    let sandbox = sandbox_with(&[("old.pzr", &old), ("cut.pzr", &old[..last_snapshot]), ("new.pzr", &whole)]);
    for (file, pictured) in [("old.pzr", "0 100 250"), ("cut.pzr", "0 100 200")] {
        let page = sandbox.run(&format!("report {file} --out -")).succeeded().out;
        let cycles = page.split("<figcaption>Cycle ").skip(1).map(|rest| rest.split_once('<').unwrap().0);
        assert_eq!(Vec::from_iter(cycles).join(" "), pictured);
        assert!(page.contains("Today&#39;s rules make another run"));
    }
    let note = ["last snapshot, of cycle 200"];
    assert_eq!(
        sandbox.run("export cut.pzr organisms").exited(0, &note).out,
        sandbox.run("export new.pzr organisms --cycle 200").out
    );
    sandbox.run("render cut.pzr --out cut.png --size 50").exited(0, &note);

    sandbox.run("render old.pzr --out old.gif --size 50").exited(0, &["only snapshots are drawn"]);
    assert_eq!(gif::Decoder::new(Cursor::new(sandbox.read("old.gif"))).unwrap().into_iter().count(), 4);
    for frames in ["--every 50", "--from 10 --to 20"] {
        assert_eq!(
            sandbox.run(&format!("render old.pzr --out - {frames}")).exited(1, &["nearest snapshots"]).out,
            ""
        );
    }
}

#[test]
fn one_that_is_placed_and_then_killed_or_mutated_in_one_cycle_descends_as_it_was_born() {
    for kind in ["protozoa", "things", "creatures"] {
        let line = |then: &str| {
            let place = format!(r#"(cycle: 3, brush: "place", kind: "{kind}", count: 1)"#);
            let settings =
                format!(r#"preset: "small", protozoa: (founders: 0), interventions: [{place}, {then}]"#);
            let sandbox = sandbox_with(&[("a.pzr", &recorded(&settings, 4, None))]);
            let placed = sandbox.run("export a.pzr organisms --cycle 3 --json").json();
            (sandbox.run("export a.pzr descent --organism 1 --json").succeeded().json(), placed)
        };
        let (spared, placed) = line("");
        let shared = placed[0].as_object().unwrap().iter().filter(|(name, _)| spared[0].get(name).is_some());
        assert!(
            shared.clone().count() > 10 && shared.clone().all(|(name, value)| spared[0][name] == *value),
            "{kind}"
        );
        for brush in ["kill", "mutate"] {
            assert_eq!(line(&format!(r#"(cycle: 3, brush: "{brush}")"#)).0, spared, "{kind}, {brush}");
        }
    }
}

#[test]
fn the_genome_column_of_descent_is_a_genome_file_of_that_very_genome() {
    for preset in ["small", "tsg", "creatures"] {
        let sandbox = sandbox_with(&[("a.pzr", &recorded(&format!(r#"preset: "{preset}""#), 0, None))]);
        let table = sandbox.run("export a.pzr descent --organism 1").succeeded().out;
        let mut table = csv::Reader::from_reader(table.as_bytes());
        let row: std::collections::BTreeMap<String, String> = table.deserialize().next().unwrap().unwrap();
        sandbox.write("cell.json", &row["genome"]);
        sandbox.write("one.ron", r#"(preset: "empty", founders: [(genome: "cell.json", count: 1)])"#);
        sandbox.json("--headless --seed 1 --cycles 0 --config one.ron --checkpoint one.pzr");
        assert_eq!(sandbox.json("export one.pzr organisms")["genome_hash"], row["genome_hash"], "{preset}");
    }
}

#[test]
fn an_export_of_a_paused_world_shows_the_edits_that_wait() {
    let mut world = Simulation::new(&tidepool::preset("small").unwrap(), 1).unwrap();
    let recorder = Recorder::start(Vec::new(), &world, None).unwrap();
    let place = Brush::Place { founder: Founder::Random(tidepool::Kind::Things), count: 3 };
    [Brush::Kill(None), place]
        .into_iter()
        .for_each(|it| world.queue(Edit::paint(it, Area::Everywhere)).unwrap());
    let mut recording = Recording::open(Cursor::new(recorder.finish(&world).unwrap())).unwrap();
    let mut rows = |subject| {
        let (mut export, mut bytes) = (Export::new(subject, Format::Json), Vec::new());
        export.waiting_edits = true;
        export.write(&mut recording, &mut bytes).unwrap();
        serde_json::from_slice::<Vec<Value>>(&bytes).unwrap()
    };
    let last = rows(Subject::History).pop().unwrap();
    assert_eq!([&last["protozoa"], &last["things"], &last["families"]], [0, 3, 3]);
    let mut pruning = Pruning::default();
    pruning.survivors = true;
    let subjects = [Subject::Organisms, Subject::Families, Subject::Phylogeny(pruning)];
    assert_eq!(subjects.map(|subject| rows(subject).len()), [3; 3]);
    assert_eq!(rows(Subject::Descent(tidepool::OrganismId(SMALL_FOUNDERS as u64 + 1))).len(), 1);
}
