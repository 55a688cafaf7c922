//! The index from cells to what stands on them. Only this module places, moves and removes such
//! entities, so the two cannot disagree.

use std::sync::OnceLock;

use bevy::{ecs::bundle::NoBundleEffect, prelude::*};

use super::geometry::{Clearance, Marks, Plane};
use crate::{
    Energy, Kind, OrganismId, SettingsError, Species,
    check::{Checked, ensure},
    cycle::Register,
    dice::Dice,
    quantities::{Cell, Extent},
    simd::prefetch,
    visit::check_each,
};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Grid::new(app.settings().world.extent())).add_check(check);
}

/// What stands on a cell. Only one thing can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    Empty,
    Wall,
    Food,
    Organism(Kind),
    /// Held for a birth later in the same cycle.
    Reserved,
}

/// The cell that an entity stands on.
#[derive(Component, Debug)]
pub(crate) struct Place(Cell);

impl Place {
    pub(crate) fn cell(&self) -> Cell {
        self.0
    }
}

/// What senses read of a neighbour, kept here so that deciding looks up no entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occupant {
    pub(crate) contents: Contents,
    pub(crate) size: Energy,
    pub(crate) founder: OrganismId,
    /// It means nothing for what is lifeless.
    pub(crate) species: Species,
    pub(crate) weapons: u16,
}

impl Occupant {
    pub(crate) fn lifeless(contents: Contents) -> Self {
        Self {
            contents,
            size: Energy::ZERO,
            founder: OrganismId(0),
            species: Kind::ALL[0].into(),
            weapons: 0,
        }
    }
}

#[derive(Clone, Copy)]
struct Details {
    entity: Entity,
    size: Energy,
    founder: OrganismId,
    species: Species,
    weapons: u16,
}

#[derive(Resource)]
pub(crate) struct Grid {
    extent: Extent,
    /// Apart from the details, as most senses need only this byte.
    contents: Vec<Contents>,
    marks: Marks,
    /// By cell, where its details are. So a step moves four bytes, and an empty cell takes no more.
    slots: Vec<u32>,
    details: Vec<Details>,
    free_slots: Vec<u32>,
    /// The cells that are stamped. There are none between cycles.
    footprints: Vec<u32>,
    /// Worked out when first asked for, and forgotten when a wall comes or goes.
    clearance: OnceLock<Clearance>,
}

impl Grid {
    fn new(extent: Extent) -> Self {
        let contents = vec![Contents::Empty; extent.area()];
        Self {
            extent,
            marks: Marks::of(&contents),
            contents,
            slots: vec![0; extent.area()],
            details: Vec::new(),
            free_slots: Vec::new(),
            footprints: Vec::new(),
            clearance: OnceLock::new(),
        }
    }

    pub(crate) fn extent(&self) -> Extent {
        self.extent
    }

    pub(crate) fn contents(&self, cell: Cell) -> Contents {
        self.contents[self.extent.index(cell)]
    }

    /// The contents of every cell, in the order of [`Extent::cells`].
    pub(crate) fn all_contents(&self) -> &[Contents] {
        &self.contents
    }

    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.contents(cell) == Contents::Empty
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.marks
    }

    #[inline(always)]
    pub(super) fn clearance(&self) -> &Clearance {
        self.clearance.get_or_init(|| Clearance::survey(self.extent, &self.contents))
    }

    /// The organism on `cell`, of any kind.
    pub(crate) fn organism(&self, cell: Cell) -> Option<Occupant> {
        let index = self.extent.index(cell);
        let contents = self.contents[index];
        matches!(contents, Contents::Organism(_)).then(|| {
            let Details { size, founder, species, weapons, .. } = *self.details(index);
            Occupant { contents, size, founder, species, weapons }
        })
    }

    pub(crate) fn organism_entity(&self, cell: Cell) -> Option<Entity> {
        let index = self.extent.index(cell);
        matches!(self.contents[index], Contents::Organism(_)).then(|| self.entity_at(index))
    }

    /// The entity on `cell`, if it is what the caller is looking for.
    pub(crate) fn entity(&self, cell: Cell, wanted: Contents) -> Option<Entity> {
        let index = self.extent.index(cell);
        (self.contents[index] == wanted).then(|| self.entity_at(index))
    }

    /// Every cell that holds `wanted`, row by row, with its entity.
    pub(crate) fn all(&self, wanted: Contents) -> impl Iterator<Item = (Cell, Entity)> {
        let found = self.contents.iter().enumerate().filter(move |(_, contents)| **contents == wanted);
        found.map(|(index, _)| (self.extent.cell(index), self.entity_at(index)))
    }

    /// Spawns `bundle` on a cell that is empty or was reserved for it.
    pub(crate) fn place(
        &mut self,
        commands: &mut Commands,
        cell: Cell,
        occupant: Occupant,
        bundle: impl Bundle,
    ) -> Entity {
        let index = self.extent.index(cell);
        debug_assert!(matches!(self.contents[index], Contents::Empty | Contents::Reserved));
        if occupant.contents == Contents::Wall {
            self.clearance.take();
        }
        let entity = commands.spawn((Place(cell), bundle)).id();
        self.occupy(index, entity, occupant, Plane::of(occupant.contents));
        entity
    }

    /// Spawns the organisms of a snapshot in one batch, and gives their entities in order. Room is
    /// made at once for as many as `arrivals` says that it may have.
    pub(crate) fn place_all<B: Bundle<Effect: NoBundleEffect>>(
        world: &mut World,
        arrivals: impl Iterator<Item = Result<(Cell, Occupant, B), String>>,
    ) -> Result<Vec<Entity>, String> {
        world.resource_scope(|world, mut grid: Mut<Self>| {
            let (grid, mut indices, mut outcome) = (&mut *grid, Vec::new(), Ok(()));
            let bundles = arrivals.map_while(|arrival| {
                let arrival = arrival.and_then(|arrival| grid.vacant(arrival.0).map(|()| arrival));
                let (cell, occupant, bundle) = arrival.map_err(|fault| outcome = Err(fault)).ok()?;
                indices.push(grid.extent.index(cell));
                grid.occupy(
                    grid.extent.index(cell),
                    Entity::PLACEHOLDER,
                    occupant,
                    Plane::of(occupant.contents),
                );
                Some((Place(cell), bundle))
            });
            // The batch asks for one more after its end.
            let entities: Vec<Entity> = world.spawn_batch(bundles.fuse()).collect();
            indices
                .iter()
                .zip(&entities)
                .for_each(|(&index, &entity)| grid.details_mut(index).entity = entity);
            outcome.map(|()| entities)
        })
    }

    fn entity_at(&self, index: usize) -> Entity {
        self.details(index).entity
    }

    #[inline(always)]
    fn details(&self, index: usize) -> &Details {
        &self.details[self.slots[index] as usize]
    }

    #[inline(always)]
    fn details_mut(&mut self, index: usize) -> &mut Details {
        &mut self.details[self.slots[index] as usize]
    }

    fn occupy(
        &mut self,
        index: usize,
        entity: Entity,
        Occupant { contents, size, founder, species, weapons }: Occupant,
        plane: Option<Plane>,
    ) {
        self.marks.flip(index, plane);
        let (details, slot) = (Details { entity, size, founder, species, weapons }, self.free_slots.pop());
        (self.contents[index], self.slots[index]) = (contents, slot.unwrap_or(self.details.len() as u32));
        match slot {
            Some(slot) => self.details[slot as usize] = details,
            None => self.details.push(details),
        }
    }

    /// Checks that a cell read from a snapshot can be passed to [`Self::place`].
    pub(crate) fn vacant(&self, cell: Cell) -> Checked {
        ensure!(self.extent.contains(cell), "cell {cell} is outside the world");
        ensure!(self.is_empty(cell), "two things stand on cell {cell}");
        Ok(())
    }

    /// Keeps an empty cell for something that will be placed before the cycle ends.
    pub(crate) fn reserve(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        self.contents[self.extent.index(cell)] = Contents::Reserved;
    }

    /// Shows an organism that has no [`Place`] on `cell`, if that is empty, until [`Self::lift`].
    pub(crate) fn stamp(&mut self, cell: Cell, entity: Entity, occupant: Occupant) {
        let index = self.extent.index(cell);
        if self.contents[index] == Contents::Empty {
            self.occupy(index, entity, occupant, Some(Plane::Stamped));
            self.footprints.push(index as u32);
        }
    }

    /// Empties every stamped cell.
    pub(crate) fn lift(&mut self) {
        for index in self.footprints.drain(..) {
            self.contents[index as usize] = Contents::Empty;
            self.marks.flip(index as usize, Some(Plane::Stamped));
            self.free_slots.push(self.slots[index as usize]);
        }
    }

    /// Brings what is known of `cell` into the cache, for a turn that is about to be taken there.
    #[inline(always)]
    pub(crate) fn approach(&self, cell: Cell) {
        prefetch(&self.slots[self.extent.index(cell)]);
    }

    /// Moves an organism to an empty cell.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, place: &mut Place, to: Cell) {
        debug_assert!(self.is_empty(to));
        let (old, new) = (self.extent.index(place.0), self.extent.index(to));
        debug_assert!(matches!(self.contents[old], Contents::Organism(_)));
        self.contents[new] = std::mem::replace(&mut self.contents[old], Contents::Empty);
        self.marks.flip(old, Some(Plane::Standing));
        self.marks.flip(new, Some(Plane::Standing));
        self.slots[new] = self.slots[old];
        place.0 = to;
    }

    /// Tells neighbours' senses that the organism on `cell` has grown.
    pub(crate) fn resize(&mut self, cell: Cell, size: Energy) {
        self.details_mut(self.extent.index(cell)).size = size;
    }

    /// Tells them that it has gained or lost weapons.
    pub(crate) fn arm(&mut self, cell: Cell, weapons: u16) {
        self.details_mut(self.extent.index(cell)).weapons = weapons;
    }

    /// Despawns what stands on `cell`.
    pub(crate) fn remove(&mut self, commands: &mut Commands, cell: Cell) {
        let index = self.extent.index(cell);
        debug_assert!(!matches!(self.contents[index], Contents::Empty | Contents::Reserved));
        self.marks.flip(index, Plane::of(self.contents[index]));
        self.free_slots.push(self.slots[index]);
        if std::mem::replace(&mut self.contents[index], Contents::Empty) == Contents::Wall {
            self.clearance.take();
        }
        commands.entity(self.entity_at(index)).despawn();
    }

    /// Any empty cell with equal odds, if there is one.
    pub(crate) fn random_empty_cell(&self, dice: &mut Dice) -> Option<Cell> {
        const GUESSES: usize = 16;
        let mut guesses = (0..GUESSES).map(|_| self.extent.cell(dice.below(self.extent.area())));
        guesses.find(|&cell| self.is_empty(cell)).or_else(|| {
            let chosen = dice.below(self.all(Contents::Empty).count());
            self.all(Contents::Empty).nth(chosen).map(|(cell, _)| cell)
        })
    }

    /// Draws `count` different empty cells that are `suitable`, or blames the setting `key`.
    pub(crate) fn scatter(
        &self,
        key: &str,
        count: u32,
        dice: &mut Dice,
        suitable: impl Fn(Cell) -> bool,
    ) -> Result<Vec<Cell>, SettingsError> {
        let count = count as usize;
        if count == 0 {
            return Ok(Vec::new());
        }
        let mut cells: Vec<Cell> =
            self.extent.cells().filter(|&cell| self.is_empty(cell) && suitable(cell)).collect();
        if cells.len() < count {
            let cause = format!("{count} need a cell each, but only {} are free for them", cells.len());
            return Err(SettingsError::new(key, cause));
        }
        for drawn in 0..count {
            let chosen = drawn + dice.below(cells.len() - drawn);
            cells.swap(drawn, chosen);
        }
        cells.truncate(count);
        Ok(cells)
    }
}

fn check(world: &World) -> Checked {
    let grid = world.resource::<Grid>();
    let mut placed = 0;
    check_each::<(Entity, &Place)>(world, |(entity, &Place(cell))| {
        placed += 1;
        let indexed = !grid.is_empty(cell) && grid.entity_at(grid.extent.index(cell)) == entity;
        ensure!(indexed, "the grid does not know of what stands on {cell}");
        Ok(())
    })?;
    let filled = grid.contents.iter().filter(|&&contents| contents != Contents::Empty).count();
    ensure!(filled == placed, "the grid has {filled} cells filled, but {placed} entities stand on it");
    ensure!(grid.details.len() == placed + grid.free_slots.len(), "the grid has lost track of a slot");
    ensure!(grid.marks == Marks::of(&grid.contents), "the grid's marks are not those of its cells");
    Ok(())
}
