//! What senses are read from: the world, one organism in it, and the eyes of its body plan.

use std::cell::RefCell;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Niche, Target, Turns, Watched, senses::Sectors};
use crate::{
    Cycle, Energy, Ledger, OrganismId, Species,
    census::Census,
    cycle::Now,
    dice::{Dice, Purpose},
    quantities::Cell,
    settings::{Eats, Roster},
    world::{Contents, Cues, Grid, Occupant, PhField, Scents, gack::Terrain, stuff::Meadow},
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

    /// The same by sector.
    #[inline]
    fn survey(it: &Subject<Self>, target: Target) -> Sectors {
        let (outlook, mut sectors) = (it.outlook(), Sectors::default());
        Self::glimpse(it, target, |way, strength| sectors.add(Sectors::of(outlook, way, strength)));
        sectors
    }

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
    #[inline(always)]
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

    #[inline(always)]
    pub(crate) fn ahead(&self) -> Option<Cell> {
        E::beside(self, Side::Ahead)
    }

    pub(crate) fn feels_wall(&self, side: Side) -> bool {
        E::beside(self, side).is_none()
    }

    #[inline(always)]
    pub(crate) fn is_blocked(&self) -> bool {
        !matches!(self.ahead(), Some(cell) if E::can_enter(self, cell))
    }

    #[inline(always)]
    pub(crate) fn can_graze(&self, cell: Cell) -> bool {
        self.eats.stuff & self.world.meadow.is_edible(cell, self.world.now.cycle)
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
            _ => matches!(self.world.grid.organism(cell), Some(other) if target.is(&other.into(), self)),
        }
    }
}
