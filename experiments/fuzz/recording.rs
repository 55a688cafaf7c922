//! Changes what a recording's chunks hold and seals them again, so that no checksum stops the change.
//! docs/recordings.md gives the layout.

use crate::mutate::{self, Dice, varint};

const PREAMBLE_BYTES: usize = 16;
const HEADER_BYTES: usize = 28;

struct Chunk {
    tag: [u8; 4],
    cycle: u64,
    payload: Vec<u8>,
}

/// Those before the index, as far as they can be read.
fn chunks(file: &[u8]) -> Vec<Chunk> {
    let mut rest = file.get(PREAMBLE_BYTES..).unwrap_or_default();
    let next = || {
        let (header, after) = rest.split_first_chunk::<HEADER_BYTES>()?;
        let length = |at: usize| header[at..].first_chunk().map(|bytes| u32::from_le_bytes(*bytes) as usize);
        let stored;
        (stored, rest) = after.split_at_checked(length(12)?)?;
        let payload = match length(16)? {
            length if length == stored.len() => stored.into(),
            length => lz4_flex::block::decompress(stored, length.min(1 << 24)).ok()?,
        };
        Some(Chunk {
            tag: *header.first_chunk()?,
            cycle: u64::from_le_bytes(*header[4..].first_chunk()?),
            payload,
        })
    };
    std::iter::from_fn(next).take_while(|chunk| &chunk.tag != b"INDX").collect()
}

impl Chunk {
    fn append_to(&self, file: &mut Vec<u8>, dice: &mut Dice) {
        let mut stored = self.payload.clone();
        if dice.below(200) == 0 {
            stored = lz4_flex::block::compress(&stored);
            mutate::bytes(&mut stored, &[], dice);
        }
        let lengths =
            [stored.len() as u32, self.payload.len() as u32, crc32fast::hash(&stored)].map(u32::to_le_bytes);
        let header = [&self.tag[..], &self.cycle.to_le_bytes(), lengths.as_flattened()].concat();
        file.extend([&header[..], &crc32fast::hash(&header).to_le_bytes(), &stored].concat());
    }
}

pub fn mutate(parent: &[u8], donor: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut chunks, donors) = (chunks(parent), chunks(donor));
    for _ in 0..*dice.pick(&[1, 1, 1, 2, 4]) {
        change(&mut chunks, &donors, dice);
    }
    let (mut file, mut index) = (donor[..PREAMBLE_BYTES].to_vec(), varint(chunks.len() as u64));
    for chunk in &chunks {
        index.extend([chunk.tag.into(), varint(chunk.cycle), varint(file.len() as u64)].concat());
        chunk.append_to(&mut file, dice);
    }
    match dice.below(10) {
        // As a killed run leaves it.
        0 => return file,
        1 => mutate::bytes(&mut index, &[], dice),
        _ => {}
    }
    let (cycle, offset) = (chunks.last().map_or(0, |chunk| chunk.cycle), file.len() as u64);
    Chunk { tag: *b"INDX", cycle, payload: index }.append_to(&mut file, dice);
    Chunk { tag: *b"DONE", cycle, payload: offset.to_le_bytes().into() }.append_to(&mut file, dice);
    file
}

fn change(chunks: &mut Vec<Chunk>, donors: &[Chunk], dice: &mut Dice) {
    let (donor, mut at) = (dice.pick(donors), dice.below(chunks.len()));
    if dice.below(2) == 0 {
        at = chunks.iter().rposition(|chunk| &chunk.tag == b"SNAP").unwrap_or(at);
    }
    let Some(chunk) = chunks.get_mut(at) else { return };
    match (dice.below(30), &chunk.tag) {
        (0, _) => drop(chunks.remove(at)),
        (1, _) => chunks.insert(at, Chunk { payload: donor.payload.clone(), ..*donor }),
        (2, _) => chunk.tag = donor.tag,
        (3, _) => chunk.cycle = *dice.pick(&[0, chunk.cycle ^ 1, 1 << 32, (1 << 53) - 1, u64::MAX]),
        (_, b"HEAD") => change_head(&mut chunk.payload, dice),
        (5.., b"SNAP") => change_section(&mut chunk.payload, dice).unwrap_or_default(),
        _ => mutate::bytes(&mut chunk.payload, &donor.payload, dice),
    }
}

/// Mostly gives a setting another valid value, which the snapshots then need not fit.
fn change_head(head: &mut Vec<u8>, dice: &mut Dice) {
    let (key, value) = mutate::setting(dice);
    let with_setting = || {
        let mut json: serde_json::Value = serde_json::from_slice(head).ok()?;
        *json.pointer_mut(&format!("/settings/{}", key.replace('.', "/")))? = value.parse().ok()?;
        Some(json.to_string().into_bytes())
    };
    match with_setting().filter(|_| dice.below(4) > 0) {
        Some(changed) => *head = changed,
        None => mutate::text(head, &[], dice),
    }
}

/// A snapshot is a run of names and bodies, each after its length. A short body is as likely to
/// change as a long one, and its length is put right.
fn change_section(snapshot: &mut Vec<u8>, dice: &mut Dice) -> Option<()> {
    let (mut rest, mut parts) = (snapshot.as_slice(), Vec::new());
    while !rest.is_empty() {
        let digits = rest.iter().take(4).position(|&byte| byte < 0x80)? + 1;
        let length = rest[..digits].iter().rfold(0, |length, &byte| length << 7 | usize::from(byte & 0x7f));
        let part;
        (part, rest) = rest[digits..].split_at_checked(length)?;
        parts.push(part.to_vec());
    }
    let section = 2 * dice.below(parts.len() / 2);
    let body = parts.get_mut(section + 1)?;
    if dice.below(20) == 0 {
        parts.drain(section..section + 2);
    } else {
        mutate::bytes(body, &body.clone(), dice);
    }
    *snapshot = parts.into_iter().flat_map(|part| [varint(part.len() as u64), part]).flatten().collect();
    Some(())
}
