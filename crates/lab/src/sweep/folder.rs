//! The files of a sweep. Each appears whole or not at all, so shards need no other agreement.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde_json::{Map, Value};
use tidepool_sim::{RULES_VERSION, config::Loader};

use super::{Courses, Plan, Tally, start::Start, trial};
use crate::{
    LabError,
    export::{Format, table::Table},
    files::{Draft, read_file, write_whole},
};

const PLAN: &str = "plan.json";
const RESULTS: &str = "results.csv";
const HISTORIES: &str = "histories.csv";
/// It may hold genomes.
const MAX_PLAN_BYTES: usize = 16 << 20;
const SUBFOLDERS: [&str; 4] = ["runs", "histories", "settings", "recordings"];

/// A run's values, by column.
pub(crate) type Results = Map<String, Value>;

pub(crate) struct Folder {
    path: PathBuf,
    pub(crate) plan: Plan,
    /// Of the plan as it is stored. Each run's results repeat it.
    pub(super) plan_hash: String,
}

/// Whether `path` is where a sweep keeps one of its files.
pub fn owns(path: &Path) -> bool {
    let is_named = |path: &Path, names: &[&str]| {
        path.file_name().is_some_and(|it| names.iter().any(|name| it.eq_ignore_ascii_case(name)))
    };
    // Even a sweep that this version cannot read.
    let is_in_sweep =
        |path: &Path| path.with_file_name(PLAN).is_file() && path.with_file_name(SUBFOLDERS[0]).is_dir();
    (is_named(path, &[PLAN, RESULTS, HISTORIES, Start::FILE]) && is_in_sweep(path))
        || path.parent().is_some_and(|folder| is_named(folder, &SUBFOLDERS) && is_in_sweep(folder))
}

impl Folder {
    /// A folder that a sweep has written to.
    pub(crate) fn open(path: &Path) -> Result<Self, LabError> {
        let file = path.join(PLAN);
        let fault = |cause: String| LabError::file(&file, cause);
        let bytes = read_file(&file, MAX_PLAN_BYTES)
            .map_err(|error| fault(format!("{error}; is this the folder of a sweep?")))?;
        let stored: Value = serde_json::from_slice(&bytes).map_err(|error| fault(error.to_string()))?;
        let newest = Plan::FORMAT_VERSION;
        if let Some(version) = stored["format_version"].as_u64().filter(|&version| version > newest.into()) {
            return Err(fault(format!(
                "`format_version`: {version} is from a newer Tidepool; this one reads up to version {newest}, so upgrade to open it"
            )));
        }
        if stored["format_version"].is_null() {
            return Err(not_a_sweep(path));
        }
        let plan_hash = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(stored.to_string().as_bytes()));
        let plan: Plan = serde_json::from_value(stored).map_err(|error| fault(error.to_string()))?;
        if !(1..=Plan::MAX_RUNS).contains(&plan.runs()) || plan.conditions() > Plan::MAX_CONDITIONS {
            return Err(fault(format!(
                "a plan cannot have {} runs of {} conditions",
                plan.runs(),
                plan.conditions()
            )));
        }
        if !plan.is_sound() {
            return Err(fault("its conditions do not fit its axes".into()));
        }
        let plan_hash = plan.growth.as_ref().map_or(plan_hash, |growth| growth.plan_hash.clone());
        Ok(Self { path: path.into(), plan, plan_hash })
    }

    /// Makes `path` the folder of `plan`, unless it is another's. The plan that is there may have fewer replicates or values.
    pub(super) fn claim(plan: Plan, path: &Path) -> Result<Self, LabError> {
        let file = path.join(PLAN);
        let fault = |error: io::Error| LabError::file(path, error);
        fs::create_dir_all(path).map_err(fault)?;
        // Listed before the plan is looked for, as another shard writes that before anything else.
        let in_use = fs::read_dir(path)
            .map_err(fault)?
            .flatten()
            .any(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        if !file.exists() {
            if in_use {
                return Err(not_a_sweep(path));
            }
            let (draft, mut out) = Draft::beside(&file).map_err(fault)?;
            writeln!(out, "{:#}", serde_json::json!(plan))
                .and_then(|()| draft.put_if_absent(&file))
                .map_err(fault)?;
        }
        let mut folder = Self::open(path)?;
        if folder.plan.rules_version != RULES_VERSION {
            return Err(LabError::Request(format!(
                "{} holds runs of rules version {}, and this program has version {RULES_VERSION}, whose runs would differ; \
                 `tidepool report` still reads it, and to run the plan now, name a new folder",
                path.display(),
                folder.plan.rules_version
            )));
        }
        let differs = |part: &str| {
            let path = path.display();
            LabError::Request(format!(
                "{path} holds the results of another plan, which differs in `{part}`; name a new folder"
            ))
        };
        difference(&folder.plan, &plan).map_or(Ok(()), |part| Err(differs(&part)))?;
        let grown = plan.clone().grown_from(&folder.plan, &folder.plan_hash).map_err(differs)?;
        if grown.runs() > folder.plan.runs() {
            folder.write(PLAN, &format!("{:#}\n", serde_json::json!(grown)))?;
            folder.plan = grown;
        }
        plan.start.iter().try_for_each(|start| start.keep(&folder.path(Start::FILE)))?;
        let wanted = &SUBFOLDERS[..SUBFOLDERS.len() - usize::from(!plan.record)];
        wanted.iter().try_for_each(|name| fs::create_dir_all(path.join(name))).map_err(fault)?;
        Ok(folder)
    }

    /// `name` is relative to the folder.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<(), LabError> {
        let path = self.path(name);
        write_whole(&path, |out| out.write_all(text.as_bytes())).map_err(|error| LabError::file(&path, error))
    }

    fn results(&self, run: u32) -> Option<Results> {
        self.counted(self.stored(run))
    }

    pub(super) fn is_done(&self, run: u32) -> bool {
        self.results(run).is_some_and(|results| trial::has_ended(&results))
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally::none_of(&self.plan);
        for results in (0..tally.runs).filter_map(|run| self.results(run)) {
            tally.count(&results);
        }
        tally
    }

    /// Writes `results.csv` and `histories.csv`. If the last shard ended meanwhile, this may just have replaced its
    /// whole table with less, and so writes again.
    pub(super) fn gather(&self) -> Result<Tally, LabError> {
        let written = self.write_table()?;
        let now = if written.is_settled() { written } else { self.tally() };
        let tally = if now != written && now.is_settled() { self.write_table()? } else { written };
        if tally.done == tally.runs {
            SUBFOLDERS.iter().for_each(|name| Draft::sweep_up(&self.path(name)));
        }
        Ok(tally)
    }

    fn write_table(&self) -> Result<Tally, LabError> {
        let (mut tally, mut columns) = (Tally::none_of(&self.plan), trial::columns(&self.plan));
        let (mut runs, mut ended, mut longest) = (Vec::new(), Vec::new(), 0);
        for (run, results) in (0..tally.runs).filter_map(|run| Some((run, self.results(run)?))) {
            tally.count(&results);
            runs.push(run);
            ended.extend(trial::has_ended(&results).then(|| (run, trial::is_extinct(&results))));
            longest = longest.max(results.get("cycles").and_then(Value::as_u64).unwrap_or(0));
            for column in results.keys().filter(|column| trial::is_found_column(column)) {
                columns.extend((!columns.contains(column)).then(|| column.clone()));
            }
        }
        let results = |out: &mut dyn Write| {
            let mut table = Table::new(out, Format::Csv, &columns)?;
            for mut results in runs.iter().filter_map(|&run| self.results(run)) {
                table.row(columns.iter().map(|column| results.remove(column).unwrap_or_default()))?;
            }
            table.finish()
        };
        let [table, histories] = [RESULTS, HISTORIES].map(|name| self.path(name));
        write_whole(&table, results).map_err(|error| LabError::file(&table, error))?;
        write_whole(&histories, |out| Courses::new(self, longest).write(&ended, out))
            .map_err(|error| LabError::file(&histories, error))?;
        Ok(tally)
    }
}

impl Tally {
    pub(crate) fn none_of(plan: &Plan) -> Self {
        Self { runs: plan.runs(), done: 0, failed: 0, fell_short: 0 }
    }

    pub(crate) fn count(&mut self, results: &Results) {
        *if trial::has_ended(results) { &mut self.done } else { &mut self.failed } += 1;
        self.fell_short += u32::from(trial::fell_short(results));
    }

    /// Every run has a row.
    fn is_settled(self) -> bool {
        self.done + self.failed == self.runs
    }
}

fn not_a_sweep(path: &Path) -> LabError {
    LabError::Request(format!(
        "{} holds other files and no sweep, which needs a folder of its own",
        path.display()
    ))
}

/// The first part in which two plans differ, but for those that can grow. A setting that the stored one lacks has
/// its default.
fn difference(stored: &Plan, new: &Plan) -> Option<String> {
    let [stored_parts, new_parts] = [stored, new].map(|plan| serde_json::json!(plan));
    let base = |plan: &Plan| {
        Loader::file(&[], "", plan.settings.to_string().as_bytes()).map(|it| (it.settings(), it.scale()))
    };
    let differs = |(part, value): &(&String, &Value)| match part.as_str() {
        "axes" | "replicates" => false,
        "settings" => **value != stored_parts[part] && base(stored) != base(new),
        _ => **value != stored_parts[part],
    };
    new_parts.as_object()?.iter().find(differs).map(|(part, _)| part.clone())
}
