//! The framing of a .pzr file: a preamble, then checksummed chunks. docs/recordings.md specifies it.

use std::io::{self, Read, Seek, SeekFrom};

use serde::{Deserialize, Serialize};
use tidepool_sim::Cycle;

use crate::{Damage, RecordingError};

/// The first bytes of every recording. As in PNG, they show up a transfer in text mode.
pub const MAGIC: [u8; 8] = *b"\x89TPZ\r\n\x1a\n";
/// The version of the format that is written, and the newest that is read.
pub const FORMAT_VERSION: u32 = 1;

pub(crate) const PREAMBLE_BYTES: u64 = 16;
pub(crate) const HEADER_BYTES: u64 = 28;
const MAX_PAYLOAD_BYTES: u64 = i32::MAX as u64;
/// LZ4 cannot expand by more than this.
const MAX_RATIO: u64 = 255;

/// What a chunk holds. A reader may skip an unknown one if its tag starts in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tag(pub(crate) [u8; 4]);

impl Tag {
    pub(crate) const HEAD: Self = Self(*b"HEAD");
    pub(crate) const SNAPSHOT: Self = Self(*b"SNAP");
    pub(crate) const LOG: Self = Self(*b"HIST");
    pub(crate) const LINEAGE: Self = Self(*b"LINE");
    pub(crate) const LINEAGE_ENDS: Self = Self(*b"LEND");
    pub(crate) const EDITS: Self = Self(*b"EDIT");
    pub(crate) const INDEX: Self = Self(*b"INDX");
    pub(crate) const DONE: Self = Self(*b"DONE");
    pub(crate) const OUTLINE: Self = Self(*b"outl");
    pub(crate) const REEL: Self = Self(*b"reel");

    /// It says nothing of the recording's own timeline.
    pub(crate) fn is_skippable(self) -> bool {
        self.0[0].is_ascii_lowercase()
    }

    pub(crate) fn check_readable(self) -> Result<(), RecordingError> {
        let known = [
            Self::HEAD,
            Self::SNAPSHOT,
            Self::LOG,
            Self::LINEAGE,
            Self::LINEAGE_ENDS,
            Self::EDITS,
            Self::INDEX,
            Self::DONE,
        ];
        if known.contains(&self) || self.is_skippable() {
            return Ok(());
        }
        Err(RecordingError::NewerChunk(self.name()))
    }

    /// The most that such a chunk may hold once it is decompressed.
    fn max_payload_bytes(self) -> u64 {
        match self {
            Self::HEAD | Self::EDITS => 8 << 20,
            Self::LOG | Self::REEL => 32 << 20,
            Self::LINEAGE | Self::INDEX | Self::OUTLINE => 256 << 20,
            _ => MAX_PAYLOAD_BYTES,
        }
    }

    fn name(self) -> String {
        self.0.escape_ascii().to_string()
    }
}

/// Where a chunk is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) tag: Tag,
    /// The last cycle that it speaks of.
    pub(crate) cycle: Cycle,
    pub(crate) offset: u64,
}

fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn is_sealed(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(body, crc)| crc32fast::hash(body) == u32::from_le_bytes(*crc))
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|byte| bytes[at + byte])
}

/// A length from a file must not abort the program if there is no memory for it.
fn zeros(count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(count).map_err(|_| {
        let cause = format!("a chunk of {} MiB is over this system's limit on memory", count >> 20);
        io::Error::new(io::ErrorKind::OutOfMemory, cause)
    })?;
    // Fresh zeroed pages cost nothing until they are written, which a false length never does.
    drop(std::hint::black_box::<Vec<u8>>(bytes));
    Ok(vec![0; count])
}

pub(crate) fn preamble() -> Vec<u8> {
    sealed([&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())
}

/// A whole chunk, ready to be written in one piece.
pub(crate) fn frame(tag: Tag, cycle: Cycle, payload: &[u8]) -> io::Result<Vec<u8>> {
    if payload.len() as u64 > tag.max_payload_bytes() {
        return Err(io::Error::other("the world is too large to record; run it without a recording"));
    }
    let compressed = lz4_flex::block::compress(payload);
    let stored = if compressed.len() < payload.len() { &compressed } else { payload };
    let mut header = tag.0.to_vec();
    header.extend(cycle.0.to_le_bytes());
    header.extend(
        [stored.len() as u32, payload.len() as u32, crc32fast::hash(stored)]
            .map(u32::to_le_bytes)
            .as_flattened(),
    );
    Ok([&sealed(header), stored].concat())
}

/// The start of a chunk, whose own checksum has passed.
pub(crate) struct Header {
    pub(crate) entry: Entry,
    stored_bytes: u32,
    payload_bytes: u32,
    stored_crc: u32,
}

impl Header {
    /// Where the next chunk starts.
    pub(crate) fn end(&self) -> u64 {
        self.entry.offset + HEADER_BYTES + u64::from(self.stored_bytes)
    }
}

/// Reads chunks, trusting no length until it is checked against the file.
pub(crate) struct Chunks<R> {
    source: R,
    length: u64,
}

impl<R: Read + Seek> Chunks<R> {
    /// Checks the preamble, and gives the format version.
    pub(crate) fn open(source: R) -> Result<(Self, u32), RecordingError> {
        let mut chunks = Self { source, length: 0 };
        chunks.measure()?;
        let start = chunks.bytes(0, chunks.length.min(PREAMBLE_BYTES))?;
        if start.is_empty() {
            return Err(RecordingError::Empty);
        }
        let wrong_magic = start.iter().zip(MAGIC).filter(|(found, expected)| *found != expected).count();
        match (wrong_magic, start.len() as u64) {
            (0 | 1, PREAMBLE_BYTES) => {}
            (0, _) => return Err(RecordingError::CutOff),
            _ if start.starts_with(b"PZR") => return Err(RecordingError::FromTheOriginal),
            _ => return Err(RecordingError::Foreign),
        }
        match u32::from_le_bytes(field(&start, 8)) {
            _ if wrong_magic > 0 || !is_sealed(&start) => {
                Err(Damage::at(0, "its first bytes fail their checksum").into())
            }
            newer if newer > FORMAT_VERSION => Err(RecordingError::NewerFormat(newer)),
            version => Ok((chunks, version)),
        }
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// Takes note of how long the file is now.
    pub(crate) fn measure(&mut self) -> io::Result<()> {
        self.length = self.source.seek(SeekFrom::End(0))?;
        Ok(())
    }

    pub(crate) fn bytes(&mut self, offset: u64, count: u64) -> io::Result<Vec<u8>> {
        let mut bytes = zeros(count as usize)?;
        self.source.seek(SeekFrom::Start(offset))?;
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// The header at `offset`, or nothing if the file ends before that chunk does.
    pub(crate) fn header(&mut self, offset: u64) -> Result<Option<Header>, RecordingError> {
        if self.length.saturating_sub(offset) < HEADER_BYTES {
            return Ok(None);
        }
        let bytes = self.bytes(offset, HEADER_BYTES)?;
        if !is_sealed(&bytes) {
            return Err(Damage::at(offset, "a chunk's header fails its checksum").into());
        }
        let entry =
            Entry { tag: Tag(field(&bytes, 0)), cycle: Cycle(u64::from_le_bytes(field(&bytes, 4))), offset };
        let [stored_bytes, payload_bytes, stored_crc] =
            [12, 16, 20].map(|at| u32::from_le_bytes(field(&bytes, at)));
        let most = (u64::from(stored_bytes) * MAX_RATIO).min(MAX_PAYLOAD_BYTES);
        if !(u64::from(stored_bytes)..=most).contains(&payload_bytes.into()) || entry.cycle >= Cycle::LIMIT {
            return Err(Damage::at(offset, "a chunk's header is impossible").into());
        }
        let header = Header { entry, stored_bytes, payload_bytes, stored_crc };
        Ok((header.end() <= self.length).then_some(header))
    }

    /// The chunk at `entry` as it is stored, header and all.
    pub(crate) fn framed(&mut self, entry: Entry) -> Result<Vec<u8>, RecordingError> {
        let header =
            self.header(entry.offset)?.ok_or_else(|| Damage::at(entry.offset, "a chunk is cut off"))?;
        Ok(self.bytes(entry.offset, header.end() - entry.offset)?)
    }

    /// What the chunk at `entry` holds, checked and decompressed.
    pub(crate) fn payload(&mut self, entry: Entry) -> Result<Vec<u8>, RecordingError> {
        let damage = |cause: &str| {
            Damage::at(
                entry.offset,
                format!("the {} chunk of cycle {} {cause}", entry.tag.name(), entry.cycle),
            )
        };
        let header = self.header(entry.offset)?.filter(|header| header.entry == entry);
        let header = header.ok_or_else(|| damage("is not where the index says"))?;
        if u64::from(header.payload_bytes) > entry.tag.max_payload_bytes() {
            return Err(
                damage(&format!("is over the limit of {} MiB", entry.tag.max_payload_bytes() >> 20)).into()
            );
        }
        let stored = self.bytes(entry.offset + HEADER_BYTES, header.stored_bytes.into())?;
        if crc32fast::hash(&stored) != header.stored_crc {
            return Err(damage("fails its checksum").into());
        }
        if header.stored_bytes == header.payload_bytes {
            return Ok(stored);
        }
        let mut payload = zeros(header.payload_bytes as usize)?;
        match lz4_flex::block::decompress_into(&stored, &mut payload) {
            Ok(length) if length == payload.len() => Ok(payload),
            _ => Err(damage("does not decompress").into()),
        }
    }
}
