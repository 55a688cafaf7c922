//! `tidepool body`: grows bodies from random genomes, or from genome files.

use std::path::Path;

use serde_json::{Value, json};
use tidepool::{Genome, GenomeFile, Kind, Settings, Species};
use tidepool_art::creatures::{Figure, contact_sheet};
use tidepool_sim::{
    Arena,
    creatures::{self, BodyPlan, Part, wfc::Spot},
    genome::Draft,
    organism::Colour,
};

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::BodyFlags,
    output::Output,
};

/// The most bodies on one contact sheet.
const MAX_PICTURED: u32 = 1_024;

struct Body {
    /// Its seed, or its place among the files.
    number: u64,
    file: Option<String>,
    genome: Genome,
    plan: BodyPlan,
    colour: Colour,
}

pub fn grow(flags: &BodyFlags, json: bool) -> Outcome {
    if flags.out.is_some() && flags.genomes.len() > MAX_PICTURED as usize {
        return Err(Failure::Usage(format!("a contact sheet holds at most {MAX_PICTURED} genome files")));
    }
    if flags.out.is_some() && flags.count > MAX_PICTURED {
        return Err(Failure::Usage(format!(
            "--count {}: a contact sheet holds at most {MAX_PICTURED} bodies",
            flags.count
        )));
    }
    let output = flags.out.as_deref().map(|path| Output::new(Some(path), None)).transpose()?;
    if let Some(output) = &output {
        output.format(&[("png", ())])?;
        output.refuse_terminal()?;
        if json && output.is_stdout() {
            return Err(Failure::Usage("--out - and --json cannot share the standard output".into()));
        }
    }
    let files = flags.genomes.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let (settings, species) = rules(flags, &files)?;
    let own = settings.of_species(species);
    let (first, count) = if files.is_empty() {
        (config::given_or_drawn(flags.seed)?, flags.count as usize)
    } else {
        (1, files.len())
    };
    let mut bodies = (0..count).filter_map(|at| {
        let number = first.wrapping_add(at as u64);
        let genome = files
            .get(at)
            .cloned()
            .unwrap_or_else(|| creatures::Genome::specimen(&own.creatures, number).packed());
        let (draft, file) =
            (Draft::of(&genome, &own), flags.genomes.get(at).map(|path| path.display().to_string()));
        Some(Body { number, file, plan: draft.grow(&own)?, colour: draft.colour(), genome })
    });

    // The sheet comes first, so that a reader who closes the pipe still gets it.
    if let Some((output, path)) = output.zip(flags.out.as_ref()) {
        let posed = bodies.clone().map(|body| (body.number, figure(&body, &settings, species), body.colour));
        let sheet = contact_sheet(&Vec::from_iter(posed));
        output.write(|out| Ok(sheet.write_png(out)?))?;
        if !output.is_stdout() {
            console::note(format!("wrote {}", path.display()));
        }
    }
    match (json, &flags.out) {
        (true, _) => bodies.try_for_each(|body| console::print_json(&as_json(&body))),
        (false, None) => bodies.try_for_each(|body| console::print(as_text(&body))),
        (false, Some(_)) => Ok(()),
    }
}

fn read(path: &Path) -> Result<Genome, Failure> {
    let name = path.display().to_string();
    let bytes = tidepool_lab::read_text(path)
        .map_err(|error| Failure::Usage(format!("{name}: cannot read it: {error}")))?;
    let genome = GenomeFile::read(&name, &bytes)?.genome;
    match genome.kind() {
        Kind::Creatures => Ok(genome),
        other => {
            Err(Failure::Usage(format!("{name}: it is a genome of {}, which grow no body", other.plural())))
        }
    }
}

fn rules(flags: &BodyFlags, files: &[Genome]) -> Result<(Settings, Species), Failure> {
    let usual = files.first().map_or("creatures", tidepool_lab::home_preset);
    let mut loader = config::preset_or_file(flags.config.as_deref().unwrap_or(Path::new(usual)))?;
    flags.set.iter().try_for_each(|assignment| loader.set(assignment))?;
    let settings = loader.finish()?.settings;
    let founded = settings.random_founders().find(|&(it, count)| it.kind() == Kind::Creatures && count > 0);
    let species = match &flags.species {
        Some(name) => {
            settings.species.find(name).map_err(|cause| Failure::Usage(format!("--species: {cause}")))?
        }
        None => founded.map_or(Kind::Creatures.into(), |(species, _)| species),
    };
    match species.kind() {
        Kind::Creatures => Ok((settings, species)),
        other => Err(Failure::Usage(format!("--species: those are {}, which grow no body", other.plural()))),
    }
}

/// In mid-stroke, if it has joints.
fn figure(body: &Body, settings: &Settings, species: Species) -> Figure {
    let arena =
        (body.plan.count(Part::Joint) > 0).then(|| Arena::new(settings, species, &body.genome, 0).ok());
    arena.flatten().and_then(Figure::mid_stroke).unwrap_or_else(|| Figure::at_rest(&body.plan))
}

fn as_json(Body { number, file, plan, .. }: &Body) -> Value {
    let parts = plan.parts().iter().map(|it| {
        json!({"kind": it.part.name(), "x": it.spot.x, "y": it.spot.y, "facing": it.facing.name(), "faces": it.faces().0})
    });
    let parts = Vec::from_iter(parts);
    file.as_ref()
        .map_or_else(|| json!({"seed": number, "parts": parts}), |file| json!({"file": file, "parts": parts}))
}

/// A map with north at the top and each part as its first two letters, under a count of them.
fn as_text(Body { number, file, plan, .. }: &Body) -> String {
    let present = Part::ALL.into_iter().filter(|&part| plan.count(part) > 0);
    let counts: Vec<String> =
        present.map(|part| format!("{} {}", part.label().to_lowercase(), plan.count(part))).collect();
    let span = |axis: fn(Spot) -> i16| {
        let (low, high) = plan
            .parts()
            .iter()
            .fold((0, 0), |(low, high), it| (axis(it.spot).min(low), axis(it.spot).max(high)));
        low..=high
    };
    let mut text =
        format!("{}: {}\n", file.clone().unwrap_or_else(|| format!("seed {number}")), counts.join(", "));
    for y in span(|spot| spot.y).rev() {
        for x in span(|spot| spot.x) {
            let part = plan.parts().iter().find(|it| it.spot == Spot { x, y });
            text += " ";
            text += part.map_or(" .", |it| &it.part.label()[..2]);
        }
        text += "\n";
    }
    text
}
