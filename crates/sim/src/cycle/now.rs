//! The seed and the cycle under way.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Phase;
use crate::{
    Cycle, OrganismId,
    check::{Checked, ensure},
    codec::{decode, encode},
    cycle::Register,
    dice::{Dice, Purpose},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_to_cycle(Phase::Intervene, |mut now: ResMut<Now>| now.cycle = now.cycle.plus(1))
        .add_section("now", |world| encode(world.resource::<Now>()), restore)
        .add_section("first_seed", save_first_seed, restore_first_seed);
}

/// The seed and the cycle under way, from which all chance derives.
#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Now {
    pub(crate) seed: u64,
    pub(crate) cycle: Cycle,
}

impl Now {
    /// One organism's dice for one purpose in this cycle. Asking twice gives the same throws.
    pub(crate) fn dice(self, id: OrganismId, purpose: Purpose) -> Dice {
        Dice::keyed([self.seed, self.cycle.0, id.0], purpose)
    }

    /// The dice for something that no organism does.
    pub(crate) fn world_dice(self, purpose: Purpose) -> Dice {
        self.dice(OrganismId(0), purpose)
    }
}

/// The seed that a world was made from, once an edit has given it another.
#[derive(Resource, Clone, Copy)]
pub(crate) struct FirstSeed(u64);

impl FirstSeed {
    pub(crate) fn of(world: &World) -> u64 {
        world.get_resource::<Self>().map_or(world.resource::<Now>().seed, |first| first.0)
    }

    pub(crate) fn replace(world: &mut World, seed: u64) {
        world.insert_resource(Self(Self::of(world)));
        world.resource_mut::<Now>().seed = seed;
    }
}

fn restore(world: &mut World, bytes: &[u8]) -> Checked {
    let now: Now = decode(bytes)?;
    ensure!(now.cycle < Cycle::LIMIT, "cycle {} is out of range", now.cycle);
    world.insert_resource(now);
    Ok(())
}

fn save_first_seed(world: &World) -> Vec<u8> {
    world.get_resource::<FirstSeed>().map(|first| encode(&first.0)).unwrap_or_default()
}

fn restore_first_seed(world: &mut World, bytes: &[u8]) -> Checked {
    decode(bytes).map(|seed| world.insert_resource(FirstSeed(seed)))
}
