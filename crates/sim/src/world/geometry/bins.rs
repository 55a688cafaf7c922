//! Who is near whom in continuous space.

use bevy::math::{IVec2, Vec2};

use super::{Space, square};

/// The side of a bin, in cells: about as far as a Creature sees.
const BIN: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
struct Disc {
    centre: Vec2,
    radius: f32,
    number: u32,
}

/// Discs sorted into bins, so that finding neighbours does not cost more as the world fills.
#[derive(Debug, Default)]
pub struct Bins {
    space: Space,
    counts: IVec2,
    /// Bins for each cell.
    scale: Vec2,
    /// By bin, row by row, and then those that have come since they were sorted.
    discs: Vec<Disc>,
    /// Where each bin starts among the discs, and last where the unsorted do.
    starts: Vec<u32>,
    widest: f32,
}

impl Bins {
    /// Each disc has its centre inside the world. They are numbered as they come.
    pub fn new(space: Space, discs: impl Iterator<Item = (Vec2, f32)>) -> Bins {
        let counts = square(space.size / BIN).max(IVec2::ONE);
        let discs =
            discs.enumerate().map(|(at, (centre, radius))| Disc { centre, radius, number: at as u32 });
        let discs = Vec::from_iter(discs);
        let widest = discs.iter().fold(0.0, |widest, it| it.radius.max(widest));
        let mut bins =
            Bins { space, counts, scale: counts.as_vec2() / space.size, discs, starts: Vec::new(), widest };
        bins.sort();
        bins
    }

    /// Adds a disc, with the next number.
    pub fn push(&mut self, centre: Vec2, radius: f32) {
        self.discs.push(Disc { centre, radius, number: self.discs.len() as u32 });
        self.widest = self.widest.max(radius);
        // Every search looks at all of the unsorted, so this balances the two costs.
        if self.unsorted().len().pow(2) > self.discs.len() + self.starts.len() {
            self.sort();
        }
    }

    /// Visits each disc that comes within `reach` of a point, with the way to its centre.
    #[inline]
    pub fn near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(usize, Vec2)) {
        let mut try_all = |discs: &[Disc]| {
            for &Disc { centre, radius, number } in discs {
                let way = self.space.between(point, centre);
                if way.length_squared() <= (reach + radius) * (reach + radius) {
                    visit(number as usize, way);
                }
            }
        };
        // A division is slow, and few bins are beyond the seam.
        let wrap = |at: i32, count: i32| if (0..count).contains(&at) { at } else { at.rem_euclid(count) };
        let span = reach + self.widest;
        let low = square((point - span) * self.scale);
        let high = square((point + span) * self.scale).min(low + self.counts - 1);
        let first = wrap(low.x, self.counts.x);
        let end = first + high.x + 1 - low.x;
        for y in low.y..high.y + 1 {
            let row = wrap(y, self.counts.y) * self.counts.x;
            let start = |x: i32| self.starts[(row + x) as usize] as usize;
            try_all(&self.discs[start(first)..start(end.min(self.counts.x))]);
            if end > self.counts.x {
                try_all(&self.discs[start(0)..start(end - self.counts.x)]);
            }
        }
        try_all(self.unsorted());
    }

    fn unsorted(&self) -> &[Disc] {
        &self.discs[self.starts.last().map_or(0, |&start| start as usize)..]
    }

    fn sort(&mut self) {
        let bin = |it: &Disc| square(it.centre * self.scale).clamp(IVec2::ZERO, self.counts - 1);
        let binned = Vec::from_iter(
            self.discs.iter().map(|it| (bin(it).dot(IVec2::new(1, self.counts.x)) as usize, *it)),
        );
        self.starts = vec![0; self.counts.element_product() as usize + 1];
        binned.iter().for_each(|&(bin, _)| self.starts[bin] += 1);
        // Each is its bin's end at first, and moves back as that fills.
        self.starts.iter_mut().fold(0, |sum, count| {
            *count += sum;
            *count
        });
        for (bin, disc) in binned {
            self.starts[bin] -= 1;
            self.discs[self.starts[bin] as usize] = disc;
        }
    }
}
