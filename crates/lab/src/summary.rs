//! How a run turned out.

use std::time::Duration;

use serde::{Serialize, Serializer};
use tidepool_sim::{Cycle, Population, Simulation, StateHash};

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ended {
    CycleLimit,
    Extinct,
    Interrupted,
}

impl Ended {
    /// Why `world` should stop, if it should without being interrupted.
    pub fn by_itself(world: &Simulation, limit: Option<Cycle>) -> Option<Self> {
        if world.population().total() == 0 && !world.awaits_life() {
            Some(Self::Extinct)
        } else {
            limit.filter(|&limit| world.cycle() >= limit).map(|_| Self::CycleLimit)
        }
    }
}

/// It serialises to the JSON that the command line prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub seed: u64,
    pub cycles: Cycle,
    pub ended: Ended,
    #[serde(serialize_with = "as_text")]
    pub hash: StateHash,
    pub population: Population,
    pub food: u64,
    pub stuff: u64,
    /// Without founders.
    pub births: u64,
    pub deaths: u64,
    /// The population summed over all cycles.
    pub organism_steps: u64,
    /// The wall time of the cycles.
    pub seconds: f64,
    /// Where the run is recorded.
    pub replay: Option<String>,
}

impl Summary {
    pub fn of(world: &Simulation, ended: Ended, time: Duration) -> Self {
        let (row, totals) = (world.measure(), world.totals());
        Self {
            seed: world.seed(),
            cycles: world.cycle(),
            ended,
            hash: world.hash(),
            population: row.population,
            food: row.measure("food") as u64,
            stuff: row.measure("stuff") as u64,
            births: totals.births,
            deaths: totals.deaths,
            organism_steps: totals.organism_steps,
            seconds: time.as_micros() as f64 / 1e6,
            replay: None,
        }
    }
}

fn as_text<S: Serializer>(hash: &StateHash, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(hash)
}
