//! The index from cells to Stuff, and the calendar of when each plant next needs attention. Only
//! this module sows, changes and removes plants.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Flavour, StuffSettings, plant::Plant};
use crate::{
    Cycle, Energy, Settings,
    check::{Checked, ensure},
    cycle::Now,
    habitat::Habitat,
    plugin::check_each,
    world::{Cell, Extent},
};

/// The cell that a plant grows on.
#[derive(Component)]
pub(super) struct Root(pub(super) Cell);

#[derive(Resource)]
pub(crate) struct Meadow {
    extent: Extent,
    /// By cell. Empty until the first plant is sown.
    plants: Vec<Option<Entity>>,
    /// By cell, when its Stuff becomes worth grazing. It is all that senses read.
    edible_from: Vec<Cycle>,
    /// By cell, when its Stuff seeds or dies.
    next_event: Vec<Cycle>,
    /// The same by cycle. A plant that is grazed or removed leaves its old entry behind.
    calendar: BTreeMap<Cycle, Vec<Cell>>,
    counts: [u32; Flavour::ALL.len()],
    /// What all plants together gain each cycle.
    growth: Energy,
}

const NEVER: Cycle = Cycle(u64::MAX);

impl Meadow {
    pub(super) fn new(extent: Extent) -> Self {
        Self {
            extent,
            plants: Vec::new(),
            edible_from: Vec::new(),
            next_event: Vec::new(),
            calendar: BTreeMap::new(),
            counts: default(),
            growth: Energy::ZERO,
        }
    }

    /// Whether `cell` bears Stuff that is worth grazing.
    pub(crate) fn is_edible(&self, cell: Cell, now: Cycle) -> bool {
        self.edible_from.get(self.extent.index(cell)).is_some_and(|&from| from <= now)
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
        debug_assert!(self.plant(cell).is_none());
        if self.plants.is_empty() {
            self.plants = vec![None; self.extent.area()];
            self.edible_from = vec![NEVER; self.extent.area()];
            self.next_event = vec![NEVER; self.extent.area()];
        }
        self.plants[self.extent.index(cell)] = Some(habitat.commands.spawn((Root(cell), plant)).id());
        self.counts[plant.flavour as usize] += 1;
        self.growth += plant.growth;
        self.note(cell, plant, &habitat.settings.stuff);
    }

    /// Turns the plant on `cell` into `new`, of the same flavour. The caller books the difference.
    pub(super) fn change(&mut self, cell: Cell, plant: &mut Plant, new: Plant, settings: &StuffSettings) {
        self.growth += new.growth - plant.growth;
        *plant = new;
        self.note(cell, new, settings);
    }

    /// Removes the plant on `cell`. The caller books its energy.
    pub(super) fn uproot(&mut self, commands: &mut Commands, cell: Cell, plant: Plant) {
        let index = self.extent.index(cell);
        if let Some(entity) = self.plants[index].take() {
            commands.entity(entity).despawn();
            self.edible_from[index] = NEVER;
            self.counts[plant.flavour as usize] -= 1;
            self.growth -= plant.growth;
        }
    }

    /// The plants that seed or die now, row by row: the calendar's own order differs after a restore.
    pub(super) fn take_due(&mut self, now: Cycle) -> Vec<(Cell, Entity)> {
        let mut cells = self.calendar.remove(&now).unwrap_or_default();
        cells.retain(|&cell| self.next_event[self.extent.index(cell)] == now);
        cells.sort_unstable_by_key(|&cell| self.extent.index(cell));
        cells.dedup();
        cells.into_iter().filter_map(|cell| Some((cell, self.plant(cell)?))).collect()
    }

    fn note(&mut self, cell: Cell, plant: Plant, settings: &StuffSettings) {
        let index = self.extent.index(cell);
        self.edible_from[index] = plant.reaches(Energy::new(settings.edible_energy));
        self.next_event[index] = plant.next_event(settings);
        self.calendar.entry(self.next_event[index]).or_default().push(cell);
    }

    /// Checks that the index agrees with the entities, and that no event was missed.
    pub(super) fn check(&self, world: &World) -> Checked {
        let (settings, now) = (&world.resource::<Settings>().stuff, world.resource::<Now>().cycle);
        let (mut counts, mut growth) = ([0; Flavour::ALL.len()], Energy::ZERO);
        check_each::<(Entity, &Root, &Plant)>(world, |(entity, &Root(cell), plant)| {
            counts[plant.flavour as usize] += 1;
            growth += plant.growth;
            let edible = plant.at(now).energy >= Energy::new(settings.edible_energy);
            let indexed = self.plant(cell) == Some(entity) && self.is_edible(cell, now) == edible;
            ensure!(indexed, "the meadow misdescribes the Stuff on {cell}");
            ensure!(plant.next_event(settings) > now, "the Stuff on {cell} missed its time to seed or die");
            Ok(())
        })?;
        let agrees = (counts, growth) == (self.counts, self.growth)
            && self.all().count() == counts.iter().sum::<u32>() as usize;
        ensure!(agrees, "the meadow's totals have drifted from its plants");
        Ok(())
    }
}
