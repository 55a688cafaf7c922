//! The speed and memory of the `protozoa` preset, headless, on one thread.

mod measure;

use std::{error::Error, sync::Arc};

use measure::{median, peak_megabytes};
use tidepool::{Cycle, Simulation};
use tidepool_lab::{Run, Summary};

const SEEDS: u64 = 9;

fn main() -> Result<(), Box<dyn Error>> {
    let settings = tidepool::preset("protozoa")?;
    tidepool_sim::set_threads(1);
    println!("protozoa preset, medians over seeds 1 to {SEEDS}");
    println!(
        "{:>8} {:>12} {:>10} {:>18} {:>9}",
        "cycles", "population", "cycles/s", "organism-steps/s", "peak MB"
    );
    for cycles in [1_000, 5_000] {
        let mut runs: Vec<Summary> = Vec::new();
        for seed in 1..=SEEDS {
            runs.push(
                Run::new(Simulation::new(&settings, seed)?, Some(Cycle(cycles))).finish(Arc::new(()))?.0,
            );
        }
        println!(
            "{cycles:>8} {:>12.0} {:>10.0} {:>18.0} {:>9.1}",
            median(runs.iter().map(|run| run.population.total() as f64)),
            median(runs.iter().map(|run| run.cycles.0 as f64 / run.seconds)),
            median(runs.iter().map(|run| run.organism_steps as f64 / run.seconds)),
            peak_megabytes()
        );
    }
    Ok(())
}
