//! A brain: a tree or a net from senses to actions. It knows no kind.

mod mutation;
mod net;
#[cfg(test)]
mod tests;
mod wiring;

pub use mutation::NetSettings;
pub use net::{MAX_LINKS, MAX_NEURONS, MAX_WEIGHT};
pub(crate) use net::{Memory, Net, Strengths};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};
pub use wiring::NetLink;
pub(crate) use wiring::{Input, Output};

use super::{Organ, Tree, Vocabulary, tree::StoredNodes};

/// The two sorts of brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BrainKind {
    /// A decision tree, which asks its way to one action.
    Tree,
    /// A neural net, which gives each action a strength.
    Net,
}

impl BrainKind {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Tree, Self::Net];

    /// As in settings.
    pub const fn name(self) -> &'static str {
        ["tree", "net"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Brain<A> {
    Tree(Tree<A>),
    Net(Net<A>),
}

impl<A: Vocabulary> Brain<A> {
    pub(crate) fn tree(&self) -> Option<&Tree<A>> {
        if let Self::Tree(tree) = self { Some(tree) } else { None }
    }

    pub(crate) fn net(&self) -> Option<&Net<A>> {
        if let Self::Net(net) = self { Some(net) } else { None }
    }

    /// Its nodes or links, each of which costs energy.
    pub(crate) fn size(&self) -> u32 {
        match self {
            Self::Tree(tree) => tree.size(),
            Self::Net(net) => net.size(),
        }
    }

    /// The brain of one in which `organ` senses nothing.
    pub(crate) fn without(&self, organ: Organ) -> Self {
        match self {
            Self::Tree(tree) => Self::Tree(tree.without(organ)),
            Self::Net(net) => Self::Net(net.without(organ)),
        }
    }
}

/// A tree is stored as its nodes. None is empty, so no nodes stand for a net, which follows.
impl<A: Vocabulary> Serialize for Brain<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Tree(tree) => tree.serialize(serializer),
            Self::Net(net) if serializer.is_human_readable() => net.wiring().serialize(serializer),
            Self::Net(net) => (StoredNodes::<A>::new(), net).serialize(serializer),
        }
    }
}

impl<'de, A: Vocabulary> Deserialize<'de> for Brain<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<A>(std::marker::PhantomData<A>);

        impl<'de, A: Vocabulary> Visitor<'de> for Reader<A> {
            type Value = Brain<A>;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a tree or a net")
            }

            fn visit_seq<S: SeqAccess<'de>>(self, mut parts: S) -> Result<Brain<A>, S::Error> {
                let nodes: StoredNodes<A> = parts.next_element()?.unwrap_or_default();
                let brain = match nodes.is_empty() {
                    true => parts.next_element()?.map(Brain::Net),
                    false => Tree::of_stored(nodes).map(Brain::Tree),
                };
                brain.ok_or_else(|| S::Error::custom("the nodes do not form one tree"))
            }
        }

        deserializer.deserialize_tuple(2, Reader(std::marker::PhantomData))
    }
}
