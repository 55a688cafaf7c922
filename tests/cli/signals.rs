//! Runs that are stopped from outside.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// Starts an endless run, and sends each signal once its recording has grown by a few snapshots.
fn signalled(sandbox: &Sandbox, wrapper: &str, signals: &[Signal]) -> Ran {
    let flags = format!("--headless {SMALL} --cycles unlimited --checkpoint a.pzr --json");
    let mut command = sandbox.program(wrapper);
    command.arg(env!("CARGO_BIN_EXE_tidepool")).args(flags.split(' ')).stdin(Stdio::null());
    let run: Child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let size = || sandbox.path("a.pzr").metadata().map_or(0, |file| file.len());
    for &signal in signals {
        let wanted = size() + 200_000;
        let has_grown = (0..6_000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            size() > wanted
        });
        kill_process(Pid::from_child(&run), if has_grown { signal } else { Signal::KILL }).unwrap();
        assert!(has_grown, "the run stopped before {signal:?}");
    }
    run.wait_with_output().unwrap().into()
}

#[test]
fn a_hang_up_closes_the_recording_unless_the_run_is_under_nohup() {
    for (wrapper, signals) in [("env", &[Signal::HUP][..]), ("nohup", &[Signal::HUP, Signal::TERM])] {
        let sandbox = Sandbox::new();
        signalled(&sandbox, wrapper, signals).exited(130, &[]);
        assert_eq!(sandbox.json("inspect a.pzr")["complete"], true);
    }
}

#[test]
fn ctrl_c_finishes_the_cycle_and_closes_the_recording() {
    let sandbox = Sandbox::new();
    let summary = signalled(&sandbox, "env", &[Signal::INT]).exited(130, &[]).json().remove(0);
    let file = sandbox.json("inspect a.pzr");
    assert_eq!(summary["ended"], "interrupted");
    assert_eq!(
        [&file["complete"], &file["last_cycle"], &file["hash"]],
        [&Value::Bool(true), &summary["cycles"], &summary["hash"]]
    );
}

#[test]
fn a_killed_run_opens_up_to_its_last_whole_chunk_and_says_that_it_is_incomplete() {
    let sandbox = Sandbox::new();
    assert_eq!(signalled(&sandbox, "env", &[Signal::KILL]).status, None);
    let file = sandbox.run("inspect a.pzr --json").exited(0, &["incomplete"]).json().remove(0);
    assert!(file["complete"] == false && file["last_cycle"].as_u64().unwrap() > 0);
    assert_eq!(
        file["hash"],
        sandbox.json(&format!("--headless {SMALL} --cycles {}", file["last_cycle"]))["hash"]
    );
    sandbox.run("verify a.pzr").exited(0, &["incomplete"]);
}

#[test]
fn ctrl_c_in_the_middle_of_an_output_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 300 --checkpoint a.pzr"));
    sandbox.write("a.gif", "old");
    let mut render = sandbox.command("render a.pzr --out a.gif --every 1 --size 4000").spawn().unwrap();
    let has_begun = (0..6_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        sandbox.files().len() == 3
    });
    kill_process(Pid::from_child(&render), Signal::INT).unwrap();
    assert_eq!((has_begun, render.wait().unwrap().code()), (true, Some(130)));
    assert_eq!(sandbox.files(), ["a.gif", "a.pzr"]);
    assert_eq!(sandbox.read("a.gif"), b"old");
}

#[test]
fn a_signal_stops_the_building_of_a_huge_world_and_spares_the_last_recording() {
    for (signal, trials) in [(Signal::INT, 1), (Signal::TERM, 2)] {
        let sandbox = Sandbox::new();
        sandbox.json(&format!("--headless {SMALL} --cycles 3"));
        let last_run = sandbox.read("protozoa_last.pzr");
        let flags = format!("--headless --set world.width=4096 --set world.height=4096 --trials {trials}");
        let mut run = sandbox.command(&flags).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The seed is drawn just before the world is built.
        let note = BufReader::new(run.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        kill_process(Pid::from_child(&run), signal).unwrap();
        let ran = Ran::from(run.wait_with_output().unwrap()).exited(130, &[]);
        assert!(note.contains("drew seed") && ran.out.is_empty(), "{note} {ran:?}");
        assert!(sandbox.files().len() == 1 && sandbox.read("protozoa_last.pzr") == last_run);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for flags in
        ["--dump-config".into(), format!("--headless {SMALL} --cycles 50 --trials 100000 --no-record --json")]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(Sandbox::new().command(&flags).stdout(writer).output().unwrap());
        assert_eq!(ran.succeeded().err, "");
    }
}
