//! The menu lists the runs that the host keeps, and leaving a run waits for the host.

use std::time::Duration;

use egui::Key;
use tidepool_sim::edit::{Area, Brush, Edit};
use tidepool_view::RecentRun;

use super::*;

fn edited(seed: u64) -> Player {
    let mut player = Player::live(Simulation::new(&mixed(), seed).unwrap(), None, None);
    player.edit(Edit::paint(Brush::Food, Area::Everywhere)).unwrap();
    (0..12).for_each(|_| player.step());
    player.rename(player.timeline().id(), "Feast");
    player
}

fn with_the_list_open() -> Screen {
    let (mut screen, mut player) = (Screen::paused(&mixed(), 3), edited(7));
    let (key, age) = ("seven".into(), Duration::from_secs(7_200));
    let run = RecentRun { key, overview: player.overview(), age, bytes: 0, is_shown: false };
    screen.host.seen().runs.push((run, player.save_whole(Vec::new()).unwrap()));
    screen.key(Key::M);
    screen.settle();
    screen.click_on("Recent runs");
    screen.settle();
    screen
}

#[test]
fn a_recent_run_is_resumed_where_it_was_left() {
    let mut screen = with_the_list_open();
    assert!(screen.find("Seed 7, 12 cycles, 1 edit").is_some() && screen.find("2 hours ago").is_some());
    screen.click_on("Resume");
    assert_eq!(screen.status().hash, edited(7).world().hash().to_string());
    assert_eq!(screen.player().timeline().name(), "Feast");
}

#[test]
fn deleting_a_recent_run_takes_a_second_click() {
    let mut screen = with_the_list_open();
    screen.click_on("Delete");
    assert_eq!(screen.host.seen().runs.len(), 1);
    screen.click_on("Delete for good?");
    assert!(screen.host.seen().runs.is_empty() && screen.find("No run has been kept").is_some());
}

#[test]
fn a_double_click_deletes_nothing_even_just_after_another_click() {
    let mut screen = with_the_list_open();
    let [tab, button] = ["Recent runs", "Delete"].map(|it| screen.find(it).unwrap());
    screen.click(tab);
    (0..2).for_each(|_| screen.click_at_once(button));
    assert!(screen.host.seen().runs.len() == 1 && screen.find("Delete for good?").is_some());
}

#[test]
fn a_run_is_left_only_once_the_host_has_put_it_away_or_the_user_has_answered() {
    let mut screen = Screen::new(edited(7), Arc::default(), Some(Cycle(12)), true);
    screen.host.seen().is_busy = true;
    screen.game().start(Simulation::new(&mixed(), 2).unwrap(), None);
    (0..5).for_each(|_| screen.frame());
    assert_eq!((screen.game().runs(), screen.find("Save your edits")), (1, None));

    screen.host.seen().is_busy = false;
    screen.settle();
    screen.click_on("Save and leave");
    let (_, saved) = screen.host.seen().files.pop().unwrap();
    assert_eq!((screen.game().runs(), harness::resume(saved).timeline().name()), (2, "Feast"));
}
