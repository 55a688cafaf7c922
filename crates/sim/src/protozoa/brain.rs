//! What a Protozoan's brain can ask and do.

use super::{
    KIND,
    senses::{NEVER, SenseBits},
};
use crate::{
    Kind,
    organism::{Brain, Sense, Strengths, Vocabulary, words},
    settings::{Eats, protozoa::TreeSettings},
};

words! {
    /// What a Protozoan's brain can choose.
    pub enum Action {
        Chemosynthesis = "Chemosynthesis", "feeding on minerals";
        Eat = "Eat", "eating";
        Move = "Move Ahead", "moving ahead";
        TurnLeft = "Turn Left", "turning left";
        TurnRight = "Turn Right", "turning right";
        Attack = "Attack", "attacking";
        Feed = "Feed", "feeding its neighbour";
    }
}

impl Vocabulary for Action {
    const KIND: Kind = KIND;
    const OWN_SENSES: &[Sense] = {
        use Sense::*;
        &[
            CanMoveAhead,
            CoinLandsHeads,
            FoodAhead,
            FoodLeft,
            FoodRight,
            OrganismAhead,
            OrganismLeft,
            OrganismRight,
            BiggerOrganismAhead,
            HealthAboveHalf,
            HealthyPhHere,
            HealthierPhAhead,
            KinAhead,
            KinLeft,
            KinRight,
        ]
    };
    const EXCLUSIVE: &[&[Sense]] = {
        use Sense::*;
        &[
            &[CanMoveAhead, FoodAhead, OrganismAhead],
            &[CanMoveAhead, FoodAhead, BiggerOrganismAhead],
            &[CanMoveAhead, FoodAhead, KinAhead],
            &[FoodLeft, OrganismLeft],
            &[FoodLeft, KinLeft],
            &[FoodRight, OrganismRight],
            &[FoodRight, KinRight],
        ]
    };

    fn of_net(strengths: &Strengths<Self>) -> Self {
        strengths.strongest(Self::ALL, -1.0).unwrap_or(Self::Chemosynthesis)
    }

    fn foraging(_: Eats) -> (Vec<Sense>, Vec<Self>) {
        (
            vec![Sense::FoodAhead, Sense::CanMoveAhead],
            vec![Self::Chemosynthesis, Self::Eat, Self::Move, Self::TurnLeft],
        )
    }
}

impl TreeSettings {
    /// Those that mutation may put in a tree.
    pub(super) fn senses(&self) -> Vec<Sense> {
        Action::senses(|sense| match sense {
            Sense::KinAhead | Sense::KinLeft | Sense::KinRight => self.kin_conditions,
            _ => self.common_senses || !Sense::COMMON.contains(&sense),
        })
    }
}

/// A deed and the node that chose it, in a byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reflex(u8);

impl Reflex {
    /// Each action, and then spawning.
    pub(super) const DEEDS: usize = 8;
    pub(super) const SPAWN: Self = Self(Action::ALL.len() as u8);
    /// The brain must be asked.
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
    pub(super) fn of(brain: &Brain<Action>) -> Self {
        let Brain::Tree(tree) = brain else { return Self { bits: [NEVER; 4], table: [Reflex::UNSURE; 16] } };
        let (mut bits, mut known) = ([NEVER; 4], 0);
        for bit in tree.conditions().filter_map(Sense::bit) {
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
    pub(super) fn to(&self, bits: SenseBits) -> Reflex {
        let answer = |place: usize| usize::from(bits.has(self.bits[place])) << place;
        self.table[answer(0) | answer(1) | answer(2) | answer(3)]
    }
}
