//! What a Protozoan's tree can ask and do.

use super::{KIND, Traits, TreeSettings, rules};
use crate::{
    cycle::Now,
    dice::{Dice, Purpose},
    ledger::Rates,
    organism::{Identity, Question, Vitals, words},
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
}

impl Senses<'_> {
    /// `whim` is made at the first coin toss, as most trees never need it.
    pub(super) fn is_true(&self, condition: Condition, whim: &mut Option<Dice>) -> bool {
        let (ahead, left, right) = (self.heading, self.heading.left(), self.heading.right());
        let next = |heading: Heading| self.grid.step(self.cell, heading);
        let food = |heading: Heading| self.grid.contents(next(heading)) == Contents::Food;
        let organism = |heading: Heading| self.grid.organism(next(heading));
        let kin =
            |heading: Heading| organism(heading).is_some_and(|other| other.founder == self.identity.founder);
        let discomfort = |cell: Cell| self.traits.niche().distance(self.ph.at(cell));
        match condition {
            Condition::CanMoveAhead => self.grid.is_empty(next(ahead)),
            Condition::IsRandomFiftyPercent => {
                whim.get_or_insert_with(|| self.now.dice(self.identity.id, WHIM)).coin()
            }
            Condition::IsFoodAhead => food(ahead),
            Condition::IsFoodLeft => food(left),
            Condition::IsFoodRight => food(right),
            Condition::IsOrganismAhead => organism(ahead).is_some(),
            Condition::IsOrganismLeft => organism(left).is_some(),
            Condition::IsOrganismRight => organism(right).is_some(),
            Condition::IsBiggerOrganismAhead => organism(ahead).is_some_and(|other| {
                matches!(other.contents, Contents::Organism(kind)
                    if self.rates.convert(other.size, kind.account(), KIND.account()) > self.vitals.size)
            }),
            Condition::IsHealthAboveFiftyPercent => {
                self.vitals.health + self.vitals.health > self.vitals.size
            }
            Condition::IsHealthyPhHere => rules::is_healthy(self.traits, self.ph.at(self.cell)),
            Condition::IsHealthierPhAhead => discomfort(next(ahead)) < discomfort(self.cell),
            Condition::IsKinAhead => kin(ahead),
            Condition::IsKinLeft => kin(left),
            Condition::IsKinRight => kin(right),
        }
    }
}
