//! What happens to Stuff: it grows, seeds, dies, sprouts and is grazed.

use std::hint::black_box;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Flavour, Meadow, meadow::Root, plant::Plant};
use crate::{
    Account, Cause, Energy, SettingsError,
    dice::{Dice, Purpose},
    ledger::Party,
    quantities::Cell,
    world::{Contents, Grid, gack::Terrain, habitat::Habitat},
};

const FOUNDING: Purpose = Purpose::named("stuff.founding");
const SEEDING: Purpose = Purpose::named("stuff.seeding");
const SPROUTING: Purpose = Purpose::named("stuff.sprouting");

/// All Stuff, for a system that changes it.
#[derive(SystemParam)]
pub(crate) struct Pasture<'w, 's> {
    meadow: ResMut<'w, Meadow>,
    plants: Query<'w, 's, &'static mut Plant>,
    terrain: Res<'w, Terrain>,
}

/// The flavour that `cell` can bear, whether or not it is bare.
pub(super) fn soil(cell: Cell, grid: &Grid, terrain: &Terrain) -> Option<Flavour> {
    Flavour::on(terrain.at(cell)).filter(|_| grid.contents(cell) != Contents::Wall)
}

pub(super) fn grow(mut habitat: Habitat, mut pasture: Pasture, mut roots: Query<&mut Root>) {
    // One entry for the whole meadow, so that a plant that only grows is never visited.
    habitat.ledger.gain(Account::Stuff, Cause::PlantGrowth, pasture.meadow.growth());
    // A seedling takes over the entity of a plant that has just died, which is far quicker than a new one.
    let mut dead = Vec::new();
    let mut due = pasture.meadow.take_due(habitat.now.cycle);
    pasture.approach(due.iter().map(|&(cell, _)| cell));
    // Turns go by lot, as the order of the map would favour the south-west.
    let mut dice = habitat.now.world_dice(SEEDING);
    while !due.is_empty() {
        let (cell, entity) = due.swap_remove(dice.below(due.len()));
        let Some((bed, seedling)) = pasture.seed_or_die(cell, entity, &mut dice, &mut habitat) else {
            dead.push(entity);
            continue;
        };
        if let Some(entity) = dead.pop()
            && let (Ok(mut root), Ok(mut plant)) = (roots.get_mut(entity), pasture.plants.get_mut(entity))
        {
            (*root, *plant) = (Root(bed), seedling);
            pasture.meadow.enrol(entity, bed, seedling);
        } else {
            pasture.meadow.sow(&mut habitat, bed, seedling);
        }
    }
    dead.into_iter().for_each(|entity| habitat.commands.entity(entity).despawn());
    pasture.sprout(&mut habitat);
}

impl Pasture<'_, '_> {
    /// Moves all but the stubble of the edible Stuff on `cell` to `grazer`, and says how much
    /// that is in its unit.
    pub(crate) fn graze(
        &mut self,
        cell: Cell,
        grazer: impl Into<Party>,
        habitat: &mut Habitat,
    ) -> Option<Energy> {
        let (meadow, now) = (&mut *self.meadow, habitat.now.cycle);
        let entity = meadow.is_edible(cell, now).then(|| meadow.plant(cell))??;
        let mut plant = self.plants.get_mut(entity).ok()?;
        let stubble = meadow.young(plant.flavour, meadow.rules.stubble, cell, habitat);
        let eaten = plant.at(now).energy - stubble.energy;
        meadow.change(cell, plant.bypass_change_detection(), stubble);
        Some(habitat.ledger.transfer(Account::Stuff, grazer, Cause::Grazing, eaten))
    }

    /// Brings the plants on `cells` into the cache. In a large world, waiting for each in its turn
    /// takes several times as long as waiting for all together.
    pub(crate) fn approach(&self, cells: impl Iterator<Item = Cell>) {
        if self.meadow.fits_in_the_cache() {
            return;
        }
        let plants: Vec<Entity> = cells
            .inspect(|&cell| _ = black_box(self.meadow.touch(cell)))
            .filter_map(|cell| self.meadow.plant(cell))
            .collect();
        black_box(
            self.plants.iter_many(plants).fold(0, |sum, plant| sum ^ plant.as_of.0 ^ u64::from(plant.age)),
        );
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    fn bare_soil(&self, cell: Cell, grid: &Grid) -> Option<Flavour> {
        soil(cell, grid, &self.terrain).filter(|_| self.meadow.plant(cell).is_none())
    }

    /// Gives the seedling to sow and its cell, or else uproots the plant.
    fn seed_or_die(
        &mut self,
        cell: Cell,
        entity: Entity,
        dice: &mut Dice,
        habitat: &mut Habitat,
    ) -> Option<(Cell, Plant)> {
        let (bed, meadow) = (self.seedbed(cell, &habitat.grid, dice), &mut *self.meadow);
        let mut plant = self.plants.get_mut(entity).expect("the meadow indexes plants alone");
        let grown = plant.at(habitat.now.cycle);
        let Some((bed, flavour)) = bed.filter(|_| grown.age < meadow.rules.of(grown.flavour).lifespan) else {
            habitat.ledger.lose(Account::Stuff, Cause::Decay, grown.energy);
            meadow.uproot(cell, grown);
            return None;
        };
        let (cost, seedling) = (meadow.rules.seed_cost, meadow.seedling(flavour, bed, habitat));
        let seeding_age = grown.age + meadow.rules.of(grown.flavour).seed_interval;
        let spent = Plant { energy: grown.energy - cost, seeding_age, ..grown };
        meadow.change(cell, plant.bypass_change_detection(), spent);
        habitat.ledger.transfer(Account::Stuff, Account::Stuff, Cause::Birth, seedling.energy);
        habitat.ledger.lose(Account::Stuff, Cause::Effort, cost - seedling.energy);
        Some((bed, seedling))
    }

    /// Any bare neighbour that can bear Stuff, with equal odds.
    fn seedbed(&self, cell: Cell, grid: &Grid, dice: &mut Dice) -> Option<(Cell, Flavour)> {
        let meadow = &*self.meadow;
        let mut beds = grid.neighbours(cell).only(|next| meadow.plant(next).is_none());
        beds.retain(|next| Flavour::on(self.terrain.at(next)).is_some());
        let bed = beds.nth(dice.below(beds.count()))?;
        Some((bed, Flavour::on(self.terrain.at(bed))?))
    }

    /// Tries as many random cells as should sprout, which spares a throw for every cell.
    fn sprout(&mut self, habitat: &mut Habitat) {
        let (chance, extent) = (habitat.settings.stuff.sprout_chance, habitat.grid.extent());
        if chance == 0.0 {
            return;
        }
        let mut dice = habitat.now.world_dice(SPROUTING);
        for _ in 0..(chance * extent.area() as f64 + dice.unit()) as u32 {
            let cell = extent.cell(dice.below(extent.area()));
            let Some(flavour) = self.bare_soil(cell, &habitat.grid) else { continue };
            let seedling = self.meadow.seedling(flavour, cell, habitat);
            habitat.ledger.gain(Account::Stuff, Cause::SeedBank, seedling.energy);
            self.meadow.sow(habitat, cell, seedling);
        }
    }
}

/// Sows the first Stuff at mixed ages, so that the meadow does not seed and die in step.
pub(super) fn scatter(habitat: &mut Habitat, meadow: &mut Meadow) -> Result<(), SettingsError> {
    let (settings, grid) = (&habitat.settings.stuff, &habitat.grid);
    let fertile = |cell: Cell| soil(cell, grid, &habitat.terrain).is_some();
    let count = grid.extent().cells().filter(|&cell| fertile(cell)).count() as f64 * settings.coverage;
    let mut dice = habitat.now.world_dice(FOUNDING);
    for cell in grid.scatter("stuff.coverage", count.round() as u32, &mut dice, fertile)? {
        let Some(flavour) = Flavour::on(habitat.terrain.at(cell)) else { continue };
        let age = dice.below(meadow.rules.prime(flavour));
        found(habitat, meadow, cell, flavour, age as u32);
    }
    Ok(())
}

/// Sows a plant that has already grown undisturbed for `age` cycles.
pub(super) fn found(habitat: &mut Habitat, meadow: &mut Meadow, cell: Cell, flavour: Flavour, age: u32) {
    let (seedling, now) = (meadow.seedling(flavour, cell, habitat), habitat.now.cycle);
    let plant = Plant { as_of: now, ..seedling.at(now.plus(age.into())) };
    habitat.ledger.gain(Account::Stuff, Cause::Founding, plant.energy);
    meadow.sow(habitat, cell, plant);
}
