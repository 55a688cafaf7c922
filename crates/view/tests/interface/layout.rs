//! Nothing is clipped, overlapping or missing, at any size.

use egui::{Event, Id, Key, Rect, vec2};

use crate::{
    harness::{Screen, Words, preset, presets},
    mixed,
};

/// In points, and pixels to a point.
pub const SCREENS: [([f32; 2], f32); 4] =
    [([1280.0, 720.0], 1.0), ([1920.0, 1080.0], 1.0), ([1280.0, 720.0], 2.0), ([960.0, 540.0], 2.0)];
pub const PHONES: [([f32; 2], f32); 2] = [([360.0, 700.0], 3.0), ([780.0, 360.0], 3.0)];

/// The ink of each of its lines.
fn lines(words: &Words) -> impl Iterator<Item = Rect> {
    let rows = words.shape.galley.rows.iter();
    let inked =
        rows.map(|row| row.visuals.mesh_bounds.translate(words.shape.pos.to_vec2() + row.pos.to_vec2()));
    inked.filter(Rect::is_positive).map(|ink| ink.shrink(0.6))
}

fn faults(screen: &Screen) -> Vec<String> {
    let (whole, mut faults) = (screen.context.viewport_rect(), Vec::new());
    let words: Vec<&Words> = screen.words.iter().filter(|it| it.layer.id != Id::new("debug")).collect();
    for (at, one) in words.iter().enumerate() {
        let (text, room) = (one.shape.galley.text(), one.clip.intersect(whole));
        let mut fault = |what: &str| faults.push(format!("{text:?} {what}"));
        if one.shape.galley.elided {
            fault("is cut short");
        }
        // Only a list that scrolls may end in the middle of a line.
        let scrolls = whole.top() < room.top() && room.bottom() < whole.bottom();
        for ink in lines(one).filter(|ink| !scrolls || room.y_range().intersects(ink.y_range())) {
            if !room.x_range().contains(ink.left())
                || !room.x_range().contains(ink.right())
                || !(scrolls || room.contains_rect(ink))
            {
                fault("is clipped");
            }
            let neighbours = words[..at].iter().filter(|other| other.layer == one.layer);
            for other in neighbours {
                if lines(other)
                    .any(|theirs| theirs.intersect(other.clip).intersect(ink.intersect(room)).is_positive())
                {
                    fault(&format!("overlaps {:?}", other.shape.galley.text()));
                }
            }
        }
    }
    let card = |name: &str| {
        let is_drawn = words.iter().any(|it| it.layer.id == Id::new(name));
        screen.context.memory(|memory| memory.area_rect(Id::new(name))).filter(|_| is_drawn)
    };
    for (one, other) in [("hints", "minimap"), ("hints", "colouring"), ("minimap", "colouring")] {
        if card(one).zip(card(other)).is_some_and(|(one, other)| one.shrink(1.0).intersects(other)) {
            faults.push(format!("the {one} card overlaps the {other} card"));
        }
    }
    faults
}

#[track_caller]
pub fn assert_tidy(screen: &mut Screen, sizes: &[([f32; 2], f32)], what: &str) {
    screen.events.push(Event::PointerGone);
    for &(size, pixels_per_point) in sizes.iter().rev() {
        (screen.size, screen.pixels_per_point) = (size.into(), pixels_per_point);
        screen.settle();
        assert!(screen.words.len() > 10);
        assert_eq!(faults(screen), [""; 0], "{what} at {size:?}, {pixels_per_point}×");
    }
}

#[test]
fn every_preset_is_tidy_at_every_size() {
    for (name, _) in presets() {
        let mut screen = Screen::paused(&preset(name), 25);
        assert_tidy(&mut screen, &SCREENS[..2], name);
        screen = screen.with_panels();
        assert_tidy(&mut screen, &[&SCREENS[..], &PHONES].concat(), name);
        screen.click_on("Oldest");
        assert_tidy(&mut screen, &SCREENS, &format!("an organism of {name}"));
    }
}

#[test]
fn every_panel_and_window_is_tidy_at_every_size() {
    let mut screen = Screen::paused(&mixed(), 200).with_panels();
    let all = [&SCREENS[..], &PHONES].concat();
    for page in ["Traits", "Details", "Overview"] {
        screen.click_on(page);
        assert_tidy(&mut screen, &SCREENS, page);
    }
    for _ in 0..8 {
        screen.key(Key::V);
        assert_tidy(&mut screen, &[SCREENS[0], SCREENS[3], PHONES[0], PHONES[1]], "a colouring");
    }
    for key in [Key::Y, Key::E, Key::F1] {
        screen.key(key);
        assert_tidy(&mut screen, &all, key.name());
        screen.key(key);
    }
    screen.size = vec2(360.0, 700.0);
    for key in [Key::G, Key::I] {
        screen.key(key);
        assert_tidy(&mut screen, &PHONES, key.name());
    }
}

#[test]
fn a_screen_that_is_far_too_small_is_found_out_and_does_no_harm() {
    let mut screen = Screen::paused(&mixed(), 20);
    for size in [vec2(150.0, 150.0), vec2(1.0, 1.0)] {
        screen.size = size;
        screen.key(Key::Y);
        screen.key(Key::G);
        screen.frame();
    }
    screen.size = vec2(150.0, 300.0);
    (0..3).for_each(|_| screen.frame());
    assert!(faults(&screen).iter().any(|fault| fault.contains("clipped")));
}
