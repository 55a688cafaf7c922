//! Changes of settings in a running world.
//!
//! Much is worked out from the settings once, such as a body's stats. So a change restores the
//! world under its new settings, which leaves nothing stale and runs the checker.

use bevy::prelude::*;

use super::build;
use crate::{
    Biography, Ledger, Settings, Snapshot, SnapshotError,
    cycle::{Hooks, Now, Stopwatch},
    edit::{Changes, Edit, EditError, InitialSettings, Script, Shortfalls, Unattended, due, fall_short},
    settings::Value,
    threads::Parallel,
};

/// Makes the next cycle's changes of settings. They build the world anew, which no system can.
pub(super) fn open_edits(world: &mut World) {
    world.resource_mut::<Shortfalls>().0.clear();
    let cycle = world.resource::<Now>().cycle.plus(1);
    let (edits, mut refusals) = (due(world, cycle), Vec::new());
    for edit in &edits {
        if let Edit::Set(changes) = edit {
            refusals.extend(retune(world, changes).err().map(|error| (edit, error)));
        }
    }
    refusals.into_iter().for_each(|(edit, error)| fall_short(world, cycle, edit, error));
}

/// After an error the world is as it was.
pub(super) fn retune(world: &mut World, changes: &[(String, Value)]) -> Result<(), EditError> {
    let (settings, mut draft) = (world.resource::<Settings>().change_live(changes)?, build::copy(world));
    world.resource::<Hooks>().adaptations.iter().for_each(|adapt| adapt(&mut draft, &settings));
    draft.resource_mut::<Changes>().0.extend(changes.iter().cloned());
    let retuned =
        build::restored(&world.resource::<InitialSettings>().0, &Snapshot::of(&draft)).map_err(|error| {
            let fault = match error {
                SnapshotError::Section { fault, .. } | SnapshotError::Memory(fault) => fault,
                SnapshotError::Impossible(violation) => violation.fault,
                SnapshotError::Settings(error) => return error,
            };
            EditError::new(&changes[0].0, format!("it does not fit the world as it is now: {fault}"))
        })?;
    hand_over(std::mem::replace(world, retuned), world);
    Ok(())
}

/// Passes on what no snapshot holds.
fn hand_over(mut old: World, new: &mut World) {
    fn pass<R: Resource>(old: &mut World, new: &mut World) {
        old.remove_resource::<R>().into_iter().for_each(|it| new.insert_resource(it));
    }
    new.resource_mut::<Ledger>().follow_on(old.resource());
    for pass in [pass::<Script>, pass::<Parallel>, pass::<Unattended>, pass::<Biography>] {
        pass(&mut old, new);
    }
    old.remove_resource::<Stopwatch>().into_iter().for_each(|stopwatch| stopwatch.attach(new));
}
