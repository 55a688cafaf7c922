//! The cycles of a timeline that one recording holds.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex},
};

use tidepool_sim::{Cycle, Simulation};

use crate::{
    Recorder, Recording, RecordingError,
    chunk::{self, Tag},
    memory::{Memory, lock},
};

/// A branch shares the recordings of its past with the timeline that it left.
pub(crate) type SharedRecording = Arc<Mutex<Recording>>;

#[derive(Clone)]
pub(crate) struct Reel {
    pub(crate) recording: SharedRecording,
    /// The cycle before its first. Nothing if it holds the start of the run.
    pub(crate) after: Option<Cycle>,
    /// Later cycles in the recording are another timeline's.
    pub(crate) until: Cycle,
    /// It counts toward [`MEMORY_BUDGET`](crate::MEMORY_BUDGET), as a file that was opened does not.
    pub(crate) in_memory: bool,
}

impl Reel {
    pub(crate) fn new(recording: Recording, after: Option<Cycle>, in_memory: bool) -> Self {
        Self { recording: Arc::new(Mutex::new(recording)), after, until: Cycle::LIMIT, in_memory }
    }

    /// It holds nothing but the snapshot of `world`, which is past cycle 0.
    pub(crate) fn of_one(world: &Simulation, memory: &Memory) -> Result<Self, RecordingError> {
        let file = Recorder::stretch(memory.file().0, world, u64::MAX)?.finish(world)?;
        let (recording, cycle) = (Recording::stretch(Box::new(file) as _, world)?, world.cycle());
        Ok(Self { until: cycle, ..Self::new(recording, Some(cycle.minus(1)), true) })
    }

    /// The last cycle, at or before `cycle`, at which the recording can be cut without splitting a chunk.
    pub(crate) fn seam_before(&self, cycle: Cycle) -> Option<Cycle> {
        let recording = lock(&self.recording);
        recording.index.tagged(Tag::LOG).map(|entry| entry.cycle).rfind(|&seam| seam <= cycle)
    }

    /// Copies the chunks from the seam `after` to the cycle `until`, as a stretch of their own.
    pub(crate) fn write_excerpt(
        &self,
        after: Option<Cycle>,
        until: Cycle,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let recording = &mut *lock(&self.recording);
        let last = recording.index.tagged(Tag::LOG).map(|entry| entry.cycle).find(|&seam| seam >= until);
        out.write_all(&recording.chunks.bytes(0, chunk::PREAMBLE_BYTES)?)?;
        if let Some(after) = after.filter(|&after| recording.lineage_ends().is_some_and(|end| end <= after)) {
            out.write_all(&chunk::frame(Tag::LINEAGE_ENDS, after.plus(1), &[])?)?;
        }
        for entry in recording.entries_to_the_end() {
            let is_of_cycles =
                matches!(entry.tag, Tag::SNAPSHOT | Tag::LOG | Tag::LINEAGE | Tag::LINEAGE_ENDS);
            if is_of_cycles && Some(entry.cycle) > after && last.is_none_or(|last| entry.cycle <= last) {
                out.write_all(&recording.chunks.framed(entry).map_err(io::Error::other)?)?;
            }
        }
        Ok(())
    }
}
