//! Continuous space over the grid, and who is near whom in it.

use bevy::math::{IVec2, Vec2};

/// The side of a bin, in cells: about as far as a Creature sees.
const BIN: f32 = 8.0;

/// The world's extent, whose edges join. Cell (x, y) is the square from (x, y) to (x + 1, y + 1).
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    pub size: Vec2,
}

impl Space {
    /// What to add to `to` to get its copy nearest to `from`: zero, unless the seam is between.
    pub fn seam_shift(self, from: Vec2, to: Vec2) -> Vec2 {
        let along = |gap: f32, size: f32| match gap {
            gap if gap > size / 2.0 => -size,
            gap if gap < -size / 2.0 => size,
            _ => 0.0,
        };
        Vec2::new(along(to.x - from.x, self.size.x), along(to.y - from.y, self.size.y))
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
pub fn square(point: Vec2) -> IVec2 {
    let floor = |at: f32| at as i32 - i32::from(at < (at as i32) as f32);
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

/// Discs sorted into bins, so that finding neighbours does not cost more as the world fills.
#[derive(Debug, Default)]
pub struct Bins {
    space: Space,
    counts: IVec2,
    /// The last disc put in each bin. Each disc links to the one before it.
    heads: Vec<Option<u32>>,
    discs: Vec<(Vec2, f32, Option<u32>)>,
    widest: f32,
}

impl Bins {
    pub fn new(space: Space, discs: impl Iterator<Item = (Vec2, f32)>) -> Bins {
        let counts = square(space.size / BIN).max(IVec2::ONE);
        let heads = vec![None; (counts.x * counts.y) as usize];
        let mut bins = Bins { space, counts, heads, discs: Vec::new(), widest: 0.0 };
        discs.for_each(|(centre, radius)| bins.push(centre, radius));
        bins
    }

    /// Adds a disc, whose centre is inside the world. Discs are numbered as they come.
    pub fn push(&mut self, centre: Vec2, radius: f32) {
        let bin = self.bin(centre).clamp(IVec2::ZERO, self.counts - 1);
        let head = &mut self.heads[(bin.y * self.counts.x + bin.x) as usize];
        let earlier = head.replace(self.discs.len() as u32);
        self.discs.push((centre, radius, earlier));
        self.widest = self.widest.max(radius);
    }

    /// Visits each disc that comes within `reach` of a point, with the way to its centre.
    pub fn near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize, Vec2)) {
        // A division is slow, and few bins are beyond the seam.
        let wrap = |at: i32, count: i32| if (0..count).contains(&at) { at } else { at.rem_euclid(count) };
        let span = reach + self.widest;
        let low = self.bin(point - span);
        let high = self.bin(point + span).min(low + self.counts - 1);
        for y in low.y..=high.y {
            let row = wrap(y, self.counts.y) * self.counts.x;
            for x in low.x..=high.x {
                let mut next = self.heads[(row + wrap(x, self.counts.x)) as usize];
                while let Some(index) = next {
                    let (centre, radius, earlier) = self.discs[index as usize];
                    let way = self.space.between(point, centre);
                    if way.length_squared() <= (reach + radius) * (reach + radius) {
                        visit(index as usize, way);
                    }
                    next = earlier;
                }
            }
        }
    }

    fn bin(&self, point: Vec2) -> IVec2 {
        square(point * self.counts.as_vec2() / self.space.size)
    }
}
