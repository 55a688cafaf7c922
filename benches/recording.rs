//! What recording the `protozoa` preset costs, in time and memory.

mod measure;

use std::{
    error::Error,
    fs::File,
    path::Path,
    time::{Duration, Instant},
};

use measure::{median, peak_megabytes};
use tidepool::{Settings, Simulation};
use tidepool_replay::BackgroundRecorder;

const LONG_RUN: u64 = 100_000;
/// How often a headless run asks whether a flush is due.
const UPDATE_TIME: Duration = Duration::from_millis(50);

type Outcome = Result<(), Box<dyn Error>>;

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
    threaded: bool,
    mut watch: impl FnMut(&Simulation),
) -> Result<Times, Box<dyn Error>> {
    let (mut world, mut times, start) = (Simulation::new(settings, seed)?, Times::default(), Instant::now());
    if !threaded {
        world.stay_on_one_thread();
    }
    let file = Box::new(File::create(path)?);
    let start_recording =
        || BackgroundRecorder::new(BackgroundRecorder::prepare(file, &world, None)?, &world);
    let (mut recorder, mut asked) = (timed(&mut times.recording, start_recording)?, Duration::ZERO);
    for _ in 0..cycles {
        timed(&mut times.stepping, || world.step());
        timed(&mut times.recording, || recorder.record(&world))?;
        if times.stepping > asked + UPDATE_TIME {
            asked = times.stepping;
            timed(&mut times.recording, || recorder.flush_if_due(start.elapsed()))?;
        }
        watch(&world);
    }
    timed(&mut times.recording, || recorder.finish(&world))?;
    Ok(times)
}

fn kilobytes_per_1000_cycles(path: &Path, cycles: u64) -> std::io::Result<f64> {
    path.metadata().map(|file| file.len() as f64 / cycles as f64)
}

/// A cap holds the population steady, so that only the length of the run can move the memory.
fn memory(preset: &Settings, path: &Path) -> Outcome {
    let mut settings = preset.clone();
    settings.protozoa.max_population = 3_000;
    record(&settings, 1, LONG_RUN, path, true, |world| {
        if [LONG_RUN / 10, LONG_RUN].contains(&world.cycle().0) {
            let (cycle, alive) = (world.cycle(), world.population().total());
            println!("capped, at cycle {cycle}: {alive} alive, peak memory {:.1} MB", peak_megabytes());
        }
    })
    .map(drop)
}

fn short_runs(settings: &Settings, path: &Path) -> Outcome {
    for (cycles, threaded) in [(1_000, true), (1_000, false), (10_000, true), (10_000, false)] {
        let mut runs: Vec<[f64; 2]> = Vec::new();
        for seed in 1..=9 {
            let overhead = record(settings, seed, cycles, path, threaded, |_| ())?.overhead_percent();
            runs.push([overhead, kilobytes_per_1000_cycles(path, cycles)?]);
        }
        let [overhead, size] = [0, 1].map(|figure| median(runs.iter().map(|run| run[figure])));
        let threads = if threaded { "as by default" } else { "with --threads 1" };
        println!(
            "{cycles} cycles {threads}, median of seeds 1 to 9: recording adds {overhead:.1}%, {size:.0} kB per 1,000 cycles"
        );
    }
    Ok(())
}

/// Runs the parts that are named after `--`, or else all of them.
fn main() -> Outcome {
    let (settings, folder) = (tidepool::preset("protozoa")?, tempfile::tempdir()?);
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    tidepool_sim::set_threads(std::thread::available_parallelism()?.get());
    // Memory comes first, as its peak is that of the whole process.
    let parts: [(&str, fn(&Settings, &Path) -> Outcome); 2] = [("memory", memory), ("short", short_runs)];
    let mut chosen =
        parts.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|part| part == name));
    chosen.try_for_each(|(_, part)| part(&settings, &folder.path().join("run.pzr")))
}
