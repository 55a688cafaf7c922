//! One timed run, in a process of its own.

use std::{
    process::Command,
    sync::LazyLock,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use tidepool::{Cycle, PRESETS, Settings, Simulation};
use tidepool_sim::{Phase, settings::Loader};

use crate::{Outcome, measure::peak_megabytes};

pub const FLAG: &str = "--trial";

#[derive(Serialize, Deserialize)]
pub struct Trial {
    /// A preset or a file.
    pub config: String,
    /// Assignments as for `--set`, with spaces between.
    pub sets: String,
    /// Multiplies the area and all that is in it.
    pub area: f64,
    pub seed: u64,
    pub threads: usize,
    /// Cycles before the clock starts.
    pub warm_up: u64,
    pub cycles: u64,
}

/// Of the timed cycles.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Figures {
    pub seconds: f64,
    pub decide: f64,
    pub diffuse: f64,
    pub organism_steps: f64,
    pub births: f64,
    pub fewest: f64,
    pub megabytes: f64,
}

impl Trial {
    pub fn of(config: &str, warm_up: u64, cycles: u64) -> Self {
        Self { config: config.into(), sets: String::new(), area: 1.0, seed: 1, threads: 1, warm_up, cycles }
    }

    pub fn run(&self) -> Outcome<Figures> {
        let output =
            Command::new(std::env::current_exe()?).args([FLAG, &serde_json::to_string(self)?]).output()?;
        serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into())
    }

    fn settings(&self) -> Outcome<Settings> {
        let mut loader = match std::fs::read(&self.config) {
            Ok(file) => Loader::file(PRESETS, &self.config, &file)?,
            Err(_) => Loader::preset(PRESETS, &self.config)?,
        };
        self.sets.split_whitespace().try_for_each(|assignment| loader.set(assignment))?;
        let mut it = loader.finish()?.settings;
        let scale = |count: &mut u32, factor: f64| *count = (f64::from(*count) * factor).round() as u32;
        [&mut it.world.width, &mut it.world.height]
            .into_iter()
            .for_each(|side| scale(side, self.area.sqrt()));
        let (protozoa, things, creatures) = (&mut it.protozoa, &mut it.things, &mut it.creatures);
        let counts = [
            &mut protozoa.founders,
            &mut protozoa.max_population,
            &mut things.founders,
            &mut creatures.founders,
        ];
        counts
            .into_iter()
            .chain([&mut it.food.initial, &mut it.world.reefs.count])
            .for_each(|count| scale(count, self.area));
        it.food.fall_rate *= self.area;
        Ok(it)
    }
}

/// Runs the trial in `json` here, and prints its figures.
pub fn obey(json: &str) -> Outcome {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let trial: Trial = serde_json::from_str(json)?;
    tidepool_sim::set_threads(trial.threads);
    let mut world = Simulation::new(&trial.settings()?, trial.seed)?;
    world.run_to(Cycle(trial.warm_up));
    world.time_phases(|| START.elapsed());
    let (before, start, mut fewest) = (world.totals(), Instant::now(), u64::MAX);
    for _ in 0..trial.cycles {
        world.step();
        fewest = fewest.min(world.population().total());
    }
    let (seconds, after, phases) = (start.elapsed().as_secs_f64(), world.totals(), world.phase_times());
    let spent =
        |phase: Phase| phases.iter().find(|it| it.0 == phase).map_or(Duration::ZERO, |it| it.1).as_secs_f64();
    let figures = Figures {
        seconds,
        decide: spent(Phase::Decide),
        diffuse: spent(Phase::Diffuse),
        organism_steps: (after.organism_steps - before.organism_steps) as f64,
        births: (after.births - before.births) as f64,
        fewest: fewest as f64,
        megabytes: peak_megabytes(),
    };
    println!("{}", serde_json::to_string(&figures)?);
    Ok(())
}
