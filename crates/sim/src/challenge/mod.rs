//! Challenges: generations of a fixed length, after each of which those that meet the conditions breed.

mod conditions;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Cause, Kind, OrganismId, Phase, Settings, Species,
    census::{Census, DeathCause},
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::{Now, Register},
    dice::{Dice, Purpose},
    edit::organisms::{deliver, kill},
    history::{Chart, Row, Series},
    life::{Heir, sightings},
    organism::Sighting,
    settings::Roster,
    world::{Contents, Grid, Hazard},
};

const BREEDING: Purpose = Purpose::named("challenge.breeding");
const SURVIVORS: &str = "survivors";

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Generations>()
        .add_section("challenge", save, restore)
        .add_measure(measure)
        .add_charts(charts);
    if app.settings().challenge.is_on() {
        app.add_to_cycle(Phase::Grow, count_entrants)
            .add_to_cycle(Phase::Spawn, (strike, end_generation).chain());
    }
}

/// By species.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Generations {
    /// The most that have been alive at once in this generation.
    entrants: BTreeMap<Species, u64>,
    /// How many of the last one bred, and out of how many.
    outcome: BTreeMap<Species, [u64; 2]>,
}

fn count_entrants(mut generations: ResMut<Generations>, census: Res<Census>, settings: Res<Settings>) {
    for species in settings.species.all().filter(|&species| census.members(species) > 0) {
        let entrants = generations.entrants.entry(species).or_default();
        *entrants = census.members(species).max(*entrants);
    }
}

fn entities(world: &World, organisms: impl Iterator<Item = (Kind, OrganismId)>) -> Vec<(Kind, Entity)> {
    organisms.filter_map(|(kind, id)| Some((kind, world.resource::<Census>().find(id)?))).collect()
}

fn strike(world: &mut World) {
    let Some(hazard) = Hazard::of(world.resource(), *world.resource()) else { return };
    let caught = sightings(world, |it| hazard.way_from(it.centre.into()).length() <= hazard.radius);
    kill(world, &entities(world, caught.iter().map(|it| (it.kind, it.id))), DeathCause::Hazard);
}

fn end_generation(world: &mut World) {
    let (now, rules) = (*world.resource::<Now>(), &world.resource::<Settings>().challenge);
    if !now.cycle.falls_on(rules.generation) {
        return;
    }
    let (passed, failed) = rules.judge(sightings(world, |_| true), world);
    let entrants = std::mem::take(&mut world.resource_mut::<Generations>().entrants);
    let (mut outcome, mut broods, dice) = (BTreeMap::new(), Vec::new(), &mut now.world_dice(BREEDING));
    for (species, entrants) in entrants {
        let parents = entities(
            world,
            passed.iter().filter(|it| it.identity.species == species).map(|it| (it.kind, it.id)),
        );
        outcome.insert(species, [parents.len() as u64, entrants]);
        broods.push((species, conceive(world, species, &parents, entrants, dice)));
    }
    world.resource_mut::<Generations>().outcome = outcome;
    for (organisms, cause) in [(failed, DeathCause::Challenge), (passed, DeathCause::OldAge)] {
        kill(world, &entities(world, organisms.iter().map(|it: &Sighting| (it.kind, it.id))), cause);
    }
    for (species, heirs) in broods {
        let empty = world.resource::<Grid>().all(Contents::Empty).map(|(cell, _)| cell).collect();
        deliver(world, (species.kind(), &heirs), empty, Cause::Founding, dice);
    }
}

/// The next generation, which is as large as the last or as the first.
fn conceive(
    world: &World,
    species: Species,
    parents: &[(Kind, Entity)],
    entrants: u64,
    dice: &mut Dice,
) -> Vec<Heir> {
    let numbers = world.resource::<Roster>()[species].numbers(species.kind());
    let count = if parents.is_empty() {
        0
    } else {
        entrants.max(numbers.founders.into()).min(numbers.max_population.into())
    };
    let child = |_| {
        let first = dice.pick(parents).1;
        let second = if dice.chance(world.resource::<Settings>().challenge.crossover) {
            dice.pick(parents).1
        } else {
            first
        };
        species.kind().life().conceive(world, [first, second], dice)
    };
    (0..count).filter_map(child).collect()
}

fn save(world: &World) -> Vec<u8> {
    if world.resource::<Settings>().challenge.is_on() {
        encode(world.resource::<Generations>())
    } else {
        Vec::new()
    }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let (generations, lived) = (decode::<Generations>(bytes)?, world.resource::<Census>().last_id().0);
    let counts = generations.entrants.values().chain(generations.outcome.values().flatten());
    ensure!(counts.max().is_none_or(|&most| most <= lived), "a count is out of range");
    generations
        .entrants
        .keys()
        .chain(generations.outcome.keys())
        .try_for_each(|&it| world.resource::<Roster>().has(it))?;
    world.insert_resource(generations);
    Ok(())
}

/// The share is empty until a generation has ended.
fn measure(world: &World, row: &mut Row) {
    let (settings, outcome) = (world.resource::<Settings>(), &world.resource::<Generations>().outcome);
    if !settings.challenge.is_on() {
        return;
    }
    let share = |[bred, entrants]: [u64; 2]| (entrants > 0).then(|| bred as f64 / entrants as f64);
    row.add_named(SURVIVORS, "", share([0, 1].map(|at| outcome.values().map(|counts| counts[at]).sum())));
    for species in settings.species.all().filter(|species| species.is_added()) {
        row.add_named(
            "survivors.",
            settings.species.name(species),
            outcome.get(&species).copied().and_then(share),
        );
    }
}

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] = &[Chart {
        title: "Survivors",
        series: &[Series::level(SURVIVORS, "share of the last generation", [120, 230, 160])],
    }];
    if world.resource::<Settings>().challenge.is_on() { CHARTS } else { &[] }
}
