//! Recordings that must stay within a size, and writes that must not wait.

use std::time::Duration;

use tidepool_replay::Ending;

use super::*;

#[test]
fn a_budget_spaces_snapshots_out_and_at_last_stops_lineage_but_the_run_replays_whole() {
    const BUDGET: u64 = 125_000;
    let mut world = pond(10);
    let mut recorder = Recorder::start(Vec::new(), &world, Some(BUDGET)).unwrap();
    run(&mut world, &mut recorder, 4_500).unwrap();
    recorder.flush().unwrap();
    let notes = recorder.take_notes();
    let bytes = recorder.finish(&world).unwrap();
    assert!(bytes.len() as u64 <= BUDGET && record(10, 4_500, None).len() as u64 > 10 * BUDGET);

    let mut recording = open(&bytes).unwrap();
    let snapshots: Vec<u64> = recording.snapshots().map(|cycle| cycle.0).collect();
    let gaps: Vec<u64> = snapshots.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps[0] == 10 && gaps.is_sorted() && gaps[gaps.len() - 1] >= 80, "{snapshots:?}");
    let lineage_ends = recording.lineage_ends().unwrap();
    assert!(lineage_ends > Cycle(snapshots[2]), "snapshots give way first");
    assert!(matches!(&notes[..], [note] if note.contains(&format!("no lineage from cycle {lineage_ends}"))));
    assert_eq!(recording.world_at(Cycle(4_500)).unwrap().hash(), world.hash());
    assert_eq!(recording.verify(|_| ()).unwrap().last_cycle, Cycle(4_500));
}

#[test]
fn a_budget_too_small_for_any_snapshot_still_replays_from_the_seed() {
    let mut recording = open(&record(10, 100, Some(17_000))).unwrap();
    assert_eq!(recording.snapshots().count(), 0);
    assert_eq!(recording.world_at(Cycle(100)).unwrap().hash(), true_hashes(100)[100]);
    recording.verify(|_| ()).unwrap();
}

#[test]
fn a_long_stretch_with_no_snapshot_is_a_caveat() {
    let caveats = |interval, budget| open(&record(interval, 10_500, budget)).unwrap().caveats();
    assert_eq!(caveats(9_999, None), [""; 0]);
    assert!(matches!(&caveats(10_000, None)[..], [note] if note.contains("10000 cycles with no snapshot")));
    assert!(
        matches!(&caveats(10, Some(17_000))[..], [note] if note.contains("10500 cycles with no snapshot"))
    );
}

#[test]
fn lineage_that_the_budget_dropped_is_found_again_by_running() {
    let [whole, cut_short, none] = [None, Some(30_000), Some(1_000)].map(|budget| {
        let (mut recording, mut events) = (open(&record(50, 1_500, budget)).unwrap(), Vec::new());
        recording.each_life_event(Cycle(1_400), |cycle, event| events.push((cycle, event))).unwrap();
        (recording.lineage_ends().map(|end| end.0), events)
    });
    assert!(matches!([whole.0, cut_short.0, none.0], [None, Some(1..1_400), Some(0)]));
    assert!(cut_short.1 == whole.1 && none.1 == whole.1);
}

#[test]
fn a_run_whose_history_no_longer_fits_still_marks_its_progress() {
    let (mut world, file) = (pond(1_000), SharedFile::with_room(usize::MAX));
    let mut recorder = Recorder::start(file.clone(), &world, Some(24_000)).unwrap();
    for second in 1..=4 {
        run(&mut world, &mut recorder, 100).unwrap();
        recorder.flush_if_due(Duration::from_secs(second)).unwrap();
    }
    let (mut killed, mut rows) = (open(&file.contents()).unwrap(), 0);
    killed.each_row(|_| rows += 1).unwrap();
    assert!(killed.last_cycle() == Cycle(400) && rows < 5);
}

#[test]
fn a_recording_that_ran_out_of_budget_continues_soundly_from_any_cut() {
    let bytes = record(50, 400, Some(20_000));
    for mut earlier in (0..bytes.len()).step_by(23).filter_map(|length| open(&bytes[..length]).ok()) {
        let mut world = earlier.world_at(earlier.last_cycle()).unwrap();
        let mut recorder = Recorder::continuing(Vec::new(), &mut earlier).unwrap();
        run(&mut world, &mut recorder, 20).unwrap();
        assert_eq!(
            open(&recorder.finish(&world).unwrap()).unwrap().verify(|_| ()).unwrap().last_cycle,
            world.cycle()
        );
    }
}

#[test]
fn the_file_learns_of_each_cycle_within_a_second() {
    let (mut world, file) = (pond(1_000), SharedFile::with_room(usize::MAX));
    let mut recorder = Recorder::start(file.clone(), &world, None).unwrap();
    for tenths in 1..=30 {
        run(&mut world, &mut recorder, 1).unwrap();
        recorder.flush_if_due(Duration::from_millis(100 * tenths)).unwrap();
        assert!(world.cycle().since(open(&file.contents()).unwrap().last_cycle()) < 10);
    }
}

#[test]
fn a_full_disk_is_an_error_and_what_was_written_stays_readable() {
    let (mut world, file) = (pond(10), SharedFile::with_room(40_000));
    let mut recorder = Recorder::start(file.clone(), &world, None).unwrap();
    assert_eq!(run(&mut world, &mut recorder, 1_000).unwrap_err().kind(), io::ErrorKind::StorageFull);
    let mut recording = open(&file.contents()).unwrap();
    assert_eq!(*recording.ending(), Ending::Incomplete);
    assert!(world.cycle().since(recording.verify(|_| ()).unwrap().last_cycle) <= 10);
}
