//! What the links of a net can join, and their names.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::MAX_NEURONS;
use crate::organism::{Bearing, Organ, SECTORS, SIGNALS, Sense, Vocabulary, Word};

/// Where a link starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Input {
    /// Always 1.
    Bias,
    /// Indexes into [`Bearing::ALL`] and [`SECTORS`].
    Sector(u8, u8),
    /// An index into the table of senses.
    Sense(u8),
    /// As it was in the cycle before, which is what gives a net a memory.
    Neuron(u8),
}

/// Where a link ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Output {
    /// An index into the actions of its kind.
    Action(u8),
    Neuron(u8),
    /// An index into [`SIGNALS`].
    Signal(u8),
}

/// One link of a net, for a reader or an editor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NetLink {
    /// Such as `Bias`, `Food Seen Left`, `Hungry` or `Neuron 1`.
    pub from: String,
    /// Such as `Turn Left` or `Neuron 1`.
    pub to: String,
    /// What the start is multiplied by.
    pub weight: f32,
}

impl NetLink {
    /// Its ends are checked when it becomes part of a genome.
    pub fn new(from: &str, to: &str, weight: f32) -> Self {
        Self { from: from.into(), to: to.into(), weight }
    }
}

impl Input {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let sectors = Bearing::ALL.into_iter().flat_map(|(bearing, _)| Self::sectors_of(bearing));
        let senses = Sense::WORDS.iter().map(|&sense| Self::of(sense));
        [Self::Bias].into_iter().chain(sectors).chain(senses).chain((0..MAX_NEURONS).map(Self::Neuron))
    }

    pub(crate) fn of(sense: Sense) -> Self {
        Self::Sense(sense as u8)
    }

    pub(crate) fn sectors_of(bearing: Bearing) -> impl Iterator<Item = Self> {
        let number = Bearing::ALL.iter().position(|&(it, _)| it == bearing).into_iter();
        number
            .flat_map(|number| (0..SECTORS.len()).map(move |sector| Self::Sector(number as u8, sector as u8)))
    }

    pub(super) fn exists(self) -> bool {
        match self {
            Self::Bias => true,
            Self::Sector(bearing, sector) => {
                usize::from(bearing) < Bearing::ALL.len() && usize::from(sector) < SECTORS.len()
            }
            Self::Sense(sense) => usize::from(sense) < Sense::WORDS.len(),
            Self::Neuron(neuron) => neuron < MAX_NEURONS,
        }
    }

    /// Nothing for what is no sense.
    pub(crate) fn organ(self) -> Option<Organ> {
        match self {
            Self::Sector(bearing, _) => Some(Bearing::ALL[usize::from(bearing)].0.organ()),
            Self::Sense(sense) => Some(Sense::WORDS[usize::from(sense)].organ()),
            Self::Bias | Self::Neuron(_) => None,
        }
    }

    pub(crate) fn label(self) -> String {
        self.name().into()
    }

    pub(super) fn name(self) -> &'static str {
        static NAMES: LazyLock<BTreeMap<Input, String>> =
            LazyLock::new(|| Input::all().map(|it| (it, it.spell())).collect());
        &NAMES[&self]
    }

    fn spell(self) -> String {
        match self {
            Self::Bias => "Bias".into(),
            Self::Sector(bearing, sector) => {
                let how = if self.organ() == Some(Organ::Sight) { "Seen" } else { "Lies" };
                format!("{} {how} {}", Bearing::ALL[usize::from(bearing)].1, SECTORS[usize::from(sector)].1)
            }
            Self::Sense(sense) => Sense::WORDS[usize::from(sense)].label().trim_start_matches("If ").into(),
            Self::Neuron(neuron) => format!("Neuron {}", neuron + 1),
        }
    }

    /// As in a sentence: `threat on the right`.
    pub(super) fn phrase(self) -> String {
        let words = match self {
            Self::Sector(bearing, sector) => {
                format!("{} {}", Bearing::ALL[usize::from(bearing)].1, SECTORS[usize::from(sector)].2)
            }
            Self::Neuron(_) => format!("what {} remembers", self.label()),
            Self::Bias | Self::Sense(_) => self.label(),
        };
        words.to_lowercase().replace("ph", "pH").replace("stuff", "Stuff").replace("gack", "Gack")
    }
}

impl Output {
    pub(crate) fn all<A: Vocabulary>() -> impl Iterator<Item = Self> {
        let signals = (0..SIGNALS.len() as u8).map(Self::Signal);
        A::OF_NETS
            .iter()
            .map(|&action| Self::of(action))
            .chain(signals)
            .chain((0..MAX_NEURONS).map(Self::Neuron))
    }

    pub(crate) fn of(action: impl Vocabulary) -> Self {
        Self::Action(action.number() as u8)
    }

    pub(super) fn exists<A: Vocabulary>(self) -> bool {
        Self::all::<A>().any(|it| it == self)
    }

    pub(crate) fn label<A: Vocabulary>(self) -> String {
        self.name::<A>().into()
    }

    pub(super) fn name<A: Vocabulary>(self) -> &'static str {
        match self {
            Self::Action(action) => A::WORDS[usize::from(action)].label(),
            Self::Neuron(neuron) => Input::Neuron(neuron).name(),
            Self::Signal(signal) => SIGNALS[usize::from(signal)],
        }
    }
}
