//! Hunger, grazing and predation.

use super::*;
use crate::{Internal, Simulation};

fn stuff_energy(stage: &Stage) -> f64 {
    let mut energy = Energy::ZERO;
    stage.0.each_stuff(|plant| energy += plant.energy);
    energy.units()
}

#[test]
fn grazing_gains_all_but_one_energy_times_feed_factor_rounded_down() {
    for (feed, gain) in [(1.0, 11.0), (0.9, 9.0), (0.5, 5.0), (0.1, 1.0)] {
        let stage = scene(&["1."], [hungry().with(Factor::Feed, feed).on('*')]).step();
        assert_eq!((stage.energy(1), stuff_energy(&stage)), (100.0 + gain, 1.0));
        assert_eq!((stage.total(Cause::Grazing), stage.total(Cause::Waste)), (11.0, 11.0 - gain));
    }
}

#[test]
fn a_product_that_is_whole_on_paper_is_not_rounded_down_by_one() {
    let stage = scene(&["12"], [hunter().with(Factor::Feed, 0.29), resting()]).step();
    assert_eq!(stage.energy(1), 129.0);
}

#[test]
fn a_thing_grazes_only_below_max_energy_times_hunger_factor() {
    for (hunger, energy, left) in [(0.2, 99.9, 1.0), (0.2, 100.0, 12.0), (0.21, 100.0, 1.0)] {
        let grazer = thing().with(Factor::Hunger, hunger).energy(energy).on('*');
        assert_eq!(stuff_energy(&scene(&["1."], [grazer.clone()]).step()), left);
        assert_eq!(stuff_energy(&scene(&["1."], [grazer.doing(Action::Graze)]).step()), left);
    }
}

#[test]
fn a_thing_grazes_only_with_the_stuff_trait() {
    for (taste, left) in [(0.5, 12.0), (0.51, 1.0)] {
        let grazer = hungry().with(Factor::Stuff, taste).on('*');
        assert_eq!(stuff_energy(&scene(&["1."], [grazer.clone()]).step()), left);
        assert_eq!(stuff_energy(&scene(&["1."], [grazer.doing(Action::Graze)]).step()), left);
    }
}

#[test]
fn a_grazer_moves_on_from_the_stubble_which_grows_again() {
    let stage = scene(&["1...."], [hungry().on('*')]).build().steps(5);
    assert_eq!((stage.map().concat(), stuff_energy(&stage)), ("....1".into(), 2.0));
}

#[test]
fn energy_stops_at_its_maximum() {
    let stage = scene(&["1"], [hungry().energy(496.0).on('*')]).step();
    assert_eq!((stage.energy(1), stage.total(Cause::Waste)), (500.0, 7.0));
}

#[test]
fn a_hunter_gains_its_preys_energy_times_feed_factor_rounded_down_and_leaves_no_corpse() {
    let stage = scene(&["12."], [hunter().with(Factor::Feed, 0.5), thing().energy(75.0)]).step();
    assert_eq!((stage.energy(1), stage.deaths()), (137.0, vec![(2, DeathCause::Eaten)]));
    assert_eq!((stage.total(Cause::Predation), stage.total(Cause::Waste)), (75.0, 38.0));
    let row = stage.0.measure();
    assert_eq!(
        (stage.map().concat(), row.measure("food"), row.measure("things_eaten")),
        ("1..".into(), 0.0, 1.0)
    );
}

#[test]
fn a_thing_hunts_only_with_the_thing_trait() {
    for (taste, survivors) in [(0.5, 2), (0.51, 1)] {
        let one = thing().with(Factor::Thing, taste);
        assert_eq!(scene(&["12"], [one.clone(), resting()]).step().population(), survivors);
        assert_eq!(scene(&["12"], [one.doing(Action::Hunt), resting()]).step().population(), survivors);
    }
}

#[test]
fn only_the_thing_directly_ahead_is_eaten() {
    let specs = [hunter().doing(Action::Hunt), resting(), resting(), resting(), resting()];
    assert_eq!(scene(&[".23.", "41.5"], specs).step().population(), 5);
    let through_a_crack = [hunter().facing(Heading::NorthEast), resting()];
    assert_eq!(scene(&["#2", "1#"], through_a_crack).step().population(), 2);
}

#[test]
fn of_two_hunters_that_face_each_other_one_wins_by_lot() {
    let elder_wins = |&seed: &u64| {
        let stage = scene(&["12"], [hunter(), hunter().facing(Heading::West)]).seed(seed).step();
        let [(loser, DeathCause::Eaten)] = stage.deaths()[..] else { panic!("{:?}", stage.deaths()) };
        assert_eq!(stage.energy(3 - loser), 200.0);
        loser == 2
    };
    assert!((12..=28).contains(&(0..40).filter(elder_wins).count()));
}

#[test]
fn prey_feeds_only_one_of_two_hunters() {
    let stage = scene(&["132"], [hunter(), hunter().facing(Heading::West), resting()]).step();
    assert_eq!((stage.population(), stage.energy(1) + stage.energy(2)), (2, 300.0));
}

#[test]
fn a_hunter_in_a_world_that_wraps_onto_it_does_not_eat_itself() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.things.founders) = (1, 1, 1);
    (settings.things.factors.thing.founder_min, settings.things.factors.thing.founder_max) = (1.0, 1.0);
    let stage = Stage(Simulation::new(&settings, 1).unwrap()).step();
    assert_eq!((stage.population(), stage.deed(1)), (1, Deed::Act(Action::Spin)));
}
