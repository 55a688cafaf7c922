//! A brain: a tree or a net from senses to actions. It knows no kind.

mod mutation;
mod net;
#[cfg(test)]
mod tests;
mod thought;
mod wiring;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use super::{Blindness, Tree, Vocabulary, tree::StoredNodes};
use crate::{Settings, dice::Dice, document::same_name, settings::BrainKind};

pub use net::{MAX_NEURONS, NetText};
pub(crate) use net::{Memory, Net, Strengths};
pub use thought::Thought;
pub(crate) use thought::Watched;
pub use wiring::NetLink;
pub(crate) use wiring::{Input, Output};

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

    /// `tree` is asked if the founders of its species have trees.
    pub(crate) fn of_founder(
        settings: &Settings,
        dice: &mut Dice,
        tree: impl FnOnce(&mut Dice) -> Tree<A>,
    ) -> Self {
        match settings.brain(A::KIND).0 {
            BrainKind::Tree => Self::Tree(tree(dice)),
            BrainKind::Net => Self::Net(Net::of_founder(settings, dice)),
        }
    }

    /// A child's. A tree has `tree_chance` of being given to `mutate`.
    pub(crate) fn mutated(
        &self,
        settings: &Settings,
        dice: &mut Dice,
        tree_chance: f64,
        mutate: impl FnOnce(&Tree<A>, &mut Dice) -> Tree<A>,
    ) -> Self {
        match self {
            Self::Tree(tree) if dice.chance(tree_chance * settings.mutation_scale) => {
                Self::Tree(mutate(tree, dice))
            }
            Self::Tree(_) => self.clone(),
            Self::Net(net) => Self::Net(net.mutated(settings, dice)),
        }
    }

    /// Only two nets mix.
    pub(crate) fn crossed(&self, other: &Self, dice: &mut Dice) -> Self {
        match (self, other) {
            (Self::Net(ours), Self::Net(theirs)) => Self::Net(ours.crossed(theirs, dice)),
            _ => self.clone(),
        }
    }

    /// For each cycle.
    pub(crate) fn cost(&self, node_cost: f64, settings: &Settings) -> f64 {
        match self {
            Self::Tree(tree) => node_cost * f64::from(tree.size()),
            Self::Net(net) => settings.brain(A::KIND).1.link_cost * f64::from(net.size()),
        }
    }

    /// As in files.
    pub(crate) fn key(&self) -> &'static str {
        if self.net().is_some() { BrainKind::Net } else { BrainKind::Tree }.name()
    }

    /// What is left after `lesion`.
    pub(crate) fn without(&self, lesion: &Lesion) -> Self {
        match (self, lesion) {
            (Self::Tree(tree), Lesion::Blind(senses)) => {
                Self::Tree(tree.without(&|sense| senses.covers(Input::of(sense))))
            }
            (Self::Tree(_), Lesion::Cut { .. }) => self.clone(),
            (Self::Net(net), Lesion::Blind(senses)) => {
                Self::Net(net.filtered(|link| !senses.covers(link.from)))
            }
            (Self::Net(net), Lesion::Cut { from, to }) => Self::Net(net.filtered(|link| {
                !(same_name(&link.from.label(), from) && same_name(&link.to.label::<A>(), to))
            })),
        }
    }
}

/// What an experiment takes out of a brain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lesion {
    /// A net loses its links from these senses, and a tree takes them to be false.
    Blind(Blindness),
    /// A net loses the link with these ends.
    Cut { from: String, to: String },
}

/// A net that thinks on fixed inputs, to time thinking apart from sensing.
pub(crate) fn detached_net<A: Vocabulary>(
    links: &[NetLink],
    action: A,
) -> Result<impl FnMut() -> f32 + use<A>, String> {
    let (net, mut memory) = (Net::of_wiring(links).map_err(|(_, cause)| cause)?, Memory::default());
    let mut readings = net::Readings::of(Input::all().map(|input| (input, 0.25)));
    Ok(move || net.step(&mut memory, &mut readings).of(action))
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
