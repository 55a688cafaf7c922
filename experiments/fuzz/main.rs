//! Feeds mutated input to our parsers, and keeps whatever panics, is slow or takes much memory.
//!
//! ```sh
//! cargo run --release --example fuzz -- --seconds 120            # every target
//! cargo run --release --example fuzz -- recording --seed 2
//! cargo run --example fuzz -- recording --again target/fuzz/recording-0123abcd
//! ```
//!
//! It needs no instrumented build. An input that gets a new sort of message is kept to be mutated
//! further, which stands in for coverage. Inputs run in a worker process, so one that aborts costs
//! only that worker.

mod mutate;
mod recording;
mod targets;
mod texts;
mod worker;

use std::{
    collections::BTreeSet,
    error::Error,
    fs,
    path::PathBuf,
    process::{Command, ExitCode, Stdio},
};

use clap::{Parser, ValueEnum};
use targets::Target;
use worker::Tally;

#[derive(Parser)]
struct Flags {
    /// [default: all]
    targets: Vec<Target>,
    /// Processor time for each target
    #[arg(long, default_value_t = 60.0)]
    seconds: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder for inputs that fail
    #[arg(long, default_value = "target/fuzz")]
    out: PathBuf,
    /// Run this one input, and print how it went
    #[arg(long, requires = "targets")]
    again: Option<PathBuf>,
    #[arg(long, hide = true)]
    worker: bool,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let flags = Flags::parse();
    tidepool_sim::set_threads(1);
    if let Some(path) = &flags.again {
        println!("{:?}", flags.targets[0].run(&fs::read(path)?));
        return Ok(ExitCode::SUCCESS);
    } else if flags.worker {
        worker::work(flags.targets[0], flags.seed, flags.seconds, &flags.out)?;
        return Ok(ExitCode::SUCCESS);
    }
    fs::create_dir_all(&flags.out)?;
    let mut faults = 0;
    for &target in if flags.targets.is_empty() { Target::value_variants() } else { &flags.targets } {
        faults += supervise(target, &flags)?;
    }
    Ok(ExitCode::from(u8::from(faults > 0)))
}

/// Starts workers until the time is spent, and gives the number of different faults.
fn supervise(target: Target, flags: &Flags) -> Result<usize, Box<dyn Error>> {
    let (name, current) =
        (format!("{target:?}").to_lowercase(), flags.out.join(format!("{target:?}.current")));
    let (mut total, mut faults, mut seed) = (Tally::default(), BTreeSet::new(), flags.seed << 32);
    while total.seconds < flags.seconds {
        seed += 1;
        let output = Command::new(std::env::current_exe()?)
            .args([
                "--worker",
                &name,
                &format!("--seed={seed}"),
                &format!("--seconds={}", flags.seconds - total.seconds),
            ])
            .arg("--out")
            .arg(&current)
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::null())
            .output()?;
        let (report, complaint) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let last = report.lines().last().ok_or_else(|| format!("the worker did not start: {complaint}"))?;
        total.add(serde_json::from_str(last)?);
        if output.status.success() {
            break;
        }
        let fault = if complaint.is_empty() {
            total.seconds += worker::MOST_SECONDS as f64;
            format!("over {} s, or killed: {}", worker::MOST_SECONDS, output.status)
        } else {
            complaint.trim().lines().take(2).collect::<Vec<_>>().join(" ")
        };
        // Slow inputs cannot be told apart, so all are kept.
        let input = fs::read(&current)?;
        let kept = flags.out.join(format!("{name}-{:08x}", crc32fast::hash(&input)));
        if faults.insert(if complaint.is_empty() {
            kept.display().to_string()
        } else {
            worker::sort_of(&fault)
        }) {
            fs::write(&kept, input)?;
            println!("{}: {fault:.400}", kept.display());
        }
    }
    fs::remove_file(current)?;
    let Tally { seconds, inputs, accepted } = total;
    println!("{name}: {inputs} inputs in {seconds:.0} s, {accepted} accepted, {} faults", faults.len());
    Ok(faults.len())
}
