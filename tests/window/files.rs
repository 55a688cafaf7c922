//! The start menu, and files that are opened, dropped and saved.

use std::{fs, path::Path, process::Command};

use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{
            AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
            SelectionNotifyEvent, WindowClass,
        },
    },
    wrapper::ConnectionExt as _,
};

use crate::{
    WORLD, assert_recorded_whole,
    driver::{Window, pick_in_the_dialog},
    lands_on, straight,
};

/// Runs it headless in `folder`, and gives the hash of the last cycle.
fn headless(folder: &Path, flags: &str) -> serde_json::Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tidepool"));
    let output = command.args(["--headless", "--json"]).args(flags.split(' ')).current_dir(folder).output();
    serde_json::from_slice::<serde_json::Value>(&output.unwrap().stdout).unwrap()["hash"].take()
}

/// Drops a file on the window as a file manager does, by the XDND protocol.
pub fn drop_file(window: &Window, path: &Path) {
    let (connection, screen) = x11rb::connect(Some(&window.display)).unwrap();
    let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (connection.generate_id().unwrap(), connection.setup().roots[screen].root);
    let class = WindowClass::INPUT_ONLY;
    connection.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &Default::default()).unwrap();
    connection.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    let say = |word: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, window.id, atom(word), data);
        connection.send_event(false, window.id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    };
    say("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    say("XdndPosition", [source, 0, (600 << 16) | 300, 0, atom("XdndActionCopy")]);
    let asked = loop {
        if let Event::SelectionRequest(asked) = connection.wait_for_event().unwrap() {
            break asked;
        }
    };
    let (requestor, property, list) =
        (asked.requestor, asked.property, format!("file://{}\r\n", path.display()));
    connection
        .change_property8(PropMode::REPLACE, requestor, property, asked.target, list.as_bytes())
        .unwrap();
    let (time, selection, target) = (asked.time, asked.selection, asked.target);
    let response_type = SELECTION_NOTIFY_EVENT;
    let answer =
        SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
    connection.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
    say("XdndDrop", [source, 0, AtomEnum::NONE.into(), 0, 0]);
    // The window answers, so the source must live until it has.
    let finished = atom("XdndFinished");
    while !matches!(connection.wait_for_event().unwrap(), Event::ClientMessage(said) if said.type_ == finished)
    {
    }
}

/// Waits for the run of `seed`, which plays, and pauses it with `key`.
fn pause_the_run_of(window: &mut Window, seed: u64, key: &str) {
    let title = format!("Tidepool: seed {seed}\n");
    let shown = (0..600).any(|_| window.xdotool(&format!("sleep 0.3 getwindowname {}", window.id)) == title);
    assert!(shown, "the title never became {title}");
    window.key(key);
}

/// Starts a new world, and pauses it at its start.
fn start_from_the_menu(window: &mut Window, preset: &str, seed: u64) {
    window.key("m");
    window.press(&[preset]);
    let (_, [x, y]) = window.wait_for_label("Seed");
    window.click([x + 80.0, y]);
    window.input(&format!("type {seed}"));
    window.key("Return");
    pause_the_run_of(window, seed, "Home");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_opens_a_recording() {
    let folder = tempfile::tempdir().unwrap();
    let hash = headless(folder.path(), "--config tsg --seed 5 --cycles 60 --checkpoint meadow.pzr");
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 20 --checkpoint first.pzr"));
    pick_in_the_dialog(folder.path(), "meadow.pzr");
    window.press(&["Menu", "Open a file"]);
    pause_the_run_of(&mut window, 5, "End");
    window.wait_for("the end of the recording", |status| status["cycle"] == 60);
    assert_eq!(window.status["hash"], hash);
    assert_recorded_whole(&folder.path().join("first.pzr"), 20);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bad_file_shows_an_error_and_the_current_world_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 20"));
    fs::write(folder.path().join("noise.pzr"), [7; 300]).unwrap();
    fs::write(folder.path().join("typo.ron"), "(world: (widht: 9))").unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    for (name, cause) in [
        ("noise.pzr", "it is not a Tidepool recording"),
        ("typo.ron", "did you mean `world.width`?"),
        ("folder", "it is not a file"),
    ] {
        drop_file(&window, &folder.path().join(name));
        let (note, _) = window.wait_for_label(&format!("Cannot open {name}"));
        assert!(note.contains(cause), "{note}");
    }
    window.key("Right");
    lands_on(&mut window, 21);
    assert_eq!(window.close().0, Some(0));
    assert_recorded_whole(&folder.path().join("protozoa_last.pzr"), 21);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_saved_run_stands_alone_and_opens_again_when_it_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 40 --no-record"));
    pick_in_the_dialog(folder.path(), "mine.pzr");
    window.press(&["Menu", "Save this run"]);
    window.wait_for_label("Saved ");
    let saved = folder.path().join("mine.pzr");
    assert_recorded_whole(&saved, 40);

    window.key("Right");
    lands_on(&mut window, 41);
    drop_file(&window, &saved);
    window.wait_for("the replay to end", |status| status["end"] == 40 && status["cycle"] == 40);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_menu_starts_a_preset_with_a_typed_seed_and_leaves_a_named_recording_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 20 --checkpoint first.pzr"));
    start_from_the_menu(&mut window, "wolves", 77);
    window.wait_for("the start", |status| status["cycle"] == 0);
    assert_eq!(
        window.status["hash"],
        headless(folder.path(), "--config wolves --seed 77 --cycles 0 --no-record")
    );

    let end = window.number("end") as u64;
    assert_eq!(window.close().0, Some(0));
    assert_recorded_whole(&folder.path().join("first.pzr"), 20);
    assert_recorded_whole(&folder.path().join("protozoa_last.pzr"), end);
}

/// A window at cycle 21, with a wall painted at cycle 20.
fn with_a_wall(folder: &Path, flags: &str) -> Window {
    let mut window = Window::open(folder, &format!("{flags} --cycles 20"));
    window.key("b");
    window.press(&["Wall"]);
    window.wait_for_label("Stops life");
    window.drag(window.on_screen([70.5, 30.5]), window.on_screen([70.5, 45.5]));
    window.let_go();
    window.key("Right");
    window.wait_for("a step", |status| status["cycle"] == 21);
    assert_ne!(window.status["hash"], straight(21).hash().to_string());
    window
}

fn last_hash(path: &Path) -> String {
    let mut recording = tidepool::Recording::open(fs::File::open(path).unwrap()).unwrap();
    recording.world_at(recording.last_cycle()).unwrap().hash().to_string()
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_window_on_unsaved_edits_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_a_wall(folder.path(), &format!("{WORLD} --no-record"));
    window.ask_to_close();
    window.press(&["Stay"]);
    window.key("Right");
    window.wait_for("the world to go on", |status| status["cycle"] == 22);

    window.ask_to_close();
    window.press(&["Save and leave"]);
    assert_eq!(window.exit().0, Some(0));
    assert_eq!(window.status["hash"], last_hash(&folder.path().join("seed-1-original.pzr")));
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_c_cannot_ask_so_it_saves_unsaved_edits() {
    let folder = tempfile::tempdir().unwrap();
    let window = with_a_wall(folder.path(), &format!("{WORLD} --no-record"));
    let shown = window.status["hash"].clone();
    assert_eq!(window.interrupt().0, Some(130));
    assert_eq!(shown, last_hash(&folder.path().join("seed-1-original.pzr")));
}

/// The recordings in the data folder.
fn earlier_runs(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder.join("tidepool/runs")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs Xvfb"]
fn an_edited_run_outlasts_the_temp_folder_and_the_menu_resumes_it() {
    let folder = tempfile::tempdir().unwrap();
    let window = with_a_wall(folder.path(), WORLD);
    let edited = window.status["hash"].clone();
    assert_eq!(window.close().0, Some(0));
    fs::remove_file(folder.path().join("protozoa_last.pzr")).unwrap();

    let mut window = Window::open(folder.path(), "--config small --seed 2 --cycles 5 --checkpoint other.pzr");
    window.press(&["Menu", "Recent runs", "Resume"]);
    window.wait_for("the edited run", |status| status["hash"] == edited);
    assert_eq!(window.close().0, Some(0));
    assert_eq!(earlier_runs(folder.path()).len(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_new_world_keeps_the_edited_run_with_no_question() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_a_wall(folder.path(), WORLD);
    let edited = window.status["hash"].clone();
    start_from_the_menu(&mut window, "wolves", 77);
    assert_eq!(window.close().0, Some(0));
    assert_eq!(Vec::from_iter(earlier_runs(folder.path()).iter().map(|run| last_hash(run))), [edited]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_branch_of_an_opened_recording_becomes_a_recent_run_and_the_recording_stays() {
    let folder = tempfile::tempdir().unwrap();
    headless(folder.path(), &format!("{WORLD} --cycles 40 --checkpoint old.pzr"));
    let before = fs::read(folder.path().join("old.pzr")).unwrap();
    let window = with_a_wall(folder.path(), "--replay old.pzr");
    let edited = window.status["hash"].clone();
    assert_eq!(window.close().0, Some(0));

    let [kept] = &earlier_runs(folder.path())[..] else { panic!("one run is kept") };
    let mut recording = tidepool::Recording::open(fs::File::open(kept).unwrap()).unwrap();
    assert_eq!(tidepool_replay::Overview::of(&mut recording).timelines, ["Original", "Branch 1"]);
    assert!(edited == last_hash(kept) && fs::read(folder.path().join("old.pzr")).unwrap() == before);
}
