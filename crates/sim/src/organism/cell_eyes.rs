//! The eyes of Protozoa and Things, which stand on one cell.

use std::{
    array::from_fn,
    cell::{Cell as Memo, OnceCell},
    sync::LazyLock,
};

use bevy::prelude::*;

use super::{
    Eyes, Outlook, Side, Subject, Target,
    senses::{Sectors, closeness},
};
use crate::{
    quantities::{Cell, Heading},
    settings::MAX_SIGHT,
    world::{
        Contents, Grid,
        geometry::{Gaze, Sought, Window},
    },
};

/// They feel the cells at their sides. A tree sees a cone ahead, and a net all round.
pub(crate) struct CellEyes<F> {
    gaze: Gaze,
    /// The next cell that it faces, which most senses are about.
    ahead: Option<Cell>,
    /// Whether it could stand on a cell.
    welcomes: F,
    /// It takes food as it takes prey.
    hunts_food: bool,
    /// Taken at the first look around, as a net mostly looks for several things.
    window: OnceCell<Option<Window>>,
    /// What came of its last look ahead. A tree that asks if something is in sight mostly heads for it.
    spotted: Memo<Option<(Target, Option<Heading>)>>,
}

impl<F> CellEyes<F> {
    #[inline(always)]
    pub(crate) fn new(gaze: Gaze, grid: &Grid, welcomes: F, hunts_food: bool) -> Self {
        let ahead = grid.neighbour(gaze.cell, gaze.heading);
        Self { gaze, ahead, welcomes, hunts_food, window: default(), spotted: default() }
    }
}

impl From<Gaze> for Outlook {
    #[inline]
    fn from(Gaze { cell, heading, depth, .. }: Gaze) -> Self {
        let length = if (heading as u8).is_multiple_of(2) { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
        let forward = IVec2::from(heading.offset()).as_vec2() * length;
        Self { position: cell.centre().into(), forward, radius: 0.5, range: depth as f32 }
    }
}

const FIELD: usize = 2 * MAX_SIGHT as usize + 1;

/// What a net makes of each cell around it, by its heading and then by row.
static SECTORS_OF_CELLS: LazyLock<[[[Sectors; FIELD]; FIELD]; 8]> = LazyLock::new(|| {
    Heading::ALL.map(|heading| {
        let outlook = Gaze { cell: default(), heading, depth: 0, side: 1 }.into();
        let sectors = |way: Vec2| Sectors::of(outlook, way, closeness(way.length()));
        from_fn(|y| from_fn(|x| sectors(Vec2::new(x as f32, y as f32) - MAX_SIGHT as f32)))
    })
});

impl<F: Fn(Cell) -> bool> Subject<'_, CellEyes<F>> {
    /// The way to turn toward the nearest `target` in sight.
    #[inline(always)]
    pub(crate) fn spot(&self, target: Target) -> Option<Heading> {
        if let Some((_, way)) = self.eyes.spotted.get().filter(|&(last, _)| last == target) {
            return way;
        }
        let way = if self.could_notice(target) { self.scan(target) } else { None };
        self.eyes.spotted.set(Some((target, way)));
        way
    }

    #[inline(always)]
    fn scan(&self, target: Target) -> Option<Heading> {
        let (grid, gaze) = (&*self.world.grid, self.eyes.gaze);
        // Each has a loop of its own, with the quickest test that rules most cells out.
        match target {
            Target::Stuff => {
                let (meadow, now) = (&*self.world.meadow, self.world.now.cycle);
                let likely = |index| meadow.is_edible_at(index, now);
                // The usual depth is a constant, so that its loops unroll.
                match gaze.depth {
                    1 => grid.spot(
                        Gaze { depth: 1, ..gaze },
                        likely,
                        #[inline(always)]
                        |cell| self.finds(target, cell),
                    ),
                    _ => grid.spot(
                        gaze,
                        likely,
                        #[inline(always)]
                        |cell| self.finds(target, cell),
                    ),
                }
            }
            _ => {
                let contents = grid.all_contents();
                grid.spot(
                    gaze,
                    |index| contents[index] != Contents::Empty,
                    #[inline(always)]
                    |cell| self.notices(target, cell),
                )
            }
        }
    }

    #[inline(always)]
    fn could_notice(&self, target: Target) -> bool {
        match target {
            Target::Stuff => self.eats.stuff,
            Target::Prey => self.eats.food || self.eats.has_prey(),
            _ => true,
        }
    }

    /// Visits the way to each `target` in sight.
    #[inline(always)]
    fn look(&self, target: Target, mut see: impl FnMut(IVec2)) {
        let (grid, Gaze { cell, depth, .. }) = (&*self.world.grid, self.eyes.gaze);
        if target == Target::Stuff {
            return self.look_for_stuff(see);
        }
        let mut try_cell = |cell: Cell, way: IVec2| {
            if self.notices(target, cell) {
                see(way);
            }
        };
        let Some(Window { food, organisms }) = *self.eyes.window.get_or_init(|| grid.window(cell, depth))
        else {
            let sought = [Sought::FOOD, Sought::ORGANISMS];
            return sought.into_iter().for_each(|sought| grid.in_sight(cell, depth, sought, &mut try_cell));
        };
        let unsure = match target {
            Target::Food => return Window::each(food, depth, see),
            Target::Anyone => return Window::each(organisms, depth, see),
            Target::Prey => food | organisms,
            _ => organisms,
        };
        Window::each(unsure, depth, |way| try_cell(cell.shifted(way.into()), way));
    }

    /// Any cell may bear it, so it looks ring by ring, and no farther than the first that has some.
    fn look_for_stuff(&self, mut see: impl FnMut(IVec2)) {
        let (grid, own) = (&*self.world.grid, IVec2::new(self.cell.x.into(), self.cell.y.into()));
        for ring in 1..=if self.eats.stuff { self.eyes.gaze.depth as i32 } else { 0 } {
            let mut has_some = false;
            for side in (1 - ring..=ring).map(|along| IVec2::new(ring, along)) {
                for way in [side, side.perp(), -side, -side.perp()] {
                    if self.finds(Target::Stuff, grid.cell_of(own + way)) && self.has_view(way.as_vec2()) {
                        has_some = true;
                        see(way);
                    }
                }
            }
            if has_some {
                break;
            }
        }
    }

    fn flank(&self, side: Side) -> Option<Cell> {
        let heading = self.eyes.gaze.heading;
        self.world
            .grid
            .neighbour(self.cell, if side == Side::Left { heading.left() } else { heading.right() })
    }

    #[inline(always)]
    fn notices(&self, target: Target, cell: Cell) -> bool {
        let also_food = target == Target::Prey && self.eyes.hunts_food && self.eats.food;
        self.finds(target, cell) || (also_food && self.finds(Target::Food, cell))
    }
}

impl<F: Fn(Cell) -> bool> Eyes for CellEyes<F> {
    #[inline(always)]
    fn sees(it: &Subject<Self>, target: Target, side: Side) -> bool {
        match side {
            Side::Anywhere => it.spot(target).is_some(),
            _ => {
                let Some(cell) = Self::beside(it, side) else { return false };
                (target == Target::Stuff || !it.world.grid.is_empty(cell)) && it.notices(target, cell)
            }
        }
    }

    #[inline]
    fn glimpse(it: &Subject<Self>, target: Target, mut visit: impl FnMut(Vec2, f32)) {
        it.look(target, |way| visit(way.as_vec2(), closeness(way.as_vec2().length())));
    }

    #[inline]
    fn survey(it: &Subject<Self>, target: Target) -> Sectors {
        let (table, mut sectors) = (&SECTORS_OF_CELLS[it.eyes.gaze.heading as usize], Sectors::default());
        it.look(target, |way| sectors.add(table[(way.y + MAX_SIGHT) as usize][(way.x + MAX_SIGHT) as usize]));
        sectors
    }

    #[inline]
    fn outlook(it: &Subject<Self>) -> Outlook {
        it.eyes.gaze.into()
    }

    #[inline]
    fn has_view(it: &Subject<Self>, way: Vec2) -> bool {
        it.world.grid.is_clear_from(it.cell, way)
    }

    fn touching(it: &Subject<Self>) -> u8 {
        let grid = &*it.world.grid;
        grid.neighbours(it.cell).only(|cell| matches!(grid.contents(cell), Contents::Organism(_))).count()
            as u8
    }

    #[inline(always)]
    fn beside(it: &Subject<Self>, side: Side) -> Option<Cell> {
        match side {
            Side::Ahead | Side::Anywhere => it.eyes.ahead,
            _ => it.flank(side),
        }
    }

    #[inline(always)]
    fn can_enter(it: &Subject<Self>, cell: Cell) -> bool {
        (it.eyes.welcomes)(cell)
    }
}
