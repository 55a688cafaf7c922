//! Each Thing reads the world and writes its own request.

use bevy::prelude::*;

use super::{
    Action, Deed, Genome, KIND, Live, Mind, Trait, Urge,
    land::{Land, favoured_side},
};
use crate::{
    Energy,
    organism::{CellEyes, Feelings, Identity, Lots, Subject, Surroundings, Target, Vitals},
    threads::Parallel,
    world::{Cell, Heading, Occupant, Place, geometry::Gaze},
};

pub(super) fn decide(
    mut things: Query<(&Identity, &Vitals, &Genome, &Live, &Place, &Heading, &mut Mind)>,
    (world, parallel): (Surroundings, Res<Parallel>),
) {
    let (world, lots, living) = (&world, Lots::of(*world.now), world.census.living(KIND));
    parallel.for_each(&mut things, living, |(identity, vitals, genome, live, place, &heading, mut mind)| {
        let (cell, settings) = (place.cell(), &world.roster[identity].things);
        let land = Land::new(&world.grid, &world.terrain, identity.species, &world.roster);
        let subject = Subject {
            world,
            id: identity.id,
            own: Occupant::of(identity, vitals, live.weapons()).into(),
            cell,
            niche: genome.niche,
            eats: world
                .roster
                .eats(identity.species)
                .narrowed(live.has(Trait::Stuff), live.has(Trait::Thing)),
            feelings: Feelings {
                hungry: live.is_hungry(vitals.health),
                restless: mind.fruitless_cycles >= settings.patience,
                ..Feelings::of(vitals.health, Energy::new(settings.energy.max))
            },
            eyes: CellEyes {
                gaze: Gaze { cell, heading, depth: settings.sight, side: favoured_side(lots, identity.id) },
                welcomes: |to: Cell| land.welcomes(cell, to, live.traits),
                hunts_food: true,
            },
            coin: default(),
        };
        let (action, leaf) = genome.tree.decide(|sense| sense.holds(&subject));
        mind.aim = match action {
            Action::Forage => subject.spot(Target::Stuff),
            Action::Chase => subject.spot(Target::Prey),
            _ => None,
        };
        (mind.deed, mind.leaf, mind.succeeded) = (Deed::Act(action), leaf, false);
        let is_ready =
            live.can_spawn(vitals.health) && world.census.room(identity.species, &world.roster) > 0;
        mind.urge = is_ready.then(|| urge(live, land, cell)).flatten();
    });
}

/// Company rules out Fission, and Fusion needs it.
fn urge(live: &Live, land: Land, cell: Cell) -> Option<Urge> {
    match land.touching(cell).next() {
        None => live.has(Trait::Fission).then_some(Urge::Divide),
        Some(_) => live.has(Trait::Fusion).then_some(Urge::Fuse),
    }
}
