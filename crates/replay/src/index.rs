//! Finds the chunks of a recording: from its closing index, or else by scanning.

use std::io::{self, Read, Seek};

use tidepool_sim::Cycle;

use crate::{
    Damage, RecordingError,
    chunk::{self, Chunks, Entry, HEADER_BYTES, PREAMBLE_BYTES, Tag},
    payload,
};

/// The last chunk holds the offset of the index, and so has a fixed size.
const DONE_BYTES: u64 = HEADER_BYTES + 8;

/// How a recording ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Its run closed it.
    Complete,
    /// Its run was killed, or is still going. Everything up to its last whole chunk is there.
    Incomplete,
    /// Nothing after this damage can be found.
    Damaged(Damage),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Index {
    /// In file order, without the two closing chunks.
    pub(crate) entries: Vec<Entry>,
    pub(crate) ending: Ending,
    scanned_to: u64,
}

/// The two chunks that close a file of `length` bytes.
pub(crate) fn closing_chunks(entries: &[Entry], cycle: Cycle, length: u64) -> io::Result<Vec<u8>> {
    let index = chunk::frame(Tag::INDEX, cycle, &payload::encode(&entries))?;
    Ok([index, chunk::frame(Tag::DONE, cycle, &length.to_le_bytes())?].concat())
}

impl Index {
    pub(crate) fn of<R: Read + Seek>(chunks: &mut Chunks<R>) -> Result<Self, RecordingError> {
        match Self::stored(chunks) {
            Ok(Some(index)) => {
                index.entries.iter().try_for_each(|entry| entry.tag.check_readable())?;
                Ok(index)
            }
            // A scan tells a missing index from a damaged one.
            Ok(None) | Err(RecordingError::Damaged(_)) => Self::scanned(chunks),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn scanned<R: Read + Seek>(chunks: &mut Chunks<R>) -> Result<Self, RecordingError> {
        let mut index = Self { entries: Vec::new(), ending: Ending::Incomplete, scanned_to: PREAMBLE_BYTES };
        index.scan_on(chunks)?;
        Ok(index)
    }

    /// Takes in the chunks that have been added since the last scan.
    pub(crate) fn scan_on<R: Read + Seek>(&mut self, chunks: &mut Chunks<R>) -> Result<(), RecordingError> {
        while self.ending == Ending::Incomplete {
            match self.scan_one(chunks) {
                Ok(true) => {}
                Ok(false) => break,
                Err(RecordingError::Damaged(damage)) => self.ending = Ending::Damaged(damage),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Says whether there was a whole chunk.
    fn scan_one<R: Read + Seek>(&mut self, chunks: &mut Chunks<R>) -> Result<bool, RecordingError> {
        let Some(header) = chunks.header(self.scanned_to)? else { return Ok(false) };
        let entry = header.entry;
        entry.tag.check_readable()?;
        match entry.tag {
            Tag::INDEX => drop(chunks.payload(entry)?),
            Tag::DONE if header.end() < chunks.length() => {
                return Err(Damage::at(header.end(), "bytes follow its end").into());
            }
            Tag::DONE if Self::stored(chunks)?.is_some_and(|stored| stored.entries == self.entries) => {
                self.ending = Ending::Complete
            }
            Tag::DONE => return Err(Damage::at(entry.offset, "its index does not match its chunks").into()),
            _ if self.entries.last().is_some_and(|last| last.cycle > entry.cycle) => {
                return Err(Damage::at(entry.offset, "a chunk is out of order").into());
            }
            _ => self.entries.push(entry),
        }
        self.scanned_to = header.end();
        Ok(true)
    }

    fn stored<R: Read + Seek>(chunks: &mut Chunks<R>) -> Result<Option<Self>, RecordingError> {
        let done = chunks.header(chunks.length().saturating_sub(DONE_BYTES))?.map(|header| header.entry);
        let Some(done) = done.filter(|entry| entry.tag == Tag::DONE) else { return Ok(None) };
        let Ok(offset) = chunks.payload(done)?.try_into().map(u64::from_le_bytes) else { return Ok(None) };
        let entries: Vec<Entry> =
            payload::read(chunks, Entry { tag: Tag::INDEX, cycle: done.cycle, offset })?;
        let in_order = entries.is_sorted_by_key(|entry| entry.cycle)
            && entries.last().is_some_and(|last| last.cycle <= done.cycle);
        Ok(in_order.then(|| Self { entries, ending: Ending::Complete, scanned_to: chunks.length() }))
    }

    pub(crate) fn tagged(&self, tag: Tag) -> impl DoubleEndedIterator<Item = Entry> {
        self.entries.iter().copied().filter(move |entry| entry.tag == tag)
    }
}
