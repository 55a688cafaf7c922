//! Neural nets: a list of weighted links, from senses and neurons to neurons and actions.

use std::{fmt, marker::PhantomData, sync::Arc};

use bevy::prelude::Component;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error, ser::SerializeSeq};

use super::{Brain, Input, NetLink, Output};
use crate::{
    check::{Checked, ensure},
    codec::take,
    document::{excerpt, nearest, same_name},
    organism::{Bearing, Eyes, SECTORS, SIGNALS, Sense, Subject, Vocabulary, Word},
    settings::{MAX_LINKS, MAX_WEIGHT},
    simd::each_bit,
};

/// The most neurons between its senses and its actions.
pub const MAX_NEURONS: u8 = 8;
const MAX_ACTIONS: usize = 9;
/// Where the neurons and the signals start among the sums of a net, which begin with its actions.
const FIRST_NEURON: usize = MAX_ACTIONS;
const FIRST_SIGNAL: usize = FIRST_NEURON + MAX_NEURONS as usize;
const SUMS: usize = FIRST_SIGNAL + SIGNALS.len();

/// Where the sectors, the senses and the neurons start among the readings of a net, which begin with the bias.
const FIRST_SECTOR: usize = SECTORS.len();
const FIRST_SENSE: usize = FIRST_SECTOR + Bearing::ALL.len() * SECTORS.len();
const FIRST_MEMORY: usize = FIRST_SENSE + Sense::WORDS.len();
const READINGS: usize = FIRST_MEMORY + MAX_NEURONS as usize;

/// The value of each input.
pub(super) struct Readings([f32; READINGS.next_power_of_two()]);

impl Readings {
    fn place(input: Input) -> usize {
        const { assert!(READINGS <= 1 << u8::BITS) };
        match input {
            Input::Sector(bearing, sector) => {
                FIRST_SECTOR + usize::from(bearing) * SECTORS.len() + usize::from(sector)
            }
            Input::Sense(sense) => FIRST_SENSE + usize::from(sense),
            Input::Neuron(neuron) => FIRST_MEMORY + usize::from(neuron),
            Input::Bias => 0,
        }
    }

    /// Those that are left out are 0.
    pub(super) fn of(values: impl IntoIterator<Item = (Input, f32)>) -> Self {
        let mut readings = [0.0; _];
        values.into_iter().for_each(|(input, value)| readings[Self::place(input)] = value);
        Self(readings)
    }

    pub(super) fn at(&self, input: Input) -> f32 {
        self.0[Self::place(input)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) struct Link {
    pub from: Input,
    pub to: Output,
    pub weight: f32,
    /// The places of its ends among the readings and the sums. [`Net::new`] fills them in.
    #[serde(skip)]
    places: (u8, u8),
}

impl Link {
    pub(super) fn new(from: Input, to: Output, weight: f32) -> Self {
        Self { from, to, weight, places: (0, 0) }
    }

    pub(super) fn ends(&self) -> (Input, Output) {
        (self.from, self.to)
    }
}

/// Its links are in the order of their ends, and no two have the same.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Net<A>(pub(super) Arc<[Link]>, Linked, PhantomData<A>);

/// A bit for each bearing and for each sense that a net has a link from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Linked {
    bearings: u32,
    senses: [u32; Sense::WORDS.len().div_ceil(32)],
}

/// Each from -1 to 1.
pub(crate) type Neurons = [f32; MAX_NEURONS as usize];

/// What the net of one organism last came to. Most think with trees, so it takes no room until then.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Neurons", into = "Neurons")]
pub(crate) struct Memory(Option<Box<(Neurons, [f32; SIGNALS.len()])>>);

impl From<Neurons> for Memory {
    fn from(neurons: Neurons) -> Self {
        Self(Some(Box::new((neurons, [0.0; _]))))
    }
}

impl From<Memory> for Neurons {
    fn from(memory: Memory) -> Self {
        memory.neurons()
    }
}

impl Memory {
    pub(super) fn neurons(&self) -> Neurons {
        self.0.as_ref().map_or([0.0; _], |it| it.0)
    }

    pub(crate) fn has_thought(&self) -> bool {
        self.0.is_some()
    }

    /// How much it asked for each signal, if it asked for any. They are taken in the same cycle, so no snapshot holds them.
    pub(crate) fn take_signals(&mut self) -> Option<[f32; SIGNALS.len()]> {
        Some(std::mem::take(&mut self.0.as_mut()?.1)).filter(|signals| signals.iter().any(|&it| it > 0.0))
    }

    /// Reads from a snapshot what follows the record of one with this `brain`.
    pub(crate) fn take_for<A: Vocabulary>(brain: &Brain<A>, bytes: &mut &[u8]) -> Result<Self, String> {
        let memory = if brain.net().is_some() { take(bytes)? } else { Self::default() };
        memory.check().map(|()| memory)
    }

    pub(super) fn check(&self) -> Checked {
        let neurons = self.neurons();
        ensure!(neurons.iter().all(|neuron| neuron.abs() <= 1.0), "its neurons are at {neurons:?}");
        Ok(())
    }
}

/// How much a net asks for each of its outputs, from -1 to 1.
pub(crate) struct Strengths<A>([f32; SUMS], PhantomData<A>);

impl<A: Vocabulary> Strengths<A> {
    pub(crate) fn of(&self, action: A) -> f32 {
        self.0[action.number()]
    }

    pub(super) fn at(&self, output: Output) -> f32 {
        self.0[place(output)]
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

#[inline(always)]
fn place(output: Output) -> usize {
    match output {
        Output::Action(action) => usize::from(action),
        Output::Signal(signal) => FIRST_SIGNAL + usize::from(signal),
        Output::Neuron(neuron) => FIRST_NEURON + usize::from(neuron),
    }
}

/// Shaped like tanh, and exact on every machine without a library.
fn squash(sum: f32) -> f32 {
    let root = (1.0 + sum * sum).sqrt();
    sum / if sum.abs() > root { sum.abs() } else { root }
}

impl<A: Vocabulary> Net<A> {
    /// Of links with the same ends, the first is kept.
    pub(super) fn new(mut links: Vec<Link>) -> Self {
        const { assert!(A::WORDS.len() <= MAX_ACTIONS) };
        const { assert!(Bearing::ALL.len() <= 32) };
        let mut linked = Linked::default();
        for link in &mut links {
            link.places = (Readings::place(link.from) as u8, place(link.to) as u8);
            match link.from {
                Input::Sector(bearing, _) => linked.bearings |= 1 << bearing,
                Input::Sense(sense) => linked.senses[usize::from(sense / 32)] |= 1 << (sense % 32),
                Input::Bias | Input::Neuron(_) => {}
            }
        }
        // The places are in the order of the ends, and quicker to compare.
        links.sort_by_key(|link| u16::from_be_bytes(link.places.into()));
        links.dedup_by_key(|link| link.places);
        Self(links.into(), linked, PhantomData)
    }

    pub(crate) fn size(&self) -> u32 {
        self.0.len() as u32
    }

    #[inline]
    pub(crate) fn think<E: Eyes>(&self, subject: &Subject<E>, memory: &mut Memory) -> Strengths<A> {
        let mut readings = Readings([0.0; _]);
        self.sense(subject, &mut readings);
        self.step(memory, &mut readings)
    }

    /// Reads each bearing and sense that is linked, once.
    #[inline]
    pub(super) fn sense<E: Eyes>(&self, subject: &Subject<E>, Readings(readings): &mut Readings) {
        each_bit(self.1.bearings.into(), |at| {
            let (at, bearings) = (at as usize, &Bearing::ALL);
            let sectors = bearings[at].0.read(subject).0;
            readings[FIRST_SECTOR + at * SECTORS.len()..][..SECTORS.len()].copy_from_slice(&sectors);
        });
        for (first, &senses) in (0..).step_by(32).zip(&self.1.senses) {
            each_bit(senses.into(), |at| {
                readings[FIRST_SENSE + first + at as usize] =
                    Sense::WORDS[first + at as usize].read(subject) as f32;
            });
        }
    }

    /// Adds its neurons and the bias to `readings`, and remembers what comes of them.
    #[inline]
    pub(super) fn step(&self, memory: &mut Memory, readings: &mut Readings) -> Strengths<A> {
        let (neurons, signals) = &mut **memory.0.get_or_insert_default();
        readings.0[FIRST_MEMORY..READINGS].copy_from_slice(neurons);
        readings.0[Readings::place(Input::Bias)] = 1.0;
        let strengths = self.respond(readings);
        signals.copy_from_slice(&strengths.0[FIRST_SIGNAL..]);
        neurons.copy_from_slice(&strengths.0[FIRST_NEURON..FIRST_SIGNAL]);
        strengths
    }

    #[inline]
    pub(super) fn respond(&self, readings: &Readings) -> Strengths<A> {
        // With lengths that are powers of two, a remainder stands in for each check of an index.
        let mut sums = [0.0; SUMS.next_power_of_two()];
        for &Link { places: (from, to), weight, .. } in self.0.iter() {
            sums[usize::from(to) % sums.len()] += readings.0[usize::from(from) % readings.0.len()] * weight;
        }
        Strengths(std::array::from_fn(|at| squash(sums[at])), PhantomData)
    }

    /// With only the links that are `kept`.
    pub(super) fn filtered(&self, kept: impl Fn(&Link) -> bool) -> Self {
        Self::new(self.0.iter().copied().filter(kept).collect())
    }

    pub(crate) fn wiring(&self) -> Vec<NetLink> {
        let named = |link: &Link| NetLink::new(&link.from.label(), &link.to.label::<A>(), link.weight);
        self.0.iter().map(named).collect()
    }

    pub(crate) fn text(&self) -> NetText {
        NetText { links: self.0.clone(), name_of: Output::name::<A> }
    }

    /// An error says which link is at fault, counting from 0.
    pub(crate) fn of_wiring(wiring: &[NetLink]) -> Result<Self, (usize, String)> {
        let inputs = Vec::from_iter(Input::all().map(|it| (it, it.label())));
        let outputs = Vec::from_iter(Output::all::<A>().map(|it| (it, it.label::<A>())));
        let mut links: Vec<Link> = Vec::new();
        let mut add = |NetLink { from, to, weight }: &NetLink| {
            ensure!(links.len() < MAX_LINKS as usize, "a net has {MAX_LINKS} links at most");
            let link = Link::new(
                named(from, &inputs, "sense or neuron")?,
                named(to, &outputs, "action or neuron")?,
                *weight,
            );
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
                Input::Sector(bearing, sector) => 5 * bearing + sector,
                Input::Sense(number) | Input::Neuron(number) => number,
            };
            let (Output::Action(to) | Output::Neuron(to) | Output::Signal(to)) = link.to;
            (usize::from(from) + 6 * usize::from(to), link.weight / MAX_WEIGHT)
        })
    }
}

/// A net of any kind, which prints as `Genes::net_text` gives it. It is cheap to keep, and slow to print.
pub struct NetText {
    links: Arc<[Link]>,
    name_of: fn(Output) -> &'static str,
}

impl NetText {
    /// Its links.
    pub fn size(&self) -> u32 {
        self.links.len() as u32
    }
}

impl fmt::Display for NetText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.links.iter().enumerate().try_for_each(|(at, Link { from, to, weight, .. })| {
            write!(f, "{}{} > {} {weight}", if at == 0 { "" } else { "; " }, from.name(), (self.name_of)(*to))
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
        // The bytes that `Link` reads. Derived code would branch on each end, and take twice as long.
        let mut links = serializer.serialize_seq(Some(self.0.len()))?;
        for &Link { from, to, weight, .. } in self.0.iter() {
            let rest: ([u8; 2], f32) = match to {
                Output::Action(at) => ([0, at], weight),
                Output::Neuron(at) => ([1, at], weight),
                Output::Signal(at) => ([2, at], weight),
            };
            match from {
                Input::Bias => links.serialize_element(&(0_u8, rest)),
                Input::Sector(bearing, sector) => links.serialize_element(&([1, bearing, sector], rest)),
                Input::Sense(at) => links.serialize_element(&([2, at], rest)),
                Input::Neuron(at) => links.serialize_element(&([3, at], rest)),
            }?;
        }
        links.end()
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
