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
            // Each run of squares between seams is one slice.
            let mut x = low.x;
            while x <= high.x {
                let first = self.cell_of(IVec2::new(x, y));
                let length = (high.x + 1 - x).min(width - i32::from(first.x));
                let run = &self.all_contents()[self.extent().index(first)..][..length as usize];
                for (x, &contents) in (x..).zip(run) {
                    if wanted(contents) {
                        visit(IVec2::new(x, y));
                    }
                }
                x += length;
            }
        }
    }
}
