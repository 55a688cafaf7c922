//! The pH of every cell, and its diffusion.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cell, Contents, Extent, Grid, Heading};
use crate::{
    Phase, Settings, SettingsError, Simulation,
    check::{Checked, ensure},
    cycle::{Now, Systems},
    history::{Histogram, Row},
    plugin::Plugin,
    settings::{ordered, settings},
    snapshot::{decode, encode},
    wide::widely,
};

settings! {
    /// Acid and alkali in the water.
    pub struct PhSettings {
        /// The lowest pH that a cell can have.
        min: f64 = 0.0, range(0, 14), fixed;
        /// The highest pH that a cell can have.
        max: f64 = 10.0, range(0, 14), fixed;
        /// Every cell starts midway between this and `max_initial`.
        min_initial: f64 = 1.5, range(0, 14), fixed;
        /// Every cell starts midway between `min_initial` and this.
        max_initial: f64 = 8.5, range(0, 14), fixed;
        /// How far a cell moves toward the mean of its four neighbours each cycle.
        diffusion: f64 = 0.01, range(0, 1);
        /// How far each tide, every 10 cycles, brings a cell back toward the pH that it started with.
        recovery: f64 = 0.0, range(0, 1);
    }
}

/// Cycles between tides, which bring the season and fresh water.
const TIDE: u32 = 10;

impl PhSettings {
    pub(crate) fn initial(&self) -> f64 {
        (self.min_initial + self.max_initial) / 2.0
    }

    /// How far `ph` is from the start toward the end of the range on its side, from 0 to 1.
    pub(crate) fn extremity(&self, ph: Ph) -> f64 {
        let (start, end) = (self.initial(), if ph.value() < self.initial() { self.min } else { self.max });
        if start == end { 0.0 } else { ((ph.value() - start) / (end - start)).clamp(0.0, 1.0) }
    }

    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(("ph.min", self.min), ("ph.max", self.max))?;
        ordered(("ph.min_initial", self.min_initial), ("ph.max_initial", self.max_initial))?;
        if !(self.min..=self.max).contains(&self.initial()) {
            let cause = format!(
                "with `ph.max_initial` it starts the world at pH {}, outside `ph.min` {} to `ph.max` {}",
                self.initial(),
                self.min,
                self.max
            );
            return Err(SettingsError::new("ph.min_initial", cause));
        }
        Ok(())
    }
}

/// A pH in millionths, so that diffusion conserves the total exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ph(i32);

impl Ph {
    const PER_UNIT: f64 = 1e6;

    pub fn new(value: f64) -> Self {
        Self((value * Self::PER_UNIT + 0.5_f64.copysign(value)) as i32)
    }

    pub fn value(self) -> f64 {
        f64::from(self.0) / Self::PER_UNIT
    }
}

#[derive(Resource)]
pub(crate) struct PhField {
    extent: Extent,
    cells: Vec<Ph>,
    min: Ph,
    max: Ph,
    /// Pairs of neighbouring cells of which at least one is a wall.
    fences: Vec<[u32; 2]>,
    /// The last diffusion moved nothing and nothing has changed since, so the next can be skipped.
    settled: bool,
}

/// Scratch space for [`PhField::diffuse`].
#[derive(Default)]
struct Flows {
    /// Into each cell of a row from the east, after that into its last cell.
    east: Vec<i32>,
    north: Vec<i32>,
    south: Vec<i32>,
    seam: Vec<i32>,
    fenced: Vec<i32>,
}

/// What `here` takes from `there`: `rate` times their difference, rounded toward zero. Swapping the
/// two negates it exactly.
#[inline(always)]
fn flow(here: Ph, there: Ph, rate: f32) -> i32 {
    // Adding 1.5 × 2^23 leaves the nearest integer in the low bits. Unlike a cast, it vectorises.
    const SHIFT: f32 = 12_582_912.0;
    let exact = there.0.wrapping_sub(here.0) as f32 * rate;
    let shifted = exact - 0.5_f32.copysign(exact) + SHIFT;
    shifted.to_bits().wrapping_sub(SHIFT.to_bits()) as i32
}

#[inline(always)]
fn flows_into(here: &[Ph], there: &[Ph], rate: f32, flows: &mut [i32]) {
    for ((flowed, &here), &there) in flows.iter_mut().zip(here).zip(there) {
        *flowed = flow(here, there, rate);
    }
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

    /// Adds `change` to the pH of `cell`, within the pH range.
    pub(crate) fn shift(&mut self, cell: Cell, change: f64) {
        let ph = &mut self.cells[self.extent.index(cell)];
        *ph = Ph(ph.0.saturating_add(Ph::new(change).0)).clamp(self.min, self.max);
        self.settled = false;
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
                let next = grid.step(wall, heading);
                // Between two walls, only one of them lists the pair.
                if grid.contents(next) != Contents::Wall || matches!(heading, Heading::North | Heading::East)
                {
                    self.fences.push([wall, next].map(|cell| self.extent.index(cell) as u32));
                }
            }
        }
    }

    /// Diffuses as if there were no walls, then takes back what crossed one. That is exact in
    /// integers, and keeps branches out of the main loop.
    fn diffuse(&mut self, factor: f64, flows: &mut Flows) {
        if self.settled {
            return;
        }
        let rate = (factor / 4.0) as f32;
        flows.fenced.clear();
        let across = |&[a, b]: &[u32; 2]| flow(self.cells[a as usize], self.cells[b as usize], rate);
        flows.fenced.extend(self.fences.iter().map(across));
        let moved = widely(
            #[inline(always)]
            || self.diffuse_freely(rate, flows),
        );
        for (&[a, b], &flowed) in self.fences.iter().zip(&flows.fenced) {
            self.cells[a as usize].0 -= flowed;
            self.cells[b as usize].0 += flowed;
        }
        self.settled = !moved;
    }

    /// Works in place, row by row: all flows of a row are known before the row changes.
    #[inline(always)]
    fn diffuse_freely(&mut self, rate: f32, flows: &mut Flows) -> bool {
        let Flows { east, north, south, seam, .. } = flows;
        let width = usize::from(self.extent.width);
        east.resize(width + 1, 0);
        north.resize(width, 0);
        seam.resize(width, 0);
        flows_into(&self.cells[self.cells.len() - width..], &self.cells[..width], rate, seam);
        south.clone_from(seam);

        let mut moved = 0;
        let mut rest = self.cells.as_mut_slice();
        while let Some((row, above)) = rest.split_at_mut_checked(width) {
            match above.get(..width) {
                Some(next) => flows_into(row, next, rate, north),
                None => north.copy_from_slice(seam),
            }
            flows_into(row, &row[1..], rate, &mut east[1..]);
            east[width] = flow(row[width - 1], row[0], rate);
            east[0] = east[width];
            let sideways = east[1..].iter().zip(&east[..width]);
            for ((ph, (east, west)), (north, south)) in
                row.iter_mut().zip(sideways).zip(north.iter().zip(&*south))
            {
                let gain = east.wrapping_sub(*west).wrapping_add(*north).wrapping_sub(*south);
                ph.0 = ph.0.wrapping_add(gain);
                moved |= east | north;
            }
            std::mem::swap(north, south);
            rest = above;
        }
        moved != 0
    }
}

fn diffuse(mut field: ResMut<PhField>, settings: Res<Settings>, now: Res<Now>, mut flows: Local<Flows>) {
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

pub(crate) struct PhPlugin;

impl Plugin for PhPlugin {
    fn name(&self) -> &'static str {
        "ph"
    }

    fn install(&self, world: &mut World, systems: &mut Systems) {
        let settings = world.resource::<Settings>();
        world.insert_resource(PhField::new(settings.world.extent(), &settings.ph));
        systems.add(Phase::Diffuse, diffuse);
    }

    /// Each cell as its difference from the one before, which is short where the field is smooth.
    fn save(&self, world: &World) -> Vec<u8> {
        let cells = &world.resource::<PhField>().cells;
        let mut bytes = encode(&(cells.len() as u64));
        // The bytes of a `Vec<i32>`, written by hand as they are most of a sparse world's snapshot.
        bytes.reserve(2 * cells.len());
        let mut before = 0;
        for ph in cells {
            let step = ph.0 - std::mem::replace(&mut before, ph.0);
            // The range of pH leaves at most 25 bits: four groups of seven, each marked if more follow.
            let bits = ((step << 1) ^ (step >> 31)) as u32;
            let length = (32 - (bits | 1).leading_zeros()).div_ceil(7);
            let groups = (0..4).fold(0, |groups, at| groups | ((bits >> (7 * at)) & 0x7f) << (8 * at));
            let marks = 0x0080_8080 >> (8 * (4 - length));
            let end = bytes.len() + length as usize;
            bytes.extend_from_slice(&(groups | marks).to_le_bytes());
            bytes.truncate(end);
        }
        bytes
    }

    fn restore(&self, world: &mut World, bytes: &[u8]) -> Checked {
        let steps: Vec<i32> = decode(bytes)?;
        let cells = &mut world.resource_mut::<PhField>().into_inner().cells;
        ensure!(
            steps.len() == cells.len(),
            "it has {} cells, but the world has {}",
            steps.len(),
            cells.len()
        );
        let mut level: i32 = 0;
        for (ph, step) in cells.iter_mut().zip(steps) {
            level = level.wrapping_add(step);
            *ph = Ph(level);
        }
        Ok(())
    }

    fn check(&self, world: &World) -> Checked {
        let PhField { cells, min, max, .. } = world.resource();
        let (low, high) =
            cells.iter().fold((min.0, max.0), |(low, high), ph| (low.min(ph.0), high.max(ph.0)));
        ensure!((Ph(low), Ph(high)) == (*min, *max), "a cell's pH is out of range");
        Ok(())
    }

    fn measure(&self, world: &World, row: &mut Row) {
        let field = world.resource::<PhField>();
        let contents = world.resource::<Grid>().all_contents();
        let (histogram, sum) = widely(
            #[inline(always)]
            || field.tally(contents),
        );
        let cells: u32 = histogram.counts.iter().sum();
        row.add("mean_ph", sum as f64 / Ph::PER_UNIT / f64::from(cells.max(1)));
        row.add_histogram("ph", histogram);
    }
}

impl Simulation {
    /// The pH of each cell, in the order of [`Extent::cells`].
    pub fn ph(&self) -> &[Ph] {
        &self.world.resource::<PhField>().cells
    }
}

#[cfg(test)]
mod tests;
