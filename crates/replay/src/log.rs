//! The history in a recording: hashes, rows and the families that died out.

use std::io::{Read, Seek};

use serde::Serialize;
use tidepool_sim::{
    Cycle, StateHash,
    history::{Row, migrate_from_0_1},
    organism::Extinction,
};

use crate::{
    Damage, Recording, RecordingError,
    chunk::{Entry, Tag},
};

/// What has happened since the last log. Even an empty one says how far the run has come.
#[derive(Default, Serialize)]
pub(crate) struct Log {
    pub(crate) hashes: Vec<(Cycle, StateHash)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) extinctions: Vec<Extinction>,
}

impl Log {
    /// Drops all that is after `cycle`.
    pub(crate) fn up_to(mut self, cycle: Cycle) -> Self {
        self.hashes.retain(|&(of, _)| of <= cycle);
        self.rows.retain(|row| row.cycle <= cycle);
        self.extinctions.retain(|extinction| extinction.cycle <= cycle);
        self
    }
}

impl<R: Read + Seek> Recording<R> {
    /// Every stored row is read here. A log of 0.1.0 ends after its rows, which tells it apart even
    /// in a recording that was continued since.
    pub(crate) fn log(&mut self, entry: Entry) -> Result<Log, RecordingError> {
        let (bytes, damage) = (self.chunks.payload(entry)?, |fault| Damage::at(entry.offset, fault));
        let ((hashes, rows), rest) = postcard::take_from_bytes(&bytes).map_err(damage)?;
        let mut log = Log { hashes, rows, extinctions: Vec::new() };
        match rest {
            [] => log.rows.iter_mut().for_each(|row| migrate_from_0_1(row, self.settings())),
            _ => log.extinctions = postcard::from_bytes(rest).map_err(damage)?,
        }
        Ok(log)
    }

    /// Visits every stored row of history, in order. The size budget may have left some out.
    pub fn each_row(&mut self, mut visit: impl FnMut(Row)) -> Result<(), RecordingError> {
        self.each_log(|log| log.rows.into_iter().for_each(&mut visit))
    }

    /// Visits the families that died out, in order, until the size budget began to thin history.
    /// Version 0.1.0 stored none.
    pub fn each_extinction(&mut self, mut visit: impl FnMut(Extinction)) -> Result<(), RecordingError> {
        self.each_log(|log| log.extinctions.into_iter().for_each(&mut visit))
    }

    /// Some of the stored rows, beginning with the first from `cycle` on. None means that there are no more.
    pub fn rows_from(&mut self, cycle: Cycle) -> Result<Vec<Row>, RecordingError> {
        for at in self.index.entries.partition_point(|entry| entry.cycle < cycle)..self.index.entries.len() {
            let entry = self.index.entries[at];
            if entry.tag == Tag::LOG {
                let mut rows = self.log(entry)?.rows;
                rows.retain(|row| row.cycle >= cycle);
                if !rows.is_empty() {
                    return Ok(rows);
                }
            }
        }
        Ok(Vec::new())
    }

    fn each_log(&mut self, mut visit: impl FnMut(Log)) -> Result<(), RecordingError> {
        Vec::from_iter(self.index.tagged(Tag::LOG))
            .into_iter()
            .try_for_each(|it| self.log(it).map(&mut visit))
    }
}
