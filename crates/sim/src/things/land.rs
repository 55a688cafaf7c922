//! Where a Thing can step, and what it touches.

use super::Traits;
use crate::{
    OrganismId, Species,
    organism::Lots,
    quantities::{Cell, Heading},
    settings::Roster,
    world::{Contents, Grid, gack::Terrain},
};

/// The grid and the ground under it, as one species meets them.
#[derive(Clone, Copy)]
pub(super) struct Land<'a> {
    pub(super) grid: &'a Grid,
    pub(super) terrain: &'a Terrain,
    species: Species,
    roster: &'a Roster,
}

impl<'a> Land<'a> {
    pub(super) fn new(grid: &'a Grid, terrain: &'a Terrain, species: Species, roster: &'a Roster) -> Self {
        Self { grid, terrain, species, roster }
    }

    /// Whether a Thing on `from` could stand on `to`. One that is on ground that it does not
    /// tolerate may cross more of the same, or it could never walk out.
    #[inline(always)]
    pub(super) fn welcomes(self, from: Cell, to: Cell, traits: Traits) -> bool {
        let ground = self.terrain.at(to);
        self.grid.is_empty(to) & (traits.tolerate(ground) || ground == self.terrain.at(from))
    }

    /// The next cell, if a Thing with `traits` can step there.
    #[inline(always)]
    pub(super) fn way(self, from: Cell, heading: Heading, traits: Traits) -> Option<Cell> {
        self.grid.neighbour(from, heading).filter(|&to| self.welcomes(from, to, traits))
    }

    /// The next cell, if it holds what a Thing with the ThingTrait could eat.
    pub(super) fn prey_ahead(self, from: Cell, heading: Heading) -> Option<Cell> {
        let eats = self.roster.eats(self.species);
        self.grid.neighbour(from, heading).filter(|&cell| match self.grid.organism(cell) {
            Some(other) => eats.preys_on(other.species),
            None => eats.food && self.grid.contents(cell) == Contents::Food,
        })
    }

    /// The cells of those of its species that touch the one on `cell`.
    pub(super) fn touching(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.grid
            .neighbours_at(cell, |index| {
                self.grid.all_contents()[index] == Contents::Organism(self.species.kind())
            })
            .filter(move |&next| self.grid.organism(next).is_some_and(|it| it.species == self.species))
    }
}

/// Which way round a Thing tries things that are equally good in this cycle: 1 for clockwise, or -1.
pub(super) fn favoured_side(lots: Lots, id: OrganismId) -> i32 {
    // The high bits decide its turn, so this one is free of that.
    if lots.lot(id) >> 32 & 1 == 0 { 1 } else { -1 }
}
