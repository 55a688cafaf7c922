//! Any cycle can be seen again exactly.

use std::time::Duration;

use proptest::prelude::*;
use tidepool_replay::{History, Player};

use super::*;

/// Gives how many steps it took.
pub fn seek(player: &mut Player, target: u64) -> usize {
    player.seek(Cycle(target));
    std::iter::from_fn(|| player.seeking().map(|_| player.step())).count()
}

pub fn live(checkpoint_interval: u32, file: &SharedFile) -> Player {
    let world = pond(checkpoint_interval);
    let recorder = <Recorder>::start(Box::new(file.clone()), &world, None).unwrap();
    Player::live(world, Some(recorder), Some(<Recording>::open(Box::new(file.clone())).unwrap()))
}

pub fn play(player: &mut Player, cycles: u64) {
    (0..cycles).for_each(|_| player.step());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_seek_lands_on_the_hash_of_a_straight_run_whatever_the_snapshot_interval(
        interval in 1..400u32, targets in prop::collection::vec(0..=300u64, 12),
    ) {
        let (hashes, bytes) = (true_hashes(300), record(interval, 300, None));
        let (mut player, mut recording) = (Player::replay(open(&bytes).unwrap()).unwrap(), open(&bytes).unwrap());
        for target in targets {
            prop_assert!(seek(&mut player, target) <= interval as usize + 1);
            prop_assert_eq!(player.world().hash(), hashes[target as usize]);
            prop_assert_eq!(recording.world_at(Cycle(target)).unwrap().hash(), hashes[target as usize]);
        }
    }

    #[test]
    fn no_scrubbing_of_a_live_run_disturbs_it_or_its_recording(
        interval in 1..60u32, moves in prop::collection::vec((0..300u64, 0..25u64, any::<bool>()), 12),
    ) {
        let (hashes, file) = (true_hashes(400), SharedFile::with_room(usize::MAX));
        let mut player = live(interval, &file);
        play(&mut player, 100);
        for (second, (target, steps, land)) in moves.into_iter().enumerate() {
            player.flush_if_due(Duration::from_secs(second as u64));
            player.seek(Cycle(target));
            if land {
                seek(&mut player, target);
                prop_assert_eq!(player.world().cycle(), player.end().min(Cycle(target)));
            }
            play(&mut player, steps);
            prop_assert_eq!(player.world().hash(), hashes[player.world().cycle().0 as usize]);
        }
        player.close().unwrap();
        let mut recording = open(&file.contents()).unwrap();
        prop_assert_eq!(recording.verify(|_| ()).unwrap().last_cycle, player.end());
        prop_assert_eq!(recording.last_hash().unwrap(), Some(hashes[player.end().0 as usize]));
    }

    #[test]
    fn continuing_a_whole_or_cut_recording_equals_running_straight_through(
        interval in 1..60u32, first in 0..100u64, lost in prop_oneof![Just(0), 0..2_000usize],
    ) {
        let bytes = record(interval, first, None);
        let mut earlier = open(&bytes[..bytes.len() - lost]).unwrap();
        let mut world = earlier.world_at(earlier.last_cycle()).unwrap();
        let mut recorder = Recorder::continuing(Vec::new(), &mut earlier).unwrap();
        let more = Cycle(150).since(world.cycle());
        run(&mut world, &mut recorder, more).unwrap();
        prop_assert_eq!(world.hash(), true_hashes(150)[150]);
        let mut whole = open(&recorder.finish(&world).unwrap()).unwrap();
        prop_assert_eq!(whole.verify(|_| ()).unwrap().last_cycle, Cycle(150));
    }
}

#[test]
fn a_run_with_no_recording_can_be_scrubbed_too() {
    let (hashes, mut player) = (true_hashes(200), Player::live(pond(50), None, None));
    play(&mut player, 200);
    for target in [120, 3, 199, 0, 200] {
        assert!(seek(&mut player, target) <= 51);
        assert_eq!(player.world().hash(), hashes[target as usize]);
    }
}

#[test]
fn the_shown_world_stays_put_until_a_seek_backward_lands() {
    let mut player = Player::live(pond(50), None, None);
    play(&mut player, 100);
    player.seek(Cycle(90));
    while player.seeking().is_some() {
        assert_eq!(player.world().cycle(), Cycle(100));
        player.step();
    }
    assert_eq!(player.world().cycle(), Cycle(90));
}

#[test]
fn stepping_back_again_and_returning_to_the_present_are_quick() {
    let mut player = Player::live(pond(250), None, None);
    play(&mut player, 240);
    assert_eq!([239, 238, 240].map(|target| seek(&mut player, target)), [240, 16, 0]);
}

#[test]
fn a_far_seek_spends_no_time_on_a_snapshot_for_stepping_back() {
    let mut player = Player::live(pond(250), None, None);
    play(&mut player, 240);
    assert_eq!([100, 99, 98].map(|target| seek(&mut player, target)), [101, 100, 16]);
}

#[test]
fn a_replay_has_its_whole_history_at_once_and_plays_on_past_its_end() {
    let mut player = Player::replay(open(&record(30, 100, None)).unwrap()).unwrap();
    assert_eq!((player.world().cycle(), player.history().rows().len()), (Cycle(0), 21));
    seek(&mut player, 9_999);
    play(&mut player, 20);
    assert_eq!(
        (player.recorded_end(), player.end(), player.history().rows().len()),
        (Some(Cycle(100)), Cycle(120), 25)
    );
    assert_eq!(player.world().hash(), true_hashes(120)[120]);
}

#[test]
fn a_long_history_is_thinned_evenly() {
    let mut player = Player::live(pond(1_000), None, None);
    play(&mut player, 12_000);
    let rows = player.history().rows();
    assert!(rows.len() <= History::MAX_ROWS);
    assert!(rows.iter().map(|row| row.cycle.0).eq((0..=12_000).step_by(20)));
}

#[test]
fn a_full_disk_ends_the_recording_but_not_the_run() {
    let mut player = live(10, &SharedFile::with_room(30_000));
    play(&mut player, 200);
    assert!(!player.is_recording() && player.take_notes()[0].contains("recording stopped"));
    seek(&mut player, 195);
    assert_eq!(player.world().hash(), true_hashes(195)[195]);
    assert_eq!(player.close().unwrap_err().kind(), io::ErrorKind::StorageFull);
}
