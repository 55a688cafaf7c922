use tidepool_sim::{
    Kind,
    genome::{Draft, Genome, GenomeFile},
};

use super::{tree::Graft, *};
use crate::undo::Step;

fn editor(kind: Kind, seed: u64) -> Editor {
    let mut file = GenomeFile::new("Source", Genome::random(kind, &Settings::default(), seed));
    file.about = "Evolved.".into();
    Editor::new(Work::on(file, None))
}

fn values(editor: &Editor) -> Vec<f64> {
    Draft::of(editor.work.genome(), &Settings::default())
        .numbers()
        .iter()
        .map(|number| number.value)
        .collect()
}

#[test]
fn any_changes_leave_a_genome_that_lives_here_and_loads_again_and_can_be_undone_and_redone() {
    let settings = &Settings::default();
    for (&kind, seed) in Kind::ALL.iter().flat_map(|kind| (1..4).map(move |seed| (kind, seed))) {
        let (mut editor, mut state) = (editor(kind, seed), seed);
        let mut draw = |choices: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) as usize % choices
        };
        for _ in 0..40 {
            let draft = Draft::of(editor.work.genome(), settings);
            let (words, node) = (draft.words(), draw(draft.tree().len()));
            let words = [words.conditions, words.actions].concat();
            let graft = [Graft::Word(words[draw(words.len())]), Graft::Swap, Graft::Keep(draw(2) == 0)];
            editor.change(settings, |draft| graft[draw(5).saturating_sub(2)].make(node, draft));
            editor.set_number(settings, draw(draft.numbers().len()), [-1e9, 0.3, 0.77, 40.5, 1e9][draw(5)]);
            editor.work.let_go();
            let file = editor.work.file();
            file.genome.check(settings).unwrap();
            assert_eq!(GenomeFile::read("", file.to_ron().as_bytes()).unwrap(), file);
        }
        let edited = editor.work.file();
        assert_eq!(edited.about, "Edited from Source (Evolved.)");
        (0..40).for_each(|_| editor.work.take(Step::Undo));
        assert_eq!(editor.work.file(), editor.work.source);
        (0..40).for_each(|_| editor.work.take(Step::Redo));
        editor.work.revert();
        editor.work.take(Step::Undo);
        assert_eq!(editor.work.file(), edited);
    }
}

#[test]
fn a_whole_drag_is_one_undo_and_moves_the_traits_that_depend_on_it() {
    let mut editor = editor(Kind::Protozoa, 1);
    [9.0, 3.0, 0.01].into_iter().for_each(|size| editor.set_number(&Settings::default(), 0, size));
    assert_eq!(values(&editor)[..2], [0.01, 0.005]);
    editor.work.take(Step::Undo);
    assert!(!editor.work.is_edited());
}

#[test]
fn a_tree_at_its_limit_refuses_to_grow_and_says_why() {
    let (mut editor, settings) = (editor(Kind::Protozoa, 1), &Settings::default());
    let nodes = |editor: &Editor| Draft::of(editor.work.genome(), settings).tree().len();
    for _ in 0..20 {
        let last = nodes(&editor) - 1;
        editor.change(settings, |draft| Graft::Word("If Food Ahead").make(last, draft));
    }
    assert_eq!(nodes(&editor), 31);
    assert_eq!(editor.remark(settings).unwrap(), "That cannot be done: the tree may have 32 nodes at most.");
}

#[test]
fn a_world_with_tighter_limits_changes_only_the_gene_that_the_player_does() {
    let (mut editor, wide, mut tight) = (editor(Kind::Protozoa, 1), Settings::default(), Settings::default());
    editor.set_number(&wide, 0, 60.0);
    editor.change(&wide, |draft| Graft::Word("If Food Ahead").make(draft.tree().len() - 1, draft));
    (tight.protozoa.traits.max_max_size, tight.protozoa.tree.max_nodes) = (20.0, 1);
    assert!(editor.remark(&tight).unwrap().contains("`traits.max_size`"));

    let (mut expected, tree) = (values(&editor), Draft::of(editor.work.genome(), &wide).tree());
    let hue = expected.len() - 3;
    editor.set_number(&tight, hue, 123.0);
    expected[hue] = 123.0;
    assert_eq!((values(&editor), Draft::of(editor.work.genome(), &wide).tree()), (expected, tree));
}

#[test]
fn a_new_name_is_unsaved_work_and_so_is_what_undo_brings_back_after_a_save() {
    let mut editor = editor(Kind::Things, 1);
    editor.work.name = "Renamed".into();
    assert!(editor.work.is_unsaved());
    editor.set_number(&Settings::default(), 1, 2.0);
    editor.work.mark_saved(editor.work.file(), "key".into());
    assert!(!editor.work.is_unsaved());
    editor.work.take(Step::Undo);
    assert!(editor.work.is_unsaved());
}

#[test]
fn a_net_can_lose_every_link_and_gain_any_but_one_that_it_has() {
    use tidepool_sim::{organism::NetLink, settings::BrainKind};

    let mut settings = Settings::default();
    settings.creatures.brain = BrainKind::Net;
    let file = GenomeFile::new("Net", Genome::random(Kind::Creatures, &settings, 1));
    let mut editor = Editor::new(Work::on(file, None));
    let mut rewire = |rewiring: net::Rewiring| {
        editor.change(&settings, |draft| {
            rewiring.make(draft.net.as_mut().unwrap());
            Ok(())
        });
        (Draft::of(editor.work.genome(), &settings).net.unwrap(), editor.remark(&settings))
    };
    while !rewire(net::Rewiring::Remove(0)).0.is_empty() {}
    let link = |weight| NetLink::new("Hungry", "Neuron 2", weight);
    assert_eq!(rewire(net::Rewiring::Add(link(1.0))), (vec![link(1.0)], None));
    assert_eq!(rewire(net::Rewiring::Weigh(0, -3.0)), (vec![link(-3.0)], None));
    assert!(rewire(net::Rewiring::Add(link(1.0))).1.unwrap().contains("already"));
}
