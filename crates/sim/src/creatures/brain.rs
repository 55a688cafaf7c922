//! What a Creature's tree can ask and do.

use crate::organism::{Question, Tree, words};

words! {
    pub(crate) enum Condition {
        FoodAhead = "If Food Ahead",
        FoodLeft = "If Food Left",
        FoodRight = "If Food Right",
        MateAhead = "If Mate Ahead",
        MateLeft = "If Mate Left",
        MateRight = "If Mate Right",
        ThreatAhead = "If Threat Ahead",
        ThreatLeft = "If Threat Left",
        ThreatRight = "If Threat Right",
        PreyAhead = "If Prey Ahead",
        PreyLeft = "If Prey Left",
        PreyRight = "If Prey Right",
        WallAhead = "If Wall Ahead",
        WallLeft = "If Wall Left",
        WallRight = "If Wall Right",
        Hungry = "If Hungry",
        Hurt = "If Hurt",
        Tired = "If Tired",
        Holding = "If Holding",
        Whim = "If One Day in Ten",
        HarmfulPhAhead = "If Harmful pH Ahead",
    }
}

impl Question for Condition {
    const EXCLUSIVE: &[&[Self]] = &[
        &[Self::FoodAhead, Self::FoodLeft, Self::FoodRight],
        &[Self::MateAhead, Self::MateLeft, Self::MateRight],
        &[Self::ThreatAhead, Self::ThreatLeft, Self::ThreatRight],
        &[Self::PreyAhead, Self::PreyLeft, Self::PreyRight],
    ];
}

impl Condition {
    /// Those that mutation may put in a tree. The last is about pH.
    pub(super) fn allowed(feels_ph: bool) -> &'static [Self] {
        &Self::ALL[..Self::ALL.len() - usize::from(!feels_ph)]
    }
}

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

/// What founders' trees are mutated from: avoid walls, and go to food, else to a mate, else
/// wander. Food comes first only while the Creature is too hungry to breed.
pub(super) fn working_tree() -> Tree<Condition, Action> {
    use Condition::*;
    let seek = |[ahead, left, right]: [Condition; 3], otherwise| {
        let right = Tree::ask(right, Tree::act(Action::TurnRight), otherwise);
        let left = Tree::ask(left, Tree::act(Action::TurnLeft), right);
        Tree::ask(ahead, Tree::act(Action::Forward), left)
    };
    let wander = Tree::ask(Whim, Tree::act(Action::TurnRight), Tree::act(Action::Forward));
    let forage = seek([FoodAhead, FoodLeft, FoodRight], wander);
    let court = seek([MateAhead, MateLeft, MateRight], forage.clone());
    Tree::ask(WallAhead, Tree::act(Action::TurnLeft), Tree::ask(Hungry, forage, court))
}
