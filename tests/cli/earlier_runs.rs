//! No run costs an earlier one its recording.

use std::{collections::BTreeMap, fs, path::Path, process::Stdio};

use serde_json::json;

use super::*;

const TINY: &str = "--config small --set world.width=30 --set world.height=30 --set protozoa.founders=100";

impl Sandbox {
    fn runs(&self) -> Vec<Value> {
        self.run("runs --json").succeeded().json()
    }

    /// The seed and last cycle of each recent run.
    fn run_list(&self) -> Vec<[u64; 2]> {
        self.runs().iter().map(|run| ["seed", "last_cycle"].map(|key| run[key].as_u64().unwrap())).collect()
    }

    /// With no room for any earlier run to stay whole.
    fn run_thinning(&self, arguments: &str) -> Ran {
        self.command(arguments).env("TIDEPOOL_RUNS_MIB", "0").output().unwrap().into()
    }
}

fn path_of(run: &Value) -> &str {
    run["path"].as_str().unwrap()
}

#[test]
fn a_named_recording_is_kept_under_a_number_unless_it_is_to_be_overwritten() {
    for (command, [name, first, second]) in [
        (format!("--headless {TINY} --seed 1"), ["a.pzr", "a.1.pzr", "a.2.pzr"]),
        (format!("--headless {TINY} --seed 1 --trials 2"), ["a-2.pzr", "a-2.1.pzr", "a-2.2.pzr"]),
        ("continue start.pzr".into(), ["a.pzr", "a.1.pzr", "a.2.pzr"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.json(&format!("--headless {TINY} --seed 1 --cycles 0 --checkpoint start.pzr"));
        let run = |flags: &str| sandbox.run(&format!("{command} --checkpoint a.pzr --cycles {flags}"));
        assert_eq!(run("1").succeeded().err, "");
        run("2").exited(0, &[&format!("the earlier {name} is kept as {first}")]);
        run("3").exited(0, &[&format!("the earlier {name} is kept as {second}")]);
        let files = sandbox.files();
        assert_eq!((run("4 --overwrite").succeeded().err, sandbox.files()), (String::new(), files));
        let last_cycle = |file: &str| sandbox.json(&format!("verify {file}"))["last_cycle"].take();
        assert_eq!([first, second, name].map(last_cycle), [1, 2, 4]);
    }
}

#[test]
fn an_empty_file_is_not_worth_a_number() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pzr", "");
    let ran = sandbox.run(&format!("--headless {TINY} --seed 1 --cycles 1 --checkpoint a.pzr")).succeeded();
    assert_eq!((ran.err, sandbox.files()), (String::new(), vec!["a.pzr".into()]));
}

#[test]
fn earlier_default_recordings_go_to_the_data_folder_and_are_listed_newest_first() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("runs --json").exited(0, &["no recent runs"]).out, "");
    for flags in ["1 --cycles 3", "1 --cycles 3", "2 --cycles 4", "3 --cycles 5 --no-record"] {
        sandbox.json(&format!("--headless {TINY} --seed {flags}"));
    }
    assert_eq!((sandbox.run_list(), sandbox.files()), (vec![[2, 4], [1, 3], [1, 3]], vec![LAST.into()]));
    let (runs, table) = (sandbox.runs(), sandbox.run("runs").succeeded().out);
    assert_eq!(Path::new(path_of(&runs[0])), sandbox.path(LAST));
    for run in &runs[1..] {
        assert!(Path::new(path_of(run)).starts_with(sandbox.1.path()) && table.contains(path_of(run)));
        assert_eq!(sandbox.json(&format!("verify {}", path_of(run)))["last_cycle"], 3);
    }
    sandbox.json(&format!("--headless {TINY} --seed 4 --cycles 6 --overwrite"));
    assert_eq!(sandbox.run_list(), [[4, 6], [1, 3], [1, 3]]);
}

#[test]
fn a_batch_of_trials_keeps_the_batch_before_it() {
    let sandbox = Sandbox::new();
    for flags in ["--seed 1 --cycles 2", "--seed 2 --cycles 3"] {
        sandbox.run(&format!("--headless {TINY} --trials 2 {flags}")).succeeded();
    }
    let mut runs = sandbox.run_list();
    runs.sort();
    assert_eq!(runs, [[1, 2], [2, 2], [2, 3], [3, 3]]);
    assert_eq!(sandbox.files(), ["protozoa_last-2.pzr", "protozoa_last-3.pzr"]);
}

#[test]
fn runs_at_the_same_time_all_keep_a_whole_recording() {
    for destination in ["", "--checkpoint a.pzr"] {
        let sandbox = Sandbox::new();
        let start = |seed| {
            let flags = format!("--headless {TINY} --seed {seed} --cycles 40 {destination}");
            sandbox.command(&flags).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        assert!([1, 2, 3, 4, 5, 6].map(start).iter_mut().all(|run| run.wait().unwrap().success()));
        let files = match destination {
            "" => sandbox.runs().iter().map(|run| path_of(run).into()).collect(),
            _ => sandbox.files(),
        };
        let whole = files.iter().map(|file| sandbox.json(&format!("inspect {file}")));
        let mut seeds =
            Vec::from_iter(whole.filter(|it| it["complete"] == true).map(|it| it["seed"].as_u64()));
        seeds.sort();
        assert_eq!((seeds, files.len()), (Vec::from_iter((1..=6).map(Some)), 6));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_loses_its_name_is_kept_whole_on_another_file_system_and_says_where() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox(tempfile::tempdir().unwrap(), tempfile::tempdir_in("/dev/shm").unwrap());
    let mut endless = sandbox.command(&format!("--headless {SMALL} --cycles unlimited --json"));
    let endless = endless.stdout(Stdio::piped()).spawn().unwrap();
    let has_begun = eventually(|| sandbox.path(LAST).exists());
    let second = sandbox.run_thinning(&format!("--headless {TINY} --seed 2 --cycles 3"));
    let while_it_ran = sandbox.files().len();
    kill_process(Pid::from_child(&endless), Signal::INT).unwrap();
    let summary = Ran::from(endless.wait_with_output().unwrap()).json().remove(0);
    assert_eq!((has_begun, second.status, while_it_ran), (true, Some(0), 2));

    let path = summary["replay"].as_str().unwrap();
    let kept = sandbox.json(&format!("inspect {path}"));
    assert!(Path::new(path).starts_with(sandbox.1.path()) && sandbox.files() == [LAST]);
    assert_eq!([&kept["complete"], &kept["hash"]], [&json!(true), &summary["hash"]]);
}

#[test]
fn without_a_data_folder_an_earlier_run_waits_in_the_temp_folder() {
    let sandbox = Sandbox::new();
    let in_the_way = sandbox.1.path().join("tidepool");
    fs::write(&in_the_way, "not a folder").unwrap();
    sandbox.json(&format!("--headless {TINY} --seed 1 --cycles 1"));
    sandbox.run(&format!("--headless {TINY} --seed 2 --cycles 2")).exited(0, &["an earlier run stays at"]);
    assert_eq!(sandbox.run_list(), [[2, 2], [1, 1]]);
    fs::remove_file(in_the_way).unwrap();
    sandbox.json(&format!("--headless {TINY} --seed 3 --cycles 3"));
    assert_eq!((sandbox.run_list(), sandbox.files()), (vec![[3, 3], [2, 2], [1, 1]], vec![LAST.into()]));
}

#[test]
#[cfg(target_os = "linux")]
fn resume_finds_the_newest_kept_run_once_the_temp_folder_is_emptied() {
    let sandbox = Sandbox::new();
    (1..=3).for_each(|seed| drop(sandbox.json(&format!("--headless {TINY} --seed {seed} --cycles 2"))));
    fs::remove_file(sandbox.path(LAST)).unwrap();
    assert_eq!(sandbox.json("--resume")["seed"], 2);
}

#[test]
fn past_the_budget_the_oldest_runs_are_thinned_and_still_make_the_same_run() {
    let sandbox = Sandbox::new();
    let run = |seed: u64| {
        let flags = format!("--headless --config small --seed {seed} --cycles 7 --checkpoint-interval 1");
        let mut command = sandbox.command(&flags);
        Ran::from(command.env("TIDEPOOL_RUNS_MIB", "1").output().unwrap()).succeeded();
    };
    let outputs = |file: &str| {
        ["history", "phylogeny", "organisms --cycle 5"]
            .map(|subject| sandbox.run(&format!("export {file} {subject}")).succeeded().out)
    };
    run(1);
    let whole = outputs(LAST);
    (2..=3).for_each(run);
    let runs = sandbox.runs();
    assert_eq!(sandbox.run_list(), [[3, 7], [2, 7], [1, 7]]);
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run["thinned"])), [false, false, true], "{runs:?}");
    assert!(runs[2]["bytes"].as_u64().unwrap() < 8 << 10);
    assert_eq!(sandbox.json(&format!("verify {}", path_of(&runs[2])))["hashes"], 1);
    assert!(outputs(path_of(&runs[2])) == whole);
}

#[test]
fn what_cannot_be_made_again_is_never_thinned() {
    let sandbox = Sandbox::new();
    let of_other_rules = include_bytes!("../golden/v1/recordings/edited.pzr");
    sandbox.write("old.pzr", of_other_rules);
    sandbox.json("continue old.pzr --cycles 1 --checkpoint continued.pzr");
    sandbox.json(&format!("--headless {SMALL} --cycles 1 --checkpoint sound.pzr"));
    let damaged = [sandbox.read("sound.pzr"), vec![7; 100]].concat();
    let unreadable = [&of_other_rules[..16], &[7; 20_000]].concat();
    for precious in [of_other_rules.to_vec(), sandbox.read("continued.pzr"), damaged, unreadable] {
        sandbox.write(LAST, &precious);
        sandbox.run_thinning(&format!("--headless {TINY} --seed 1 --cycles 1")).succeeded();
        assert!(contents(sandbox.1.path()).values().any(|kept| *kept == precious));
    }
}

#[test]
fn a_budget_that_is_no_number_is_refused_before_anything_is_moved() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("--headless {SMALL} --cycles 1"));
    Ran::from(command.env("TIDEPOOL_RUNS_MIB", "2GB").output().unwrap())
        .exited(2, &["TIDEPOOL_RUNS_MIB", "2GB"]);
    assert_eq!(sandbox.files(), [""; 0]);
}

/// Every file under `folder`.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let of = |path: PathBuf| {
        if path.is_dir() { contents(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
    };
    paths.flat_map(of).collect()
}

/// Seeds are drawn, so that no second run makes what the first one made.
#[test]
fn no_command_run_twice_loses_a_file() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {TINY} --cycles 20 --checkpoint start.pzr"));
    sandbox.write("plan.ron", "(preset: \"small\", cycles: 3, replicates: 2, record: true)");
    fs::create_dir(sandbox.path("class")).unwrap();
    sandbox.write("class/ada.json", crate::lessons::result(crate::lessons::POND, 1, "Ada", ""));
    let commands = [
        format!("--headless {TINY} --cycles 5"),
        format!("--headless {TINY} --cycles 5 --trials 2"),
        format!("--headless {TINY} --cycles 5 --checkpoint a.pzr"),
        format!("--headless {TINY} --cycles 5 --checkpoint a.pzr --trials 2"),
        format!("--headless {TINY} --cycles 5 --no-record"),
        "--headless --replay start.pzr".into(),
        "--dump-config".into(),
        "continue start.pzr --cycles 5 --checkpoint a.pzr".into(),
        "inspect start.pzr".into(),
        "verify start.pzr".into(),
        "assay start.pzr --species things".into(),
        "runs".into(),
        "export start.pzr history --out history.csv".into(),
        "render start.pzr --size 64 --out world.png".into(),
        "report start.pzr --out run.html".into(),
        "body --seed 1 --out body.png".into(),
        "sweep plan.ron --out sweep".into(),
        "report sweep --out sweep.html".into(),
        "completions bash".into(),
        "arena Wader Stalker --seeds 1 --cycles 5".into(),
        "lesson collect class --out class/all.html".into(),
    ];
    let everything = || [&sandbox.0, &sandbox.1].map(|folder| contents(folder.path())).into_iter().flatten();
    for command in commands.iter().flat_map(|command| [command; 2]) {
        let before = Vec::from_iter(everything());
        sandbox.run(command).succeeded();
        let after = Vec::from_iter(everything().map(|(_, bytes)| bytes));
        let lost =
            Vec::from_iter(before.iter().filter(|(_, bytes)| !after.contains(bytes)).map(|(path, _)| path));
        assert!(lost.is_empty(), "`{command}` lost {lost:?}");
    }
    let help = sandbox.run("--help").out;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let untried = listed.filter(|name| *name != "help" && !commands.iter().any(|it| it.starts_with(name)));
    assert_eq!(Vec::from_iter(untried), [""; 0]);
}
