//! What is shown or saved for a cycle follows from the run alone, and agrees with its exports.

use std::{collections::BTreeSet, io::Cursor, sync::Arc};

use egui::{Event, Key, Rect, pos2, vec2};
use tidepool_replay::{Happening, Player, Recording};
use tidepool_sim::{
    Cycle, Kind, Settings, Simulation,
    edit::{Area, Brush, Edit, Founder},
    world::Cell,
};

use crate::{
    harness::{Bare, Screen, preset},
    mixed,
};

/// Tall enough for every graph and the whole inspector.
const TALL: egui::Vec2 = vec2(1900.0, 2400.0);

fn live(settings: &Settings, seed: u64, cycles: u64) -> Player {
    let mut player = Player::live(Simulation::new(settings, seed).unwrap(), None, None);
    (0..cycles).for_each(|_| player.step());
    player
}

fn replay(bytes: Vec<u8>) -> Player {
    Player::replay(<Recording>::open(Box::new(Cursor::new(bytes))).unwrap()).unwrap()
}

fn reopen(player: &mut Player) -> Player {
    replay(player.save(Vec::new()).unwrap())
}

impl Screen {
    fn of(mut player: Player) -> Self {
        while player.seeking().is_some() {
            player.step();
        }
        let mut screen = Self::new(player, Arc::<Bare>::default(), None, false);
        screen.size = TALL;
        screen.playback().pause();
        screen.settle();
        screen.with_panels()
    }

    fn go_to(&mut self, cycle: u64) {
        self.player().seek(Cycle(cycle));
        self.settle();
    }

    fn texts(&self) -> Vec<String> {
        self.words.iter().map(|it| it.shape.galley.text().to_owned()).collect()
    }

    /// The text that follows `label`.
    #[track_caller]
    fn after(&self, label: &str) -> String {
        let texts = self.texts();
        let at = texts.iter().position(|text| text == label);
        texts[at.unwrap_or_else(|| panic!("nothing says {label:?} in {texts:?}")) + 1].clone()
    }

    fn explore(&mut self, window: &str) {
        self.click_all(&["Explore", window]);
    }

    /// Every word of every page and window, but for those on whether it is live or a replay.
    fn everything(&mut self) -> Vec<String> {
        let mut all = Vec::new();
        for page in ["Traits", "Details", "Overview", "Most children"] {
            self.click_all(&[page]);
            self.events.push(Event::PointerGone);
            self.settle();
            all.extend(self.texts());
        }
        self.app.insert_resource(tidepool_view::Selection::default());
        self.settle();
        let is_mode =
            |text: &String| ["Live", "Replay of", "behind the present"].iter().any(|it| text.contains(it));
        all.retain(|text| !is_mode(text));
        all
    }
}

#[test]
fn a_cycle_shows_the_same_when_it_is_played_to_stepped_to_sought_or_reopened() {
    for (seed, cycle, end) in [(1, 1_137, 1_137), (2, 283, 341)] {
        let mut settings = mixed();
        (settings.world.width, settings.world.height, settings.history.interval) = (40, 30, 20);
        (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (200, 20, 4);
        let wall = Edit::paint(Brush::Wall, Area::spot(Cell { x: 9, y: 9 }, 2));
        settings.schedule.add(Cycle(cycle - 30), wall).unwrap();
        let newcomers = Brush::Place { founder: Founder::Random(Kind::Protozoa), count: 30 };
        settings.schedule.add(Cycle(cycle - 2), Edit::paint(newcomers, Area::Everywhere)).unwrap();
        let with_windows = |player| {
            let mut screen = Screen::of(player);
            screen.click_all(&["Skip"]);
            for window in ["Food web", "Notable events", "Family tree", "Gallery"] {
                screen.explore(window);
            }
            screen
        };

        let mut played = with_windows(live(&settings, seed, 0));
        for _ in 0..end {
            played.player().step();
            if played.player().end().0.is_multiple_of(70) {
                played.draw();
            }
        }
        played.go_to(cycle);
        let expected = played.everything();
        for words in ["Energy a cycle, from cycle", "Families 1 to", "Energy went to", "Wall"] {
            assert!(expected.iter().any(|text| text.starts_with(words)), "{words}: {expected:?}");
        }

        for start in [0, end, cycle - 101] {
            played.go_to(start);
            played.go_to(cycle - 3);
            (0..3).for_each(|_| played.key(Key::ArrowRight));
            assert_eq!(played.everything(), expected, "seed {seed}, from cycle {start}");
        }
        let mut reopened = with_windows(reopen(played.player()));
        reopened.go_to(cycle);
        assert_eq!(reopened.everything(), expected, "seed {seed}, reopened");
    }
}

#[test]
fn a_long_run_and_a_branch_of_it_have_the_same_history_when_they_are_reopened() {
    let mut settings = preset("small");
    (settings.world.width, settings.world.height, settings.history.interval) = (24, 24, 1);
    (settings.protozoa.founders, settings.family_distance) = (200, 0.05);
    let mut player = live(&settings, 1, 2_300);
    assert!(player.history().rows().len() < 1_024 && reopen(&mut player).history() == player.history());

    let mut screen = Screen::of(player);
    screen.go_to(700);
    let player = screen.player();
    player.edit(Edit::paint(Brush::Kill(None), Area::spot(Cell { x: 9, y: 9 }, 6))).unwrap();
    (0..50).for_each(|_| player.step());
    assert_eq!(player.history().rows().len(), 751);
    assert!(reopen(player).history() == player.history());
}

#[test]
fn every_event_points_at_a_cycle_that_shows_it() {
    let mut settings = mixed();
    (settings.protozoa.founders, settings.history.interval) = (0, 20);
    let place = |count| Brush::Place { founder: Founder::Random(Kind::Protozoa), count };
    let edits = [(3, place(100)), (40, place(600)), (50, Brush::Kill(Some(Kind::Protozoa))), (53, place(9))];
    for (cycle, brush) in edits.into_iter().chain([(91, Brush::Kill(None))]) {
        settings.schedule.add(Cycle(cycle), Edit::paint(brush, Area::Everywhere)).unwrap();
    }
    let (mut player, mut populations) = (live(&settings, 1, 0), Vec::new());
    for _ in 0..120 {
        populations.push(player.world().population());
        player.step();
    }
    let (events, mut records) = (player.history().chronicle().events(), 0);
    for &kind in Kind::ALL {
        let living = |cycle: u64| populations[cycle as usize].of(kind);
        let mut extinctions = Vec::new();
        for event in events.iter().filter(|event| event.kind == kind) {
            match event.what {
                Happening::Record(count) | Happening::Crash { to: count, .. } => {
                    assert_eq!(living(event.cycle.0), count, "{event:?}");
                    records += usize::from(event.what == Happening::Record(count));
                }
                Happening::Extinction => extinctions.push(event.cycle.0),
                _ => {}
            }
        }
        assert_eq!(extinctions, Vec::from_iter((1..120).filter(|&it| living(it) == 0 && living(it - 1) > 0)));
    }
    assert!(records > 0);
}

#[test]
fn a_run_that_ends_between_two_rows_lists_its_extinction_and_has_nobody_alive_in_its_tree() {
    let mut settings = preset("small");
    settings.protozoa.death_rate = 0.05;
    settings.history.interval = 1_000;
    let mut player = live(&settings, 1, 0);
    while player.world().population().total() > 0 {
        player.step();
    }
    let end = player.end();
    assert!(end.0 < 1_000);
    for player in [reopen(&mut player), player] {
        let mut screen = Screen::of(player);
        screen.size = vec2(1280.0, 540.0);
        screen.settle();
        screen.explore("Notable events");
        let texts = screen.texts();
        assert!(texts.windows(2).any(|it| it == [end.to_string(), "The Protozoa have died out".into()]));

        screen.key(Key::E);
        screen.explore("Family tree");
        let lanes = screen.words.iter().filter(|it| it.shape.galley.text().starts_with('#'));
        let lanes: Vec<Rect> = lanes.map(|it| it.shape.visual_bounding_rect()).collect();
        let mut last_deaths = BTreeSet::new();
        for lane in lanes {
            screen.point_at(pos2(lane.right() + 30.0, lane.center().y));
            (0..40).for_each(|_| screen.frame());
            let fate = screen.texts().into_iter().find(|text| text.contains(" in cycle ")).unwrap();
            last_deaths.insert(fate.split("Died out in cycle ").nth(1).expect(&fate).parse::<u64>().unwrap());
        }
        assert_eq!(last_deaths.last(), Some(&end.0));
    }
}

/// The rows of the organisms export, each a list of columns and their values.
fn exported(screen: &mut Screen) -> Vec<Vec<(String, String)>> {
    screen.click_all(&["Export", "Organisms"]);
    let csv = String::from_utf8(screen.host.seen().files.pop().unwrap().1).unwrap();
    let mut lines = csv.lines().map(|line| line.split(',').map(String::from));
    let header = lines.next().unwrap();
    lines.map(|line| header.clone().zip(line).collect()).collect()
}

#[test]
fn every_count_and_mean_in_the_window_is_that_of_the_organisms_export_even_after_a_paused_edit() {
    let mut screen = Screen::of(live(&mixed(), 1, 43));
    let (mut totals, mut means) = (BTreeSet::new(), 0);
    let newcomers = Brush::Place { founder: Founder::Random(Kind::Things), count: 7 };
    for brush in [None, Some(Brush::Kill(Some(Kind::Protozoa))), Some(newcomers)] {
        let edit = brush.map(|brush| Edit::paint(brush, Area::spot(Cell { x: 30, y: 20 }, 15)));
        edit.into_iter().for_each(|edit| screen.player().edit(edit).unwrap());
        screen.settle();
        let rows = exported(&mut screen);
        let column = |kind: Option<Kind>, name: &str| {
            let own = rows.iter().filter(|row| kind.is_none_or(|kind| row[1].1 == kind.key()));
            Vec::from_iter(
                own.map(|row| row.iter().find(|it| it.0 == name).unwrap().1.parse::<f64>().unwrap()),
            )
        };
        let mut assert_mean = |shown: &str, values: Vec<f64>, what: &str| {
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            let shown: f64 = shown.rsplit(' ').next().unwrap().replace('k', "e3").parse().unwrap();
            // It is shown in three figures.
            assert!((shown - mean).abs() <= mean.abs() * 0.005 + 1e-6, "{what}: {shown} for {mean}");
            means += 1;
        };
        totals.insert(rows.len());
        let families = BTreeSet::from_iter(column(None, "family").into_iter().map(|id| id as u64));
        assert_eq!(screen.after("Living families"), families.len().to_string());

        screen.click_all(&["Details"]);
        let says =
            |start: &str| screen.texts().into_iter().find(|text| text.starts_with(start)).expect(start);
        assert_mean(&says("mean size "), column(None, "size"), "size");
        assert_mean(&says("mean tree nodes "), column(None, "tree_size"), "tree");
        assert_mean(&says("parts "), column(Some(Kind::Creatures), "body_parts"), "parts");
        let diets = ["grazers ", "hunters ", "omnivores ", "fasting "];
        let things = diets.map(|diet| says(diet)[diet.len()..].parse::<usize>().unwrap());
        assert_eq!(things.iter().sum::<usize>(), column(Some(Kind::Things), "id").len());

        screen.click_all(&["Traits"]);
        for &kind in Kind::ALL {
            let count = format!("{} {}", column(Some(kind), "id").len(), kind.plural());
            assert!(screen.texts().contains(&count), "{count}");
            let button = screen.words.iter().rfind(|it| it.shape.galley.text() == kind.plural()).unwrap();
            screen.click(button.shape.visual_bounding_rect().center());
            let captions = Vec::from_iter(screen.texts().into_iter().filter(|it| it.starts_with("mean ")));
            // Nothing here has joints or symmetry.
            let is_graphed =
                |name: &&&str| !tidepool_sim::creatures::Stroke::has_gene(name) && **name != "symmetry";
            let names = Vec::from_iter(kind.trait_names().iter().filter(is_graphed));
            assert_eq!(captions.len(), names.len());
            for (caption, name) in captions.iter().zip(names) {
                assert_mean(caption, column(Some(kind), name), name);
            }
        }
    }
    assert!(totals.len() == 3 && means > 60);
}

#[test]
fn a_life_is_not_run_again_under_rules_that_it_was_not_lived_by() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/v1/recordings/small.pzr");
    let mut screen = Screen::of(replay(std::fs::read(path).unwrap()));
    let end = screen.player().end();
    screen.go_to(end.0);
    screen.click_all(&["Oldest"]);
    assert!(screen.find("It was born under other rules").is_some() && screen.find("Generation").is_some());
    assert!(screen.find("Energy went to").is_none());

    // Its world can go on under today's rules, and those who are born there have their lives.
    let player = screen.player();
    player.edit(Edit::paint(Brush::Kill(None), Area::Everywhere)).unwrap();
    let newcomers = Brush::Place { founder: Founder::Random(Kind::Protozoa), count: 30 };
    player.edit(Edit::paint(newcomers, Area::Everywhere)).unwrap();
    (0..2).for_each(|_| player.step());
    screen.key(Key::Escape);
    screen.settle();
    screen.click_all(&["Oldest"]);
    assert!(screen.find("It was born under").is_none() && screen.find("Energy came from").is_some());
}
