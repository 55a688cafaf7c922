//! The commands that read a recording: `inspect` and `verify`.

use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use serde_json::json;
use tidepool::{Cycle, Recording, RecordingError, Simulation};
use tidepool_replay::Ending;

use crate::{
    console,
    failure::{Failure, Outcome},
    flags::Flags,
    recording_file, report,
    watch::Progress,
};

pub fn open(path: &Path) -> Result<Recording, Failure> {
    tidepool_lab::open_recording(path).map_err(|error| Failure::in_file(path, error))
}

/// `--replay` wins over `--resume`, which falls through if there is no last run.
pub fn to_replay(flags: &Flags) -> Option<PathBuf> {
    if flags.replay.is_some() || !flags.resume || flags.headless {
        return flags.replay.clone();
    }
    let last = recording_file::last_run();
    if last.is_none() {
        console::note("there is no last run to resume, so starting a new one");
    }
    last
}

pub fn open_noting_caveats(path: &Path) -> Result<Recording, Failure> {
    let mut recording = open(path)?;
    note_all(path, recording.caveats().into_iter().chain(recording.note_of_other_timelines()).collect());
    Ok(recording)
}

pub fn note_all(path: &Path, notes: Vec<String>) {
    for note in notes {
        console::note(format!("{}: {note}", path.display()));
    }
}

/// Why the world that `--cycle` asks for cannot be had.
pub fn unreached(path: &Path, error: RecordingError) -> Failure {
    match error {
        RecordingError::PastTheEnd { .. } => Failure::Usage(format!("{}: --cycle: {error}", path.display())),
        _ => Failure::in_file(path, error),
    }
}

pub fn inspect(path: &Path, cycle: Option<u64>, json: bool) -> Outcome {
    let mut recording = open_noting_caveats(path)?;
    let last = recording.last_cycle();
    let world = match cycle {
        Some(cycle) => recording.world_at(Cycle(cycle)).map(Some),
        // A run of other rules with no snapshot has no world to show.
        None => recording.last_reachable().map(|_| recording.last_world()).transpose(),
    };
    note_all(path, recording.take_notes());
    let world = world.map_err(|error| unreached(path, error))?;
    let complete = *recording.ending() == Ending::Complete;
    if json {
        let settings: serde_json::Value = serde_json::from_str(&recording.settings().to_json())
            .map_err(|error| Failure::in_file(path, error))?;
        let rules = recording
            .rules()
            .versions()
            .map(|(from, version)| json!({"from": from, "rules_version": version}));
        return console::print_json(&json!({
            "format_version": recording.format_version(),
            "rules_version": recording.rules_version(),
            "rules": Vec::from_iter(rules),
            "seed": recording.seed(),
            "last_cycle": last,
            "complete": complete,
            "snapshots": recording.snapshots().count(),
            "lineage_ends": recording.lineage_ends(),
            "interventions": recording.script().interventions().len(),
            "cycle": world.as_ref().map(Simulation::cycle),
            "hash": world.as_ref().map(|world| world.hash().to_string()),
            "population": world.as_ref().map(Simulation::population),
            "species": world.as_ref().map(tidepool_lab::species_counts),
            "settings": settings,
        }));
    }
    let lineage =
        recording.lineage_ends().map_or("whole".into(), |end| format!("before cycle {}", HumanCount(end.0)));
    let file = [
        ("Format", format!("version {}, rules version {}", recording.format_version(), recording.rules())),
        ("Seed", recording.seed().to_string()),
        ("Settings", changed_settings(&recording)),
        (
            "Last cycle",
            format!("{}, {}", HumanCount(last.0), if complete { "complete" } else { "incomplete" }),
        ),
        ("Snapshots", recording.snapshots().count().to_string()),
        ("Lineage", lineage),
        ("Edits", edits(&recording)),
    ];
    console::print(report::table(&path.display().to_string(), &file))?;
    let Some(world) = world else { return Ok(()) };
    let moment = [
        ("Alive", report::population(&tidepool_lab::species_counts(&world))),
        ("Hash", world.hash().to_string()),
    ];
    console::print(report::table(&format!("At cycle {}", HumanCount(world.cycle().0)), &moment))
}

fn edits(recording: &Recording) -> String {
    let scheduled = recording.settings().schedule.interventions().interventions().len();
    match (recording.script().interventions(), scheduled) {
        ([], 0) => "none".into(),
        (made, scheduled) => format!("{} by the player, {scheduled} in the settings", made.len()),
    }
}

/// The nearest preset, and what differs from it.
fn changed_settings(recording: &Recording) -> String {
    let ours = recording.settings().list();
    let against = |name: &'static str| {
        let changed = ours
            .iter()
            .zip(tidepool::preset(name).ok()?.list())
            .filter(|(ours, theirs)| ours.value != theirs.value);
        Some((
            name,
            changed
                .map(|(setting, _)| format!(" --set {}={}", setting.key, setting.value))
                .collect::<Vec<String>>(),
        ))
    };
    let nearest = tidepool::PRESETS
        .iter()
        .filter_map(|(name, _)| against(name))
        .min_by_key(|(_, changes)| changes.len());
    let more = if recording.settings().schedule.is_empty() { "" } else { ", and what --json lists besides" };
    nearest.map_or_else(String::new, |(name, changes)| format!("--config {name}{}{more}", changes.concat()))
}

pub fn verify(path: &Path, json: bool) -> Outcome {
    let mut recording = open_noting_caveats(path)?;
    let progress = Progress::new(Some(recording.last_cycle().0));
    let verified = recording.verify(|cycle| progress.advance(cycle.0.min(1)));
    progress.clear();
    let verified = verified.map_err(|error| match error {
        RecordingError::Unverifiable { .. } => {
            Failure::in_file(path, format!("it cannot be verified: {error}"))
        }
        _ => Failure::in_file(path, format!("verification failed: {error}")),
    })?;
    let complete = *recording.ending() == Ending::Complete;
    if json {
        return console::print_json(&json!({
            "verified": true,
            "complete": complete,
            "last_cycle": verified.last_cycle,
            "hashes": verified.hashes,
            "snapshots": verified.snapshots,
        }));
    }
    console::print(format!(
        "{}: verified {} cycles, {} hashes and {} snapshots{}",
        path.display(),
        HumanCount(verified.last_cycle.0),
        HumanCount(verified.hashes),
        HumanCount(verified.snapshots),
        if complete { "" } else { " of an incomplete recording" }
    ))
}
