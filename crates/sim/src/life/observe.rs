//! The living, as an observer finds them.

use bevy::prelude::{Entity, World};

use crate::{
    Kind, OrganismId,
    census::Census,
    identity::{Identity, Vitals},
    organism::{Genes, Profile, Sighting, Specimen},
};

pub(crate) fn profile(world: &World, id: OrganismId) -> Option<Profile> {
    let entity = world.resource::<Census>().find(id)?;
    let (&identity, &vitals) = (world.get::<Identity>(entity)?, world.get::<Vitals>(entity)?);
    let mut profile = Profile {
        identity,
        vitals,
        career: *world.get(entity)?,
        name: format!("{} {id}", identity.kind.singular()),
        colour: None,
        health_name: "Health",
        full_health: vitals.size,
        activity: String::new(),
        sections: Vec::new(),
        tree: Vec::new(),
        net: Vec::new(),
    };
    identity.kind.life().describe(world, entity, &mut profile);
    Some(profile)
}

/// The living that are `wanted`, kind by kind and in id order.
pub(crate) fn sightings(world: &World, wanted: impl Fn(&Sighting) -> bool) -> Vec<Sighting> {
    let mut found = Vec::new();
    each_organism(world, |it| found.extend(wanted(it).then_some(*it)));
    found.sort_unstable_by_key(|it| (it.kind, it.id));
    found
}

/// Visits every living organism, in the order in which each kind visits its own.
pub(crate) fn each_organism(world: &World, mut see: impl FnMut(&Sighting)) {
    Kind::ALL.iter().for_each(|kind| kind.life().sight(world, &mut see));
}

/// The entity of the living organism with this id, and its kind.
pub(crate) fn find(world: &World, id: OrganismId) -> Option<(Entity, Kind)> {
    let entity = world.resource::<Census>().find(id)?;
    Some((entity, world.get::<Identity>(entity)?.kind))
}

pub(crate) fn genes(world: &World, id: OrganismId) -> Option<Genes<'_>> {
    find(world, id).and_then(|(entity, kind)| kind.life().genes(world, entity))
}

/// In id order.
pub(crate) fn specimens(world: &World) -> impl Iterator<Item = Specimen<'_>> {
    let mut living = sightings(world, |_| true);
    living.sort_unstable_by_key(|sighting| sighting.id);
    living.into_iter().filter_map(|Sighting { id, identity, centre, .. }| {
        Some(Specimen { identity, vitals: *world.get(find(world, id)?.0)?, centre, genes: genes(world, id)? })
    })
}
