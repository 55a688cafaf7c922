//! Cut, damaged, foreign and forged files. They are taken apart here by the specification alone.

use std::sync::LazyLock;

use proptest::prelude::*;
use tidepool_replay::{Ending, MAGIC, Player};

use super::*;

const CYCLES: u64 = 45;
static WHOLE: LazyLock<Vec<u8>> = LazyLock::new(|| record(20, CYCLES, None));
static HASHES: LazyLock<Vec<StateHash>> = LazyLock::new(|| true_hashes(CYCLES));

#[derive(Clone)]
struct Chunk {
    offset: usize,
    tag: [u8; 4],
    cycle: u64,
    payload: Vec<u8>,
}

fn take_apart(bytes: &[u8]) -> Vec<Chunk> {
    let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let offsets = std::iter::successors(Some(16), |&at| {
        Some(at + 28 + number(at + 12)).filter(|&next| next < bytes.len())
    });
    let chunk = |offset: usize| {
        let (stored, size) = (&bytes[offset + 28..][..number(offset + 12)], number(offset + 16));
        let payload =
            if stored.len() == size { stored.to_vec() } else { lz4_flex::decompress(stored, size).unwrap() };
        Chunk {
            offset,
            tag: bytes[offset..offset + 4].try_into().unwrap(),
            cycle: number(offset + 4) as u64,
            payload,
        }
    };
    offsets.map(chunk).collect()
}

fn sealed(parts: &[&[u8]]) -> Vec<u8> {
    [parts.concat(), crc32fast::hash(&parts.concat()).to_le_bytes().to_vec()].concat()
}

fn header(tag: &[u8; 4], cycle: u64, stored: &[u8], payload_bytes: u32) -> Vec<u8> {
    let numbers = [stored.len() as u32, payload_bytes, crc32fast::hash(stored)].map(u32::to_le_bytes);
    sealed(&[tag, &cycle.to_le_bytes(), numbers.as_flattened()])
}

/// The whole recording without its index, changed, and with every checksum right.
fn forged(change: impl FnOnce(&mut Vec<Chunk>)) -> Vec<u8> {
    let mut chunks = take_apart(&WHOLE);
    chunks.truncate(chunks.len() - 2);
    change(&mut chunks);
    let framed = chunks
        .iter()
        .flat_map(|c| [header(&c.tag, c.cycle, &c.payload, c.payload.len() as u32), c.payload.clone()]);
    [WHOLE[..16].to_vec()].into_iter().chain(framed).flatten().collect()
}

fn find<'a>(chunks: &'a mut [Chunk], tag: &[u8; 4], cycle: u64) -> &'a mut Chunk {
    chunks.iter_mut().find(|chunk| (&chunk.tag, chunk.cycle) == (tag, cycle)).unwrap()
}

fn edit_head(chunks: &mut [Chunk], from: &str, to: &str) {
    let head = String::from_utf8(chunks[0].payload.clone()).unwrap();
    assert!(head.contains(from));
    chunks[0].payload = head.replace(from, to).into_bytes();
}

fn refusal(bytes: &[u8]) -> String {
    open(bytes).and_then(|mut recording| recording.verify(|_| ())).unwrap_err().to_string()
}

fn check_cut(length: usize) {
    let chunks = take_apart(&WHOLE);
    let Ok(mut recording) = open(&WHOLE[..length]) else {
        assert!(length < chunks[1].offset);
        return assert!(refusal(&WHOLE[..length]).contains(if length == 0 { "empty" } else { "cut off" }));
    };
    let whole = chunks.windows(2).filter(|pair| pair[1].offset <= length).map(|pair| &pair[0]);
    let last = whole
        .filter(|chunk| matches!(&chunk.tag, b"HIST" | b"SNAP"))
        .map(|chunk| chunk.cycle)
        .max()
        .unwrap_or(0);
    assert_eq!(
        (recording.ending(), recording.last_cycle()),
        (&Ending::Incomplete, Cycle(last)),
        "cut at {length}"
    );
    assert_eq!(recording.world_at(Cycle(last)).unwrap().hash(), HASHES[last as usize]);
    assert_eq!(recording.verify(|_| ()).unwrap().last_cycle, Cycle(last));
}

fn check_flip(at: usize, mask: u8) {
    let mut bytes = WHOLE.clone();
    bytes[at] ^= mask;
    assert!(refusal(&bytes).contains("damaged at byte"), "byte {at}: {}", refusal(&bytes));
    let Ok(mut recording) = open(&bytes) else { return };
    for cycle in [0, 21, CYCLES] {
        match recording.world_at(Cycle(cycle)) {
            Ok(world) => assert_eq!(world.hash(), HASHES[cycle as usize], "byte {at}"),
            Err(error) => assert!(matches!(error, RecordingError::Damaged(_)), "byte {at}: {error}"),
        }
    }
}

/// Every byte of the preamble and of the closing chunks, and a spread through each other header.
fn framing() -> impl Iterator<Item = usize> {
    let chunks = take_apart(&WHOLE);
    let index = chunks[chunks.len() - 2].offset;
    (0..16)
        .chain(chunks.into_iter().flat_map(|chunk| (chunk.offset..chunk.offset + 29).step_by(4)))
        .chain(index..WHOLE.len())
}

#[test]
fn a_cut_or_a_flip_in_the_framing_is_always_understood() {
    for at in framing() {
        check_cut(at);
        check_flip(at, 0x80);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_file_cut_at_any_byte_opens_up_to_its_last_whole_chunk(length in 0..WHOLE.len()) {
        check_cut(length);
    }

    #[test]
    fn a_flip_of_any_byte_fails_verification_and_never_shows_a_wrong_world(at in 0..WHOLE.len(), mask in 1..=255u8) {
        check_flip(at, mask);
    }

    #[test]
    fn a_forged_payload_under_a_good_checksum_is_refused_or_harmless(
        chunk: prop::sample::Index, at: prop::sample::Index, mask in 1..=255u8,
    ) {
        let bytes = forged(|chunks| *at.get_mut(&mut chunk.get_mut(chunks).payload) ^= mask);
        if let Ok(mut recording) = open(&bytes) {
            let last = recording.world_at(Cycle(CYCLES));
            prop_assert!(last.as_ref().map_or(true, |world| world.check().is_ok()));
            if recording.verify(|_| ()).is_ok() {
                prop_assert_eq!(last.unwrap().hash(), HASHES[CYCLES as usize]);
            }
        }
    }
}

#[test]
fn empty_foreign_original_and_newer_files_each_get_their_own_message() {
    assert_eq!(refusal(b""), "the file is empty");
    assert_eq!(refusal(b"{\"world\": {\"width\": 100}}"), "it is not a Tidepool recording");
    assert!(refusal(b"PZR\0 and whatever follows").contains("the Go program"));
    assert!(
        refusal(&sealed(&[&MAGIC, &2u32.to_le_bytes()])).contains("format version 2, from a newer Tidepool")
    );
}

#[test]
fn an_unknown_chunk_is_skipped_only_if_it_is_optional() {
    let with = |tag: &[u8; 4]| forged(|chunks| chunks.insert(1, Chunk { tag: *tag, ..chunks[0].clone() }));
    assert_eq!(open(&with(b"note")).unwrap().verify(|_| ()).unwrap().last_cycle, Cycle(CYCLES));
    assert!(refusal(&with(b"NEWS")).contains("`NEWS` chunks, from a newer Tidepool"));
}

#[test]
fn a_length_that_the_file_cannot_hold_is_refused_before_anything_is_allocated() {
    let bomb = [&WHOLE[..16], &header(b"HEAD", 0, b"tiny", u32::MAX), b"tiny"].concat();
    assert!(refusal(&bomb).contains("header is impossible"));
    let endless_list =
        forged(|chunks| find(chunks, b"HIST", 20).payload = [[0xff; 9].as_slice(), &[1]].concat());
    assert!(refusal(&endless_list).contains("damaged at byte"));
}

#[test]
fn bytes_after_the_end_are_damage() {
    assert!(refusal(&[WHOLE.as_slice(), b"\n"].concat()).contains("bytes follow its end"));
}

#[test]
fn verification_names_the_first_hash_that_differs() {
    let other_rules = forged(|chunks| edit_head(chunks, "\"turn_cost\":0.01", "\"turn_cost\":0.02"));
    assert!(refusal(&other_rules).starts_with(&format!("the hash stored for cycle 20 is {}", HASHES[20])));
}

#[test]
fn verification_notices_lineage_that_is_missing() {
    let without = forged(|chunks| chunks.retain(|chunk| (&chunk.tag, chunk.cycle) != (b"LINE", 40)));
    assert!(refusal(&without).starts_with("the lineage stored for cycle 2"));
}

#[test]
fn the_player_reports_a_damaged_snapshot_and_recomputes_its_cycles() {
    let mut bytes = WHOLE.clone();
    bytes[find(&mut take_apart(&WHOLE), b"SNAP", 20).offset + 40] ^= 1;
    let mut player = Player::replay(open(&bytes).unwrap()).unwrap();
    player.seek(Cycle(25));
    while player.seeking().is_some() {
        player.step();
    }
    assert_eq!(player.world().hash(), HASHES[25]);
    assert!(player.take_notes()[0].contains("the SNAP chunk of cycle 20 fails its checksum"));
}

#[test]
fn a_damaged_snapshot_is_named_and_passed_over_when_reading_and_continuing() {
    let mut bytes = WHOLE.clone();
    for cycle in [0, CYCLES] {
        bytes[find(&mut take_apart(&WHOLE), b"SNAP", cycle).offset + 40] ^= 1;
    }
    let mut recording = open(&bytes).unwrap();
    let world = recording.world_at(Cycle(CYCLES)).unwrap();
    let copy = Recorder::continuing(Vec::new(), &mut recording).unwrap().finish(&world).unwrap();
    assert_eq!((world.hash(), recording.take_notes().len()), (HASHES[CYCLES as usize], 2));
    assert_eq!(open(&copy).unwrap().verify(|_| ()).unwrap().snapshots, 3);
    assert!(recording.verify(|_| ()).is_err());
}

#[test]
fn under_other_rules_the_snapshots_are_authoritative() {
    let bytes = forged(|chunks| {
        edit_head(chunks, "\"turn_cost\":0.01", "\"turn_cost\":0.02");
        edit_head(
            chunks,
            &format!("\"rules_version\":{}", tidepool_sim::RULES_VERSION),
            "\"rules_version\":0",
        );
    });
    let mut player = Player::replay(open(&bytes).unwrap()).unwrap();
    assert!(player.take_notes().concat().contains("cannot be recomputed"));
    player.step();
    assert_eq!(player.world().hash(), HASHES[20]);
}
