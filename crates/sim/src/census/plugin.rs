//! The census as a part of the world: its systems, its section of a snapshot, its figures and its checks.

use bevy::prelude::*;

use super::Census;
use crate::{
    Energy, Kind, OrganismId, Phase, Species,
    accounts::Stocks,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::{Now, Register},
    history::Row,
    identity::{Identity, Vitals},
    visit::{check_each, each},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Census>()
        .add_to_cycle(Phase::Intervene, open_cycle)
        .add_to_cycle(Phase::Record, strike_off_the_dead)
        .add_section("census", save, restore)
        .add_check(check)
        .add_stock(stock)
        .add_measure(measure);
}

fn open_cycle(mut census: ResMut<Census>) {
    // The founders' events of a large world would hold their memory for the whole run.
    let last_cycle = census.events.len();
    census.events.clear();
    if census.events.capacity() > 8 * last_cycle + 1024 {
        census.events.shrink_to(2 * last_cycle);
    }
    census.extinctions.clear();
    census.birth_genome = None;
    census.organism_steps += census.population().total();
}

fn strike_off_the_dead(mut census: ResMut<Census>, now: Res<Now>) {
    census.strike_off_the_dead(now.cycle);
}

fn save(world: &World) -> Vec<u8> {
    encode(world.resource::<Census>())
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let census: Census = decode(bytes)?;
    let tallies =
        census.kinds.iter().flat_map(|tally| tally.deaths.values().chain([&tally.founders, &tally.births]));
    let sane = tallies.chain([&census.last_id, &census.organism_steps]).all(|&count| count < 1 << 58);
    ensure!(sane, "a count is out of range");
    world.insert_resource(census);
    Ok(())
}

fn check(world: &World) -> Checked {
    check_counts(world.resource())?;
    check_members(world)
}

fn stock(world: &World, stocks: &mut Stocks) {
    each::<(&Identity, &Vitals)>(world, |(identity, vitals)| {
        stocks.add(identity.species.into(), vitals.total())
    });
}

fn measure(world: &World, row: &mut Row) {
    let census = world.resource::<Census>();
    let totals = census.totals();
    (row.population, row.births, row.deaths) = (census.population(), totals.births, totals.deaths);
    row.add("families", census.families.count() as f64);
    row.families = census.largest_families(Row::MAX_FAMILIES);
    let mut size = 0_i128;
    each::<&Vitals>(world, |vitals| size += i128::from(vitals.size.millionths()));
    row.add_to_mean("mean_size", size as f64 / Energy::PER_UNIT as f64);
}

fn check_counts(census: &Census) -> Checked {
    for (kind, tally) in Kind::ALL.iter().zip(&census.kinds) {
        let (arrived, deaths, enrolled) =
            (tally.founders + tally.births, tally.deaths(), tally.roll.len() as u64);
        ensure!(
            arrived == deaths + enrolled && enrolled == tally.living,
            "{arrived} {} have lived and {deaths} have died, but {enrolled} are enrolled",
            kind.plural()
        );
        ensure!(tally.roll.is_sorted_by(|a, b| a.0 < b.0), "the {} are not in id order", kind.plural());
    }
    let totals = census.totals();
    ensure!(
        census.last_id == totals.founders + totals.births,
        "the last id is not the number who have lived"
    );
    Ok(())
}

fn check_members(world: &World) -> Checked {
    let (census, now) = (world.resource::<Census>(), world.resource::<Now>().cycle);
    let mut members: Vec<(OrganismId, Species)> = Vec::with_capacity(census.population().total() as usize);
    check_each::<(Entity, &Identity, &Vitals)>(world, |(entity, identity, vitals)| {
        let id = identity.id;
        ensure!(census.find(id) == Some(entity), "organism {id} is not enrolled");
        ensure!(identity.born <= now && id.0 <= census.last_id, "organism {id} is from the future");
        let sane =
            [vitals.health, vitals.size].iter().all(|energy| (Energy::ZERO..=Energy::LIMIT).contains(energy));
        ensure!(sane, "organism {id} has health {} and size {}", vitals.health, vitals.size);
        let founded = census.species_of(identity.founder, identity.kind);
        ensure!(founded == identity.species, "organism {id} is not of its founder's species");
        members.push((identity.family, identity.species));
        Ok(())
    })?;
    let entities = members.len() as u64;
    ensure!(
        entities == census.population().total(),
        "{entities} organisms exist, which is not the population"
    );
    census.families.check(members)
}
