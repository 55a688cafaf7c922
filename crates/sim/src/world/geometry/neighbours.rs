//! The cells that touch a cell, and those that can be seen from it.

use std::sync::LazyLock;

use crate::{
    quantities::{Cell, Heading},
    settings::MAX_SIGHT,
    simd::each_bit,
    world::{Contents, Grid},
};

/// Where something on the grid looks from.
#[derive(Clone, Copy)]
pub(crate) struct Gaze {
    pub(crate) cell: Cell,
    pub(crate) heading: Heading,
    pub(crate) depth: u32,
    /// 1 to look right before left, or -1.
    pub(crate) side: i32,
}

impl Gaze {
    /// The first way that `finds` says yes to, given the steps at 45° and the steps in all.
    #[inline(always)]
    fn scan(self, mut finds: impl FnMut(Heading, u32, u32) -> bool) -> Option<Heading> {
        let sides = [self.side, -self.side].map(|turn| self.heading.turned(turn));
        for distance in 1..self.depth + 1 {
            if finds(self.heading, 0, distance) {
                return Some(self.heading);
            }
            for slant in 1..distance + 1 {
                if let Some(toward) = sides.into_iter().find(|&toward| finds(toward, slant, distance)) {
                    return Some(toward);
                }
            }
        }
        None
    }
}

/// By heading and side, the way to each cell of the longest cone in open water, with the turn toward it.
static CONES: LazyLock<[[Vec<([i8; 2], Heading)>; 2]; 8]> = LazyLock::new(|| {
    let cone = |heading: Heading, side: i32| {
        let mut cone = Vec::new();
        Gaze { cell: Cell::default(), heading, depth: MAX_SIGHT as u32, side }.scan(
            |toward, slant, distance| {
                let along = |axis: usize| {
                    toward.offset()[axis] * slant as i32 + heading.offset()[axis] * (distance - slant) as i32
                };
                cone.push(([0, 1].map(|axis| along(axis) as i8), toward));
                false
            },
        );
        cone
    };
    Heading::ALL.map(|heading| [1, -1].map(|side| cone(heading, side)))
});

/// Some of the cells around one, clockwise from north.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours {
    cells: [Cell; 8],
    /// A bit for each of them that counts.
    left: u8,
}

impl Neighbours {
    /// Like `filter`, with no branch. `wanted` is asked of cells that do not count too.
    #[inline(always)]
    pub(crate) fn only(self, wanted: impl Fn(Cell) -> bool) -> Self {
        let kept = self.cells.iter().rfold(0, |bits, &cell| bits << 1 | u8::from(wanted(cell)));
        Self { left: self.left & kept, ..self }
    }

    /// For a test that nearly all of them pass.
    #[inline(always)]
    pub(crate) fn retain(&mut self, wanted: impl Fn(Cell) -> bool) {
        each_bit(self.left.into(), |at| self.left ^= u8::from(!wanted(self.cells[at as usize % 8])) << at);
    }
}

impl Iterator for Neighbours {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let next = *self.cells.get(self.left.trailing_zeros() as usize)?;
        self.left &= self.left - 1;
        Some(next)
    }

    fn count(self) -> usize {
        self.left.count_ones() as usize
    }
}

impl Grid {
    /// The next cell, unless it is a wall, lies through the crack between two, or is `from` itself,
    /// as in a world one cell wide.
    #[inline(always)]
    pub(crate) fn neighbour(&self, from: Cell, heading: Heading) -> Option<Cell> {
        if self.is_open_around(from, 1) {
            return Some(from.shifted(heading.offset()));
        }
        self.neighbour_by_a_wall(from, heading)
    }

    fn neighbour_by_a_wall(&self, from: Cell, heading: Heading) -> Option<Cell> {
        let to = self.extent().step(from, heading);
        let wall = |x: u16, y: u16| self.contents(Cell { x, y }) == Contents::Wall;
        (!((to == from) | wall(to.x, to.y) | (wall(from.x, to.y) & wall(to.x, from.y)))).then_some(to)
    }

    /// Each neighbour of `cell` once, though in a narrow world several headings lead to it.
    #[inline(always)]
    pub(crate) fn neighbours(&self, cell: Cell) -> Neighbours {
        if self.is_open_around(cell, 1) {
            let cells = std::array::from_fn(|at| cell.shifted(Heading::ALL[at].offset()));
            return Neighbours { cells, left: u8::MAX };
        }
        self.neighbours_by_a_wall(cell)
    }

    /// Those whose index is `wanted`, found with no branch.
    #[inline(always)]
    pub(crate) fn neighbours_at(&self, cell: Cell, wanted: impl Fn(usize) -> bool) -> Neighbours {
        if !self.is_open_around(cell, 1) {
            return self.neighbours_by_a_wall(cell).only(|next| wanted(self.extent().index(next)));
        }
        let (own, width) = (self.extent().index(cell), self.extent().width as isize);
        let index = |[x, y]: [i32; 2]| own.wrapping_add_signed(y as isize * width + x as isize);
        let left = Heading::ALL.iter().rfold(0, |bits, it| bits << 1 | u8::from(wanted(index(it.offset()))));
        Neighbours { cells: std::array::from_fn(|at| cell.shifted(Heading::ALL[at].offset())), left }
    }

    fn neighbours_by_a_wall(&self, cell: Cell) -> Neighbours {
        let mut found = Neighbours { cells: [cell; 8], left: 0 };
        for (at, heading) in Heading::ALL.into_iter().enumerate() {
            if let Some(next) = self.neighbour(cell, heading).filter(|next| !found.cells.contains(next)) {
                (found.cells[at], found.left) = (next, found.left | 1 << at);
            }
        }
        found
    }

    /// How many of [`Self::neighbours`] hold `wanted`.
    #[inline(always)]
    pub(crate) fn count_neighbours(&self, cell: Cell, wanted: Contents) -> u8 {
        let (own, sides @ [north, east, south, west]) =
            (self.extent().index(cell), self.extent().sides(cell));
        let contents = self.all_contents();
        // It takes two walls to make a crack.
        if self.is_narrow() || sides.iter().filter(|&&side| contents[side] == Contents::Wall).count() > 1 {
            return self.neighbours(cell).filter(|&next| self.contents(next) == wanted).count() as u8;
        }
        let holds = |index: usize| u8::from(contents[index] == wanted);
        let flanks = |middle: usize| holds(middle + east - own) + holds(middle + west - own);
        holds(north) + holds(south) + flanks(north) + flanks(own) + flanks(south)
    }

    /// What stands on each side of `cell`, in the order of [`Heading::CARDINAL`], with the places of
    /// those cells. Where there is no [neighbour](Self::neighbour) it is a wall.
    #[inline(always)]
    pub(crate) fn sides(&self, cell: Cell) -> ([Contents; 4], [usize; 4]) {
        let (contents, sides @ [north, east, south, west]) = (self.all_contents(), self.extent().sides(cell));
        let mut found = [contents[north], contents[east], contents[south], contents[west]];
        if self.is_narrow() {
            let own = self.extent().index(cell);
            (0..4).filter(|&side| sides[side] == own).for_each(|side| found[side] = Contents::Wall);
        }
        (found, sides)
    }

    /// The way to turn toward the nearest `wanted` cell in the 90° cone ahead. Walls block the view.
    ///
    /// Every cell of the cone lies some steps at 45° and then some straight on, whether the eye
    /// faces along the grid or across it. Of equally near cells the straightest wins, then `side`.
    /// `likely` is given the index of a cell, and must hold for all that are wanted.
    #[inline(always)]
    pub(crate) fn spot(
        &self,
        gaze: Gaze,
        likely: impl Fn(usize) -> bool,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Heading> {
        let Gaze { cell, heading, depth, .. } = gaze;
        if self.is_open_around(cell, depth) {
            let (cone, mirror) = (&CONES[heading as usize], usize::from(gaze.side < 0));
            let cone = &cone[mirror][..(depth * (depth + 2)) as usize];
            let (own, width) = (self.extent().index(cell), self.extent().width as isize);
            let index = |[x, y]: [i8; 2]| own.wrapping_add_signed(isize::from(y) * width + isize::from(x));
            // Each is a toss-up, so eight are tried with no branch.
            for ways in cone.chunks(8) {
                let mut left = ways.iter().rfold(0_u8, |bits, it| bits << 1 | u8::from(likely(index(it.0))));
                while let Some(&([x, y], toward)) = ways.get(left.trailing_zeros() as usize) {
                    if wanted(cell.shifted([x.into(), y.into()])) {
                        return Some(toward);
                    }
                    left &= left - 1;
                }
            }
            return None;
        }
        gaze.scan(|toward, slant, distance| {
            let step = |at: Cell, step: u32| self.neighbour(at, if step < slant { toward } else { heading });
            (0..distance).try_fold(cell, step).is_some_and(|seen| seen != cell && wanted(seen))
        })
    }

    #[inline(always)]
    fn is_narrow(&self) -> bool {
        self.extent().width.min(self.extent().height) < 3
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Settings, Simulation, testing::seeded, world::Habitat};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn neighbours_are_distinct_mutual_and_counted_alike_by_every_path(
            (width, height) in (1..6u32, 1..6u32), walls in any::<[bool; 25]>(),
        ) {
            let mut settings = Settings::default();
            (settings.world.width, settings.world.height) = (width, height);
            let mut world = Simulation::new(&settings, 1).unwrap();
            let cells: Vec<Cell> = world.extent().cells().collect();
            Habitat::of(&mut world.world, |habitat| {
                cells.iter().zip(walls).filter(|it| it.1).for_each(|(&cell, _)| habitat.build_wall(cell));
            });
            let grid = world.world.resource::<Grid>();
            for &cell in cells.iter().filter(|&&cell| grid.is_empty(cell)) {
                let around: Vec<Cell> = grid.neighbours(cell).collect();
                for &next in &around {
                    prop_assert!(next != cell && around.iter().filter(|&&it| it == next).count() == 1);
                    prop_assert!(grid.neighbours(next).any(|back| back == cell));
                }
                let odd = around.iter().copied().filter(|&next| grid.extent().index(next) % 2 == 1);
                prop_assert!(grid.neighbours_at(cell, |index| index % 2 == 1).eq(odd));
                prop_assert_eq!(usize::from(grid.count_neighbours(cell, Contents::Empty)), around.len());
                let open = Heading::CARDINAL.map(|heading| grid.neighbour(cell, heading).is_some());
                prop_assert_eq!(grid.sides(cell).0.map(|it| it != Contents::Wall), open);
            }
        }
    }
}
