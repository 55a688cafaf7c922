//! Where a Thing can step, what it touches and what its eye takes in.

use super::{KIND, Traits};
use crate::{
    OrganismId, Species,
    organism::{Lots, Roster},
    settings::Eats,
    world::{Cell, Contents, Grid, Heading, gack::Terrain},
};

/// The grid and the ground under it, as one species meets them.
#[derive(Clone, Copy)]
pub(super) struct Land<'a> {
    pub(super) grid: &'a Grid,
    pub(super) terrain: &'a Terrain,
    species: Species,
    eats: Eats,
}

impl<'a> Land<'a> {
    pub(super) fn new(grid: &'a Grid, terrain: &'a Terrain, species: Species, roster: &Roster) -> Self {
        Self { grid, terrain, species, eats: roster.eats(species) }
    }

    /// Whether a Thing on `from` could stand on `to`. One that is on ground that it does not
    /// tolerate may cross more of the same, or it could never walk out.
    pub(super) fn welcomes(self, from: Cell, to: Cell, traits: Traits) -> bool {
        let ground = self.terrain.at(to);
        self.grid.is_empty(to) && (traits.tolerate(ground) || ground == self.terrain.at(from))
    }

    /// The next cell, if a Thing with `traits` can step there.
    pub(super) fn way(self, from: Cell, heading: Heading, traits: Traits) -> Option<Cell> {
        self.grid.neighbour(from, heading).filter(|&to| self.welcomes(from, to, traits))
    }

    /// Whether `cell` holds another Thing than the one on `own`, which its sight can wrap onto in a tiny world.
    pub(super) fn holds_other(self, cell: Cell, own: Cell) -> bool {
        self.grid.contents(cell) == Contents::Organism(KIND) && cell != own
    }

    /// Whether `cell` holds what the Thing on `own` could eat, if it had the ThingTrait.
    pub(super) fn holds_prey(self, cell: Cell, own: Cell) -> bool {
        match self.grid.organism(cell) {
            Some(other) => self.eats.preys_on(other.species) && cell != own,
            None => self.eats.food && self.grid.contents(cell) == Contents::Food,
        }
    }

    pub(super) fn prey_ahead(self, from: Cell, heading: Heading) -> Option<Cell> {
        self.grid.neighbour(from, heading).filter(|&cell| self.holds_prey(cell, from))
    }

    /// The cell of the Thing directly ahead.
    pub(super) fn thing_ahead(self, from: Cell, heading: Heading) -> Option<Cell> {
        self.grid.neighbour(from, heading).filter(|&cell| self.holds_other(cell, from))
    }

    /// The cells of those of its species that touch the one on `cell`.
    pub(super) fn touching(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.grid
            .neighbours(cell)
            .filter(move |&next| self.grid.organism(next).is_some_and(|it| it.species == self.species))
    }

    /// The way to turn toward the nearest `wanted` cell in the 90° cone ahead. Walls block the view.
    ///
    /// Every cell of the cone lies some steps at 45° and then some straight on, whether the eye
    /// faces along the grid or across it. Of equally near cells the straightest wins, then `side`.
    pub(super) fn spot(self, eye: Eye, wanted: impl Fn(Cell) -> bool) -> Option<Heading> {
        let Eye { cell, heading, depth, side } = eye;
        for distance in 1..=depth {
            for slant in 0..=distance {
                let turns: &[i32] = if slant == 0 { &[0] } else { &[side, -side] };
                for &turn in turns {
                    let toward = heading.turned(turn);
                    let seen = (0..distance).try_fold(cell, |at, step| {
                        self.grid.neighbour(at, if step < slant { toward } else { heading })
                    });
                    if seen.is_some_and(&wanted) {
                        return Some(toward);
                    }
                }
            }
        }
        None
    }
}

/// Which way round a Thing tries things that are equally good in this cycle: 1 for clockwise, or -1.
pub(super) fn favoured_side(lots: Lots, id: OrganismId) -> i32 {
    // The high bits decide its turn, so this one is free of that.
    if lots.lot(id) >> 32 & 1 == 0 { 1 } else { -1 }
}

/// Where a Thing looks from.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub(super) cell: Cell,
    pub(super) heading: Heading,
    pub(super) depth: u32,
    /// 1 to look right before left, or -1.
    pub(super) side: i32,
}
