//! One run of a sweep, and its row of results.

use std::{
    io::{self, BufWriter},
    panic::{self, AssertUnwindSafe},
    time::Instant,
};

use serde_json::{Value, json};
use tidepool_replay::Recorder;
use tidepool_sim::{Cycle, RULES_VERSION, Simulation};

use super::{Folder, Plan, Results};
use crate::{
    Ancestry, Ended, LabError, Metrics, Summary, Watcher,
    export::{Format, history::HistoryTable},
    files::Draft,
};

const PROGRESS_EVERY: u32 = 64;

pub(super) fn columns(plan: &Plan) -> Vec<String> {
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
    let names = (["run", "condition", "replicate", "seed"].into_iter())
        .chain(plan.axes.iter().map(|axis| axis.key.as_str()))
        .chain(outcome)
        .chain(Metrics::MEANINGS.iter().map(|(name, _)| *name))
        .chain(["seconds", "sweep", "version", "rules_version", "settings", "history", "recording", "error"]);
    names.map(String::from).collect()
}

pub(super) fn succeeded(results: &Results) -> bool {
    results.get("status").is_some_and(|status| status == "ok")
}

/// Does the run and stores its row, whether it succeeds or fails. An interrupted run leaves nothing.
pub(super) fn attempt(folder: &Folder, run: u32, watcher: &dyn Watcher) -> Result<(), String> {
    let plan = &folder.plan;
    let (condition, replicate) = (run / plan.replicates, run % plan.replicates);
    let trial = Trial {
        folder,
        condition,
        seed: plan.seed.wrapping_add(replicate.into()),
        settings: format!("settings/{condition}.json"),
        history: format!("histories/{run}.csv"),
        recording: plan.record.then(|| format!("recordings/{run}.pzr")),
    };
    let mut results = Results::new();
    let mut add = |part: Value| results.extend(part.as_object().cloned().unwrap_or_default());
    add(json!({
        "run": run, "condition": condition, "replicate": replicate, "seed": trial.seed, "sweep": plan.name,
        "version": env!("CARGO_PKG_VERSION"), "rules_version": RULES_VERSION, "settings": trial.settings,
    }));
    add(plan.values(condition).map(|(key, value)| (key, value.clone())).collect());

    // Even a bug in one run must not cost the others.
    let outcome =
        panic::catch_unwind(AssertUnwindSafe(|| trial.run(watcher).map_err(|error| error.to_string())));
    let outcome = outcome.unwrap_or_else(|_| Err("it panicked, which is a bug in Tidepool".into()));
    match &outcome {
        Ok(None) => return Ok(()),
        // Another process did the same run meanwhile.
        Err(_) if folder.is_done(run) => return Ok(()),
        Ok(Some(parts)) => parts.iter().cloned().for_each(add),
        Err(cause) => add(json!({ "status": "failed", "error": cause })),
    }
    folder.store(run, results).map_err(|error| error.to_string()).and(outcome.map(drop))
}

/// Its files are named relative to the folder.
struct Trial<'a> {
    folder: &'a Folder,
    condition: u32,
    seed: u64,
    settings: String,
    history: String,
    recording: Option<String>,
}

impl Trial<'_> {
    /// Gives objects that hold its results, of which later ones win, or nothing if it is interrupted.
    fn run(&self, watcher: &dyn Watcher) -> Result<Option<[Value; 4]>, LabError> {
        let (folder, plan, started) = (self.folder, &self.folder.plan, Instant::now());
        let settings = plan.settings_of(self.condition)?;
        folder.write(&self.settings, &settings.to_json())?;
        let mut world = Simulation::new(&settings, self.seed)?;
        world.stay_on_one_thread();

        let (history_draft, file) = Draft::beside(&folder.path(&self.history))?;
        let mut history_file = BufWriter::new(file);
        let mut history = HistoryTable::new(&mut history_file, Format::Csv, &world.measure())?;
        let mut recording =
            self.recording.as_ref().map(|name| self.start_recording(name, &world)).transpose()?;
        let mut ancestry = Ancestry::default();
        let ended = loop {
            world.life_events().iter().for_each(|&event| ancestry.add(world.cycle(), event));
            world.history_row().map_or(Ok(()), |row| history.add(row))?;
            let by_itself = Ended::by_itself(&world, Some(Cycle(plan.cycles))).map(|ended| json!(ended));
            if let Some(ended) = by_itself.or_else(|| plan.stop.met_by(&world).map(Value::from)) {
                break ended;
            } else if watcher.is_interrupted() {
                return Ok(None);
            }
            world.step();
            world
                .shortfalls()
                .iter()
                .for_each(|note| watcher.note(&format!("{}, seed {}: {note}", self.settings, self.seed)));
            recording.iter_mut().try_for_each(|(_, recorder)| recorder.record(&world))?;
            if world.cycle().falls_on(PROGRESS_EVERY) {
                watcher.progress(&world, PROGRESS_EVERY.into());
            }
        };
        watcher.progress(
            &world,
            plan.cycles - world.cycle().0 / u64::from(PROGRESS_EVERY) * u64::from(PROGRESS_EVERY),
        );

        let (row, summary) = (world.measure(), Summary::of(&world, Ended::CycleLimit, started.elapsed()));
        history.add(&row).and_then(|()| history.finish())?;
        history_draft.replace(&folder.path(&self.history))?;
        if let Some(((draft, recorder), name)) = recording.zip(self.recording.as_ref()) {
            recorder.finish(&world).and_then(|_| draft.replace(&folder.path(name)))?;
        }
        let living = row.population.total();
        let rest = json!({
            "status": "ok", "ended": ended, "population": living, "mean_ph": row.measure("mean_ph"),
            "mean_size": (living > 0).then(|| row.measure("mean_size")), "history": self.history, "recording": self.recording,
        });
        Ok(Some([json!(summary), json!(summary.population), json!(Metrics::of(&world, &mut ancestry)), rest]))
    }

    fn start_recording(
        &self,
        name: &str,
        world: &Simulation,
    ) -> io::Result<(Draft, Recorder<std::fs::File>)> {
        let (draft, file) = Draft::beside(&self.folder.path(name))?;
        Ok((draft, Recorder::start(file, world, None)?))
    }
}
