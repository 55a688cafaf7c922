//! What a sweep adds to its runs, and how a phylogeny of a million organisms exports.

mod measure;

use std::{error::Error, fs::File, io::Write, path::Path, time::Instant};

use measure::{median, peak_megabytes};
use tidepool::{Cycle, Kind, LifeEvent, OrganismId, PRESETS, Recorder, Recording, Simulation};
use tidepool_lab::{
    export::{Export, Format, Phylogeny, Pruning, Subject},
    sweep::{Plan, Shard, Sweep},
    write_whole,
};

const MILLION: u64 = 1_000_000;
const CYCLES: u64 = 3_000;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn seconds(work: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Each seed is run bare and then as a sweep of its own, so that drift in speed hits both alike.
fn sweep_overhead(folder: &Path) -> Outcome<()> {
    let mut ratios: Vec<f64> = Vec::new();
    for seed in 1..=15 {
        let bare = seconds(|| {
            Simulation::new(&tidepool::preset("protozoa")?, seed)?.run_to(Cycle(CYCLES));
            Ok(())
        })?;
        let swept = seconds(|| {
            let plan = Plan::read(
                PRESETS,
                "plan",
                format!("(preset: \"protozoa\", seed: {seed}, cycles: {CYCLES})").as_bytes(),
            )?;
            Sweep::prepare(plan, &folder.join(seed.to_string()), Shard::WHOLE)?.run(1, &())?;
            Ok(())
        })?;
        ratios.push(swept / bare);
    }
    println!(
        "a sweep adds {:.1}% to a run of {CYCLES} cycles, as the median of 15 seeds",
        (median(ratios) - 1.0) * 100.0
    );
    Ok(())
}

fn time_formats(
    what: &str,
    out: &Path,
    mut write: impl FnMut(Format, &mut dyn Write) -> Outcome<()>,
) -> Outcome<()> {
    for format in [Format::Csv, Format::Newick] {
        let time = seconds(|| write_whole(out, |out| write(format, out)))?;
        println!("{what} as {format:?}: {time:.2} s, peak memory {:.0} MB", peak_megabytes());
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let (path, out) = (folder.path().join("run.pzr"), folder.path().join("out"));
    tidepool_sim::set_threads(1);
    sweep_overhead(folder.path())?;

    let mut world = Simulation::new(&tidepool::preset("protozoa")?, 2)?;
    let mut recorder = Recorder::start(File::create(&path)?, &world, None)?;
    while world.totals().births < MILLION && world.population().total() > 0 {
        world.step();
        recorder.record(&world)?;
    }
    recorder.finish(&world)?;
    time_formats(&format!("a run with {} births", world.totals().births), &out, |format, out| {
        let mut recording = Recording::open(File::open(&path)?)?;
        Ok(Export::new(Subject::Phylogeny(Pruning::default()), format).write(&mut recording, out)?)
    })?;

    time_formats("one line of a million generations", &out, |format, out| {
        let mut line = Phylogeny::default();
        let born = |id: u64| LifeEvent::Born {
            id: OrganismId(id),
            kind: Kind::Protozoa,
            parents: [(id > 1).then(|| OrganismId(id - 1)), None],
        };
        assert!((1..=MILLION).all(|id| line.add(Cycle(id), born(id))));
        Ok(line.write(Pruning::default(), format, "line", out)?)
    })
}
