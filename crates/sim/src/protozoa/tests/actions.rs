use super::{Action::*, *};

#[test]
fn chemosynthesis_gains_a_share_of_size_only_at_a_healthy_ph() {
    assert_eq!(scene(&["^."], [doing(Chemosynthesis)]).step().health(1), 8.2);
    let sour = scene(&["^."], [doing(Chemosynthesis)]).set(|settings| settings.protozoa.energy.ph_cost = 0.0);
    assert_eq!(sour.build().ph(0, 0, 3.0).step().health(1), 8.0);
}

#[test]
fn eating_takes_its_own_size_from_the_food_ahead() {
    let stage = scene(&[">*."], [doing(Eat).body(10.0, 0.1)]).step();
    assert_eq!((stage.food(), stage.health(1)), (vec![20.0], 10.0));
}

#[test]
fn eating_nothing_still_costs() {
    let stage = scene(&[">.*"], [doing(Eat)]).step();
    assert_eq!((stage.food(), stage.health(1)), (vec![30.0], 7.9));
}

#[test]
fn a_bite_that_leaves_the_minimum_or_less_removes_the_food() {
    let left_by = |size| scene(&[">*."], [doing(Eat).body(size, 1.0)]).step().food();
    assert_eq!([24.0, 25.0, 40.0].map(left_by), [vec![6.0], vec![], vec![]]);
}

#[test]
fn two_eaters_never_get_more_than_the_item_holds() {
    let stage = scene(&[">*<"], [doing(Eat).body(20.0, 0.2), doing(Eat).body(20.0, 0.2)]).step();
    assert_eq!((stage.health(1) + stage.health(2), stage.food()), (30.0, vec![]));
}

#[test]
fn moving_goes_one_cell_ahead_and_wraps() {
    let stage = scene(&["..>"], [doing(Move)]).step();
    assert_eq!((stage.map(), stage.health(1)), (vec![">..".into()], 7.8));
    assert_eq!(stage.part::<crate::organism::Career>(1).travelled, 1);
}

#[test]
fn food_walls_and_organisms_block_a_move_which_still_costs() {
    for map in [">*.", ">#.", "><."] {
        let stage = scene(&[map], [doing(Move), doing(Move)]).step();
        assert_eq!((stage.map(), stage.health(1)), (vec![map.into()], 7.8));
    }
}

#[test]
fn a_cell_that_is_being_left_is_free_only_in_the_next_cycle() {
    assert_eq!(scene(&[".<<"], [doing(Move), doing(Move)]).step().map(), ["<.<"]);
    assert_eq!(scene(&[">>."], [doing(Move), doing(Move)]).step().map(), [">.>"]);
}

#[test]
fn a_contested_cell_goes_to_one_claimant_whatever_its_age_or_direction() {
    let mut wins = [0; 4];
    for seed in 0..400 {
        let stage = scene(&[".v.", ">.<", ".^."], vec![doing(Move); 4]).seed(seed).step();
        let moved = [1, 2, 3, 4].map(|id| stage.part::<Mind>(id).succeeded);
        assert_eq!(moved.iter().filter(|&&moved| moved).count(), 1);
        wins[moved.iter().position(|&moved| moved).unwrap()] += 1;
    }
    assert!(wins.iter().all(|wins| (70..130).contains(wins)), "{wins:?}");
}

#[test]
fn turning_left_is_a_quarter_turn_against_the_clock() {
    let stage = scene(&["^>v<"], vec![doing(TurnLeft); 4]).step();
    assert_eq!((stage.map(), stage.health(1)), (vec!["<^>v".into()], 7.9));
}

#[test]
fn turning_right_is_a_quarter_turn_with_the_clock() {
    let stage = scene(&["^>v<"], vec![doing(TurnRight); 4]).step();
    assert_eq!((stage.map(), stage.health(1)), (vec![">v<^".into()], 7.9));
}

#[test]
fn an_attack_takes_the_attackers_size_from_whoever_is_ahead() {
    let stage = scene(&[">^."], [doing(Attack).body(3.0, 3.0), resting()]).step();
    assert_eq!((stage.health(1), stage.health(2)), (2.85, 4.9));
    assert_eq!(scene(&[">.^"], [doing(Attack)]).step().health(2), 7.9);
}

#[test]
fn attacks_land_at_the_same_time_whoever_is_older() {
    assert_eq!(scene(&["><."], [doing(Attack), doing(Attack)]).step().map(), ["**."]);
}

#[test]
fn moving_away_does_not_dodge_an_attack() {
    let stage = scene(&[".<<"], [doing(Move), doing(Attack).body(3.0, 3.0)]).step();
    assert_eq!(stage.health(1), 4.8);
}

#[test]
fn feeding_hands_health_to_whoever_is_ahead() {
    let stage = scene(&[">^."], [doing(Feed), resting()]).step();
    assert_eq!((stage.health(1), stage.health(2)), (7.0, 8.9));
}

#[test]
fn feeding_nobody_wastes_the_gift() {
    assert_eq!(scene(&[">.."], [doing(Feed)]).step().health(1), 7.0);
}

#[test]
fn a_feeder_that_grows_in_the_same_cycle_gives_what_it_promised() {
    let full = doing(Feed).body(10.0, 10.0);
    let stage = scene(&["><."], [full.clone(), full]).step();
    assert_eq!((stage.size(1), stage.health(1), stage.health(2)), (10.5, 9.5, 9.5));
}
