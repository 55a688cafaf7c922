//! Puts a world together from its plugins.

use std::sync::Arc;

use bevy::prelude::*;

use super::{history, invariants};
use crate::{
    Cycle, Settings, SettingsError, Snapshot, SnapshotError, census, challenge,
    creatures::{self, CreaturesKind},
    cycle::{self, CycleSchedule, Hooks, Now, Stopwatch},
    edit::{self, Changes, InitialSettings, Script},
    ledger, life, organism,
    protozoa::{self, ProtozoaKind},
    settings::Roster,
    things::{self, ThingsKind},
    threads::Parallel,
    world,
};

/// All that a world is made of, in the order in which it is filled, is stored and takes its turns.
fn plugin(app: &mut App) {
    app.add_plugins((cycle::plugin, ledger::plugin))
        .add_plugins((census::plugin, life::plugin, census::species::plugin, census::strains::plugin))
        .add_plugins((world::plugin, organism::plugin::<ProtozoaKind, ThingsKind, CreaturesKind>))
        .add_plugins((protozoa::plugin, things::plugin, creatures::plugin))
        .add_plugins((challenge::plugin, edit::plugin, history::plugin, life::biography::plugin));
}

/// The `World` is taken out of its `App`, which could not be sent to another thread.
fn empty(initial: &Settings, changes: Changes, seed: u64) -> Result<World, SettingsError> {
    let (settings, mut app) = (changes.made_to(initial)?, App::empty());
    app.insert_resource(Roster::new(&settings))
        .insert_resource(settings)
        .insert_resource(InitialSettings(Arc::new(initial.clone())))
        .insert_resource(changes)
        .insert_resource(Now { seed, cycle: Cycle(0) })
        .insert_resource(Parallel(true))
        .add_plugins(plugin);
    Ok(std::mem::take(app.world_mut()))
}

pub(super) fn populated(settings: &Settings, seed: u64) -> Result<World, SettingsError> {
    let mut world = empty(settings, Changes::default(), seed)?;
    world.resource::<Hooks>().populates.clone().into_iter().try_for_each(|populate| populate(&mut world))?;
    history::take_row(&mut world);
    Ok(world)
}

pub(super) fn restored(settings: &Settings, snapshot: &Snapshot) -> Result<World, SnapshotError> {
    let mut world = unchecked(settings, snapshot)?;
    invariants::check(&world)?;
    history::take_row(&mut world);
    Ok(world)
}

fn unchecked(settings: &Settings, snapshot: &Snapshot) -> Result<World, SnapshotError> {
    let mut world = empty(settings, Changes::in_snapshot(snapshot)?, 0)?;
    snapshot.restore(&mut world).map(|()| world)
}

/// With the same script.
pub(super) fn copy(world: &World) -> World {
    let copy = unchecked(&world.resource::<InitialSettings>().0, &Snapshot::of(world));
    let mut copy = copy.expect("a world can be restored from its own snapshot");
    copy.insert_resource(world.resource::<Script>().clone());
    copy
}

/// The rest of a step, once its changes of settings are made.
pub(super) fn run_cycle(world: &mut World) {
    if let Some(mut stopwatch) = world.get_resource_mut::<Stopwatch>() {
        stopwatch.start();
    }
    world.run_schedule(CycleSchedule);
    // Bevy logs every despawn until this is called.
    world.clear_trackers();
}
