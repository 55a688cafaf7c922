//! `tidepool body`: grows bodies from random genomes.

use serde_json::{Value, json};
use tidepool::PRESETS;
use tidepool_sim::{
    creatures::{BodyPlan, Genome, Part, wfc::Spot},
    settings::Loader,
};

use crate::{
    config, console,
    failure::{Failure, Outcome},
    flags::BodyFlags,
    output::Output,
};

/// The most bodies on one contact sheet.
const MAX_PICTURED: u32 = 1_024;

pub fn grow(flags: &BodyFlags, json: bool) -> Outcome {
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
    let mut loader = Loader::preset(PRESETS, "creatures")?;
    flags.set.iter().try_for_each(|assignment| loader.set(assignment))?;
    let settings = loader.finish()?.settings.creatures;
    let first = config::given_or_drawn(flags.seed)?;
    let mut bodies = (0..flags.count).map(|index| {
        let seed = first.wrapping_add(index.into());
        let genome = Genome::specimen(&settings, seed);
        (seed, genome.grow(&settings), genome.traits().colour)
    });

    // The sheet comes first, so that a reader who closes the pipe still gets it.
    if let Some((output, path)) = output.zip(flags.out.as_ref()) {
        let sheet = tidepool_art::creatures::contact_sheet(&bodies.clone().collect::<Vec<_>>());
        output.write(|out| Ok(sheet.write_png(out)?))?;
        if !output.is_stdout() {
            console::note(format!("wrote {}", path.display()));
        }
    }
    match (json, &flags.out) {
        (true, _) => bodies.try_for_each(|(seed, plan, _)| console::print_json(&as_json(seed, &plan))),
        (false, None) => bodies.try_for_each(|(seed, plan, _)| console::print(as_text(seed, &plan))),
        (false, Some(_)) => Ok(()),
    }
}

fn as_json(seed: u64, plan: &BodyPlan) -> Value {
    let parts = plan.parts().iter().map(|it| {
        json!({"kind": it.part.name(), "x": it.spot.x, "y": it.spot.y, "facing": it.facing.name(), "faces": it.faces().0})
    });
    json!({"seed": seed, "parts": parts.collect::<Vec<_>>()})
}

/// A map with north at the top and each part as its first two letters, under a count of them.
fn as_text(seed: u64, plan: &BodyPlan) -> String {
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
    let mut text = format!("seed {seed}: {}\n", counts.join(", "));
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
