//! Organisms that are chosen by who they are, and what can be done to them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{EditError, area::Area, brush::Brush};
use crate::{Kind, OrganismId, document::excerpt};

/// What organisms can be chosen by besides their traits, as in exports.
pub(crate) const STATE: [&str; 5] = ["age", "generation", "health", "size", "children"];

const MAX_NAME_BYTES: usize = 64;

const MAX_RANGES: usize = 64;

/// Some of the living. They must meet every part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chosen {
    /// They have some part in it.
    pub area: Area,
    /// They are of this kind.
    pub kind: Option<Kind>,
    /// They are of the species of this name.
    pub species: Option<String>,
    /// They are among these.
    pub ids: Option<Vec<OrganismId>>,
    /// Each trait of theirs that is named here is from the first number to the second. `age`, `generation`,
    /// `health`, `size` and `children` count as traits.
    pub ranges: Vec<(String, [f64; 2])>,
    /// Which of those make up the [share](Self::share).
    pub rank: Rank,
    /// From 0 to 1.
    pub share: f32,
}

/// Who comes first for a share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rank {
    /// The share is each one's chance.
    Random,
    /// Those with the least of this trait. Equals go by lot.
    Lowest(String),
    /// Those with the most of it.
    Highest(String),
}

/// What is done to each of the [`Chosen`].
// Recordings and links store these by position: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Treatment {
    /// It dies.
    Kill,
    /// It mutates once, as on Bad Gack.
    Mutate,
    /// It gets a meal of this much energy, which it digests like any other.
    Feed(f64),
    /// It has this many children nearby, which mutate as usual and cost it nothing.
    Breed(u32),
    /// It loses the senses of this name, such as `sight` or `threat`, and so do its children.
    Blind(String),
    /// Its net loses the link with these ends, and so do its children's.
    Cut { from: String, to: String },
}

impl Default for Chosen {
    /// All that live.
    fn default() -> Self {
        Self {
            area: Area::Everywhere,
            kind: None,
            species: None,
            ids: None,
            ranges: Vec::new(),
            rank: Rank::Random,
            share: 1.0,
        }
    }
}

impl Chosen {
    /// The organisms with these ids.
    pub fn of_ids(ids: Vec<OrganismId>) -> Self {
        Self { ids: Some(ids), ..Self::default() }
    }

    /// All of the species of this name.
    pub fn of_species(name: &str) -> Self {
        Self { species: Some(name.into()), ..Self::default() }
    }

    pub(super) fn check_limits(&self) -> Result<(), EditError> {
        if self.ranges.len() > MAX_RANGES {
            return Err(EditError::new("where", format!("it names {MAX_RANGES} traits at most")));
        }
        let faulty =
            self.ranges.iter().find(|(_, [low, high])| !(low.is_finite() && high.is_finite() && low <= high));
        if let Some((name, [low, high])) = faulty {
            let cause = format!("expected the least and then the most, but found {low} and {high}");
            return Err(EditError::new(&format!("where.{}", excerpt(name)), cause));
        }
        super::check_share(self.share).and_then(|()| self.area.check_limits())
    }
}

impl Treatment {
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Kill => "Kill".into(),
            Self::Mutate => "Mutate".into(),
            Self::Feed(_) => "Feed".into(),
            Self::Breed(_) => "Breed".into(),
            Self::Blind(sense) => format!("Blind to {sense}"),
            Self::Cut { from, to } => format!("Cut {from} to {to}"),
        }
    }

    pub(crate) fn check_limits(&self) -> Result<(), EditError> {
        let (key, cause) = match self {
            Self::Feed(meal) if !(0.0..=1e6).contains(meal) => {
                ("energy", format!("{meal} is out of range; use a number from 0 to 1000000"))
            }
            Self::Breed(count) if *count > Brush::MAX_PLACED => {
                ("count", format!("{count} is out of range; use a number up to {}", Brush::MAX_PLACED))
            }
            Self::Cut { from, to } if from.len().max(to.len()) > MAX_NAME_BYTES => {
                ("from", "no link has such an end".into())
            }
            _ => return Ok(()),
        };
        Err(EditError::new(key, cause))
    }
}
