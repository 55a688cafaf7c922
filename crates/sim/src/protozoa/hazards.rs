//! What befalls Protozoa whatever they do: accidents, and Bad Gack.

use bevy::prelude::*;

use super::{KIND, compiled::CompiledGenome, resolve::Actor};
use crate::{
    Settings,
    census::DeathCause,
    dice::Purpose,
    organism::Heritable,
    quantities::Ground,
    settings::Roster,
    world::{Habitat, gack::Terrain},
};

const ACCIDENTS: Purpose = Purpose::named("protozoa.accidents");
const BAD_GACK: Purpose = Purpose::named("protozoa.bad_gack");

fn highest_death_rate(roster: &Roster) -> f64 {
    roster.of_kind(KIND).map(|(_, own)| own.protozoa.death_rate).fold(0.0, f64::max)
}

pub(super) fn exist(world: &World) -> bool {
    highest_death_rate(world.resource()) > 0.0
        || world.resource::<Settings>().links.bad_gack_mutates_all > 0.0
}

pub(super) fn strike(mut habitat: Habitat, mut protozoa: Query<Actor>, terrain: Res<Terrain>) {
    let (now, turns) = (*habitat.now, habitat.census.turns(KIND).len());
    let highest = highest_death_rate(&habitat.roster);
    for turn in now.world_dice(ACCIDENTS).each_by_chance(highest, turns) {
        if let Some(mut actor) = habitat.census.call(KIND, turn).and_then(|it| protozoa.get_mut(it).ok())
            && let rate = habitat.roster[actor.identity].protozoa.death_rate
            && (rate == highest || now.dice(actor.identity.id, ACCIDENTS).chance(rate / highest))
        {
            actor.turn().die(DeathCause::Accident, &mut habitat);
        }
    }
    for turn in now.world_dice(BAD_GACK).each_by_chance(habitat.settings.links.bad_gack_mutates_all, turns) {
        if let Some(mut actor) = habitat.census.call(KIND, turn).and_then(|it| protozoa.get_mut(it).ok())
            && terrain.at(actor.place.cell()) == Ground::Bad
        {
            let mutant = actor
                .genome
                .mutant(&habitat.roster[actor.identity], &mut now.dice(actor.identity.id, BAD_GACK));
            if mutant.brain != actor.genome.brain {
                // No node of the new tree chose its deed.
                actor.mind.leaf = u16::MAX;
            }
            *actor.compiled =
                CompiledGenome::of(&mutant, actor.identity.species, &habitat.roster[actor.identity]);
            *actor.genome = mutant;
        }
    }
}
