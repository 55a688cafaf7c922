//! `tidepool assay`: how well the genomes of a recording, or one in a file, move and feed.

use std::path::Path;

use tidepool::{Cycle, Genome, GenomeFile, Lesion, Settings, Species};
use tidepool_lab::Assay;

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::AssayFlags,
    recordings, report,
};

type Sample = Vec<(Species, Genome)>;

pub fn assay(flags: &AssayFlags, json: bool) -> Outcome {
    let path = &flags.file;
    let (settings, mut sample) = match genome_file(path) {
        Some(bytes) => of_genome(flags, &bytes)?,
        None => of_recording(flags)?,
    };
    for (_, genome) in &mut sample {
        if flags.regrow {
            let bodiless = || {
                let kind = genome.kind().plural();
                Failure::Usage(format!("--regrow: {kind} grow no body; choose Creatures with --species"))
            };
            *genome = genome.regrown().ok_or_else(bodiless)?;
        }
        for senses in &flags.blind {
            *genome = genome.without(&Lesion::Blind(senses.clone()));
        }
    }
    let assay = if flags.threat { Assay::hunted } else { Assay::of }(&settings, &sample)
        .map_err(|error| Failure::Usage(format!("{}: {error}", path.display())))?;
    if json {
        return console::print_json(&assay);
    }
    let mean = |mean: Option<f64>, digits: usize| mean.map_or("-".into(), |mean| format!("{mean:.digits$}"));
    let mut rows = vec![
        ("organisms", assay.organisms.to_string()),
        ("meals", mean(assay.meals, 2)),
        ("speed", mean(assay.speed, 4)),
    ];
    rows.extend(flags.threat.then(|| ("survival", mean(assay.survival, 0))));
    console::print(report::table(&format!("Each alone for {} cycles", Assay::CYCLES), &rows))
}

/// Its bytes, if `path` is meant as one.
fn genome_file(path: &Path) -> Option<Vec<u8>> {
    tidepool_lab::read_text(path)
        .ok()
        .filter(|bytes| !bytes.starts_with(&tidepool_replay::MAGIC) && GenomeFile::recognises(bytes))
}

fn of_genome(flags: &AssayFlags, bytes: &[u8]) -> Result<(Settings, Sample), Failure> {
    let name = flags.file.display().to_string();
    if flags.cycle.is_some() {
        return Err(Failure::Usage(format!("--cycle: {name} is a genome, and only a recording has cycles")));
    }
    let genome = GenomeFile::read(&name, bytes)?.genome;
    let settings = match &flags.config {
        Some(source) => config::preset_or_file(source)?.finish()?.settings,
        None => tidepool::preset(tidepool_lab::home_preset(&genome))?,
    };
    let species = named(flags, &settings)?.unwrap_or(genome.kind().into());
    if species.kind() != genome.kind() {
        let (theirs, own) = (species.kind().plural(), genome.kind().plural());
        return Err(Failure::Usage(format!(
            "--species: those are {theirs}, and {name} is a genome of {own}"
        )));
    }
    Ok((settings, vec![(species, genome)]))
}

fn of_recording(flags: &AssayFlags) -> Result<(Settings, Sample), Failure> {
    let path = &flags.file;
    let mut recording = recordings::open_noting_caveats(path)?;
    if flags.config.is_some() {
        return Err(Failure::Usage(format!("--config: {} has its own settings", path.display())));
    }
    let world = match flags.cycle {
        Some(cycle) => recording.world_at(Cycle(cycle)),
        None => recording.last_world(),
    };
    recordings::note_all(path, recording.take_notes());
    let world = world.map_err(|error| recordings::unreached(path, error))?;
    Ok((world.settings().clone(), Assay::sample(&world, named(flags, world.settings())?)))
}

fn named(flags: &AssayFlags, settings: &Settings) -> Result<Option<Species>, Failure> {
    let find = |name: &String| {
        settings.species.find(name).map_err(|cause| Failure::Usage(format!("--species: {cause}")))
    };
    flags.species.as_ref().map(find).transpose()
}
