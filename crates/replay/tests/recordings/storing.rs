//! A stored run comes back with all its timelines, and nothing but deleting one loses it.

use std::{collections::BTreeMap, time::Duration};

use proptest::prelude::*;
use tidepool_replay::{Detail, Overview, Piece, Player, Stored, Timeline};
use tidepool_sim::{edit::Script, history::Row};

use super::{
    branching::{any_move, land, make},
    edits::{crowded, wall},
    seeking::{live, play, seek},
    *,
};

/// What a browser's storage does with changes.
#[derive(Default)]
pub struct Store {
    stored: Stored,
    outline: Vec<u8>,
    pieces: BTreeMap<(u32, u64), Vec<u8>>,
}

impl Store {
    /// Gives how many bytes of reels that took.
    pub fn keep(&mut self, player: &mut Player, detail: Detail) -> usize {
        let changes = player.changes(&mut self.stored, detail).unwrap();
        let bytes = changes.pieces.iter().map(|piece| piece.bytes.len()).sum();
        self.pieces.retain(|(reel, _), _| !changes.dropped.contains(reel));
        self.pieces.extend(changes.pieces.into_iter().map(|it| ((it.reel, it.offset), it.bytes)));
        self.outline = changes.outline;
        bytes
    }

    pub fn reload(&mut self) -> Player {
        let pieces =
            self.pieces.clone().into_iter().map(|((reel, offset), bytes)| Piece { reel, offset, bytes });
        let player;
        (player, self.stored) = Player::restore(&self.outline, pieces).unwrap();
        player
    }
}

type Listed = Vec<(String, Cycle, Script)>;

/// The timelines, those that are set aside, the one that is shown, and its cycle.
fn outline(player: &Player) -> (Listed, Listed, Option<usize>, Cycle) {
    let list =
        |all: &[Timeline]| all.iter().map(|it| (it.name().into(), it.end(), it.script().clone())).collect();
    let shown = player.timelines().iter().position(|it| it.id() == player.timeline().id());
    (
        list(player.timelines()),
        list(player.set_aside()),
        shown,
        player.seeking().unwrap_or(player.world().cycle()),
    )
}

/// Each timeline has every snapshot, row, birth and death of the straight run of its script.
fn check_every_timeline(player: &mut Player) {
    for id in Vec::from_iter(player.timelines().iter().chain(player.set_aside()).map(Timeline::id)) {
        let shown = player.timeline().id();
        player.bring_back(id).unwrap();
        player.switch(id);
        let mut saved = open(&player.save(Vec::new()).unwrap()).unwrap();
        assert_eq!((saved.verify(|_| ()).unwrap().last_cycle, saved.lineage_ends()), (player.end(), None));
        let mut rows: Vec<Row> = Vec::new();
        saved.each_row(|row| rows.push(row)).unwrap();
        assert_eq!((rows.len() as u64, &rows[..]), (player.end().0 / 5 + 1, player.history().rows()));
        let end = player.end();
        seek(player, end.0);
        assert_eq!(player.world().hash(), saved.world_at(end).unwrap().hash());
        if shown != id {
            player.remove(shown);
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_run_comes_back_whole_from_its_own_file_and_from_a_saved_one(
        moves in prop::collection::vec(any_move(), 10..40),
    ) {
        let (file, world) = (SharedFile::with_room(usize::MAX), crowded(5));
        let recorder = <Recorder>::start(Box::new(file.clone()), &world, None).unwrap();
        let mut player = Player::live(world, Some(recorder), Some(<Recording>::open(Box::new(file.clone())).unwrap()));
        for (second, action) in moves.into_iter().enumerate() {
            make(&mut player, action);
            player.flush_if_due(Duration::from_secs(second as u64 / 4));
        }
        player.rename(player.timeline().id(), "Named");
        player.store_timelines();
        let (before, killed, saved) = (outline(&player), file.contents(), player.save_whole(Vec::new()).unwrap());
        for bytes in [killed, saved] {
            prop_assert_eq!(Overview::of(&mut open(&bytes).unwrap()).timelines, player.overview().timelines);
            let mut resumed = Player::resume(open(&bytes).unwrap()).unwrap();
            prop_assert_eq!(&outline(&resumed), &before);
            check_every_timeline(&mut resumed);
        }
        player.close().unwrap();
        open(&file.contents()).unwrap().verify(|_| ()).unwrap();
        prop_assert_eq!(outline(&Player::resume(open(&file.contents()).unwrap()).unwrap()), outline(&player));
    }

    #[test]
    fn a_run_comes_back_whole_from_a_store_however_often_it_is_reloaded(
        moves in prop::collection::vec((any_move(), 0..6), 10..40),
    ) {
        let (mut player, mut store) = (Player::live(crowded(5), None, None), Store::default());
        for (action, then) in moves {
            make(&mut player, action);
            if then < 4 {
                store.keep(&mut player, if then % 2 == 0 { Detail::Cycles } else { Detail::Whole });
            }
            if then < 2 {
                let before = outline(&player);
                player = store.reload();
                prop_assert_eq!(outline(&player), before);
            }
        }
        store.keep(&mut player, Detail::Whole);
        prop_assert_eq!(store.stored.bytes(), store.pieces.values().map(|bytes| bytes.len() as u64).sum::<u64>());
        check_every_timeline(&mut store.reload());
    }

    #[test]
    fn nothing_that_a_player_does_discards_a_cycle_that_was_played(moves in prop::collection::vec(any_move(), 20..60)) {
        let (mut player, mut played) = (Player::live(crowded(5), None, None), Vec::new());
        for action in moves {
            make(&mut player, action);
            played.push((player.end(), player.script().up_to(player.end()).to_vec()));
        }
        for (end, edits) in played {
            let mut all = player.timelines().iter().chain(player.set_aside());
            prop_assert!(all.any(|it| it.end() >= end && it.script().up_to(end) == edits), "cycle {end}");
        }
    }
}

/// The original to cycle 100, and "Walled", which leaves it at 50 and is shown at its end, 120.
fn branched(mut player: Player) -> Player {
    play(&mut player, 100);
    seek(&mut player, 50);
    player.edit(wall(4)).unwrap();
    play(&mut player, 70);
    player.rename(player.timeline().id(), "Walled");
    player
}

#[test]
fn an_undone_stretch_can_be_brought_back_after_playing_on() {
    let mut player = Player::live(pond(20), None, None);
    play(&mut player, 3);
    player.edit(wall(2)).unwrap();
    play(&mut player, 274);
    let (edited, rows) = (player.world().hash(), player.history().rows().to_vec());
    player.undo();
    land(&mut player);
    play(&mut player, 5);
    assert_eq!((player.end(), player.can_redo()), (Cycle(8), false));

    player.bring_back(player.set_aside()[0].id()).unwrap();
    assert!(seek(&mut player, 277) <= 1, "it has a snapshot of its end");
    assert_eq!((player.world().hash(), player.history().rows()), (edited, &rows[..]));
    assert_eq!(player.overview().timelines, ["Original", "Branch 1"]);
}

#[test]
fn a_store_is_given_only_what_is_new() {
    let (mut player, mut store) = (branched(Player::live(pond(20), None, None)), Store::default());
    let all = store.keep(&mut player, Detail::Whole);
    player = store.reload();
    player.edit(wall(6)).unwrap();
    assert_eq!(store.keep(&mut player, Detail::Whole), 0);
    play(&mut player, 3);
    assert!((1..all / 5).contains(&store.keep(&mut player, Detail::Whole)));
}

#[test]
fn an_outline_alone_gives_every_timeline_and_its_history_again() {
    let (mut player, mut store) = (branched(Player::live(pond(20), None, None)), Store::default());
    assert_eq!(store.keep(&mut player, Detail::Outline), 0);
    let mut thinned = store.reload();
    assert_eq!((land(&mut thinned), outline(&thinned)), (120, outline(&player)));
    assert_eq!(
        (thinned.world().hash(), thinned.history().rows()),
        (player.world().hash(), player.history().rows())
    );
}

#[test]
fn saving_and_opening_a_run_again_and_again_does_not_make_it_grow() {
    let again = |bytes: &[u8]| {
        let mut player = Player::resume(open(bytes).unwrap()).unwrap();
        let other = player.timelines().iter().map(Timeline::id).find(|&id| id != player.timeline().id());
        player.switch(other.unwrap());
        player.save_whole(Vec::new()).unwrap()
    };
    let first = branched(live(20, &SharedFile::with_room(usize::MAX))).save_whole(Vec::new()).unwrap();
    let last = (0..8).fold(first.clone(), |bytes, _| again(&bytes));
    assert!(last.len() < first.len() * 11 / 10, "{} and {}", first.len(), last.len());
}

#[test]
fn continuing_a_recording_keeps_its_other_timelines() {
    let saved = branched(Player::live(pond(20), None, None)).save_whole(Vec::new()).unwrap();
    let mut earlier = open(&saved).unwrap();
    let mut world = earlier.world_at(Cycle(120)).unwrap();
    let mut recorder = Recorder::continuing(Vec::new(), &mut earlier).unwrap();
    run(&mut world, &mut recorder, 30).unwrap();
    let mut player = Player::replay(open(&recorder.finish(&world).unwrap()).unwrap()).unwrap();
    let ends = Vec::from_iter(player.timelines().iter().map(|it| (it.name(), it.end().0)));
    assert_eq!(ends, [("Original", 100), ("Walled", 150)]);
    check_every_timeline(&mut player);
}

#[test]
fn a_file_still_takes_the_other_timelines_after_its_own_is_deleted() {
    let file = SharedFile::with_room(usize::MAX);
    let mut player = branched(live(20, &file));
    player.remove(player.timelines()[0].id());
    player.delete(player.set_aside()[0].id());
    play(&mut player, 10);
    player.close().unwrap();
    let mut resumed = Player::resume(open(&file.contents()).unwrap()).unwrap();
    assert_eq!((outline(&resumed), resumed.set_aside().len()), (outline(&player), 0));
    check_every_timeline(&mut resumed);
}

#[test]
fn a_reader_of_one_timeline_is_told_which_it_is_and_of_the_others() {
    let file = SharedFile::with_room(usize::MAX);
    let mut player = branched(live(20, &file));
    let note = |player: &mut Player| {
        player.store_timelines();
        open(&file.contents()).unwrap().note_of_other_timelines().unwrap()
    };
    assert!(note(&mut player).starts_with("this reads the timeline “Original”; for “Walled”, open"));
    player.remove(player.timelines()[0].id());
    assert!(note(&mut player).starts_with("this reads a timeline that was later undone or removed"));
    assert_eq!(open(&record(20, 5, None)).unwrap().note_of_other_timelines(), None);
}

#[test]
fn damage_to_other_timelines_is_told_and_costs_no_edit() {
    let mut player = branched(Player::live(pond(20), None, None));
    let mut bytes = player.save_whole(Vec::new()).unwrap();
    let chunk = bytes.windows(4).position(|tag| tag == b"reel").unwrap();
    bytes[chunk + 40] ^= 1;
    let mut resumed = Player::resume(open(&bytes).unwrap()).unwrap();
    assert!(resumed.take_notes().concat().contains("fails its checksum"));
    assert_eq!(outline(&resumed), outline(&player));
    resumed.switch(resumed.timelines()[0].id());
    assert_eq!((land(&mut resumed), resumed.world().hash()), (100, true_hashes(100)[100]));
}

#[test]
fn no_change_to_an_outline_makes_opening_it_panic() {
    let (mut player, mut store) = (branched(Player::live(pond(20), None, None)), Store::default());
    store.keep(&mut player, Detail::Whole);
    let start = store.outline.windows(9).position(|key| key == b"\"own_end\"").unwrap();
    let mut refused = 0;
    for at in (start..store.outline.len()).filter(|&at| store.outline[at].is_ascii_digit()) {
        for digit in *b"09" {
            let mut outline = store.outline.clone();
            outline[at] = digit;
            let pieces =
                store.pieces.clone().into_iter().map(|((reel, offset), bytes)| Piece { reel, offset, bytes });
            match Player::restore(&outline, pieces) {
                Ok((mut player, _)) => {
                    play(&mut player, 30);
                    let _ = player.save_whole(Vec::new());
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 0);
}
