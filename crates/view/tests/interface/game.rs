//! The world comes first: its share of the screen, the first visit, the roaming camera and clips.

use std::sync::Arc;

use egui::{Event, Key, PointerButton, TouchDeviceId, TouchId, TouchPhase, vec2};
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Simulation};
use tidepool_view::Drawing;

use crate::{
    harness::{Bare, Screen, preset},
    layout::{PHONES, SCREENS, assert_tidy},
    mixed,
};

#[test]
fn the_world_has_three_quarters_of_the_screen_and_a_phone_names_its_kinds_and_the_past() {
    let mut screen = Screen::paused(&mixed(), 50);
    for size in [vec2(1280.0, 720.0), vec2(390.0, 720.0)] {
        screen.size = size;
        let [left, top, right, bottom] = screen.status().canvas;
        assert!((right - left) * (bottom - top) > 0.75 * size.x * size.y, "{size:?}");
    }
    screen.key(Key::Home);
    screen.settle();
    ["500 Protozoa", "40 Things", "12 Creatures", "50 behind the present"]
        .into_iter()
        .for_each(|it| _ = screen.text(it));
}

#[test]
fn only_a_first_visit_opens_the_gallery_and_its_scale_moves_area_and_founders_together() {
    let host = Arc::<Bare>::default();
    let visit = || {
        let mut screen = Screen::new(
            Player::live(Simulation::new(&mixed(), 1).unwrap(), None, None),
            host.clone(),
            Some(Cycle(0)),
            true,
        );
        screen.game().welcome();
        screen.settle();
        screen
    };
    let mut screen = visit();
    assert_tidy(&mut screen, &[SCREENS[0], ([1100.0, 620.0], 1.0), PHONES[0]], "the gallery");
    screen.go_through(&["creatures", "1.00"]);
    screen.type_text("0.25");
    screen.key(Key::Enter);
    screen.click_on("Start");
    assert_eq!(*screen.player().world().initial_settings(), preset("creatures").scaled(0.25).unwrap());
    assert_eq!(visit().find("New world"), None);
}

#[test]
fn esc_closes_the_top_window_before_it_deselects() {
    let mut screen = Screen::paused(&mixed(), 0);
    screen.go_through(&["Inspector", "Oldest", "Explore", "Food web"]);
    screen.text("Energy a cycle");
    screen.key(Key::Escape);
    assert!(screen.status().selected.is_some() && screen.find("Energy a cycle").is_none());
    screen.key(Key::Escape);
    assert_eq!(screen.status().selected, None);
}

#[test]
fn a_finger_that_is_held_on_a_button_opens_its_tooltip_and_does_not_press_it() {
    let mut screen = Screen::paused(&mixed(), 9);
    let pos = screen.find("⏮").unwrap();
    for (phase, pressed) in [(TouchPhase::Start, true), (TouchPhase::End, false)] {
        screen.events.extend([
            Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None },
            Event::PointerMoved(pos),
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Default::default(),
            },
        ]);
        screen.events.extend((!pressed).then_some(Event::PointerGone));
        (0..70).for_each(|_| screen.frame());
    }
    assert!(screen.find("Go to the start").is_some() && screen.status().cycle == Cycle(9));
}

#[test]
fn the_roaming_camera_goes_close_to_an_organism_until_it_is_steered_and_changes_no_hash() {
    let mut screen = Screen::paused(&mixed(), 0);
    let far = screen.status().points_per_cell;
    screen.key(Key::K);
    screen.key(Key::Space);
    (0..120).for_each(|_| screen.frame());
    screen.key(Key::Space);
    let (status, mut straight) = (screen.status(), Simulation::new(&mixed(), 1).unwrap());
    straight.run_to(status.cycle);
    assert!(status.points_per_cell > 1.3 * far && status.hash == straight.hash().to_string());
    screen.text("The fastest of the Creatures");
    screen.key(Key::F);
    assert!(screen.status().points_per_cell == far && screen.find("The fastest").is_none());
}

#[test]
fn births_and_deaths_linger_only_while_it_plays_so_a_paused_picture_follows_from_the_run_alone() {
    let shapes = |screen: &Screen| screen.app.world().resource::<Drawing>().shapes.clone();
    let mut played = Screen::paused(&mixed(), 0);
    played.key(Key::Space);
    (0..90).for_each(|_| played.frame());
    let while_playing = shapes(&played).len();
    played.playback().pause();
    played.draw();
    assert!(while_playing > shapes(&played).len());
    let cycle = played.status().cycle;
    let sorted = |screen: &Screen| std::collections::BTreeSet::from_iter(shapes(screen));
    assert!(sorted(&played) == sorted(&Screen::paused(&mixed(), cycle.0)));
}

#[test]
fn a_clip_of_the_last_seconds_or_of_a_span_is_a_gif_and_leaves_the_run_where_it_is() {
    let mut screen = Screen::paused(&mixed(), 300);
    screen.size = vec2(400.0, 400.0);
    for (choice, name) in [("The last", "seed-1-cycles-60-300.gif"), ("Cycles", "seed-1-cycles-0-300.gif")] {
        screen.key(Key::R);
        screen.go_through(&[choice, "Save as a GIF", "OK"]);
        let (saved, bytes) = screen.saved();
        assert_eq!((&*saved, &bytes[..8], screen.status().cycle), (name, &b"GIF89a\x90\x01"[..], Cycle(300)));
    }
}

#[test]
fn the_size_of_the_panels_is_remembered_and_place_says_when_there_is_no_room() {
    let mut settings = mixed();
    (settings.world.bounded, settings.protozoa.max_population) = (true, 500);
    let mut screen = Screen::paused(&settings, 0);
    screen.key(Key::B);
    screen.go_through(&["Place"]);
    screen.click(egui::pos2(640.0, 300.0));
    screen.settle();
    screen.text("Nobody was placed, as there is no room");
    screen.go_through(&["View", "125%"]);
    let mut next = Screen::new(
        Player::live(Simulation::new(&settings, 1).unwrap(), None, None),
        screen.host.clone(),
        Some(Cycle(0)),
        true,
    );
    next.settle();
    assert_eq!(next.context.zoom_factor(), 1.25);
}
