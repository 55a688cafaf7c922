//! What a Thing's tree can ask and do, and the tree that founders have.

use crate::organism::{Organ, Sense, Tree, Vocabulary, words};

words! {
    /// What a Thing's tree can choose.
    pub enum Action {
        Graze = "Graze",
        Hunt = "Eat Prey",
        Move = "Move Ahead",
        Spin = "Spin",
        /// Turn toward Stuff in sight, and move.
        Forage = "Head For Stuff",
        /// Turn toward prey in sight, and move up to it.
        Chase = "Head For Prey",
        Rest = "Rest",
    }
}

impl Vocabulary for Action {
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

    fn without(self, organ: Organ) -> Self {
        if organ == Organ::Sight && matches!(self, Self::Forage | Self::Chase) { Self::Move } else { self }
    }
}

pub(super) type Brain = Tree<Action>;

/// The tree of every founder.
pub(super) fn instinct() -> Brain {
    use {Action::*, Sense::*};
    let amble = || Brain::ask(Blocked, Brain::act(Spin), Brain::act(Move));
    let first_of = |choices: &[(Sense, Action)], otherwise: Brain| {
        choices.iter().rfold(otherwise, |no, &(condition, yes)| Brain::ask(condition, Brain::act(yes), no))
    };
    let search = [(StuffHere, Graze), (StuffInSight, Forage), (PreyInSight, Chase), (Restless, Spin)];
    first_of(&[(PreyAhead, Hunt)], Brain::ask(Hungry, first_of(&search, amble()), amble()))
}
