//! Cuts a recording down to what makes its run again.

use std::io::{self, Read, Seek, Write};

use tidepool_sim::Cycle;

use super::Recorder;
use crate::{Ending, Recording, RecordingError, chunk::Tag, log::Log, payload};

impl<R: Read + Seek> Recording<R> {
    /// Whether it holds no snapshot and no lineage, so that all of its run comes from its seed.
    pub fn is_thinned(&self) -> bool {
        self.snapshots().next().is_none() && self.lineage_ends() == Some(Cycle(0))
    }

    /// Whether it holds more than its seed, settings and edits, and all of that can be recomputed.
    pub fn can_be_thinned(&self) -> bool {
        let is_damaged = matches!(self.ending(), Ending::Damaged(_));
        !self.is_thinned() && !is_damaged && self.rules().can_recompute(Cycle(0)..=self.last_cycle())
    }

    /// Writes its seed and settings, the edits of all its timelines, and its last cycle and hash.
    pub fn write_thinned<W: Write>(&mut self, out: W) -> Result<W, RecordingError> {
        if !self.can_be_thinned() {
            return Err(io::Error::other("it holds what cannot be recomputed, or is thinned already").into());
        }
        let (last, hash) = (self.last_cycle(), self.last_hash()?);
        let mut recorder = Recorder::headed(out, &self.head, self.script(), None)?;
        recorder.skip_to(last)?;
        recorder.write_edits(Cycle::LIMIT)?;
        let log = Log { hashes: Vec::from_iter(hash.map(|hash| (last, hash))), ..Log::default() };
        recorder.file.append(Tag::LOG, last, &payload::encode(&log), None)?;
        recorder.copy_timelines(self, false)?;
        Ok(recorder.close(None)?)
    }
}
