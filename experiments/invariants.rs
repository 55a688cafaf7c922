//! Runs the checker on every cycle of every preset and scenario, and restores each at its end.
//!
//! `invariants [CYCLES [SEED]]` runs 10,000 cycles of seed 1, unless told otherwise.

use std::error::Error;

use tidepool::{PRESETS, Simulation};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn run(preset: &str, cycles: u64, seed: u64) -> Outcome<String> {
    let settings = tidepool::preset(preset)?;
    let mut world = Simulation::new(&settings, seed)?;
    world.stay_on_one_thread();
    for _ in 0..cycles {
        world.step();
        world.check().map_err(|violation| format!("{preset}: {violation}"))?;
    }
    if Simulation::restore(&settings, &world.snapshot())?.hash() != world.hash() {
        return Err(format!("{preset}: the restored world differs").into());
    }
    Ok(format!("{preset}: sound for {cycles} cycles, and {} are alive", world.population().total()))
}

fn main() -> Outcome<()> {
    let argument = |at, default| std::env::args().nth(at).map_or(Ok(default), |text| text.parse::<u64>());
    let (cycles, seed, mut outcomes) = (argument(1, 10_000)?, argument(2, 1)?, Vec::new());
    let report = |outcome: Outcome<String>| outcomes.push(outcome.map(|line| println!("{line}")));
    let threads = std::thread::available_parallelism()?.get();
    tidepool_lab::trials(
        0,
        PRESETS.len() as u32,
        threads,
        |at| Some(run(PRESETS[at as usize].0, cycles, seed)),
        report,
    )?;
    outcomes.into_iter().collect()
}
