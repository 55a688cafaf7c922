//! Settings, genomes and lessons, clicked and dragged.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use tidepool_sim::{Cycle, Simulation, genome::GenomeFile};

use crate::{
    harness::{Screen, Words},
    layout::{PHONES, SCREENS, assert_tidy},
    mixed,
};

impl Screen {
    #[track_caller]
    fn click_all(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_on(label);
            self.settle();
        }
    }

    fn with_panel(name: &str) -> Self {
        let mut screen = Self::paused(&mixed(), 10);
        screen.click_all(&["Sandbox", name]);
        screen
    }

    fn press(&mut self, pos: Pos2, pressed: bool) {
        self.point_at(pos);
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        self.frame();
    }

    fn search(&mut self, words: &str) {
        self.click_on("Search names");
        self.events.push(Event::Text(words.into()));
        // A text cursor blinks, so nothing rests while there is one.
        self.key(Key::Enter);
        self.settle();
    }

    /// Drags the slider beside a setting's name to the right, and holds it.
    fn grab_slider(&mut self, name: &str) -> Pos2 {
        let start = Pos2::new(800.0, self.find(name).unwrap().y);
        self.press(start, true);
        (1..=4).for_each(|step| self.point_at(start + vec2(8.0 * step as f32, 0.0)));
        start + vec2(32.0, 0.0)
    }

    /// It is left at the size that it had.
    #[track_caller]
    fn assert_tidy_everywhere(&mut self, what: &str) {
        assert_tidy(self, &[SCREENS[0], SCREENS[3], PHONES[0], PHONES[1]], what);
    }
}

#[test]
fn a_drag_of_a_slider_is_one_edit_made_when_it_is_let_go() {
    let mut screen = Screen::with_panel("Settings");
    let end = screen.grab_slider("Mutation scale");
    assert!(screen.game.player().script().is_empty());
    screen.press(end, false);
    screen.settle();
    assert_eq!(screen.game.player().script().interventions().len(), 1);
    assert!(screen.game.player().world().settings().mutation_scale > 1.0);
    screen.click_all(&["Go back to 1.0"]);
    assert_eq!(screen.game.player().world().settings().mutation_scale, 1.0);
}

#[test]
fn a_typed_number_is_one_edit_made_on_enter_and_other_text_is_none() {
    let mut screen = Screen::with_panel("Settings");
    for (text, edits) in [("lots", 0), ("2.5", 1)] {
        screen.click_on("0.1");
        screen.events.push(Event::Text(text.into()));
        screen.frame();
        assert!(screen.game.player().script().is_empty());
        screen.key(Key::Enter);
        screen.settle();
        assert_eq!(screen.game.player().script().interventions().len(), edits);
    }
    assert_eq!(screen.game.player().world().settings().family_distance, 2.5);
}

#[test]
fn a_fixed_setting_leads_to_a_new_world_with_the_same_seed() {
    let mut screen = Screen::with_panel("Settings");
    screen.search("world.bounded");
    let label = |it: &&Words| it.shape.galley.text() == "On";
    screen.click(screen.words.iter().rfind(label).unwrap().shape.visual_bounding_rect().center());
    assert!(screen.find("1 change waits").is_some() && screen.game.player().script().is_empty());
    screen.click_on("Start a new world");
    assert_eq!((screen.game.runs(), screen.game.player().world().seed()), (2, 1));
    assert!(mixed().world.bounded && !screen.game.player().world().settings().world.bounded);
}

#[test]
fn a_tree_is_changed_at_a_node_and_saved_and_then_deleted_at_the_second_click() {
    let mut screen = Screen::with_panel("Genome library");
    // The first specimen's tree is one node.
    let first = screen.find("Basker").unwrap();
    let edits = screen.words.iter().filter(|it| it.shape.galley.text() == "Edit");
    let edit = edits.map(|it| it.shape.visual_bounding_rect().center()).find(|at| at.y > first.y);
    screen.click(edit.unwrap());
    screen.click_all(&[
        "Behaviour",
        "Chemosynthesis",
        "If Food Ahead",
        "Chemosynthesis",
        "Eat",
        "Save to library",
    ]);
    let kept = |screen: &Screen| {
        let texts = screen.host.seen().kept.clone().into_iter();
        Vec::from_iter(texts.filter(|(name, _)| name.starts_with("genome/")).map(|(_, text)| text))
    };
    let file = GenomeFile::read("", kept(&screen)[0].as_bytes()).unwrap();
    let tree = Vec::from_iter(file.genome.draft(&mixed()).tree().into_iter().map(|line| line.label));
    assert_eq!((&*file.name, tree), ("Basker 2", vec!["If Food Ahead", "Chemosynthesis", "Eat"]));
    screen.click_all(&["Delete"]);
    assert_eq!(kept(&screen).len(), 1);
    screen.click_all(&["Delete it"]);
    assert!(kept(&screen).is_empty());
}

#[test]
fn a_lesson_waits_at_its_start_pauses_where_a_step_ends_and_notices_the_players_own_brush() {
    let mut screen = Screen::with_panel("Lessons");
    screen.click_all(&["Start: Hunters", "It will grow taller", "Max"]);
    assert_eq!(screen.game.player().end(), Cycle(1));
    screen.click_all(&["Run it", "Take the brush"]);
    assert_eq!(screen.game.player().end(), Cycle(600));
    screen.click(Pos2::new(700.0, 330.0));
    screen.click_all(&["Run it"]);
    assert_eq!(screen.game.player().end(), Cycle(2_200));
    assert!(screen.find("You guessed right.").is_some());
    screen.assert_tidy_everywhere("a finished lesson");
}

#[test]
fn the_settings_are_tidy_at_every_size() {
    let mut screen = Screen::with_panel("Settings");
    screen.search("protozoa.traits");
    screen.assert_tidy_everywhere("settings");
}

#[test]
fn the_library_and_the_lessons_are_tidy_at_every_size() {
    for name in ["Genome library", "Lessons"] {
        Screen::with_panel(name).assert_tidy_everywhere(name);
    }
    let mut screen = Screen::with_panel("Lessons");
    screen.click_all(&["Start: Drift"]);
    screen.assert_tidy_everywhere("a lesson");
}

#[test]
fn the_editor_is_tidy_at_every_size() {
    for tab in ["Traits", "Behaviour", "Body"] {
        let mut screen = Screen::with_panel("Genome library");
        screen.click_all(&["New Creature", tab]);
        screen.assert_tidy_everywhere(tab);
    }
}

#[test]
fn an_edited_genome_outlasts_its_world_and_closing_the_window_asks_to_save_it() {
    let mut screen = Screen::with_panel("Genome library");
    screen.click_all(&["New Creature", "Body"]);
    assert!(!screen.game.is_unsaved());
    screen.click_all(&["New seed"]);
    screen.game.start(Simulation::new(&mixed(), 2).unwrap(), Some(Cycle(1)));
    screen.settle();
    assert_eq!((screen.game.runs(), screen.game.is_unsaved()), (2, true));
    for (answer, closed) in [("Stay", false), ("Save and leave", true)] {
        screen.game.ask_to_close();
        screen.settle();
        assert!(screen.find("The genome “").is_some() && !screen.game.is_over());
        screen.click_on(answer);
        let kept = screen.host.seen().kept.keys().filter(|name| name.starts_with("genome/")).count();
        assert_eq!((screen.game.is_over(), kept), (closed, usize::from(closed)));
    }
}
