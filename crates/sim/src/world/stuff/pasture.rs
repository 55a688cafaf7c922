//! What happens to Stuff: it grows, seeds, dies, sprouts and is grazed.

use std::hint::select_unpredictable;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Flavour, Meadow,
    plant::Plant,
    table::{Plants, Table},
};
use crate::{
    Account, Cause, Energy, SettingsError,
    dice::{Dice, Purpose},
    ledger::Party,
    quantities::Cell,
    simd::prefetch,
    world::{Contents, Grid, gack::Terrain, habitat::Habitat},
};

const FOUNDING: Purpose = Purpose::named("stuff.founding");
const SEEDING: Purpose = Purpose::named("stuff.seeding");
const SPROUTING: Purpose = Purpose::named("stuff.sprouting");

/// All Stuff, for a system that changes it.
#[derive(SystemParam)]
pub(crate) struct Gate<'w, 's> {
    meadow: ResMut<'w, Meadow>,
    plants: Plants<'w, 's>,
    terrain: Res<'w, Terrain>,
}

pub(crate) struct Pasture<'a> {
    pub(super) meadow: &'a mut Meadow,
    pub(super) table: Table<'a>,
    terrain: &'a Terrain,
}

impl Gate<'_, '_> {
    pub(crate) fn open(&mut self) -> Pasture<'_> {
        Pasture { meadow: &mut self.meadow, table: Table::of(&mut self.plants), terrain: &self.terrain }
    }
}

/// The flavour that `cell` can bear, whether or not it is bare.
pub(super) fn soil(cell: Cell, grid: &Grid, terrain: &Terrain) -> Option<Flavour> {
    Flavour::on(terrain.at(cell)).filter(|_| grid.contents(cell) != Contents::Wall)
}

pub(super) fn grow(mut habitat: Habitat, mut gate: Gate) {
    let mut pasture = gate.open();
    // One entry for the whole meadow, so that a plant that only grows is never visited.
    habitat.ledger.gain(Account::Stuff, Cause::PlantGrowth, pasture.meadow.growth());
    let mut due = pasture.meadow.due(pasture.table.plants, habitat.now.cycle);
    // Turns go by lot, as the order of the map would favour the south-west.
    let mut dice = habitat.now.world_dice(SEEDING);
    while !due.is_empty() {
        let (cell, row) = due.swap_remove(dice.below(due.len()));
        pasture.seed_or_die(cell, row as usize, &mut dice, &mut habitat);
    }
    pasture.sprout(&mut habitat);
}

impl Pasture<'_> {
    /// Moves all but the stubble of the edible Stuff on `cell` to `grazer`, and says how much
    /// that is in its unit.
    #[inline(always)]
    pub(crate) fn graze(
        &mut self,
        cell: Cell,
        grazer: impl Into<Party>,
        habitat: &mut Habitat,
    ) -> Option<Energy> {
        let (meadow, now) = (&mut *self.meadow, habitat.now.cycle);
        let plant = &mut self.table.plants[meadow.is_edible(cell, now).then(|| meadow.row(cell))??];
        let stubble = meadow.young(plant.flavour, meadow.rules.stubble, cell, habitat);
        let eaten = plant.at(now).energy - stubble.energy;
        meadow.change(cell, plant, stubble);
        Some(habitat.ledger.transfer(Account::Stuff, grazer, Cause::Grazing, eaten))
    }

    /// Brings the plant on `cell` into the cache, if it is about to be grazed.
    #[inline(always)]
    pub(crate) fn approach(&self, cell: Cell, is_grazed: bool) {
        let row = select_unpredictable(is_grazed, self.meadow.row(cell).unwrap_or(0), 0);
        self.table.plants.get(row).into_iter().for_each(|plant| prefetch(&plant.age));
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        self.terrain
    }

    pub(super) fn bare_soil(&self, cell: Cell, grid: &Grid) -> Option<Flavour> {
        soil(cell, grid, self.terrain).filter(|_| self.meadow.is_bare(cell))
    }

    /// The caller books its energy.
    #[inline(always)]
    pub(super) fn sow(&mut self, habitat: &mut Habitat, cell: Cell, plant: Plant) {
        self.meadow.sow(&mut self.table, &mut habitat.commands, cell, plant);
    }

    fn seed_or_die(&mut self, cell: Cell, row: usize, dice: &mut Dice, habitat: &mut Habitat) {
        let (bed, meadow) = (self.seedbed(cell, &habitat.grid, dice), &mut *self.meadow);
        let grown = self.table.plants[row].at(habitat.now.cycle);
        let Some((bed, flavour)) = bed.filter(|_| grown.age < meadow.rules.of(grown.flavour).lifespan) else {
            habitat.ledger.lose(Account::Stuff, Cause::Decay, grown.energy);
            meadow.uproot(&mut self.table, cell);
            return;
        };
        let (cost, seedling) = (meadow.rules.seed_cost, meadow.seedling(flavour, bed, habitat));
        let seeding_age = grown.age + meadow.rules.of(grown.flavour).seed_interval;
        let spent = Plant { energy: grown.energy - cost, seeding_age, ..grown };
        meadow.change(cell, &mut self.table.plants[row], spent);
        habitat.ledger.transfer(Account::Stuff, Account::Stuff, Cause::Birth, seedling.energy);
        habitat.ledger.lose(Account::Stuff, Cause::Effort, cost - seedling.energy);
        self.sow(habitat, bed, seedling);
    }

    /// Any bare neighbour that can bear Stuff, with equal odds.
    fn seedbed(&self, cell: Cell, grid: &Grid, dice: &mut Dice) -> Option<(Cell, Flavour)> {
        let mut beds = grid.neighbours_at(cell, |index| self.meadow.is_bare_at(index));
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
            self.sow(habitat, cell, seedling);
        }
    }
}

/// Sows the first Stuff at mixed ages, so that the meadow does not seed and die in step.
pub(super) fn scatter(habitat: &mut Habitat, pasture: &mut Pasture) -> Result<(), SettingsError> {
    let (settings, grid) = (&habitat.settings.stuff, &habitat.grid);
    let fertile = |cell: Cell| soil(cell, grid, &habitat.terrain).is_some();
    let count = grid.extent().cells().filter(|&cell| fertile(cell)).count() as f64 * settings.coverage;
    let mut dice = habitat.now.world_dice(FOUNDING);
    for cell in grid.scatter("stuff.coverage", count.round() as u32, &mut dice, fertile)? {
        let Some(flavour) = Flavour::on(habitat.terrain.at(cell)) else { continue };
        let age = dice.below(pasture.meadow.rules.prime(flavour));
        found(habitat, pasture, cell, flavour, age as u32);
    }
    Ok(())
}

/// Sows a plant that has already grown undisturbed for `age` cycles.
pub(super) fn found(habitat: &mut Habitat, pasture: &mut Pasture, cell: Cell, flavour: Flavour, age: u32) {
    let (seedling, now) = (pasture.meadow.seedling(flavour, cell, habitat), habitat.now.cycle);
    let plant = Plant { as_of: now, ..seedling.at(now.plus(age.into())) };
    habitat.ledger.gain(Account::Stuff, Cause::Founding, plant.energy);
    pasture.sow(habitat, cell, plant);
}
