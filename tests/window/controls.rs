//! Works through the tables in tests/controls, which the page's tests share.

use crate::driver::{Point, Window, pick_in_the_dialog};

const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/controls");

fn place(window: &mut Window, text: &str) -> Point {
    let words = Vec::from_iter(text[1..].splitn(3, ' '));
    let number = |at: usize| words[at].parse::<f64>().unwrap();
    match &text[..1] {
        "@" => window.within(words[0], [number(1), number(2)]),
        "+" => {
            let [x, y] = window.settled("text", words[2]);
            [x + number(0), y + number(1)]
        }
        "=" => {
            let slider = window.settled("name", &text[1..]);
            window.number_box_beside(slider)
        }
        _ => window.settled("name", text),
    }
}

fn act(window: &mut Window, action: &str) {
    match action.split_once(' ').unwrap_or((action, "")) {
        ("key", key) => window.key(key),
        ("hold", key) => ["keydown", "keyup"].iter().for_each(|way| window.input(&format!("{way} {key}"))),
        ("type", text) => window.input(&format!("type {text}")),
        ("open", rest) => act(window, &format!("click {}", rest.split_once(' ').unwrap().1)),
        ("paint", _) => {
            window.drag(window.within("canvas", [0.35, 0.3]), window.within("canvas", [0.7, 0.6]));
            window.let_go();
        }
        (verb, at) => {
            let [x, y] = place(window, at);
            window.point_at([x, y]);
            match verb {
                "click" => window.input("click 1"),
                "double" => window.while_stopped("click --repeat 2 --delay 20 1"),
                "scroll" => window.input("click --repeat 3 4"),
                "scroll-down" => window.input("click --repeat 6 5"),
                "drag" => {
                    window.drag([x, y], [x + 40.0, y]);
                    window.let_go();
                }
                _ => panic!("no such action: {action}"),
            }
        }
    }
}

fn work_through(table: &str) {
    let mut lines = table.lines().filter(|it| !it.is_empty() && !it.starts_with('#'));
    let ["world", preset, scale, cycle] = Vec::from_iter(lines.next().unwrap().split(' '))[..] else {
        panic!()
    };
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open_coarse(
        folder.path(),
        &format!("--config {preset} --set scale={scale} --seed 1 --cycles {cycle}"),
    );
    for (at, line) in lines.enumerate() {
        let opened = line.strip_prefix("open ").and_then(|rest| rest.split(' ').next());
        pick_in_the_dialog(
            folder.path(),
            &opened.map_or(format!("saved-{at}"), |file| format!("{TABLES}/{file}")),
        );
        println!("{line}");
        let (action, outcome) = line.split_once(" | ").unwrap_or((line, ""));
        window.catch_up();
        let before = window.status.clone();
        act(&mut window, action);
        match outcome.split_once(' ') {
            Some(("see", text)) => _ = window.wait_for_label(text),
            Some(("gone", text)) => window.wait_until_gone(text),
            Some(("moves", field)) => window.wait_for(line, |status| status[field] != before[field]),
            _ => assert_eq!(outcome, ""),
        }
    }
}

macro_rules! tables {
    ($($test:ident: $table:literal,)+) => {$(
        #[test]
        #[ignore = "needs Xvfb"]
        fn $test() {
            work_through(&std::fs::read_to_string(format!("{TABLES}/{}.txt", $table)).unwrap());
        }
    )+};
}

tables! {
    the_camera_panels_and_brushes_do_what_the_manual_says: "basics",
    the_views_graphs_and_files_do_what_the_manual_says: "views",
    the_timelines_and_settings_do_what_the_manual_says: "sandbox",
    the_inspector_editor_and_library_do_what_the_manual_says: "studio",
    the_links_flags_imports_and_drafts_do_what_the_manual_says: "stories",
    the_zone_brush_does_what_the_manual_says: "challenge",
}
