//! What the player does to Stuff. It happens before a cycle's growth is booked, so plants are taken
//! as they were in the cycle before.

use bevy::prelude::*;

use super::{
    Meadow,
    meadow::Root,
    pasture::soil,
    plant::{Plant, Rules},
    tend,
};
use crate::{
    Account, Cause, Ledger, cycle::Now, dice::Dice, quantities::Cell, settings::StuffSettings, visit::each,
};

/// Sows each bare cell that can bear Stuff, at mixed ages so that they do not seed and die in step.
pub(crate) fn plant(world: &mut World, cells: &[Cell], dice: &mut Dice) {
    tend(world, |habitat, meadow| {
        let then = habitat.now.cycle.minus(1);
        for &cell in cells {
            let bare = soil(cell, &habitat.grid, &habitat.terrain).filter(|_| meadow.plant(cell).is_none());
            let Some(flavour) = bare else { continue };
            let prime = meadow.rules.prime(flavour);
            let age = prime / 4 + dice.below(prime / 2);
            let seedling = Plant { as_of: then, ..meadow.seedling(flavour, cell, habitat) };
            let plant = Plant { as_of: then, ..seedling.at(then.plus(age as u64)) };
            habitat.ledger.gain(Account::Stuff, Cause::Player, plant.energy);
            meadow.sow(habitat, cell, plant);
        }
    });
}

/// Removes the Stuff on `cells`.
pub(crate) fn weed(world: &mut World, cells: &[Cell]) {
    let meadow = world.resource::<Meadow>();
    let plant = |&cell: &Cell| Some((cell, *world.get::<Plant>(meadow.plant(cell)?)?));
    let plants: Vec<(Cell, Plant)> = cells.iter().filter_map(plant).collect();
    tend(world, |habitat, meadow| {
        for (cell, plant) in plants {
            habitat.ledger.lose(Account::Stuff, Cause::Player, plant.at(habitat.now.cycle.minus(1)).energy);
            meadow
                .uproot(cell, plant)
                .into_iter()
                .for_each(|entity| habitat.commands.entity(entity).despawn());
        }
    });
}

/// Between two cycles, brings every plant within `settings`. None grows faster than it did, until
/// it is grazed. The meadow's index is left stale, as the world is about to be built anew.
pub(super) fn adapt(world: &mut World, settings: &StuffSettings) {
    let (now, rules) = (world.resource::<Now>().cycle, Rules::new(settings));
    let mut plants: Vec<(Entity, Plant)> = Vec::new();
    each::<(Entity, &Root, &Plant)>(world, |(entity, _, plant)| plants.push((entity, plant.at(now))));
    for (entity, old) in plants {
        let growth = old.growth.min(rules.of(old.flavour).growth);
        let age = old.age.min(rules.of(old.flavour).lifespan - 1);
        let most = rules.most(growth, age);
        let new = Plant { growth, age, energy: old.energy.min(most), ..old };
        world.resource_mut::<Ledger>().lose(Account::Stuff, Cause::Player, old.energy - new.energy);
        world.entity_mut(entity).insert(new);
    }
}
