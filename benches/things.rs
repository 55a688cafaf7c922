//! The speed and memory of the `tsg` preset on one core, and what growing Stuff costs.

use std::{error::Error, process::ExitCode, time::Instant};

use tidepool::{Cycle, Settings, SettingsError, Simulation};

const CYCLES: u64 = 20_000;
const LEAST_SPEED: f64 = 2_000.0;
const MOST_MEGABYTES: f64 = 100.0;

struct Timing {
    microseconds_per_cycle: f64,
    most_megabytes: f64,
    world: Simulation,
}

fn time(settings: &Settings, seed: u64) -> Result<Timing, SettingsError> {
    let mut world = Simulation::new(settings, seed)?;
    world.stay_on_one_thread();
    let (started, mut most_bytes) = (Instant::now(), 0);
    for cycle in (0..=CYCLES).step_by(1_000) {
        world.run_to(Cycle(cycle));
        most_bytes = most_bytes.max(memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem));
    }
    let microseconds_per_cycle = started.elapsed().as_secs_f64() * 1e6 / CYCLES as f64;
    Ok(Timing { microseconds_per_cycle, most_megabytes: most_bytes as f64 / 1e6, world })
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
    let (preset, mut met) = (tidepool::preset("tsg")?, true);
    for seed in 1..=3 {
        let Timing { microseconds_per_cycle, most_megabytes, world } = time(&preset, seed)?;
        let (speed, things) = (1e6 / microseconds_per_cycle, world.totals().organism_steps / CYCLES);
        println!("tsg, seed {seed}: {speed:.0} cycles/s, {most_megabytes:.0} MB, {things} Things on average");
        met &= speed >= LEAST_SPEED && most_megabytes < MOST_MEGABYTES;
    }
    for coverage in [0.0, 1.0] {
        let Timing { microseconds_per_cycle, world, .. } = time(&only_growing(&preset, coverage), 1)?;
        let plants = world.measure().measure("stuff");
        println!("{plants} plants that only grow: {microseconds_per_cycle:.1} µs a cycle");
    }
    let verdict = if met { "met" } else { "MISSED" };
    println!("The targets of {LEAST_SPEED} cycles/s and under {MOST_MEGABYTES} MB are {verdict}.");
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
