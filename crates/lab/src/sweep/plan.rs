//! What a sweep runs.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tidepool_sim::{Cycle, Settings, SettingsError, Simulation, edit::Edit, settings::Loader};

/// A plan with nothing left to a default or a preset. Equal plans give equal results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) format_version: u32,
    pub(crate) rules_version: u32,
    pub(crate) name: String,
    pub(crate) axes: Vec<Axis>,
    pub(crate) replicates: u32,
    pub(crate) seed: u64,
    pub(crate) cycles: u64,
    pub(crate) stop: Stop,
    pub(crate) record: bool,
    /// Every setting, before the axes are applied.
    pub(crate) settings: Value,
}

/// A setting that is varied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub(crate) key: String,
    pub(crate) values: Vec<Value>,
}

/// What ends a run early, besides extinction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub(crate) population_above: Option<u64>,
    pub(crate) population_below: Option<u64>,
    pub(crate) families_at_most: Option<u64>,
}

impl Stop {
    /// The name of a condition that `world` meets.
    pub(crate) fn met_by(&self, world: &Simulation) -> Option<&'static str> {
        let living = world.population().total();
        let conditions = [
            ("population_above", self.population_above.is_some_and(|most| living > most)),
            ("population_below", self.population_below.is_some_and(|least| living < least)),
            ("families_at_most", self.families_at_most.is_some_and(|few| world.families() <= few)),
        ];
        conditions.into_iter().find_map(|(name, met)| met.then_some(name))
    }
}

impl Plan {
    /// The newest `plan_version` that is read.
    pub const FILE_VERSION: u64 = 1;
    /// The version of a sweep's folder that is written, and the newest that is read.
    pub const FORMAT_VERSION: u32 = 1;
    /// The most runs in one plan.
    pub const MAX_RUNS: u32 = 100_000;
    /// The most combinations of values in one plan.
    pub const MAX_CONDITIONS: u32 = 10_000;

    /// How many combinations of values its axes have.
    pub fn conditions(&self) -> u32 {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len() as u32))
    }

    /// Run `r` is replicate `r % replicates` of condition `r / replicates`.
    pub fn runs(&self) -> u32 {
        self.conditions().saturating_mul(self.replicates)
    }

    pub(crate) fn seed_of(&self, run: u32) -> u64 {
        self.seed.wrapping_add((run % self.replicates).into())
    }

    /// That version's results have no `plan_hash` or `shortfalls`, and their `mean_size` is in ledger units.
    pub(crate) fn is_of_0_1(&self) -> bool {
        self.rules_version == 1
    }

    /// Each varied setting that an intervention in `settings` makes the same in all conditions, and
    /// the cycle in which it first does.
    pub(crate) fn overridden(&self, settings: &Settings) -> Vec<(&str, Cycle)> {
        let first_set = |key: &str| {
            let sets =
                |edit: &Edit| matches!(edit, Edit::Set(changes) if changes.iter().any(|(set, _)| set == key));
            settings.schedule.interventions().up_to(Cycle(self.cycles)).iter().find(|it| sets(&it.edit))
        };
        self.axes.iter().filter_map(|axis| Some((axis.key.as_str(), first_set(&axis.key)?.cycle))).collect()
    }

    /// Refuses to vary a setting whose values no cycle would run under.
    pub(super) fn check_overrides(&self, settings: &Settings) -> Result<(), SettingsError> {
        let undone = self.overridden(settings).into_iter().find(|&(_, cycle)| cycle == Cycle(1));
        undone.map_or(Ok(()), |(key, _)| {
            let cause = "an intervention sets it in cycle 1, which undoes what is varied before any cycle has run; \
                         take it out of `interventions` or of `vary`";
            Err(SettingsError::new(&format!("vary.{key}"), cause))
        })
    }

    /// The place of the value that each axis has in `condition`. The last axis changes fastest.
    pub(crate) fn choices(&self, condition: u32) -> Vec<usize> {
        let mut rest = condition as usize;
        let choice = |axis: &Axis| {
            let choice = rest % axis.values.len();
            rest /= axis.values.len();
            choice
        };
        let mut choices: Vec<usize> = self.axes.iter().rev().map(choice).collect();
        choices.reverse();
        choices
    }

    /// Each axis's key and value in `condition`.
    pub(crate) fn values(&self, condition: u32) -> impl Iterator<Item = (&str, &Value)> {
        self.axes
            .iter()
            .zip(self.choices(condition))
            .map(|(axis, choice)| (axis.key.as_str(), &axis.values[choice]))
    }

    pub(crate) fn settings_of(&self, condition: u32) -> Result<Settings, SettingsError> {
        let mut loader = Loader::file(&[], "the plan", self.settings.to_string().as_bytes())?;
        self.values(condition)
            .try_for_each(|(key, value)| loader.put_text("vary", key, &value.to_string()))?;
        Ok(loader.finish()?.settings)
    }
}
