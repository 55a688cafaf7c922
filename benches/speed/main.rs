//! Every measure of speed and scale, beside its target. Name parts after `--` to run only those.
//!
//! Each run is a process of its own, as the pool of threads and the peak of memory belong to one.

#[path = "../measure/mod.rs"]
mod measure;
mod trial;

use std::{error::Error, hint::black_box, process::Command, time::Instant};

use measure::median;
use serde_json::Value;
use tidepool::{Genome, Kind, NetLink, Settings};
use tidepool_sim::organism::detached_net;
use trial::{Figures, Trial};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// In the original's keys, so that it can run the same file.
const CROWDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/crowded.json");

/// The summaries that the binary prints, and the seconds from its start to its end.
fn tidepool(arguments: &str) -> Outcome<(Vec<Value>, f64)> {
    let (folder, start) = (tempfile::tempdir()?, Instant::now());
    let mut command = Command::new(env!("CARGO_BIN_EXE_tidepool"));
    command.args(["--headless", "--json", "--checkpoint"]).arg(folder.path().join("run.pzr"));
    let output = command.args(arguments.split(' ')).output()?;
    let seconds = start.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok((serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?, seconds))
}

fn medians<const N: usize>(runs: u64, run: impl FnMut(u64) -> Outcome<[f64; N]>) -> Outcome<[f64; N]> {
    let runs: Vec<[f64; N]> = (1..=runs).map(run).collect::<Outcome<_>>()?;
    Ok(std::array::from_fn(|at| median(runs.iter().map(|run| run[at]))))
}

fn early() -> Outcome {
    let [cycles, steps, alive] = medians(9, |seed| {
        let summary = &tidepool(&format!("--config protozoa --seed {seed} --cycles 1000"))?.0[0];
        let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
        let seconds = number(&summary["seconds"]);
        Ok([
            1e3 / seconds,
            number(&summary["organism_steps"]) / seconds,
            number(&summary["population"]["protozoa"]),
        ])
    })?;
    println!(
        "protozoa, first 1,000 cycles, recorded: {cycles:.0} cycles/s, {steps:.0} organism-steps/s, {alive} alive"
    );
    Ok(())
}

fn crowded() -> Outcome {
    let [steps, fewest, births] = medians(3, |seed| {
        let it = Trial { seed, ..Trial::of(CROWDED, 0, 400) }.run()?;
        Ok([it.organism_steps / it.seconds, it.fewest, it.births])
    })?;
    println!("crowded, one core: {steps:.0} organism-steps/s, at least {fewest} alive, {births} births");
    Ok(())
}

fn threads() -> Outcome {
    for (area, cycles) in [(0.07, 400), (0.35, 200), (0.7, 100), (2.8, 30)] {
        let [decide, whole, alive] = medians(5, |_| {
            let run = |threads| Trial { area, threads, ..Trial::of(CROWDED, 60, cycles) }.run();
            let (one, two): (Figures, Figures) = (run(1)?, run(2)?);
            Ok([one.decide / two.decide, one.seconds / two.seconds, one.fewest])
        })?;
        println!(
            "at least {alive} alive: two threads decide {decide:.2}× as fast as one, and run {whole:.2}× as fast"
        );
    }
    Ok(())
}

fn trials() -> Outcome {
    let [gain] = medians(3, |_| {
        let seconds = |threads| {
            Outcome::Ok(
                tidepool(&format!("--config tsg --seed 1 --cycles 1000 --trials 24 --threads {threads}"))?.1,
            )
        };
        Ok([seconds(1)? / seconds(2)?])
    })?;
    println!("--trials on two cores: {gain:.2}× one core");
    Ok(())
}

fn diffusion() -> Outcome {
    for (side, cycles) in [([200, 160], 2_000), ([2048, 2048], 40)] {
        let (field, mut copy) = (vec![1_i32; side[0] * side[1]], vec![2_i32; side[0] * side[1]]);
        let [diffusing, copying] = medians(5, |seed| {
            let sets = format!("world.width={} world.height={}", side[0], side[1]);
            let run = Trial { seed, sets, ..Trial::of("protozoa", 10, cycles) }.run()?;
            let start = Instant::now();
            (0..cycles).for_each(|_| black_box(&mut copy).copy_from_slice(black_box(&field)));
            Ok([run.diffuse, start.elapsed().as_secs_f64()].map(|seconds| seconds * 1e6 / cycles as f64))
        })?;
        println!(
            "diffusion on {side:?}: {diffusing:.1} µs, {:.2}× the {copying:.1} µs of a copy",
            diffusing / copying
        );
    }
    Ok(())
}

fn million() -> Outcome {
    // Most random founders die, so hardy ones are given time to fill the world up to the cap.
    let sets = "world.width=2048 world.height=2048 protozoa.founders=800000 protozoa.max_population=1020000 \
        protozoa.tree.founder_mutations=2 protozoa.traits.max_cycles_between_spawns=40 protozoa.death_rate=0.001 \
        protozoa.energy.chemosynthesis=0.1 protozoa.energy.ph_cost=0 food.decay=1 ph.recovery=0.01";
    let it = Trial { sets: sets.into(), threads: 2, ..Trial::of("protozoa", 300, 60) }.run()?;
    let (rate, Figures { fewest, births, megabytes, .. }) = (60.0 / it.seconds, it);
    println!(
        "2048×2048: {rate:.1} cycles/s with at least {fewest} alive, {births} births, peak {megabytes:.0} MB"
    );
    Ok(())
}

fn scale() -> Outcome {
    for preset in ["protozoa", "tsg", "creatures", "ecosystem"] {
        let [time, memory, work] = medians(3, |seed| {
            let run = |area| Trial { seed, area, ..Trial::of(preset, 0, 600) }.run();
            let (small, large): (Figures, Figures) = (run(1.0)?, run(10.0)?);
            Ok([
                large.seconds / small.seconds,
                large.megabytes / small.megabytes,
                large.organism_steps / small.organism_steps,
            ])
        })?;
        println!(
            "{preset} at 10× the area: {work:.1}× the organism-steps, {time:.1}× the time, {memory:.1}× the memory"
        );
    }
    Ok(())
}

fn ecosystem() -> Outcome {
    let [rate, alive, megabytes] = medians(5, |seed| {
        let it = Trial { seed, ..Trial::of("ecosystem", 0, 10_000) }.run()?;
        Ok([1e4 / it.seconds, it.organism_steps / 1e4, it.megabytes])
    })?;
    println!(
        "ecosystem, 10,000 cycles: {rate:.0} cycles/s, {alive:.0} alive on average, peak {megabytes:.0} MB"
    );
    Ok(())
}

fn start() -> Outcome {
    let [seconds] = medians(9, |seed| Ok([tidepool(&format!("--seed {seed} --cycles 1"))?.1]))?;
    println!("start, one cycle of the default world and exit, recorded: {:.0} ms", seconds * 1e3);
    Ok(())
}

/// With every link from another input, which is the slowest that a net of its size can be.
fn nets() -> Outcome {
    const THOUGHTS: u32 = 5_000_000;
    let words = Genome::random(Kind::Creatures, &Settings::default(), 1).draft(&Settings::default()).words();
    let ends = words.inputs.iter().rev().step_by(3).zip(words.outputs.iter().cycle());
    let mut think =
        detached_net(&Vec::from_iter(ends.take(20).map(|(from, to)| NetLink::new(from, to, 0.5))))?;
    let [nanoseconds] = medians(5, |_| {
        let start = Instant::now();
        (0..THOUGHTS).for_each(|_| _ = black_box(think()));
        Ok([start.elapsed().as_secs_f64() * 1e9 / f64::from(THOUGHTS)])
    })?;
    println!("a net of 20 links thinks in {nanoseconds:.0} ns");
    Ok(())
}

fn main() -> Outcome {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, trial] = wanted.as_slice()
        && flag == trial::FLAG
    {
        return trial::obey(trial);
    }
    let parts: [(&str, &str, fn() -> Outcome); 10] = [
        ("early", "100× the original's cycles/s", early),
        ("crowded", "30× the original's organism-steps/s", crowded),
        ("threads", "1.7× in Decide with 100,000, and never slower", threads),
        ("trials", "1.8×", trials),
        ("diffusion", "2× a copy", diffusion),
        ("million", "5 cycles/s under 1 GB", million),
        ("scale", "at most 13× the time and 11× the memory", scale),
        ("ecosystem", "2,000 cycles/s under 200 MB", ecosystem),
        ("nets", "100 ns", nets),
        ("start", "50 ms", start),
    ];
    for (name, target, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("\n{name} (target: {target})");
            part()?;
        }
    }
    Ok(())
}
