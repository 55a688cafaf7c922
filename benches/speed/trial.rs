//! One timed run, in a process of its own.

use std::{
    process::Command,
    sync::LazyLock,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use tidepool::{Cycle, PRESETS, Settings, Simulation};
use tidepool_sim::{Internal, Phase, config::Loader, creatures::Genome};

use crate::{Outcome, measure::peak_megabytes};

pub const FLAG: &str = "--trial";

#[derive(Serialize, Deserialize)]
pub struct Trial {
    /// A preset or a file.
    pub config: String,
    /// Assignments as for `--set`, with spaces between.
    pub sets: String,
    /// If above 0, its Creatures are so many random ones of about 15 parts, and never more.
    pub bodies: usize,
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
    pub organism_steps: f64,
    pub megabytes: f64,
}

impl Trial {
    pub fn of(config: &str, warm_up: u64, cycles: u64) -> Self {
        Self { config: config.into(), sets: String::new(), bodies: 0, seed: 1, threads: 1, warm_up, cycles }
    }

    pub fn run(&self) -> Outcome<Figures> {
        let output =
            Command::new(std::env::current_exe()?).args([FLAG, &serde_json::to_string(self)?]).output()?;
        serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr).into())
    }

    pub fn settings(&self) -> Outcome<Settings> {
        let mut loader = match std::fs::read(&self.config) {
            Ok(file) => Loader::file(PRESETS, &self.config, &file)?,
            Err(_) => Loader::preset(PRESETS, &self.config)?,
        };
        self.sets.split_whitespace().try_for_each(|assignment| loader.set(assignment))?;
        Ok(loader.finish()?.settings)
    }

    fn world(&self) -> Outcome<Simulation> {
        let mut settings = self.settings()?;
        if self.bodies == 0 {
            return Ok(Simulation::new(&settings, self.seed)?);
        }
        settings.creatures.max_population = self.bodies as u32;
        let genomes = (0..).map(|seed| Genome::specimen(&settings.creatures, seed));
        let fitting = genomes.filter(|it| (14..=16).contains(&it.grow(&settings.creatures).parts().len()));
        Ok(Simulation::with_creatures(&settings, self.seed, &Vec::from_iter(fitting.take(self.bodies)))?)
    }
}

/// Runs the trial in `json` here, and prints its figures.
pub fn obey(json: &str) -> Outcome {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let trial: Trial = serde_json::from_str(json)?;
    tidepool_sim::set_threads(trial.threads);
    let mut world = trial.world()?;
    world.run_to(Cycle(trial.warm_up));
    world.time_phases(|| START.elapsed());
    let (before, start) = (world.totals(), Instant::now());
    world.run_to(Cycle(trial.warm_up + trial.cycles));
    let (seconds, after, phases) = (start.elapsed().as_secs_f64(), world.totals(), world.phase_times());
    let spent =
        |phase: Phase| phases.iter().find(|it| it.0 == phase).map_or(Duration::ZERO, |it| it.1).as_secs_f64();
    let figures = Figures {
        seconds,
        decide: spent(Phase::Decide),
        organism_steps: (after.organism_steps - before.organism_steps) as f64,
        megabytes: peak_megabytes(),
    };
    println!("{}", serde_json::to_string(&figures)?);
    Ok(())
}
