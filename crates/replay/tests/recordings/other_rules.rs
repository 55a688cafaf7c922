//! A recording gives what it stored, and recomputes only the cycles of today's rules.

use tidepool_sim::RULES_VERSION;

use super::*;

/// The same file, as if its run had begun under rules version 0.
fn of_other_rules(bytes: &[u8]) -> Vec<u8> {
    let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let (stored, rest) = bytes[44..].split_at(number(28));
    let head = String::from_utf8(lz4_flex::decompress(stored, number(32)).unwrap()).unwrap();
    let head = head.replace(&format!("\"rules_version\":{RULES_VERSION}"), "\"rules_version\":0");
    let numbers = [head.len() as u32, head.len() as u32, crc32fast::hash(head.as_bytes())];
    let header = [&bytes[16..28], numbers.map(u32::to_le_bytes).as_flattened()].concat();
    // The index no longer fits, so it is cut off.
    let index = u64::from_le_bytes(*bytes.last_chunk().unwrap()) as usize;
    let rest = &rest[..rest.len() - (bytes.len() - index)];
    [&bytes[..16], &header, &crc32fast::hash(&header).to_le_bytes(), head.as_bytes(), rest].concat()
}

fn continued(mut recording: Recording, cycles: u64) -> Recording {
    let mut world = recording.last_world().unwrap();
    let mut recorder = Recorder::continuing(Vec::new(), &mut recording).unwrap();
    run(&mut world, &mut recorder, cycles).unwrap();
    open(&recorder.finish(&world).unwrap()).unwrap()
}

#[test]
fn only_snapshots_and_the_cycles_of_todays_rules_can_be_reached() {
    let mut recording = continued(open(&of_other_rules(&record(20, 45, None))).unwrap(), 10);
    let (hashes, mut follower) = (true_hashes(55), recording.world_at(Cycle(0)).unwrap());
    for cycle in (0..=56).map(Cycle) {
        let stored = hashes.get(cycle.0 as usize).copied().filter(|_| cycle.0 % 20 == 0 || cycle.0 >= 45);
        assert_eq!(recording.can_reach(cycle), stored.is_some(), "{cycle}");
        assert_eq!(recording.world_at(cycle).ok().map(|world| world.hash()), stored, "{cycle}");
        assert_eq!(recording.advance(&mut follower, cycle).ok().map(|()| follower.hash()), stored, "{cycle}");
    }
    assert_eq!(recording.rules().to_string(), format!("0 up to cycle 45, then {RULES_VERSION}"));
    assert!(matches!(recording.first_world(), Err(RecordingError::OtherRules { .. })));
}

#[test]
fn verification_runs_the_cycles_of_todays_rules_and_no_others() {
    let mut recording = continued(open(&of_other_rules(&record(20, 45, None))).unwrap(), 3);
    let mut run_again = Vec::new();
    let error = recording.verify(|cycle| run_again.push(cycle.0)).unwrap_err();
    assert!(
        matches!(error, RecordingError::Unverifiable { until: Cycle(45), last: Cycle(48), .. }),
        "{error}"
    );
    assert_eq!(run_again, [46, 47, 48]);
}

#[test]
fn lineage_that_the_budget_left_out_is_not_made_up_under_other_rules() {
    let mut recording = open(&of_other_rules(&record(20, 600, Some(19 << 10)))).unwrap();
    let (end, mut events) = (recording.lineage_ends().unwrap(), 0);
    let error = recording.each_life_event(end, |_, _| events += 1).unwrap_err();
    assert!(matches!(error, RecordingError::LineageOfOtherRules { from, .. } if from == end) && events == 0);
    recording.each_life_event(end.minus(1), |_, _| events += 1).unwrap();
    assert!(events >= 60);
}

#[test]
fn a_run_of_other_rules_cannot_be_thinned() {
    let old = || open(&of_other_rules(&record(20, 45, None))).unwrap();
    for mut recording in [old(), continued(old(), 3)] {
        assert!(!recording.can_be_thinned() && recording.write_thinned(Vec::new()).is_err());
    }
}
