//! The measures of recordings: their size, seeking in them, and drawing them.

use std::{fs::File, path::Path, time::Instant};

use tidepool::{Cycle, Recording, Simulation};
use tidepool_replay::{BackgroundRecorder, DEFAULT_BUDGET, Player};

use crate::{
    Outcome,
    measure::median,
    medians,
    programs::{TIDEPOOL, record, run},
    row,
};

const CYCLES: u64 = 100_000;
const SEEKS: u64 = 41;

/// One run of `protozoa`, recorded both within the default budget and with none.
pub fn seeking() -> Outcome {
    let (folder, mut world) = (tempfile::tempdir()?, Simulation::new(&tidepool::preset("protozoa")?, 1)?);
    let [default, named] = ["default.pzr", "named.pzr"].map(|name| folder.path().join(name));
    tidepool_sim::set_threads(2);
    let start = |path: &Path, budget: Option<u64>| {
        BackgroundRecorder::new(
            BackgroundRecorder::prepare(Box::new(File::create(path)?), &world, budget)?,
            &world,
        )
    };
    let mut recorders = [start(&default, Some(DEFAULT_BUDGET))?, start(&named, None)?];
    for _ in 0..CYCLES {
        world.step();
        recorders.iter_mut().try_for_each(|recorder| recorder.record(&world))?;
    }
    recorders.into_iter().try_for_each(|recorder| recorder.finish(&world))?;

    let mut player = Player::replay(<Recording>::open(Box::new(File::open(default)?))?)?;
    // A large odd stride jumps back and forth, and lands evenly between snapshots.
    let seek = |number: u64| {
        let start = Instant::now();
        player.seek(Cycle(number * 61_803 % CYCLES));
        while player.seeking().is_some() {
            player.step();
        }
        start.elapsed().as_secs_f64() * 1e3
    };
    let times: Vec<f64> = (1..=SEEKS).map(seek).collect();
    let (slowest, usual) = (times.iter().copied().fold(0.0, f64::max), median(times));
    let (figure, is_met) =
        (format!("Median {usual:.0} ms, worst {slowest:.0} ms"), usual <= 100.0 && slowest <= 1e3);
    row(
        "Seeking in a default recording of 100,000 cycles of `protozoa`",
        &figure,
        "100 ms and 1 s",
        Some(is_met),
    );
    let megabytes = named.metadata()?.len() as f64 / 1e6;
    row("That run with `--checkpoint`", &format!("{megabytes:.0} MB"), "300 MB", Some(megabytes <= 300.0));
    Ok(())
}

/// With the cycle that each frame shows, and a share of the time to open the recording.
pub fn gif() -> Outcome {
    const FRAMES: u32 = 200;
    let folder = tempfile::tempdir()?;
    record(TIDEPOOL, &format!("--seed 1 --cycles {}", 1_000 + FRAMES), folder.path())?;
    let [time] = medians(3, |number| {
        let flags = format!("render run.pzr --from 1001 --every 1 --size 320 --out {number}.gif");
        Ok([1e3 * run(TIDEPOOL, &Vec::from_iter(flags.split(' ')), folder.path())?.1 / f64::from(FRAMES)])
    })?;
    row(
        "A GIF frame of the default world, 320 pixels wide",
        &format!("{time:.1} ms"),
        "10 ms",
        Some(time <= 10.0),
    );
    Ok(())
}
