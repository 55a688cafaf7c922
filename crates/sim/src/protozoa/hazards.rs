//! What befalls Protozoa whatever they do: accidents, and Bad Gack.

use bevy::prelude::*;

use super::{Habits, KIND, resolve::Actor};
use crate::{
    Settings,
    dice::Purpose,
    habitat::Habitat,
    organism::{DeathCause, Heritable},
    world::gack::{Ground, Terrain},
};

const ACCIDENTS: Purpose = Purpose::named("protozoa.accidents");
const BAD_GACK: Purpose = Purpose::named("protozoa.bad_gack");

pub(super) fn exist(settings: &Settings) -> bool {
    settings.protozoa.death_rate > 0.0 || settings.links.bad_gack_mutates_all > 0.0
}

pub(super) fn strike(mut habitat: Habitat, mut protozoa: Query<Actor>, terrain: Res<Terrain>) {
    let (now, turns) = (*habitat.now, habitat.census.turns(KIND).len());
    for turn in now.world_dice(ACCIDENTS).each_by_chance(habitat.settings.protozoa.death_rate, turns) {
        if let Some(mut actor) = habitat.census.call(KIND, turn).and_then(|it| protozoa.get_mut(it).ok()) {
            actor.turn().die(DeathCause::Accident, &mut habitat);
        }
    }
    for turn in now.world_dice(BAD_GACK).each_by_chance(habitat.settings.links.bad_gack_mutates_all, turns) {
        if let Some(mut actor) = habitat.census.call(KIND, turn).and_then(|it| protozoa.get_mut(it).ok())
            && terrain.at(actor.place.cell()) == Ground::Bad
        {
            let mutant = actor.genome.mutant(&habitat.settings, &mut now.dice(actor.identity.id, BAD_GACK));
            if mutant.tree != actor.genome.tree {
                // No node of the new tree chose its deed.
                actor.mind.leaf = u16::MAX;
            }
            *actor.habits = Habits::of(&mutant, &habitat.settings);
            *actor.genome = mutant;
        }
    }
}
