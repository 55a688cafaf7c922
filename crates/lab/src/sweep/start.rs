//! The moment of a recording that every run of a plan goes on from.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tidepool_replay::{Recorder, Recording, RecordingError};
use tidepool_sim::{Cycle, Simulation};

use crate::{LabError, open_recording, write_whole};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Start {
    pub(crate) cycle: Cycle,
    hash: String,
    /// The folder keeps a copy, so this can move.
    #[serde(skip)]
    source: PathBuf,
}

/// Without the player's later edits.
fn world_at(recording: &mut Recording, cycle: Option<Cycle>) -> Result<Simulation, RecordingError> {
    let mut world = match cycle {
        Some(cycle) => recording.world_at(cycle)?,
        None => recording.last_world()?,
    };
    world.set_script(world.script().first(world.script().up_to(world.cycle()).len()));
    Ok(world)
}

impl Start {
    /// Its name in a sweep's folder.
    pub(super) const FILE: &str = "start.pzr";

    /// At `cycle`, or else at the end.
    pub(super) fn read(source: PathBuf, cycle: Option<Cycle>) -> Result<(Self, Simulation), RecordingError> {
        let world = world_at(&mut open_recording(&source)?, cycle)?;
        Ok((Self { cycle: world.cycle(), hash: world.hash().to_string(), source }, world))
    }

    /// Writes the run up to here as `copy`, unless there is one.
    pub(super) fn keep(&self, copy: &Path) -> Result<(), LabError> {
        if copy.exists() {
            return Ok(());
        }
        let write = |out: &mut dyn std::io::Write| {
            let mut recording = open_recording(&self.source)?;
            let world = world_at(&mut recording, Some(self.cycle))?;
            Recorder::branching(out, &mut recording, self.cycle)?.finish(&world)?;
            Ok::<_, RecordingError>(())
        };
        write_whole(copy, write).map_err(|error| LabError::file(copy, error))
    }

    pub(super) fn open(&self, copy: &Path) -> Result<(Recording, Simulation), LabError> {
        let mut recording = open_recording(copy).map_err(|error| LabError::file(copy, error))?;
        let world = recording.last_world().map_err(|error| LabError::file(copy, error))?;
        let is_own = world.hash().to_string() == self.hash;
        is_own
            .then_some((recording, world))
            .ok_or_else(|| LabError::file(copy, "it is another run's; move it away, and it is made again"))
    }
}
