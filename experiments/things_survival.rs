//! Do Things and Stuff last, and does every way of living and changing go on?
//!
//! Runs the `tsg` preset on seeds 1 to 20. Arguments override settings, as `--set` does.

use std::{error::Error, process::ExitCode};

use tidepool::{Cycle, PRESETS, Settings, SettingsError, Simulation};
use tidepool_sim::config::Loader;

const SEEDS: u32 = 20;
const NEEDED: usize = 18;
const SETTLED: Cycle = Cycle(5_000);
const END: Cycle = Cycle(20_000);
/// Each event must happen in every stretch this long, once the world has settled.
const STRETCH: u32 = 1_000;
const EVENTS: [&str; 4] = ["fission_births", "fusion_births", "things_eaten", "things_jumbled"];

struct Outcome {
    seed: u64,
    things: u64,
    stuff: f64,
    /// The fewest Things after settling, and the most ever.
    extremes: [u64; 2],
    /// The count of each of [`EVENTS`] in its quietest stretch.
    quietest: [f64; EVENTS.len()],
}

fn run(settings: &Settings, seed: u64) -> Result<Outcome, SettingsError> {
    let mut world = Simulation::new(settings, seed)?;
    world.stay_on_one_thread();
    let (mut fewest, mut most) = (u64::MAX, 0);
    let (mut before, mut quietest) = ([0.0; EVENTS.len()], [f64::MAX; EVENTS.len()]);
    while world.cycle() < END {
        world.step();
        let (things, settled) = (world.population().things, world.cycle() > SETTLED);
        (fewest, most) = (if settled { fewest.min(things) } else { fewest }, most.max(things));
        if world.cycle().falls_on(STRETCH) {
            let row = world.measure();
            let totals = EVENTS.map(|event| row.measure(event));
            if settled {
                quietest = std::array::from_fn(|at| quietest[at].min(totals[at] - before[at]));
            }
            before = totals;
        }
    }
    let (things, stuff) = (world.population().things, world.measure().measure("stuff"));
    Ok(Outcome { seed, things, stuff, extremes: [fewest, most], quietest })
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut loader = Loader::preset(PRESETS, "tsg")?;
    std::env::args().skip(1).try_for_each(|assignment| loader.set(&assignment))?;
    let settings = loader.finish()?.settings;

    println!("{:35}in the quietest {STRETCH} cycles after {SETTLED}", "");
    println!("seed  Things   Stuff  fewest  most  Fission  Fusion  eaten  jumbled");
    let (threads, mut outcomes) = (std::thread::available_parallelism()?.get(), Vec::new());
    let report = |outcome: Result<Outcome, SettingsError>| {
        if let Ok(Outcome { seed, things, stuff, extremes: [fewest, most], quietest }) = outcome {
            let [fission, fusion, eaten, jumbled] = quietest;
            println!(
                "{seed:4}{things:8}{stuff:8}{fewest:8}{most:6}{fission:9}{fusion:8}{eaten:7}{jumbled:9}"
            );
        }
        outcomes.push(outcome);
    };
    tidepool_lab::trials(1, SEEDS, threads, |seed| Some(run(&settings, seed)), report)?;
    let outcomes = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;

    let cap = u64::from(settings.things.max_population);
    let alive = || outcomes.iter().filter(|one| one.things > 0 && one.stuff > 0.0 && one.extremes[1] < cap);
    let busy = alive().filter(|one| one.quietest.iter().all(|&count| count > 0.0)).count();
    println!("{} of {SEEDS} are alive at cycle {END} and never met the cap.", alive().count());
    println!("{busy} of those had all four events in every stretch. The target is {NEEDED}.");
    Ok(if busy >= NEEDED { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
