//! Decision trees: one evaluator, one mutation operator and one outline for every kind of life.

mod nodes;
mod outline;

use nodes::Nodes;
pub use outline::{Branch, TreeLine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::dice::Dice;

/// The most nodes that any setting lets a tree have.
pub const MAX_TREE_NODES: u32 = 1024;

/// A condition or an action of some kind of life.
pub(crate) trait Word: Copy + PartialEq + 'static {
    /// All of its sort.
    const WORDS: &[Self];

    fn label(self) -> &'static str;

    /// Its place among the words of its sort.
    fn number(self) -> usize;
}

/// A condition, and what is known of its answers.
pub(crate) trait Question: Word + 'static {
    /// Those that can answer differently when asked twice in a cycle.
    const FICKLE: &[Self] = &[];
    /// Groups of which at most one is true.
    const EXCLUSIVE: &[&[Self]] = &[];

    /// Its answer, if the `known` ones leave only one.
    fn foregone(self, known: &[(Self, Branch)]) -> Option<Branch> {
        let rival =
            |other: Self| Self::EXCLUSIVE.iter().any(|group| group.contains(&self) && group.contains(&other));
        known.iter().find_map(|&(asked, answer)| match asked == self {
            true => (!Self::FICKLE.contains(&self)).then_some(answer),
            false => (answer == Branch::Yes && rival(asked)).then_some(Branch::No),
        })
    }
}

/// Declares an enum of conditions or actions with their labels. Snapshots store them by position,
/// so new ones go at the end.
macro_rules! words {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($(#[$word_doc:meta])* $word:ident = $label:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$word_doc])* $word,)+
        }

        impl $name {
            $visibility const ALL: &[Self] = &[$(Self::$word),+];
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Node<C, A> {
    /// Its true branch comes next, and its false branch starts at the index.
    If(C, #[serde(skip)] u16),
    Do(A),
}

/// A tree over conditions `C` and actions `A`, as a flat array in pre-order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree<C, A>(Nodes<Node<C, A>>);

impl<C: Copy, A: Copy> Tree<C, A> {
    /// Points each condition at its false branch, if `nodes` are exactly one tree.
    fn link(mut nodes: Vec<Node<C, A>>) -> Option<Self> {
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
}

impl<C: Word, A: Word> Tree<C, A> {
    pub(crate) fn act(action: A) -> Self {
        Self(Nodes::new(&[Node::Do(action)]))
    }

    pub(crate) fn ask(condition: C, yes: Self, no: Self) -> Self {
        let nodes = [&[Node::If(condition, 0)], &*yes.0, &*no.0].concat();
        Self::link(nodes).expect("two trees under a condition are a tree")
    }

    /// The tree whose nodes have these `labels` in pre-order, if there is one.
    pub(crate) fn of_labels(labels: &[&str]) -> Option<Self> {
        let node = |&label: &&str| {
            let condition = C::WORDS.iter().find(|word| word.label() == label).map(|&word| Node::If(word, 0));
            condition
                .or_else(|| A::WORDS.iter().find(|word| word.label() == label).map(|&word| Node::Do(word)))
        };
        Self::link(labels.iter().map(node).collect::<Option<_>>()?)
    }

    /// The action that the answers lead to, and the index of its node.
    pub(crate) fn decide(&self, mut is_true: impl FnMut(C) -> bool) -> (A, u16) {
        let mut at: u16 = 0;
        loop {
            match self.0.at(at) {
                Node::If(condition, otherwise) => {
                    at = std::hint::select_unpredictable(is_true(condition), at + 1, otherwise);
                }
                Node::Do(action) => return (action, at),
            }
        }
    }

    /// Changes one node, using only the given words and never growing past `max_nodes`.
    pub(crate) fn mutated(&self, conditions: &[C], actions: &[A], max_nodes: u32, dice: &mut Dice) -> Self {
        let at = dice.below(self.0.len());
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
    pub(crate) fn conditions(&self) -> impl Iterator<Item = C> {
        self.0
            .iter()
            .filter_map(|node| if let Node::If(condition, _) = *node { Some(condition) } else { None })
    }

    /// A number for the word of each node.
    pub(super) fn word_numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|node| match *node {
            Node::If(condition, _) => 7 + condition.number(),
            Node::Do(action) => action.number(),
        })
    }
}

/// Any of `words` but `old`, if there is another.
fn another<W: Word>(old: W, words: &[W], dice: &mut Dice) -> W {
    let others = || words.iter().copied().filter(|&word| word != old);
    others().nth(dice.below(others().count())).unwrap_or(old)
}

impl<C: Serialize, A: Serialize> Serialize for Tree<C, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0[..].serialize(serializer)
    }
}

impl<'de, C: Copy + Deserialize<'de>, A: Copy + Deserialize<'de>> Deserialize<'de> for Tree<C, A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::link(Vec::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("the nodes do not form one tree"))
    }
}

#[cfg(test)]
mod tests;
