//! A bit for each cell with food or an organism, so that a search takes in a row of cells at once.

use crate::world::Contents;

/// What a search of the grid is for: a bit for each plane of [`Marks`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sought(u8);

impl Sought {
    pub(crate) const FOOD: Self = Self(1 << Plane::Food as u8);
    /// Organisms that stand on one cell.
    pub(crate) const STANDING: Self = Self(1 << Plane::Standing as u8);
    pub(crate) const ORGANISMS: Self = Self(Self::STANDING.0 | 1 << Plane::Stamped as u8);
    pub(crate) const EVERY_CELL: Self = Self(u8::MAX);
}

#[derive(Clone, Copy)]
pub(in crate::world) enum Plane {
    Food,
    Standing,
    /// The footprints of larger bodies.
    Stamped,
}

impl Plane {
    /// That of what is placed on a cell, if it has one.
    #[inline(always)]
    pub(in crate::world) fn of(contents: Contents) -> Option<Self> {
        match contents {
            Contents::Organism(_) => Some(Self::Standing),
            Contents::Food => Some(Self::Food),
            _ => None,
        }
    }
}

#[derive(PartialEq)]
pub(in crate::world) struct Marks([Vec<u8>; 3]);

impl Marks {
    /// The cells that [`Self::run`] can tell of.
    pub(super) const RUN: i32 = 56;

    /// Of cells that have no footprints.
    pub(in crate::world) fn of(contents: &[Contents]) -> Self {
        let mut marks = Self(std::array::from_fn(|_| vec![0; contents.len() / 8 + size_of::<u64>()]));
        contents.iter().enumerate().for_each(|(index, &it)| marks.flip(index, Plane::of(it)));
        marks
    }

    /// Notes that something has come to the cell at `index`, or has left it.
    #[inline(always)]
    pub(in crate::world) fn flip(&mut self, index: usize, plane: Option<Plane>) {
        if let Some(plane) = plane {
            self.0[plane as usize][index / 8] ^= 1 << (index % 8);
        }
    }

    /// A bit for each cell from `index` on that holds what is `sought`.
    #[inline(always)]
    pub(super) fn run(&self, index: usize, sought: Sought) -> u64 {
        let of = |plane: Plane| match sought.0 >> plane as u8 & 1 {
            0 => 0,
            _ => self.0[plane as usize][index / 8..].first_chunk().copied().map_or(0, u64::from_le_bytes),
        };
        match sought {
            Sought::EVERY_CELL => u64::MAX,
            _ => (of(Plane::Food) | of(Plane::Standing) | of(Plane::Stamped)) >> (index % 8),
        }
    }
}
