//! `--checkpoint`, `--replay`, `inspect`, `verify` and `continue`.

use serde_json::json;

use super::*;

fn recorded(cycles: u64) -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("--headless {SMALL} --cycles {cycles} --checkpoint runs/a.pzr"));
    (sandbox, summary)
}

#[test]
fn inspect_describes_the_recording_and_its_world_at_any_cycle() {
    let (sandbox, summary) = recorded(300);
    assert_eq!((&summary["replay"], sandbox.files()), (&json!("runs/a.pzr"), vec!["runs".into()]));
    let last = sandbox.json("inspect runs/a.pzr");
    assert_eq!(
        [&last["format_version"], &last["seed"], &last["last_cycle"], &last["cycle"]],
        [1, 1, 300, 300]
    );
    assert_eq!(
        [&last["complete"], &last["hash"], &last["population"]],
        [&json!(true), &summary["hash"], &summary["population"]]
    );
    assert_eq!(
        last["settings"],
        serde_json::from_str::<Value>(&sandbox.run("--config small --dump-config").out).unwrap()
    );

    let straight = sandbox.json(&format!("--headless {SMALL} --cycles 277"));
    assert_eq!(sandbox.json("inspect runs/a.pzr --cycle 277")["hash"], straight["hash"]);
    assert!(sandbox.run("inspect runs/a.pzr").succeeded().out.contains("--config small\n"));
    sandbox.run("inspect runs/a.pzr --cycle 301").exited(2, &["past its last cycle, 300"]);
}

#[test]
fn continuing_for_m_cycles_equals_running_n_plus_m_and_leaves_the_old_file_alone() {
    let (sandbox, _) = recorded(130);
    let before = sandbox.read("runs/a.pzr");
    let continued = sandbox.json("continue runs/a.pzr --cycles 170 --checkpoint b.pzr");
    assert_eq!(outcome(continued), outcome(recorded(300).1));
    assert_eq!(sandbox.json("verify b.pzr")["last_cycle"], 300);
    sandbox.run("continue runs/a.pzr --cycles 5 --checkpoint ./runs/a.pzr").exited(2, &["name a new file"]);
    assert_eq!(sandbox.read("runs/a.pzr"), before);
}

#[test]
fn a_headless_replay_prints_the_same_summary_and_records_nothing() {
    let (sandbox, summary) = recorded(120);
    assert_eq!(outcome(sandbox.json("--headless --replay runs/a.pzr --resume")), outcome(summary));
    assert_eq!(sandbox.files(), ["runs"]);
    sandbox.run("--headless --replay runs/a.pzr --seed 9").exited(0, &["ignored --seed"]);
}

#[test]
fn resume_is_ignored_when_headless() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 5"));
    assert_eq!(sandbox.json("--headless --resume --seed 2 --cycles 5")["seed"], 2);
}

#[test]
#[cfg(target_os = "linux")]
fn resume_with_no_display_replays_the_last_run_and_does_not_replace_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SMALL} --resume --cycles 5")).exited(0, &["no last run"]);
    let last_run = sandbox.read("protozoa_last.pzr");
    assert_eq!([&sandbox.json("--resume")["seed"], &sandbox.json("--resume")["cycles"]], [1, 5]);
    assert_eq!(sandbox.read("protozoa_last.pzr"), last_run);
}

#[test]
fn several_trials_add_their_seed_to_the_stem() {
    let sandbox = Sandbox::new();
    for flags in ["--seed 50", "", "--checkpoint my.run.pzr"] {
        sandbox.run(&format!("--headless {SMALL} --cycles 5 --trials 2 {flags}")).succeeded();
    }
    assert_eq!(
        sandbox.files(),
        ["my.run-1.pzr", "my.run-2.pzr", "protozoa_last-1.pzr", "protozoa_last-2.pzr"]
    );
    assert_eq!(sandbox.json("inspect my.run-2.pzr")["seed"], 2);
}

#[test]
fn a_recording_makes_way_but_no_other_file_ever_does() {
    let (sandbox, _) = recorded(5);
    sandbox.json(&format!("--headless {SMALL} --cycles 7 --checkpoint runs/a.pzr"));
    assert_eq!(sandbox.json("inspect runs/a.pzr")["last_cycle"], 7);
    sandbox.write("thesis.pzr", "years of work");
    for path in ["thesis.pzr", "runs"] {
        sandbox.run(&format!("--headless {SMALL} --checkpoint {path}")).exited(1, &[path, "not a recording"]);
        sandbox
            .run(&format!("continue runs/a.pzr --cycles 1 --checkpoint {path}"))
            .exited(1, &["not a recording"]);
    }
    assert_eq!(sandbox.read("thesis.pzr"), b"years of work");
}

#[test]
fn an_unwritable_path_is_a_clear_error() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "not a folder");
    sandbox
        .run(&format!("--headless {SMALL} --checkpoint file/a.pzr"))
        .exited(1, &["file/a.pzr", "cannot create the recording"]);
}

#[test]
#[cfg(unix)]
fn a_run_that_has_no_room_to_start_leaves_the_recording_before_it() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 5 --checkpoint a.pzr"));
    let (before, program) = (sandbox.read("a.pzr"), env!("CARGO_BIN_EXE_tidepool"));
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" --headless {SMALL} --checkpoint a.pzr");
    Ran::from(sandbox.program("sh").args(["-c", &script, program]).output().unwrap()).exited(1, &["a.pzr"]);
    assert!(sandbox.read("a.pzr") == before && sandbox.files() == ["a.pzr"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_a_clear_error_and_what_was_written_verifies() {
    let sandbox = Sandbox::new();
    // A limit on file size makes writes fail as on a full disk, once its signal is ignored.
    let script = format!("trap '' XFSZ; ulimit -f 600; exec \"$0\" --headless {SMALL} --checkpoint a.pzr");
    let output =
        sandbox.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_tidepool")]).output().unwrap();
    Ran::from(output).exited(1, &["a.pzr", "cannot write the recording"]);
    let verified = sandbox.json("verify a.pzr");
    assert!(verified["complete"] == false && verified["last_cycle"].as_u64().unwrap() > 0);
}

#[test]
fn verify_passes_a_good_file_and_fails_a_damaged_one() {
    let (sandbox, _) = recorded(300);
    assert!(sandbox.run("verify runs/a.pzr").succeeded().out.contains("verified 300 cycles"));
    let mut bytes = sandbox.read("runs/a.pzr");
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    sandbox.write("bad.pzr", bytes);
    sandbox.run("verify bad.pzr").exited(1, &["bad.pzr", "damaged at byte"]);
}

#[test]
fn every_reader_names_a_file_that_is_missing_empty_or_foreign() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.pzr", "");
    sandbox.write("text.pzr", "These are not the bytes of a recording.");
    for command in ["inspect", "verify", "--headless --replay", "continue --cycles 1 --checkpoint new.pzr"] {
        for (file, cause) in [
            ("none.pzr", "os error"),
            ("empty.pzr", "is empty"),
            ("text.pzr", "not a Tidepool"),
            (".", "not a file"),
        ] {
            sandbox.run(&format!("{command} {file}")).exited(1, &[file, cause]);
        }
    }
    assert_eq!(sandbox.files(), ["empty.pzr", "text.pzr"]);
}
