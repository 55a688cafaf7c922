//! What the player does to Stuff. It happens before a cycle's growth is booked, so plants are taken
//! as they were in the cycle before.

use bevy::prelude::*;

use super::{
    plant::{Plant, Rules},
    table::Root,
    tend,
};
use crate::{Account, Cause, Ledger, cycle::Now, dice::Dice, quantities::Cell, settings::StuffSettings};

/// Sows each bare cell that can bear Stuff, at mixed ages so that they do not seed and die in step.
pub(crate) fn plant(world: &mut World, cells: &[Cell], dice: &mut Dice) {
    tend(world, |habitat, pasture| {
        let then = habitat.now.cycle.minus(1);
        for &cell in cells {
            let Some(flavour) = pasture.bare_soil(cell, &habitat.grid) else { continue };
            let prime = pasture.meadow.rules.prime(flavour);
            let age = prime / 4 + dice.below(prime / 2);
            let seedling = Plant { as_of: then, ..pasture.meadow.seedling(flavour, cell, habitat) };
            let plant = Plant { as_of: then, ..seedling.at(then.plus(age as u64)) };
            habitat.ledger.gain(Account::Stuff, Cause::Player, plant.energy);
            pasture.sow(habitat, cell, plant);
        }
    });
}

/// Removes the Stuff on `cells`.
pub(crate) fn weed(world: &mut World, cells: &[Cell]) {
    tend(world, |habitat, pasture| {
        for plant in cells.iter().filter_map(|&cell| pasture.meadow.uproot(&mut pasture.table, cell)) {
            habitat.ledger.lose(Account::Stuff, Cause::Player, plant.at(habitat.now.cycle.minus(1)).energy);
        }
    });
}

/// Between two cycles, brings every plant within `settings`. None grows faster than it did, until
/// it is grazed. The meadow's index is left stale, as the world is about to be built anew.
pub(super) fn adapt(world: &mut World, settings: &StuffSettings) {
    let (now, rules) = (world.resource::<Now>().cycle, Rules::new(settings));
    world.resource_scope(|world, mut ledger: Mut<Ledger>| {
        let mut plants = world.query::<(&Root, &mut Plant)>();
        for (_, mut plant) in plants.iter_mut(world).filter(|(root, _)| root.0.is_some()) {
            let old = plant.at(now);
            let growth = old.growth().min(rules.of(old.flavour).growth);
            let age = old.age.min(rules.of(old.flavour).lifespan - 1);
            *plant = Plant { age, energy: old.energy.min(rules.most(growth, age)), ..old.growing_by(growth) };
            ledger.lose(Account::Stuff, Cause::Player, old.energy - plant.energy);
        }
    });
}
