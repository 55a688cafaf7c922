//! Builds one recording out of stretches of others, without running any cycle again.

use std::io::{self, Read, Seek, Write};

use tidepool_sim::{Cycle, Simulation};

use super::Recorder;
use crate::{
    Recording, RecordingError,
    budget::Budget,
    chunk::{Entry, Tag},
    outline::Outline,
    payload::{Head, Lineage},
};

/// Which side of a copy failed.
pub(crate) enum Fault {
    Reading(RecordingError),
    Writing(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Writing(error)
    }
}

impl<W: Write> Recorder<W> {
    /// Starts with a copy of `earlier`, so that the new recording stands alone. The next world to
    /// record is the one after [`Recording::last_world`].
    pub fn continuing<R: Read + Seek>(out: W, earlier: &mut Recording<R>) -> Result<Self, RecordingError> {
        let (head, last) = earlier.continued_head()?;
        let mut recorder = Self::copied(out, &head, earlier, last)?;
        recorder.copy_timelines(earlier, true)?;
        Ok(recorder)
    }

    /// The same with only the cycles up to `last`, whose world can be reached, and none of its other timelines.
    pub fn branching<R: Read + Seek>(
        out: W,
        earlier: &mut Recording<R>,
        last: Cycle,
    ) -> Result<Self, RecordingError> {
        Self::copied(out, &earlier.head_after(last), earlier, last)
    }

    /// What it records from here on takes no more bytes than `budget`.
    pub fn within(self, budget: u64) -> Self {
        Self { budget: Budget::new(Some(budget)), ..self }
    }

    fn copied<R: Read + Seek>(
        out: W,
        head: &Head,
        earlier: &mut Recording<R>,
        last: Cycle,
    ) -> Result<Self, RecordingError> {
        let mut recorder = Self::headed(out, head, earlier.script(), None)?;
        recorder.copy(earlier, last).map_err(|fault| match fault {
            Fault::Reading(error) => error,
            Fault::Writing(error) => error.into(),
        })?;
        if recorder.flushed.is_none() {
            recorder.take_in(&earlier.first_world()?)?;
        }
        Ok(recorder)
    }

    /// Adds the other timelines that `earlier` holds: their names and edits, and perhaps their cycles.
    pub(crate) fn copy_timelines<R: Read + Seek>(
        &mut self,
        earlier: &mut Recording<R>,
        with_cycles: bool,
    ) -> Result<(), RecordingError> {
        let Some(outline) = Outline::of(earlier, &mut self.notes)? else { return Ok(()) };
        for entry in earlier.index.tagged(Tag::REEL).filter(|_| with_cycles) {
            match earlier.chunks.payload(entry) {
                // Those cycles can be run again.
                Err(RecordingError::Damaged(_)) => {}
                piece => self.add_skippable(Tag::REEL, &piece?)?,
            }
        }
        Ok(self.add_skippable(Tag::OUTLINE, &outline.to_bytes())?)
    }

    /// Adds a chunk about other timelines. No budget counts it.
    pub(crate) fn add_skippable(&mut self, tag: Tag, payload: &[u8]) -> io::Result<()> {
        self.flush()?;
        self.file.append(tag, self.cycle, payload, None).map(drop)
    }

    /// Adds what `stretch` holds up to the cycle `until`. It begins where this recording has got to.
    pub(crate) fn copy<R: Read + Seek>(
        &mut self,
        stretch: &mut Recording<R>,
        until: Cycle,
    ) -> Result<(), Fault> {
        for entry in stretch.entries_to_the_end() {
            if entry.cycle <= until {
                self.copy_chunk(stretch, entry)?;
            } else if self.take_in_part(stretch, entry, until).map_err(Fault::Reading)? {
                self.cycle = until;
                return Ok(self.flush()?);
            }
        }
        Ok(())
    }

    fn copy_chunk<R: Read + Seek>(&mut self, stretch: &mut Recording<R>, entry: Entry) -> Result<(), Fault> {
        let is_lineage = matches!(entry.tag, Tag::LINEAGE | Tag::LINEAGE_ENDS);
        if matches!(entry.tag, Tag::HEAD | Tag::EDITS | Tag::OUTLINE | Tag::REEL)
            || (is_lineage && self.lineage.is_none())
        {
            return Ok(());
        }
        let payload = match stretch.chunks.payload(entry) {
            // The run can do without any of its snapshots.
            Err(RecordingError::Damaged(damage)) if entry.tag == Tag::SNAPSHOT => {
                stretch.forget(entry, damage);
                return Ok(());
            }
            payload => payload.map_err(Fault::Reading)?,
        };
        self.cycle = entry.cycle;
        if matches!(entry.tag, Tag::LOG | Tag::SNAPSHOT) {
            self.write_edits(entry.cycle)?;
            self.flushed = Some(entry.cycle);
        }
        self.lineage.take_if(|_| entry.tag == Tag::LINEAGE_ENDS);
        self.file.append(entry.tag, entry.cycle, &payload, None)?;
        Ok(())
    }

    /// Keeps the part of a later chunk that is up to `until`, and says whether it was the last such.
    fn take_in_part<R: Read + Seek>(
        &mut self,
        stretch: &mut Recording<R>,
        entry: Entry,
        until: Cycle,
    ) -> Result<bool, RecordingError> {
        if let (Tag::LINEAGE, Some(lineage)) = (entry.tag, &mut self.lineage) {
            let events = Lineage::read(&mut stretch.chunks, entry)?;
            for cycle in events.chunk_by(|a, b| a.0 == b.0).filter(|events| events[0].0 <= until) {
                lineage.add(cycle[0].0, &Vec::from_iter(cycle.iter().map(|&(_, event)| event)));
            }
        } else if entry.tag == Tag::LOG {
            self.log = stretch.log(entry)?.up_to(until);
        }
        Ok(entry.tag == Tag::LOG)
    }

    /// Moves on to `cycle` across cycles of which nothing was kept, if it is not there yet.
    pub(crate) fn skip_to(&mut self, cycle: Cycle) -> io::Result<()> {
        if self.flushed >= Some(cycle) {
            return Ok(());
        }
        if let Some(lineage) = &mut self.lineage {
            *lineage = Lineage::default();
            if self.file.entries.last().is_some_and(|last| last.tag == Tag::LINEAGE) {
                self.flush()?;
            }
            if self.flushed < Some(cycle) {
                self.stop_lineage()?;
            }
        }
        self.cycle = cycle;
        self.flush()
    }

    /// Starts the stretch of a run that follows the cycle of `world`. It has no settings and no
    /// edits, so it is only of use to the [`Player`](crate::Player) that knows those.
    pub(crate) fn stretch(out: W, world: &Simulation, budget: u64) -> io::Result<Self> {
        let mut recorder = Self::empty(out, Some(budget))?;
        (recorder.cycle, recorder.flushed) = (world.cycle(), Some(world.cycle()));
        Ok(recorder)
    }
}
