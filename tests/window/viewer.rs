//! Watching a world: following, graphs, the minimap, and panels that keep their input to themselves.

use std::time::Duration;

use tidepool::{Cycle, Kind, Simulation};
use tidepool_sim::Internal;

use crate::{WORLD, driver::Window, lands_on, old_organism, straight};

fn assert_in_the_middle(window: &Window, place: [f32; 2], slack: f64) {
    let ([x, y], [middle_x, middle_y]) = (window.on_screen(place), window.within("canvas", [0.5, 0.5]));
    assert!((x - middle_x).hypot(y - middle_y) <= slack, "{place:?} is at {x}, {y}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_camera_follows_an_organism_until_it_is_dragged_away() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), "--config tsg --seed 1 --cycles 20 --no-record");
    let mut world = Simulation::new(&tidepool::preset("tsg").unwrap(), 1).unwrap();
    world.run_to(Cycle(20));
    window.press(&["Inspector", "Most travelled"]);
    window.wait_for("a selection", |status| !status["selected"].is_null());
    let id = window.status["selected"].as_u64().unwrap();
    let place = |world: &Simulation| world.specimens().find(|it| it.identity.id.0 == id).unwrap().centre;
    assert_eq!(world.profile(tidepool::OrganismId(id)).unwrap().identity.kind, Kind::Things);

    window.press(&["Follow"]);
    window.wait_for("following", |status| status["following"] == true);
    let start = place(&world);
    window.key("Right Right Right");
    window.wait_for("three steps", |status| status["cycle"] == 23);
    world.run_to(Cycle(23));
    assert_ne!(place(&world), start);
    assert_in_the_middle(&window, place(&world), 1.5);

    window.drag(window.within("canvas", [0.5, 0.4]), window.within("canvas", [0.3, 0.4]));
    window.let_go();
    window.wait_for("the camera to let go", |status| status["following"] == false);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_on_a_graph_seeks_there_and_one_on_the_minimap_goes_there() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 100"));
    window.press(&["Graphs"]);
    window.wait_for("the graphs", |status| !status["graph"].is_null());
    window.point_at(window.within("graph", [0.4, 0.8]));
    window.wait_for_label("Click to go there");
    window.wait_for_label(&format!("{} alive", straight(40).population().total()));
    window.xdotool("click 1");
    lands_on(&mut window, 40);

    let (extent, scale) = (straight(0).extent(), window.number("points_per_cell"));
    window.click(window.within("minimap", [0.25, 0.25]));
    window.wait_for("a closer look", |status| status["points_per_cell"].as_f64().unwrap() > scale);
    let place = [f32::from(extent.width) * 0.25, f32::from(extent.height) * 0.75];
    assert_in_the_middle(&window, place, 1.5 * window.number("points_per_cell"));
    assert!(window.status["selected"].is_null());
}

#[test]
#[ignore = "needs Xvfb"]
fn clicks_and_scrolls_on_panels_cards_and_windows_never_reach_the_world() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), &format!("{WORLD} --cycles 60 --no-record"));
    let (id, place) = old_organism(&straight(60));
    window.click(window.on_screen(place));
    window.wait_for("a selection", |status| status["selected"] == id.0);
    window.key("g");
    window.wait_for("the graphs", |status| !status["graph"].is_null());
    let before = window.status.clone();

    window.key("y");
    for words in ["Scroll to zoom in time", "Hint ", "Decision tree", "Tidepool", "Protozoa by family"] {
        window.click_label(words);
        window.input("click --repeat 2 4");
    }
    window.key("y");
    window.press(&["View"]);
    window.input("click --repeat 2 4");
    window.key("Up");
    window.wait_for("all of that to be taken", |status| status["speed"] == "32×");
    for key in ["selected", "origin", "points_per_cell", "hash"] {
        assert_eq!(window.status[key], before[key], "{key}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_water_shows_while_the_world_plays_and_a_paused_window_comes_to_rest() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--config small --set protozoa.founders=0 --set food.initial=0 --set food.fall_rate=0";
    let mut window = Window::open(folder.path(), &format!("{flags} --seed 1 --cycles 0 --no-record"));
    let water = window.within("canvas", [0.4, 0.5]);
    window.point_at([2.0, 2.0]);
    window.key("t space");
    window.wait_for_label("⏸ Pause");
    window.wait_for_pixel(water, 0, |rgb| rgb.iter().all(|&it| it > 190));

    window.key("space");
    window.wait_for("a pause", |status| status["cycle"] != 0);
    wait_for_rest(&window);
}

#[track_caller]
fn wait_for_rest(window: &Window) {
    // A frame takes many ticks of this clock without a GPU, so these seconds have had none.
    let rests = (0..30).any(|_| {
        let before = window.cpu_ticks();
        std::thread::sleep(Duration::from_secs(3));
        window.cpu_ticks() - before <= 2
    });
    assert!(rests);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_that_wakes_the_window_counts() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), "--config small --seed 1 --cycles 0 --no-record");
    window.settled("name", "Step forward");
    // On a busy machine one frame can outlast a click, so it has several tries.
    let counts = (0..8).any(|_| {
        wait_for_rest(&window);
        window.input("mousedown 1 sleep 0.2 mouseup 1");
        window.catch_up();
        window.status["cycle"] != 0
    });
    assert!(counts);
}
