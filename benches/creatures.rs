//! The speed and memory of Creatures, on one thread.
//!
//! `cargo bench --no-default-features --bench creatures`

mod measure;

use std::{error::Error, hint::black_box, time::Instant};

use measure::{median, peak_megabytes};
use tidepool::{Settings, Simulation};
use tidepool_sim::creatures::{Genome, Part, Stats};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const LAPS: u32 = 5;
/// In cells a cycle.
const FOUNDERS_PACE: f64 = 0.14;

/// Wall seconds and this thread's CPU seconds. Where the system does not say, both are the first.
fn time(work: impl FnOnce()) -> (f64, f64) {
    let cpu = || {
        std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    let (started, cpu_before) = (Instant::now(), cpu());
    work();
    let wall = started.elapsed().as_secs_f64();
    (wall, cpu().zip(cpu_before).map_or(wall, |(after, before)| (after - before) / 1e9))
}

/// Genomes whose bodies have a number of parts that is `wanted`, leaning more to flesh until found.
fn genomes(settings: &Settings, count: usize, wanted: impl Fn(usize) -> bool) -> Vec<Genome> {
    let candidates = (0..).map(|seed| {
        let mut genome = Genome::specimen(&settings.creatures, seed);
        let flesh = [1.0, 1.5, 2.5, 5.0][seed as usize % 4];
        let adds_flesh = |part: usize| part == Part::Flesh.index();
        genome.weights = genome.weights.map(|rule, weight| {
            if rule.joins.is_some_and(|it| adds_flesh(it.part)) { weight * flesh } else { weight }
        });
        genome
    });
    candidates.filter(|genome| wanted(genome.grow(&settings.creatures).parts().len())).take(count).collect()
}

fn growth(settings: &Settings) {
    let genomes = genomes(settings, 2_000, |parts| (12..=18).contains(&parts));
    let (rounds, mut parts) = (25, 0);
    let (wall, cpu) = time(|| {
        for genome in genomes.iter().cycle().take(rounds * genomes.len()) {
            parts += black_box(genome.grow(&settings.creatures)).parts().len();
        }
    });
    let bodies = (rounds * genomes.len()) as f64;
    println!(
        "Growth: {:.0} bodies/s ({:.0} by CPU time), of {:.1} parts",
        bodies / wall,
        bodies / cpu,
        parts as f64 / bodies
    );
}

/// The preset with `scale` times its area, reefs and food.
fn scaled(settings: &Settings, scale: f64) -> Settings {
    let (mut settings, times) =
        (settings.clone(), |count: u32, by: f64| (f64::from(count) * by).round() as u32);
    let (world, food) = (&mut settings.world, &mut settings.food);
    (world.width, world.height) = (times(world.width, scale.sqrt()), times(world.height, scale.sqrt()));
    world.reefs.count = times(world.reefs.count, scale);
    (food.initial, food.fall_rate) = (times(food.initial, scale), food.fall_rate * scale);
    settings
}

/// Runs a world whose population cannot rise, and prints the medians of its laps of `cycles`.
fn run(settings: &Settings, genomes: &[Genome], cycles: u32) -> Outcome {
    let mut settings = settings.clone();
    settings.creatures.max_population = genomes.len() as u32;
    // Large random bodies are mostly flesh. Left to crawl, they would meet too seldom to be a fair test.
    let stats: Vec<Stats> =
        genomes.iter().map(|it| Stats::of(&it.grow(&settings.creatures), &settings.creatures)).collect();
    let mean = |of: fn(&Stats) -> f64| stats.iter().map(of).sum::<f64>() / stats.len() as f64;
    settings.creatures.body.crawl +=
        (FOUNDERS_PACE - mean(|it| it.pace.into())).max(0.0) * mean(|it| it.weight);
    let mut world = Simulation::with_creatures(&settings, 1, genomes)?;
    world.stay_on_one_thread();
    // Founders start apart; by now they have met.
    (0..200).for_each(|_| world.step());
    let parts = world.measure().measure("mean_parts");
    let lap = |_| {
        let before = world.totals().organism_steps;
        let (wall, cpu) = time(|| (0..cycles).for_each(|_| world.step()));
        let (steps, cycles) = ((world.totals().organism_steps - before) as f64, f64::from(cycles));
        [steps / cycles, cycles / wall, cycles / cpu, 1e6 * cpu / steps]
    };
    let laps: Vec<[f64; 4]> = (0..LAPS).map(lap).collect();
    let [living, by_wall, by_cpu, each] = [0, 1, 2, 3].map(|at| median(laps.iter().map(|lap| lap[at])));
    let (per_part, memory) = (1e3 * each / parts, peak_megabytes());
    println!("{living:9.0} {parts:6.1} {by_wall:9.0} {by_cpu:9.0} {each:12.2} {per_part:8.0} {memory:8.0}");
    Ok(())
}

fn main() -> Outcome {
    let preset = tidepool::preset("creatures")?;
    growth(&preset);
    let heading = "Creatures  parts  cycles/s  (by CPU)  µs/Creature  ns/part  peak MB";
    println!("\nMore Creatures, at the same density\n{heading}");
    for count in [200, 500, 1_000, 2_000] {
        let genomes = genomes(&preset, count, |parts| (12..=18).contains(&parts));
        run(&scaled(&preset, count as f64 / 200.0), &genomes, 200)?;
    }
    println!("\nLarger bodies, covering the same share of the world\n{heading}");
    for parts in [16, 32, 64, 128] {
        let genomes = genomes(&preset, 200, |grown| grown.abs_diff(parts) <= parts / 16);
        run(&scaled(&preset, parts as f64 / 16.0), &genomes, 100)?;
    }
    println!("\nLarger bodies, in the preset's own world\n{heading}");
    for parts in [32, 64, 128] {
        run(&preset, &genomes(&preset, 200, |grown| grown.abs_diff(parts) <= parts / 16), 100)?;
    }
    Ok(())
}
