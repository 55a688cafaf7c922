//! Runs that are stopped from outside.

use std::{
    cell::RefCell,
    io::{BufRead, BufReader, Write},
    os::{
        fd::OwnedFd,
        unix::{
            net::UnixStream,
            process::{CommandExt, ExitStatusExt},
        },
    },
    process::{Child, Stdio},
};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::*;

/// The end of a program that must have died by `signal`.
#[track_caller]
fn died_by(run: Child, signal: Signal) -> Ran {
    let run = RefCell::new(run);
    if !eventually(|| run.borrow_mut().try_wait().unwrap().is_some()) {
        // It would otherwise record until the disk was full.
        run.borrow_mut().kill().unwrap();
    }
    let output = run.into_inner().wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal.as_raw()), "{output:?}");
    output.into()
}

/// Starts an endless run.
fn endless(sandbox: &Sandbox, wrapper: &str) -> Child {
    let flags = format!("--headless {SMALL} --cycles unlimited --checkpoint a.pzr --json");
    // Tests that are themselves under nohup inherit an ignored SIGHUP.
    let mut command = sandbox.program("env");
    command.args(["--default-signal=HUP", wrapper]);
    command.arg(env!("CARGO_BIN_EXE_tidepool")).args(flags.split(' ')).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends each signal once the recording has grown by a few snapshots. The last must end the run.
fn signalled(sandbox: &Sandbox, wrapper: &str, signals: &[Signal]) -> Ran {
    let run = endless(sandbox, wrapper);
    let size = || sandbox.path("a.pzr").metadata().map_or(0, |file| file.len());
    for &signal in signals {
        let wanted = size() + 200_000;
        let has_grown = eventually(|| size() > wanted);
        kill_process(Pid::from_child(&run), if has_grown { signal } else { Signal::KILL }).unwrap();
        assert!(has_grown, "the run stopped before {signal:?}");
    }
    died_by(run, signals[signals.len() - 1])
}

#[test]
fn a_hang_up_closes_the_recording_unless_the_run_is_under_nohup() {
    for (wrapper, signals) in [("env", &[Signal::HUP][..]), ("nohup", &[Signal::HUP, Signal::TERM])] {
        let sandbox = Sandbox::new();
        signalled(&sandbox, wrapper, signals);
        assert_eq!(sandbox.json("inspect a.pzr")["complete"], true);
    }
}

#[test]
fn a_burst_of_signals_is_one_request_to_stop() {
    for signal in [Signal::INT, Signal::TERM] {
        let sandbox = Sandbox::new();
        let run = endless(&sandbox, "env");
        assert!(eventually(|| sandbox.path("a.pzr").exists()));
        for _ in 0..50 {
            kill_process(Pid::from_child(&run), signal).unwrap();
            std::thread::yield_now();
        }
        assert_eq!(died_by(run, signal).json()[0]["ended"], "interrupted");
        assert_eq!(sandbox.json("inspect a.pzr")["complete"], true);
    }
}

#[test]
fn a_later_request_ends_a_run_that_cannot_stop() {
    let sandbox = Sandbox::new();
    // Its summary can never be printed, as nobody empties the socket.
    let (mut full, _unread) = UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0]).is_ok() {}
    full.set_nonblocking(false).unwrap();
    let mut command = sandbox.command(&format!("--headless {SMALL} --cycles unlimited --checkpoint a.pzr"));
    let run = RefCell::new(command.stdout(OwnedFd::from(full)).spawn().unwrap());
    assert!(eventually(|| sandbox.path("a.pzr").exists()));
    let has_ended = eventually(|| {
        kill_process(Pid::from_child(&run.borrow()), Signal::INT).unwrap();
        run.borrow_mut().try_wait().unwrap().is_some()
    });
    run.borrow_mut().kill().unwrap();
    died_by(run.into_inner(), Signal::INT);
    assert!(has_ended);
}

#[test]
fn ctrl_c_ends_a_shell_loop() {
    let sandbox = Sandbox::new();
    let run = format!("\"$0\" --headless {SMALL} --cycles $cycles --checkpoint $cycles.pzr");
    // A test that is started in the background inherits an ignored SIGINT.
    let mut shell = sandbox.program("env");
    shell.args(["--default-signal=INT", "bash"]);
    shell.args(["-c", &format!("for cycles in unlimited 0; do {run}; done"), env!("CARGO_BIN_EXE_tidepool")]);
    let shell = shell.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    assert!(eventually(|| sandbox.path("unlimited.pzr").exists()));
    kill_process_group(Pid::from_child(&shell), Signal::INT).unwrap();
    assert!(died_by(shell, Signal::INT).out.contains("was interrupted"));
    assert_eq!(sandbox.files(), ["unlimited.pzr"]);
}

#[test]
fn ctrl_c_finishes_the_cycle_and_closes_the_recording() {
    let sandbox = Sandbox::new();
    let summary = signalled(&sandbox, "env", &[Signal::INT]).json().remove(0);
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
    signalled(&sandbox, "env", &[Signal::KILL]);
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
    let render = sandbox.command("render a.pzr --out a.gif --every 1 --size 4000").spawn().unwrap();
    let has_begun = eventually(|| sandbox.files().len() == 3);
    kill_process(Pid::from_child(&render), Signal::INT).unwrap();
    died_by(render, Signal::INT);
    assert!(has_begun);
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
        let ran = died_by(run, signal);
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
