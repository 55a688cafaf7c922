//! The field guide, breeding and the arena.

use egui::{Event, Key};
use tidepool_lab::{Parcel, specimens};
use tidepool_sim::{Internal, genome::GenomeFile};

use crate::{
    harness::Screen,
    layout::{PHONES, SCREENS, assert_tidy},
    mixed,
};

fn library(screen: &Screen) -> Vec<GenomeFile> {
    let kept = screen.host.seen().kept.clone();
    kept.iter()
        .filter(|it| it.0.starts_with("genome/"))
        .map(|it| GenomeFile::read("", it.1.as_bytes()).unwrap())
        .collect()
}

#[test]
fn a_family_is_read_about_renamed_followed_and_collected() {
    let mut settings = mixed();
    settings.family_distance = 0.6;
    let mut screen = Screen::paused(&settings, 600);
    screen.go_through(&["Field guide"]);
    assert_tidy(&mut screen, &[SCREENS[0], PHONES[0]], "the guide");
    let at =
        screen.words.iter().position(|it| it.shape.galley.text().contains(" alive, from cycle")).unwrap();
    let name = screen.words[at - 1].shape.galley.text().to_owned();
    screen.go_through(&[&name]);
    assert!(
        screen.text("It can eat").contains("It lived") && screen.text("A family of the").contains("lives on")
    );
    assert_tidy(&mut screen, &[SCREENS[0], PHONES[0]], "a page of the guide");

    screen.go_through(&["Rename"]);
    screen.type_text("Speedy");
    screen.key(Key::Enter);
    screen.go_through(&["Collect"]);
    assert_eq!(library(&screen)[0].name, "Speedy");
    screen.key(Key::Escape);
    screen.go_through(&["Field guide", "Follow the family"]);
    let status = screen.status();
    assert!(status.following && status.selected.is_some());

    let mut again = Screen::paused(&settings, 600);
    again.host.seen().kept = screen.host.seen().kept.clone();
    again.go_through(&["Field guide"]);
    assert!(again.find("Speedy").is_some() && again.find(&name).is_none());
}

#[test]
fn the_story_tells_of_an_invasion_and_an_extinction_and_a_click_goes_there() {
    let text = r#"(preset: "tsg", scale: 0.1, interventions: [(cycle: 30, brush: "place", kind: "protozoa", count: 30), (cycle: 50, brush: "kill", kind: "protozoa")])"#;
    let settings = tidepool_sim::config::Loader::file(crate::harness::presets(), "", text.as_bytes())
        .unwrap()
        .finish()
        .unwrap()
        .settings;
    let mut screen = Screen::paused(&settings, 100);
    screen.go_through(&["Field guide", "The story so far"]);
    assert!(
        screen.find("An invasion: the Protozoa arrive").is_some()
            && screen.find("The Protozoa have died out").is_some()
    );
    screen.go_through(&["Cycle 40"]);
    assert_eq!(screen.status().cycle.0, 40);
}

#[test]
fn a_litter_is_picked_from_crossed_stepped_back_from_and_released() {
    let mut screen = Screen::paused(&mixed(), 5);
    screen.go_through(&["Sandbox", "Breeding", "Young 3", "Save to library"]);
    screen.go_through(&["Sandbox", "Breeding", "Breed from it", "Save to library"]);
    assert_eq!(library(&screen).len(), 1, "the pick is the parent of the next litter");
    screen.go_through(&["Sandbox", "Breeding", "Young 1", "Young 2", "Cross the two"]);
    screen.text("Litter 3");
    assert!(screen.game().is_unsaved());
    assert_tidy(&mut screen, &[SCREENS[0], PHONES[0]], "breeding");
    screen.go_through(&["Step back", "Release into the wild"]);
    let (status, bred) = (screen.status(), library(&screen).remove(0).genome);
    screen.click(egui::pos2(status.canvas[2] - 300.0, 300.0));
    screen.settle();
    let (world, mut released) = (screen.player().world(), 0);
    world.each_organism(|it| released += usize::from(world.genome(it.id).as_ref() == Some(&bred)));
    assert!(released > 0);
}

#[test]
fn the_arena_takes_a_pasted_link_and_ranks_as_the_command_line_does() {
    use tidepool_lab::contest::{Contest, Game};
    let mut screen = Screen::paused(&mixed(), 0);
    let guest = GenomeFile::new("Guest", specimens()[3].genome.blinded());
    screen.go_through(&["Sandbox", "Arena", "Wader", "Paste a link"]);
    screen.events.push(Event::Paste(format!("#{}", Parcel::of_genome(&guest).write().unwrap())));
    assert_tidy(&mut screen, &[SCREENS[0], PHONES[0]], "the arena");
    screen.go_through(&["Run the contest"]);
    let contest =
        Contest::new(crate::harness::presets(), &[guest, specimens()[2].clone()], (Game::Race, 1_000), None)
            .unwrap();
    let scores = |seed| {
        let mut heat = contest.heat(seed).unwrap();
        std::iter::repeat_with(|| heat.step()).flatten().next().unwrap()
    };
    for standing in contest.ranking(&Vec::from_iter((1..=5).map(scores))) {
        screen.text(&format!("{}. {}", standing.rank, standing.name));
        screen.text(&format!("{:.1} ±", standing.score));
    }
    assert_tidy(&mut screen, &[SCREENS[0], PHONES[0]], "a ranking");
}
