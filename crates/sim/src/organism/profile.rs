//! What an observer can learn of an organism, in one form for every kind.

use super::{Career, Census, Colour, Identity, Kind, OrganismId, TreeLine, Vitals};
use crate::{Energy, PLUGINS, Simulation};

/// Where an organism is, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    pub id: OrganismId,
    pub kind: Kind,
    pub centre: [f32; 2],
    /// Half the width of a square that holds it.
    pub radius: f32,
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
    pub tree: Vec<TreeLine>,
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
    /// Adds a section of (label, value, help) facts.
    pub(crate) fn section(
        &mut self,
        title: &'static str,
        facts: impl IntoIterator<Item = (&'static str, String, &'static str)>,
    ) {
        let facts = facts.into_iter().map(|(label, value, help)| Fact { label, value, help }).collect();
        self.sections.push(Section { title, facts });
    }
}

impl Simulation {
    /// Visits every living organism, in no particular order.
    pub fn each_organism(&self, mut see: impl FnMut(Sighting)) {
        for plugin in PLUGINS {
            plugin.sight(&self.world, &mut see);
        }
    }

    /// The organism with this id, if it is alive.
    pub fn profile(&self, id: OrganismId) -> Option<Profile> {
        let entity = self.world.resource::<Census>().find(id)?;
        let (&identity, &vitals) = (self.world.get::<Identity>(entity)?, self.world.get::<Vitals>(entity)?);
        let mut profile = Profile {
            identity,
            vitals,
            career: *self.world.get(entity)?,
            name: format!("{} {id}", identity.kind.singular()),
            colour: None,
            health_name: "Health",
            full_health: vitals.size,
            activity: String::new(),
            sections: Vec::new(),
            tree: Vec::new(),
        };
        for plugin in PLUGINS {
            plugin.profile(&self.world, entity, &mut profile);
        }
        Some(profile)
    }
}
