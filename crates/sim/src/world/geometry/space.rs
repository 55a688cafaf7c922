//! Continuous space over the grid.

use bevy::math::{BVec2, IVec2, Vec2};

/// The world's extent. Cell (x, y) is the square from (x, y) to (x + 1, y + 1).
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    pub size: Vec2,
    /// Whether there is a way around the world along each axis. A wall along the whole seam ends it.
    pub wraps: BVec2,
}

impl Space {
    /// What to add to `to` to get its copy nearest to `from`: zero, unless the seam is between.
    pub fn seam_shift(self, from: Vec2, to: Vec2) -> Vec2 {
        let along = |gap: f32, size: f32| match gap {
            gap if gap > size / 2.0 => -size,
            gap if gap < -size / 2.0 => size,
            _ => 0.0,
        };
        let shift = Vec2::new(along(to.x - from.x, self.size.x), along(to.y - from.y, self.size.y));
        Vec2::select(self.wraps, shift, Vec2::ZERO)
    }

    /// The shortest way from one point to another.
    pub fn between(self, from: Vec2, to: Vec2) -> Vec2 {
        to - from + self.seam_shift(from, to)
    }

    /// The same point, inside the world.
    pub fn fold(self, point: Vec2) -> Vec2 {
        let along = |at: f32, size: f32| {
            let inside = (0.0..size).contains(&at);
            let at = if inside { at } else { at - size * libm::floorf(at / size) };
            // A point just below zero folds to `size` itself, by rounding.
            at.clamp(0.0, size.next_down())
        };
        Vec2::new(along(point.x, self.size.x), along(point.y, self.size.y))
    }

    pub fn contains(self, point: Vec2) -> bool {
        (0.0..self.size.x).contains(&point.x) && (0.0..self.size.y).contains(&point.y)
    }
}

/// The square of the grid under a point. It may lie beyond the edge.
#[inline(always)]
pub fn square(point: Vec2) -> IVec2 {
    // Adding 1.5 × 2^23 leaves the nearest integer in the low bits. A cast would test for overflow too.
    const SHIFT: f32 = 12_582_912.0;
    let floor = |at: f32| {
        let nearest = at + SHIFT;
        (nearest.to_bits().wrapping_sub(SHIFT.to_bits() + u32::from(at < nearest - SHIFT))) as i32
    };
    IVec2::new(floor(point.x), floor(point.y))
}

/// The squares that come within `reach` of a point along both axes, row by row.
pub fn squares_around(point: Vec2, reach: f32) -> impl Iterator<Item = IVec2> {
    let (low, high) = (square(point - reach), square(point + reach));
    (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| IVec2::new(x, y)))
}

/// How far a point is from a square, squared. Zero inside it.
pub fn gap_squared(point: Vec2, square: IVec2) -> f32 {
    let low = square.as_vec2();
    point.distance_squared(point.max(low).min(low + 1.0))
}
