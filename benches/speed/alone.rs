//! The measures that need no other program.

use std::{hint::black_box, time::Instant};

use tidepool::{Genome, Kind, NetLink, PRESETS, Settings};
use tidepool_sim::{creatures::detached_net, genome::Draft};

use crate::{
    Outcome, medians,
    programs::{TIDEPOOL, record},
    row,
    trial::Trial,
};

/// For each step of one of so many `bodies` of 15 parts, in a world of this `scale`.
fn microseconds(preset: &str, bodies: usize, scale: f64, seed: u64) -> Outcome<f64> {
    let trial = Trial { seed, bodies, sets: format!("scale={scale}"), ..Trial::of(preset, 100, 300) };
    trial.run().map(|it| 1e6 * it.seconds / it.organism_steps)
}

pub fn swimmers() -> Outcome {
    let [each] = medians(3, |seed| Ok([microseconds("swimmers", 700, 1.0, seed)?]))?;
    row("`swimmers`, 700 bodies of 15 parts", &format!("{each:.2} µs a step"), "2 µs", Some(each <= 2.0));
    Ok(())
}

pub fn creatures() -> Outcome {
    let [few, many] = medians(3, |seed| {
        Ok([microseconds("creatures", 200, 1.0, seed)?, microseconds("creatures", 2_000, 10.0, seed)?])
    })?;
    let figure = format!("{many:.1} µs and {few:.1} µs: {:.2}×", many / few);
    row("A step of each of 2,000 Creatures, and of 200", &figure, "1.2×", Some(many <= 1.2 * few));
    Ok(())
}

pub fn threads() -> Outcome {
    for (measure, scale, cycles, target) in
        [("The default world", 1, 1_500, 1.4), ("Ten times its area", 10, 150, 1.7)]
    {
        let [gain, serial] = medians(3, |seed| {
            let run = |threads| {
                Trial { seed, threads, sets: format!("scale={scale}"), ..Trial::of("ecosystem", 50, cycles) }
                    .run()
            };
            let (one, two) = (run(1)?, run(2)?);
            Ok([one.seconds / two.seconds, 100.0 * (1.0 - one.decide / one.seconds)])
        })?;
        let figure = format!("{gain:.2}× one. {serial:.0}% of a cycle follows Decide or comes before it");
        row(&format!("{measure} on two threads"), &figure, &format!("{target}×"), Some(gain >= target));
    }
    Ok(())
}

/// Of the presets that can be scaled. Those that name cells cannot.
pub fn scale() -> Outcome {
    let mut ratios: Vec<(f64, f64, &str)> = Vec::new();
    for &(preset, _) in PRESETS {
        let trial = |scale: u32| Trial { sets: format!("scale={scale}"), ..Trial::of(preset, 0, 150) };
        if trial(10).settings().is_ok()
            && tidepool::preset(preset).is_ok_and(|it| it.world.width * it.world.height <= 1 << 16)
        {
            let [seconds, megabytes] = medians(3, |_| trial(1).run().map(|it| [it.seconds, it.megabytes]))?;
            let large = trial(10).run()?;
            ratios.push((large.seconds / seconds, large.megabytes / megabytes, preset));
        }
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (&(time, _, slowest), middle) =
        (ratios.last().ok_or("no preset can be scaled")?, ratios[ratios.len() / 2].0);
    let memory = ratios.iter().map(|it| it.1).fold(0.0, f64::max);
    let figure = format!(
        "Median {middle:.1}× the time, at most {time:.1}× (`{slowest}`); at most {memory:.1}× the memory"
    );
    let measure = format!("Ten times the area, in {} presets", ratios.len());
    row(&measure, &figure, "12× and 11×", Some(time <= 12.0 && memory <= 11.0));
    Ok(())
}

pub fn million() -> Outcome {
    // Most random founders die, so hardy ones are given time to fill the world up to the cap.
    let sets = "world.width=2048 world.height=2048 protozoa.founders=800000 protozoa.max_population=1020000 \
        protozoa.tree.founder_mutations=2 protozoa.traits.max_cycles_between_spawns=40 protozoa.death_rate=0.001 \
        protozoa.energy.chemosynthesis=0.1 protozoa.energy.ph_cost=0 food.decay=1 ph.recovery=0.01";
    let it = Trial { sets: sets.into(), threads: 2, ..Trial::of("protozoa", 300, 60) }.run()?;
    let (rate, megabytes) = (60.0 / it.seconds, it.megabytes);
    let measure = format!("{:.2} million Protozoa, on two threads", it.organism_steps / 60e6);
    let figure = format!("{rate:.1} cycles/s, {megabytes:.0} MB");
    row(&measure, &figure, "12 cycles/s, 500 MB", Some(rate >= 12.0 && megabytes <= 500.0));
    Ok(())
}

fn whole_program(flags: &str) -> Outcome<f64> {
    Ok(record(TIDEPOOL, flags, tempfile::tempdir()?.path())?.1)
}

pub fn start() -> Outcome {
    let [time] = medians(9, |seed| Ok([1e3 * whole_program(&format!("--seed {seed} --cycles 1"))?]))?;
    row(
        "Start, one cycle of the default world, and exit",
        &format!("{time:.0} ms"),
        "30 ms",
        Some(time <= 30.0),
    );
    Ok(())
}

pub fn trials() -> Outcome {
    let seconds = |threads: u32| {
        whole_program(&format!("--config tsg --seed 1 --cycles 1000 --trials 12 --threads {threads}"))
    };
    let [gain] = medians(3, |_| Ok([seconds(1)? / seconds(2)?]))?;
    row("`--trials` on two threads", &format!("{gain:.2}× one"), "1.8×", Some(gain >= 1.8));
    Ok(())
}

pub fn nets() -> Outcome {
    const THOUGHTS: u32 = 5_000_000;
    let words =
        Draft::of(&Genome::random(Kind::Creatures, &Settings::default(), 1), &Settings::default()).words();
    let ends = words.inputs.iter().rev().step_by(3).zip(words.outputs.iter().cycle());
    let mut think =
        detached_net(&Vec::from_iter(ends.take(20).map(|(from, to)| NetLink::new(from, to, 0.5))))?;
    let [time] = medians(5, |_| {
        let start = Instant::now();
        (0..THOUGHTS).for_each(|_| _ = black_box(think()));
        Ok([start.elapsed().as_secs_f64() * 1e9 / f64::from(THOUGHTS)])
    })?;
    row(
        "One thought of a net of 20 links, without its senses",
        &format!("{time:.0} ns"),
        "100 ns",
        Some(time <= 100.0),
    );
    Ok(())
}
