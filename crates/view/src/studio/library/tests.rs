use std::{cell::RefCell, collections::BTreeMap};

use tidepool_art::Palette;
use tidepool_sim::{Internal, Kind, Settings, config::Loader, genome::Draft};

use super::{files::file_name, portrait::Likeness, *};
use crate::testing::mixed_player;

#[derive(Default)]
struct Memory {
    texts: RefCell<BTreeMap<String, String>>,
    full: bool,
}

impl Shelf for Memory {
    fn keep(&self, name: &str, text: &str) -> Result<(), String> {
        let keep = || drop(self.texts.borrow_mut().insert(name.into(), text.into()));
        (!self.full).then(keep).ok_or("it is full".into())
    }

    fn forget(&self, name: &str) -> Result<(), String> {
        self.texts.borrow_mut().remove(name);
        Ok(())
    }

    fn texts(&self, prefix: &str) -> BTreeMap<String, String> {
        self.texts.borrow().clone().into_iter().filter(|(name, _)| name.starts_with(prefix)).collect()
    }
}

fn file(name: &str, seed: u64) -> GenomeFile {
    GenomeFile::new(name, Genome::random(Kind::Protozoa, &Settings::default(), seed))
}

fn load(shelf: &Memory) -> Library {
    let mut library = Library::default();
    library.read(shelf);
    library
}

/// Gives its key.
fn add(library: &mut Library, shelf: &Memory, file: GenomeFile) -> String {
    library.save(shelf, file, None).key.clone().unwrap()
}

fn names(library: &Library) -> Vec<&str> {
    library.own().map(|entry| &*entry.file.name).collect()
}

#[test]
fn an_organism_of_any_kind_is_there_unchanged_in_the_next_run() {
    let (player, shelf) = (mixed_player(60), Memory::default());
    let mut youngest = BTreeMap::new();
    player.world().each_organism(|it| _ = youngest.insert(it.kind.key(), it.id));
    assert_eq!(youngest.len(), Kind::ALL.len());
    for id in youngest.into_values() {
        let file = file_of(player.world(), id).unwrap();
        add(&mut load(&shelf), &shelf, file.clone());
        assert_eq!(load(&shelf).find(&player.world().genome(id).unwrap()).unwrap().file, file);
    }
}

#[test]
fn names_are_tidy_and_distinct_and_the_very_same_file_is_kept_once() {
    let (mut library, shelf) = (Library::default(), Memory::default());
    for (seed, name) in [(1, "b"), (2, "b"), (3, " \n"), (4, "Wader"), (5, "A"), (5, "A")] {
        add(&mut library, &shelf, file(name, seed));
    }
    assert_eq!(names(&library), ["A", "b", "b 2", "Protozoan", "Wader 2"]);
    assert_eq!(names(&load(&shelf)), names(&library));
    assert_eq!(library.save(&shelf, file(&"x".repeat(999), 6), None).file.name.len(), LONGEST_NAME);
    assert_eq!(["../Big Ünë #3", "/"].map(|it| file_name(&file(it, 1))), ["big-ünë-3.ron", "genome.ron"]);
}

#[test]
fn a_replaced_genome_goes_only_once_its_successor_is_kept() {
    let (mut library, mut shelf) = (Library::default(), Memory::default());
    let key = add(&mut library, &shelf, file("Mine", 1));
    assert_eq!(library.save(&shelf, file("Mine", 2), Some((&key, &file("Mine", 1)))).file, file("Mine", 2));
    assert_eq!((&library.removed[..], shelf.texts.borrow().len()), (&[file("Mine", 1)][..], 1));

    shelf.full = true;
    assert!(library.save(&shelf, file("New", 3), Some((&key, &file("Mine", 2)))).refusal.is_some());
    assert_eq!((names(&library), names(&load(&shelf))), (vec!["Mine", "New"], vec!["Mine"]));
    library.remove(&shelf, &key).unwrap();
    assert_eq!((names(&library), shelf.texts.borrow().len()), (vec!["New"], 0));
}

#[test]
fn an_edit_that_equals_another_entry_leaves_that_entry_as_it_is() {
    let (mut library, shelf) = (Library::default(), Memory::default());
    let [key, _] = [("A", 1), ("B", 2)].map(|(name, seed)| add(&mut library, &shelf, file(name, seed)));
    library.save(&shelf, file("A", 2), Some((&key, &file("A", 1))));
    add(&mut library, &shelf, file("C", 2));
    let kept = Vec::from_iter(load(&shelf).own().map(|entry| entry.file.clone()));
    assert_eq!(kept, ["A", "B", "C"].map(|name| file(name, 2)));
}

#[test]
fn two_windows_on_one_shelf_agree_and_neither_takes_away_what_it_has_not_seen() {
    let (mut windows, shelf, mut state) = ([(); 2].map(|()| Library::default()), Memory::default(), 1_u64);
    let mut draw = |choices: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % choices
    };
    let files = |library: &Library| Vec::from_iter(library.own().map(|it| (it.key.clone(), it.file.clone())));
    let mut stale = 0;
    for _ in 0..80 {
        let (window, before) = (&mut windows[draw(2)], files(&load(&shelf)));
        let seen = files(window);
        let opened = seen.get(draw(seen.len() + 1));
        let old = opened.map(|(key, file)| (key.as_deref().unwrap(), file));
        window.save(&shelf, file(["a", "b", "c"][draw(3)], draw(4) as u64), old);
        let after = files(&load(&shelf));
        assert!(before.iter().all(|entry| after.contains(entry) || Some(entry) == opened));
        assert_eq!(files(window), after);
        stale += usize::from(opened.is_some_and(|entry| !before.contains(entry)));
    }
    assert!(stale > 0);
}

#[test]
fn a_library_of_the_first_release_opens_whole() {
    let shelf = Memory::default();
    let stored = ["creatures", "protozoa", "things"].map(|kind| {
        let path = format!("{}/../../tests/golden/v1/genomes/{kind}.ron", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let file = GenomeFile::read("", text.as_bytes()).unwrap();
        shelf.keep(&format!("genome/{:016x}.ron", file.genome.hash()), &text).unwrap();
        file
    });
    let (before, mut library) = (shelf.texts.borrow().clone(), load(&shelf));
    for file in stored {
        assert_eq!(library.find(&file.genome).unwrap().file, file);
        add(&mut library, &shelf, GenomeFile::new("Its twin", file.genome));
    }
    assert!(
        before.iter().all(|(key, text)| shelf.texts.borrow()[key] == *text) && names(&library).len() == 6
    );
}

#[test]
fn a_damaged_text_on_the_shelf_is_reported_with_its_field_and_left_there() {
    let (shelf, key) = (Memory::default(), format!("genome/{:016x}.ron", file("x", 1).genome.hash()));
    let damaged = file("x", 1).to_ron().replace("ideal_ph: 5", "ideal_ph: 55");
    shelf.keep(&key, &damaged).unwrap();
    let mut library = load(&shelf);
    assert!(
        library.faults[&key].starts_with(&format!("{key}: `traits.ideal_ph`: 55")),
        "{:?}",
        library.faults
    );
    add(&mut library, &shelf, file("x", 1));
    assert_eq!((names(&library), &shelf.texts.borrow()[&key]), (vec!["x"], &damaged));
}

#[test]
fn a_genome_that_a_world_refuses_can_be_adapted_to_it() {
    let (mut settings, file) = (Settings::default(), file("x", 1));
    settings.protozoa.traits.min_ideal_ph = 7.0;
    assert_eq!(file.genome.check(&settings).unwrap_err().key.unwrap(), "traits.ideal_ph");
    let mut draft = Draft::of(&file.genome.adapted(&settings).unwrap(), &settings);
    assert_eq!(draft.number_mut("ideal_ph").unwrap().value, 7.0);
}

#[test]
fn there_are_specimens_of_every_kind_and_each_has_a_portrait() {
    let entries = Library::default().entries;
    assert_eq!(entries.len(), 6);
    assert!(Kind::ALL.iter().all(|&kind| entries.iter().any(|entry| entry.file.genome.kind() == kind)));
    for entry in entries {
        let likeness = Likeness::of(&entry.file.genome, &Settings::default(), Palette::default());
        assert!(!matches!(likeness, Likeness::Sprite(None)), "{}", entry.file.name);
    }
}

#[test]
fn every_specimen_is_within_the_limits_of_the_preset_that_it_evolved_in() {
    for Entry { file, .. } in Library::default().entries {
        let preset = file.about.split([' ', ',']).skip_while(|word| *word != "preset").nth(1).unwrap();
        let path = format!("{}/../../settings/{preset}.ron", env!("CARGO_MANIFEST_DIR"));
        let loader = Loader::file(&[], preset, &std::fs::read(path).unwrap());
        file.genome.check(&loader.and_then(Loader::finish).unwrap().settings).expect(&file.name);
    }
}
