//! The real window, clicked and dragged. These need Xvfb, xdotool and Mesa's software drivers:
//! `cargo test --workspace --test window -- --ignored --test-threads 2`.
#![cfg(all(feature = "gui", target_os = "linux"))]

mod controls;
mod desktop;
mod driver;
mod files;
mod no_gpu;
mod pastimes;
mod sandbox;
mod studio;
mod viewer;

use std::{fs::File, path::Path};

use tidepool::{Cycle, OrganismId, Recording, Simulation};
use tidepool_replay::Ending;
use tidepool_sim::Internal;

use driver::Window;

const WORLD: &str = "--config small --seed 1";

/// The same world, run straight through with no window.
fn straight(cycle: u64) -> Simulation {
    let mut world = Simulation::new(&tidepool::preset("small").unwrap(), 1).unwrap();
    world.run_to(Cycle(cycle));
    world
}

/// Waits for a new status at `cycle`, and checks its hash.
#[track_caller]
fn lands_on(window: &mut Window, cycle: u64) {
    window.wait_for(&format!("cycle {cycle}"), |status| status["cycle"] == cycle);
    assert_eq!(window.status["hash"], straight(cycle).hash().to_string());
}

/// The oldest organism near the middle of the world, where nothing covers it, and its place.
fn old_organism(world: &Simulation) -> (OrganismId, [f32; 2]) {
    let mut central = Vec::new();
    world.each_organism(|one| central.push((one.id, one.centre)));
    central.retain(|(_, [x, y])| (36.0..66.0).contains(x) && (22.0..50.0).contains(y));
    central.into_iter().min_by_key(|&(id, _)| id).unwrap()
}

fn assert_recorded_whole(path: &Path, cycles: u64) {
    let mut recording = Recording::open(File::open(path).unwrap()).unwrap();
    assert_eq!(*recording.ending(), Ending::Complete);
    assert_eq!(recording.verify(|_| ()).unwrap().last_cycle, Cycle(cycles));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_has_the_headless_hash_and_a_click_shows_an_organisms_tree() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 120"));
    let world = straight(120);
    assert_eq!([&window.status["hash"], &window.summaries[0]["hash"]], [&world.hash().to_string(); 2]);

    let (id, place) = old_organism(&world);
    window.click(window.on_screen(place));
    window.wait_for("a selection", |status| !status["selected"].is_null());
    assert_eq!(window.status["selected"], id.0);
    let profile = world.profile(id).unwrap();
    let shown = window.status["tree"].as_array().unwrap();
    assert_eq!(shown.len(), profile.tree.len());
    for (text, line) in shown.iter().zip(&profile.tree) {
        assert!(text.as_str().unwrap().ends_with(&format!(
            "{}{}",
            line.label,
            if line.used { " ◀◀" } else { "" }
        )));
    }

    window.key("c");
    window.wait_for("a close look", |status| status["points_per_cell"].as_f64().unwrap() > 20.0);
    let ring = window.number("points_per_cell") as u16;
    window.wait_for_pixel(window.on_screen(place), ring, |rgb| rgb.iter().all(|&it| it > 245));
    assert_eq!(window.close().0, Some(0));
    assert_recorded_whole(&folder.path().join("protozoa_last.pzr"), 120);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_world_pans_and_zooms_at_the_cursor_and_a_scroll_on_a_panel_does_not_reach_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 0 --no-record"));
    window.key("i");
    window.wait_for("room for the inspector", |status| status["canvas"][0].as_f64().unwrap() > 100.0);
    let (place, scale) = ([60.0, 20.0], window.number("points_per_cell"));
    let cursor = window.on_screen(place);
    window.point_at([100.0, 400.0]);
    window.input("click --repeat 3 4");
    window.key("Up");
    window.wait_for("another speed", |status| status["speed"] == "32×");
    assert_eq!(window.number("points_per_cell"), scale);

    window.point_at(cursor);
    // The zoom is eased over some time.
    window.input("click --repeat 3 4 sleep 1");
    window.key("Down");
    window.wait_for("the first speed", |status| status["speed"] == "16×");
    let near = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 4.0;
    assert!(window.number("points_per_cell") > 1.2 * scale && near(window.on_screen(place), cursor));

    let dropped = [cursor[0] - 120.0, cursor[1] - 80.0];
    window.drag(cursor, dropped);
    window.let_go();
    window.key("Up");
    window.wait_for("the end of the drag", |status| status["speed"] == "32×");
    assert!(near(window.on_screen(place), dropped) && window.status["selected"].is_null());
}

#[test]
#[ignore = "needs Xvfb"]
fn dragging_the_scrubber_of_a_live_run_lands_on_the_straight_hash_and_ctrl_c_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 300 --checkpoint live.pzr"));
    let (id, place) = old_organism(&straight(300));
    window.click(window.on_screen(place));
    window.wait_for("a selection", |status| status["selected"] == id.0);

    window.drag(window.within("timeline", [0.9, 0.5]), window.within("timeline", [0.25, 0.5]));
    lands_on(&mut window, 75);
    window.let_go();
    assert!(window.status["selected"] == id.0 && window.status["tree"][0].is_string());
    window.key("Left");
    lands_on(&mut window, 74);
    window.key("Right Right");
    lands_on(&mut window, 76);
    window.click(window.within("timeline", [1.0, 0.5]));
    lands_on(&mut window, 300);
    window.key("Right");
    lands_on(&mut window, 301);
    window.key("Home");
    lands_on(&mut window, 0);

    assert_eq!(window.interrupt().0, Some(130));
    assert_recorded_whole(&folder.path().join("live.pzr"), 301);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_export_menu_saves_what_the_command_line_exports() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 30 --checkpoint run.pzr"));
    window.key("Left");
    lands_on(&mut window, 29);
    window.press(&["Export", "Organisms"]);
    window.key("Up");
    window.wait_for("the clicks to be taken", |status| status["speed"] == "32×");
    assert!(window.close().1.contains("saved"));

    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tidepool"));
    let exported = command
        .args(["export", "run.pzr", "organisms", "--cycle", "29"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(std::fs::read(folder.path().join("seed-1-cycle-29-organisms.csv")).unwrap(), exported.stdout);
}

#[test]
#[ignore = "needs Xvfb"]
fn resume_falls_through_then_reopens_the_last_run_and_replay_wins_over_it() {
    let folder = tempfile::tempdir().unwrap();
    let (_, notes) = Window::open(folder.path(), &format!("{WORLD} --resume --cycles 40")).close();
    assert!(notes.contains("no last run to resume"), "{notes}");
    let last = folder.path().join("protozoa_last.pzr");
    let before = std::fs::read(&last).unwrap();

    let mut window = Window::open(folder.path(), "-resume=true");
    assert_eq!([&window.status["cycle"], &window.status["end"]], [40, 40], "a replay pauses at its end");
    window.key("Right");
    lands_on(&mut window, 41);
    assert_eq!(window.close().0, Some(0));
    assert_eq!(std::fs::read(&last).unwrap(), before);

    std::fs::write(folder.path().join("cut.pzr"), &before[..before.len() / 2]).unwrap();
    let window = Window::open(folder.path(), "--resume --replay cut.pzr --cycles 0");
    assert_eq!(window.status["end"], 0);
    assert!(window.close().1.contains("incomplete"));
}
