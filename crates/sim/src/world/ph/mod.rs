//! The pH of every cell, and its diffusion.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Contents, Grid,
    field::{self, Flows, Level},
};
use crate::{
    Phase, Settings,
    check::{Checked, ensure},
    cycle::{Now, Register},
    history::{Chart, Histogram, Row, Series},
    quantities::{Cell, Extent, Heading},
    settings::PhSettings,
    simd::vectorised,
};

/// Cycles between tides, which bring the season and fresh water.
const TIDE: u32 = 10;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(PhField::new(app.settings().world.extent(), &app.settings().ph))
        .add_to_cycle(Phase::Diffuse, diffuse)
        .add_section("ph", save, restore)
        .add_adaptation(adapt)
        .add_check(check)
        .add_measure(measure)
        .add_charts(charts);
}

impl PhSettings {
    /// How far `ph` is from the start toward the end of the range on its side, from 0 to 1.
    pub(crate) fn extremity(&self, ph: Ph) -> f64 {
        let (start, end) = (self.initial(), if ph.value() < self.initial() { self.min } else { self.max });
        if start == end { 0.0 } else { ((ph.value() - start) / (end - start)).clamp(0.0, 1.0) }
    }
}

/// A pH in millionths, so that diffusion conserves the total exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ph(i32);

impl Ph {
    const PER_UNIT: f64 = 1e6;

    /// The pH nearest to `value`.
    pub fn new(value: f64) -> Self {
        Self((value * Self::PER_UNIT + 0.5_f64.copysign(value)) as i32)
    }

    /// On the usual scale.
    pub fn value(self) -> f64 {
        f64::from(self.0) / Self::PER_UNIT
    }
}

impl Level for Ph {
    #[inline(always)]
    fn of_raw(raw: i32) -> Self {
        Self(raw)
    }

    #[inline(always)]
    fn raw(self) -> i32 {
        self.0
    }
}

#[derive(Resource)]
pub(crate) struct PhField {
    extent: Extent,
    cells: Vec<Ph>,
    min: Ph,
    max: Ph,
    /// Pairs of neighbouring cells of which at least one is a wall.
    pub(super) fences: Vec<[u32; 2]>,
    /// The last diffusion moved nothing and nothing has changed since, so the next can be skipped.
    settled: bool,
}

impl PhField {
    fn new(extent: Extent, settings: &PhSettings) -> Self {
        Self {
            extent,
            cells: vec![Ph::new(settings.initial()); extent.area()],
            min: Ph::new(settings.min),
            max: Ph::new(settings.max),
            fences: Vec::new(),
            settled: false,
        }
    }

    pub(crate) fn at(&self, cell: Cell) -> Ph {
        self.cells[self.extent.index(cell)]
    }

    /// In the order of [`Extent::cells`].
    pub(crate) fn all(&self) -> &[Ph] {
        &self.cells
    }

    /// Adds `change` to the pH of `cell`, within the pH range.
    pub(crate) fn shift(&mut self, cell: Cell, change: f64) {
        let ph = &mut self.cells[self.extent.index(cell)];
        *ph = Ph(ph.0.saturating_add(Ph::new(change).0)).clamp(self.min, self.max);
        self.settled = false;
    }

    /// As far as the pH range allows.
    pub(crate) fn set(&mut self, cell: Cell, value: f64) {
        self.shift(cell, value - self.at(cell).value());
    }

    /// Adds `rise` to every cell, and then moves it by `recovery` of the way to `sea`.
    fn flush(&mut self, rise: i32, sea: Ph, recovery: f32) {
        let (min, max) = (self.min.0, self.max.0);
        for ph in &mut self.cells {
            let risen = ph.0.wrapping_add(rise);
            let back = (sea.0.wrapping_sub(risen) as f32 * recovery) as i32;
            ph.0 = risen.wrapping_add(back).max(min).min(max);
        }
        self.settled = false;
    }

    /// The histogram and the sum of the cells that are no wall.
    #[inline(always)]
    fn tally(&self, contents: &[Contents]) -> (Histogram, i64) {
        // Short enough to be smooth, mostly, and for its sum to fit.
        const RUN: usize = 32;
        let (mut histogram, mut sum) = (Histogram::new(self.min.value(), self.max.value()), 0_i64);
        let value = |millionths: i32| millionths as f32 * 1e-6;
        for (run, contents) in self.cells.chunks(RUN).zip(contents.chunks(RUN)) {
            let (low, high, total) = (run.iter()).fold((i32::MAX, 0, 0_i32), |(low, high, total), ph| {
                (low.min(ph.0), high.max(ph.0), total.wrapping_add(ph.0))
            });
            let walled = contents.iter().fold(false, |walled, it| walled | matches!(it, Contents::Wall));
            let bucket = histogram.bucket(value(low));
            if !walled && bucket == histogram.bucket(value(high)) {
                histogram.counts[bucket] += run.len() as u32;
                sum += i64::from(total);
                continue;
            }
            for (ph, _) in run.iter().zip(contents).filter(|(_, it)| **it != Contents::Wall) {
                histogram.count(value(ph.0));
                sum += i64::from(ph.0);
            }
        }
        (histogram, sum)
    }

    /// Takes note of where the walls are.
    pub(crate) fn fence(&mut self, grid: &Grid) {
        self.fences.clear();
        self.settled = false;
        for (wall, _) in grid.all(Contents::Wall) {
            for heading in Heading::CARDINAL {
                let next = self.extent.step(wall, heading);
                // Between two walls, only one of them lists the pair.
                if grid.contents(next) != Contents::Wall || matches!(heading, Heading::North | Heading::East)
                {
                    self.fences.push([wall, next].map(|cell| self.extent.index(cell) as u32));
                }
            }
        }
    }

    fn diffuse(&mut self, factor: f64, flows: &mut Flows<Ph>) {
        let (width, rate) = (self.extent.width.into(), (factor / 4.0) as f32);
        self.settled = self.settled || !flows.diffuse(&mut self.cells, width, &self.fences, rate);
    }
}

fn diffuse(mut field: ResMut<PhField>, settings: Res<Settings>, now: Res<Now>, mut flows: Local<Flows<Ph>>) {
    if now.cycle.falls_on(TIDE) {
        let [before, shift] =
            [now.cycle.minus(TIDE.into()), now.cycle].map(|at| settings.seasons.ph_shift(at));
        let rise = Ph::new(shift).0 - Ph::new(before).0;
        if rise != 0 || settings.ph.recovery > 0.0 {
            field.flush(rise, Ph::new(settings.ph.initial() + shift), settings.ph.recovery as f32);
        }
    }
    field.diffuse(settings.ph.diffusion, &mut flows);
}

fn save(world: &World) -> Vec<u8> {
    field::save(&world.resource::<PhField>().cells)
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    field::restore(&mut world.resource_mut::<PhField>().cells, bytes)
}

/// Takes out what the old seasons had added by the last tide, and puts in what the new would have.
fn adapt(world: &mut World, settings: &Settings) {
    let now = world.resource::<Now>().cycle;
    let tide = now.minus(now.0 % u64::from(TIDE));
    let [old, new] = [world.resource(), settings].map(|it: &Settings| Ph::new(it.seasons.ph_shift(tide)));
    world.resource_mut::<PhField>().flush(new.0 - old.0, new, 0.0);
}

fn check(world: &World) -> Checked {
    let PhField { cells, min, max, .. } = world.resource();
    let (low, high) = cells.iter().fold((min.0, max.0), |(low, high), ph| (low.min(ph.0), high.max(ph.0)));
    ensure!((Ph(low), Ph(high)) == (*min, *max), "a cell's pH is out of range");
    Ok(())
}

fn measure(world: &World, row: &mut Row) {
    let field = world.resource::<PhField>();
    let contents = world.resource::<Grid>().all_contents();
    let (histogram, sum) = vectorised(
        #[inline(always)]
        || field.tally(contents),
    );
    let cells: u32 = histogram.counts.iter().sum();
    row.add_mean("mean_ph", sum as f64 / Ph::PER_UNIT, cells.into());
    row.add_histogram("ph", histogram);
}

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] =
        &[Chart { title: "Mean pH", series: &[Series::level("mean_ph", "mean", [230, 140, 200])] }];
    let cells = &world.resource::<PhField>().cells;
    if cells.iter().any(|ph| *ph != cells[0]) { CHARTS } else { &[] }
}

#[cfg(test)]
mod tests;
