//! Stuff: plants that grow, spread and are grazed. They block nobody.

mod gardening;
mod meadow;
mod pasture;
mod plant;
mod table;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use super::{Grid, gack::Terrain, habitat::Habitat};
use crate::{
    Account, Energy, Ledger, Phase, Settings, SettingsError,
    accounts::Stocks,
    check::{Checked, ensure},
    codec::{append, records},
    cycle::{Now, Register},
    history::{Chart, Row, Series},
    quantities::Cell,
    settings::StuffSettings,
    simd::prefetch,
};
use plant::Plant;

pub(crate) use gardening::{plant, weed};
pub(crate) use meadow::Meadow;
pub(crate) use pasture::{Gate, Pasture};
pub use plant::Flavour;

/// In the order of [`Flavour::ALL`].
const BY_FLAVOUR: &[Series] = &[
    Series::level("plain_stuff", "plain", [110, 200, 90]),
    Series::level("wet_stuff", "wet", [70, 190, 200]),
    Series::level("dry_stuff", "dry", [215, 195, 90]),
];

/// Grazing kills no Stuff, so it shows here and not in the counts.
const RICHNESS: Series = Series::level("mean_stuff_energy", "mean energy", [160, 220, 130]);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Meadow::new(app.settings().world.extent(), &app.settings().stuff))
        .add_to_cycle(Phase::Grow, pasture::grow)
        .add_populate(populate)
        .add_section("stuff", save, restore)
        .add_adaptation(|world, settings| gardening::adapt(world, &settings.stuff))
        .add_check(check)
        .add_stock(stock)
        .add_measure(measure)
        .add_charts(charts);
}

/// Changes the meadow from outside the schedule.
fn tend<R>(world: &mut World, change: impl FnOnce(&mut Habitat, &mut Pasture) -> R) -> R {
    Habitat::with::<Gate, R>(world, |habitat, gate| change(habitat, &mut gate.open()))
}

/// Sows a plant of the flavour of its ground that has grown for `age` cycles.
#[cfg(test)]
pub(crate) fn sow(world: &mut World, cell: Cell, age: u32) {
    tend(world, |habitat, pasture| {
        pasture::found(habitat, pasture, cell, Flavour::on(habitat.terrain.at(cell)).unwrap(), age);
    });
}

fn grows_here(world: &World) -> bool {
    let settings = &world.resource::<Settings>().stuff;
    settings.coverage > 0.0
        || settings.sprout_chance > 0.0
        || Flavour::ALL.iter().any(|&flavour| world.resource::<Meadow>().count(flavour) > 0)
}

fn populate(world: &mut World) -> Result<(), SettingsError> {
    if world.resource::<Settings>().stuff.coverage == 0.0 {
        return Ok(());
    }
    tend(world, pasture::scatter)
}

/// Each plant as it is now, after the number of bare cells since the one before.
fn save(world: &World) -> Vec<u8> {
    const USUAL_BYTES: usize = 12;
    const AHEAD: usize = 16;
    let (now, (_, plants), mut next) = (world.resource::<Now>().cycle, table::columns(world), 0);
    let mut bytes = Vec::with_capacity(plants.len() * USUAL_BYTES);
    let meadow = world.resource::<Meadow>();
    let mut coming = meadow.all().skip(AHEAD);
    for (index, row) in meadow.all() {
        coming.next().into_iter().for_each(|(_, row)| prefetch(&plants[row].age));
        append(&mut bytes, &((index - next) as u32, plants[row].at(now)));
        next = index + 1;
    }
    bytes
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    tend(world, |habitat, pasture| {
        let (extent, mut next) = (habitat.grid.extent(), 0);
        for record in records::<(u32, Plant)>(bytes) {
            let (gap, plant) = record?;
            ensure!((gap as usize) < extent.area() - next, "a plant is outside the world");
            let cell = extent.cell(next + gap as usize);
            plant.check(&pasture.meadow.rules).map_err(|fault| format!("the Stuff on {cell}: {fault}"))?;
            pasture.sow(habitat, cell, Plant { as_of: habitat.now.cycle, ..plant });
            next = extent.index(cell) + 1;
        }
        Ok(())
    })
}

fn check(world: &World) -> Checked {
    world.resource::<Meadow>().check(world)?;
    let (rules, now) = (&world.resource::<Meadow>().rules, world.resource::<Now>().cycle);
    let (grid, terrain) = (world.resource::<Grid>(), world.resource::<Terrain>());
    table::living(world).try_for_each(|(cell, plant)| {
        let at_home = pasture::soil(cell, grid, terrain) == Some(plant.flavour);
        ensure!(at_home, "{cell} cannot bear {:?} Stuff", plant.flavour);
        plant.at(now).check(rules).map_err(|fault| format!("the Stuff on {cell}: {fault}"))
    })
}

fn stock(world: &World, stocks: &mut Stocks) {
    let now = world.resource::<Now>().cycle;
    table::living(world).for_each(|(_, plant)| stocks.add(Account::Stuff, plant.at(now).energy));
}

fn measure(world: &World, row: &mut Row) {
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

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] = &[
        Chart { title: "Stuff by flavour", series: BY_FLAVOUR },
        Chart { title: "Richness of Stuff", series: &[RICHNESS] },
    ];
    if grows_here(world) { CHARTS } else { &[] }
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

pub(crate) fn each_stuff(world: &World, mut visit: impl FnMut(Stuff)) {
    let (settings, now) = (&world.resource::<Settings>().stuff, world.resource::<Now>().cycle);
    table::living(world).for_each(|(cell, plant)| visit(Stuff::of(cell, plant.at(now), settings)));
}

pub(crate) fn stuff_at(world: &World, cell: Cell) -> Option<Stuff> {
    let meadow = world.resource::<Grid>().extent().contains(cell).then(|| world.resource::<Meadow>())?;
    let plant = table::columns(world).1[meadow.row(cell)?];
    Some(Stuff::of(cell, plant.at(world.resource::<Now>().cycle), &world.resource::<Settings>().stuff))
}
