//! `--out`, for every command that has it.

use super::*;

/// Each command, an extension that it writes, and how such a file starts.
const WRITERS: [(&str, &str, &[u8]); 5] = [
    ("export a.pzr history", "csv", b"cycle,"),
    ("report a.pzr", "html", b"<!doctype"),
    ("render a.pzr --size 50", "png", b"\x89PNG"),
    ("render a.pzr --size 50 --every 5", "gif", b"GIF8"),
    ("body --seed 1", "png", b"\x89PNG"),
];

fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 5 --checkpoint a.pzr"));
    sandbox
}

#[test]
fn no_command_writes_over_a_recording_settings_a_plan_a_genome_or_a_sweep() {
    let sandbox = recorded();
    sandbox.write("plan.ron", r#"(preset: "small", cycles: 1)"#);
    sandbox.json("sweep plan.ron --out sweep");
    sandbox.write("mine.json", sandbox.run("--dump-config").out);
    sandbox.write("genome.txt", sandbox.json("export a.pzr descent --organism 1")["genome"].to_string());
    sandbox.write("run", sandbox.read("a.pzr"));
    let inputs = ["a.pzr", "run", "plan.ron", "mine.json", "genome.txt"];
    let of_the_sweep = ["sweep/plan.json", "sweep/results.csv", "sweep/runs/0.json", "sweep/histories/0.csv"];
    for (command, ..) in WRITERS.into_iter().chain([("report sweep", "", &[][..])]) {
        for file in inputs.into_iter().chain(of_the_sweep) {
            let before = sandbox.read(file);
            for detour in ["", "new/../"] {
                sandbox.run(&format!("{command} --out {detour}{file}")).exited(2, &[file, "left as it is"]);
            }
            assert_eq!(sandbox.read(file), before);
        }
    }
    sandbox.run("report sweep --out sweep/report.html").succeeded();
}

#[test]
fn an_earlier_export_is_replaced_in_every_format() {
    let sandbox = recorded();
    let one_row = ["history --cycle 0", "descent --organism 1"].map(|it| format!("{it} --out a.jsonl"));
    let trees = ["--out a.csv", "--out a.json", "--out a.nwk", "--format alife-json --out a.json"];
    for export in one_row.into_iter().chain(trees.map(|it| format!("phylogeny {it}"))) {
        for _ in 0..2 {
            sandbox.run(&format!("export a.pzr {export}")).succeeded();
        }
    }
}

#[test]
fn a_file_holds_what_its_name_says_or_is_not_written() {
    let sandbox = recorded();
    for (command, extension, start) in WRITERS {
        for name in [format!("x.{}", extension.to_uppercase()), "plain".into(), "x.txt".into()] {
            sandbox.run(&format!("{command} --out {name}")).succeeded();
            assert!(sandbox.read(&name).starts_with(start), "{command}: {name}");
        }
        let before = sandbox.files();
        for other in ["xlsx", "parquet", "csv.gz", "ron", "pzr", "jpg"] {
            sandbox.run(&format!("{command} --out new/x.{other}")).exited(2, &["writes only", extension]);
        }
        assert_eq!(sandbox.files(), before);
    }
    for clash in ["--json --out y.csv", "--format jsonl --out y.json", "--format csv --out y.nwk"] {
        sandbox.run(&format!("export a.pzr phylogeny {clash}")).exited(2, &["another format"]);
    }
    sandbox.run("export a.pzr history --json --out y.json").succeeded();
    assert_eq!(serde_json::from_slice::<Vec<Value>>(&sandbox.read("y.json")).unwrap().len(), 2);
    sandbox.run("export a.pzr history --out y.tsv").succeeded();
    assert_eq!(
        sandbox.read("y.tsv"),
        sandbox.run("export a.pzr history").out.replace(',', "\t").into_bytes()
    );
}

#[test]
fn a_dash_is_the_standard_output_and_no_folder_for_a_sweep() {
    let sandbox = recorded();
    sandbox.write("plan.ron", r#"(preset: "small", cycles: 1)"#);
    let before = sandbox.files();
    for (command, _, start) in WRITERS {
        let output = sandbox.command(&format!("{command} --out -")).output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(start), "{command}");
    }
    sandbox.run("body --json --out -").exited(2, &["cannot share"]);
    for file in ["-", "results.csv", "plan.ron"] {
        sandbox.run(&format!("sweep plan.ron --out {file}")).exited(2, &["writes a folder"]);
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
    let sandbox = recorded();
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, sandbox.path(name)).unwrap();
    for (at, (command, extension, start)) in WRITERS.into_iter().enumerate() {
        let [name, target] = ["link", "target"].map(|it| format!("{it}{at}.{extension}"));
        link(&target, &name);
        sandbox.run(&format!("{command} --out {name}")).succeeded();
        assert!(sandbox.path(&name).is_symlink() && sandbox.read(&target).starts_with(start));
    }
    link("a.pzr", "disguised.csv");
    sandbox.run("export a.pzr history --out disguised.csv").exited(2, &["is a recording"]);
    link("circle.csv", "circle.csv");
    sandbox.run("export a.pzr history --out circle.csv").exited(1, &["circle"]);
    assert!(sandbox.path("circle.csv").is_symlink());
}
