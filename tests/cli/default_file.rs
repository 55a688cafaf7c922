//! The default recording is safe in a temp folder that others can write to.

use std::process::Stdio;

use super::*;

const LAST: &str = "protozoa_last.pzr";

/// Runs with something in the way of the default file, and checks that the run went elsewhere.
fn assert_diverted(sandbox: &Sandbox, reason: &str) {
    let ran = sandbox.run(&format!("--headless {SMALL} --cycles 9 --json")).exited(0, &[reason]);
    let path = PathBuf::from(ran.json()[0]["replay"].as_str().unwrap());
    let name = path.file_name().unwrap().to_str().unwrap();
    assert!(name != LAST && ran.err.contains(name));
    assert_eq!(sandbox.json(&format!("verify {name}"))["last_cycle"], 9);
}

#[test]
fn each_run_replaces_the_last_unless_told_not_to_record() {
    let sandbox = Sandbox::new();
    for flags in ["--cycles 3", "--cycles 4", "--cycles 5 --no-record"] {
        sandbox.json(&format!("--headless {SMALL} {flags}"));
    }
    assert_eq!(sandbox.files(), [LAST]);
    assert_eq!(sandbox.json(&format!("inspect {LAST}"))["last_cycle"], 4);
}

#[test]
fn a_file_that_is_no_recording_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write(LAST, "something else");
    assert_diverted(&sandbox, "not a recording");
    assert_eq!(sandbox.read(LAST), b"something else");
}

#[test]
#[cfg(unix)]
fn a_planted_link_is_not_followed_even_at_the_second_choice_of_path() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 1 --checkpoint precious.pzr"));
    let precious = sandbox.read("precious.pzr");
    std::os::unix::fs::symlink("precious.pzr", sandbox.path(LAST)).unwrap();
    let second_choice = format!("protozoa_last.user{}.pzr", rustix::process::geteuid().as_raw());
    std::os::unix::fs::symlink("planted", sandbox.path(&second_choice)).unwrap();
    assert_diverted(&sandbox, "symbolic link");
    assert!(sandbox.read("precious.pzr") == precious && !sandbox.path("planted").exists());
}

#[test]
#[cfg(unix)]
#[ignore = "needs root, to give a file away"]
fn a_file_of_another_user_gives_a_note_and_another_path() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 1"));
    std::os::unix::fs::chown(sandbox.path(LAST), Some(54_321), None).unwrap();
    let theirs = sandbox.read(LAST);
    assert_diverted(&sandbox, "belongs to another user");
    assert_eq!(sandbox.read(LAST), theirs);
}

#[test]
fn runs_at_the_same_time_leave_one_whole_recording() {
    let sandbox = Sandbox::new();
    let start = |seed| {
        let flags = format!(
            "--headless --config small --seed {seed} --cycles 400 --set recording.checkpoint_interval=5"
        );
        sandbox.command(&flags).stdout(Stdio::null()).spawn().unwrap()
    };
    assert!([1, 2, 3].map(start).iter_mut().all(|run| run.wait().unwrap().success()));
    assert_eq!(sandbox.files(), [LAST]);
    assert_eq!(sandbox.json(&format!("verify {LAST}"))["complete"], true);
}
