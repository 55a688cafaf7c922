//! Each Thing reads the world and writes its own request.

use bevy::prelude::*;

use super::{
    Deed, Genome, KIND, Live, Mind, Trait, Urge,
    brain::Senses,
    land::{Eye, Land, favoured_side},
};
use crate::{
    cycle::Now,
    organism::{Census, Identity, Lots, Roster, Vitals},
    threads::Parallel,
    world::{Grid, Heading, PhField, Place, gack::Terrain, stuff::Meadow},
};

pub(super) fn decide(
    mut things: Query<(&Identity, &Vitals, &Genome, &Live, &Place, &Heading, &mut Mind)>,
    (grid, terrain, meadow, census): (Res<Grid>, Res<Terrain>, Res<Meadow>, Res<Census>),
    (ph, roster, now, parallel): (Res<PhField>, Res<Roster>, Res<Now>, Res<Parallel>),
) {
    let (meadow, now, lots, living) = (&*meadow, *now, Lots::of(*now), census.living(KIND));
    parallel.for_each(&mut things, living, |(identity, vitals, genome, live, place, &heading, mut mind)| {
        let (land, settings) =
            (Land::new(&grid, &terrain, identity.species, &roster), &roster[identity].things);
        let side = favoured_side(lots, identity.id);
        let eye = Eye { cell: place.cell(), heading, depth: settings.sight, side };
        let restless = mind.fruitless_cycles >= settings.patience;
        let senses = Senses {
            land,
            meadow,
            ph: &ph,
            niche: genome.niche,
            now,
            id: identity.id,
            live,
            energy: vitals.health,
            eye,
            restless,
        };
        let mut whim = None;
        let (action, leaf) = genome.tree.decide(|condition| senses.is_true(condition, &mut whim));
        (mind.deed, mind.leaf, mind.aim, mind.succeeded) =
            (Deed::Act(action), leaf, senses.aim(action), false);
        mind.urge = urge(&senses).filter(|_| census.room(identity.species, &roster) > 0);
    });
}

/// Company rules out Fission, and Fusion needs it.
fn urge(&Senses { land, live, energy, eye, .. }: &Senses) -> Option<Urge> {
    if !live.can_spawn(energy) {
        return None;
    }
    match land.touching(eye.cell).next() {
        None => live.has(Trait::Fission).then_some(Urge::Divide),
        Some(_) => live.has(Trait::Fusion).then_some(Urge::Fuse),
    }
}
