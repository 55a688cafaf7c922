//! Appends chunks, and notes where each one is.

use std::io::{self, Write};

use tidepool_sim::Cycle;

use crate::{
    budget::Allowance,
    chunk::{self, Entry, Tag},
};

pub(super) struct File<W> {
    pub(super) out: W,
    pub(super) length: u64,
    pub(super) entries: Vec<Entry>,
}

impl<W: Write> File<W> {
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.out.write_all(bytes)?;
        self.length += bytes.len() as u64;
        self.out.flush()
    }

    /// Says whether the chunk fitted in its allowance, and so was written.
    pub(super) fn append(
        &mut self,
        tag: Tag,
        cycle: Cycle,
        payload: &[u8],
        allowance: Option<&mut Allowance>,
    ) -> io::Result<bool> {
        let frame = chunk::frame(tag, cycle, payload)?;
        let fits = allowance.is_none_or(|allowance| allowance.spend(frame.len()));
        if fits {
            self.entries.push(Entry { tag, cycle, offset: self.length });
            self.write(&frame)?;
        }
        Ok(fits)
    }
}
