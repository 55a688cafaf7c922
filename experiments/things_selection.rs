//! Does the ground select for tolerance of it?
//!
//! Runs the same founders' genomes on a mostly wet and on a mostly dry map, for each of ten seeds.

use std::{error::Error, process::ExitCode};

use tidepool::{Cycle, SettingsError, Simulation};
use tidepool_sim::things::Factor;

const SEEDS: u64 = 10;
const END: Cycle = Cycle(5_000);
const MOSTLY: f64 = 0.7;
const LITTLE: f64 = 0.05;

/// The mean WetGackFactor and DryGackFactor at `cycle`, unless no Thing is left.
fn tolerances(wet: f64, dry: f64, seed: u64, cycle: Cycle) -> Result<Option<[f64; 2]>, SettingsError> {
    let mut settings = tidepool::preset("tsg")?;
    (settings.gack.wet_coverage, settings.gack.dry_coverage) = (wet, dry);
    let mut world = Simulation::new(&settings, seed)?;
    world.run_to(cycle);
    let row = world.measure();
    let means = [Factor::WetGack, Factor::DryGack].map(|factor| row.measure(factor.measure()));
    Ok((row.population.things > 0).then_some(means))
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    println!("          mean WetGackFactor          mean DryGackFactor");
    println!("seed  founders  wet map  dry map  founders  wet map  dry map");
    let mut rows: Vec<[f64; 6]> = Vec::new();
    let show = |label: &str, row: [f64; 6]| {
        println!("{label:>4} {}", row.map(|mean| format!("{mean:9.2}")).concat());
    };
    for seed in 1..=SEEDS {
        let founders = tolerances(MOSTLY, LITTLE, seed, Cycle(0))?;
        let (wet, dry) = (tolerances(MOSTLY, LITTLE, seed, END)?, tolerances(LITTLE, MOSTLY, seed, END)?);
        let (Some(founders), Some(wet), Some(dry)) = (founders, wet, dry) else {
            println!("{seed:4}  died out");
            continue;
        };
        let row = [founders[0], wet[0], dry[0], founders[1], wet[1], dry[1]];
        show(&seed.to_string(), row);
        rows.push(row);
    }
    show("mean", std::array::from_fn(|at| rows.iter().map(|row| row[at]).sum::<f64>() / rows.len() as f64));
    let higher = rows.iter().filter(|row| row[1] > row[2]).count() as u64;
    println!("At cycle {END}, WetGackFactor is higher on the wet map for {higher} of {SEEDS} seeds.");
    // Chance alone gives 9 or 10 of 10 about once in a hundred.
    Ok(if higher >= SEEDS - 1 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
