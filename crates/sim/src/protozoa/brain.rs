//! What a Protozoan's tree can ask and do.

use super::{KIND, Traits, TreeSettings, rules};
use crate::{
    cycle::Now,
    dice::{Dice, Purpose},
    ledger::Rates,
    organism::{Identity, Question, Tree, Vitals, words},
    world::{Cell, Contents, Grid, Heading, PhField},
};

const WHIM: Purpose = Purpose::named("protozoa.whim");

words! {
    pub(crate) enum Condition {
        CanMoveAhead = "If Can Move Ahead",
        IsRandomFiftyPercent = "If Coin Lands Heads",
        IsFoodAhead = "If Food Ahead",
        IsFoodLeft = "If Food Left",
        IsFoodRight = "If Food Right",
        IsOrganismAhead = "If Organism Ahead",
        IsOrganismLeft = "If Organism Left",
        IsOrganismRight = "If Organism Right",
        IsBiggerOrganismAhead = "If Bigger Organism Ahead",
        IsHealthAboveFiftyPercent = "If Health Above 50%",
        IsHealthyPhHere = "If Healthy pH Here",
        IsHealthierPhAhead = "If Healthier pH Ahead",
        IsKinAhead = "If Kin Ahead",
        IsKinLeft = "If Kin Left",
        IsKinRight = "If Kin Right",
    }
}

words! {
    /// What a Protozoan's tree can choose.
    pub enum Action {
        Chemosynthesis = "Chemosynthesis",
        Eat = "Eat",
        Move = "Move Ahead",
        TurnLeft = "Turn Left",
        TurnRight = "Turn Right",
        Attack = "Attack",
        Feed = "Feed",
    }
}

impl Question for Condition {
    const FICKLE: &[Self] = &[Self::IsRandomFiftyPercent];
    const EXCLUSIVE: &[&[Self]] = &[
        &[Self::CanMoveAhead, Self::IsFoodAhead, Self::IsOrganismAhead],
        &[Self::CanMoveAhead, Self::IsFoodAhead, Self::IsBiggerOrganismAhead],
        &[Self::CanMoveAhead, Self::IsFoodAhead, Self::IsKinAhead],
        &[Self::IsFoodLeft, Self::IsOrganismLeft],
        &[Self::IsFoodLeft, Self::IsKinLeft],
        &[Self::IsFoodRight, Self::IsOrganismRight],
        &[Self::IsFoodRight, Self::IsKinRight],
    ];
}

impl Condition {
    /// Those that mutation may put in a tree.
    pub(super) fn allowed(settings: &TreeSettings) -> Vec<Self> {
        let about_kin =
            |condition: &Self| matches!(condition, Self::IsKinAhead | Self::IsKinLeft | Self::IsKinRight);
        Self::ALL
            .iter()
            .copied()
            .filter(|condition| settings.kin_conditions || !about_kin(condition))
            .collect()
    }
}

/// The world as one Protozoan perceives it.
pub(super) struct Senses<'a> {
    pub(super) grid: &'a Grid,
    pub(super) ph: &'a PhField,
    pub(super) rates: &'a Rates,
    pub(super) now: Now,
    pub(super) identity: &'a Identity,
    pub(super) vitals: Vitals,
    pub(super) traits: &'a Traits,
    pub(super) cell: Cell,
    pub(super) heading: Heading,
    pub(super) ahead: Cell,
}

impl Condition {
    const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Those that need dice or a look at a neighbour, and so are answered only when asked.
    const COSTLY: u32 = Self::IsRandomFiftyPercent.bit()
        | Self::IsBiggerOrganismAhead.bit()
        | Self::IsKinAhead.bit()
        | Self::IsKinLeft.bit()
        | Self::IsKinRight.bit();
}

impl Senses<'_> {
    /// The action that `tree` chooses, and its node. The cheap conditions are all answered first,
    /// which takes less time than branching to the few that are asked.
    #[inline]
    pub(super) fn consult(&self, tree: &Tree<Condition, Action>) -> (Action, u16) {
        let (answers, mut whim) = (self.glance(), None);
        tree.decide(|condition| match condition.bit() & Condition::COSTLY {
            0 => answers & condition.bit() != 0,
            _ => self.ponder(condition, &mut whim),
        })
    }

    /// A bit for each cheap condition that is true.
    #[inline]
    fn glance(&self) -> u32 {
        use Condition::*;
        let [ahead, left, right] =
            [self.ahead, self.next(self.heading.left()), self.next(self.heading.right())]
                .map(|cell| self.grid.contents(cell));
        let (niche, here) = (self.traits.niche(), self.ph.at(self.cell));
        let lives = |contents: Contents| matches!(contents, Contents::Organism(_));
        let answers = [
            (CanMoveAhead, matches!(ahead, Contents::Empty)),
            (IsFoodAhead, matches!(ahead, Contents::Food)),
            (IsFoodLeft, matches!(left, Contents::Food)),
            (IsFoodRight, matches!(right, Contents::Food)),
            (IsOrganismAhead, lives(ahead)),
            (IsOrganismLeft, lives(left)),
            (IsOrganismRight, lives(right)),
            (IsHealthAboveFiftyPercent, self.vitals.health + self.vitals.health > self.vitals.size),
            (IsHealthyPhHere, rules::is_healthy(self.traits, here)),
            (IsHealthierPhAhead, niche.distance(self.ph.at(self.ahead)) < niche.distance(here)),
        ];
        answers
            .into_iter()
            .fold(0, |bits, (condition, is_true)| bits | (u32::from(is_true) * condition.bit()))
    }

    /// Answers a costly condition. `whim` is made at the first coin toss.
    #[inline(never)]
    fn ponder(&self, condition: Condition, whim: &mut Option<Dice>) -> bool {
        let kin =
            |cell: Cell| self.grid.organism(cell).is_some_and(|other| other.founder == self.identity.founder);
        match condition {
            Condition::IsBiggerOrganismAhead => self.grid.organism(self.ahead).is_some_and(|other| {
                matches!(other.contents, Contents::Organism(kind)
                    if self.rates.convert(other.size, kind.account(), KIND.account()) > self.vitals.size)
            }),
            Condition::IsKinAhead => kin(self.ahead),
            Condition::IsKinLeft => kin(self.next(self.heading.left())),
            Condition::IsKinRight => kin(self.next(self.heading.right())),
            _ => whim.get_or_insert_with(|| self.now.dice(self.identity.id, WHIM)).coin(),
        }
    }

    fn next(&self, heading: Heading) -> Cell {
        self.grid.step(self.cell, heading)
    }
}
