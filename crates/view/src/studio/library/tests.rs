use std::{cell::RefCell, collections::BTreeMap};

use tidepool_art::Palette;
use tidepool_sim::{Cycle, Kind, OrganismId, Settings, Simulation, settings::Loader};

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

    fn texts(&self, prefix: &str) -> Vec<(String, String)> {
        self.texts.borrow().clone().into_iter().filter(|(name, _)| name.starts_with(prefix)).collect()
    }
}

fn file(name: &str, seed: u64) -> GenomeFile {
    GenomeFile::new(name, Genome::random(Kind::Protozoa, &Settings::default(), seed))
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
        Library::load(&shelf).add(&shelf, file.clone()).unwrap();
        assert_eq!(Library::load(&shelf).find(&player.world().genome(id).unwrap()).unwrap().file, file);
    }
}

#[test]
fn names_are_tidy_and_distinct_and_a_genome_is_kept_once() {
    let shelf = Memory::default();
    let mut library = Library::load(&shelf);
    for (seed, name) in [(1, "b"), (2, "b"), (3, " \n"), (4, "Wader"), (5, "old"), (5, "A")] {
        library.add(&shelf, file(name, seed)).unwrap();
    }
    assert_eq!(names(&library), ["A", "b", "b 2", "Protozoan", "Wader 2"]);
    assert_eq!(names(&Library::load(&shelf)), names(&library));
    assert_eq!(library.add(&shelf, file(&"x".repeat(999), 6)).unwrap().len(), LONGEST_NAME);
    assert_eq!(["../Big Ünë #3", "/"].map(|it| file_name(&file(it, 1))), ["big-ünë-3.ron", "genome.ron"]);
}

#[test]
fn a_replaced_genome_goes_only_once_its_successor_is_kept() {
    let mut shelf = Memory::default();
    let mut library = Library::load(&shelf);
    library.add(&shelf, file("Mine", 1)).unwrap();
    assert_eq!(library.replace(&shelf, file("Mine", 2), &file("", 1).genome).unwrap(), "Mine");
    assert!(library.find(&file("", 1).genome).is_none() && shelf.texts.borrow().len() == 1);

    shelf.full = true;
    assert!(library.replace(&shelf, file("New", 3), &file("", 2).genome).is_err());
    assert_eq!((names(&library), names(&Library::load(&shelf))), (vec!["Mine", "New"], vec!["Mine"]));
    let key = library.entries[0].key.clone().unwrap();
    library.remove(&shelf, &key).unwrap();
    assert_eq!((names(&library), shelf.texts.borrow().len()), (vec!["New"], 0));
}

#[test]
fn a_damaged_text_on_the_shelf_is_reported_with_its_field_and_left_there() {
    let shelf = Memory::default();
    shelf.keep("genome/x.ron", &file("x", 1).to_ron().replace("ideal_ph: 5", "ideal_ph: 55")).unwrap();
    let library = Library::load(&shelf);
    assert!(library.faults[0].starts_with("genome/x.ron: `traits.ideal_ph`: 55"), "{:?}", library.faults);
    assert_eq!((names(&library).len(), shelf.texts.borrow().len()), (0, 1));
}

#[test]
fn a_genome_that_a_world_refuses_can_be_adapted_to_it() {
    let (mut settings, file) = (Settings::default(), file("x", 1));
    settings.protozoa.traits.min_ideal_ph = 7.0;
    assert_eq!(file.genome.check(&settings).unwrap_err().key.unwrap(), "traits.ideal_ph");
    let mut draft = file.genome.adapted(&settings).unwrap().draft(&settings);
    assert_eq!(draft.number_mut("ideal_ph").unwrap().value, 7.0);
}

#[test]
fn there_are_specimens_of_every_kind_and_each_has_a_portrait() {
    let entries = Library::load(&Memory::default()).entries;
    assert_eq!(entries.len(), SPECIMENS.len());
    assert!(Kind::ALL.iter().all(|&kind| entries.iter().any(|entry| entry.file.genome.kind() == kind)));
    for entry in entries {
        let likeness = Likeness::of(&entry.file.genome, &Settings::default(), Palette::default());
        assert!(!matches!(likeness, Likeness::Sprite(None)), "{}", entry.file.name);
    }
}

#[test]
fn every_specimen_evolves_again_where_it_says_that_it_did() {
    let mut runs: BTreeMap<(String, u64), Simulation> = BTreeMap::new();
    for Entry { file, .. } in Library::load(&Memory::default()).entries {
        let words: Vec<&str> = file.about.split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
        let [.., "preset", preset, "seed", seed, "cycle", cycle, "id", id] = words[..] else {
            panic!("{}", file.about)
        };
        let [seed, cycle, id] = [seed, cycle, id].map(|number| number.parse().unwrap());
        let world = runs.entry((preset.into(), seed)).or_insert_with(|| {
            let path = format!("{}/../../settings/{preset}.ron", env!("CARGO_MANIFEST_DIR"));
            let loader = Loader::file(&[], preset, &std::fs::read(path).unwrap());
            Simulation::new(&loader.and_then(Loader::finish).unwrap().settings, seed).unwrap()
        });
        world.run_to(Cycle(cycle));
        assert_eq!(world.genome(OrganismId(id)), Some(file.genome), "{}", file.name);
        assert!(world.profile(OrganismId(id)).unwrap().identity.generation >= 5, "{}", file.name);
    }
}
