//! What an observer can learn of an organism, in one form for every kind.

use super::{Brain, NetLink, Niche, TreeLine, Vocabulary};
use crate::{
    Energy, Kind, OrganismId,
    identity::{Career, Colour, Identity, Vitals},
    world::Ph,
};

/// Where an organism is, and what can be seen of it at a glance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    pub id: OrganismId,
    pub kind: Kind,
    pub identity: Identity,
    pub career: Career,
    /// In cells.
    pub centre: [f32; 2],
    /// Half the width of a square that holds it.
    pub radius: f32,
    pub colour: Colour,
    /// Its health, from 0 to 1.
    pub fullness: f32,
    pub ideal_ph: f32,
    /// What its growth does to the pH. Only Protozoa have one.
    pub ph_effect: f32,
    /// What it tried in the last cycle.
    pub action: &'static str,
}

impl Sighting {
    /// Of one that fills the cell at `centre`, and has `health` out of `most`.
    #[inline(always)]
    pub(crate) fn new(
        (&identity, &career): (&Identity, &Career),
        centre: [f32; 2],
        (colour, niche): (Colour, Niche),
        [health, most]: [Energy; 2],
        action: &'static str,
    ) -> Self {
        Self {
            id: identity.id,
            kind: identity.kind,
            identity,
            career,
            centre,
            radius: 0.5,
            colour,
            fullness: (health.millionths() as f32 / most.millionths().max(1) as f32).clamp(0.0, 1.0),
            ideal_ph: niche.ideal,
            ph_effect: 0.0,
            action,
        }
    }
}

/// One organism, described for a reader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    pub identity: Identity,
    pub vitals: Vitals,
    pub career: Career,
    pub name: String,
    pub colour: Option<Colour>,
    /// What its kind calls health.
    pub health_name: &'static str,
    /// The most health that it can hold as it is now.
    pub full_health: Energy,
    /// What it did in the last cycle.
    pub activity: String,
    pub sections: Vec<Section>,
    /// Its brain is one of these two, and the other is empty.
    pub tree: Vec<TreeLine>,
    pub net: Vec<NetLink>,
}

/// Facts that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    pub title: &'static str,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
    /// What the fact means, in a sentence.
    pub help: &'static str,
}

impl Profile {
    /// `leaf` is the node that a tree came to in the last cycle.
    pub(crate) fn show_brain<A: Vocabulary>(&mut self, brain: &Brain<A>, leaf: Option<u16>) {
        match brain {
            Brain::Tree(tree) => self.tree = tree.outline(leaf),
            Brain::Net(net) => self.net = net.wiring(),
        }
    }

    /// Adds a section of (label, value, help) facts.
    pub(crate) fn section(
        &mut self,
        title: &'static str,
        facts: impl IntoIterator<Item = (&'static str, String, &'static str)>,
    ) {
        let facts = facts.into_iter().map(|(label, value, help)| Fact { label, value, help }).collect();
        self.sections.push(Section { title, facts });
    }

    /// Adds the section on the pH that it can bear, and the pH where it is.
    pub(crate) fn ph_section(&mut self, niche: Niche, here: Ph) {
        let comfort = if niche.stress(here) == 0.0 { "healthy" } else { "harmful" };
        self.section(
            "pH",
            [
                ("Ideal pH", format!("{:.2}", niche.ideal), "The middle of the pH range that it can bear."),
                (
                    "pH tolerance",
                    format!("±{:.2}", niche.tolerance),
                    "Further than this from its ideal, pH harms it.",
                ),
                (
                    "pH here",
                    format!("{:.2}, {comfort}", here.value()),
                    "Protozoa change the pH as they grow.",
                ),
            ],
        );
    }
}
