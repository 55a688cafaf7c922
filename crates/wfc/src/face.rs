//! The square grid: its cells, the four directions and quarter turns.

/// A side of a cell, and so also the direction in which a part faces. North is +y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    North,
    East,
    South,
    West,
}

impl Face {
    /// Clockwise from north, which is the order of every array of four in this crate.
    pub const ALL: [Face; 4] = [Face::North, Face::East, Face::South, Face::West];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self.index()]
    }

    pub const fn opposite(self) -> Face {
        self.turned(Face::South)
    }

    /// With east and west swapped.
    pub const fn mirrored(self) -> Face {
        Face::ALL[(4 - self.index()) % 4]
    }

    /// Where this face of a part points once the part faces `facing`.
    pub const fn turned(self, facing: Face) -> Face {
        Face::ALL[(self.index() + facing.index()) % 4]
    }

    /// Which of its own faces a part that faces `facing` shows in this direction.
    pub(crate) const fn unturned(self, facing: Face) -> Face {
        Face::ALL[(self.index() + 4 - facing.index()) % 4]
    }
}

/// Which faces of a part are open: north, east, south, west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Faces(pub [bool; 4]);

impl Faces {
    pub const ALL: Faces = Faces([true; 4]);

    pub const fn of(open: &[Face]) -> Faces {
        let mut faces = [false; 4];
        let mut next = 0;
        while next < open.len() {
            faces[open[next].index()] = true;
            next += 1;
        }
        Faces(faces)
    }

    pub const fn is_open(self, face: Face) -> bool {
        self.0[face.index()]
    }

    /// The open directions once the part faces `facing`.
    pub fn turned(self, facing: Face) -> Faces {
        Faces(Face::ALL.map(|side| self.is_open(side.unturned(facing))))
    }

    pub fn open(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().filter(move |&face| self.is_open(face))
    }
}

/// A cell of the grid, counted from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub x: i16,
    pub y: i16,
}

impl Spot {
    pub const ORIGIN: Spot = Spot { x: 0, y: 0 };

    pub const fn beside(self, side: Face) -> Spot {
        let (dx, dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side.index()];
        Spot { x: self.x + dx, y: self.y + dy }
    }

    /// Whether the cell's centre is no farther than `radius` from the root's.
    pub const fn is_within(self, radius: u8) -> bool {
        let (x, y, radius) = (self.x as i64, self.y as i64, radius as i64);
        x * x + y * y <= radius * radius
    }
}
