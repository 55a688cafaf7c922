//! The cells that touch a cell, and those that can be seen from it.

use crate::world::{Cell, Contents, Grid, Heading};

/// Where something on the grid looks from.
#[derive(Clone, Copy)]
pub(crate) struct Gaze {
    pub(crate) cell: Cell,
    pub(crate) heading: Heading,
    pub(crate) depth: u32,
    /// 1 to look right before left, or -1.
    pub(crate) side: i32,
}

impl Grid {
    /// The next cell, unless it is a wall, lies through the crack between two, or is `from` itself,
    /// as in a world one cell wide.
    #[inline(always)]
    pub(crate) fn neighbour(&self, from: Cell, heading: Heading) -> Option<Cell> {
        let to = self.extent().step(from, heading);
        let wall = |x: u16, y: u16| self.contents(Cell { x, y }) == Contents::Wall;
        (!((to == from) | wall(to.x, to.y) | (wall(from.x, to.y) & wall(to.x, from.y)))).then_some(to)
    }

    /// Each neighbour of `cell` once, though in a narrow world several headings lead to it.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        let mut cells = Heading::ALL.map(|heading| self.neighbour(cell, heading));
        if self.is_narrow() {
            for at in 1..cells.len() {
                cells[at] = cells[at].filter(|_| !cells[..at].contains(&cells[at]));
            }
        }
        cells.into_iter().flatten()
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
    pub(crate) fn spot(&self, gaze: Gaze, wanted: impl Fn(Cell) -> bool) -> Option<Heading> {
        let Gaze { cell, heading, depth, side } = gaze;
        for distance in 1..=depth {
            for slant in 0..=distance {
                let turns: &[i32] = if slant == 0 { &[0] } else { &[side, -side] };
                for &turn in turns {
                    let toward = heading.turned(turn);
                    let seen = (0..distance).try_fold(cell, |at, step| {
                        self.neighbour(at, if step < slant { toward } else { heading })
                    });
                    if seen.is_some_and(|seen| seen != cell && wanted(seen)) {
                        return Some(toward);
                    }
                }
            }
        }
        None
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
    use crate::{Settings, Simulation, habitat::Habitat, testing::seeded};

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
                prop_assert_eq!(usize::from(grid.count_neighbours(cell, Contents::Empty)), around.len());
                let open = Heading::CARDINAL.map(|heading| grid.neighbour(cell, heading).is_some());
                prop_assert_eq!(grid.sides(cell).0.map(|it| it != Contents::Wall), open);
            }
        }
    }
}
