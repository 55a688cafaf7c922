//! What made a run: its first settings, its edits, and what those failed to do.

use std::io::{Read, Seek};

use tidepool_replay::Recording;
use tidepool_sim::{Cycle, Simulation};

use super::html::{self, Html};
use crate::{LabError, shortfalls::Shortfalls};

/// Those of cycle 0, with the player's edits among the `interventions`, so that they give this run.
pub(super) fn settings<R: Read + Seek>(recording: &Recording<R>) -> Html {
    let mut settings = recording.settings().clone();
    let mut edits = recording.script().up_to(recording.last_cycle()).iter();
    let repeats = match edits.try_for_each(|it| settings.schedule.add(it.cycle, it.edit.clone())) {
        Err(_) => {
            settings = recording.settings().clone();
            "The player's edits are too many to list, so only the recording gives it again.".into()
        }
        Ok(()) if recording.rules().can_recompute(Cycle(0)..=recording.last_cycle()) => {
            format!("With seed {} they give it again.", recording.seed())
        }
        Ok(()) => "Today's rules make another run of them.".into(),
    };
    let explanation =
        format!("Those that the run began with. Later changes are under `interventions`. {repeats}");
    html::settings(&explanation, &settings.to_json())
}

/// A recording does not store them, so the cycle of each scheduled edit up to `last` is run again,
/// where the rules allow.
pub(super) fn shortfalls<R: Read + Seek>(
    recording: &mut Recording<R>,
    last: Cycle,
) -> Result<Vec<String>, LabError> {
    let scheduled = recording.settings().schedule.interventions().up_to(last);
    let mut cycles = Vec::from_iter(scheduled.iter().map(|it| it.cycle));
    cycles.dedup();
    cycles.retain(|&it| recording.can_reach(it.minus(1)) && recording.rules().can_recompute(it..=it));
    let (mut world, mut shortfalls) = (None::<Simulation>, Shortfalls::default());
    for cycle in cycles {
        let world = match &mut world {
            Some(world) => world,
            none => none.insert(recording.world_at(cycle.minus(1))?),
        };
        recording.advance(world, cycle.minus(1))?;
        world.step();
        shortfalls.take_in(world);
    }
    Ok(shortfalls.ended_at(&[recording.settings().schedule.interventions()], recording.last_cycle()))
}
