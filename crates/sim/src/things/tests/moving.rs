//! Moving, spinning and Gack underfoot.

use super::*;
use crate::identity::Career;

/// The cells that Thing 1 has travelled after each of `cycles`.
fn progress(scene: Scene, cycles: usize) -> Vec<u32> {
    let mut stage = scene.build();
    let mut travelled = Vec::new();
    for _ in 0..cycles {
        stage = stage.step();
        travelled.push(stage.part::<Career>(1).travelled);
    }
    travelled
}

#[test]
fn a_thing_moves_one_cell_for_one_energy_in_any_of_eight_directions() {
    for (heading, at) in Heading::ALL.into_iter().zip([1, 2, 5, 8, 7, 6, 3, 0]) {
        let stage = scene(&["...", ".1.", "..."], [thing().facing(heading)]).step();
        assert_eq!((stage.map().concat().find('1'), stage.energy(1)), (Some(at), 99.0), "{heading:?}");
    }
}

#[test]
fn a_sated_thing_keeps_its_direction() {
    let stage = scene(&["1..........."], [thing()]).build().steps(11);
    assert_eq!((stage.map(), stage.heading(1)), (vec!["...........1".into()], Heading::East));
}

#[test]
fn speed_factor_rounds_down_for_distance_and_up_for_the_cost_of_each_cell() {
    for (factor, map, energy) in [
        (0.9, "1...", 100.0),
        (1.0, ".1..", 99.0),
        (1.1, ".1..", 98.0),
        (2.0, "..1.", 96.0),
        (2.9, "..1.", 94.0),
    ] {
        let stage = scene(&["1..."], [thing().with(Factor::Speed, factor)]).step();
        assert_eq!((stage.map().concat(), stage.energy(1)), (map.into(), energy), "{factor}");
    }
}

#[test]
fn base_speed_multiplies_distance_but_not_the_cost_of_a_cell() {
    let mut runner = thing();
    runner.genome.base.speed *= 3;
    let stage = scene(&["1...."], [runner]).step();
    assert_eq!((stage.map().concat(), stage.energy(1)), ("...1.".into(), 97.0));
}

#[test]
fn the_fraction_lost_to_rounding_carries_over() {
    assert_eq!(progress(scene(&["1......"], [thing().with(Factor::Speed, 0.4)]), 5), [0, 0, 1, 1, 2]);
    assert_eq!(progress(scene(&["1......"], [thing().with(Factor::Speed, 1.5)]), 4), [1, 3, 4, 6]);
}

#[test]
fn wet_gack_slows_and_wet_gack_factor_softens_that() {
    let wade = |tolerance| scene(&["1~~~~~~"], [thing().with(Factor::WetGack, tolerance)]);
    assert_eq!(progress(wade(0.75), 6), [0, 1, 2, 2, 3, 4]);
    assert_eq!(progress(wade(1.0), 6), [1, 2, 3, 4, 5, 6]);
    assert_eq!(wade(0.75).build().steps(6).energy(1), 96.0);
}

#[test]
fn dry_gack_costs_more_and_dry_gack_factor_softens_that() {
    for (tolerance, energy) in [(0.6, 97.2), (0.9, 97.8), (1.0, 98.0)] {
        let stage = scene(&["1::"], [thing().with(Factor::DryGack, tolerance)]).build().steps(2);
        assert_eq!((stage.map().concat(), stage.energy(1)), ("..1".into(), energy));
    }
}

#[test]
fn ground_is_an_obstacle_without_its_trait() {
    for (map, factor, start) in
        [("1~", Factor::WetGack, '.'), ("1:", Factor::DryGack, '.'), ("1.", Factor::NoGack, '~')]
    {
        let after = |value| {
            scene(&[map], [thing().with(factor, value).on(start)]).set(|s| s.gack.wet_drag = 0.0).step()
        };
        assert_eq!((after(0.5).map().concat(), after(0.5).deed(1)), ("1.".into(), Deed::Act(Action::Spin)));
        assert_eq!(after(0.51).map(), [".1"], "{factor:?}");
    }
}

#[test]
fn a_thing_on_ground_that_it_does_not_tolerate_walks_out_but_not_back_in() {
    let stage = scene(&["1:.:"], [thing().on(':')]).build().steps(3);
    assert_eq!(
        (stage.map().concat(), stage.deed(1), stage.energy(1)),
        ("..1.".into(), Deed::Act(Action::Spin), 97.0)
    );
}

#[test]
fn a_wall_or_another_thing_makes_it_spin_on_the_spot_for_free() {
    for stage in [scene(&["1"], [thing()]).step(), scene(&["12"], [thing(), resting()]).step()] {
        assert!(stage.map()[0].starts_with('1'));
        assert!([Heading::NorthEast, Heading::SouthEast].contains(&stage.heading(1)));
        assert_eq!(stage.energy(1), 100.0);
    }
}

#[test]
fn a_fast_thing_stops_at_an_obstacle_and_spins() {
    for map in ["1.#.", "1.~."] {
        let stage = scene(&[map], [thing().with(Factor::Speed, 3.0)]).step();
        assert_eq!((stage.map()[0].find('1'), stage.energy(1)), (Some(1), 97.0));
        assert_ne!(stage.heading(1), Heading::East);
        assert_eq!(stage.part::<Mind>(1).moved, [1, 0]);
    }
}

#[test]
fn two_things_never_share_a_cell() {
    let stage = scene(&["1.2"], [thing(), thing().facing(Heading::West)]).step();
    assert_eq!(stage.map(), [".12"]);
    assert_ne!(stage.heading(2), Heading::West);
}

#[test]
fn a_thing_rounds_a_corner_but_never_slips_between_two_walls() {
    let walker = || [thing().facing(Heading::NorthEast).doing(Action::Move)];
    assert_eq!(scene(&["#.", "1."], walker()).step().map(), ["#1", ".."]);
    assert_eq!(scene(&["#.", "1#"], walker()).step().map(), ["#.", "1#"]);
}

#[test]
fn spin_factor_sets_how_far_a_thing_tends_to_turn() {
    let mut dice = Dice::seeded(1);
    let mut angles = |factor| (0..4000).map(|_| resolve::spin_angle(factor, &mut dice)).collect::<Vec<i32>>();
    assert!(angles(0.0).iter().all(|angle| angle.abs() == 1));
    let middling = angles(0.5);
    assert!((9_800..10_200).contains(&middling.iter().map(|angle| angle.abs()).sum::<i32>()));
    assert!(middling.iter().sum::<i32>().abs() < 500);
    assert_eq!(scene(&["1"], [thing().with(Factor::Spin, 1.0)]).step().heading(1), Heading::West);
}

#[test]
fn a_hungry_thing_that_finds_nothing_spins_when_its_patience_ends() {
    let stage = scene(&["1........"], [hungry()]).build().steps(6);
    assert_eq!((stage.map().concat(), stage.heading(1)), ("......1..".into(), Heading::East));
    let stage = stage.step();
    assert_eq!((stage.map().concat(), stage.deed(1)), ("......1..".into(), Deed::Act(Action::Spin)));
}
