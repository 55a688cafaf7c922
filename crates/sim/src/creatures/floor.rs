//! The optional population floor, which breeds newcomers from the most successful genomes.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Genome, KIND, birth::Embryo, crowd::Crowd};
use crate::{
    Species,
    check::{Checked, ensure},
    codec::{encode, records},
    cycle::Register,
    dice::{Dice, Purpose},
    identity::{Career, Identity},
    world::Habitat,
};

const NEWCOMERS: Purpose = Purpose::named("creatures.newcomers");
/// How many of the dead are remembered.
const HALL_SIZE: usize = 16;
const TOURNAMENT_SIZE: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Floors>().add_section("floors", save, restore).add_check(check);
}

/// Children, and then age.
type Success = (u32, u64);

/// One for each species that has needed one.
#[derive(Resource, Default)]
pub(super) struct Floors(pub BTreeMap<Species, Floor>);

impl Floors {
    pub fn of(&mut self, species: Species) -> &mut Floor {
        self.0.entry(species).or_default()
    }
}

/// Those of added species. That of the kind's own comes with the Creatures.
fn save(world: &World) -> Vec<u8> {
    let added = world.resource::<Floors>().0.iter().filter(|(species, _)| species.is_added());
    added.flat_map(|floor| encode(&floor)).collect()
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    for record in records::<(Species, Floor)>(bytes) {
        let (species, floor) = record?;
        *world.resource_mut::<Floors>().of(species) = floor;
    }
    Ok(())
}

fn check(world: &World) -> Checked {
    world.resource::<Floors>().0.values().try_for_each(Floor::check)
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Floor {
    /// How many have been bred so far.
    pub newcomers: u64,
    /// The most successful of the dead, the best first.
    hall: Vec<(Success, Genome)>,
}

impl Floor {
    /// Among equals the later wins, so that the hall keeps up with the world.
    pub fn remember(&mut self, genome: &Genome, children: u32, age: u64) {
        let rank = self.hall.partition_point(|(success, _)| *success > (children, age));
        if rank < HALL_SIZE {
            self.hall.insert(rank, ((children, age), genome.clone()));
            self.hall.truncate(HALL_SIZE);
        }
    }

    fn check(&self) -> Checked {
        ensure!(
            self.hall.len() <= HALL_SIZE && self.newcomers < 1 << 58,
            "the population floor's counts are out of range"
        );
        self.hall.iter().try_for_each(|(_, genome)| genome.check())
    }
}

/// The best of a few drawn from `entrants`, which must not be empty.
fn tournament<'a>(entrants: &[(Success, &'a Genome)], dice: &mut Dice) -> &'a Genome {
    let first = dice.pick(entrants);
    let rivals = (1..TOURNAMENT_SIZE).map(|_| dice.pick(entrants));
    rivals.fold(first, |best, rival| if rival.0 > best.0 { rival } else { best }).1
}

pub(super) fn top_up(
    mut habitat: Habitat,
    mut floors: ResMut<Floors>,
    mut crowd: ResMut<Crowd>,
    creatures: Query<(&Identity, &Career, &Genome)>,
) {
    let missing = habitat.roster.of_kind(KIND).map(|(species, own)| {
        (species, u64::from(own.creatures.population_floor).saturating_sub(habitat.census.members(species)))
    });
    let missing: Vec<(Species, u64)> = missing.filter(|&(_, missing)| missing > 0).collect();
    for (species, missing) in missing {
        let (now, Floor { newcomers, hall }) = (habitat.now.cycle, floors.of(species));
        let living = creatures.iter_many(habitat.census.roll(KIND).map(|(_, entity)| entity));
        let living = living.filter(|(identity, ..)| identity.species == species);
        let living =
            living.map(|(identity, career, genome)| ((career.children, now.since(identity.born)), genome));
        let entrants: Vec<_> =
            hall.iter().map(|(success, genome)| (*success, genome)).chain(living).collect();
        let mut dice = Dice::keyed([habitat.now.seed, now.0, species.index() as u64], NEWCOMERS);
        for _ in (0..missing).take_while(|_| !entrants.is_empty()) {
            let (first, second) = (tournament(&entrants, &mut dice), tournament(&entrants, &mut dice));
            let genome = first.bred_with(second, &habitat.roster[species], &mut dice);
            let mut newcomer = Embryo::grow(genome, species, &habitat, &mut dice);
            newcomer.life.newcomer = true;
            if !newcomer.land(species, &mut crowd.bins, &mut habitat, &mut dice) {
                break;
            }
            *newcomers += 1;
        }
    }
}
