//! The grid, as bodies in continuous space meet it.

use bevy::math::{IVec2, Vec2};

use super::physics::{Space, gap_squared, square};
use crate::world::{Cell, Contents, Grid};

impl Grid {
    pub(super) fn space(&self) -> Space {
        Space { size: Vec2::new(self.extent().width.into(), self.extent().height.into()) }
    }

    /// The cell of a square that may lie beyond the seam.
    pub(super) fn cell_of(&self, square: IVec2) -> Cell {
        self.extent().wrap(square.x, square.y)
    }

    pub(super) fn is_wall(&self, square: IVec2) -> bool {
        self.contents(self.cell_of(square)) == Contents::Wall
    }

    /// No wall comes this near to `point` along both axes.
    pub(super) fn open_water(&self, point: Vec2) -> f32 {
        // A cell less for where the point is in its own, and a little for rounding.
        f32::from(self.clearance(self.cell_of(square(point)))) - 1.01
    }

    /// Whether no wall lies on the straight `way` from a point.
    pub(super) fn is_clear(&self, from: Vec2, way: Vec2) -> bool {
        if way.abs().max_element() < self.open_water(from) {
            return true;
        }
        let steps = (way.abs().max_element() * 2.0) as u32 + 1;
        let mut last = square(from);
        (1..=steps).all(|step| {
            let next = square(from + way * (step as f32 / steps as f32));
            let last = std::mem::replace(&mut last, next);
            let corners = [IVec2::new(last.x, next.y), IVec2::new(next.x, last.y)];
            let pinched = || last.cmpne(next).all() && corners.iter().all(|&corner| self.is_wall(corner));
            next == last || !(self.is_wall(next) || pinched())
        })
    }

    /// Whether a hand at `point` can take from `square`. No wall fits in a gap of under a cell.
    pub(super) fn is_in_reach(&self, point: Vec2, square: IVec2, reach: f32) -> bool {
        let gap = gap_squared(point, square);
        gap < reach * reach && (gap < 1.0 || self.is_clear(point, square.as_vec2() + 0.5 - point))
    }

    /// Visits each square with `wanted` contents that comes within `reach` of a point along both axes.
    pub(super) fn around(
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
