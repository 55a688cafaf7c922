//! Runs with no window: new worlds, and recordings run again or continued.

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use tidepool::{Cycle, RULES_VERSION, RecordingError, Simulation};
use tidepool_lab::{Ended, Run, Summary};
use tidepool_sim::Internal;

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::{ContinueFlags, Cycles, Flags},
    recording_file::{self, Destination},
    recordings, report,
    runs::Runs,
    signals,
    watch::Progress,
};

const DEFAULT_CYCLES: Cycles = Cycles(Some(10_000));

pub fn run(flags: &Flags) -> Outcome {
    match recordings::to_replay(flags) {
        Some(file) => rerun(&file, flags),
        None => run_trials(flags),
    }
}

fn run_trials(flags: &Flags) -> Outcome {
    let runs = recording_file::is_default(flags).then(Runs::of_the_user).transpose()?;
    let (settings, first_seed) = config::load_with_seed(flags)?;
    // Settings that make no world must leave the last batch where it is.
    let first_world = Mutex::new(Some(Simulation::new(&settings, first_seed)?));
    recording_file::prepare_for_trials(flags);
    runs.iter().filter(|_| flags.trials > 1).for_each(Runs::tidy);
    let limit = flags.cycles.unwrap_or(DEFAULT_CYCLES).after(Cycle(0));
    let progress = Arc::new(Progress::new(limit.map(|limit| limit.0.saturating_mul(flags.trials.into()))));
    signals::catch_interrupts();

    let mut outcome = Ok(());
    let trial = |seed: u64| {
        let world = if seed == first_seed {
            Ok(first_world.lock().ok()?.take()?)
        } else {
            // A huge world takes long to build, and has no recording to close yet.
            let settings = settings.clone();
            progress.unless_interrupted(move || Simulation::new(&settings, seed))?
        };
        Some(
            world
                .map_err(Failure::from)
                .and_then(|world| trial(world, limit, flags, runs.as_ref(), &progress)),
        )
    };
    let report = |result: Result<Summary, Failure>| {
        if outcome.is_ok() {
            outcome =
                result.and_then(|summary| progress.suspend(|| report::print_summary(&summary, flags.json)));
        }
        if outcome.is_err() {
            progress.abandon();
        }
    };
    let started = tidepool_lab::trials(first_seed, flags.trials, flags.threads(), trial, report);
    progress.clear();
    runs.iter().for_each(Runs::tidy);
    started.map_err(|error| Failure::Runtime(format!("cannot start threads: {error}"))).and(outcome)
}

fn trial(
    mut world: Simulation,
    limit: Option<Cycle>,
    flags: &Flags,
    runs: Option<&Runs>,
    progress: &Arc<Progress>,
) -> Result<Summary, Failure> {
    if flags.trials > 1 {
        world.stay_on_one_thread();
    }
    if flags.debug {
        world.time_phases(report::clock);
    }
    let destination = progress.suspend(|| Destination::for_run(flags, world.seed()))?;
    let start = |destination: &Destination| progress.suspend(|| destination.start_empty(&world));
    let (recorder, reader) = destination.as_ref().map(start).transpose()?.unzip();
    // A long run must not keep the last one waiting in the temp folder.
    runs.filter(|_| flags.trials == 1).into_iter().for_each(|runs| progress.suspend(|| runs.tidy()));
    let run = Run::new(world, limit).recorded_by(recorder);
    let (mut summary, world) = finish(run, destination.as_ref().map(Destination::path), progress)?;
    summary.replay =
        destination.zip(reader).map(|(it, reader)| it.whereabouts(&reader).display().to_string());
    progress.advance(
        limit.filter(|_| summary.ended == Ended::Extinct).map_or(0, |limit| limit.since(summary.cycles)),
    );
    if flags.debug {
        progress.suspend(|| console::eprint(report::debug(&world, &summary)));
    }
    Ok(summary)
}

/// Finishes a run that is, or was, recorded at `path`.
fn finish(run: Run, path: Option<&Path>, progress: &Arc<Progress>) -> Result<(Summary, Simulation), Failure> {
    let finished = run.finish(progress.clone());
    let (mut summary, world) =
        finished.map_err(|error| recording_file::write_failure(path.unwrap_or(Path::new("")), &error))?;
    summary.replay = path.map(|path| path.display().to_string());
    Ok((summary, world))
}

fn rerun(file: &Path, flags: &Flags) -> Outcome {
    let mut recording = recordings::open_noting_caveats(file)?;
    config::note_unused_by_replay(flags);
    let last = recording.last_cycle();
    let stored = recording.last_hash().map_err(|error| Failure::in_file(file, error))?;
    let wanted = flags.cycles.and_then(|cycles| cycles.after(Cycle(0))).unwrap_or(last);
    let limit = wanted.min(last);
    if !recording.rules().can_recompute(Cycle(0)..=limit) {
        return Err(Failure::in_file(
            file,
            format!(
                "it cannot be run again, as it was recorded under rules version {} and this program has version \
                 {RULES_VERSION}; `inspect`, `export`, `continue` and the window open it",
                recording.rules()
            ),
        ));
    }
    if wanted > last {
        console::note(format!("the recording ends at cycle {last}; `tidepool continue` goes further"));
    }
    if stored.is_none() {
        console::note("the recording has no last hash to compare; `tidepool verify` checks the others");
    }
    let world = recording.first_world().map_err(|error| Failure::in_file(file, error))?;

    let progress = Arc::new(Progress::new(Some(limit.0)));
    signals::catch_interrupts();
    let finished = finish(Run::new(world, Some(limit)).past_extinction(), Some(file), &progress);
    progress.clear();
    let (summary, _) = finished?;
    match stored.filter(|&stored| summary.cycles == last && stored != summary.hash) {
        Some(stored) => Err(Failure::in_file(
            file,
            RecordingError::HashDiffers { cycle: last, stored, rerun: summary.hash },
        )),
        None => report::print_summary(&summary, flags.json),
    }
}

/// `continue`, which Rust keeps as a keyword.
pub fn resume(flags: &ContinueFlags, json: bool) -> Outcome {
    let ContinueFlags { file: path, cycles, checkpoint: new, overwrite, .. } = flags;
    let mut recording = recordings::open_noting_caveats(path)?;
    if new.canonicalize().is_ok_and(|new| path.canonicalize().is_ok_and(|old| old == new)) {
        return Err(Failure::Usage(format!(
            "--checkpoint: {} is the recording to continue; name a new file",
            new.display()
        )));
    }
    let mut world = recording.last_world().map_err(|error| Failure::in_file(path, error))?;
    let limit = cycles.after(world.cycle());
    if flags.config.is_some() || flags.seed.is_some() || !flags.set.is_empty() {
        world.fork(&config::of_fork(&world, flags)?, flags.seed, limit.unwrap_or(Cycle::LIMIT))?;
    }
    if world.cycle() < recording.last_cycle() {
        console::note(format!("the run goes on from its last snapshot, of cycle {}", world.cycle()));
    }
    if recording.rules().at(world.cycle()) != RULES_VERSION {
        console::note(format!("the cycles after {} run under rules version {RULES_VERSION}", world.cycle()));
    }
    signals::catch_interrupts();
    let destination = Destination::chosen(new, "", *overwrite)?;
    let (recorder, reader) = destination.continuing(&mut recording, path)?;
    recordings::note_all(path, recording.take_notes());

    let progress = Arc::new(Progress::new(cycles.0));
    let finished = finish(Run::new(world, limit).recorded_by(Some(recorder)), Some(new), &progress);
    progress.clear();
    let (mut summary, _) = finished?;
    summary.replay = Some(destination.whereabouts(&reader).display().to_string());
    report::print_summary(&summary, json)
}
