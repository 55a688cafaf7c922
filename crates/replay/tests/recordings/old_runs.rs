//! A player shows a recording of version 0.1.0 as it was, and recomputes none of it.

use tidepool_replay::{Detail, Player};
use tidepool_sim::RULES_VERSION;

use super::{
    branching::land,
    edits::wall,
    seeking::{play, seek},
    storing::Store,
    *,
};

/// It has every brush, 250 cycles, and snapshots of 0, 200 and 250.
fn bytes() -> Vec<u8> {
    std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/v1/recordings/edited.pzr"))
        .unwrap()
}

fn old() -> Player {
    Player::replay(open(&bytes()).unwrap()).unwrap()
}

fn moment(player: &Player) -> (u64, StateHash) {
    (player.world().cycle().0, player.world().hash())
}

fn stored(cycle: u64) -> (u64, StateHash) {
    (cycle, open(&bytes()).unwrap().world_at(Cycle(cycle)).unwrap().hash())
}

#[test]
fn every_seek_and_step_lands_on_a_snapshot() {
    let mut player = old();
    assert_eq!(player.history().rows().last().map(|row| row.cycle), Some(Cycle(240)));
    for (target, snapshot) in [(137, 200), (99, 0), (249, 250), (201, 200), (0, 0)] {
        seek(&mut player, target);
        assert_eq!(moment(&player), stored(snapshot));
    }
    for snapshot in [200, 250] {
        player.step();
        assert_eq!(moment(&player), stored(snapshot));
    }
    for (target, snapshot) in [(150, 200), (199, 0), (1, 200)] {
        player.seek_at_least(Cycle(target));
        assert_eq!((land(&mut player), player.timelines().len()), (snapshot, 1));
    }
}

#[test]
fn playing_on_starts_one_marked_timeline_and_leaves_the_old_run_as_it_was() {
    let (mut player, mut straight) = (old(), open(&bytes()).unwrap().world_at(Cycle(250)).unwrap());
    straight.run_to(Cycle(260));
    for _ in 0..2 {
        player.switch(player.timelines()[0].id());
        seek(&mut player, 250);
        play(&mut player, 10);
        assert_eq!(moment(&player), (260, straight.hash()));
    }
    let [old, new] = player.timelines() else { panic!("there should be two timelines") };
    assert_eq!(
        (old.end(), old.is_of_other_rules(), new.name()),
        (Cycle(250), true, "New rules from cycle 250")
    );
    assert!(player.take_notes().concat().contains("is not the run that was recorded"));

    let mut saved = open(&player.save(Vec::new()).unwrap()).unwrap();
    assert_eq!(saved.rules().to_string(), format!("1 up to cycle 250, then {RULES_VERSION}"));
    assert!(!saved.can_reach(Cycle(137)) && saved.world_at(Cycle(255)).is_ok());
}

#[test]
fn after_an_edit_the_two_timelines_share_no_recomputed_cycle_however_they_are_stored() {
    let (mut player, mut store) = (old(), Store::default());
    seek(&mut player, 200);
    player.edit(wall(4)).unwrap();
    play(&mut player, 50);
    let edited = moment(&player);
    store.keep(&mut player, Detail::Whole);
    let saved = Player::resume(open(&player.save_whole(Vec::new()).unwrap()).unwrap()).unwrap();
    for mut player in [player, saved, store.reload()] {
        assert_eq!((land(&mut player), moment(&player)), (250, edited));
        seek(&mut player, 210);
        player.switch(player.timelines()[0].id());
        assert_eq!((land(&mut player), moment(&player)), (200, stored(200)));
        player.step();
        assert_eq!(moment(&player), stored(250));
        assert_eq!(player.history().rows(), old().history().rows());
    }
}

#[test]
fn a_recording_that_was_cut_short_goes_on_from_its_last_snapshot() {
    let mut bytes = bytes();
    let last = [&b"SNAP"[..], &250u64.to_le_bytes()].concat();
    bytes.truncate(bytes.windows(12).position(|header| header == last).unwrap());
    let mut player = Player::resume(open(&bytes).unwrap()).unwrap();
    assert_eq!((player.end(), land(&mut player), moment(&player)), (Cycle(250), 200, stored(200)));
    player.step();
    assert_eq!((player.timeline().name(), player.end()), ("New rules from cycle 200", Cycle(201)));
}
