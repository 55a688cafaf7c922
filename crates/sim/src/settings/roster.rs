//! The rules of each species of a running world, worked out once.

use std::ops::Index;

use bevy::prelude::Resource;

use super::diet::Eats;
use crate::{
    Kind, Settings, Species,
    check::{Checked, ensure},
    identity::Identity,
};

/// Indexed by a species or an organism, it gives the [settings that it lives by](Settings::of_species).
#[derive(Resource)]
pub(crate) struct Roster(Vec<(Species, Settings, Eats)>);

impl Roster {
    pub(crate) fn new(settings: &Settings) -> Self {
        let rules = |species: Species| {
            let own = settings.of_species(species);
            let eats = own.eats(species.kind());
            (species, own, eats)
        };
        Self(settings.species.all().map(rules).collect())
    }

    pub(crate) fn eats(&self, species: Species) -> Eats {
        self.0[species.index()].2
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (Species, &Settings)> {
        self.0.iter().filter(move |it| it.0.kind() == kind).map(|(species, settings, _)| (*species, settings))
    }

    /// Checks a species that was read from a snapshot.
    pub(crate) fn has(&self, species: Species) -> Checked {
        let is_known = self.0.get(species.index()).is_some_and(|it| it.0 == species);
        ensure!(is_known, "the settings have no {} as species {}", species.kind().plural(), species.index());
        Ok(())
    }
}

impl Index<Species> for Roster {
    type Output = Settings;

    fn index(&self, species: Species) -> &Settings {
        &self.0[species.index()].1
    }
}

impl Index<&Identity> for Roster {
    type Output = Settings;

    fn index(&self, identity: &Identity) -> &Settings {
        &self[identity.species]
    }
}
