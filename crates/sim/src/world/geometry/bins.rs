//! Who is near whom in continuous space.

use bevy::math::{IVec2, Vec2};

use super::{Space, square};

/// The side of a bin, in cells: about as far as a Creature sees.
const BIN: f32 = 8.0;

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
