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
    #[inline(always)]
    fn cone(self) -> &'static [([i8; 2], Heading)] {
        &CONES[self.heading as usize][usize::from(self.side < 0)][..(self.depth * (self.depth + 2)) as usize]
    }

    /// Visits its cone from the nearest: the turn toward each cell, its steps at 45° and its steps in all.
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Heading, u32, u32)) {
        let sides = [self.side, -self.side].map(|turn| self.heading.turned(turn));
        for distance in 1..self.depth + 1 {
            visit(self.heading, 0, distance);
            for slant in 1..distance + 1 {
                sides.into_iter().for_each(|toward| visit(toward, slant, distance));
            }
        }
    }
}

const LONGEST_CONE: usize = (MAX_SIGHT * (MAX_SIGHT + 2)) as usize;

/// By heading and side, the way to each cell of the longest cone in open water, with the turn toward it.
static CONES: LazyLock<[[Vec<([i8; 2], Heading)>; 2]; 8]> = LazyLock::new(|| {
    let cone = |heading: Heading, side: i32| {
        let mut cone = Vec::new();
        Gaze { cell: Cell::default(), heading, depth: MAX_SIGHT as u32, side }.each(
            |toward, slant, distance| {
                let along = |axis: usize| {
                    toward.offset()[axis] * slant as i32 + heading.offset()[axis] * (distance - slant) as i32
                };
                cone.push(([0, 1].map(|axis| along(axis) as i8), toward));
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
        let (Gaze { cell, depth, .. }, cone) = (gaze, gaze.cone());
        if !self.is_open_around(cell, depth) {
            let seen = self.cone_by_a_wall(gaze);
            for (&seen, &(_, toward)) in seen.iter().zip(cone) {
                if seen != cell && wanted(seen) {
                    return Some(toward);
                }
            }
            return None;
        }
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
        None
    }

    /// In the order of [`CONES`]. A cell that is hidden is given as the eye's own.
    fn cone_by_a_wall(&self, gaze: Gaze) -> [Cell; LONGEST_CONE] {
        let (mut cells, mut count) = ([gaze.cell; _], 0);
        if self.steps_to_a_wall(gaze.cell) > gaze.depth && !self.is_narrow() {
            for (cell, &([x, y], _)) in cells.iter_mut().zip(gaze.cone()) {
                *cell = self
                    .extent()
                    .wrap(i32::from(gaze.cell.x) + i32::from(x), i32::from(gaze.cell.y) + i32::from(y));
            }
            return cells;
        }
        // By side and by steps at 45°, how far each line of sight has come.
        let mut lines = [[Some(gaze.cell); MAX_SIGHT as usize + 1]; 2];
        let mut slants = [Some(gaze.cell); 2];
        gaze.each(|toward, slant, distance| {
            let side = usize::from(toward == gaze.heading.turned(1));
            let line = &mut lines[side][slant as usize];
            if slant == distance {
                slants[side] = slants[side].and_then(|at| self.neighbour(at, toward));
                *line = slants[side];
            } else {
                *line = line.and_then(|at| self.neighbour(at, gaze.heading));
            }
            cells[count] = line.unwrap_or(gaze.cell);
            count += 1;
        });
        cells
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
        fn an_eye_sees_each_cell_of_its_cone_that_a_walk_reaches(
            (width, height) in (1..20u32, 1..20u32), walls in prop::collection::vec(0..400usize, 0..12),
            (eye, heading, depth) in (0..400usize, 0..8usize, 1..=MAX_SIGHT as u32), side in prop_oneof![Just(1), Just(-1)],
        ) {
            let mut settings = Settings::default();
            (settings.world.width, settings.world.height) = (width, height);
            let mut world = Simulation::new(&settings, 1).unwrap();
            let extent = world.extent();
            let [eye, walls] = [vec![eye], walls].map(|it| Vec::from_iter(it.iter().map(|at| extent.cell(at % extent.area()))));
            Habitat::of(&mut world.world, |habitat| {
                extent.cells().filter(|it| walls.contains(it) && *it != eye[0]).for_each(|it| habitat.build_wall(it));
            });
            let (grid, heading, mut walked) = (world.world.resource::<Grid>(), Heading::ALL[heading], Vec::new());
            let gaze = Gaze { cell: eye[0], heading, depth, side };
            gaze.each(|toward, slant, distance| {
                let step = |at, step| grid.neighbour(at, if step < slant { toward } else { heading });
                walked.extend((0..distance).try_fold(gaze.cell, step).filter(|&it| it != gaze.cell).map(|it| (it, toward)));
            });
            for target in extent.cells() {
                let first = walked.iter().find(|it| it.0 == target).map(|it| it.1);
                prop_assert_eq!(grid.spot(gaze, |_| true, |cell| cell == target), first);
            }
        }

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
