//! How a run turned out.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use tidepool_sim::{Cycle, Internal, Population, Simulation, StateHash};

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
    /// How many of each species are alive, by name.
    pub species: Map<String, Value>,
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
            species: species_counts(world),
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

/// By name, for each species that has lived in `world` or that its settings add.
pub fn species_counts(world: &Simulation) -> Map<String, Value> {
    let name = |species| world.settings().species.name(species).into();
    world.species().into_iter().map(|(species, living)| (name(species), living.into())).collect()
}

fn as_text<S: Serializer>(hash: &StateHash, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(hash)
}
