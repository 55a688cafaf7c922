//! Runs a recording again from its seed, and holds everything in it against that run.

use std::{
    collections::VecDeque,
    io::{Read, Seek},
};

use tidepool_sim::{
    Cycle, Internal, Simulation, Snapshot, StateHash,
    history::{Row, agrees_with},
    organism::{Extinction, LifeEvent},
};

use crate::{
    Damage, Ending, Recording, RecordingError,
    chunk::{Entry, Tag},
    edits,
    index::Index,
    payload::Lineage,
};

/// What a passed verification covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The cycle that it ran to.
    pub last_cycle: Cycle,
    /// How many stored hashes it compared.
    pub hashes: u64,
    /// How many stored snapshots it compared.
    pub snapshots: u64,
}

impl<R: Read + Seek> Recording<R> {
    /// Checks every byte, then every hash, snapshot, row of history, birth and death, and the
    /// invariants of every cycle. `progress` hears of each cycle.
    ///
    /// Cycles of other rules cannot be run again. All else is checked, and if that is sound the
    /// error is [`RecordingError::Unverifiable`].
    pub fn verify(&mut self, progress: impl FnMut(Cycle)) -> Result<Verified, RecordingError> {
        // Damage is far quicker to find than a difference, so it is looked for first.
        let mut scanned = Index::scanned(&mut self.chunks)?;
        edits::read(&mut self.chunks, &mut scanned)?;
        if let Ending::Damaged(damage) = scanned.ending {
            return Err(damage.into());
        }
        scanned.entries.iter().try_for_each(|&entry| self.chunks.payload(entry).map(drop))?;

        // With every snapshot, even one that was passed over as damaged.
        self.index = scanned;

        let last = self.last_cycle();
        let Some(until) = self.rules().last_of_other_rules(Cycle(0)..=last) else {
            return self.rerun(None, progress);
        };
        for entry in Vec::from_iter(self.index.tagged(Tag::SNAPSHOT).filter(|entry| entry.cycle <= until)) {
            self.restore(entry, Simulation::restore)?;
        }
        if until < last {
            self.rerun(Some(until), progress)?;
        }
        Err(RecordingError::Unverifiable { until, rules_version: self.rules().at(until), last })
    }

    /// From the seed, or from the snapshot of the cycle `after`.
    fn rerun(
        &mut self,
        after: Option<Cycle>,
        progress: impl FnMut(Cycle),
    ) -> Result<Verified, RecordingError> {
        let mut rerun = Rerun {
            world: match after {
                Some(cycle) => self.world_at(cycle)?,
                None => self.first_world()?,
            },
            checked: after,
            lineage_ends: self.lineage_ends(),
            events: VecDeque::new(),
            rows: VecDeque::new(),
            extinctions: VecDeque::new(),
            hashes: VecDeque::new(),
            verified: Verified { last_cycle: self.last_cycle(), ..Verified::default() },
            progress,
        };
        for entry in self.entries_to_the_end().into_iter().filter(|entry| Some(entry.cycle) > after) {
            match entry.tag {
                Tag::LINEAGE => rerun.events.extend(Lineage::read(&mut self.chunks, entry)?),
                Tag::LOG => {
                    let log = self.log(entry)?;
                    rerun.extinctions.extend(log.extinctions);
                    rerun.rows.extend(log.rows);
                    rerun.hashes.extend(log.hashes);
                    rerun.run_to(entry)?;
                }
                Tag::SNAPSHOT => {
                    rerun.run_to(entry)?;
                    rerun.compare_hash(Snapshot::from_bytes(self.chunks.payload(entry)?).hash())?;
                    rerun.verified.snapshots += 1;
                }
                _ => {}
            }
        }
        Ok(rerun.verified)
    }
}

struct Rerun<P> {
    world: Simulation,
    /// The last cycle whose invariants, history and lineage have been checked.
    checked: Option<Cycle>,
    lineage_ends: Option<Cycle>,
    // What has been read, and is waiting for the world to reach its cycle.
    events: VecDeque<(Cycle, LifeEvent)>,
    rows: VecDeque<Row>,
    extinctions: VecDeque<Extinction>,
    hashes: VecDeque<(Cycle, StateHash)>,
    verified: Verified,
    progress: P,
}

impl<P: FnMut(Cycle)> Rerun<P> {
    /// A hash that differs is the clearest news, so other differences wait for the end of the log.
    fn run_to(&mut self, entry: Entry) -> Result<(), RecordingError> {
        let mut difference: Option<RecordingError> = None;
        loop {
            let cycle = self.world.cycle();
            while let Some((_, stored)) = self.hashes.pop_front_if(|(due, _)| *due == cycle) {
                self.compare_hash(stored)?;
                self.verified.hashes += 1;
            }
            if self.checked.replace(cycle) != Some(cycle) {
                self.world.check()?;
                difference = difference
                    .or(self.compare_records().map(|what| RecordingError::RecordDiffers { cycle, what }));
                (self.progress)(cycle);
            }
            if cycle >= entry.cycle {
                break;
            }
            self.world.step();
        }
        difference.map_or(Ok(()), Err)?;
        if self.hashes.is_empty()
            && self.rows.is_empty()
            && self.extinctions.is_empty()
            && self.events.is_empty()
        {
            return Ok(());
        }
        Err(Damage::at(entry.offset, "a chunk speaks of cycles that are not its own").into())
    }

    fn compare_hash(&self, stored: StateHash) -> Result<(), RecordingError> {
        match self.world.hash() {
            rerun if rerun == stored => Ok(()),
            rerun => Err(RecordingError::HashDiffers { cycle: self.world.cycle(), stored, rerun }),
        }
    }

    /// Names what differs in this cycle.
    fn compare_records(&mut self) -> Option<&'static str> {
        let cycle = self.world.cycle();
        let row = self.rows.pop_front_if(|row| row.cycle == cycle);
        let stored: Vec<LifeEvent> =
            std::iter::from_fn(|| self.events.pop_front_if(|(due, _)| *due == cycle))
                .map(|(_, event)| event)
                .collect();
        let extinct =
            Vec::from_iter(std::iter::from_fn(|| self.extinctions.pop_front_if(|it| it.cycle == cycle)));
        if row.is_some_and(|row| !self.world.history_row().is_some_and(|rerun| agrees_with(rerun, &row)))
            || !(extinct.is_empty() || extinct == self.world.family_extinctions())
        {
            Some("history")
        } else if self.lineage_ends.is_none_or(|end| cycle < end) && stored != self.world.life_events() {
            Some("lineage")
        } else {
            None
        }
    }
}
