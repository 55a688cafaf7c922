//! Edits in a player: undo, branches, and saving any timeline.

use std::time::Duration;

use proptest::{prelude::*, sample::Index};
use tidepool_replay::{Player, TimelineId};
use tidepool_sim::{Preview, edit::Edit, settings::Value};

use super::{
    edits::{any_edit, crowded, wall},
    seeking::{live, play, seek},
    *,
};

#[derive(Clone, Debug)]
pub enum Move {
    Play(u64),
    Seek(u64),
    SetOut(u64),
    Edit(Edit, bool),
    Pause,
    Undo,
    Redo,
    Switch(Index),
    Remove(Index),
    BringBack(Index),
}

pub fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        6 => (1..25u64).prop_map(Move::Play),
        3 => (0..80u64).prop_map(Move::Seek),
        1 => (0..80u64).prop_map(Move::SetOut),
        6 => (any_edit(), any::<bool>()).prop_map(|(edit, joined)| Move::Edit(edit, joined)),
        2 => Just(Move::Pause),
        3 => Just(Move::Undo),
        2 => Just(Move::Redo),
        3 => any::<Index>().prop_map(Move::Switch),
        1 => any::<Index>().prop_map(Move::Remove),
        1 => any::<Index>().prop_map(Move::BringBack),
    ]
}

pub fn make(player: &mut Player, action: Move) {
    match action {
        Move::Play(cycles) => play(player, cycles),
        Move::Seek(target) => _ = seek(player, target),
        Move::SetOut(target) => player.seek(Cycle(target)),
        Move::Edit(edit, false) => _ = player.edit(edit),
        Move::Edit(edit, true) => _ = player.edit_on(edit),
        Move::Pause => {
            player.show_edits();
            player.expect_edits();
        }
        Move::Undo => _ = player.undo(),
        Move::Redo => _ = player.redo(),
        Move::Switch(which) => player.switch(which.get(player.timelines()).id()),
        Move::Remove(which) => player.remove(which.get(player.timelines()).id()),
        Move::BringBack(_) if player.set_aside().is_empty() => {}
        Move::BringBack(which) => _ = player.bring_back(which.get(player.set_aside()).id()),
    }
}

pub fn land(player: &mut Player) -> u64 {
    while player.seeking().is_some() {
        player.step();
    }
    player.world().cycle().0
}

fn walls(world: &Simulation) -> usize {
    let mut walls = 0;
    world.each_wall(|_| walls += 1);
    walls
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn whatever_the_player_does_each_timeline_is_the_straight_run_of_its_script(
        source in 0..3, moves in prop::collection::vec(any_move(), 10..40),
    ) {
        let (file, mut world) = (SharedFile::with_room(usize::MAX), crowded(5));
        let mut recorder = <Recorder>::start(Box::new(file.clone()), &world, None).unwrap();
        let reader = || <Recording>::open(Box::new(file.clone())).unwrap();
        let mut player = match source {
            0 => Player::live(world, Some(recorder), Some(reader())),
            1 => Player::live(world, None, None),
            _ => {
                run(&mut world, &mut recorder, 40).unwrap();
                recorder.finish(&world).unwrap();
                Player::replay(reader()).unwrap()
            }
        };
        for (second, action) in moves.into_iter().enumerate() {
            make(&mut player, action);
            player.flush_if_due(Duration::from_secs(second as u64 / 4));
            prop_assert!(player.world().cycle() <= player.end());
        }
        land(&mut player);
        if !player.is_in_the_past() {
            player.show_edits();
            let mut straight = crowded(5);
            straight.set_script(player.script().clone());
            straight.run_to(player.end());
            prop_assert_eq!(player.world().hash(), Preview::of(&straight).world().hash());
        }
        for id in Vec::from_iter(player.timelines().iter().map(|timeline| timeline.id())) {
            let mut saved = open(&player.save_timeline(id, Vec::new()).unwrap()).unwrap();
            player.switch(id);
            let end = player.end();
            prop_assert_eq!(saved.verify(|_| ()).unwrap().last_cycle, end);
            prop_assert_eq!((saved.script(), saved.lineage_ends()), (player.script(), None));
            let mut rows = Vec::new();
            saved.each_row(|row| rows.push(row)).unwrap();
            prop_assert_eq!(rows.len() as u64, end.0 / 5 + 1);
            prop_assert_eq!(&rows[..], player.history().rows());

            let mut straight = saved.first_world().unwrap();
            // A step leaves any preview behind.
            for cycle in [end.0 / 2, end.0] {
                seek(&mut player, cycle);
                player.step();
                straight.run_to(Cycle(cycle + 1));
                prop_assert_eq!(player.world().hash(), straight.hash());
            }
        }
        player.close().unwrap();
        let mut own = open(&file.contents()).unwrap();
        prop_assert!(own.verify(|_| ()).is_ok() && own.last_hash().unwrap().is_some());
    }
}

#[test]
fn an_edit_in_the_past_starts_a_branch_and_leaves_the_parent_and_its_file_as_they_were() {
    let file = SharedFile::with_room(usize::MAX);
    let mut player = live(20, &file);
    play(&mut player, 100);
    player.flush();
    let before = file.contents();

    seek(&mut player, 50);
    player.edit(wall(4)).unwrap();
    play(&mut player, 70);
    let [parent, branch] = player.timelines() else { panic!("there should be two timelines") };
    assert_eq!((parent.end(), branch.end(), branch.parts_from(parent)), (Cycle(100), Cycle(120), Cycle(50)));
    assert_eq!((branch.name(), walls(player.world())), ("Branch 1", 8));
    player.flush();
    assert_eq!(file.contents(), before);

    player.switch(TimelineId::default());
    assert_eq!((land(&mut player), player.world().hash()), (100, true_hashes(100)[100]));
}

#[test]
fn an_edit_while_paused_shows_at_once_and_runs_no_cycle() {
    let mut player = Player::live(pond(20), None, None);
    play(&mut player, 10);
    player.edit(wall(4)).unwrap();
    player.show_edits();
    assert_eq!((player.world().cycle(), walls(player.world())), (Cycle(10), 8));
    player.edit(wall(6)).unwrap();
    player.edit(Edit::set("mutation_scale", Value::Number(3.0))).unwrap();
    assert_eq!((walls(player.world()), player.world().settings().mutation_scale), (16, 3.0));

    (0..3).for_each(|_| assert!(player.undo()));
    assert_eq!((player.undo(), player.world().hash()), (false, true_hashes(10)[10]));
}

#[test]
fn undo_rewinds_to_before_the_whole_of_the_last_stroke_and_redo_brings_its_future_back() {
    let mut player = Player::live(pond(20), None, None);
    play(&mut player, 30);
    player.edit(wall(2)).unwrap();
    play(&mut player, 5);
    player.edit_on(wall(5)).unwrap();
    play(&mut player, 15);
    let edited = player.world().hash();

    assert!(player.undo());
    assert_eq!((land(&mut player), player.end(), player.timelines().len()), (30, Cycle(30), 1));
    assert_eq!(player.world().hash(), true_hashes(30)[30]);
    assert!(player.redo());
    assert_eq!((land(&mut player), player.world().hash()), (50, edited));
}

#[test]
fn edits_are_unsaved_until_they_are_in_a_file() {
    let mut recorded = live(20, &SharedFile::with_room(usize::MAX));
    let mut player = Player::live(pond(20), None, None);
    for player in [&mut recorded, &mut player] {
        play(player, 30);
        seek(player, 10);
        player.edit(wall(5)).unwrap();
        play(player, 5);
    }
    assert_eq!((recorded.is_unsaved(), player.is_unsaved()), (false, true));
    player.mark_saved(player.timeline().id());
    assert!(!player.is_unsaved());
    player.undo();
    assert!(player.is_unsaved(), "the file still has the edit");
}

#[test]
fn a_refused_edit_starts_no_branch() {
    let mut player = Player::live(pond(20), None, None);
    play(&mut player, 30);
    seek(&mut player, 10);
    let refusals =
        [wall(99), Edit::set("world.width", Value::Count(50))].map(|edit| player.edit(edit).unwrap_err());
    assert_eq!(refusals[0].to_string(), "`path`: (99, 1) is outside the world, which is 12 by 10");
    assert!(refusals[1].to_string().starts_with("`world.width`: it cannot change while a world runs"));
    assert_eq!((player.timelines().len(), player.script().is_empty()), (1, true));
}

#[test]
fn timelines_past_the_limit_are_refused() {
    let mut player = Player::live(pond(20), None, None);
    let mut branch = || {
        play(&mut player, 2);
        seek(&mut player, 1);
        player.edit(wall(3))
    };
    assert!((1..Player::MAX_TIMELINES).all(|_| branch().is_ok()));
    assert!(branch().unwrap_err().to_string().contains("remove one"));
}

#[test]
fn a_run_whose_disk_filled_up_is_still_saved_whole() {
    let mut player = live(10, &SharedFile::with_room(30_000));
    play(&mut player, 200);
    player.edit(wall(3)).unwrap();
    assert!(player.is_unsaved());
    let mut saved = open(&player.save(Vec::new()).unwrap()).unwrap();
    assert_eq!(saved.verify(|_| ()).unwrap().last_cycle, Cycle(200));
    assert_eq!((saved.last_hash().unwrap(), saved.script()), (Some(true_hashes(200)[200]), player.script()));
}
