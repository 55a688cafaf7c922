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

type Outcome<T> = Result<T, Box<dyn Error>>;

fn seconds(work: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Each batch of seeds is run bare and then as a sweep, so that drift in speed hits both alike.
fn sweep_overhead(folder: &Path, cycles: u64, replicates: u64) -> Outcome<()> {
    let (settings, mut ratios) = (tidepool::preset("protozoa")?, Vec::new());
    for first in (1..).step_by(replicates as usize).take(7) {
        let bare = seconds(|| {
            (first..first + replicates).try_for_each(|seed| {
                Simulation::new(&settings, seed)?.run_to(Cycle(cycles));
                Ok(())
            })
        })?;
        let swept = seconds(|| {
            let plan =
                format!("(preset: \"protozoa\", seed: {first}, replicates: {replicates}, cycles: {cycles})");
            let (plan, out) =
                (Plan::read(PRESETS, "plan", plan.as_bytes())?, folder.join(format!("{cycles}-{first}")));
            Sweep::prepare(plan, &out, Shard::WHOLE)?.run(1, &())?;
            Ok(())
        })?;
        ratios.push(swept / bare);
    }
    let overhead = (median(ratios) - 1.0) * 100.0;
    println!(
        "a sweep adds {overhead:.1}% to runs of {cycles} cycles, as the median of 7 batches of {replicates}"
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
    sweep_overhead(folder.path(), 1_000, 10)?;
    sweep_overhead(folder.path(), 10_000, 1)?;

    let mut world = Simulation::new(&tidepool::preset("protozoa")?, 2)?;
    let mut recorder = Recorder::start(File::create(&path)?, &world, None)?;
    while world.totals().births < MILLION && world.population().total() > 0 {
        world.step();
        recorder.record(&world)?;
    }
    recorder.finish(&world)?;
    time_formats(&format!("a run with {} births", world.totals().births), &out, |format, out| {
        let mut recording = Recording::open(File::open(&path)?)?;
        Ok(Export::new(Subject::Phylogeny(Pruning::default()), format)
            .write(&mut recording, out)
            .map(drop)?)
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
