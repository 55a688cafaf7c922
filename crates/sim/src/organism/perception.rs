//! What senses are read from: the world, one organism in it, and the eyes of its body plan.

use std::cell::RefCell;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Census, Cues, Niche, OrganismId, Roster, Species, Target, Turns, Watched, senses::closeness};
use crate::{
    Cycle, Energy, Ledger,
    cycle::Now,
    dice::{Dice, Purpose},
    settings::Eats,
    world::{
        Cell, Contents, Grid, Heading, Occupant, PhField, Scents, gack::Terrain, geometry::Gaze,
        stuff::Meadow,
    },
};

const COIN: Purpose = Purpose::named("senses.coin");

/// All that anybody can perceive as a cycle begins.
#[derive(SystemParam)]
pub(crate) struct Surroundings<'w> {
    pub(crate) grid: Res<'w, Grid>,
    pub(crate) ph: Res<'w, PhField>,
    pub(crate) terrain: Res<'w, Terrain>,
    pub(crate) meadow: Res<'w, Meadow>,
    pub(crate) ledger: Res<'w, Ledger>,
    pub(crate) census: Res<'w, Census>,
    pub(crate) roster: Res<'w, Roster>,
    pub(crate) now: Res<'w, Now>,
    pub(crate) scents: Res<'w, Scents>,
    pub(crate) cues: Res<'w, Cues>,
    pub(crate) turns: Res<'w, Turns>,
    pub(crate) watched: Option<Res<'w, Watched>>,
}

/// An organism, as any other can make it out.
#[derive(Clone, Copy)]
pub(crate) struct Being {
    pub(crate) species: Species,
    pub(crate) founder: OrganismId,
    pub(crate) size: Energy,
    /// The parts, or the appetite, with which it can hurt another.
    pub(crate) weapons: u16,
    /// 0 for what is known only by the cell that it is on.
    pub(crate) weight: f32,
    pub(crate) sex: Sex,
}

/// Whom an organism could breed with now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sex {
    /// It has none, and cannot tell who is ready.
    Any,
    Female,
    Male,
    Unready,
}

impl Sex {
    pub(crate) fn pairs_with(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Any, Self::Any) | (Self::Female, Self::Male) | (Self::Male, Self::Female)
        )
    }
}

impl From<Occupant> for Being {
    fn from(Occupant { species, founder, size, weapons, .. }: Occupant) -> Self {
        Self { species, founder, size, weapons, weight: 0.0, sex: Sex::Any }
    }
}

/// What an organism feels of itself. What its body plan lacks is false.
#[derive(Clone, Copy, Default)]
pub(crate) struct Feelings {
    /// As a share of the most that it can hold.
    pub(crate) health: f64,
    pub(crate) hungry: bool,
    pub(crate) wounded: bool,
    pub(crate) tired: bool,
    pub(crate) holding: bool,
    pub(crate) restless: bool,
}

impl Feelings {
    /// It is hungry at half of its health or less.
    pub(crate) fn of(health: Energy, most: Energy) -> Self {
        let health = health.millionths() as f64 / most.millionths().max(1) as f64;
        Self { health, hungry: health <= 0.5, ..default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Ahead,
    Left,
    Right,
    /// Wherever it can see.
    Anywhere,
}

/// Where an organism senses from.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(crate) position: Vec2,
    /// A unit vector.
    pub(crate) forward: Vec2,
    /// Of its body.
    pub(crate) radius: f32,
    /// How far it sees beyond that.
    pub(crate) range: f32,
}

impl Outlook {
    /// With x to its right and y ahead.
    pub(crate) fn in_own_axes(self, way: Vec2) -> Vec2 {
        Vec2::new(-self.forward.perp_dot(way), self.forward.dot(way))
    }

    pub(crate) fn in_world_axes(self, way: Vec2) -> Vec2 {
        self.forward * way.y - self.forward.perp() * way.x
    }
}

/// How a body plan takes in the space around it. None of it passes a wall.
pub(crate) trait Eyes: Sized {
    fn sees(it: &Subject<Self>, target: Target, side: Side) -> bool;

    /// Visits the way to each `target` that a net makes out, with how strongly, from 0 to 1.
    fn glimpse(it: &Subject<Self>, target: Target, visit: impl FnMut(Vec2, f32));

    fn outlook(it: &Subject<Self>) -> Outlook;

    /// Whether no wall hides what lies at `way` from its position.
    fn has_view(it: &Subject<Self>, way: Vec2) -> bool;

    /// How many others are right beside it.
    fn touching(it: &Subject<Self>) -> u8;

    /// The cell just beyond its body on `side`, unless a wall is in the way.
    fn beside(it: &Subject<Self>, side: Side) -> Option<Cell>;

    /// Whether it could go onto `cell`.
    fn can_enter(it: &Subject<Self>, cell: Cell) -> bool;
}

/// One organism that is about to decide.
pub(crate) struct Subject<'a, E> {
    pub(crate) world: &'a Surroundings<'a>,
    pub(crate) id: OrganismId,
    pub(crate) born: Cycle,
    pub(crate) own: Being,
    /// The cell whose ground and pH it feels.
    pub(crate) cell: Cell,
    pub(crate) niche: Niche,
    /// What its species may eat, as its genes have narrowed that.
    pub(crate) eats: Eats,
    pub(crate) feelings: Feelings,
    pub(crate) eyes: E,
    /// Made at the first toss, as most trees never need it.
    pub(crate) coin: RefCell<Option<Dice>>,
}

impl<E: Eyes> Subject<'_, E> {
    pub(crate) fn sees(&self, target: Target, side: Side) -> bool {
        E::sees(self, target, side)
    }

    pub(crate) fn outlook(&self) -> Outlook {
        E::outlook(self)
    }

    pub(crate) fn has_view(&self, way: Vec2) -> bool {
        E::has_view(self, way)
    }

    pub(crate) fn touching(&self) -> u8 {
        E::touching(self)
    }

    pub(crate) fn age(&self) -> u64 {
        self.world.now.cycle.since(self.born)
    }

    pub(crate) fn ahead(&self) -> Option<Cell> {
        E::beside(self, Side::Ahead)
    }

    pub(crate) fn feels_wall(&self, side: Side) -> bool {
        E::beside(self, side).is_none()
    }

    pub(crate) fn is_blocked(&self) -> bool {
        !self.ahead().is_some_and(|cell| E::can_enter(self, cell))
    }

    pub(crate) fn can_graze(&self, cell: Cell) -> bool {
        self.eats.stuff && self.world.meadow.is_edible(cell, self.world.now.cycle)
    }

    /// Each toss is a new one.
    pub(crate) fn toss(&self) -> bool {
        self.coin.borrow_mut().get_or_insert_with(|| self.world.now.dice(self.id, COIN)).coin()
    }

    /// Whether there is a `target` on `cell`. Stuff that it could not reach is no use to it.
    #[inline(always)]
    pub(crate) fn finds(&self, target: Target, cell: Cell) -> bool {
        match target {
            Target::Food => self.world.grid.contents(cell) == Contents::Food,
            Target::Stuff => self.can_graze(cell) && E::can_enter(self, cell),
            _ => self.world.grid.organism(cell).is_some_and(|other| target.is(&other.into(), self)),
        }
    }
}

/// The eyes of what stands on one cell. It feels the cells at its sides. A tree sees a cone ahead, and a net all round.
pub(crate) struct CellEyes<F> {
    pub(crate) gaze: Gaze,
    /// Whether it could stand on a cell.
    pub(crate) welcomes: F,
    /// It takes food as it takes prey.
    pub(crate) hunts_food: bool,
}

impl<F: Fn(Cell) -> bool> Subject<'_, CellEyes<F>> {
    /// The way to turn toward the nearest `target` in sight.
    #[inline(always)]
    pub(crate) fn spot(&self, target: Target) -> Option<Heading> {
        let is_possible = match target {
            Target::Stuff => self.eats.stuff,
            Target::Prey => self.eats.food || self.eats.has_prey(),
            _ => true,
        };
        is_possible.then(|| self.world.grid.spot(self.eyes.gaze, |cell| self.notices(target, cell)))?
    }

    /// Only cells with `likely` contents get a closer look.
    #[inline(always)]
    fn look(&self, target: Target, likely: impl Fn(Contents) -> bool, mut see: impl FnMut(Vec2)) {
        self.world.grid.in_sight(self.cell, self.eyes.gaze.depth as f32, likely, |cell, way| {
            if self.notices(target, cell) {
                see(way);
            }
        });
    }

    /// Any cell may bear it, so it looks ring by ring, and no farther than the first that has some.
    fn look_for_stuff(&self, mut see: impl FnMut(Vec2)) {
        let (grid, own) = (&*self.world.grid, IVec2::new(self.cell.x.into(), self.cell.y.into()));
        for ring in 1..=if self.eats.stuff { self.eyes.gaze.depth as i32 } else { 0 } {
            let mut has_some = false;
            for side in (1 - ring..=ring).map(|along| IVec2::new(ring, along)) {
                for way in [side, side.perp(), -side, -side.perp()] {
                    if self.finds(Target::Stuff, grid.cell_of(own + way)) && self.has_view(way.as_vec2()) {
                        has_some = true;
                        see(way.as_vec2());
                    }
                }
            }
            if has_some {
                break;
            }
        }
    }

    #[inline(always)]
    fn notices(&self, target: Target, cell: Cell) -> bool {
        let also_food = target == Target::Prey && self.eyes.hunts_food && self.eats.food;
        self.finds(target, cell) || (also_food && self.finds(Target::Food, cell))
    }
}

impl<F: Fn(Cell) -> bool> Eyes for CellEyes<F> {
    #[inline]
    fn sees(it: &Subject<Self>, target: Target, side: Side) -> bool {
        match side {
            Side::Anywhere => it.spot(target).is_some(),
            _ => Self::beside(it, side).is_some_and(|cell| it.notices(target, cell)),
        }
    }

    #[inline]
    fn glimpse(it: &Subject<Self>, target: Target, mut visit: impl FnMut(Vec2, f32)) {
        let see = |way: Vec2| visit(way, closeness(way.length()));
        match target {
            Target::Food => it.look(target, |it| it == Contents::Food, see),
            Target::Stuff => it.look_for_stuff(see),
            Target::Prey => {
                it.look(target, |it| matches!(it, Contents::Organism(_)) | (it == Contents::Food), see)
            }
            _ => it.look(target, |it| matches!(it, Contents::Organism(_)), see),
        }
    }

    #[inline]
    fn outlook(it: &Subject<Self>) -> Outlook {
        let Gaze { cell, heading, depth, .. } = it.eyes.gaze;
        let length = if (heading as u8).is_multiple_of(2) { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
        let forward = IVec2::from(heading.offset()).as_vec2() * length;
        Outlook { position: cell.centre().into(), forward, radius: 0.5, range: depth as f32 }
    }

    fn has_view(it: &Subject<Self>, way: Vec2) -> bool {
        it.world.grid.is_clear(it.cell.centre().into(), way)
    }

    fn touching(it: &Subject<Self>) -> u8 {
        let grid = &*it.world.grid;
        grid.neighbours(it.cell).filter(|&cell| matches!(grid.contents(cell), Contents::Organism(_))).count()
            as u8
    }

    #[inline]
    fn beside(it: &Subject<Self>, side: Side) -> Option<Cell> {
        let heading = it.eyes.gaze.heading;
        let toward = match side {
            Side::Left => heading.left(),
            Side::Right => heading.right(),
            Side::Ahead | Side::Anywhere => heading,
        };
        it.world.grid.neighbour(it.cell, toward)
    }

    fn can_enter(it: &Subject<Self>, cell: Cell) -> bool {
        (it.eyes.welcomes)(cell)
    }
}
