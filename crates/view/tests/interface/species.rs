//! Species in every panel, brush and window.

use egui::{Event, Key, pos2};
use tidepool_sim::{
    Kind, Settings,
    edit::{Area, Brush, Edit, Founder},
    genome::Draft,
    settings::{SpeciesSettings, Value},
};

use crate::{
    harness::{Screen, preset},
    layout::{SCREENS, assert_tidy},
    mixed,
};

impl Screen {
    fn says(&self, text: &str) -> bool {
        self.words.iter().any(|it| it.shape.galley.text() == text)
    }

    fn members(&mut self, name: &str) -> u64 {
        let world = self.player().world();
        let species = world.settings().species.find(name).unwrap();
        world.specimens().filter(|it| it.identity.species == species).count() as u64
    }

    fn type_in(&mut self, field: &str, text: &str) {
        self.click_on(field);
        self.events.push(Event::Text(text.into()));
        self.key(Key::Enter);
        self.settle();
    }

    /// Clicks in the world, and gives the brush that did.
    fn dab(&mut self) -> Brush {
        self.click(pos2(740.0, 330.0));
        self.settle();
        match &self.player().script().interventions().last().unwrap().edit {
            Edit::Paint { brush, .. } => brush.clone(),
            other => panic!("{other:?}"),
        }
    }
}

/// The mixed world, with grazers of these names too.
fn with_grazers(names: impl IntoIterator<Item = String>) -> Settings {
    let mut settings = mixed();
    for name in names {
        let mut species = SpeciesSettings::new(&name, Kind::Things);
        species.values.insert("founders".into(), Value::Count(10));
        settings.species.add(species).unwrap();
    }
    settings
}

#[test]
fn each_species_is_counted_graphed_and_coloured_and_a_world_without_any_says_nothing_of_them() {
    let mut screen = Screen::paused(&preset("wolves"), 30).with_panels();
    for name in ["sheep", "wolves"] {
        let count = screen.members(name);
        for text in [format!("{count} {name}"), format!("{name} {count}"), format!("{name} by family")] {
            assert!(screen.says(&text), "{text}");
        }
    }
    assert!(screen.says("One colour for each species.") && screen.says("Things that may eat sheep."));
    assert!(!screen.says("Things by family"));

    screen = Screen::paused(&mixed(), 5).with_panels();
    for _ in 0..10 {
        assert!(!screen.says("Species") && !screen.says("Population"));
        screen.key(Key::V);
        screen.settle();
    }
}

#[test]
fn the_end_of_a_species_is_an_event_at_its_own_cycle_while_its_kind_lives_on() {
    let mut settings = with_grazers(["<b>".into()]);
    let cull = Edit::paint(Brush::KillSpecies("<b>".into()), Area::Everywhere);
    settings.schedule.add(tidepool_sim::Cycle(13), cull).unwrap();
    let mut screen = Screen::paused(&settings, 30).with_panels();
    screen.key(Key::E);
    screen.settle();
    let row = screen.find("The <b> have died out").unwrap().y;
    assert!(screen.words.iter().any(|it| {
        it.shape.galley.text() == "13" && (it.shape.visual_bounding_rect().center().y - row).abs() < 6.0
    }));
    assert!(screen.members("things") > 0 && screen.find("The Things of all species have died").is_none());
}

#[test]
fn the_food_web_has_a_box_for_each_species_and_no_two_overlap() {
    for count in [1, 2, 3, 8, 61] {
        let names = Vec::from_iter((0..count).map(|number| format!("<b>{number}")));
        let mut screen = Screen::paused(&with_grazers(names.clone()), 12).with_panels();
        screen.click_all(&["Explore", "Food web"]);
        let web = screen.words.iter().find(|it| it.shape.galley.text() == "Lately").unwrap().layer;
        let middle = |name: &String| {
            let words = screen.words.iter().find(|it| it.layer == web && it.shape.galley.text() == name);
            words.unwrap().shape.visual_bounding_rect().center()
        };
        let middles = Vec::from_iter(names.iter().chain(&["Things".into(), "Stuff".into()]).map(middle));
        for (at, one) in middles.iter().enumerate() {
            let mut gaps = middles[..at].iter().map(|other| (*one - *other).abs());
            assert!(gaps.all(|gap| gap.x >= 112.0 || gap.y >= 40.0), "{count}");
        }
    }
}

#[test]
fn the_windows_of_a_food_chain_are_tidy() {
    let mut screen = Screen::paused(&preset("food_chain"), 30).with_panels();
    screen.key(Key::Y);
    screen.assert_tidy_everywhere("the family tree");
    screen.key(Key::Y);
    screen.click_all(&["Sandbox", "Settings", "Add a species"]);
    screen.assert_tidy_everywhere("a new species");
}

#[test]
fn brushes_place_kill_and_mutate_one_species() {
    let mut screen = Screen::paused(&preset("wolves"), 0).with_panels();
    let [sheep, wolves] = ["sheep", "wolves"].map(|name| screen.members(name));
    screen.click_all(&["Brushes", "Place", "Random sheep", "Random wolves"]);
    screen.dab();
    assert!(screen.members("wolves") > wolves && screen.members("sheep") == sheep);
    screen.click_all(&["Kill", "Every kind", "Only wolves"]);
    assert_eq!(screen.dab(), Brush::KillSpecies("wolves".into()));
    assert_eq!(screen.members("sheep"), sheep);
    screen.click_all(&["Mutate"]);
    assert_eq!(screen.dab(), Brush::MutateSpecies("wolves".into()));
}

#[test]
fn an_edited_genome_is_placed_as_its_own_species_or_as_the_chosen_one() {
    let mut screen = Screen::paused(&preset("wolves"), 0).with_panels();
    screen.click_under("Largest family", "wolves");
    screen.click_all(&["Oldest", "Edit genome"]);
    assert!(screen.says("Species") && screen.says("As wolves"));
    screen.click_all(&["Place it"]);
    let placed = |screen: &mut Screen| match screen.dab() {
        Brush::Place { founder: Founder::OfSpecies { species, genome: Some(_), .. }, .. } => species,
        other => panic!("{other:?}"),
    };
    assert_eq!(placed(&mut screen), "wolves");
    screen.click_all(&["As wolves", "As sheep"]);
    assert_eq!(placed(&mut screen), "sheep");
}

#[test]
fn a_copy_of_a_species_starts_a_world_with_its_name_its_diet_and_the_values_and_hunters_of_its_source() {
    let mut screen = Screen::paused(&preset("wolves"), 3).with_panels();
    screen.click_all(&["Sandbox", "Settings", "Add a species"]);
    screen.type_in("Such as", "Wolves");
    screen.click_all(&["Start a new world with it"]);
    assert!(screen.words.iter().any(|it| it.shape.galley.text().contains("of that name already")));
    assert_eq!(screen.player().world().cycle().0, 3);

    screen.click_all(&["Cancel", "Add a species"]);
    screen.type_in("Such as", "<b>");
    screen.click_under("It may eat", "Food");
    screen.click_on("Start a new world with it");
    let settings = screen.player().world().settings().clone();
    let [copy, sheep, wolves] = ["<b>", "sheep", "wolves"].map(|it| settings.species.find(it).unwrap());
    assert_eq!(settings.species.get(copy).values, settings.species.get(sheep).values);
    assert_eq!(settings.species.get(copy).eats.as_ref().unwrap(), &["food", "stuff"]);
    assert_eq!(settings.species.get(wolves).eats.as_ref().unwrap(), &["sheep", "<b>"]);
    assert!(screen.members("<b>") > 0);
}

#[test]
fn a_species_has_a_section_of_the_settings_panel() {
    let mut screen = Screen::paused(&with_grazers(["Red Deer".into()]), 3).with_panels();
    screen.click_all(&["Sandbox", "Settings"]);
    screen.type_in("Search names", "deer move_cost");
    assert!(screen.says("Species: Red Deer") && screen.says("Energy › Move cost"));
}

#[test]
fn every_word_of_a_tree_is_in_view_at_once_in_the_editor() {
    let mut screen = Screen::paused(&preset("wolves"), 0).with_panels();
    screen.click_all(&["Oldest", "Edit genome", "Behaviour"]);
    let world = screen.player().world();
    let genome = world.genome(world.specimens().map(|it| it.identity.id).min().unwrap()).unwrap();
    let draft = Draft::of(&genome, world.settings());
    let editor = screen.words.iter().find(|it| it.shape.galley.text() == "Behaviour").unwrap().layer;
    let root =
        screen.words.iter().find(|it| it.layer == editor && it.shape.galley.text() == draft.tree()[0].label);
    screen.click(root.unwrap().shape.visual_bounding_rect().center());
    let words = draft.words();
    for size in [SCREENS[0], SCREENS[3]] {
        assert_tidy(&mut screen, &[size], "the words of a tree");
        let menu = screen.words.iter().find(|it| it.shape.galley.text() == "Conditions").unwrap().layer;
        for word in words.actions.iter().chain(&words.conditions) {
            let drawn = screen.words.iter().find(|it| it.layer == menu && it.shape.galley.text() == *word);
            assert!(drawn.is_some_and(|it| it.clip.contains_rect(it.shape.visual_bounding_rect())), "{word}");
        }
    }
}
