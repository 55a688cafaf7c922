//! Settings and genomes.

use std::{fs, path::Path};

use tidepool::{Cycle, GenomeFile, Recording};
use tidepool_sim::{Internal, genome::Draft};

use crate::{WORLD, driver::Window, files::drop_file, old_organism, straight};

/// Types into the box that is on the same line as `label`, at the right of its window.
fn type_beside(window: &mut Window, label: &str, text: &str) {
    let (_, label) = window.wait_for_label(label);
    window.click(window.number_box_beside(label));
    window.input(&format!("type {text}"));
    window.wait_for_label(text);
    window.key("Return");
}

fn wait_until_saved(window: &mut Window, path: &Path) {
    window.wait_for_label(&format!("Saved {}", path.display()));
}

fn read_genome(path: &Path) -> GenomeFile {
    GenomeFile::read("", &fs::read(path).unwrap()).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_setting_is_changed_and_a_genome_is_saved_edited_and_placed() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let mut window = Window::open_coarse(folder.path(), &format!("{WORLD} --cycles 120 --no-record"));
    let world = straight(120);

    window.press(&["Sandbox", "Settings"]);
    type_beside(&mut window, "Mutation scale", "2.5");
    window.wait_for_label("Go back to 1.0");
    window.press(&["Save as a file"]);
    wait_until_saved(&mut window, &file("seed-1-settings.ron"));
    window.press(&["OK"]);
    assert!(fs::read_to_string(file("seed-1-settings.ron")).unwrap().contains("mutation_scale: 2.5"));
    window.press(&["Done"]);

    let (id, place) = old_organism(&world);
    window.click(window.on_screen(place));
    window.press(&["Save genome"]);
    window.wait_for_label(&format!("Kept “Protozoan {id}”"));
    let mut kept = fs::read_dir(file("tidepool")).unwrap().map(|entry| entry.unwrap().path());
    let kept = kept.find(|path| path.to_string_lossy().ends_with(".ron")).unwrap();
    assert_eq!(Some(read_genome(&kept).genome), world.genome(id));

    window.press(&["Edit genome"]);
    type_beside(&mut window, "Ideal pH", "5.25");
    window.wait_for_label("A Protozoan, edited");
    window.press(&["Export file"]);
    wait_until_saved(&mut window, &file(&format!("protozoan-{id}.ron")));
    window.press(&["OK"]);
    let edited = read_genome(&file(&format!("protozoan-{id}.ron"))).genome;
    assert_eq!(Draft::of(&edited, world.settings()).number_mut("ideal_ph").unwrap().value, 5.25);
    window.press(&["Place it"]);
    window.wait_for_label("Erase");
    let unplaced = window.status["hash"].clone();
    window.click(window.on_screen([70.5, 30.5]));
    window.wait_for("the newcomers, while paused", |status| status["hash"] != unplaced);
    window.key("Right");
    window.wait_for("a step", |status| status["cycle"] == 121);
    window.press(&["Save timeline"]);
    wait_until_saved(&mut window, &file("seed-1-original.pzr"));
    let mut recording = Recording::open(fs::File::open(file("seed-1-original.pzr")).unwrap()).unwrap();
    let (after, mut placed) = (recording.world_at(Cycle(121)).unwrap(), 0);
    after.each_organism(|it| placed += usize::from(after.genome(it.id).as_ref() == Some(&edited)));
    assert_eq!((placed, after.settings().mutation_scale), (5, 2.5));
    window.interrupt();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dropped_genome_joins_the_library_for_good_and_a_faulty_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let world = straight(20);
    let text = GenomeFile::new("Visitor", world.genome(old_organism(&world).0).unwrap()).to_ron();
    fs::write(file("good.ron"), &text).unwrap();
    fs::write(file("bad.ron"), text.replace("ideal_ph: 5", "ideal_ph: 95")).unwrap();

    let flags = format!("{WORLD} --cycles 20 --checkpoint run.pzr");
    let mut window = Window::open_coarse(folder.path(), &flags);
    drop_file(&window, &file("bad.ron"));
    window.wait_for_label("Cannot open bad.ron: `traits.ideal_ph`: 95.0 is out of range");
    drop_file(&window, &file("good.ron"));
    window.wait_for_label("Kept “Visitor”");
    assert_eq!(window.close().0, Some(0));
    let mut recording = Recording::open(fs::File::open(file("run.pzr")).unwrap()).unwrap();
    assert_eq!(recording.world_at(recording.last_cycle()).unwrap().hash(), world.hash());

    let mut window = Window::open_coarse(folder.path(), &format!("{WORLD} --cycles 20 --no-record"));
    window.press(&["Sandbox", "Genome library"]);
    window.wait_for_label("Visitor");
    assert_eq!(window.close().0, Some(0));
}
