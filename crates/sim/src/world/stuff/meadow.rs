//! The index from cells to Stuff, and the calendar of when each plant next needs attention. Only
//! this module sows, changes and removes plants.

use bevy::prelude::*;

use super::{
    Flavour,
    plant::{Plant, Rules},
};
use crate::{
    Cycle, Energy,
    check::{Checked, ensure},
    cycle::Now,
    quantities::{Cell, Extent},
    settings::StuffSettings,
    visit::check_each,
    world::habitat::Habitat,
};

/// The cell that a plant grows on.
#[derive(Component)]
pub(super) struct Root(pub(super) Cell);

#[derive(Resource)]
pub(crate) struct Meadow {
    extent: Extent,
    pub(super) rules: Rules,
    /// The last cycle in which a plant began, and how fast its season lets plants grow.
    season: (Cycle, f64),
    /// By cell. Empty until the first plant is sown.
    plants: Vec<Option<Entity>>,
    /// By cell, when its Stuff becomes worth grazing. It is all that senses read.
    edible_from: Vec<Cycle>,
    /// By cell, when its Stuff seeds or dies.
    next_event: Vec<Cycle>,
    /// The places of those cells, by [`day`]. A plant that is grazed or removed leaves its old entry behind.
    calendar: Vec<Vec<u32>>,
    counts: [u32; Flavour::ALL.len()],
    /// What all plants together gain each cycle.
    growth: Energy,
}

const NEVER: Cycle = Cycle(u64::MAX);
const DAYS: usize = 256;

/// The calendar goes round, so an event far ahead is passed over until its year comes.
fn day(cycle: Cycle) -> usize {
    (cycle.0 % DAYS as u64) as usize
}

impl Meadow {
    pub(super) fn new(extent: Extent, settings: &StuffSettings) -> Self {
        Self {
            extent,
            rules: Rules::new(settings),
            season: (NEVER, 1.0),
            plants: Vec::new(),
            edible_from: Vec::new(),
            next_event: Vec::new(),
            calendar: Vec::new(),
            counts: default(),
            growth: Energy::ZERO,
        }
    }

    /// Whether `cell` bears Stuff that is worth grazing.
    pub(crate) fn is_edible(&self, cell: Cell, now: Cycle) -> bool {
        self.is_edible_at(self.extent.index(cell), now)
    }

    #[inline(always)]
    pub(crate) fn is_edible_at(&self, index: usize, now: Cycle) -> bool {
        self.edible_from.get(index).is_some_and(|&from| from <= now)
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
        if vigour == 1.0 { plant } else { Plant { growth: plant.growth.times(vigour), ..plant } }
    }

    pub(super) fn seedling(&mut self, flavour: Flavour, cell: Cell, habitat: &Habitat) -> Plant {
        self.young(flavour, self.rules.seed_energy, cell, habitat)
    }

    pub(super) fn fits_in_the_cache(&self) -> bool {
        self.extent.fits_in_the_cache()
    }

    /// Reads what is known of `cell`, to bring it into the cache.
    pub(super) fn touch(&self, cell: Cell) -> u64 {
        let index = self.extent.index(cell);
        self.next_event.get(index).zip(self.edible_from.get(index)).map_or(0, |(next, from)| next.0 ^ from.0)
    }

    pub(super) fn plant(&self, cell: Cell) -> Option<Entity> {
        *self.plants.get(self.extent.index(cell))?
    }

    /// Every plant, with its place in [`Extent::cells`], in that order.
    pub(super) fn all(&self) -> impl Iterator<Item = (usize, Entity)> {
        self.plants.iter().enumerate().filter_map(|(index, plant)| Some((index, (*plant)?)))
    }

    pub(super) fn count(&self, flavour: Flavour) -> u32 {
        self.counts[flavour as usize]
    }

    pub(super) fn growth(&self) -> Energy {
        self.growth
    }

    /// Puts a plant on a bare cell. The caller books its energy.
    pub(super) fn sow(&mut self, habitat: &mut Habitat, cell: Cell, plant: Plant) {
        let entity = habitat.commands.spawn((Root(cell), plant)).id();
        self.enrol(entity, cell, plant);
    }

    /// The same for an `entity` that has its components already.
    pub(super) fn enrol(&mut self, entity: Entity, cell: Cell, plant: Plant) {
        debug_assert!(self.plant(cell).is_none());
        if self.plants.is_empty() {
            self.plants = vec![None; self.extent.area()];
            self.edible_from = vec![NEVER; self.extent.area()];
            self.next_event = vec![NEVER; self.extent.area()];
            self.calendar = vec![Vec::new(); DAYS];
        }
        self.plants[self.extent.index(cell)] = Some(entity);
        self.counts[plant.flavour as usize] += 1;
        self.growth += plant.growth;
        self.note(cell, plant);
    }

    /// Turns the plant on `cell` into `new`, of the same flavour. The caller books the difference.
    #[inline(always)]
    pub(super) fn change(&mut self, cell: Cell, plant: &mut Plant, new: Plant) {
        self.growth += new.growth - plant.growth;
        *plant = new;
        self.note(cell, new);
    }

    /// Forgets the plant on `cell`. The caller books its energy, and despawns it or sows it again.
    pub(super) fn uproot(&mut self, cell: Cell, plant: Plant) -> Option<Entity> {
        let index = self.extent.index(cell);
        let entity = self.plants[index].take()?;
        (self.edible_from[index], self.next_event[index]) = (NEVER, NEVER);
        self.counts[plant.flavour as usize] -= 1;
        self.growth -= plant.growth;
        Some(entity)
    }

    /// The plants that seed or die now, row by row: the calendar's own order differs after a restore.
    pub(super) fn take_due(&mut self, now: Cycle) -> Vec<(Cell, Entity)> {
        let Some(entries) = self.calendar.get_mut(day(now)) else { return Vec::new() };
        // With no branch, as about half of the entries are stale.
        let mut kept = 0;
        for at in 0..entries.len() {
            entries[kept] = entries[at];
            kept += usize::from(day(self.next_event[entries[at] as usize]) == day(now));
        }
        entries.truncate(kept);
        entries.sort_unstable();
        entries.dedup();
        let mut due = Vec::with_capacity(entries.len());
        entries.retain(|&index| {
            let (next, plant) = (self.next_event[index as usize], self.plants[index as usize]);
            due.extend(plant.filter(|_| next == now).map(|plant| (self.extent.cell(index as usize), plant)));
            next > now && plant.is_some()
        });
        due
    }

    #[inline(always)]
    fn note(&mut self, cell: Cell, plant: Plant) {
        let index = self.extent.index(cell);
        self.edible_from[index] = plant.reaches(self.rules.edible);
        self.next_event[index] = plant.next_event(&self.rules);
        self.calendar[day(self.next_event[index])].push(index as u32);
    }

    /// Checks that the index agrees with the entities, and that no event was missed.
    pub(super) fn check(&self, world: &World) -> Checked {
        let now = world.resource::<Now>().cycle;
        let (mut counts, mut growth) = ([0; Flavour::ALL.len()], Energy::ZERO);
        check_each::<(Entity, &Root, &Plant)>(world, |(entity, &Root(cell), plant)| {
            counts[plant.flavour as usize] += 1;
            growth += plant.growth;
            let edible = plant.at(now).energy >= self.rules.edible;
            let indexed = self.plant(cell) == Some(entity) && self.is_edible(cell, now) == edible;
            ensure!(indexed, "the meadow misdescribes the Stuff on {cell}");
            ensure!(
                plant.next_event(&self.rules) > now,
                "the Stuff on {cell} missed its time to seed or die"
            );
            Ok(())
        })?;
        let agrees = (counts, growth) == (self.counts, self.growth)
            && self.all().count() == counts.iter().sum::<u32>() as usize;
        ensure!(agrees, "the meadow's totals have drifted from its plants");
        Ok(())
    }
}
