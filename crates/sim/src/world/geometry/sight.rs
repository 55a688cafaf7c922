//! What can be seen and reached on the grid from a point in continuous space.

use bevy::math::{IVec2, Vec2};

use super::{Space, gap_squared, square};
use crate::world::{Cell, Contents, Grid};

impl Grid {
    pub(crate) fn space(&self) -> Space {
        let size = Vec2::new(self.extent().width.into(), self.extent().height.into());
        Space { size, wraps: self.clearance().wraps }
    }

    /// The cell of a square that may lie beyond the seam.
    pub(crate) fn cell_of(&self, square: IVec2) -> Cell {
        self.extent().wrap(square.x, square.y)
    }

    pub(crate) fn cell_at(&self, point: Vec2) -> Cell {
        self.cell_of(square(point))
    }

    pub(crate) fn is_wall(&self, square: IVec2) -> bool {
        self.contents(self.cell_of(square)) == Contents::Wall
    }

    /// No wall comes this near to `point` along both axes.
    pub(crate) fn open_water(&self, point: Vec2) -> f32 {
        // A cell less for where the point is in its own, and a little for rounding.
        f32::from(self.clearance().steps[self.extent().index(self.cell_at(point))]) - 1.01
    }

    /// Whether no wall lies on the straight `way` from a point.
    pub(crate) fn is_clear(&self, from: Vec2, way: Vec2) -> bool {
        let (length, open) = (way.abs().max_element(), self.open_water(from));
        length < open
            || (open > 0.0 && length < open + self.open_water(from + way))
            || is_clear(from, way, |square| self.is_wall(square))
    }

    /// Whether a hand at `point` can take from `square`.
    pub(crate) fn is_in_reach(&self, point: Vec2, square: IVec2, reach: f32) -> bool {
        gap_squared(point, square) < reach * reach && self.is_clear(point, square.as_vec2() + 0.5 - point)
    }

    /// Visits each other cell with `wanted` contents that is within `range` of `from` and not behind a wall, with the way to it.
    #[inline]
    pub(crate) fn in_sight(
        &self,
        from: Cell,
        range: f32,
        wanted: impl Fn(Contents) -> bool,
        mut visit: impl FnMut(Cell, Vec2),
    ) {
        let centre = Vec2::from(from.centre());
        self.around(centre, range, wanted, |square| {
            let (cell, way) = (self.cell_of(square), square.as_vec2() + 0.5 - centre);
            if cell != from && way.length_squared() <= range * (range + 1.0) && self.is_clear(centre, way) {
                visit(cell, way);
            }
        });
    }

    /// Visits each square with `wanted` contents that comes within `reach` of a point along both axes.
    pub(crate) fn around(
        &self,
        point: Vec2,
        reach: f32,
        wanted: impl Fn(Contents) -> bool,
        mut visit: impl FnMut(IVec2),
    ) {
        let (low, high) = (square(point - reach), square(point + reach));
        let width = i32::from(self.extent().width);
        for y in low.y..high.y + 1 {
            let mut x = low.x;
            while x <= high.x {
                let first = self.cell_of(IVec2::new(x, y));
                let length = (high.x + 1 - x).min(width - i32::from(first.x)).min(RUN as i32);
                let mut found =
                    find(&self.all_contents()[self.extent().index(first)..], &wanted) & ((1 << length) - 1);
                while found != 0 {
                    visit(IVec2::new(x + found.trailing_zeros() as i32, y));
                    found &= found - 1;
                }
                x += length;
            }
        }
    }
}

/// Whether the straight `way` from a point enters no wall, and passes no crack between two.
pub(crate) fn is_clear(from: Vec2, way: Vec2, is_wall: impl Fn(IVec2) -> bool) -> bool {
    let steps = (way.abs().max_element() * 2.0) as u32 + 1;
    let mut last = square(from);
    (1..=steps).all(|step| {
        let next = square(from + way * (step as f32 / steps as f32));
        let last = std::mem::replace(&mut last, next);
        let corners = [IVec2::new(last.x, next.y), IVec2::new(next.x, last.y)];
        let pinched = || last.cmpne(next).all() && corners.into_iter().all(&is_wall);
        next == last || !(is_wall(next) || pinched())
    })
}

/// The cells that are looked at in one go.
const RUN: usize = 16;

/// A bit for each of the first cells that is `wanted`.
#[inline(always)]
fn find(cells: &[Contents], wanted: impl Fn(Contents) -> bool) -> u32 {
    let Some(run) = cells.first_chunk::<RUN>() else {
        return cells.iter().rfold(0, |bits, &it| bits << 1 | u32::from(wanted(it)));
    };
    let mut bytes = [[0_u8; 8]; 2];
    for (byte, &it) in bytes.as_flattened_mut().iter_mut().zip(run) {
        *byte = u8::from(wanted(it));
    }
    // Only on their way to memory are they compared as one vector.
    let bytes = std::hint::black_box(&bytes);
    // The product gathers the low bit of each byte in its top byte.
    let bits = |half: [u8; 8]| (u64::from_le_bytes(half).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    bits(bytes[0]) | bits(bytes[1]) << 8
}
