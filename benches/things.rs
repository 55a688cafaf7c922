//! The speed and memory of the `tsg` preset, headless, on one thread, and what growing Stuff costs.

mod measure;

use std::{error::Error, process::ExitCode, sync::Arc};

use measure::{median, peak_megabytes};
use tidepool::{Cycle, Settings, Simulation};
use tidepool_lab::{Run, Summary};

const SEEDS: u64 = 3;
const CYCLES: u64 = 20_000;
const LEAST_SPEED: f64 = 2_000.0;
const MOST_MEGABYTES: f64 = 100.0;

fn runs(settings: &Settings) -> Result<Vec<Summary>, Box<dyn Error>> {
    let run = |seed| {
        let run = Run::new(Simulation::new(settings, seed)?, Some(Cycle(CYCLES))).past_extinction();
        Ok(run.finish(Arc::new(()))?.0)
    };
    (1..=SEEDS).map(run).collect()
}

/// The preset's map with no Things, under Stuff that neither seeds nor dies during the run.
fn only_growing(preset: &Settings, coverage: f64) -> Settings {
    let mut settings = preset.clone();
    settings.things.founders = 0;
    let stuff = &mut settings.stuff;
    (stuff.coverage, stuff.sprout_chance) = (coverage, 0.0);
    (stuff.lifespan, stuff.seed_threshold) = (100_000, 100_000.0);
    settings
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let preset = tidepool::preset("tsg")?;
    tidepool_sim::set_threads(1);
    println!("{CYCLES} cycles, medians over seeds 1 to {SEEDS}");
    println!(
        "{:<14} {:>7} {:>7} {:>9} {:>9} {:>8}",
        "world", "Things", "Stuff", "cycles/s", "µs/cycle", "peak MB"
    );
    let time = |name: &str, settings: &Settings| {
        let runs = runs(settings)?;
        let seconds = median(runs.iter().map(|run| run.seconds)) / CYCLES as f64;
        println!(
            "{name:<14} {:>7.0} {:>7.0} {:>9.0} {:>9.1} {:>8.1}",
            median(runs.iter().map(|run| run.organism_steps as f64)) / CYCLES as f64,
            median(runs.iter().map(|run| run.stuff as f64)),
            1.0 / seconds,
            seconds * 1e6,
            peak_megabytes()
        );
        Ok::<f64, Box<dyn Error>>(1.0 / seconds)
    };
    time("bare ground", &only_growing(&preset, 0.0))?;
    time("only growing", &only_growing(&preset, 1.0))?;
    let met = time("tsg", &preset)? >= LEAST_SPEED && peak_megabytes() < MOST_MEGABYTES;
    let verdict = if met { "met" } else { "MISSED" };
    println!("The targets of {LEAST_SPEED} cycles/s and under {MOST_MEGABYTES} MB are {verdict}.");
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
