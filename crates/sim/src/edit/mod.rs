//! Edits from outside the world: a player's brushes, and changes of settings while it runs.
//!
//! An [`Edit`] never touches a world directly. It is given a cycle and put in a [`Script`], which
//! the [`Simulation`](crate::Simulation) follows: each edit applies at the start of its cycle. So seed, settings and
//! script fix a run, and any copy of a world that has the script steps into the same future.
//!
//! ```
//! use tidepool_sim::edit::{Area, Brush, Edit};
//! use tidepool_sim::{Settings, Simulation, world::Cell};
//!
//! let mut world = Simulation::new(&Settings::default(), 7)?;
//! let path = vec![Cell { x: 5, y: 5 }, Cell { x: 14, y: 5 }];
//! world.queue(Edit::paint(Brush::Wall, Area::Stroke { path, radius: 0 }))?;
//! world.step();
//!
//! let mut walls = 0;
//! world.each_wall(|_| walls += 1);
//! assert_eq!(walls, 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod field;
pub(crate) mod organisms;
mod paint;
#[cfg(test)]
mod tests;
mod treatment;

use bevy::prelude::*;

use crate::{
    Cycle, Phase, Settings, SettingsError,
    check::Checked,
    codec::encode,
    cycle::{FirstSeed, Now, Register},
};

pub use crate::settings::edits::{
    Area, Brush, Chosen, Edit, EditError, Field, Founder, Intervention, Rank, Script, Treatment,
};
pub(crate) use changes::{Changes, InitialSettings};
pub(crate) use paint::build_walls;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Script>()
        .init_resource::<Shortfalls>()
        .add_to_cycle(Phase::Intervene, |world: &mut World| paint_due(world, 0))
        .add_populate(populate)
        .add_section(Changes::SECTION, save, restore);
}

/// What the edits of the last cycle could not do.
#[derive(Resource, Default)]
pub(crate) struct Shortfalls(pub(crate) Vec<String>);

/// Marks a world whose script no player has made by hand.
#[derive(Resource)]
pub(crate) struct Unattended;

/// The edits of `cycle`, in the order in which they apply.
pub(crate) fn due(world: &World, cycle: Cycle) -> Vec<Edit> {
    let (schedule, own) = (&world.resource::<Settings>().schedule, world.resource::<Script>().at(cycle));
    schedule.due(cycle).chain(own.iter().map(|due| &due.edit)).cloned().collect()
}

pub(crate) fn fall_short(world: &mut World, cycle: Cycle, edit: &Edit, cause: impl std::fmt::Display) {
    let note = format!("the edit \"{}\" of cycle {cycle} fell short: {cause}", edit.label());
    world.resource_mut::<Shortfalls>().0.push(note);
}

/// Paints the edits of the cycle under way, but for the first `done`.
pub(crate) fn paint_due(world: &mut World, done: usize) {
    let cycle = world.resource::<Now>().cycle;
    // The player can see a brush run out of room, and a headless run cannot.
    let scheduled = world.resource::<Settings>().schedule.due(cycle).count();
    let edits = due(world, cycle);
    for (turn, edit) in edits.iter().enumerate().skip(done) {
        // The player's come one after another, and each is shown before the next is made.
        let later = edits.get(turn + 1..scheduled).unwrap_or_default();
        let outcome = match edit {
            Edit::Paint { brush, area, share } => paint::paint(world, (brush, area, *share), turn, later),
            Edit::Treat { chosen, treatment } => {
                treatment.give(chosen, world, &mut paint::dice_of(world, turn))
            }
            Edit::Write { field, runs } => {
                field.write(runs, world);
                continue;
            }
            Edit::Reseed(seed) => {
                FirstSeed::replace(world, *seed);
                continue;
            }
            Edit::Set(_) => continue,
        };
        if let Err(cause) = outcome
            && (turn < scheduled || world.contains_resource::<Unattended>())
        {
            fall_short(world, cycle, edit, cause);
        }
    }
}

fn populate(world: &mut World) -> Result<(), SettingsError> {
    let schedule = world.resource::<Settings>().schedule.clone();
    for (turn, edit) in schedule.founders().iter().enumerate() {
        if let Edit::Paint { brush, area, share } = edit {
            paint::paint(world, (brush, area, *share), turn, &schedule.founders()[turn + 1..])
                .map_err(|cause| SettingsError::new(&format!("founders[{turn}].count"), cause))?;
        }
    }
    Ok(())
}

fn save(world: &World) -> Vec<u8> {
    let changes = world.resource::<Changes>();
    if changes.is_empty() { Vec::new() } else { encode(changes) }
}

/// The world was built for these changes, so they have been read already.
fn restore(_: &mut World, _: &[u8]) -> Checked {
    Ok(())
}

/// Whether an edit that is still to come places organisms.
pub(crate) fn awaits_life(world: &World) -> bool {
    let (now, schedule) = (world.resource::<Now>().cycle, &world.resource::<Settings>().schedule);
    let scripts: [&Script; 2] = [schedule.interventions(), world.resource()];
    let to_come = scripts.into_iter().flat_map(|script| &script.interventions()[script.up_to(now).len()..]);
    let mut edits = to_come.map(|it| &it.edit).chain(schedule.repeated_after(now));
    edits.any(|edit| matches!(edit, Edit::Paint { brush: Brush::Place { count: 1.., .. }, .. }))
}
