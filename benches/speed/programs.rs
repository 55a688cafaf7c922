//! Runs Tidepool and its peers, each of which is found by a variable of the environment.

use std::{
    ffi::{OsStr, OsString},
    path::Path,
    process::Command,
    time::Instant,
};

use serde::Deserialize;

use crate::Outcome;

pub const TIDEPOOL: &str = env!("CARGO_BIN_EXE_tidepool");

/// How much one run did.
#[derive(Clone, Copy, Deserialize)]
pub struct Work {
    pub organism_steps: f64,
    pub seconds: f64,
}

impl Work {
    pub fn rate(self) -> f64 {
        self.organism_steps / self.seconds
    }
}

/// What it prints, and the seconds from its start to its end.
pub fn run(program: impl AsRef<OsStr>, arguments: &[&str], folder: &Path) -> Outcome<(String, f64)> {
    let start = Instant::now();
    let output = Command::new(program).args(arguments).current_dir(folder).output()?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok((String::from_utf8(output.stdout)?, seconds))
}

/// A recorded run of any version of Tidepool, which is left in `folder` as run.pzr.
pub fn record(program: impl AsRef<OsStr>, flags: &str, folder: &Path) -> Outcome<(String, f64)> {
    let flags = format!("--headless --json --checkpoint run.pzr {flags}");
    run(program, &Vec::from_iter(flags.split(' ')), folder)
}

pub fn headless(program: impl AsRef<OsStr>, flags: &str) -> Outcome<Work> {
    Ok(serde_json::from_str(&record(program, flags, tempfile::tempdir()?.path())?.0)?)
}

/// The `tidepool` of version 0.1.0.
pub fn release() -> Option<OsString> {
    std::env::var_os("TIDEPOOL_0_1_0")
}

/// The original Protozoa, behind a program that takes `SEED CYCLES [SETTINGS]` and prints `organism-steps,seconds`.
pub fn original(arguments: &[&str]) -> Outcome<Option<Work>> {
    let Some(program) = std::env::var_os("PROTOZOA_ORIGINAL") else { return Ok(None) };
    let (printed, _) = run(program, arguments, Path::new("."))?;
    let (steps, seconds) =
        printed.lines().last().and_then(|it| it.split_once(',')).ok_or("the original printed no figures")?;
    Ok(Some(Work { organism_steps: steps.parse()?, seconds: seconds.parse()? }))
}

/// biosim4 on two threads, with 1,000 organisms that must reach a corner in 300 steps.
pub fn biosim4(generations: u32) -> Outcome<Option<Work>> {
    let Some(program) = std::env::var_os("BIOSIM4") else { return Ok(None) };
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("logs"))?;
    let settings = format!(
        "numThreads = 2\npopulation = 1000\nstepsPerGeneration = 300\nmaxGenerations = {generations}\nchallenge = 5\n\
         genomeInitialLengthMin = 24\ngenomeInitialLengthMax = 24\nmaxNumberNeurons = 5\nsaveVideo = false\nupdateGraphLog = false\n"
    );
    std::fs::write(folder.path().join("corners.ini"), settings)?;
    let (_, seconds) = run(program, &["corners.ini"], folder.path())?;
    Ok(Some(Work { organism_steps: f64::from(generations) * 300_000.0, seconds }))
}
