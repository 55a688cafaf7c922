//! Creatures under settings that have changed.

use bevy::prelude::*;

use super::{Stats, body::Body, life::Life};
use crate::{
    Cause, Ledger, Settings,
    identity::{Identity, Vitals},
    settings::Roster,
};

/// A body that now holds less loses what is over.
pub(super) fn adapt(world: &mut World, settings: &Settings) {
    let roster = Roster::new(settings);
    world.resource_scope(|world, mut ledger: Mut<Ledger>| {
        let mut creatures = world.query::<(&Identity, &Body, &mut Vitals, &mut Life)>();
        for (identity, body, mut vitals, mut life) in creatures.iter_mut(world) {
            let (stats, before) =
                (Stats::of(&body.plan, &roster[identity].creatures), vitals.health + life.reserves());
            vitals.health = vitals.health.min(stats.max_health);
            (life.hunger, life.energy) = (life.hunger.min(stats.storage), life.energy.min(stats.max_energy));
            ledger.lose(identity, Cause::Player, before - vitals.health - life.reserves());
        }
    });
}
