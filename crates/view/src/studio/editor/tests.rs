use tidepool_sim::Kind;

use super::{tree::Graft, *};

fn editor(kind: Kind, seed: u64) -> Editor {
    let settings = Settings::default();
    let mut file = GenomeFile::new("Source", Genome::random(kind, &settings, seed));
    file.about = "Evolved.".into();
    Editor::new(file, &settings)
}

fn value(editor: &Editor, key: &str) -> f64 {
    editor.file().genome.draft(&editor.settings).number_mut(key).unwrap().value
}

#[test]
fn any_changes_leave_a_genome_that_lives_here_and_loads_again_and_undo_takes_all_back() {
    for (&kind, seed) in Kind::ALL.iter().flat_map(|kind| (1..4).map(move |seed| (kind, seed))) {
        let (mut editor, mut state) = (editor(kind, seed), seed);
        let mut draw = |choices: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % choices
        };
        for _ in 0..40 {
            let draft = editor.work.draft.clone();
            let (words, node) = (draft.words(), draw(draft.tree().len()));
            let words = [words.conditions, words.actions].concat();
            let graft = [Graft::Word(words[draw(words.len())]), Graft::Swap, Graft::Keep(draw(2) == 0)];
            editor.change(|draft| graft[draw(5).saturating_sub(2)].make(node, draft));
            editor.set_number(draw(draft.numbers().len()), [-1e9, 0.3, 0.77, 40.5, 1e9][draw(5)]);
            editor.let_go();
            let file = editor.file();
            file.genome.check(&editor.settings).unwrap();
            assert_eq!(GenomeFile::read("", file.to_ron().as_bytes()).unwrap(), file);
        }
        assert_eq!(editor.file().about, "Edited from Source.");
        (0..40).for_each(|_| editor.undo());
        assert_eq!(editor.file(), editor.work.source);
    }
}

#[test]
fn a_whole_drag_is_one_undo_and_moves_the_traits_that_depend_on_it() {
    let mut editor = editor(Kind::Protozoa, 1);
    [9.0, 3.0, 0.01].into_iter().for_each(|size| editor.set_number(0, size));
    assert_eq!((value(&editor, "max_size"), value(&editor, "spawn_health")), (0.01, 0.005));
    editor.undo();
    assert!(!editor.is_edited());
}

#[test]
fn a_tree_at_its_limit_refuses_to_grow_and_says_why() {
    let mut editor = editor(Kind::Protozoa, 1);
    for _ in 0..20 {
        let last = editor.work.draft.tree().len() - 1;
        editor.change(|draft| Graft::Word("If Food Ahead").make(last, draft));
    }
    assert_eq!(editor.work.draft.tree().len(), 31);
    assert_eq!(editor.remark.unwrap(), "That cannot be done: the tree may have 32 nodes at most.");
}

#[test]
fn taking_up_another_genome_loses_no_work() {
    let mut editor = editor(Kind::Things, 1);
    editor.set_number(1, 2.0);
    editor.turn_to(self::editor(Kind::Creatures, 1).file(), &Settings::default());
    assert_eq!(editor.file().genome.kind(), Kind::Creatures);
    editor.undo();
    assert_eq!(value(&editor, "speed_factor"), 2.0);
}

#[test]
fn a_genome_that_this_world_refuses_is_adapted_with_a_remark_that_names_the_field() {
    let (mut editor, mut settings) = (editor(Kind::Protozoa, 1), Settings::default());
    settings.protozoa.traits.min_ideal_ph = 7.0;
    editor.adapt(&settings);
    assert_eq!(value(&editor, "ideal_ph"), 7.0);
    assert!(editor.remark.unwrap().contains("`traits.ideal_ph`"));
}

#[test]
fn work_that_was_set_aside_is_unsaved_until_it_is_safely_kept() {
    let mut editor = editor(Kind::Things, 1);
    for speed in [3.0, 2.0] {
        editor.set_number(1, speed);
        editor.let_go();
    }
    let (edited, mut kept) = (editor.file(), Vec::new());
    editor.turn_to(self::editor(Kind::Creatures, 1).file(), &Settings::default());
    editor.save_all(|_| false);
    assert_eq!(editor.unsaved().count(), 1);
    editor.save_all(|file| {
        kept.push(file);
        true
    });
    assert_eq!((kept, editor.unsaved().count()), (vec![edited], 0));
}
