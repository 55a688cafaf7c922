//! Stuff: plants that grow, spread and are grazed. They block nobody.

mod gardening;
mod meadow;
mod pasture;
mod plant;
mod settings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use gardening::{plant, weed};
pub(crate) use meadow::Meadow;
use meadow::Root;
pub(crate) use pasture::Pasture;
pub use plant::Flavour;
use plant::Plant;
pub use settings::{FlavourSettings, StuffSettings};

use super::{Cell, Grid, gack::Terrain};
use crate::{
    Account, Energy, Ledger, Phase, Settings, SettingsError, Simulation,
    check::{Checked, Stocks, ensure},
    cycle::{Now, Systems},
    habitat::Habitat,
    history::{Chart, Row, Series},
    plugin::{Plugin, check_each, each},
    snapshot::{append, records},
};

/// In the order of [`Flavour::ALL`].
const BY_FLAVOUR: &[Series] = &[
    Series::level("plain_stuff", "plain", [110, 200, 90]),
    Series::level("wet_stuff", "wet", [70, 190, 200]),
    Series::level("dry_stuff", "dry", [215, 195, 90]),
];

/// Grazing kills no Stuff, so it shows here and not in the counts.
const RICHNESS: Series = Series::level("mean_stuff_energy", "mean energy", [160, 220, 130]);

/// Changes the meadow from outside the schedule.
fn tend<R>(world: &mut World, change: impl FnOnce(&mut Habitat, &mut Meadow) -> R) -> R {
    world.resource_scope(|world, mut meadow: Mut<Meadow>| {
        Habitat::of(world, |habitat| change(habitat, &mut meadow))
    })
}

/// Sows a plant of the flavour of its ground that has grown for `age` cycles.
#[cfg(test)]
pub(crate) fn sow(world: &mut World, cell: Cell, age: u32) {
    tend(world, |habitat, meadow| {
        pasture::found(habitat, meadow, cell, Flavour::on(habitat.terrain.at(cell)).unwrap(), age);
    });
}

fn grows_here(world: &World) -> bool {
    let settings = &world.resource::<Settings>().stuff;
    settings.coverage > 0.0
        || settings.sprout_chance > 0.0
        || world.resource::<Meadow>().all().next().is_some()
}

pub(crate) struct StuffPlugin;

impl Plugin for StuffPlugin {
    fn name(&self) -> &'static str {
        "stuff"
    }

    fn install(&self, world: &mut World, systems: &mut Systems) {
        world.insert_resource(Meadow::new(
            world.resource::<Grid>().extent(),
            &world.resource::<Settings>().stuff,
        ));
        systems.add(Phase::Grow, pasture::grow);
    }

    fn populate(&self, world: &mut World) -> Result<(), SettingsError> {
        if world.resource::<Settings>().stuff.coverage == 0.0 {
            return Ok(());
        }
        tend(world, pasture::scatter)
    }

    /// Each plant as it is now, after the number of bare cells since the one before.
    fn save(&self, world: &World) -> Vec<u8> {
        let (now, mut bytes, mut next) = (world.resource::<Now>().cycle, Vec::new(), 0);
        let (extent, mut plants) = (world.resource::<Grid>().extent(), Vec::new());
        each::<(&Root, &Plant)>(world, |(&Root(cell), plant)| {
            plants.push((extent.index(cell) as u32, plant))
        });
        plants.sort_unstable_by_key(|&(index, _)| index);
        for (index, plant) in plants {
            append(&mut bytes, &(index - next, plant.at(now)));
            next = index + 1;
        }
        bytes
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        tend(world, |habitat, meadow| {
            let (extent, mut next) = (habitat.grid.extent(), 0);
            for record in records::<(u32, Plant)>(bytes) {
                let (gap, plant) = record?;
                ensure!((gap as usize) < extent.area() - next, "a plant is outside the world");
                let cell = extent.cell(next + gap as usize);
                plant.check(&meadow.rules).map_err(|fault| format!("the Stuff on {cell}: {fault}"))?;
                meadow.sow(habitat, cell, Plant { as_of: habitat.now.cycle, ..plant });
                next = extent.index(cell) + 1;
            }
            Ok(())
        })
    }

    fn adapt(&self, world: &mut World, settings: &Settings) {
        gardening::adapt(world, &settings.stuff);
    }

    fn check(&self, world: &World) -> Checked {
        world.resource::<Meadow>().check(world)?;
        let (rules, now) = (&world.resource::<Meadow>().rules, world.resource::<Now>().cycle);
        let (grid, terrain) = (world.resource::<Grid>(), world.resource::<Terrain>());
        check_each::<(&Root, &Plant)>(world, |(&Root(cell), plant)| {
            let at_home = pasture::soil(cell, grid, terrain) == Some(plant.flavour);
            ensure!(at_home, "{cell} cannot bear {:?} Stuff", plant.flavour);
            plant.at(now).check(rules).map_err(|fault| format!("the Stuff on {cell}: {fault}"))
        })
    }

    fn stock(&self, world: &World, stocks: &mut Stocks) {
        let now = world.resource::<Now>().cycle;
        each::<&Plant>(world, |plant| stocks.add(Account::Stuff, plant.at(now).energy));
    }

    fn measure(&self, world: &World, row: &mut Row) {
        if !grows_here(world) {
            return;
        }
        for (&flavour, series) in Flavour::ALL.iter().zip(BY_FLAVOUR) {
            let count = f64::from(world.resource::<Meadow>().count(flavour));
            row.add("stuff", count);
            row.add(series.measure, count);
        }
        // The books know the total, which spares a visit to every plant.
        let energy = world.resource::<Ledger>().balance(Account::Stuff) as f64 / Energy::PER_UNIT as f64;
        row.add_mean(RICHNESS.measure, energy, row.measure("stuff") as u64);
    }

    fn charts(&self, world: &World) -> &'static [Chart] {
        const CHARTS: &[Chart] = &[
            Chart { title: "Stuff by flavour", series: BY_FLAVOUR },
            Chart { title: "Richness of Stuff", series: &[RICHNESS] },
        ];
        if grows_here(world) { CHARTS } else { &[] }
    }
}

/// One plant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuff {
    pub cell: Cell,
    pub flavour: Flavour,
    pub energy: Energy,
    /// Cycles since it sprouted or was last grazed.
    pub age: u32,
    /// Its age as a share of the age of maturity, up to 1.
    pub maturity: f32,
}

impl Stuff {
    fn of(cell: Cell, plant: Plant, settings: &StuffSettings) -> Self {
        let Plant { flavour, energy, age, .. } = plant;
        let maturity = (age as f32 / settings.of(flavour).maturity as f32).min(1.0);
        Self { cell, flavour, energy, age, maturity }
    }
}

impl Simulation {
    /// Visits every plant, in no particular order.
    #[doc(hidden)]
    pub fn each_stuff(&self, mut visit: impl FnMut(Stuff)) {
        let (settings, now) = (&self.settings().stuff, self.cycle());
        each::<(&Root, &Plant)>(&self.world, |(&Root(cell), plant)| {
            visit(Stuff::of(cell, plant.at(now), settings))
        });
    }

    /// The plant on `cell`, if there is one.
    #[doc(hidden)]
    pub fn stuff_at(&self, cell: Cell) -> Option<Stuff> {
        let meadow = self.extent().contains(cell).then(|| self.world.resource::<Meadow>())?;
        let plant = self.world.get::<Plant>(meadow.plant(cell)?)?;
        Some(Stuff::of(cell, plant.at(self.cycle()), &self.settings().stuff))
    }
}
