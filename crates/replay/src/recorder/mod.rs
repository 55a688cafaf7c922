//! Streams a run to a .pzr file.

mod background;
mod file;
mod splice;
mod thin;

use std::{
    io::{self, Write},
    time::Duration,
};

use tidepool_sim::{
    Cycle, Internal, Simulation, Snapshot,
    edit::Script,
    history::Row,
    organism::{Extinction, LifeEvent},
};

use crate::{
    budget::Budget,
    chunk::{self, Entry, Tag},
    index,
    log::Log,
    payload::{self, Head, Lineage},
};
use file::File;

pub use background::BackgroundRecorder;
pub(crate) use splice::Fault;

/// Half of the promised second, which leaves room for a slow cycle.
const FLUSH_EVERY: Duration = Duration::from_millis(500);
const MAX_PENDING_LINEAGE_BYTES: usize = 1 << 20;
const MAX_PENDING_ROWS: usize = 256;
const MAX_PENDING_EXTINCTIONS: usize = 1 << 15;

/// Writes a recording, and only ever appends. After an error, all whole chunks stay readable, and
/// the recorder should be dropped.
pub struct Recorder<W = Box<dyn Write + Send>> {
    file: File<W>,
    budget: Budget,
    log: Log,
    /// Nothing, once lineage is no longer stored.
    lineage: Option<Lineage>,
    /// The script, and how many of its edits are in the file. Nothing for a mere stretch.
    edits: Option<(Script, usize)>,
    /// The last cycle taken in, and the last that the file knows of.
    cycle: Cycle,
    flushed: Option<Cycle>,
    flushed_at: Duration,
    notes: Vec<String>,
}

/// What a recording takes from every cycle, besides its births and deaths.
struct Moment {
    cycle: Cycle,
    row: Option<Row>,
    extinctions: Vec<Extinction>,
    history_interval: u32,
    checkpoint_interval: u32,
}

impl Moment {
    fn of(world: &Simulation) -> Self {
        Self {
            cycle: world.cycle(),
            row: world.history_row().cloned(),
            extinctions: world.family_extinctions().to_vec(),
            history_interval: world.settings().history.interval,
            checkpoint_interval: world.settings().recording.checkpoint_interval,
        }
    }
}

impl<W: Write> Recorder<W> {
    /// Starts on a new world, at cycle 0. With a `budget`, the file never has more bytes than that:
    /// snapshots and history are spaced out, and at last lineage is no longer stored.
    pub fn start(out: W, world: &Simulation, budget: Option<u64>) -> io::Result<Self> {
        let mut recorder = Self::start_empty(out, world, budget)?;
        recorder.take_in(world)?;
        recorder.flush()?;
        Ok(recorder)
    }

    /// It has yet to record cycle 0.
    fn start_empty(out: W, world: &Simulation, budget: Option<u64>) -> io::Result<Self> {
        if world.cycle() != Cycle(0) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "a recording must start at cycle 0"));
        }
        Self::headed(out, &Head::of(world)?, world.script(), budget)
    }

    pub(crate) fn headed(out: W, head: &Head, script: &Script, budget: Option<u64>) -> io::Result<Self> {
        let mut recorder = Self::empty(out, budget)?;
        recorder.file.append(Tag::HEAD, Cycle(0), &serde_json::to_vec(head)?, None)?;
        recorder.edits = Some((script.clone(), 0));
        Ok(recorder)
    }

    fn empty(out: W, budget: Option<u64>) -> io::Result<Self> {
        let mut file = File { out, length: 0, entries: Vec::new() };
        file.write(&chunk::preamble())?;
        Ok(Self {
            file,
            budget: Budget::new(budget),
            log: Log::default(),
            lineage: Some(Lineage::default()),
            edits: None,
            cycle: Cycle(0),
            flushed: None,
            flushed_at: Duration::ZERO,
            notes: Vec::new(),
        })
    }

    /// Takes in the cycle that `world` has just run. Call it after every step.
    pub fn record(&mut self, world: &Simulation) -> io::Result<()> {
        if world.cycle() != self.cycle.plus(1) {
            let message =
                format!("cycle {} cannot follow cycle {} in a recording", world.cycle(), self.cycle);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        self.take_in(world)
    }

    /// Writes what is pending if half a second has passed. `now` is the time since any fixed moment.
    pub fn flush_if_due(&mut self, now: Duration) -> io::Result<()> {
        if now.saturating_sub(self.flushed_at) >= FLUSH_EVERY * self.budget.marks.spacing() {
            self.flushed_at = now;
            self.flush()?;
        }
        Ok(())
    }

    /// What the user should hear of the size budget, since this was last asked. Notes arise in a
    /// flush, so ask after a last [`Self::flush`].
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Closes the recording on `world`, the last one that was recorded, and gives the writer back.
    /// Edits that are still waiting for their cycle are kept too.
    pub fn finish(self, world: &Simulation) -> io::Result<W> {
        self.close(Some(world))
    }

    /// Without the last world, the recording has no hash or snapshot of it.
    pub(crate) fn close(mut self, world: Option<&Simulation>) -> io::Result<W> {
        if world.is_some_and(|world| world.cycle() != self.cycle) {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "a recording must close on its last cycle",
            ));
        }
        let closed = |last: &Entry| (last.tag, last.cycle) == (Tag::SNAPSHOT, self.cycle);
        let last = self.file.entries.iter().rfind(|entry| !entry.tag.is_skippable());
        let last_world = world.filter(|_| !last.is_some_and(closed));
        self.flush()?;
        world.into_iter().for_each(|world| self.follow(world.script()));
        self.write_edits(Cycle::LIMIT)?;
        if let Some(snapshot) = last_world.map(Simulation::snapshot) {
            // Outside the budget's shares, as the file must know how far the run came.
            let log = Log { hashes: vec![(self.cycle, snapshot.hash())], ..Log::default() };
            self.file.append(Tag::LOG, self.cycle, &payload::encode(&log), None)?;
            self.file.append(
                Tag::SNAPSHOT,
                self.cycle,
                snapshot.as_bytes(),
                Some(&mut self.budget.snapshots),
            )?;
        }
        self.file.write(&index::closing_chunks(&self.file.entries, self.cycle, self.file.length)?)?;
        Ok(self.file.out)
    }

    fn follow(&mut self, latest: &Script) {
        self.edits.iter_mut().for_each(|(script, _)| script.clone_from(latest));
    }

    /// Writes the edits up to `cycle` that the file lacks. No budget can leave them out.
    fn write_edits(&mut self, cycle: Cycle) -> io::Result<()> {
        let Some((script, written)) = &mut self.edits else { return Ok(()) };
        let Some(new @ [_, ..]) = script.up_to(cycle).get(*written..) else { return Ok(()) };
        *written += new.len();
        let bytes = Script::encode(new);
        self.budget.snapshots.spend(bytes.len() + chunk::HEADER_BYTES as usize);
        self.file.append(Tag::EDITS, self.cycle, &bytes, None).map(drop)
    }

    fn take_in(&mut self, world: &Simulation) -> io::Result<()> {
        self.follow(world.script());
        self.take_in_moment(Moment::of(world), world.life_events(), || Some(world.snapshot()))
    }

    fn take_in_moment(
        &mut self,
        Moment { cycle, row, extinctions, history_interval, checkpoint_interval }: Moment,
        events: &[LifeEvent],
        snapshot: impl FnOnce() -> Option<Snapshot>,
    ) -> io::Result<()> {
        self.cycle = cycle;
        if let Some(lineage) = &mut self.lineage {
            lineage.add(cycle, events);
        }
        self.log.rows.extend(row.filter(|_| self.budget.history.keeps(cycle, history_interval)));
        // They cannot be spaced out, so they must not use up what is left for rows.
        if self.budget.history.spacing() == 1 {
            self.log.extinctions.extend(extinctions);
        }
        if let Some(snapshot) = self.budget.wants_state(cycle, checkpoint_interval).then(snapshot).flatten() {
            self.log.hashes.push((cycle, snapshot.hash()));
            if self.budget.snapshots.keeps(cycle, checkpoint_interval) {
                self.flush()?;
                self.file.append(
                    Tag::SNAPSHOT,
                    cycle,
                    snapshot.as_bytes(),
                    Some(&mut self.budget.snapshots),
                )?;
            }
        }
        let pending_lineage = self.lineage.as_ref().map_or(0, |lineage| lineage.bytes.len());
        if pending_lineage >= MAX_PENDING_LINEAGE_BYTES
            || self.log.rows.len() + self.log.hashes.len() >= MAX_PENDING_ROWS
            || self.log.extinctions.len() >= MAX_PENDING_EXTINCTIONS
        {
            self.flush()?;
        }
        Ok(())
    }

    /// Writes what is pending.
    pub fn flush(&mut self) -> io::Result<()> {
        // Lineage and edits go first, so that a file cut anywhere has all of them up to its last log.
        if self.flushed == Some(self.cycle) {
            return Ok(());
        }
        if let Some(lineage) =
            self.lineage.as_mut().map(std::mem::take).filter(|lineage| !lineage.bytes.is_empty())
            && !self.file.append(Tag::LINEAGE, self.cycle, &lineage.bytes, Some(&mut self.budget.lineage))?
        {
            self.stop_lineage()?;
        }
        self.write_edits(self.cycle)?;
        let log = payload::encode(&std::mem::take(&mut self.log));
        let mark = payload::encode(&Log::default());
        if log == mark || !self.file.append(Tag::LOG, self.cycle, &log, Some(&mut self.budget.history))? {
            self.file.append(Tag::LOG, self.cycle, &mark, Some(&mut self.budget.marks))?;
        }
        self.flushed = Some(self.cycle);
        Ok(())
    }

    fn stop_lineage(&mut self) -> io::Result<()> {
        let missing_from = self.flushed.map_or(Cycle(0), |cycle| cycle.plus(1));
        self.lineage = None;
        self.notes.push(format!(
            "to stay within its size budget, the recording holds no lineage from cycle {missing_from} on; \
             the whole run can still be replayed"
        ));
        self.file.append(Tag::LINEAGE_ENDS, missing_from, &[], None).map(drop)
    }
}
