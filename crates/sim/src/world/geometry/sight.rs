//! What can be seen and reached on the grid from a point in continuous space.

use bevy::math::{IVec2, Vec2};

use super::{Marks, Sought, Space, gap_squared, square};
use crate::{
    quantities::Cell,
    simd::each_bit,
    world::{Contents, Grid},
};

/// What is in sight of a cell, with a byte for each row from the south-west corner of its range.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) food: u64,
    pub(crate) organisms: u64,
}

impl Window {
    /// Visits the way to each of `bits`, in a window of this `range`.
    #[inline(always)]
    pub(crate) fn each(bits: u64, range: u32, mut visit: impl FnMut(IVec2)) {
        each_bit(bits, |at| visit(IVec2::new(at & 7, at >> 3) - range as i32));
    }
}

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
        self.steps_to_a_wall(self.cell_at(point)) as f32 - 1.01
    }

    /// In eight directions. It may be less than the truth.
    #[inline(always)]
    pub(super) fn steps_to_a_wall(&self, cell: Cell) -> u32 {
        self.clearance().steps[self.extent().index(cell)].into()
    }

    /// Whether no wall lies on the straight `way` from the middle of a cell.
    #[inline(always)]
    pub(crate) fn is_clear_from(&self, cell: Cell, way: Vec2) -> bool {
        way.abs().max_element() + 1.5 < self.steps_to_a_wall(cell) as f32
            || self.is_clear(cell.centre().into(), way)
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

    /// Visits each other cell with what is `sought` that is within `range` of `from` and not behind a wall, with the way to it.
    #[inline(always)]
    pub(crate) fn in_sight(
        &self,
        from: Cell,
        range: u32,
        sought: Sought,
        mut visit: impl FnMut(Cell, IVec2),
    ) {
        let (own, reach) = (IVec2::new(from.x.into(), from.y.into()), range as i32);
        self.within([own - reach, own + reach], sought, |square| {
            let (cell, way) = (self.cell_of(square), square - own);
            if cell != from && is_in_disc(way, reach) && self.is_clear_from(from, way.as_vec2()) {
                visit(cell, way);
            }
        });
    }

    /// The same at a glance, for a short range with no wall or edge in it.
    #[inline]
    pub(crate) fn window(&self, from: Cell, range: u32) -> Option<Window> {
        let (&disc, extent) = (DISCS.get(range as usize)?, self.extent());
        self.is_open_around(from, range).then(|| {
            let corner = extent.index(Cell { x: from.x - range as u16, y: from.y - range as u16 });
            let (mut food, mut organisms) = (0, 0);
            for row in (0..2 * range as usize + 1).rev().map(|y| corner + y * usize::from(extent.width)) {
                food = food << 8 | self.marks().run(row, Sought::FOOD) & 0xff;
                organisms = organisms << 8 | self.marks().run(row, Sought::ORGANISMS) & 0xff;
            }
            Window { food: food & disc, organisms: organisms & disc }
        })
    }

    /// Whether so many `steps` from `cell` meet no wall and no edge, in any direction.
    #[inline(always)]
    pub(super) fn is_open_around(&self, cell: Cell, steps: u32) -> bool {
        u32::from(self.clearance().margins[self.extent().index(cell)]) > steps
    }

    /// Visits each square with what is `sought` that comes within `reach` of a point along both axes, row by row.
    #[inline(always)]
    pub(crate) fn around(&self, point: Vec2, reach: f32, sought: Sought, visit: impl FnMut(IVec2)) {
        self.within([square(point - reach), square(point + reach)], sought, visit);
    }

    #[inline(always)]
    fn within(&self, [low, high]: [IVec2; 2], sought: Sought, mut visit: impl FnMut(IVec2)) {
        let (extent, corner) = (self.extent(), self.cell_of(low));
        let (width, span) = (i32::from(extent.width), high - low + 1);
        if span.x > Marks::RUN.min(width - i32::from(corner.x))
            || span.y > i32::from(extent.height - corner.y)
        {
            return self.within_any([low, high], sought, &mut visit);
        }
        let (mut index, columns) = (extent.index(corner), (1 << span.x) - 1);
        for y in low.y..high.y + 1 {
            each_bit(self.marks().run(index, sought) & columns, |at| visit(IVec2::new(low.x + at, y)));
            index += usize::from(extent.width);
        }
    }

    /// For squares that cross the seam, or are too many across for one run.
    fn within_any(&self, [low, high]: [IVec2; 2], sought: Sought, visit: &mut dyn FnMut(IVec2)) {
        let (extent, width) = (self.extent(), i32::from(self.extent().width));
        for y in low.y..high.y + 1 {
            let mut x = low.x;
            while x <= high.x {
                let first = self.cell_of(IVec2::new(x, y));
                let length = (high.x + 1 - x).min(width - i32::from(first.x)).min(Marks::RUN);
                let run = self.marks().run(extent.index(first), sought);
                each_bit(run & ((1 << length) - 1), |at| visit(IVec2::new(x + at, y)));
                x += length;
            }
        }
    }
}

const fn is_in_disc(way: IVec2, range: i32) -> bool {
    way.x * way.x + way.y * way.y <= range * (range + 1)
}

/// For each short range, the other cells within it, as in a [`Window`].
static DISCS: [u64; 4] = {
    let (mut discs, mut at) = ([0; 4], 0);
    while at < 4 * 64 {
        let range = at / 64;
        let way = IVec2::new(at % 8 - range, at % 64 / 8 - range);
        discs[range as usize] |= ((is_in_disc(way, range) && way.x | way.y != 0) as u64) << (at % 64);
        at += 1;
    }
    discs
};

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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        Account, Cause, Energy, Settings, Simulation, testing::seeded, world::Habitat,
        world::geometry::squares_around,
    };

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn sight_by_marks_finds_what_a_look_at_every_cell_does(
            (width, height) in (1..70u32, 1..12u32), range in 1..6u32,
            things in prop::collection::vec((0..840usize, 0..12), 0..90),
        ) {
            let mut settings = Settings::default();
            (settings.world.width, settings.world.height) = (width, height);
            let mut world = Simulation::new(&settings, 1).unwrap();
            let extent = world.extent();
            Habitat::of(&mut world.world, |habitat| {
                for (at, sort) in things {
                    let cell = extent.cell(at % extent.area());
                    match sort {
                        0 if habitat.grid.is_empty(cell) => habitat.build_wall(cell),
                        _ => habitat.leave_food(cell, Energy::whole(9), Account::Outside, Cause::Founding),
                    }
                }
            });
            let grid = world.world.resource::<Grid>();
            for from in extent.cells().filter(|&cell| grid.contents(cell) != Contents::Wall) {
                let (centre, mut seen) = (Vec2::from(from.centre()), Vec::new());
                grid.in_sight(from, range, Sought::FOOD, |cell, way| seen.push((cell, way)));
                let all = squares_around(centre, range as f32).map(|it| (grid.cell_of(it), it - square(centre)));
                let plain = all.filter(|&(cell, way)| {
                    (cell != from && grid.contents(cell) == Contents::Food && is_in_disc(way, range as i32))
                        && is_clear(centre, way.as_vec2(), |square| grid.is_wall(square))
                });
                prop_assert_eq!(&seen, &Vec::from_iter(plain));
                if let Some(window) = grid.window(from, range) {
                    let mut ways = Vec::new();
                    Window::each(window.food, range, |way| ways.push(way));
                    prop_assert_eq!(ways, Vec::from_iter(seen.iter().map(|it| it.1)));
                }
            }
        }
    }
}
