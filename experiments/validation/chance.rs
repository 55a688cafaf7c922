//! Among equals, whose line lasts is left to chance.

use tidepool::{Kind, OrganismId, Settings, Simulation};
use tidepool_sim::{
    edit::Area,
    genome::{Draft, Genome},
};

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, replicates, settings},
};

/// A square filled with copies of one Protozoan. They die by accident, and neighbours fill the gaps.
fn clones(side: u32) -> Outcome<Settings> {
    let mut settings = settings(&format!(
        r#"(preset: "empty", mutation_scale: 0, world: (width: {side}, height: {side}), food: (decay: 100),
            history: (interval: 1000000), protozoa: (death_rate: 0.05, energy: (chemosynthesis: 1.0)))"#
    ))?;
    let mut draft = Draft::of(&Genome::random(Kind::Protozoa, &settings, 1), &settings);
    draft.set_node(0, "Chemosynthesis")?;
    let traits = [("max_size", 20.0), ("spawn_health", 8.0), ("min_health_to_spawn", 12.0)];
    for (key, value) in traits.into_iter().chain([("min_cycles_between_spawns", 2.0), ("ph_effect", 0.0)]) {
        draft.number_mut(key).ok_or(key)?.value = value;
    }
    settings.schedule.add_founders(draft.finish()?, side * side, Area::Everywhere)?;
    Ok(settings)
}

/// The founder whose line is the last, and the cycle by which it is.
fn last_line(settings: &Settings, seed: u64) -> Outcome<(OrganismId, f64)> {
    let mut world = Simulation::new(settings, seed)?;
    // Without mutation a family is a founder's line.
    while world.families() > 1 {
        world.step();
    }
    let winner = world.measure().families.first().ok_or("all died")?.id;
    Ok((winner, world.cycle().0 as f64))
}

/// The marker is being one of the first few founders, or descending from one.
pub fn neutral_marker(effort: Effort) -> Outcome<Vec<Finding>> {
    let settings = clones(6)?;
    let runs = replicates(effort.pick(120, 600), |seed| last_line(&settings, seed))?;
    let finding = |marked: u64| {
        let fixed = runs.iter().map(|(winner, _)| f64::from(winner.0 <= marked));
        Finding::new(
            format!("fixations from {marked} of 36"),
            Expected::Near(marked as f64 / 36.0, 0.0),
            fixed,
        )
    };
    Ok([9, 18, 27].map(finding).into())
}

pub fn drift(effort: Effort) -> Outcome<Vec<Finding>> {
    let times = |side: u32| {
        let settings = clones(side)?;
        replicates(effort.pick(24, 60), |seed| Ok(last_line(&settings, seed)?.1))
    };
    let sides = [4, 7, 11];
    let [small, middle, large] = [times(sides[0])?, times(sides[1])?, times(sides[2])?];
    let mut findings = Vec::new();
    for (at, (fewer, more)) in [(&small, &middle), (&middle, &large)].into_iter().enumerate() {
        let (from, to, mean) =
            (sides[at].pow(2), sides[at + 1].pow(2), fewer.iter().sum::<f64>() / fewer.len() as f64);
        let what = format!("more cycles until one line is left with {to} than the {mean:.0} with {from}");
        findings.push(Finding::new(
            what,
            Expected::Above(0.0),
            more.iter().zip(fewer).map(|(more, fewer)| more - fewer),
        ));
    }
    Ok(findings)
}
