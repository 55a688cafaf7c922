//! What a sweep runs.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tidepool_sim::{Cycle, Settings, SettingsError, Simulation, config::Loader, edit::Edit};

use super::{growth::Growth, patch, start::Start};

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
    /// Otherwise every condition has the same seeds.
    #[serde(default)]
    pub(crate) independent_seeds: bool,
    #[serde(default)]
    pub(crate) start: Option<Start>,
    /// Every setting, before the axes are applied.
    pub(crate) settings: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) growth: Option<Growth>,
}

/// A setting that is varied, or a set of changes that each have a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub(crate) key: String,
    pub(crate) values: Vec<Value>,
    /// If its values are only names, what each does to the settings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) patches: Vec<Value>,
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
    pub const FORMAT_VERSION: u32 = 2;
    /// The most runs in one plan.
    pub const MAX_RUNS: u32 = 100_000;
    /// The most combinations of values in one plan.
    pub const MAX_CONDITIONS: u32 = 10_000;

    /// How many combinations of values its axes have.
    pub fn conditions(&self) -> u32 {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len() as u32))
    }

    /// Each condition, as many times as it has replicates.
    pub fn runs(&self) -> u32 {
        self.conditions().saturating_mul(self.replicates)
    }

    /// The condition of `run`, and which replicate of it that is.
    pub(crate) fn place(&self, run: u32) -> (u32, u32) {
        Growth::place(self.growth.as_ref(), [self.conditions(), self.replicates], run)
    }

    pub(crate) fn seed_of(&self, run: u32) -> u64 {
        let (condition, replicate) = self.place(run);
        if !self.independent_seeds {
            return self.seed.wrapping_add(replicate.into());
        }
        // By values and not by number, so a plan that grows keeps its seeds. A double holds 48 bits exactly.
        let key = serde_json::json!([
            self.seed,
            replicate,
            Value::from_iter(self.values(condition).map(|it| it.1.clone()))
        ]);
        xxhash_rust::xxh3::xxh3_64(key.to_string().as_bytes()) >> 16
    }

    /// The cycle that its runs begin at, and the last that they can reach.
    pub(crate) fn span(&self) -> [Cycle; 2] {
        let first = self.start.as_ref().map_or(Cycle(0), |start| start.cycle);
        [first, first.plus(self.cycles)]
    }

    /// Of every condition, in the order in which they first appear.
    pub(crate) fn species(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for settings in [&self.settings].into_iter().chain(self.axes.iter().flat_map(|axis| &axis.patches)) {
            for name in settings["species"].as_object().into_iter().flat_map(|species| species.keys()) {
                names.extend(Some(name.as_str()).filter(|name| !names.contains(name)));
            }
        }
        names
    }

    /// `key = value` for each axis.
    pub(crate) fn describe(&self, condition: u32) -> String {
        Vec::from_iter(
            self.axes.iter().zip(self.choices(condition)).map(|(axis, choice)| axis.describe(choice)),
        )
        .join(", ")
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
            settings.schedule.interventions().up_to(self.span()[1]).iter().find(|it| sets(&it.edit))
        };
        self.axes.iter().filter_map(|axis| Some((axis.key.as_str(), first_set(&axis.key)?.cycle))).collect()
    }

    /// Refuses to vary a setting whose values no cycle would run under.
    pub(super) fn check_overrides(&self, settings: &Settings) -> Result<(), SettingsError> {
        let undone =
            self.overridden(settings).into_iter().find(|&(_, cycle)| cycle == self.span()[0].plus(1));
        undone.map_or(Ok(()), |(key, _)| {
            let cause = "an intervention sets it in cycle 1, which undoes what is varied before any cycle has run; \
                         take it out of `interventions` or of `vary`";
            Err(SettingsError::new(&format!("vary.{key}"), cause))
        })
    }

    /// The place of the value that each axis has in `condition`. The last axis changes fastest.
    pub(crate) fn choices(&self, condition: u32) -> Vec<usize> {
        if let Some(growth) = &self.growth {
            return growth.choices(condition);
        }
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
        let (mut settings, choices) = (self.settings.clone(), self.choices(condition));
        let chosen = || self.axes.iter().zip(choices.iter().copied());
        chosen()
            .filter_map(|(axis, choice)| axis.patches.get(choice))
            .for_each(|it| patch::apply(it, &mut settings));
        let mut loader = Loader::file(&[], "the plan", settings.to_string().as_bytes())?;
        chosen().filter(|(axis, _)| axis.patches.is_empty()).try_for_each(|(axis, choice)| {
            loader.put_text("vary", &axis.key, &axis.values[choice].to_string())
        })?;
        Ok(loader.finish()?.settings)
    }
}

impl Axis {
    /// The key of the one that a plan's `conditions` make.
    pub(crate) const NAMED: &str = "condition_name";

    pub(crate) fn describe(&self, choice: usize) -> String {
        match &self.values[choice] {
            Value::String(name) if self.key == Self::NAMED => name.clone(),
            value => format!("{} = {value}", self.key),
        }
    }
}
