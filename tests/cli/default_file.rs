//! The default recording is safe in a temp folder that others can write to.

use super::*;

/// Runs with something in the way of the default file, and checks that the run went elsewhere.
fn assert_diverted(sandbox: &Sandbox, reason: &str) {
    let ran = sandbox.run(&format!("--headless {SMALL} --cycles 9 --json")).exited(0, &[reason]);
    let path = PathBuf::from(ran.json()[0]["replay"].as_str().unwrap());
    let name = path.file_name().unwrap().to_str().unwrap();
    assert!(name != LAST && ran.err.contains(name));
    assert_eq!(sandbox.json(&format!("verify {name}"))["last_cycle"], 9);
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
    std::os::unix::fs::symlink("precious.pzr", sandbox.path("protozoa_last.earlier-1.pzr")).unwrap();
    sandbox.json(&format!("--headless {SMALL} --cycles 2"));
    assert!(sandbox.read("protozoa_last.earlier-1.pzr") == precious);
    assert_eq!(sandbox.run("runs --json").succeeded().json().len(), 2);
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
    assert_eq!(sandbox.json("runs")["last_cycle"], 9);
}
