//! Decision trees: one evaluator, one mutation operator and one outline for every kind of life.

mod nodes;
mod outline;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
};

use super::{Sense, Strengths, Target};
use crate::{
    Kind,
    dice::Dice,
    settings::{Eats, MAX_TREE_NODES},
};
use nodes::Nodes;

pub use outline::{Branch, TreeLine};

/// A sense or an action.
pub(crate) trait Word: Copy + PartialEq + 'static {
    /// All of its sort.
    const WORDS: &[Self];

    fn label(self) -> &'static str;

    /// Its place among the words of its sort.
    fn number(self) -> usize;
}

/// An action, as a sentence has it: `turning left`.
pub(crate) trait Doing {
    fn doing(self) -> &'static str;
}

/// The actions of one kind, and what its brains make of the senses.
pub(crate) trait Vocabulary: Word + Doing + Serialize + DeserializeOwned {
    const KIND: Kind;
    /// The actions that a net can ask for.
    const OF_NETS: &[Self] = Self::WORDS;
    /// Those that suit its body. Its trees can ask any other too.
    const OWN_SENSES: &[Sense];
    /// Groups of which at most one is true for it.
    const EXCLUSIVE: &[&[Sense]];

    /// Every sense, its own first. Stored trees number them so.
    const SENSES: [Sense; Sense::WORDS.len()] = {
        let (mut senses, mut at) = ([Sense::WORDS[0]; _], 0);
        while at < senses.len() {
            senses[Self::NUMBERS[at] as usize] = Sense::WORDS[at];
            at += 1;
        }
        senses
    };
    /// The place of each sense in [`Self::SENSES`].
    const NUMBERS: [u8; Sense::WORDS.len()] = {
        let (mut numbers, mut next, mut at) = ([u8::MAX; _], 0, 0);
        while next < Self::OWN_SENSES.len() {
            numbers[Self::OWN_SENSES[next] as usize] = next as u8;
            next += 1;
        }
        while at < numbers.len() {
            if numbers[at] == u8::MAX {
                (numbers[at], next) = (next as u8, next + 1);
            }
            at += 1;
        }
        numbers
    };

    /// The action that is most like what a net asks for.
    fn of_net(strengths: &Strengths<Self>) -> Self;

    /// What it looks for to eat.
    fn meals(eats: Eats) -> Vec<Target> {
        let meals = [(eats.food, Target::Food), (eats.stuff, Target::Stuff), (eats.has_prey(), Target::Prey)];
        meals.into_iter().filter_map(|(is_eaten, target)| is_eaten.then_some(target)).collect()
    }

    /// The senses besides the sight of its meals, and the actions, that it cannot feed without.
    fn foraging(eats: Eats) -> (Vec<Sense>, Vec<Self>);

    /// What comes of this action if some senses are lost.
    fn without(self, _is_lost: &dyn Fn(Sense) -> bool) -> Self {
        self
    }

    /// What mutation can put in a tree: its own senses and the common conditions, if they are `allowed`.
    fn senses(allowed: impl Fn(Sense) -> bool) -> Vec<Sense> {
        Self::OWN_SENSES
            .iter()
            .chain(Sense::COMMON)
            .copied()
            .filter(|&sense| sense.is_condition() && allowed(sense))
            .collect()
    }

    /// The answer to `sense`, if the `known` ones leave only one.
    fn foregone(sense: Sense, known: &[(Sense, Branch)]) -> Option<Branch> {
        let rival = |other: Sense| {
            Self::EXCLUSIVE.iter().any(|group| group.contains(&sense) && group.contains(&other))
        };
        known.iter().find_map(|&(asked, answer)| match asked == sense {
            true => (sense != Sense::CoinLandsHeads).then_some(answer),
            false => (answer == Branch::Yes && rival(asked)).then_some(Branch::No),
        })
    }
}

/// Declares an enum of actions with their labels. Snapshots store them by position,
/// so new ones go at the end.
macro_rules! words {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($(#[$word_doc:meta])* $word:ident = $label:literal, $doing:literal;)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$word_doc])* $word,)+
        }

        impl $name {
            $visibility const ALL: &[Self] = &[$(Self::$word),+];
        }

        impl $crate::organism::Doing for $name {
            fn doing(self) -> &'static str {
                [$($doing),+][self as usize]
            }
        }

        impl $crate::organism::Word for $name {
            const WORDS: &[Self] = Self::ALL;

            fn label(self) -> &'static str {
                match self {
                    $(Self::$word => $label,)+
                }
            }

            fn number(self) -> usize {
                self as usize
            }
        }
    };
}
pub(crate) use words;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Node<A> {
    /// Its true branch comes next, and its false branch starts at the index.
    If(Sense, u16),
    Do(A),
}

/// A node as it is stored, with its sense as a number, or as a label for a reader.
#[derive(Serialize, Deserialize)]
pub(super) enum Stored<S, A> {
    If(S),
    Do(A),
}

pub(super) type StoredNodes<A> = Vec<Stored<u8, A>>;

/// A tree from senses to the actions `A`, as a flat array in pre-order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree<A>(Nodes<Node<A>>);

impl<A: Vocabulary> Tree<A> {
    /// Points each condition at its false branch, if `nodes` are exactly one tree.
    fn link(mut nodes: Vec<Node<A>>) -> Option<Self> {
        if nodes.len() > MAX_TREE_NODES as usize {
            return None;
        }
        // The conditions that still lack a false branch form a stack, linked through that field.
        let mut waiting = u16::MAX;
        for at in 0..nodes.len() {
            if let Node::If(_, below) = &mut nodes[at] {
                *below = std::mem::replace(&mut waiting, at as u16);
            } else if let Some(Node::If(_, otherwise)) = nodes.get_mut(usize::from(waiting)) {
                waiting = std::mem::replace(otherwise, at as u16 + 1);
            } else {
                return (at + 1 == nodes.len()).then(|| Self(Nodes::new(&nodes)));
            }
        }
        None
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.count().into()
    }

    /// The index just past the subtree at `at`.
    fn end_of(&self, mut at: usize) -> usize {
        while let Node::If(_, otherwise) = self.0[at] {
            at = otherwise.into();
        }
        at + 1
    }

    pub(crate) fn act(action: A) -> Self {
        Self(Nodes::new(&[Node::Do(action)]))
    }

    pub(crate) fn ask(condition: Sense, yes: Self, no: Self) -> Self {
        let nodes = [&[Node::If(condition, 0)], &*yes.0, &*no.0].concat();
        Self::link(nodes).expect("two trees under a condition are a tree")
    }

    /// The tree whose nodes have these `labels` in pre-order, if there is one.
    pub(crate) fn of_labels(labels: &[&str]) -> Option<Self> {
        let node = |&label: &&str| {
            let condition =
                Sense::WORDS.iter().find(|word| word.label() == label).map(|&word| Node::If(word, 0));
            condition
                .or_else(|| A::WORDS.iter().find(|word| word.label() == label).map(|&word| Node::Do(word)))
        };
        Self::link(labels.iter().map(node).collect::<Option<_>>()?)
    }

    pub(super) fn of_stored(nodes: StoredNodes<A>) -> Option<Self> {
        let node = |stored: Stored<u8, A>| match stored {
            Stored::If(number) => A::SENSES.get(usize::from(number)).map(|&sense| Node::If(sense, 0)),
            Stored::Do(action) => Some(Node::Do(action)),
        };
        Self::link(nodes.into_iter().map(node).collect::<Option<_>>()?)
    }

    /// What is left when the senses that are lost are false.
    pub(super) fn without(&self, is_lost: &dyn Fn(Sense) -> bool) -> Self {
        let (mut nodes, mut at) = (Vec::new(), 0);
        while let Some(&node) = self.0.get(at) {
            at += 1;
            match node {
                Node::If(sense, otherwise) if is_lost(sense) => at = otherwise.into(),
                Node::If(..) => nodes.push(node),
                Node::Do(action) => nodes.push(Node::Do(action.without(is_lost))),
            }
        }
        Self::link(nodes).expect("a condition's false branch can stand in its place")
    }

    /// The action that the answers lead to, and the index of its node.
    pub(crate) fn decide(&self, is_true: impl FnMut(Sense) -> bool) -> (A, u16) {
        self.decide_from(0, is_true)
    }

    /// The node that what is `known` leads to, with its action unless it asks something else.
    pub(crate) fn follow(&self, known: impl Fn(Sense) -> Option<bool>) -> (Option<A>, u16) {
        let mut at: u16 = 0;
        loop {
            at = match self.0.at(at) {
                Node::If(condition, otherwise) => match known(condition) {
                    Some(true) => at + 1,
                    Some(false) => otherwise,
                    None => return (None, at),
                },
                Node::Do(action) => return (Some(action), at),
            };
        }
    }

    #[inline(always)]
    pub(crate) fn decide_from(&self, mut at: u16, mut is_true: impl FnMut(Sense) -> bool) -> (A, u16) {
        loop {
            match self.0.at(at) {
                Node::If(condition, otherwise) => {
                    at = std::hint::select_unpredictable(is_true(condition), at + 1, otherwise);
                }
                Node::Do(action) => return (action, at),
            }
        }
    }

    /// Changes one node, asking only the given `conditions` and never growing past `max_nodes`.
    pub(crate) fn mutated(&self, conditions: &[Sense], max_nodes: u32, dice: &mut Dice) -> Self {
        let (at, actions) = (dice.below(self.0.len()), A::WORDS);
        let (mut nodes, reshape) = (self.0.to_vec(), dice.coin());
        match nodes[at] {
            Node::Do(old) if reshape && self.size() + 2 <= max_nodes => {
                let mut branches = [Node::Do(old), Node::Do(dice.pick(actions))];
                if dice.coin() {
                    branches.reverse();
                }
                nodes.splice(at..=at, [Node::If(dice.pick(conditions), 0), branches[0], branches[1]]);
            }
            Node::Do(old) => nodes[at] = Node::Do(another(old, actions, dice)),
            Node::If(..) if reshape => {
                nodes.splice(at..self.end_of(at), [Node::Do(dice.pick(actions))]);
            }
            Node::If(old, _) => nodes[at] = Node::If(another(old, conditions, dice), 0),
        }
        Self::link(nodes).expect("swapping one subtree for another leaves a tree")
    }

    /// Reads from both of the places where its nodes are, to bring them into the cache.
    #[inline(always)]
    pub(crate) fn touch(&self) -> u64 {
        u64::from(self.size()) + u64::from(matches!(self.0.last(), Some(Node::Do(_))))
    }

    /// In pre-order.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = Sense> {
        self.0
            .iter()
            .filter_map(|node| if let Node::If(condition, _) = *node { Some(condition) } else { None })
    }

    /// A number for the word of each node.
    pub(super) fn word_numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|node| match *node {
            Node::If(condition, _) => 7 + usize::from(A::NUMBERS[condition as usize]),
            Node::Do(action) => action.number(),
        })
    }
}

/// Any of `words` but `old`, if there is another.
fn another<W: Word>(old: W, words: &[W], dice: &mut Dice) -> W {
    let others = || words.iter().copied().filter(|&word| word != old);
    others().nth(dice.below(others().count())).unwrap_or(old)
}

impl<A: Vocabulary> Serialize for Tree<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn stored<S, A: Copy>(node: &Node<A>, name: impl Fn(Sense) -> S) -> Stored<S, A> {
            match *node {
                Node::If(sense, _) => Stored::If(name(sense)),
                Node::Do(action) => Stored::Do(action),
            }
        }
        match serializer.is_human_readable() {
            true => serializer.collect_seq(self.0.iter().map(|node| stored(node, Sense::label))),
            false => {
                serializer.collect_seq(self.0.iter().map(|node| stored(node, |it| A::NUMBERS[it as usize])))
            }
        }
    }
}

impl<'de, A: Vocabulary> Deserialize<'de> for Tree<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of_stored(Vec::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("the nodes do not form one tree"))
    }
}

#[cfg(test)]
mod tests;
