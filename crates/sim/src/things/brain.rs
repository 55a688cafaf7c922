//! What a Thing's brain can ask and do, and the tree that founders have.

use super::KIND;
use crate::{
    Kind,
    organism::{Sense, Strengths, Target, Tree, Vocabulary, words},
    settings::Eats,
};

words! {
    /// What a Thing's brain can choose.
    pub enum Action {
        Graze = "Graze", "grazing";
        Hunt = "Eat Prey", "biting";
        Move = "Move Ahead", "moving ahead";
        Spin = "Spin", "spinning";
        /// Turn toward Stuff in sight, and move.
        Forage = "Head For Stuff", "heading for Stuff";
        /// Turn toward prey in sight, and move up to it.
        Chase = "Head For Prey", "heading for prey";
        Rest = "Rest", "resting";
        TurnLeft = "Turn Left", "turning left";
        TurnRight = "Turn Right", "turning right";
    }
}

impl Action {
    pub(super) fn turns_first(self) -> bool {
        matches!(self, Self::Forage | Self::Chase | Self::TurnLeft | Self::TurnRight)
    }

    /// A net turns, by so many eighths clockwise, and also does the strongest of the rest.
    pub(super) fn with_turn(strengths: &Strengths<Self>) -> (Self, i32) {
        let turn = strengths.of(Self::TurnRight) - strengths.of(Self::TurnLeft);
        let eighths =
            (i32::from(turn.abs() > 0.4) + i32::from(turn.abs() > 0.9)) * if turn < 0.0 { -1 } else { 1 };
        (
            strengths
                .strongest(&[Self::Rest, Self::Move, Self::Graze, Self::Hunt], -1.0)
                .unwrap_or(Self::Rest),
            eighths,
        )
    }
}

impl Vocabulary for Action {
    const KIND: Kind = KIND;
    /// None that steers by itself.
    const OF_NETS: &[Self] =
        &[Self::Graze, Self::Hunt, Self::Move, Self::Rest, Self::TurnLeft, Self::TurnRight];
    const OWN_SENSES: &[Sense] = {
        use Sense::*;
        &[
            Hungry,
            StuffHere,
            StuffInSight,
            PreyAhead,
            PreyInSight,
            Blocked,
            Restless,
            ThingAhead,
            OnWetGack,
            OnDryGack,
            BadGackAhead,
            CoinLandsHeads,
            HarmfulPhAhead,
            CreatureAhead,
        ]
    };
    const EXCLUSIVE: &[&[Sense]] =
        &[&[Sense::OnWetGack, Sense::OnDryGack], &[Sense::ThingAhead, Sense::CreatureAhead]];

    fn of_net(strengths: &Strengths<Self>) -> Self {
        match Self::with_turn(strengths) {
            (Self::Move | Self::Rest, ..=-1) => Self::TurnLeft,
            (Self::Move | Self::Rest, 1..) => Self::TurnRight,
            (action, _) => action,
        }
    }

    /// It takes food as it takes prey.
    fn meals(eats: Eats) -> Vec<Target> {
        let meals = [(eats.stuff, Target::Stuff), (eats.food || eats.has_prey(), Target::Prey)];
        meals.into_iter().filter_map(|(is_eaten, target)| is_eaten.then_some(target)).collect()
    }

    fn foraging(eats: Eats) -> (Vec<Sense>, Vec<Self>) {
        let mouthful = |meal| {
            if meal == Target::Stuff {
                (Sense::StuffHere, Self::Graze)
            } else {
                (Sense::PreyAhead, Self::Hunt)
            }
        };
        let (mut senses, mut actions): (Vec<Sense>, Vec<Self>) =
            Self::meals(eats).into_iter().map(mouthful).unzip();
        senses.push(Sense::Blocked);
        actions.extend([Self::Move, Self::TurnLeft]);
        (senses, actions)
    }

    fn without(self, is_lost: &dyn Fn(Sense) -> bool) -> Self {
        match self {
            Self::Forage if is_lost(Sense::StuffInSight) => Self::Move,
            Self::Chase if is_lost(Sense::PreyInSight) => Self::Move,
            _ => self,
        }
    }
}

/// That of every founder that has a tree.
pub(super) fn instinct() -> Tree<Action> {
    use {Action::*, Sense::*};
    let amble = || Tree::ask(Blocked, Tree::act(Spin), Tree::act(Move));
    let first_of = |choices: &[(Sense, Action)], otherwise: Tree<Action>| {
        choices.iter().rfold(otherwise, |no, &(condition, yes)| Tree::ask(condition, Tree::act(yes), no))
    };
    let search = [(StuffHere, Graze), (StuffInSight, Forage), (PreyInSight, Chase), (Restless, Spin)];
    first_of(&[(PreyAhead, Hunt)], Tree::ask(Hungry, first_of(&search, amble()), amble()))
}
