//! Lessons, puzzles and a class's results, as a student and a teacher meet them.

use std::sync::Arc;

use egui::Key;
use tidepool_lab::lesson::built_in;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Simulation};

use crate::{
    harness::{Bare, Screen},
    layout::{PHONES, SCREENS, assert_tidy},
    mixed,
};

fn starting(seed: u64, clicks: &[&str]) -> Screen {
    let mut screen = Screen::paused(&mixed(), 0);
    screen.host.seen().seed = seed - 1;
    screen.go_through(&["Sandbox", "Lessons"]);
    screen.go_through(clicks);
    screen.click_on("Max");
    screen
}

/// The same run in a new game with the same host, as after a reload.
fn reloaded(screen: &mut Screen) -> Screen {
    let (world, end) = (screen.player().world().copy(), screen.player().end());
    let mut first = Simulation::new(world.initial_settings(), world.seed()).unwrap();
    first.set_script(world.script().clone());
    let mut player = Player::live(first, None, None);
    (0..end.0).for_each(|_| player.step());
    let mut screen = Screen::new(player, screen.host.clone(), None, true);
    screen.settle();
    screen
}

#[test]
fn a_lesson_on_the_students_own_seed_outlasts_a_reload_and_its_result_is_collected() {
    let mut screen = starting(77, &["Start: Selection"]);
    assert_eq!((screen.player().world().seed(), screen.status().cycle), (77, Cycle(0)));
    assert_tidy(&mut screen, &[SCREENS[0], SCREENS[3], PHONES[0]], "a lesson");
    screen.go_through(&["First one, and then", "Pick one for me", "Run it", "Do it for me", "Run it"]);
    assert_eq!(screen.status().cycle, Cycle(1_200));
    assert!(screen.find("You guessed right.").is_some() && screen.find("Why").is_none());
    screen.click_on("Your answer");
    screen.type_text("It depends.");

    let mut screen = reloaded(&mut screen);
    screen.text("It depends.");
    screen.go_through(&["Done", "Your name"]);
    screen.type_text("Zoë/..");
    screen.go_through(&["Save my result"]);
    let (measured, (name, result)) =
        (screen.text("Before your change, orange went from 50%"), screen.saved());
    assert_eq!(name, "selection-zoë.json");

    let mut teacher = Screen::paused(&mixed(), 0);
    [("zoe.json", &*result), ("zoe.json", &result), ("photo.jpg", &[0xff, 0xd8])]
        .into_iter()
        .for_each(|(name, bytes)| teacher.drop_file(name, bytes));
    teacher.go_through(&["Save the gradebook"]);
    assert_eq!(teacher.text("Before your change"), measured);
    assert!(
        teacher.find("Skipped photo.jpg").is_some()
            && teacher.text("Skipped zoe.json (2)").contains("repeats")
    );
    assert!(String::from_utf8(teacher.saved().1).unwrap().contains("It depends."));
    assert_tidy(&mut teacher, &[SCREENS[0], PHONES[0]], "a class");
}

#[test]
fn a_teachers_own_file_opens_alone_and_is_known_again() {
    let mut screen = Screen::paused(&mixed(), 0);
    screen.drop_file(
        "mine.ron",
        built_in("drift")
            .unwrap()
            .replace("title: \"Drift", "title: \"Our ponds")
            .replace("count: 380", "count: 99"),
    );
    screen.settle();
    assert_eq!(screen.status().cycle, Cycle(1), "its scene is finished");
    reloaded(&mut screen).text("Our ponds");
    let mut elsewhere = Screen::new(
        Player::live(screen.player().world().copy(), None, None),
        Arc::<Bare>::default(),
        Some(Cycle(1)),
        true,
    );
    elsewhere.settle();
    assert_eq!(elsewhere.find("Our ponds"), None);
}

#[test]
fn a_puzzle_offers_only_its_brushes_fails_if_left_alone_and_is_solved_by_painting_in_the_past() {
    let mut screen = starting(5, &["Puzzles", "Start: The gate"]);
    assert!(screen.find("Erase").is_some() && screen.find("Alkali").is_none());
    screen.go_through(&["Run it"]);
    screen.text("Not solved yet");

    screen.key(Key::Home);
    screen.settle();
    (0..5).for_each(|_| screen.key(Key::ArrowRight));
    screen.go_through(&["Erase"]);
    (0..9).for_each(|_| screen.key(Key::OpenBracket));
    screen.key(Key::CloseBracket);
    let status = screen.status();
    screen.click(egui::pos2(
        status.origin[0] + 14.5 * status.points_per_cell,
        status.origin[1] - 12.5 * status.points_per_cell,
    ));
    screen.go_through(&["Run it"]);
    assert!(screen.find("Solved!").is_some(), "{}", screen.text("The herd went"));
    assert!(screen.text("Strokes: 1 of 1.").ends_with("of 12."));
    screen.go_through(&["Another puzzle"]);
    screen.text("Solved ✔");
    assert_tidy(&mut screen, &[SCREENS[0], PHONES[0]], "the puzzles");
}
