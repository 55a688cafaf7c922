//! Settings, genomes and lessons, clicked and dragged.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use tidepool_replay::Player;
use tidepool_sim::{
    Cycle, Kind, Simulation,
    edit::{Area, Brush, Edit},
    genome::{Draft, Genome, GenomeFile},
};

use crate::{
    harness::{Screen, Words},
    layout::{PHONES, SCREENS, assert_tidy},
    mixed,
};

impl Screen {
    #[track_caller]
    pub fn click_all(&mut self, labels: &[&str]) {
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

    fn undo_key(&mut self, modifiers: Modifiers) {
        let (key, modifiers) = (Key::Z, Modifiers::COMMAND | modifiers);
        for pressed in [true, false] {
            self.events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        (0..3).for_each(|_| self.frame());
    }

    /// What the library has on the host's shelf, by name.
    fn library(&self) -> Vec<GenomeFile> {
        let kept = self.host.seen().kept.clone().into_iter().filter(|(name, _)| name.starts_with("genome/"));
        let mut files = Vec::from_iter(kept.map(|(_, text)| GenomeFile::read("", text.as_bytes()).unwrap()));
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files
    }

    /// Clicks the first `button` below `name`.
    pub fn click_under(&mut self, name: &str, button: &str) {
        let top = self.find(name).unwrap().y;
        let buttons = self.words.iter().filter(|it| it.shape.galley.text() == button);
        let found = buttons.map(|it| it.shape.visual_bounding_rect().center()).find(|at| at.y > top);
        self.click(found.unwrap());
        self.settle();
    }

    fn search(&mut self, words: &str) {
        self.click_on("Search names");
        self.events.push(Event::Text(words.into()));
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
    pub fn assert_tidy_everywhere(&mut self, what: &str) {
        assert_tidy(self, &[SCREENS[0], SCREENS[3], PHONES[0], PHONES[1]], what);
    }
}

#[test]
fn a_drag_of_a_slider_is_one_edit_made_when_it_is_let_go() {
    let mut screen = Screen::with_panel("Settings");
    let end = screen.grab_slider("Mutation scale");
    assert!(screen.player().script().is_empty());
    screen.press(end, false);
    screen.settle();
    assert_eq!(screen.player().script().interventions().len(), 1);
    assert!(screen.player().world().settings().mutation_scale > 1.0);
    screen.click_all(&["Go back to 1.0"]);
    assert_eq!(screen.player().world().settings().mutation_scale, 1.0);
}

#[test]
fn a_typed_number_is_one_edit_made_on_enter_and_anything_else_is_refused_aloud() {
    let mut screen = Screen::with_panel("Settings");
    for (text, refusal) in [
        ("lots", "is not a number"),
        ("NaN", "is not a number"),
        ("11", "is out of range"),
        ("2,500", "could be 2.5 or 2500"),
        ("0,5", ""),
    ] {
        screen.click_on("0.1");
        screen.events.push(Event::Text(text.into()));
        screen.frame();
        assert!(screen.player().script().is_empty());
        screen.key(Key::Enter);
        screen.settle();
        let said =
            screen.words.iter().map(|it| it.shape.galley.text()).find(|it| it.starts_with("Not changed"));
        assert_eq!(said.map(|it| it.contains(refusal)), (!refusal.is_empty()).then_some(true), "{text}");
        assert_eq!(screen.player().script().interventions().len(), usize::from(refusal.is_empty()));
    }
    assert_eq!(screen.player().world().settings().family_distance, 0.5);
}

#[test]
fn a_fixed_setting_leads_to_a_new_world_with_the_same_seed() {
    let mut screen = Screen::with_panel("Settings");
    screen.search("world.bounded");
    let label = |it: &&Words| it.shape.galley.text() == "On";
    screen.click(screen.words.iter().rfind(label).unwrap().shape.visual_bounding_rect().center());
    assert!(screen.find("1 change waits").is_some() && screen.player().script().is_empty());
    screen.click_on("Start a new world");
    assert_eq!((screen.game().runs(), screen.player().world().seed()), (2, 1));
    assert!(mixed().world.bounded && !screen.player().world().settings().world.bounded);
}

#[test]
fn a_tree_is_changed_at_a_node_and_saved_and_then_deleted_at_the_second_click() {
    let mut screen = Screen::with_panel("Genome library");
    // The first specimen's tree is one node.
    screen.click_under("Basker", "Edit");
    screen.click_all(&[
        "Behaviour",
        "Chemosynthesis",
        "If Food Ahead",
        "Chemosynthesis",
        "Eat",
        "Save to library",
    ]);
    let file = screen.library().remove(0);
    let tree = Vec::from_iter(Draft::of(&file.genome, &mixed()).tree().into_iter().map(|line| line.label));
    assert_eq!((&*file.name, tree), ("Basker 2", vec!["If Food Ahead", "Chemosynthesis", "Eat"]));
    screen.click_all(&["Delete"]);
    assert_eq!(screen.library().len(), 1);
    screen.click_all(&["Delete it"]);
    assert!(screen.library().is_empty());
    screen.undo_key(Modifiers::NONE);
    assert_eq!(screen.library(), [file]);
}

#[test]
fn a_lesson_waits_at_its_start_pauses_where_a_step_ends_and_notices_the_players_own_brush() {
    let mut screen = Screen::with_panel("Lessons");
    screen.click_all(&["Start: Hunters", "It will grow taller", "Max"]);
    assert_eq!(screen.player().end(), Cycle(0));
    screen.click_all(&["Run it", "Take the brush"]);
    assert_eq!(screen.player().end(), Cycle(600));
    screen.click(Pos2::new(700.0, 330.0));
    screen.click_all(&["Run it"]);
    assert_eq!(screen.player().end(), Cycle(1_600));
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
    assert!(!screen.game().is_unsaved());
    screen.click_all(&["New seed"]);
    screen.game().start(Simulation::new(&mixed(), 2).unwrap(), Some(Cycle(1)));
    screen.settle();
    assert_eq!((screen.game().runs(), screen.game().is_unsaved()), (2, true));
    for (answer, closed) in [("Stay", false), ("Save and leave", true)] {
        screen.game().ask_to_close();
        screen.settle();
        assert!(screen.find("The genome “").is_some() && !screen.game().is_over());
        screen.click_on(answer);
        let kept = screen.host.seen().kept.keys().filter(|name| name.starts_with("genome/")).count();
        assert_eq!((screen.game().is_over(), kept), (closed, usize::from(closed)));
    }
}

#[test]
fn undo_belongs_to_the_text_field_or_the_window_that_has_the_focus_and_else_to_the_world() {
    for (clicks, edited) in [
        (&["Sandbox", "Genome library", "New Creature", "Body", "New seed"][..], "A Creature, edited"),
        (&["Explore", "Body lab", "New seed"], "Random genome 1, edited"),
    ] {
        let mut screen = Screen::paused(&mixed(), 10).with_panels();
        screen.player().edit(Edit::paint(Brush::Food, Area::spot(Default::default(), 1))).unwrap();
        (0..5).for_each(|_| screen.player().step());
        screen.click_all(clicks);
        let state = |screen: &mut Screen| (screen.find(edited).is_some(), screen.player().end().0);
        for (modifiers, is_edited) in
            [(Modifiers::NONE, false), (Modifiers::NONE, false), (Modifiers::SHIFT, true)]
        {
            screen.undo_key(modifiers);
            assert_eq!(state(&mut screen), (is_edited, 15), "{edited}");
        }
        if screen.find("My Creature").is_some() {
            screen.click_on("My Creature");
            screen.undo_key(Modifiers::NONE);
            assert_eq!(state(&mut screen), (true, 15));
        }
        screen.click_all(&["Who lives here"]);
        screen.undo_key(Modifiers::NONE);
        assert_eq!(state(&mut screen), (true, 10), "{edited}");
    }
}

#[test]
fn renaming_a_genome_in_a_world_with_tighter_limits_keeps_its_genes() {
    let mut settings = mixed();
    let mut draft = Draft::of(&Genome::random(Kind::Protozoa, &settings, 1), &settings);
    draft.number_mut("max_size").unwrap().value = 60.0;
    let giant = GenomeFile::new("Giant", draft.finish().unwrap());
    settings.protozoa.traits.max_max_size = 20.0;
    let mut screen = Screen::paused(&settings, 0);
    screen.host.seen().kept.insert("genome/giant.ron".into(), giant.to_ron());
    screen.click_all(&["Sandbox", "Genome library"]);
    screen.click_under("Giant", "Edit");
    screen.click_on("Giant");
    screen.key(Key::End);
    screen.events.push(Event::Text("ess".into()));
    screen.key(Key::Enter);
    assert!(screen.game().is_unsaved());
    screen.click_all(&["Save to library"]);
    assert_eq!(screen.library(), [GenomeFile::new("Giantess", giant.genome)]);
}

#[test]
fn an_open_library_shows_what_another_window_has_saved() {
    let mut first = Screen::with_panel("Genome library");
    let player = Player::live(Simulation::new(&mixed(), 2).unwrap(), None, None);
    let mut second = Screen::new(player, first.host.clone(), Some(Cycle(0)), false);
    second.settle();
    second.click_all(&["Sandbox", "Genome library", "New Thing", "Save to library"]);
    (0..70).for_each(|_| first.frame());
    assert!(first.find("My Thing").is_some());
}

#[test]
fn no_edited_genome_is_lost_to_the_next_one_or_to_another_world() {
    let mut screen = Screen::with_panel("Genome library");
    screen.click_all(&["New Creature", "Body", "New seed", "Sandbox", "Genome library", "New Thing"]);
    screen.click_all(&["Sandbox", "Genome editor", "Explore", "Body lab", "New seed"]);
    screen.click_under("Body lab", "Random genome");
    screen.click_all(&["New seed"]);
    screen.game().start(Simulation::new(&mixed(), 2).unwrap(), Some(Cycle(1)));
    screen.settle();
    assert!(screen.library().is_empty() && screen.game().is_unsaved() && screen.game().save_the_unsaved());
    let names = Vec::from_iter(screen.library().into_iter().map(|file| file.name));
    assert_eq!(names, ["My Creature", "Random genome 1", "Random genome 2"]);
}
