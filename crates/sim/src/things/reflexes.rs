//! The top of a tree as a table. About half of all choices end there, and need no look around.

use super::Action;
use crate::organism::{Brain, Eyes, Sense, Subject};

/// What the founders' tree asks first.
const SENSES: [Sense; 3] = [Sense::PreyAhead, Sense::Hungry, Sense::StuffHere];

/// By the answers to [`SENSES`], the node that they lead to, and its action if that leaves nothing to work out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reflexes([(Option<Action>, u16); 1 << SENSES.len()]);

impl Reflexes {
    pub(super) fn of(brain: &Brain<Action>) -> Self {
        let Brain::Tree(tree) = brain else { return Self::default() };
        Self(std::array::from_fn(|answers| {
            let known = |asked| SENSES.iter().position(|&it| it == asked).map(|bit| answers >> bit & 1 == 1);
            let (action, node) = tree.follow(known);
            (action.filter(|action| !action.turns_first()), node)
        }))
    }

    #[inline(always)]
    pub(super) fn to(&self, subject: &Subject<impl Eyes>) -> (Option<Action>, u16) {
        let [first, second, third] = SENSES;
        let answers = usize::from(first.holds_inline(subject))
            | usize::from(second.holds_inline(subject)) << 1
            | usize::from(third.holds_inline(subject)) << 2;
        self.0[answers]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{dice::Dice, organism::Vocabulary, testing::seeded, things::brain::instinct};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_reflex_leads_where_the_whole_tree_does(seed: u64, mutations in 0..30, truths: u64) {
            let (mut dice, senses) = (Dice::seeded(seed), Action::senses(|_| true));
            let tree = (0..mutations).fold(instinct(), |tree, _| tree.mutated(&senses, 32, &mut dice));
            let holds = |sense: Sense| truths >> sense as usize & 1 == 1;
            let answers = SENSES.iter().rfold(0, |bits, &sense| bits << 1 | usize::from(holds(sense)));
            let (action, node) = Reflexes::of(&Brain::Tree(tree.clone())).0[answers];
            prop_assert_eq!(tree.decide_from(node, holds), tree.decide(holds));
            prop_assert!(action.is_none_or(|it| (it, node) == tree.decide(holds) && !it.turns_first()));
        }
    }
}
