//! Parameter sweeps: many runs from one plan, into one folder that several machines can share.

mod audit;
mod axes;
mod folder;
mod growth;
mod histories;
mod history_file;
mod patch;
mod plan;
mod plan_file;
mod start;
mod trial;

use std::{path::Path, str::FromStr};

pub(crate) use audit::Stored;
pub use folder::owns;
pub(crate) use folder::{Folder, Results};
pub(crate) use histories::Courses;
pub(crate) use plan::Axis;
pub use plan::Plan;
pub(crate) use trial::{is_extinct, is_found_column, species_columns};

use crate::{LabError, Watcher, trials};

/// One of several equal shares of a plan's runs. It is written `I/N`, with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// Runs are dealt out in turn, so that each shard has some of every condition.
    fn has(self, run: u32) -> bool {
        run % self.of == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        parsed
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or_else(|| "expected I/N with I from 1 to N, such as 2/8".into())
    }
}

/// How much of a whole plan is in its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    pub runs: u32,
    pub done: u32,
    pub failed: u32,
    /// Those of the done whose scheduled edits did not all take place.
    #[serde(skip_serializing_if = "is_zero")]
    pub fell_short: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// The runs of one shard that are still to do.
pub struct Sweep {
    folder: Folder,
    pending: Vec<u32>,
    done: Vec<u32>,
}

impl Sweep {
    /// Opens `path` for `plan`, or refuses a folder that holds anything else. Runs that are done
    /// are kept. Those that failed, or whose files are gone or are another run's, are done again.
    pub fn prepare(plan: Plan, path: &Path, shard: Shard) -> Result<Self, LabError> {
        let folder = Folder::claim(plan, path)?;
        let (done, pending) =
            (0..folder.plan.runs()).filter(|&run| shard.has(run)).partition(|&run| folder.is_done(run));
        Ok(Self { folder, pending, done })
    }

    pub fn pending_runs(&self) -> usize {
        self.pending.len()
    }

    /// The most cycles that the pending runs can take.
    pub fn pending_cycles(&self) -> u64 {
        self.folder.plan.cycles.saturating_mul(self.pending.len() as u64)
    }

    /// Runs them on `threads` threads, then gathers all that the folder holds into `results.csv`.
    /// Gives the tally, and how many of these runs failed. `watcher` hears why each did.
    pub fn run(&self, threads: usize, watcher: &dyn Watcher) -> Result<(Tally, u32), LabError> {
        let condition = |run: &u32| self.folder.plan.place(*run).0;
        for runs in self.done.chunk_by(|a, b| condition(a) == condition(b)) {
            self.folder.keep_settings(condition(&runs[0]), watcher)?;
        }
        let mut failures = 0;
        let attempt = |at: u64| {
            let run = self.pending[at as usize];
            (!watcher.is_interrupted()).then(|| (run, trial::attempt(&self.folder, run, watcher)))
        };
        trials(0, self.pending.len() as u32, self.at_a_time(threads, watcher), attempt, |(run, result)| {
            if let Err(cause) = result {
                failures += 1;
                watcher.note(&format!("run {run} failed: {cause}"));
            }
        })?;
        Ok((self.folder.gather()?, failures))
    }

    /// As many of `threads` as the memory has room for, with the largest world on each.
    fn at_a_time(&self, threads: usize, watcher: &dyn Watcher) -> usize {
        let (plan, wanted) = (&self.folder.plan, threads.min(self.pending.len()));
        let conditions = self.pending.chunk_by(|&a, &b| plan.place(a).0 == plan.place(b).0);
        let worlds = conditions.filter_map(|runs| plan.settings_of(plan.place(runs[0]).0).ok());
        let Some(largest) = worlds.max_by_key(|settings| settings.memory_needed()) else { return wanted };
        let fitting = (1..=wanted).rfind(|&count| largest.check_memory(count).is_ok()).unwrap_or(1);
        if fitting < wanted {
            watcher.note(&format!("for lack of memory, the runs go {fitting} at a time"));
        }
        fitting
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_is_in_exactly_one_shard() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        assert!((0..20).all(|run| shards.iter().filter(|shard| shard.has(run)).count() == 1));
        assert!(["0/3", "4/3", "1/0", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
