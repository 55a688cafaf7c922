//! What a Creature's tree can ask and do.

use crate::organism::{Sense, Tree, Vocabulary, words};

words! {
    /// What a Creature's tree can choose.
    pub enum Action {
        Forward = "Go Forward",
        TurnLeft = "Turn Left",
        TurnRight = "Turn Right",
        /// Go forward, with power legs at three times their speed.
        Sprint = "Sprint",
        /// Go forward, and close every free hand, claw and mouth on a Creature that it touches.
        Grab = "Grab",
        /// Go forward, and let go of everything.
        Release = "Release",
        /// Sleep through the day.
        Rest = "Rest",
    }
}

impl Vocabulary for Action {
    const OWN_SENSES: &[Sense] = {
        use Sense::*;
        &[
            FoodAhead,
            FoodLeft,
            FoodRight,
            MateAhead,
            MateLeft,
            MateRight,
            ThreatAhead,
            ThreatLeft,
            ThreatRight,
            PreyAhead,
            PreyLeft,
            PreyRight,
            WallAhead,
            WallLeft,
            WallRight,
            Hungry,
            Hurt,
            Tired,
            Holding,
            Whim,
            HarmfulPhAhead,
        ]
    };
    const EXCLUSIVE: &[&[Sense]] = {
        use Sense::*;
        &[
            &[FoodAhead, FoodLeft, FoodRight],
            &[MateAhead, MateLeft, MateRight],
            &[ThreatAhead, ThreatLeft, ThreatRight],
            &[PreyAhead, PreyLeft, PreyRight],
        ]
    };
}

/// Those that mutation may put in a tree.
pub(super) fn senses(feels_ph: bool) -> Vec<Sense> {
    Action::senses(|sense| feels_ph || sense != Sense::HarmfulPhAhead)
}

/// What founders' trees are mutated from: avoid walls, and go to food, else to a mate, else
/// wander. Food comes first only while the Creature is too hungry to breed.
pub(super) fn working_tree() -> Tree<Action> {
    use Sense::*;
    let seek = |[ahead, left, right]: [Sense; 3], otherwise| {
        let right = Tree::ask(right, Tree::act(Action::TurnRight), otherwise);
        let left = Tree::ask(left, Tree::act(Action::TurnLeft), right);
        Tree::ask(ahead, Tree::act(Action::Forward), left)
    };
    let wander = Tree::ask(Whim, Tree::act(Action::TurnRight), Tree::act(Action::Forward));
    let forage = seek([FoodAhead, FoodLeft, FoodRight], wander);
    let court = seek([MateAhead, MateLeft, MateRight], forage.clone());
    Tree::ask(WallAhead, Tree::act(Action::TurnLeft), Tree::ask(Hungry, forage, court))
}
