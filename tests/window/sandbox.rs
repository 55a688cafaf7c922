//! Painting, undo and branches.

use std::{fs::File, path::Path};

use tidepool::{Cycle, Recording, Simulation};

use crate::{WORLD, assert_recorded_whole, driver::Window, straight};

fn paint(window: &mut Window, from: [f32; 2], to: [f32; 2]) {
    window.drag(window.on_screen(from), window.on_screen(to));
    window.let_go();
}

fn last_world(path: &Path) -> Simulation {
    let mut recording = Recording::open(File::open(path).unwrap()).unwrap();
    recording.world_at(recording.last_cycle()).unwrap()
}

fn walls(world: &Simulation) -> Vec<[u16; 2]> {
    let mut walls = Vec::new();
    world.each_wall(|cell| walls.push([cell.x, cell.y]));
    walls.sort_unstable();
    walls
}

/// Steps on by a key, and waits until the window is there.
fn step_to(window: &mut Window, cycle: u64) {
    window.key("Right");
    window.wait_for("a step", |status| status["cycle"] == cycle);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wall_painted_in_the_past_starts_a_branch_and_both_timelines_are_saved_and_verify() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let mut window =
        Window::open_coarse(folder.path(), &format!("{WORLD} --cycles 120 --checkpoint parent.pzr"));
    let unedited = straight(120).hash().to_string();
    let canvas = window.status["canvas"].clone();
    window.key("b");
    window.wait_for("room for the timelines", |status| status["canvas"] != canvas);
    window.wait_for_label("Pick a brush");
    window.press(&["Wall"]);
    window.wait_for_label("Stops life");

    paint(&mut window, [70.5, 30.5], [70.5, 45.5]);
    window.wait_for("the wall, while paused", |status| status["cycle"] == 120 && status["hash"] != unedited);
    window.press(&["Undo"]);
    window.wait_for("the world without it", |status| status["hash"] == unedited);
    paint(&mut window, [60.5, 30.5], [60.5, 45.5]);
    step_to(&mut window, 121);
    let parent_hash = window.status["hash"].clone();

    ["keydown shift", "key Left", "keyup shift"].into_iter().for_each(|input| window.input(input));
    window.wait_for("the past", |status| status["cycle"] == 21);
    let parent_bytes = std::fs::read(file("parent.pzr")).unwrap();
    paint(&mut window, [50.5, 40.5], [69.5, 40.5]);
    window.wait_for_label("Branch 1");
    (22..=24).for_each(|cycle| step_to(&mut window, cycle));
    let branch_hash = window.status["hash"].clone();
    window.press(&["Save timeline"]);
    window.wait_for_label("Saved ");

    window.press(&["Original"]);
    window.wait_for("the parent", |status| status["end"] == 121);
    assert_eq!(window.status["hash"], straight(24).hash().to_string());
    window.press(&["Save timeline", "Compare"]);
    window.wait_for_label("They part after cycle 21.");
    assert!(
        std::fs::read(file("parent.pzr")).unwrap().starts_with(&parent_bytes),
        "a branch is only appended"
    );
    assert_eq!(window.close().0, Some(0));

    let (column, row) = ((30..=45).map(|y| [60, y]).collect(), (50..=69).map(|x| [x, 40]).collect());
    let expected: [(&str, u64, _, &Vec<[u16; 2]>); 3] = [
        ("parent.pzr", 121, &parent_hash, &column),
        ("seed-1-original.pzr", 121, &parent_hash, &column),
        ("seed-1-branch-1.pzr", 24, &branch_hash, &row),
    ];
    for (name, cycles, hash, wall) in expected {
        assert_recorded_whole(&file(name), cycles);
        let world = last_world(&file(name));
        assert_eq!((world.cycle(), &walls(&world)), (Cycle(cycles), wall), "{name}");
        assert_eq!(*hash, world.hash().to_string(), "{name}");
    }
}
