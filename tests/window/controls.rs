//! Works through the table of controls that the page's tests share.

use crate::driver::Window;

fn act(window: &mut Window, action: &str) {
    match action.split_once(' ').unwrap_or((action, "")) {
        ("key", key) => window.key(key),
        ("hold", key) => ["keydown", "keyup"].iter().for_each(|way| window.input(&format!("{way} {key}"))),
        ("click", name) => window.press(&[name]),
        ("paint", _) => {
            window.drag(window.within("canvas", [0.35, 0.3]), window.within("canvas", [0.7, 0.6]));
            window.let_go();
        }
        _ => panic!("no such action: {action}"),
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn every_control_in_the_table_does_what_the_manual_says() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(folder.path(), "--config tsg --set scale=0.15 --seed 1 --cycles 120");
    let table = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/controls.txt")).unwrap();
    for line in table.lines().filter(|it| !it.is_empty() && !it.starts_with('#')) {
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
