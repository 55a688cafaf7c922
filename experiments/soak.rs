//! Runs the default world for a long time, recorded as a headless run is, and prints its memory.
//!
//! `soak [CYCLES [SEED]]` runs a million cycles of seed 1, unless told otherwise.

use std::error::Error;

use tidepool::{Population, Recorder, Simulation};
use tidepool_replay::DEFAULT_BUDGET;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |at, default| std::env::args().nth(at).map_or(Ok(default), |text| text.parse::<u64>());
    let (cycles, seed) = (argument(1, 1_000_000)?, argument(2, 1)?);
    let (mut world, file) = (Simulation::new(&tidepool::preset("ecosystem")?, seed)?, tempfile::tempfile()?);
    let mut recorder = Recorder::start(&file, &world, Some(DEFAULT_BUDGET))?;
    println!(
        "{:>9} {:>9} {:>7} {:>10} {:>10} {:>8}",
        "cycle", "Protozoa", "Things", "Creatures", "memory MB", "file MB"
    );
    for cycle in 1..=cycles {
        world.step();
        recorder.record(&world)?;
        if cycle.is_multiple_of(cycles.div_ceil(20)) {
            world.check()?;
            let Population { protozoa, things, creatures, .. } = world.population();
            let memory = memory_stats::memory_stats().map_or(f64::NAN, |it| it.physical_mem as f64 / 1e6);
            let stored = file.metadata()?.len() as f64 / 1e6;
            println!("{cycle:>9} {protozoa:>9} {things:>7} {creatures:>10} {memory:>10.1} {stored:>8.0}");
        }
    }
    recorder.finish(&world)?;
    Ok(())
}
