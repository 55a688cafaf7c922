//! Lessons, puzzles, the field guide, breeding, the arena and clips.

use std::{fs, process::Command};

use crate::{WORLD, driver::Window, files::drop_file};

#[test]
#[ignore = "needs Xvfb"]
fn a_student_hands_in_a_lesson_that_the_command_line_and_the_window_both_collect() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open_coarse(folder.path(), "--lesson selection --seed 8");
    window.press(&["Max", "First one", "Pick one for me", "Run it", "Do it for me", "Run it"]);
    window.wait_for_label("You guessed right.");
    window.press(&["Skip it"]);
    window.click_label("Your name");
    window.input("type Ada");
    window.press(&["Save my result"]);
    window.wait_for_label("Saved ");

    let mut collect = Command::new(env!("CARGO_BIN_EXE_tidepool"));
    assert!(
        collect
            .args(["lesson", "collect", ".", "--out", "class.html"])
            .current_dir(&folder)
            .output()
            .unwrap()
            .status
            .success()
    );
    drop_file(&window, &folder.path().join("selection-ada.json"));
    window.press(&["Save the gradebook"]);
    assert_eq!(window.close().0, Some(0));
    let gradebook = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(gradebook("class.csv").contains("Ada"));
    assert_eq!(gradebook("selection-class.csv"), gradebook("class.csv"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_puzzle_is_solved_with_a_brush() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open_coarse(folder.path(), &format!("{WORLD} --cycles 0 --no-record"));
    window.press(&["Menu", "Lessons and puzzles", "Puzzles", "Start: The gate", "Max", "Erase"]);
    window.key("--repeat 9 bracketleft key bracketright Right Right");
    window.wait_for("two steps", |status| status["cycle"] == 3);
    window.click(window.on_screen([14.5, 12.5]));
    window.press(&["Run it"]);
    window.wait_for_label("Solved!");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_family_is_collected_and_a_bred_genome_meets_it_in_the_arena() {
    let folder = tempfile::tempdir().unwrap();
    let mut window =
        Window::open_coarse(folder.path(), "--config tsg --set scale=0.2 --seed 1 --cycles 300 --no-record");
    window.press(&["Field guide"]);
    let (_, [x, y]) = window.wait_for_label("Families");
    window.press(&[&window.first_control_below([x, y + 10.0]), "Rename"]);
    window.input("type Speedy");
    window.key("Return");
    window.press(&["Collect"]);
    window.wait_for_label("Kept “Speedy”");
    window.key("Escape");
    window.press(&[
        "Sandbox",
        "Breeding",
        "Young 1",
        "Young 2",
        "Cross the two",
        "Young 3",
        "Save to library",
    ]);
    window.press(&["Sandbox", "Arena", "Speedy", "Wader", "Run the contest"]);
    window.wait_for_label("Another contest");
    window.wait_for_label("1. ");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_clip_is_saved_as_a_gif() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open_coarse(folder.path(), &format!("{WORLD} --cycles 20 --no-record"));
    window.press(&["View", "Save a clip", "Save as a GIF"]);
    window.wait_for_label("Saved ");
    assert!(fs::read(folder.path().join("seed-1-cycles-0-20.gif")).unwrap().starts_with(b"GIF89a"));
}
