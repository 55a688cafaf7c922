//! What evolves from random nets? Each experiment has its control.
//!
//! `minds EXPERIMENT [WORLD] [FIRST_SEED SEEDS CYCLES] [KEY=VALUE]...` runs seeds 1001 to 1020, unless told
//! otherwise. The worlds were tuned on seeds below 100.

#[path = "../arguments.rs"]
mod arguments;
mod challenge;
mod chase;
mod default_world;
mod flock;
mod foraging;
mod trails;
mod trial;

use arguments::{Arguments, Failure};
use tidepool_lab::Sample;

/// Figures by name. A seed on which there is nobody to measure leaves them out.
type Figures = Vec<(&'static str, f64)>;
type Experiment = fn(&Arguments, u64) -> Result<Figures, Failure>;

macro_rules! here {
    ($file:literal) => {
        concat!(env!("CARGO_MANIFEST_DIR"), "/experiments/minds/", $file)
    };
}

/// Each with its world and its cycles.
const EXPERIMENTS: [(&str, Experiment, &str, u64); 7] = [
    ("foraging_protozoa", foraging::run, here!("foraging_protozoa.ron"), 3_000),
    ("foraging_things", foraging::run, here!("foraging_things.ron"), 3_000),
    ("chase", chase::run, "chase", 30_000),
    ("flock", flock::run, "challenge_flock", 12_000),
    ("trails", trails::run, "trails", 10_000),
    ("challenge", challenge::run, "challenge_east", 15_000),
    ("default_world", default_world::run, "ecosystem", 12_000),
];

fn main() -> Result<(), Failure> {
    let mut words = std::env::args().skip(1);
    let (name, names) = (words.next().unwrap_or_default(), EXPERIMENTS.map(|it| it.0).join(", "));
    let (_, run, world, cycles) =
        EXPERIMENTS.into_iter().find(|it| it.0 == name).ok_or(format!("name one of {names}"))?;
    let arguments = Arguments::read(words, world, [1001, 20, cycles])?;
    let show = |(seed, figures): &(u64, Figures)| {
        let figures = Vec::from_iter(
            figures.iter().map(|(name, value)| format!("{name} {}", (value * 1e3).round() / 1e3)),
        );
        println!("seed {seed}: {}", figures.join(", "));
    };
    let outcomes = arguments.each_seed(|seed| Ok((seed, run(&arguments, seed)?)), show)?;

    println!("Means, with 95% intervals and the number of seeds:");
    let fullest = outcomes.iter().map(|(_, figures)| figures).max_by_key(|figures| figures.len());
    for (name, _) in fullest.into_iter().flatten() {
        let all = outcomes.iter().flat_map(|(_, figures)| figures).filter(|it| it.0 == *name);
        if let Some(sample) = Sample::of(&Vec::from_iter(all.map(|it| it.1))) {
            println!(
                "  {name}: {:.3} ± {:.3} ({})",
                sample.mean,
                sample.margin().unwrap_or(f64::NAN),
                sample.count
            );
        }
    }
    Ok(())
}
