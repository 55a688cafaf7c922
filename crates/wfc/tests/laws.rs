use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tidepool_wfc::Face::{East, North, South, West};
use tidepool_wfc::{Bounds, Collapse, Error, Face, Faces, Luck, Piece, Placed, Rule, Rules, Spot, entropy};

const ROOMY: Bounds = Bounds { radius: 6, max_parts: 60 };
/// In [`two_parts`], A is open on every face and B only to the north.
const A: usize = 1;
const B: usize = 2;

fn two_parts(root: Faces) -> Rules {
    Rules::new(&[root, Faces::ALL, Faces::of(&[North])], 0).unwrap()
}

fn piece(part: usize, facing: Face) -> Piece {
    Piece { part, facing }
}

/// SplitMix64, started from the seed and the cell.
fn luck(seed: u64) -> impl Luck {
    let mix = |state: u64| {
        let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^ state >> 31
    };
    move |spot: Spot, words: &mut [u32]| {
        let mut state = mix(mix(seed) ^ ((spot.x as u16 as u64) << 16 | spot.y as u16 as u64));
        for word in words {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            *word = mix(state) as u32;
        }
    }
}

fn weigh(rules: &Rules, weight: impl Fn(Rule) -> f32) -> Vec<f32> {
    rules.iter().map(weight).collect()
}

fn grow(rules: &Rules, weights: &[f32], bounds: Bounds, seed: u64) -> Vec<Placed> {
    Collapse::new(rules, weights, bounds, luck(seed)).unwrap().finish()
}

#[test]
fn a_to_b_is_the_north_column() {
    let matrix = two_parts(Faces::ALL).matrix(piece(A, North), piece(B, North));
    assert_eq!(matrix, [[true, false, false, false]; 4]);
}

#[test]
fn b_facing_north_to_a_is_the_north_row() {
    let matrix = two_parts(Faces::ALL).matrix(piece(B, North), piece(A, North));
    assert_eq!(matrix, [[true; 4], [false; 4], [false; 4], [false; 4]]);
}

#[test]
fn b_facing_east_to_a_is_the_east_row() {
    let matrix = two_parts(Faces::ALL).matrix(piece(B, East), piece(A, North));
    assert_eq!(matrix, [[false; 4], [true; 4], [false; 4], [false; 4]]);
}

#[test]
fn each_rule_is_stored_once() {
    let rules = two_parts(Faces::ALL);
    // Nine open faces, each joined to one of the five that are not the root's, or to void.
    assert_eq!(rules.count(), 9 * 6);
    let indices: Vec<_> = rules.iter().map(|rule| rules.index(rule).unwrap()).collect();
    assert_eq!(indices, (0..rules.count()).collect::<Vec<_>>());
}

#[test]
fn a_part_is_turned_so_that_the_faces_meet() {
    let rules = two_parts(Faces::ALL);
    let only_b = weigh(&rules, |rule| f32::from(rule.joins.is_some_and(|it| it.part == B)));
    let shape = grow(&rules, &only_b, ROOMY, 1);
    assert_eq!(shape.len(), 5);
    for side in Face::ALL {
        let spot = Spot::ORIGIN.beside(side);
        assert!(shape.contains(&Placed { spot, piece: piece(B, side.opposite()) }));
    }
}

#[test]
fn entropy_is_in_bits() {
    assert_eq!(entropy([3.0].into_iter()), 0.0);
    assert_eq!(entropy([0.0, 0.0].into_iter()), 0.0);
    assert_eq!(entropy([5.0, 5.0, 0.0].into_iter()), 1.0);
    assert_eq!(entropy([2.0, 1.0, 1.0].into_iter()), 1.5);
}

#[test]
fn zero_weights_leave_the_root_alone() {
    let rules = two_parts(Faces::ALL);
    assert_eq!(grow(&rules, &weigh(&rules, |_| 0.0), ROOMY, 1).len(), 1);
}

#[test]
fn draw_frequencies_match_the_weights() {
    let rules = two_parts(Faces::of(&[North]));
    let mut weights = vec![0.0; rules.count()];
    weights[..6].copy_from_slice(&[1.0, 2.0, 0.0, 4.0, 8.0, 5.0]);
    let options = [
        Some(piece(A, South)),
        Some(piece(A, East)),
        Some(piece(A, North)),
        Some(piece(A, West)),
        Some(piece(B, South)),
        None,
    ];
    let draws = 40_000;
    let mut counts = [0.0; 6];
    for seed in 0..draws {
        let step = Collapse::new(&rules, &weights, ROOMY, luck(seed)).unwrap().next().unwrap();
        counts[options.iter().position(|&option| option == step.chosen).unwrap()] += 1.0;
    }
    for (count, weight) in counts.into_iter().zip(weights) {
        let expected = draws as f32 * weight / 20.0;
        assert!((count - expected).abs() <= 4.0 * expected.sqrt(), "{count} for {expected}");
    }
}

#[test]
fn ties_fall_evenly_on_every_side() {
    let rules = two_parts(Faces::ALL);
    let weights = weigh(&rules, |rule| rule.joins.map_or(0.7, |it| 0.1 + it.face.index() as f32));
    let mut firsts = BTreeMap::new();
    for seed in 0..4_000 {
        let collapse = Collapse::new(&rules, &weights, ROOMY, luck(seed)).unwrap();
        *firsts.entry(collapse.upcoming().unwrap().spot()).or_insert(0) += 1;
    }
    assert_eq!(firsts.len(), 4);
    assert!(firsts.values().all(|count| (880..1_120).contains(count)), "{firsts:?}");
}

#[test]
fn raising_a_weight_only_moves_draws_to_that_option() {
    let rules = two_parts(Faces::of(&[North]));
    let even = weigh(&rules, |_| 1.0);
    let keen = weigh(&rules, |rule| if rule.joins.is_some_and(|it| it.part == B) { 2.0 } else { 1.0 });
    let first =
        |weights, seed| Collapse::new(&rules, weights, ROOMY, luck(seed)).unwrap().next().unwrap().chosen;
    let changed: Vec<_> = (0..1_000).filter(|&seed| first(&even, seed) != first(&keen, seed)).collect();
    assert!((80..160).contains(&changed.len()), "2/7 - 1/6 of them should change");
    assert!(changed.iter().all(|&seed| first(&keen, seed) == Some(piece(B, South))));
}

#[test]
fn bad_input_is_an_error() {
    assert_eq!(Rules::new(&[], 0).unwrap_err(), Error::NoSuchRoot { root: 0, parts: 0 });
    let rules = two_parts(Faces::ALL);
    let error = |weights: &[f32], bounds| Collapse::new(&rules, weights, bounds, luck(0)).err();
    assert_eq!(error(&[1.0], ROOMY), Some(Error::WeightCount { weights: 1, rules: 54 }));
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(matches!(error(&[bad; 54], ROOMY), Some(Error::BadWeight { rule: 0, .. })));
    }
    assert_eq!(error(&[1.0; 54], Bounds { radius: 1, max_parts: 0 }), Some(Error::NoRoomForRoot));
}

fn any_table() -> impl Strategy<Value = (Rules, Vec<f32>, Bounds, u64)> {
    let parts = prop::collection::vec(any::<[bool; 4]>().prop_map(Faces), 1..7);
    (parts, any::<prop::sample::Index>()).prop_flat_map(|(parts, root)| {
        let rules = Rules::new(&parts, root.index(parts.len())).unwrap();
        let weight = prop_oneof![8 => 0.0f32..4.0, 2 => Just(0.0), 1 => Just(f32::MAX), 1 => Just(1e-45)];
        let weights = prop::collection::vec(weight, rules.count());
        let bounds = (0u8..7, 1usize..80).prop_map(|(radius, max_parts)| Bounds { radius, max_parts });
        (Just(rules), weights, bounds, any::<u64>())
    })
}

/// The weight of an option worked out afresh from the parts around its cell.
fn weight_among(rules: &Rules, weights: &[f32], placed: &[Placed], spot: Spot, option: Option<Piece>) -> f64 {
    let is_open = |piece: Piece, side| rules.parts()[piece.part].turned(piece.facing).is_open(side);
    let factor = |side: Face| {
        let Some(base) = placed.iter().find(|it| it.spot == spot.beside(side)) else {
            return 1.0;
        };
        let open = is_open(base.piece, side.opposite());
        if option.is_some_and(|piece| is_open(piece, side) != open) {
            return 0.0;
        }
        let rule = Rule { base: base.piece.socket(side.opposite()), joins: option.map(|it| it.socket(side)) };
        if open { f64::from(weights[rules.index(rule).unwrap()]) } else { 1.0 }
    };
    Face::ALL.map(factor).iter().product()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn shapes_are_connected_bounded_and_matched((rules, weights, bounds, seed) in any_table()) {
        let shape = grow(&rules, &weights, bounds, seed);
        prop_assert!(shape.len() <= bounds.max_parts);
        prop_assert_eq!(shape.iter().filter(|it| it.piece.part == rules.root()).count(), 1);
        let mut earlier = BTreeMap::<Spot, Faces>::new();
        for Placed { spot, piece } in shape {
            let faces = rules.parts()[piece.part].turned(piece.facing);
            let mut joined = earlier.is_empty();
            for side in Face::ALL {
                if let Some(other) = earlier.get(&spot.beside(side)) {
                    prop_assert_eq!(faces.is_open(side), other.is_open(side.opposite()));
                    joined |= faces.is_open(side);
                }
            }
            prop_assert!(joined && spot.is_within(bounds.radius));
            prop_assert!(earlier.insert(spot, faces).is_none());
        }
    }

    #[test]
    fn the_lowest_entropy_goes_first_and_stepping_equals_finishing((rules, weights, bounds, seed) in any_table()) {
        let mut collapse = Collapse::new(&rules, &weights, bounds, luck(seed)).unwrap();
        let mut decided = BTreeSet::new();
        while let Some(least) = collapse.frontier().iter().map(|wave| wave.entropy()).reduce(f64::min) {
            let step = collapse.next().unwrap();
            prop_assert!(step.wave.entropy() <= least + 1e-9);
            prop_assert!(step.wave.options().any(|(option, _)| option == step.chosen));
            prop_assert!(decided.insert(step.wave.spot()));
        }
        prop_assert_eq!(collapse.placed(), grow(&rules, &weights, bounds, seed));
    }

    #[test]
    fn an_options_weight_is_the_product_of_its_rules((rules, weights, bounds, seed) in any_table()) {
        let parts = (0..rules.parts().len()).filter(|&part| part != rules.root());
        let all: Vec<_> = parts.flat_map(|part| Face::ALL.map(|facing| Some(piece(part, facing)))).chain([None]).collect();
        let mut collapse = Collapse::new(&rules, &weights, bounds, luck(seed)).unwrap();
        while let Some(wave) = collapse.upcoming().filter(|_| collapse.placed().len() < bounds.max_parts) {
            let weight = |option| weight_among(&rules, &weights, collapse.placed(), wave.spot(), option);
            let total: f64 = all.iter().map(|&option| weight(option)).sum();
            for &option in &all {
                let chance = wave.options().find(|it| it.0 == option).map_or(0.0, |it| it.1);
                let expected = if total > 0.0 { weight(option) / total } else { f64::from(option.is_none()) };
                prop_assert!((chance - expected).abs() < 1e-12, "{chance} for {expected}");
            }
            collapse.next();
        }
    }
}
