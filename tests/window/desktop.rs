//! Desktop manners: modifier keys, the clipboard, dialogs and what is remembered.

use std::fs;

use crate::{WORLD, driver::Window, lands_on};

#[test]
#[ignore = "needs Xvfb"]
fn shift_counts_when_it_is_pressed_and_released_within_one_frame() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 250 --no-record"));
    // Nothing is drawn while it is stopped, so all four events come in one frame.
    window.while_stopped("key --delay 0 shift+Left Left");
    lands_on(&mut window, 149);
}

#[test]
#[ignore = "needs Xvfb"]
fn text_that_is_cut_from_one_field_is_pasted_into_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 0 --no-record"));
    window.key("m");
    let (_, [x, y]) = window.wait_for_label("Seed");
    window.click([x + 80.0, y]);
    window.input("type 4711");
    window.key("ctrl+a ctrl+x");
    window.press(&["Close", "Sandbox", "Arena"]);
    window.click_label("Paste a link");
    window.key("ctrl+v");
    window.wait_for_label("4711");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_cancelled_dialog_saves_nothing_and_the_size_of_the_panels_outlasts_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!("{WORLD} --cycles 5 --no-record");
    let mut window = Window::open(folder.path(), &flags);
    window.key("ctrl+s sleep 2");
    window.press(&["View", "150%"]);
    assert_eq!(window.close().0, Some(0));
    assert!(
        fs::read_dir(&folder).unwrap().all(|it| it.unwrap().path().extension().is_none_or(|it| it != "pzr"))
    );

    let mut window = Window::open(folder.path(), &flags);
    window.key("Right");
    lands_on(&mut window, 6);
    // Places are in points, of which a larger interface has fewer.
    assert!(window.status["canvas"][2].as_f64().unwrap() < 1280.0 / 1.4, "{}", window.status);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_tooltip_closes_when_the_pointer_leaves_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 0 --no-record"));
    window.input(&format!("windowsize {} 900 600", window.id));
    window.wait_for("the new size", |status| status["canvas"][2] == 900.0);
    window.point_at(window.within("canvas", [0.5, 0.5]));
    window.wait_for_label("pH ");
    window.point_at([1_200.0, 700.0]);
    window.wait_until_gone("pH ");
}
