//! The index from cells to Stuff, and the calendar of when each plant next needs attention. Only
//! this module sows, changes and removes plants.

use bevy::prelude::*;

use super::{
    Flavour,
    plant::{Plant, Rules},
    table::{self, Root, Table},
};
use crate::{
    Cycle, Energy,
    check::{Checked, ensure},
    cycle::Now,
    quantities::{Cell, Extent},
    settings::StuffSettings,
    simd::prefetch,
    world::habitat::Habitat,
};

#[derive(Resource)]
pub(crate) struct Meadow {
    extent: Extent,
    pub(super) rules: Rules,
    /// The last cycle in which a plant began, and how fast its season lets plants grow.
    season: (Cycle, f64),
    /// By cell. Empty until the first plant is sown.
    beds: Vec<Bed>,
    /// By cell, the [`day`] on which its Stuff seeds or dies. To search it is quicker than to keep a queue.
    calendar: Vec<u8>,
    /// How many entities it has made, and the rows of those that wait.
    rows: u32,
    spare_rows: Vec<u32>,
    counts: [u32; Flavour::ALL.len()],
    /// What all plants together gain each cycle.
    growth: Energy,
}

/// All that senses read of a cell.
#[derive(Clone, Copy)]
struct Bed {
    /// Of its plant.
    row: u32,
    /// The low bits of the cycle in which that becomes worth grazing. No plant lives until they come round again.
    edible_from: u32,
}

const BARE: Bed = Bed { row: u32::MAX, edible_from: 0 };
/// That of a bare cell.
const NO_DAY: u8 = u8::MAX;

/// The calendar goes round, so an event far ahead is passed over until its year comes.
fn day(cycle: Cycle) -> u8 {
    (cycle.0 % u64::from(NO_DAY)) as u8
}

impl Meadow {
    pub(super) fn new(extent: Extent, settings: &StuffSettings) -> Self {
        Self {
            extent,
            rules: Rules::new(settings),
            season: (Cycle::LIMIT, 1.0),
            beds: Vec::new(),
            calendar: Vec::new(),
            rows: 0,
            spare_rows: Vec::new(),
            counts: default(),
            growth: Energy::ZERO,
        }
    }

    /// Whether `cell` bears Stuff that is worth grazing.
    #[inline(always)]
    pub(crate) fn is_edible(&self, cell: Cell, now: Cycle) -> bool {
        self.is_edible_at(self.extent.index(cell), now)
    }

    #[inline(always)]
    pub(crate) fn is_edible_at(&self, index: usize, now: Cycle) -> bool {
        let Bed { row, edible_from } = self.beds.get(index).copied().unwrap_or(BARE);
        (row != BARE.row) & ((now.0 as u32).wrapping_sub(edible_from).cast_signed() >= 0)
    }

    /// A seedling, or what grazing leaves. The season and the pH of this moment set how fast it grows.
    #[inline(always)]
    pub(super) fn young(&mut self, flavour: Flavour, energy: Energy, cell: Cell, habitat: &Habitat) -> Plant {
        let (settings, now) = (&*habitat.settings, habitat.now.cycle);
        if self.season.0 != now {
            self.season = (now, settings.seasons.growth(now));
        }
        let mut vigour = self.season.1;
        if settings.links.ph_stunts_stuff > 0.0 {
            vigour *= 1.0 - settings.links.ph_stunts_stuff * settings.ph.extremity(habitat.ph.at(cell));
        }
        let plant = Plant::young(flavour, energy, now, &self.rules);
        if vigour == 1.0 { plant } else { plant.growing_by(plant.growth().times(vigour)) }
    }

    pub(super) fn seedling(&mut self, flavour: Flavour, cell: Cell, habitat: &Habitat) -> Plant {
        self.young(flavour, self.rules.seed_energy, cell, habitat)
    }

    pub(super) fn is_bare(&self, cell: Cell) -> bool {
        self.is_bare_at(self.extent.index(cell))
    }

    #[inline(always)]
    pub(super) fn is_bare_at(&self, index: usize) -> bool {
        self.calendar.get(index).is_none_or(|&day| day == NO_DAY)
    }

    /// Where the plant on `cell` is in the table of plants.
    #[inline(always)]
    pub(super) fn row(&self, cell: Cell) -> Option<usize> {
        self.beds.get(self.extent.index(cell)).filter(|bed| bed.row != BARE.row).map(|bed| bed.row as usize)
    }

    /// The row of every plant, after its place in [`Extent::cells`], in that order.
    pub(super) fn all(&self) -> impl Iterator<Item = (usize, usize)> {
        let beds = self.beds.iter().enumerate();
        beds.filter(|(_, bed)| bed.row != BARE.row).map(|(index, bed)| (index, bed.row as usize))
    }

    pub(super) fn count(&self, flavour: Flavour) -> u32 {
        self.counts[flavour as usize]
    }

    pub(super) fn growth(&self) -> Energy {
        self.growth
    }

    /// Puts a plant on a bare cell. The caller books its energy.
    #[inline(always)]
    pub(super) fn sow(&mut self, table: &mut Table, commands: &mut Commands, cell: Cell, plant: Plant) {
        debug_assert!(self.is_bare(cell));
        if self.beds.is_empty() {
            (self.beds, self.calendar) = (vec![BARE; self.extent.area()], vec![NO_DAY; self.extent.area()]);
        }
        let row = self.spare_rows.pop().unwrap_or(self.rows);
        if row == self.rows {
            commands.spawn((Root(Some(cell)), plant));
            self.rows += 1;
        } else {
            (table.roots[row as usize], table.plants[row as usize]) = (Root(Some(cell)), plant);
        }
        self.beds[self.extent.index(cell)].row = row;
        self.counts[plant.flavour as usize] += 1;
        self.growth += plant.growth();
        self.note(cell, plant);
    }

    /// Turns the plant on `cell` into `new`, of the same flavour. The caller books the difference.
    #[inline(always)]
    pub(super) fn change(&mut self, cell: Cell, plant: &mut Plant, new: Plant) {
        self.growth += new.growth() - plant.growth();
        *plant = new;
        self.note(cell, new);
    }

    /// Removes the plant on `cell`, and gives it as it was at its last event. The caller books its energy.
    #[inline(always)]
    pub(super) fn uproot(&mut self, table: &mut Table, cell: Cell) -> Option<Plant> {
        let (index, row) = (self.extent.index(cell), self.row(cell)?);
        let plant = table.plants[row];
        (self.beds[index], self.calendar[index], table.roots[row]) = (BARE, NO_DAY, Root(None));
        self.spare_rows.push(row as u32);
        self.counts[plant.flavour as usize] -= 1;
        self.growth -= plant.growth();
        Some(plant)
    }

    /// The cell and row of each plant that seeds or dies now, in the order of [`Extent::cells`].
    pub(super) fn due(&self, plants: &[Plant], now: Cycle) -> Vec<(Cell, u32)> {
        // A pass for each look, so that the waits for memory overlap.
        let mut due = Vec::with_capacity(self.calendar.len() / 64);
        for index in memchr::memchr_iter(day(now), &self.calendar) {
            prefetch(&self.beds[index]);
            due.push((self.extent.cell(index), 0));
        }
        for (cell, row) in &mut due {
            *row = self.beds[self.extent.index(*cell)].row;
            prefetch(&plants[*row as usize].age);
        }
        due.retain(|&(_, row)| plants[row as usize].at(now).is_due(&self.rules));
        due
    }

    #[inline(always)]
    fn note(&mut self, cell: Cell, plant: Plant) {
        const OVER_ANY_LIFESPAN: u64 = 1 << 30;
        let (index, never) = (self.extent.index(cell), plant.as_of.plus(OVER_ANY_LIFESPAN));
        self.beds[index].edible_from = plant.reaches(self.rules.edible).min(never).0 as u32;
        self.calendar[index] = day(plant.next_event(&self.rules));
    }

    /// Checks that the index agrees with the entities, and that no event was missed.
    pub(super) fn check(&self, world: &World) -> Checked {
        let (now, (roots, plants)) = (world.resource::<Now>().cycle, table::columns(world));
        let (mut counts, mut growth) = ([0; Flavour::ALL.len()], Energy::ZERO);
        for (row, (&Root(cell), plant)) in roots.iter().zip(plants).enumerate() {
            let Some(cell) = cell else { continue };
            counts[plant.flavour as usize] += 1;
            growth += plant.growth();
            let (edible, next) = (plant.at(now).energy >= self.rules.edible, plant.next_event(&self.rules));
            let indexed = (self.row(cell), self.is_edible(cell, now)) == (Some(row), edible)
                && self.calendar[self.extent.index(cell)] == day(next);
            ensure!(indexed, "the meadow misdescribes the Stuff on {cell}");
            ensure!(next > now, "the Stuff on {cell} missed its time to seed or die");
        }
        let living = counts.iter().sum::<u32>() as usize;
        let agrees = (counts, growth) == (self.counts, self.growth)
            && self.all().count() == living
            && [living + self.spare_rows.len(), self.rows as usize] == [roots.len(); 2];
        ensure!(agrees, "the meadow's totals have drifted from its plants");
        Ok(())
    }
}
