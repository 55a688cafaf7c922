//! One run of a sweep, and its row of results.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    time::Instant,
};

use serde_json::{Value, json};
use tidepool_replay::{Recorder, Recording};
use tidepool_sim::{Internal, Simulation, Species, history::Row, organism::Specimen};

use super::{Folder, Plan, Results, Stored, history_file::HistoryFile, start::Start};
use crate::{
    Ancestry, Ended, LabError, Metrics, Summary, Watcher,
    export::table::{single, species_column},
    files::Draft,
    shortfalls::Shortfalls,
};

const PROGRESS_EVERY: u32 = 64;

pub(super) fn columns(plan: &Plan) -> Vec<String> {
    fixed_columns(plan)
        .into_iter()
        .chain(species_columns(plan).into_iter().map(|(column, _)| column))
        .collect()
}

/// The column of each species that the settings add, with its name.
pub(crate) fn species_columns(plan: &Plan) -> Vec<(String, &str)> {
    let others = fixed_columns(plan);
    let others = || others.iter().map(String::as_str).chain(["species", "replay", "plan_hash"]);
    plan.species().into_iter().map(|name| (species_column(name, others()), name)).collect()
}

/// What tells one run from another.
pub(super) fn design_columns(plan: &Plan) -> Vec<String> {
    let names = ["run", "condition", "replicate", "seed"]
        .into_iter()
        .chain(plan.axes.iter().map(|axis| axis.key.as_str()));
    names.map(String::from).collect()
}

/// Whether `column` is one that only a run itself can tell of: the count of a strain, or the mean of a trait.
pub(crate) fn is_found_column(column: &str) -> bool {
    column.starts_with(Row::STRAIN) || column.contains(".mean_")
}

/// Those columns, for `world`.
fn findings(world: &Simulation) -> Results {
    let mut sums: BTreeMap<Species, (f64, Vec<(Cow<str>, f64)>)> = BTreeMap::new();
    for Specimen { identity, genes, .. } in world.specimens() {
        let zeros = || (0.0, genes.traits.iter().map(|(name, _)| (name.clone(), 0.0)).collect());
        let (count, sums) = sums.entry(identity.species).or_insert_with(zeros);
        *count += 1.0;
        sums.iter_mut().zip(&genes.traits).for_each(|(sum, it)| sum.1 += f64::from(it.1));
    }
    let means = sums.into_iter().flat_map(|(species, (count, sums))| {
        let species = world.settings().species.name(species);
        sums.into_iter()
            .map(move |(name, sum)| (format!("{species}.mean_{name}"), single((sum / count) as f32)))
    });
    let strains =
        world.strains().into_iter().map(|(name, living)| (format!("{}{name}", Row::STRAIN), living.into()));
    strains.chain(means).collect()
}

pub(crate) fn is_extinct(results: &Results) -> bool {
    results.get("ended").is_some_and(|ended| ended == "extinct")
}

fn fixed_columns(plan: &Plan) -> Vec<String> {
    let outcome = [
        "status",
        "ended",
        "cycles",
        "hash",
        "population",
        "protozoa",
        "things",
        "creatures",
        "food",
        "stuff",
        "births",
        "deaths",
        "organism_steps",
        "mean_ph",
        "mean_size",
    ];
    let design = design_columns(plan);
    let names = design
        .iter()
        .map(String::as_str)
        .chain(outcome)
        .chain(Metrics::MEANINGS.iter().map(|(name, _)| *name))
        .chain([
            "seconds",
            "sweep",
            "version",
            "rules_version",
            "settings",
            "history",
            "recording",
            "error",
            "shortfalls",
        ]);
    names.map(String::from).collect()
}

pub(super) fn results_name(run: u32) -> String {
    format!("runs/{run}.json")
}

pub(super) fn settings_name(condition: u32) -> String {
    format!("settings/{condition}.json")
}

pub(super) fn history_name(run: u32) -> String {
    format!("histories/{run}.csv")
}

pub(super) fn recording_name(plan: &Plan, run: u32) -> Option<String> {
    plan.record.then(|| format!("recordings/{run}.pzr"))
}

/// Whether it ran to its end, with or without all of its treatments.
pub(super) fn has_ended(results: &Results) -> bool {
    results.get("status").is_some_and(|status| status == "ok") || fell_short(results)
}

pub(super) fn fell_short(results: &Results) -> bool {
    results.get("status").is_some_and(|status| status == "fell_short")
}

/// The part of the results of `run` that tells them from those of any other run, of any sweep.
pub(super) fn identity(folder: &Folder, run: u32) -> Results {
    let plan = &folder.plan;
    let (condition, replicate) = plan.place(run);
    let mut results = Results::new();
    add(
        &mut results,
        json!({
            "run": run, "condition": condition, "replicate": replicate, "seed": plan.seed_of(run), "sweep": plan.name,
            "rules_version": plan.rules_version, "settings": settings_name(condition),
        }),
    );
    add(&mut results, plan.values(condition).map(|(key, value)| (key, value.clone())).collect());
    if !plan.is_of_0_1() {
        add(&mut results, json!({ "plan_hash": folder.plan_hash }));
    }
    results
}

/// Later values win.
fn add(results: &mut Results, object: Value) {
    results.extend(object.as_object().cloned().unwrap_or_default());
}

/// Does the run and stores its row, whether it succeeds or fails. An interrupted run leaves nothing.
pub(super) fn attempt(folder: &Folder, run: u32, watcher: &dyn Watcher) -> Result<(), String> {
    let mut results = identity(folder, run);
    add(&mut results, json!({ "version": env!("CARGO_PKG_VERSION") }));

    // Even a bug in one run must not cost the others.
    let trial = || Trial { folder, run }.run(watcher).map_err(|error| error.to_string());
    let outcome = panic::catch_unwind(AssertUnwindSafe(trial));
    let outcome = outcome.unwrap_or_else(|_| Err("it panicked, which is a bug in Tidepool".into()));
    match &outcome {
        Ok(None) => return Ok(()),
        // Another process did the same run meanwhile.
        Err(_) if folder.is_done(run) => return Ok(()),
        Ok(Some(outcome)) => results.extend(outcome.clone()),
        Err(cause) => add(&mut results, json!({ "status": "failed", "error": cause })),
    }
    let store = || {
        if matches!(folder.stored(run), Stored::Foreign) {
            folder.set_aside(&results_name(run), watcher)?;
        }
        folder.write(&results_name(run), &Value::Object(results).to_string())
    };
    store().map_err(|error| error.to_string()).and(outcome.map(drop))
}

struct Trial<'a> {
    folder: &'a Folder,
    run: u32,
}

impl Trial<'_> {
    /// Writes its files and gives its results, or nothing if it is interrupted.
    fn run(&self, watcher: &dyn Watcher) -> Result<Option<Results>, LabError> {
        let (folder, plan, started) = (self.folder, &self.folder.plan, Instant::now());
        let (condition, seed) = (plan.place(self.run).0, plan.seed_of(self.run));
        let (history_name, recording_name) = (history_name(self.run), recording_name(plan, self.run));
        let settings = folder.keep_settings(condition, watcher)?;
        let (mut ancestry, mut shortfalls, [first, last]) =
            (Ancestry::default(), Shortfalls::default(), plan.span());
        let (mut earlier, mut world) = match &plan.start {
            Some(start) => {
                start.open(&folder.path(Start::FILE)).map(|(recording, world)| (Some(recording), world))?
            }
            None => (None, Simulation::new(&settings, seed)?),
        };
        let mut knows_ancestors = true;
        if let Some(earlier) = &mut earlier {
            world.fork(&settings, Some(seed), last)?;
            knows_ancestors =
                earlier.each_life_event(first, |cycle, event| ancestry.add(cycle, event)).is_ok();
        }
        world.stay_on_one_thread();

        let mut history = HistoryFile::beside(&folder.path(&history_name))?;
        history.add(&world.measure())?;
        let mut recording =
            recording_name.as_ref().map(|name| self.start_recording(name, &world, earlier)).transpose()?;
        let ended = loop {
            world.life_events().iter().for_each(|&event| ancestry.add(world.cycle(), event));
            world.history_row().map_or(Ok(()), |row| history.add(row))?;
            let by_itself = Ended::by_itself(&world, Some(last)).map(|ended| json!(ended));
            if let Some(ended) = by_itself.or_else(|| plan.stop.met_by(&world).map(Value::from)) {
                break ended;
            } else if watcher.is_interrupted() {
                return Ok(None);
            }
            world.step();
            shortfalls.take_in(&world);
            recording.iter_mut().try_for_each(|(_, recorder)| recorder.record(&world))?;
            if world.cycle().minus(first.0).falls_on(PROGRESS_EVERY) {
                watcher.progress(&world, PROGRESS_EVERY.into());
            }
        };
        watcher.progress(
            &world,
            plan.cycles - world.cycle().since(first) / u64::from(PROGRESS_EVERY) * u64::from(PROGRESS_EVERY),
        );
        let shortfalls =
            shortfalls.ended_at(&[world.settings().schedule.interventions(), world.script()], world.cycle());
        if !knows_ancestors {
            ancestry = Ancestry::default();
        }
        for note in &shortfalls {
            watcher.note(&format!("{}, seed {seed}: {note}", settings_name(condition)));
        }

        let (row, summary) = (world.measure(), Summary::of(&world, Ended::CycleLimit, started.elapsed()));
        let rest = json!({
            "status": if shortfalls.is_empty() { "ok" } else { "fell_short" }, "ended": ended, "seed": seed,
            "population": row.population.total(), "mean_ph": row.value("mean_ph"), "mean_size": row.value("mean_size"),
            "history": history_name, "recording": recording_name, "shortfalls": shortfalls.join("; "),
        });
        let mut results = Results::new();
        for part in
            [json!(summary), json!(summary.population), json!(Metrics::of(&world, &mut ancestry)), rest]
        {
            add(&mut results, part);
        }

        results.extend(
            species_columns(plan)
                .into_iter()
                .map(|(column, name)| (column, json!(summary.species.get(name)))),
        );

        results.extend(findings(&world));

        let mut drafts = vec![(history.finish(&row, &folder.path(&history_name))?, history_name)];
        if let Some(((draft, recorder), name)) = recording.zip(recording_name) {
            recorder.finish(&world)?;
            drafts.push((draft, name));
        }
        self.put_in_place(drafts, &results, watcher)?;
        Ok(Some(results))
    }

    /// A file that is this run's already stays, and one that is not is set aside.
    fn put_in_place(
        &self,
        drafts: Vec<(Draft, String)>,
        results: &Results,
        watcher: &dyn Watcher,
    ) -> Result<(), LabError> {
        let misfits = self.folder.misfits(self.run, results);
        for (draft, name) in drafts.into_iter().filter(|(_, name)| misfits.contains(name)) {
            self.folder.set_aside(&name, watcher)?;
            draft.replace(&self.folder.path(&name))?;
        }
        Ok(())
    }

    fn start_recording(
        &self,
        name: &str,
        world: &Simulation,
        earlier: Option<Recording>,
    ) -> Result<(Draft, Recorder<std::fs::File>), LabError> {
        let (draft, file) = Draft::beside(&self.folder.path(name))?;
        let recorder = match earlier {
            Some(mut earlier) => Recorder::continuing(file, &mut earlier)?,
            None => Recorder::start(file, world, None)?,
        };
        Ok((draft, recorder))
    }
}
