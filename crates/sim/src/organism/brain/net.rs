//! Neural nets: a list of weighted links, from senses and neurons to neurons and actions.

use std::{marker::PhantomData, sync::Arc};

use bevy::prelude::{Component, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Input, NetLink, Output};
use crate::{
    check::{Checked, ensure},
    organism::{Eyes, Organ, Sense, Subject, Vocabulary, Word},
    settings::{excerpt, nearest, same_name},
};

/// The most links that any setting lets a net have.
pub const MAX_LINKS: u32 = 256;
/// The most neurons between its senses and its actions.
pub const MAX_NEURONS: u8 = 8;
/// No weight is farther than this from 0.
pub const MAX_WEIGHT: f32 = 16.0;
const MAX_ACTIONS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Link {
    pub from: Input,
    pub to: Output,
    pub weight: f32,
}

impl Link {
    pub(super) fn ends(&self) -> (Input, Output) {
        (self.from, self.to)
    }
}

/// Its links are in the order of their ends, and no two have the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Net<A>(pub(super) Arc<[Link]>, PhantomData<A>);

/// The neurons of one organism, each from -1 to 1.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory([f32; MAX_NEURONS as usize]);

impl Memory {
    pub(crate) fn check(&self) -> Checked {
        ensure!(self.0.iter().all(|neuron| neuron.abs() <= 1.0), "its neurons are at {:?}", self.0);
        Ok(())
    }
}

/// How much a net asks for each action, from -1 to 1.
pub(crate) struct Strengths<A>([f32; MAX_ACTIONS], PhantomData<A>);

impl<A: Vocabulary> Strengths<A> {
    pub(crate) fn of(&self, action: A) -> f32 {
        squash(self.0[action.number()])
    }

    /// The strongest of `actions`, if it is above `least`. Of equals, the first.
    pub(crate) fn strongest(&self, actions: &[A], least: f32) -> Option<A> {
        let stronger = |best: (Option<A>, f32), &it: &A| match self.of(it) {
            strength if strength > best.1 => (Some(it), strength),
            _ => best,
        };
        actions.iter().fold((None, least), stronger).0
    }
}

/// Shaped like tanh, and exact on every machine without a library.
fn squash(sum: f32) -> f32 {
    sum / (1.0 + sum * sum).sqrt().max(sum.abs())
}

impl<A: Vocabulary> Net<A> {
    /// Of links with the same ends, the first is kept.
    pub(super) fn new(mut links: Vec<Link>) -> Self {
        const { assert!(A::WORDS.len() <= MAX_ACTIONS) };
        links.sort_by_key(Link::ends);
        links.dedup_by_key(|link| link.ends());
        Self(links.into(), PhantomData)
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.len() as u32
    }

    pub(crate) fn think<E: Eyes>(&self, subject: &Subject<E>, memory: &mut Memory) -> Strengths<A> {
        let mut seen: Option<(u8, Vec2)> = None;
        self.respond(memory, |input| match input {
            Input::Sight(target, sector) => {
                let look =
                    || E::way_to(subject, Input::target(target)).map_or(Vec2::ZERO, Vec2::normalize_or_zero);
                let bearing =
                    seen.filter(|&(last, _)| last == target).map_or_else(look, |(_, bearing)| bearing);
                seen = Some((target, bearing));
                bearing.dot(Input::middle(sector)).max(0.0)
            }
            Input::Sense(sense) => Sense::WORDS[usize::from(sense)].read(subject) as f32,
            Input::Bias | Input::Neuron(_) => 1.0,
        })
    }

    /// `read` is asked once for each input that is linked, but for neurons.
    pub(super) fn respond(&self, memory: &mut Memory, mut read: impl FnMut(Input) -> f32) -> Strengths<A> {
        let (mut actions, mut neurons) = ([0.0; MAX_ACTIONS], Memory::default().0);
        for links in self.0.chunk_by(|a, b| a.from == b.from) {
            let value = match links[0].from {
                Input::Neuron(neuron) => memory.0[usize::from(neuron)],
                input => read(input),
            };
            for link in links {
                *match link.to {
                    Output::Action(action) => &mut actions[usize::from(action)],
                    Output::Neuron(neuron) => &mut neurons[usize::from(neuron)],
                } += value * link.weight;
            }
        }
        memory.0 = neurons.map(squash);
        Strengths(actions, PhantomData)
    }

    pub(super) fn without(&self, organ: Organ) -> Self {
        Self::new(self.0.iter().copied().filter(|link| !link.from.needs(organ)).collect())
    }

    pub(crate) fn wiring(&self) -> Vec<NetLink> {
        let named = |link: &Link| NetLink::new(&link.from.label(), &link.to.label::<A>(), link.weight);
        self.0.iter().map(named).collect()
    }

    /// An error says which link is at fault, counting from 0.
    pub(crate) fn of_wiring(wiring: &[NetLink]) -> Result<Self, (usize, String)> {
        let inputs = Vec::from_iter(Input::all().map(|it| (it, it.label())));
        let outputs = Vec::from_iter(Output::all::<A>().map(|it| (it, it.label::<A>())));
        let mut links: Vec<Link> = Vec::new();
        let mut add = |NetLink { from, to, weight }: &NetLink| {
            ensure!(links.len() < MAX_LINKS as usize, "a net has {MAX_LINKS} links at most");
            let link = Link {
                from: named(from, &inputs, "sense or neuron")?,
                to: named(to, &outputs, "action or neuron")?,
                weight: *weight,
            };
            ensure!(
                weight.abs() <= MAX_WEIGHT,
                "the weight {weight} is out of range; use a number from -{MAX_WEIGHT} to {MAX_WEIGHT}"
            );
            ensure!(links.iter().all(|it| it.ends() != link.ends()), "{from} is linked to {to} already");
            links.push(link);
            Ok(())
        };
        wiring.iter().enumerate().try_for_each(|(at, link)| add(link).map_err(|cause| (at, cause)))?;
        Ok(Self::new(links))
    }

    /// For each link, a number for its ends, and its weight from -1 to 1.
    pub(crate) fn fingerprint(&self) -> impl Iterator<Item = (usize, f32)> {
        self.0.iter().map(|link| {
            let from = match link.from {
                Input::Bias => 4,
                Input::Sight(seen, sector) => 5 * seen + sector,
                Input::Sense(number) | Input::Neuron(number) => number,
            };
            let (Output::Action(to) | Output::Neuron(to)) = link.to;
            (usize::from(from) + 6 * usize::from(to), link.weight / MAX_WEIGHT)
        })
    }
}

fn named<T: Copy>(text: &str, known: &[(T, String)], sort: &str) -> Result<T, String> {
    known.iter().find(|(_, label)| same_name(label, text)).map(|&(it, _)| it).ok_or_else(|| {
        let meant = nearest(text, known.iter().map(|(_, label)| label.as_str()));
        format!("\"{}\" is no {sort}; did you mean \"{meant}\"?", excerpt(text))
    })
}

impl<A: Vocabulary> Serialize for Net<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, A: Vocabulary> Deserialize<'de> for Net<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let links: Vec<Link> = Vec::deserialize(deserializer)?;
        let is_sound =
            |link: &Link| link.from.exists() && link.to.exists::<A>() && link.weight.abs() <= MAX_WEIGHT;
        let is_net = links.len() <= MAX_LINKS as usize
            && links.iter().all(is_sound)
            && links.is_sorted_by(|a, b| a.ends() < b.ends());
        is_net.then(|| Self::new(links)).ok_or_else(|| D::Error::custom("the links do not form a net"))
    }
}
