//! Scents, which organisms release. They spread like pH, never through a wall, and fade.

use bevy::prelude::*;

use super::{
    PhField,
    field::{self, Flows, Level},
};
use crate::{
    Phase, Settings,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::Register,
    history::{Chart, Row, Series},
    quantities::{Cell, Extent},
    settings::{SCENTS, ScentSettings},
    simd::vectorised,
};

const TOTALS: [Series; SCENTS] =
    [Series::level("scent_1", "scent 1", Scent::RGB[0]), Series::level("scent_2", "scent 2", Scent::RGB[1])];

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Scents { extent: app.settings().world.extent(), fields: default() })
        .add_to_cycle(Phase::Diffuse, spread)
        .add_section("scents", save, restore)
        .add_check(check)
        .add_measure(measure)
        .add_charts(charts);
}

/// How much of one scent a cell has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scent(i32);

impl Scent {
    const PER_UNIT: f32 = 1e5;
    /// No cell holds more.
    pub const MOST: f32 = field::MOST as f32 / Self::PER_UNIT;
    /// The colour of each scent, on the map and in graphs alike.
    pub const RGB: [[u8; 3]; SCENTS] = [[255, 190, 60], [120, 200, 255]];

    fn new(value: f32) -> Self {
        Self((value.min(Self::MOST) * Self::PER_UNIT) as i32)
    }

    /// In the unit of `scent.strength`.
    pub fn value(self) -> f32 {
        self.0 as f32 / Self::PER_UNIT
    }
}

impl Level for Scent {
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
pub(crate) struct Scents {
    extent: Extent,
    /// A scent that is nowhere has no cells, and so takes no time.
    fields: [Vec<Scent>; SCENTS],
}

impl Scents {
    pub(crate) fn all(&self) -> [&[Scent]; SCENTS] {
        self.fields.each_ref().map(Vec::as_slice)
    }

    pub(crate) fn at(&self, scent: usize, cell: Cell) -> f32 {
        self.fields[scent].get(self.extent.index(cell)).map_or(0.0, |it| it.value())
    }

    pub(crate) fn release(&mut self, scent: usize, cell: Cell, amount: f32) {
        let level = self.cell(scent, cell);
        level.0 = (level.0 + Scent::new(amount).0).min(field::MOST);
    }

    pub(crate) fn set(&mut self, scent: usize, cell: Cell, amount: f32) {
        *self.cell(scent, cell) = Scent::new(amount);
    }

    fn cell(&mut self, scent: usize, cell: Cell) -> &mut Scent {
        self.fields[scent].resize(self.extent.area(), Scent(0));
        &mut self.fields[scent][self.extent.index(cell)]
    }
}

fn spread(
    mut scents: ResMut<Scents>,
    ph: Res<PhField>,
    settings: Res<Settings>,
    mut flows: Local<Flows<Scent>>,
) {
    let (width, ScentSettings { diffusion, fading, .. }) =
        (scents.extent.width.into(), settings.scent.clone());
    for cells in scents.fields.iter_mut().filter(|cells| !cells.is_empty()) {
        flows.diffuse(cells, width, &ph.fences, (diffusion / 4.0) as f32);
        let left = vectorised(
            #[inline(always)]
            || fade(cells, (1.0 - fading) as f32),
        );
        if left == 0 {
            cells.clear();
        }
    }
}

/// Gives 0 if nothing is left. Rounding down makes the last traces go.
#[inline(always)]
fn fade(cells: &mut [Scent], kept: f32) -> i32 {
    cells.iter_mut().fold(0, |left, cell| {
        cell.0 = (cell.0 as f32 * kept) as i32;
        left | cell.0
    })
}

fn save(world: &World) -> Vec<u8> {
    let fields = &world.resource::<Scents>().fields;
    match fields.iter().all(Vec::is_empty) {
        true => Vec::new(),
        false => encode(&fields.each_ref().map(|cells| field::save(cells))),
    }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let Scents { extent, fields } = &mut *world.resource_mut();
    let stored = fields.iter_mut().zip(decode::<[Vec<u8>; SCENTS]>(bytes)?);
    stored.filter(|(_, bytes)| !bytes.is_empty()).try_for_each(|(cells, bytes)| {
        *cells = vec![Scent(0); extent.area()];
        field::restore(cells, &bytes)
    })
}

fn check(world: &World) -> Checked {
    let mut cells = world.resource::<Scents>().fields.iter().flatten();
    ensure!(cells.all(|cell| (0..=field::MOST).contains(&cell.0)), "a cell's scent is out of range");
    Ok(())
}

fn measure(world: &World, row: &mut Row) {
    let fields = world.resource::<Scents>().fields.iter().zip(TOTALS);
    for (cells, series) in fields.filter(|(cells, _)| !cells.is_empty()) {
        let total: i64 = cells.iter().map(|cell| i64::from(cell.0)).sum();
        row.add(series.measure, total as f64 / f64::from(Scent::PER_UNIT));
    }
}

fn charts(world: &World) -> &'static [Chart] {
    const CHARTS: &[Chart] = &[Chart { title: "Scent in the world", series: &TOTALS }];
    if world.resource::<Scents>().fields.iter().all(Vec::is_empty) { &[] } else { CHARTS }
}
