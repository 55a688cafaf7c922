//! The optional population floor, which breeds newcomers from the most successful genomes.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Genome, KIND, birth::Embryo, crowd::Crowd};
use crate::{
    check::{Checked, ensure},
    dice::{Dice, Purpose},
    habitat::Habitat,
    organism::{Career, Identity},
};

const NEWCOMERS: Purpose = Purpose::named("creatures.newcomers");
/// How many of the dead are remembered.
const HALL_SIZE: usize = 16;
const TOURNAMENT_SIZE: usize = 3;

/// Children, and then age.
type Success = (u32, u64);

#[derive(Resource, Default, Serialize, Deserialize)]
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

    pub fn check(&self) -> Checked {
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
    mut floor: ResMut<Floor>,
    mut crowd: ResMut<Crowd>,
    creatures: Query<(&Identity, &Career, &Genome)>,
) {
    let missing =
        u64::from(habitat.settings.creatures.population_floor).saturating_sub(habitat.census.living(KIND));
    if missing == 0 {
        return;
    }
    let (now, Floor { newcomers, hall }) = (habitat.now.cycle, &mut *floor);
    let living = creatures.iter_many(habitat.census.roll(KIND).map(|(_, entity)| entity));
    let living =
        living.map(|(identity, career, genome)| ((career.children, now.since(identity.born)), genome));
    let entrants: Vec<_> = hall.iter().map(|(success, genome)| (*success, genome)).chain(living).collect();
    if entrants.is_empty() {
        return;
    }
    let mut dice = habitat.now.world_dice(NEWCOMERS);
    for _ in 0..missing {
        let (first, second) = (tournament(&entrants, &mut dice), tournament(&entrants, &mut dice));
        let genome = first.bred_with(second, &habitat.settings, &mut dice);
        let mut newcomer = Embryo::grow(genome, &habitat, &mut dice);
        newcomer.life.newcomer = true;
        if !newcomer.land(&mut crowd.bins, &mut habitat, &mut dice) {
            break;
        }
        *newcomers += 1;
    }
}
