//! Runs that are stopped from outside.

use std::{
    process::{Child, Stdio},
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use super::*;

/// Starts an endless run, and signals it once its recording has a few snapshots.
fn signalled(sandbox: &Sandbox, signal: Signal) -> Ran {
    let mut command =
        sandbox.command(&format!("--headless {SMALL} --cycles unlimited --checkpoint a.pzr --json"));
    let run: Child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_grown = (0..6_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        sandbox.path("a.pzr").metadata().is_ok_and(|file| file.len() > 100_000)
    });
    kill_process(Pid::from_child(&run), if has_grown { signal } else { Signal::KILL }).unwrap();
    run.wait_with_output().unwrap().into()
}

#[test]
fn ctrl_c_finishes_the_cycle_and_closes_the_recording() {
    let sandbox = Sandbox::new();
    let summary = signalled(&sandbox, Signal::INT).exited(130, &[]).json().remove(0);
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
    assert_eq!(signalled(&sandbox, Signal::KILL).status, None);
    let file = sandbox.run("inspect a.pzr --json").exited(0, &["incomplete"]).json().remove(0);
    assert!(file["complete"] == false && file["last_cycle"].as_u64().unwrap() > 0);
    assert_eq!(
        file["hash"],
        sandbox.json(&format!("--headless {SMALL} --cycles {}", file["last_cycle"]))["hash"]
    );
    sandbox.run("verify a.pzr").exited(0, &["incomplete"]);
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
