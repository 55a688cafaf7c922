//! What a Protozoan's tree can ask and do.

use super::{
    TreeSettings,
    senses::{Glance, NEVER},
};
use crate::organism::{Question, Tree, words};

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

/// A deed and the node that chose it, in a byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reflex(u8);

impl Reflex {
    /// Each action, and then spawning.
    pub(super) const DEEDS: usize = 8;
    pub(super) const SPAWN: Self = Self(Action::ALL.len() as u8);
    /// The tree must be walked.
    pub(super) const UNSURE: Self = Self(u8::MAX);

    fn new(action: Action, leaf: u16) -> Self {
        const { assert!(Action::ALL.len() < Self::DEEDS) };
        u8::try_from(usize::from(leaf) * Self::DEEDS + action as usize).map_or(Self::UNSURE, Self)
    }

    /// With no branch.
    #[inline(always)]
    pub(super) fn unless(self, overruled: bool, other: Self) -> Self {
        Self(self.0 ^ ((self.0 ^ other.0) & u8::from(overruled).wrapping_neg()))
    }

    #[inline(always)]
    pub(super) fn deed(self) -> usize {
        usize::from(self.0) % Self::DEEDS
    }

    #[inline(always)]
    pub(super) fn leaf(self) -> u16 {
        u16::from(self.0) / Self::DEEDS as u16
    }
}

/// A tree as a table, by the answers to four of its conditions. Most trees ask no more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reflexes {
    bits: [u8; 4],
    table: [Reflex; 16],
}

impl Reflexes {
    pub(super) fn of(tree: &Tree<Condition, Action>) -> Self {
        let (mut bits, mut known) = ([NEVER; 4], 0);
        for bit in tree.conditions().filter_map(Condition::bit) {
            if known < bits.len() && !bits.contains(&bit) {
                bits[known] = bit;
                known += 1;
            }
        }
        let mut table = [Reflex::UNSURE; 16];
        for (answers, reflex) in table.iter_mut().enumerate().take(1 << known) {
            let mut is_sure = true;
            let (action, leaf) = tree.decide(|asked| {
                let place = asked.bit().and_then(|bit| bits.iter().position(|&known| known == bit));
                is_sure &= place.is_some();
                place.is_some_and(|place| answers >> place & 1 == 1)
            });
            if is_sure {
                *reflex = Reflex::new(action, leaf);
            }
        }
        Self { bits, table }
    }

    #[inline(always)]
    pub(super) fn to(&self, glance: Glance) -> Reflex {
        let answer = |place: usize| usize::from(glance.has(self.bits[place])) << place;
        self.table[answer(0) | answer(1) | answer(2) | answer(3)]
    }
}
