//! What a Creature's brain can ask and do, and the brains that founders have.

use super::{KIND, stroke::Effort};
use crate::{
    Kind, Settings,
    dice::Dice,
    organism::{self, Brain, NetLink, Sense, Strengths, Tree, Vocabulary, words},
    settings::Eats,
};

words! {
    /// What a Creature's brain can choose.
    pub enum Action {
        Forward = "Go Forward", "going forward";
        TurnLeft = "Turn Left", "turning left";
        TurnRight = "Turn Right", "turning right";
        /// Go forward, with power legs at three times their speed.
        Sprint = "Sprint", "sprinting";
        /// Go forward, and close every free hand, claw and mouth on a Creature that it touches.
        Grab = "Grab", "grabbing";
        /// Go forward, and let go of everything.
        Release = "Release", "letting go";
        /// Sleep through the day.
        Rest = "Rest", "resting";
    }
}

impl Vocabulary for Action {
    const KIND: Kind = KIND;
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
            OneInTen,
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

    fn of_net(strengths: &Strengths<Self>) -> Self {
        Effort::of_net(strengths).1
    }

    fn foraging(_: Eats) -> (Vec<Sense>, Vec<Self>) {
        (Vec::new(), vec![Self::Forward, Self::TurnLeft])
    }
}

pub(super) fn of_founder(settings: &Settings, dice: &mut Dice) -> Brain<Action> {
    let genes = &settings.creatures.genes;
    Brain::of_founder(settings, dice, |dice| {
        let mutate = |tree: Tree<Action>, _| tree.mutated(&senses(false), genes.max_tree_nodes, dice);
        (0..genes.founder_tree_mutations).fold(working_tree(), mutate)
    })
}

pub(super) fn mutated(brain: &Brain<Action>, settings: &Settings, dice: &mut Dice) -> Brain<Action> {
    let genes = &settings.creatures.genes;
    brain.mutated(settings, dice, genes.tree_mutation_chance, |tree, dice| {
        tree.mutated(&senses(settings.links.ph_harms_all), genes.max_tree_nodes, dice)
    })
}

/// Those that mutation may put in a tree.
fn senses(feels_ph: bool) -> Vec<Sense> {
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
    let wander = Tree::ask(OneInTen, Tree::act(Action::TurnRight), Tree::act(Action::Forward));
    let forage = seek([FoodAhead, FoodLeft, FoodRight], wander);
    let court = seek([MateAhead, MateLeft, MateRight], forage.clone());
    Tree::ask(WallAhead, Tree::act(Action::TurnLeft), Tree::ask(Hungry, forage, court))
}

/// The net of a Creature that thinks on fixed inputs, for a benchmark.
pub fn detached_net(links: &[NetLink]) -> Result<impl FnMut() -> f32 + use<>, String> {
    organism::detached_net(links, Action::Forward)
}
