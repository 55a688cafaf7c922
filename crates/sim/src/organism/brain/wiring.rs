//! What the links of a net can join, and their names.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::MAX_NEURONS;
use crate::organism::{Organ, Sense, Target, Vocabulary, Word};

/// What a net can see the bearing of. Stored nets number these: add new ones at the end.
const SEEN: [(Target, &str); 7] = [
    (Target::Food, "Food"),
    (Target::Stuff, "Stuff"),
    (Target::Prey, "Prey"),
    (Target::Threat, "Threat"),
    (Target::Mate, "Mate"),
    (Target::Kin, "Kin"),
    (Target::Anyone, "Organism"),
];
/// Each covers half of the view, and answers most to what lies in its middle.
const SECTORS: [(Vec2, &str); 4] =
    [(Vec2::Y, "Ahead"), (Vec2::NEG_X, "Left"), (Vec2::NEG_Y, "Behind"), (Vec2::X, "Right")];

/// Where a link starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Input {
    /// Always 1.
    Bias,
    /// Indexes into [`SEEN`] and [`SECTORS`].
    Sight(u8, u8),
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
        let sights = SEEN.into_iter().flat_map(|(target, _)| Self::sight_of(target));
        let senses = Sense::WORDS.iter().map(|&sense| Self::of(sense));
        [Self::Bias].into_iter().chain(sights).chain(senses).chain((0..MAX_NEURONS).map(Self::Neuron))
    }

    pub(crate) fn of(sense: Sense) -> Self {
        Self::Sense(sense as u8)
    }

    /// Every sector.
    pub(crate) fn sight_of(target: Target) -> impl Iterator<Item = Self> {
        let seen = SEEN.iter().position(|&(it, _)| it == target).into_iter();
        seen.flat_map(|seen| (0..SECTORS.len()).map(move |sector| Self::Sight(seen as u8, sector as u8)))
    }

    pub(super) fn target(seen: u8) -> Target {
        SEEN[usize::from(seen)].0
    }

    pub(super) fn middle(sector: u8) -> Vec2 {
        SECTORS[usize::from(sector)].0
    }

    pub(super) fn exists(self) -> bool {
        match self {
            Self::Bias => true,
            Self::Sight(seen, sector) => {
                usize::from(seen) < SEEN.len() && usize::from(sector) < SECTORS.len()
            }
            Self::Sense(sense) => usize::from(sense) < Sense::WORDS.len(),
            Self::Neuron(neuron) => neuron < MAX_NEURONS,
        }
    }

    pub(super) fn needs(self, organ: Organ) -> bool {
        match self {
            Self::Sight(..) => organ == Organ::Sight,
            Self::Sense(sense) => Sense::WORDS[usize::from(sense)].organ() == organ,
            Self::Bias | Self::Neuron(_) => false,
        }
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Bias => "Bias".into(),
            Self::Sight(seen, sector) => {
                format!("{} Seen {}", SEEN[usize::from(seen)].1, SECTORS[usize::from(sector)].1)
            }
            Self::Sense(sense) => Sense::WORDS[usize::from(sense)].label().trim_start_matches("If ").into(),
            Self::Neuron(neuron) => format!("Neuron {}", neuron + 1),
        }
    }
}

impl Output {
    pub(crate) fn all<A: Vocabulary>() -> impl Iterator<Item = Self> {
        A::WORDS.iter().map(|&action| Self::of(action)).chain((0..MAX_NEURONS).map(Self::Neuron))
    }

    pub(crate) fn of(action: impl Vocabulary) -> Self {
        Self::Action(action.number() as u8)
    }

    pub(super) fn exists<A: Vocabulary>(self) -> bool {
        match self {
            Self::Action(action) => usize::from(action) < A::WORDS.len(),
            Self::Neuron(neuron) => neuron < MAX_NEURONS,
        }
    }

    pub(crate) fn label<A: Vocabulary>(self) -> String {
        match self {
            Self::Action(action) => A::WORDS[usize::from(action)].label().into(),
            Self::Neuron(neuron) => Input::Neuron(neuron).label(),
        }
    }
}
