//! Recording on a thread of its own.

use tidepool_replay::BackgroundRecorder;
use tidepool_sim::Internal;

use super::*;

fn record_in_the_background(file: &SharedFile, threaded: bool, budget: Option<u64>) -> io::Result<()> {
    tidepool_sim::set_threads(2);
    let mut world = pond(10);
    if !threaded {
        world.stay_on_one_thread();
    }
    assert_eq!(world.may_use_another_thread(), threaded);
    let mut background = BackgroundRecorder::new(
        BackgroundRecorder::prepare(Box::new(file.clone()), &world, budget)?,
        &world,
    )?;
    for _ in 0..605 {
        world.step();
        background.record(&world)?;
    }
    background.finish(&world)
}

#[test]
fn a_recording_has_the_same_bytes_whichever_thread_writes_it_and_under_any_budget() {
    for budget in [None, Some(95_000), Some(17_000)] {
        for threaded in [false, true] {
            let file = SharedFile::with_room(usize::MAX);
            record_in_the_background(&file, threaded, budget).unwrap();
            assert!(file.contents() == record(10, 605, budget), "{budget:?}, {threaded}");
        }
    }
}

#[test]
fn a_disk_that_fills_under_the_thread_is_reported_and_what_was_written_stays_readable() {
    let file = SharedFile::with_room(record(10, 605, None).len() / 2);
    assert_eq!(record_in_the_background(&file, true, None).unwrap_err().kind(), io::ErrorKind::StorageFull);
    let last = open(&file.contents()).unwrap().verify(|_| ()).unwrap().last_cycle;
    assert!((Cycle(100)..Cycle(600)).contains(&last), "{last}");
}
