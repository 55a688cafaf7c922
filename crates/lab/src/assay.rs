//! What genomes can do, each alone in the standard arena.

use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use serde::Serialize;
use tidepool_sim::{
    Arena, Internal, Settings, SettingsError, Simulation, Species, genome::Genome, organism::Identity,
};

/// How well a sample of organisms moves and feeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Assay {
    /// How many were tried.
    pub organisms: usize,
    /// The mean number of meals in [`Self::CYCLES`]. Nothing if nobody was tried.
    pub meals: Option<f64>,
    /// The mean distance from start to end, in cells for each cycle.
    pub speed: Option<f64>,
    /// Among hunters, the mean number of cycles until one caught it, up to [`Self::CYCLES`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survival: Option<f64>,
}

impl Assay {
    /// How long each organism is in the arena.
    pub const CYCLES: u32 = 1_000;
    /// The most organisms that [`Self::sample`] takes.
    pub const SAMPLE: usize = 100;
    /// A smaller sample is tried again with other food, up to this many runs in all.
    const FEWEST_RUNS: usize = 20;

    /// The genomes of the living, or of one `species`, evenly spaced from the oldest to the youngest.
    pub fn sample(world: &Simulation, species: Option<Species>) -> Vec<(Species, Genome)> {
        let mut living: Vec<Identity> = Vec::new();
        world.each_organism(|one| {
            living.extend(species.is_none_or(|it| it == one.identity.species).then_some(one.identity))
        });
        living.sort_unstable_by_key(|identity| identity.id);
        let count = living.len().min(Self::SAMPLE);
        let chosen = (0..count).map(|at| living[(2 * at + 1) * living.len() / (2 * count)]);
        chosen.filter_map(|identity| Some((identity.species, world.genome(identity.id)?))).collect()
    }

    /// Tries each of `sample` under the `settings` of its species. The result is the same on any number of threads.
    pub fn of(settings: &Settings, sample: &[(Species, Genome)]) -> Result<Self, SettingsError> {
        Self::run(settings, sample, false)
    }

    /// The same among hunters. Each run ends when one of them catches it.
    pub fn hunted(settings: &Settings, sample: &[(Species, Genome)]) -> Result<Self, SettingsError> {
        Self::run(settings, sample, true)
    }

    fn run(
        settings: &Settings,
        sample: &[(Species, Genome)],
        is_hunted: bool,
    ) -> Result<Self, SettingsError> {
        let repeats = Self::FEWEST_RUNS.div_ceil(sample.len().max(1));
        let runs = Vec::from_iter(std::iter::repeat_n(sample, repeats).flatten());
        let run = |(seed, (species, genome)): (usize, &&(Species, Genome))| {
            let mut arena =
                if is_hunted { Arena::hunted } else { Arena::new }(settings, *species, genome, seed as u64)?;
            let lasts = |_: &u32| {
                arena.step();
                !(is_hunted && arena.is_caught())
            };
            let lasted = (0..Self::CYCLES).take_while(lasts).count();
            let [x, y] = arena.way().map(f64::from);
            Ok([arena.meals(), (x * x + y * y).sqrt() / f64::from(Self::CYCLES), lasted as f64])
        };
        let results: Vec<Result<[f64; 3], SettingsError>> = runs.par_iter().enumerate().map(run).collect();
        let results = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mean = |at: usize| {
            (!results.is_empty()).then(|| results.iter().map(|it| it[at]).sum::<f64>() / results.len() as f64)
        };
        Ok(Self {
            organisms: sample.len(),
            meals: mean(0),
            speed: mean(1),
            survival: mean(2).filter(|_| is_hunted),
        })
    }
}
