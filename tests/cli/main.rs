//! The real binary, driven as a user would drive it, with no display.

mod arena;
mod assay;
mod clips;
mod default_file;
mod determinism;
mod docs;
mod earlier_runs;
mod exports;
mod golden;
mod lessons;
#[cfg(target_os = "linux")]
mod limits;
mod measures;
#[cfg(target_os = "linux")]
mod memory;
mod original;
mod out;
mod pictures;
mod pins;
mod recordings;
mod retuned;
mod running;
mod sandbox;
mod saved_files;
mod settings;
#[cfg(unix)]
mod signals;
mod species;
mod sweeps;
mod whole_exports;

use std::{
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;

/// A world that is quick to run, and lives on.
const SMALL: &str = "--config small --seed 1";
const SMALL_FOUNDERS: usize = 800;
const LAST: &str = "protozoa_last.pzr";

/// A folder that is both the working folder and the temp folder of the runs in it, and their data folder.
struct Sandbox(tempfile::TempDir, tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY");
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.0.path())));
        command.env("XDG_DATA_HOME", self.1.path()).env_remove("TIDEPOOL_RUNS_MIB");
        command
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_tidepool"));
        command.args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// The one object that a successful run with `--json` prints.
    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        let mut lines = self.run(&format!("{arguments} --json")).succeeded().json();
        assert_eq!(lines.len(), 1);
        lines.remove(0)
    }
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

impl Ran {
    #[track_caller]
    fn succeeded(self) -> Self {
        self.exited(0, &[])
    }

    /// With each of `phrases` on stderr.
    #[track_caller]
    fn exited(self, status: i32, phrases: &[&str]) -> Self {
        assert!(self.status == Some(status) && !self.err.contains("panicked"), "{self:#?}");
        phrases.iter().for_each(|phrase| assert!(self.err.contains(phrase), "no {phrase:?} in {self:#?}"));
        self
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Whether it comes to hold. Only a hang should make it give up.
#[cfg(unix)]
fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..6_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        holds()
    })
}

/// A summary without what differs between equal runs.
fn outcome(mut summary: Value) -> Value {
    (summary["seconds"], summary["replay"]) = (Value::Null, Value::Null);
    summary
}
