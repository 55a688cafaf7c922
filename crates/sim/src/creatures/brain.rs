//! What a Creature's brain can ask and do, and the brains that founders have.

use super::KIND;
use crate::{
    Settings,
    dice::Dice,
    organism::{Brain, BrainKind, Input, Net, Organ, Sense, Target, Tree, Vocabulary, words},
};

words! {
    /// What a Creature's brain can choose.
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
}

/// A net begins with random weights from the sight of all that its species eats to going and turning.
pub(super) fn of_founder(all: &Settings, dice: &mut Dice) -> Brain<Action> {
    let (settings, genes) = (&all.creatures, &all.creatures.genes);
    match settings.brain {
        BrainKind::Tree => {
            let mutate = |tree: Tree<Action>, _| tree.mutated(&senses(false), genes.max_tree_nodes, dice);
            Brain::Tree((0..genes.founder_tree_mutations).fold(working_tree(), mutate))
        }
        BrainKind::Net => {
            let inputs = Vec::from_iter(meals(all).flat_map(Input::sight_of).chain([Input::Bias]));
            Brain::Net(Net::random(&inputs, &[Action::Forward, Action::TurnLeft], &settings.net, dice))
        }
    }
}

pub(super) fn mutated(brain: &Brain<Action>, all: &Settings, dice: &mut Dice) -> Brain<Action> {
    let (genes, scale, senses) = (&all.creatures.genes, all.mutation_scale, senses(all.links.ph_harms_all));
    match brain {
        Brain::Tree(tree) if dice.chance(genes.tree_mutation_chance * scale) => {
            Brain::Tree(tree.mutated(&senses, genes.max_tree_nodes, dice))
        }
        Brain::Tree(_) => brain.clone(),
        Brain::Net(net) => {
            let sights =
                meals(all).chain([Target::Threat, Target::Mate, Target::Kin]).flat_map(Input::sight_of);
            let felt = senses.into_iter().filter(|sense| sense.organ() != Organ::Sight).map(Input::of);
            let inputs = Vec::from_iter(sights.chain(felt).chain([Input::Bias]));
            Brain::Net(net.mutated(&inputs, &all.creatures.net, scale, dice))
        }
    }
}

fn meals(all: &Settings) -> impl Iterator<Item = Target> + use<> {
    let eats = all.eats(KIND);
    let meals = [(eats.food, Target::Food), (eats.stuff, Target::Stuff), (eats.has_prey(), Target::Prey)];
    meals.into_iter().filter_map(|(is_eaten, target)| is_eaten.then_some(target))
}

/// Those that mutation may put in a brain.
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
