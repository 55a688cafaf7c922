//! Places and directions on the grid. East is +x and north is +y.

use std::fmt;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

/// A square of the grid. It covers `x..x + 1` and `y..y + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// From the west edge.
    pub x: u16,
    /// From the south edge.
    pub y: u16,
}

impl Cell {
    /// For a way that crosses no edge.
    #[inline(always)]
    pub(crate) fn shifted(self, [east, north]: [i32; 2]) -> Self {
        Self { x: self.x.wrapping_add_signed(east as i16), y: self.y.wrapping_add_signed(north as i16) }
    }

    /// Its middle, in cells.
    pub fn centre(self) -> [f32; 2] {
        [f32::from(self.x) + 0.5, f32::from(self.y) + 0.5]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The way that something on the grid faces.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heading {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Heading {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    pub const CARDINAL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Turned clockwise by eighths of a circle.
    pub fn turned(self, eighths: i32) -> Self {
        // Unlike a look in `ALL`, this compiles to the sum alone.
        match (self as i32 + eighths) & 7 {
            0 => Self::North,
            1 => Self::NorthEast,
            2 => Self::East,
            3 => Self::SouthEast,
            4 => Self::South,
            5 => Self::SouthWest,
            6 => Self::West,
            _ => Self::NorthWest,
        }
    }

    /// A quarter turn to the left.
    pub fn left(self) -> Self {
        self.turned(-2)
    }

    /// A quarter turn to the right.
    pub fn right(self) -> Self {
        self.turned(2)
    }

    /// The change in x and y of one step.
    pub fn offset(self) -> [i32; 2] {
        // A constant would be copied to the stack for each look.
        static OFFSETS: [[i32; 2]; 8] =
            [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];
        OFFSETS[self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }
}

/// The size of a grid, whose edges join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// In cells.
    pub width: u16,
    /// In cells.
    pub height: u16,
}

impl Extent {
    /// How many cells it has.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether `cell` is inside it.
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The place of `cell` in [`Self::cells`].
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell { x: (index % width) as u16, y: (index / width) as u16 }
    }

    /// Row by row from the south-west corner.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The cell at any coordinates, wrapped into the grid.
    pub fn wrap(self, x: i32, y: i32) -> Cell {
        let wrap = |at: i32, size: u16| {
            let size = i32::from(size);
            // Nearly every step stays inside, and a division is slow.
            (if (0..size).contains(&at) { at } else { at.rem_euclid(size) }) as u16
        };
        Cell { x: wrap(x, self.width), y: wrap(y, self.height) }
    }

    /// The next cell from `cell` toward `heading`.
    #[inline(always)]
    pub(crate) fn step(self, cell: Cell, heading: Heading) -> Cell {
        let [dx, dy] = heading.offset();
        let along = |at: u16, step: i32, size: u16| match i32::from(at) + step {
            -1 => size - 1,
            next if next == i32::from(size) => 0,
            next => next as u16,
        };
        Cell { x: along(cell.x, dx, self.width), y: along(cell.y, dy, self.height) }
    }

    /// The places in [`Self::cells`] of the next cells, in the order of [`Heading::CARDINAL`].
    #[inline(always)]
    pub(crate) fn sides(self, cell: Cell) -> [usize; 4] {
        let (own, width, area) = (self.index(cell), usize::from(self.width), self.area());
        [
            own + width - if cell.y + 1 == self.height { area } else { 0 },
            own + 1 - if cell.x + 1 == self.width { width } else { 0 },
            own + if cell.y == 0 { area } else { 0 } - width,
            own + if cell.x == 0 { width } else { 0 } - 1,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_wraps_at_every_edge() {
        let extent = Extent { width: 5, height: 3 };
        assert_eq!(extent.step(Cell { x: 0, y: 0 }, Heading::SouthWest), Cell { x: 4, y: 2 });
        assert_eq!(extent.step(Cell { x: 4, y: 2 }, Heading::NorthEast), Cell { x: 0, y: 0 });
    }
}
