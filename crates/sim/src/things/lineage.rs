//! Names, and the line of parents that leads to a Thing.

use serde::{Deserialize, Serialize};

use crate::{
    OrganismId,
    dice::{Dice, Purpose},
};

const NAME: Purpose = Purpose::named("things.name");

/// Three syllables that follow from the seed and the id, so that no name needs storing.
pub(super) fn name(seed: u64, id: OrganismId) -> String {
    const ONSETS: &[&str] = &[
        "b", "bl", "d", "dr", "f", "fl", "g", "gr", "j", "k", "l", "m", "n", "p", "pl", "r", "s", "sn", "t",
        "v", "w", "z",
    ];
    const VOWELS: &[&str] = &["a", "e", "i", "o", "u", "oo"];
    const ENDINGS: &[&str] = &["", "b", "ck", "l", "m", "n", "p", "sh", "x"];
    let mut dice = Dice::keyed([seed, 0, id.0], NAME);
    let parts = [ONSETS, VOWELS, ONSETS, VOWELS, ONSETS, VOWELS, ENDINGS];
    let mut name: String = parts.into_iter().map(|options| dice.pick(options)).collect();
    name[..1].make_ascii_uppercase();
    name
}

/// One birth, by its parents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Link {
    Fission(OrganismId),
    Fusion(OrganismId, OrganismId),
}

/// The first birth of a line and the latest few, oldest first. The run's life events hold the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lineage(Vec<Link>);

impl Lineage {
    const KEPT: usize = 4;

    /// The lineage of a child, whose first parent has this one.
    pub(super) fn then(&self, birth: Link) -> Self {
        let dropped = |at: usize| at == 1 && self.0.len() == Self::KEPT;
        let kept = self.0.iter().enumerate().filter(|&(at, _)| !dropped(at));
        Self(kept.map(|(_, &link)| link).chain([birth]).collect())
    }

    /// How the Thing itself was born, unless it is a founder.
    pub(super) fn birth(&self) -> Option<Link> {
        self.0.last().copied()
    }

    /// One that was bred from outside knows only its own birth.
    pub(super) fn fits(&self, generation: u32) -> bool {
        (generation.min(1) as usize..=Self::KEPT.min(generation as usize)).contains(&self.0.len())
    }

    /// Such as `a => (12 more) => b => c + d`.
    pub(super) fn describe(&self, seed: u64, generation: u32) -> String {
        let parents = |link: &Link| match *link {
            Link::Fission(parent) => name(seed, parent),
            Link::Fusion(first, second) => format!("{} + {}", name(seed, first), name(seed, second)),
        };
        let mut births: Vec<String> = self.0.iter().map(parents).collect();
        if let forgotten @ 1.. = (generation as usize).saturating_sub(births.len()) {
            births.insert(usize::from(births.len() == Self::KEPT), format!("({forgotten} more)"));
        }
        births.join(" => ")
    }
}
