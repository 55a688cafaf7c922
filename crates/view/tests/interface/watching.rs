//! What a viewer can do, and that none of it changes the run.

use egui::{Event, Key, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use tidepool_art::Feature;
use tidepool_replay::Player;
use tidepool_sim::{Cycle, Internal, OrganismId, Simulation};
use tidepool_view::Place;

use crate::{harness::Screen, mixed};

fn rect([left, top, right, bottom]: [f32; 4]) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

fn texts(screen: &Screen) -> Vec<String> {
    screen.words.iter().map(|it| it.shape.galley.text().to_owned()).collect()
}

/// The first text that begins with `start`, without that.
#[track_caller]
fn after(screen: &Screen, start: &str) -> String {
    let found = texts(screen).iter().find_map(|text| Some(text.strip_prefix(start)?.to_owned()));
    found.unwrap_or_else(|| panic!("nothing says {start:?} in {:?}", texts(screen)))
}

#[test]
fn the_hash_is_the_same_whatever_is_viewed_clicked_or_toggled() {
    const KEYS: [Key; 15] = {
        use Key::*;
        [V, T, N, L, C, F, Y, E, G, I, Escape, ArrowLeft, ArrowRight, Home, End]
    };
    let mut screen = Screen::paused(&mixed(), 40).with_panels();
    let status = screen.status();
    let targets = [status.canvas, status.timeline, status.minimap.unwrap(), status.graph.unwrap()].map(rect);
    screen.key(Key::Space);
    screen.click_on("View");
    let switches = || Feature::all().map(Feature::label).chain(["Colour-blind", "Light theme"]);
    for label in switches().chain(switches().take(5)) {
        screen.click_on(label);
    }
    screen.key(Key::Escape);

    let (mut bits, mut selections) = (1_u64, 0);
    let mut roll = |sides: usize| {
        bits = bits.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (bits >> 33) as usize % sides
    };
    for _ in 0..150 {
        let point =
            targets[roll(7).saturating_sub(3)].lerp_inside(vec2(roll(100) as f32, roll(100) as f32) / 100.0);
        let links = ["Oldest", "Largest family", "#", "Go to its", "Traits", "Details", "Overview"];
        match roll(4) {
            0 => screen.click(point),
            1 => screen.find(links[roll(links.len())]).into_iter().for_each(|place| screen.click(place)),
            2 => screen.events.push(Event::Zoom(0.5 + roll(20) as f32 / 10.0)),
            _ => screen.key(KEYS[roll(KEYS.len())]),
        }
        if !screen.is_moving() {
            screen.key(Key::Space);
        }
        screen.frame();
        selections += usize::from(screen.find("Decision tree").is_some());
    }
    screen.key(Key::End);
    (0..30).for_each(|_| screen.frame());

    let watched = screen.player().latest_world();
    let mut straight = Simulation::new(&mixed(), 1).unwrap();
    straight.run_to(watched.cycle());
    assert!(
        watched.cycle().0 > 100 && selections > 10,
        "{} cycles, {selections} selections",
        watched.cycle()
    );
    assert_eq!(watched.hash(), straight.hash());
}

#[test]
fn the_inspector_has_a_lifes_books_and_its_links_lead_to_child_and_parent() {
    let mut screen = Screen::paused(&mixed(), 200).with_panels();
    screen.size.y = 2000.0;
    screen.click_on("Most children");
    let parent = screen.status().selected.unwrap();
    assert!(["Energy came from", "Energy went to", "100%"].iter().all(|text| screen.find(text).is_some()));

    screen.click_on("#");
    let child = screen.status().selected.unwrap();
    assert!(child > parent && screen.find("Mutations").is_some(), "{:?}", texts(&screen));
    screen.click_on(&format!("#{parent}"));
    assert_eq!(screen.status().selected, Some(parent));
}

#[test]
fn the_founder_link_leads_past_parents_and_family_to_the_first_of_the_line() {
    let mut screen = Screen::paused(&mixed(), 300).with_panels();
    screen.size.y = 2000.0;
    let (status, world) = (screen.status(), screen.player().world());
    let mut farthest = (0, OrganismId(0), [0.0; 2]);
    world.each_organism(|it| {
        if it.identity.family != it.identity.founder && it.identity.generation > farthest.0 {
            farthest = (it.identity.generation, it.identity.founder, it.centre);
        }
    });
    let (generation, founder, [x, y]) = farthest;
    assert!(generation > 1);
    screen.click(Pos2::from(status.origin) + vec2(x, -y) * status.points_per_cell);
    screen.settle();
    assert!(screen.find("Founder of its line").is_some());
    screen.click_on(&format!("#{founder}"));
    assert_eq!(screen.status().selected, Some(founder));
}

#[test]
fn a_thing_is_headed_by_its_kind_and_id_and_its_icon_has_the_colour_that_it_is_drawn_in() {
    let mut screen = Screen::paused(&crate::harness::preset("tsg").scaled(0.05).unwrap(), 5).with_panels();
    screen.click_on("Oldest");
    let id = screen.status().selected.unwrap();
    assert_eq!(screen.text("Thing "), format!("Thing {id}"));
    let icon = tidepool_art::likeness(screen.player().world(), id, Default::default()).unwrap().colour;
    let shapes = &screen.app.world().resource::<tidepool_view::Drawing>().shapes;
    assert!(shapes.iter().any(|shape| shape[6] == u32::from_le_bytes(icon)));
}

#[test]
fn an_organism_that_dies_tells_of_what_and_leads_back_to_its_last_cycle() {
    let mut screen = Screen::paused(&mixed(), 0).with_panels();
    screen.click_on("Oldest");
    let (id, player) = (screen.status().selected.unwrap(), screen.player());
    let mut world = Simulation::new(&mixed(), 1).unwrap();
    world.follow(id);
    while world.biography().unwrap().death.is_none() {
        world.step();
    }
    (0..world.cycle().0 + 5).for_each(|_| player.step());
    let (cycle, cause) = world.biography().unwrap().death.unwrap();
    screen.settle();
    assert_eq!(
        after(&screen, &format!("It {} in cycle ", cause.phrase())).replace(',', ""),
        format!("{cycle}.")
    );
    screen.click_on("Go to its last cycle");
    assert_eq!(screen.status().cycle.plus(1), cycle);
    assert!(screen.find("Follow").is_some());
}

#[test]
fn a_click_in_the_family_tree_goes_to_the_birth_of_that_familys_first_member() {
    let mut screen = Screen::paused(&mixed(), 300);
    screen.key(Key::Y);
    screen.settle();
    screen.click_on("Things");
    let names = |screen: &Screen| {
        texts(screen).iter().filter_map(|it| it.strip_prefix('#')?.parse().ok()).collect::<Vec<u64>>()
    };
    let (whole, lane) = (names(&screen), screen.find("#").unwrap());
    screen.point_at(lane + vec2(60.0, 0.0));
    screen.events.push(Event::Zoom(5.0));
    screen.settle();
    assert_ne!(names(&screen), whole, "zooming in shows other families");
    screen.click_on("Whole run");
    screen.settle();
    assert_eq!(names(&screen), whole);

    let youngest = names(&screen).into_iter().max().unwrap();
    screen.click(screen.find(&format!("#{youngest}")).unwrap() + vec2(300.0, 0.0));
    let status = screen.status();
    let born = screen.player().world().profile(OrganismId(youngest)).unwrap().identity.born;
    assert!(born.0 > 0);
    assert_eq!((status.selected, status.cycle), (Some(OrganismId(youngest)), born));
}

#[test]
fn play_pauses_on_a_notable_event_only_if_asked_to() {
    let mut screen = Screen::paused(&mixed(), 0);
    screen.key(Key::Space);
    while screen.player().end().0 < 150 {
        assert!(screen.is_moving());
        screen.frame();
    }
    screen.key(Key::Home);
    screen.key(Key::E);
    screen.settle();
    screen.click_on("Pause when one happens");
    let all = texts(&screen);
    let first: u64 = all
        [all.iter().rposition(|text| text.starts_with("The ") || text.starts_with("Family #")).unwrap() - 1]
        .parse()
        .unwrap();
    screen.key(Key::Space);
    assert_eq!(screen.status().cycle, Cycle(first));
    assert!(screen.find(&format!("Paused at cycle {first}")).is_some());
}

#[test]
fn hints_go_as_they_are_tried_and_preferences_outlast_the_game() {
    let mut screen = Screen::paused(&mixed(), 20).with_panels();
    assert_eq!(after(&screen, "Hint "), "1 of 3");
    screen.click_on("+");
    screen.click_on("Oldest");
    assert_eq!(after(&screen, "Hint "), "3 of 3");
    screen.click_on("Done");
    screen.key(Key::T);
    screen.settle();

    let player = Player::live(Simulation::new(&mixed(), 2).unwrap(), None, None);
    let mut next = Screen::new(player, screen.host.clone(), Some(Cycle(0)), false);
    next.settle();
    assert_eq!((next.find("Hint "), next.context.theme()), (None, egui::Theme::Light));
    next.events.push(Event::Text("?".into()));
    next.settle();
    next.click_on("Show the first hints again");
    assert_eq!(after(&next, "Hint "), "1 of 3");
}

#[test]
fn the_screenshot_key_saves_a_png_of_the_canvas_in_the_screens_own_pixels() {
    let mut screen = Screen::paused(&mixed(), 20);
    screen.pixels_per_point = 2.0;
    let canvas = rect(screen.status().canvas).size() * 2.0;
    screen.key(Key::P);
    let (place, png) = screen.host.seen().files.pop().unwrap();
    let side = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    assert_eq!((place, &png[1..4]), (Place::Usual("seed-1-cycle-20.png".into()), &b"PNG"[..]));
    assert_eq!([side(16), side(20)], [canvas.x as u32, canvas.y as u32]);
}

#[test]
fn two_fingers_zoom_about_the_point_between_them() {
    let mut screen = Screen::paused(&mixed(), 0);
    let before = screen.status();
    let middle = rect(before.canvas).center() - vec2(60.0, 40.0);
    screen.point_at(middle - vec2(40.0, 0.0));
    for (phase, reach) in [
        (TouchPhase::Start, 40.0),
        (TouchPhase::Move, 40.0),
        (TouchPhase::Move, 80.0),
        (TouchPhase::End, 80.0),
    ] {
        for (id, side) in [(0, -1.0), (1, 1.0)] {
            let pos = middle + vec2(side * reach, 0.0);
            screen.events.push(Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(id),
                phase,
                pos,
                force: None,
            });
        }
        screen.frame();
    }
    let after = screen.status();
    let [was, is] = [&before, &after].map(|it| (middle - Pos2::from(it.origin)) / it.points_per_cell);
    assert!(
        (after.points_per_cell / before.points_per_cell - 2.0).abs() < 0.01 && (was - is).length() < 0.01
    );
}

#[test]
fn with_nothing_selected_the_panel_has_the_figures_of_the_shown_cycle() {
    let mut screen = Screen::paused(&mixed(), 203).with_panels();
    let (all, row) = (texts(&screen), screen.player().world().measure());
    for (label, value) in [
        ("Born so far", row.births.to_string()),
        ("Died so far", row.deaths.to_string()),
        ("Living plants", row.measure("stuff").to_string()),
        ("Items of food", row.measure("food").to_string()),
        ("Mean pH", format!("{:.2}", row.measure("mean_ph"))),
    ] {
        let at = all.iter().position(|text| text == label).expect(label);
        assert_eq!(all[at + 1].replace(',', ""), value, "{label}");
    }
}
