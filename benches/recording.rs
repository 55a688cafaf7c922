//! What recording the `protozoa` preset costs, and how fast its recording opens and seeks.

mod measure;

use std::{
    error::Error,
    fs::File,
    path::Path,
    time::{Duration, Instant},
};

use measure::{median, peak_megabytes};
use tidepool::{Cycle, Recorder, Recording, Settings, Simulation};
use tidepool_replay::{DEFAULT_BUDGET, Player};

const LONG_RUN: u64 = 100_000;
const SEEKS: u64 = 101;

/// Timing both within one run keeps the comparison fair when the machine's speed drifts.
#[derive(Default)]
struct Times {
    stepping: Duration,
    recording: Duration,
}

impl Times {
    fn overhead_percent(&self) -> f64 {
        100.0 * self.recording.as_secs_f64() / self.stepping.as_secs_f64()
    }
}

fn timed<R>(total: &mut Duration, work: impl FnOnce() -> R) -> R {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}

fn record(
    settings: &Settings,
    seed: u64,
    cycles: u64,
    path: &Path,
    mut watch: impl FnMut(&Simulation),
) -> Result<Times, Box<dyn Error>> {
    let (mut world, mut times, start) = (Simulation::new(settings, seed)?, Times::default(), Instant::now());
    let file = File::create(path)?;
    let mut recorder = timed(&mut times.recording, || Recorder::start(file, &world, Some(DEFAULT_BUDGET)))?;
    for _ in 0..cycles {
        timed(&mut times.stepping, || world.step());
        timed(&mut times.recording, || {
            recorder.record(&world).and_then(|()| recorder.flush_if_due(start.elapsed()))
        })?;
        watch(&world);
    }
    timed(&mut times.recording, || recorder.finish(&world))?;
    Ok(times)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (settings, folder) = (tidepool::preset("protozoa")?, tempfile::tempdir()?);
    let path = folder.path().join("run.pzr");
    let kilobytes_per_1000 = |cycles: u64| path.metadata().map(|file| file.len() as f64 / cycles as f64);
    tidepool_sim::set_threads(1);

    let mut short: Vec<[f64; 2]> = Vec::new();
    for seed in 1..=9 {
        short.push([
            record(&settings, seed, 1_000, &path, |_| ())?.overhead_percent(),
            kilobytes_per_1000(1_000)?,
        ]);
    }
    let [overhead, size] = [0, 1].map(|figure| median(short.iter().map(|run| run[figure])));
    println!(
        "1,000 cycles, median of seeds 1 to 9: recording adds {overhead:.1}%, {size:.0} kB per 1,000 cycles"
    );

    let times = record(&settings, 1, LONG_RUN, &path, |world| {
        if [LONG_RUN / 10, LONG_RUN].contains(&world.cycle().0) {
            println!(
                "cycle {}: {} alive, peak memory {:.1} MB",
                world.cycle(),
                world.population().total(),
                peak_megabytes()
            );
        }
    })?;
    let (overhead, size) = (times.overhead_percent(), kilobytes_per_1000(LONG_RUN)?);
    println!("{LONG_RUN} cycles of seed 1: recording adds {overhead:.1}%, {size:.0} kB per 1,000 cycles");

    let start = Instant::now();
    let mut player = Player::replay(<Recording>::open(Box::new(File::open(&path)?))?)?;
    println!("opening it, with its history and first world: {:.1} ms", start.elapsed().as_secs_f64() * 1e3);

    // A large odd stride jumps back and forth, and lands evenly between snapshots.
    let seek = |number: u64| {
        let start = Instant::now();
        player.seek(Cycle(number * 61_803 % LONG_RUN));
        while player.seeking().is_some() {
            player.step();
        }
        start.elapsed().as_secs_f64() * 1e3
    };
    let seeks: Vec<f64> = (1..=SEEKS).map(seek).collect();
    let slowest = seeks.iter().copied().fold(0.0, f64::max);
    println!("{SEEKS} seeks: median {:.0} ms, slowest {slowest:.0} ms", median(seeks));
    Ok(())
}
