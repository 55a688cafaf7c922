//! The eye, and what a tree can ask.

use super::*;
use crate::{Internal, world::Grid};

/// The map with `o` on every cell that a Thing on its middle sees.
fn view(map: &[&'static str], heading: Heading, depth: u32) -> Vec<String> {
    let world = scene(map, []).build().0.world;
    let (size, middle) = (map.len() as u16, map.len() as u16 / 2 + 1);
    let gaze = crate::world::geometry::Gaze { cell: Cell { x: middle, y: middle }, heading, depth, side: 1 };
    let symbol = |target: Cell| {
        if world.resource::<Grid>().spot(gaze, |_| true, |cell| cell == target).is_some() { 'o' } else { '.' }
    };
    (1..=size).rev().map(|y| (1..=size).map(|x| symbol(Cell { x, y })).collect()).collect()
}

#[test]
fn the_eye_sees_a_ninety_degree_cone() {
    let open = ["....."; 5];
    assert_eq!(view(&open, Heading::North, 1), [".....", ".ooo.", ".....", ".....", "....."]);
    assert_eq!(view(&open, Heading::North, 2), ["ooooo", ".ooo.", ".....", ".....", "....."]);
    assert_eq!(view(&open, Heading::SouthEast, 1), [".....", ".....", "...o.", "..oo.", "....."]);
    assert_eq!(view(&open, Heading::SouthEast, 2), [".....", ".....", "...oo", "..ooo", "..ooo"]);
}

#[test]
fn walls_block_the_view() {
    let map = [".....", "..#..", ".....", ".....", "....."];
    assert_eq!(view(&map, Heading::North, 2), ["oo.oo", ".o.o.", ".....", ".....", "....."]);
}

#[test]
fn a_hungry_thing_turns_toward_stuff_in_its_cone_and_steps_onto_it() {
    let stage = scene(&[".*", "1.", ".."], [hungry()]).step();
    assert_eq!((stage.map().concat(), stage.heading(1)), (".1....".into(), Heading::NorthEast));
    assert_eq!(scene(&["..", "1.", ".*"], [hungry()]).step().heading(1), Heading::SouthEast);
}

#[test]
fn stuff_straight_ahead_comes_first() {
    assert_eq!(scene(&[".*", "1*", ".*"], [hungry()]).step().map(), ["..", ".1", ".."]);
}

#[test]
fn stuff_does_not_turn_a_thing_that_is_sated_or_cannot_see_eat_or_reach_it() {
    for scene in [
        scene(&[".*", "1."], [thing()]),
        scene(&["*.", "1."], [hungry()]),
        scene(&[".*", "1."], [hungry().with(Factor::Stuff, 0.5)]),
        scene(&[".2", "1."], [hungry(), resting().on('*')]),
    ] {
        let stage = scene.step();
        assert_eq!((stage.map()[1].as_str(), stage.heading(1)), (".1", Heading::East));
    }
}

#[test]
fn longer_sight_finds_stuff_further_off() {
    let heading =
        |sight| scene(&["..*", "1.."], [hungry()]).set(|s| s.things.sight = sight).step().heading(1);
    assert_eq!([heading(1), heading(2)], [Heading::East, Heading::NorthEast]);
}

#[test]
fn a_hungry_hunter_turns_toward_prey_and_eats_it_if_it_stays() {
    let stage = scene(&[".2", "1."], [hunter().with(Factor::Hunger, 1.0), resting()]).step();
    assert_eq!((stage.map().concat(), stage.heading(1)), (".21.".into(), Heading::NorthEast));
    assert_eq!(stage.step().deaths(), [(2, DeathCause::Eaten)]);
}

/// What Thing 1 answers.
fn answer(condition: Sense, map: &[&'static str], asker: Spec, seed: u64) -> bool {
    let asker = asker.tree(Tree::ask(condition, Tree::act(Action::Rest), Tree::act(Action::Spin)));
    let others = map.concat().matches('2').map(|_| resting()).collect::<Vec<_>>();
    scene(map, [asker].into_iter().chain(others)).seed(seed).step().deed(1) == Deed::Act(Action::Rest)
}

#[test]
fn conditions_that_only_evolved_trees_ask_are_true_when_they_should_be() {
    for (condition, map, on) in [
        (Sense::ThingAhead, "12", '.'),
        (Sense::OnWetGack, "1.", '~'),
        (Sense::OnDryGack, "1.", ':'),
        (Sense::BadGackAhead, "1!", '.'),
    ] {
        assert!(answer(condition, &[map], thing().on(on), 1), "{condition:?}");
        assert!(!answer(condition, &["2!1~"], thing(), 1), "{condition:?}");
    }
    let heads = (0..40).filter(|&seed| answer(Sense::CoinLandsHeads, &["1"], thing(), seed)).count();
    assert!((12..=28).contains(&heads), "{heads}");
}

#[test]
fn the_inspector_marks_the_path_that_the_tree_took() {
    let tree = scene(&["1"], [hungry().on('*')]).step().0.profile(OrganismId(1)).unwrap().tree;
    let used: Vec<&str> = tree.iter().filter(|line| line.used).map(|line| line.label).collect();
    assert_eq!(used, ["If Prey Ahead", "If Hungry", "If Stuff Here", "Graze"]);
}
