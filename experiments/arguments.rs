//! What the experiments over many seeds are told: `[WORLD] [FIRST_SEED SEEDS CYCLES] [KEY=VALUE]... [FOLDER/]`.

use std::{error::Error, path::PathBuf};

use tidepool::{PRESETS, Settings};
use tidepool_sim::config::Loader;

pub type Failure = Box<dyn Error + Send + Sync>;

pub struct Arguments {
    /// Of WORLD, which is a preset or a settings file, with every KEY=VALUE.
    pub settings: Settings,
    pub first_seed: u64,
    pub seeds: u64,
    pub cycles: u64,
    /// Where to save what is found.
    #[allow(dead_code, reason = "not every experiment saves anything")]
    pub folder: Option<PathBuf>,
}

impl Arguments {
    /// `world` and `numbers` stand for what `words` leave out.
    pub fn read(
        words: impl Iterator<Item = String>,
        world: &str,
        numbers: [u64; 3],
    ) -> Result<Self, Failure> {
        let (mut world, mut given, mut changes, mut folder) =
            (world.to_owned(), Vec::new(), Vec::new(), None);
        for word in words {
            match word.parse::<u64>() {
                Ok(number) => given.push(number),
                _ if word.contains('=') => changes.push(word),
                _ if word.ends_with('/') => folder = Some(word.into()),
                _ => world = word,
            }
        }
        let [first_seed, seeds, cycles] = match given.is_empty() {
            true => numbers,
            false => {
                given.try_into().map_err(|_| "give the first seed, the number of seeds and the cycles")?
            }
        };
        let mut loader = match Loader::is_preset(PRESETS, &world) {
            true => Loader::preset(PRESETS, &world)?,
            false => Loader::file(
                PRESETS,
                &world,
                &std::fs::read(&world).map_err(|error| format!("{world}: {error}"))?,
            )?,
        };
        changes.iter().try_for_each(|change| loader.set(change))?;
        Ok(Self { settings: loader.finish()?.settings, first_seed, seeds, cycles: cycles.max(1), folder })
    }

    /// Runs each seed, one on each core, and shows the outcomes in order as they come.
    pub fn each_seed<T: Send>(
        &self,
        run: impl Fn(u64) -> Result<T, Failure> + Sync,
        show: impl Fn(&T),
    ) -> Result<Vec<T>, Failure> {
        let (threads, mut outcomes) = (std::thread::available_parallelism()?.get(), Vec::new());
        tidepool_lab::trials(
            self.first_seed,
            self.seeds.try_into()?,
            threads,
            |seed| Some(run(seed)),
            |outcome| {
                outcome.iter().for_each(&show);
                outcomes.push(outcome);
            },
        )?;
        outcomes.into_iter().collect()
    }
}
