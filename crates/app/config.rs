//! The settings and seed that the flags ask for.

use std::path::Path;

use tidepool::{PRESETS, Settings, Simulation};
use tidepool_lab::{files_beside, read_text};
use tidepool_sim::{
    Internal,
    config::{Loaded, Loader},
};

use crate::{
    console,
    failure::Failure,
    flags::{ContinueFlags, Flags},
};

pub fn load(flags: &Flags) -> Result<Loaded, Failure> {
    let lesson = flags.lesson.as_deref().map(crate::lesson::load).transpose()?;
    let loader = match &flags.config {
        _ if let Some(lesson) = &lesson => Loader::over(&lesson.settings),
        Some(source) => preset_or_file(source)?,
        None => Loader::preset(PRESETS, PRESETS[0].0)?,
    };
    // A path on the command line is relative to the working folder.
    let mut loader = loader.among(files_beside(Path::new("")));
    if let Some(interval) = flags.checkpoint_interval {
        loader.set(&format!("recording.checkpoint_interval={interval}"))?;
    }
    flags.set.iter().try_for_each(|assignment| loader.set(assignment))?;
    let mut loaded = loader.finish()?;
    loaded.seed = lesson.and_then(|it| it.seed).or(loaded.seed);
    loaded.warnings.iter().for_each(|warning| console::eprint(format!("warning: {warning}")));
    Ok(loaded)
}

/// The settings, and the seed from the flags, from the file, or drawn and printed.
pub fn load_with_seed(flags: &Flags) -> Result<(Settings, u64), Failure> {
    let Loaded { settings, seed, .. } = load(flags)?;
    let worlds = flags.threads().min(flags.trials as usize);
    let advice = if worlds > 1 { "; fewer --threads run fewer at a time" } else { "" };
    settings.check_memory(worlds).map_err(|cause| Failure::Runtime(cause + advice))?;
    Ok((settings, given_or_drawn(flags.seed.or(seed))?))
}

/// A seed that is drawn is also printed.
pub fn given_or_drawn(seed: Option<u64>) -> Result<u64, Failure> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    // 32 bits are easy to read out, and survive tools that hold JSON numbers as doubles.
    let seed = getrandom::u32()
        .map_err(|error| Failure::Runtime(format!("cannot draw a seed: {error}; pass --seed")))?;
    console::note(format!("drew seed {seed}; repeat this run with --seed {seed}"));
    Ok(seed.into())
}

/// A recording brings its own world, so flags that describe one do nothing.
pub fn note_unused_by_replay(flags: &Flags) {
    let given = [
        ("--config", flags.config.is_some()),
        ("--set", !flags.set.is_empty()),
        ("--seed", flags.seed.is_some()),
        ("--trials", flags.trials > 1),
        ("--checkpoint", flags.checkpoint.is_some()),
        ("--checkpoint-interval", flags.checkpoint_interval.is_some()),
        ("--overwrite", flags.overwrite),
    ];
    let unused: Vec<&str> = given.into_iter().filter_map(|(flag, given)| given.then_some(flag)).collect();
    if !unused.is_empty() {
        console::note(format!(
            "a replay has its own seed and settings, and records nothing: ignored {}",
            unused.join(", ")
        ));
    }
}

pub fn preset_or_file(source: &Path) -> Result<Loader, Failure> {
    Ok(tidepool_lab::preset_or_file(PRESETS, source, Path::new(""))?)
}

/// What `continue` is to go on under.
pub fn of_fork(world: &Simulation, flags: &ContinueFlags) -> Result<Settings, Failure> {
    let mut loader = Loader::over(&world.settings_to_fork());
    if let Some(path) = &flags.config {
        let bytes = read_text(path)
            .map_err(|error| Failure::Usage(format!("{}: cannot read it: {error}", path.display())))?;
        loader = loader.among(files_beside(path));
        loader.put_file(&path.to_string_lossy(), &bytes)?;
    }
    loader = loader.among(files_beside(Path::new("")));
    flags.set.iter().try_for_each(|assignment| loader.set(assignment))?;
    Ok(loader.finish()?.settings)
}
