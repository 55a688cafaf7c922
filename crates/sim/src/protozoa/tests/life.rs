use super::*;
use crate::{
    Internal,
    census::{DeathCause, LifeEvent},
};

#[test]
fn every_node_of_the_tree_costs_even_if_it_is_never_reached() {
    let left = || Tree::act(Action::TurnLeft);
    let five_nodes = Tree::ask(Sense::CanMoveAhead, left(), Tree::ask(Sense::FoodLeft, left(), left()));
    let stage = scene(&[">.", ">."], [resting(), resting().tree(five_nodes)]);
    let stage = stage.set(|settings| settings.protozoa.energy.node_cost = 0.001).step();
    assert_eq!((stage.health(1), stage.health(2)), (7.89, 7.85));
}

#[test]
fn ph_tolerance_is_how_far_the_ph_can_stray_without_harm() {
    let with_tolerance = |tolerance| {
        scene(&["^."], [resting().with(|traits| traits.ph_tolerance = tolerance)])
            .build()
            .ph(0, 0, 6.0)
            .step()
            .health(1)
    };
    assert_eq!([1.0, 0.75, 0.5].map(with_tolerance), [7.9, 6.65, 5.4]);
}

#[test]
fn ideal_ph_is_the_middle_of_the_tolerance() {
    let with_ideal =
        |ideal| scene(&["^."], [resting().with(|traits| traits.ideal_ph = ideal)]).step().health(1);
    assert_eq!([3.5, 4.0, 6.0, 6.5].map(with_ideal), [5.4, 7.9, 7.9, 5.4]);
}

fn thriving() -> Spec {
    doing(Action::Chemosynthesis).body(10.0, 10.0)
}

#[test]
fn health_above_size_grows_the_body_by_the_growth_factor() {
    for (factor, size) in [(0.0, 10.0), (0.25, 10.05), (0.5, 10.1), (1.0, 10.2)] {
        let stage =
            scene(&["^."], [thriving()]).set(|settings| settings.protozoa.growth_factor = factor).step();
        assert_eq!((stage.size(1), stage.health(1)), (size, size));
    }
}

#[test]
fn max_size_stops_growth() {
    let small = thriving().with(|traits| (traits.max_size, traits.min_health_to_spawn) = (10.0625, 10.0));
    let stage = scene(&["^."], [small]).step().step();
    assert_eq!((stage.size(1), stage.health(1)), (10.0625, 10.0625));
}

#[test]
fn ph_effect_times_size_shifts_the_ph_only_on_growth() {
    let ph_after = |spec: Spec, effect| {
        scene(&["^."], [spec.with(|traits| traits.ph_effect = effect)]).step().0.ph()[0].value()
    };
    assert_eq!((ph_after(thriving(), 0.05), ph_after(thriving(), -0.02)), (5.505, 4.798));
    assert_eq!(ph_after(thriving().body(10.0, 5.0), 0.05), 5.0);
    assert_eq!(ph_after(thriving().body(50.0, 50.0), 0.05), 5.0);
}

#[test]
fn spawn_health_is_what_the_parent_pays_and_the_child_starts_with() {
    let stage = scene(&[".^."], [parent().with(|traits| traits.spawn_health = 3.0)]).step();
    assert_eq!((stage.health(1), stage.health(2), stage.size(2)), (5.0, 3.0, 3.0));
    assert_eq!((stage.0.ledger().total(Cause::Birth), stage.0.ledger().total(Cause::FreeBody)), (3.0, 3.0));
    let child = stage.part::<Identity>(2);
    assert_eq!((child.founder.0, child.parents, child.generation), (1, [Some(OrganismId(1)), None], 1));
}

#[test]
fn min_health_to_spawn_holds_a_parent_back() {
    let births_at = |health| scene(&[".^."], [parent().body(10.0, health)]).step().0.totals().births;
    assert_eq!([4.99, 5.0].map(births_at), [0, 1]);
}

#[test]
fn min_cycles_between_spawns_spaces_attempts_even_when_there_is_no_room() {
    let mut stage =
        scene(&["###", "#^#", "###"], [parent().with(|traits| traits.min_cycles_between_spawns = 3)]).build();
    let mut attempts = Vec::new();
    for cycle in 1..=9 {
        stage = stage.step();
        attempts.extend((stage.part::<Mind>(1).deed == Deed::Spawn).then_some(cycle));
    }
    assert_eq!(attempts, [3, 6, 9]);
    assert_eq!(stage.health(1), 7.4, "it paid for six turns and no child");
}

#[test]
fn a_child_takes_the_first_empty_cell_found_by_turning_left() {
    let after = |map: [&'static str; 3]| scene(&map, [parent()]).step().map();
    assert_eq!(after(["...", ".^.", "..."]), ["...", "o^.", "..."]);
    assert_eq!(after(["...", "#^.", "..."]), ["...", "#^.", ".o."]);
    assert_eq!(after(["...", "#^.", ".*."]), ["...", "#^o", ".*."]);
    assert_eq!(after(["...", "#^#", ".*."]), [".o.", "#^#", ".*."]);
}

#[test]
fn children_face_every_way() {
    let headings: Vec<Heading> =
        (0..40).map(|seed| scene(&[".^."], [parent()]).seed(seed).step().part(2)).collect();
    assert!(Heading::CARDINAL.iter().all(|heading| headings.contains(heading)));
}

#[test]
fn only_the_parent_that_wins_a_contested_cell_pays() {
    let stage = scene(&["v.^"], [parent(), parent()]).step();
    assert_eq!((stage.0.totals().births, stage.health(1) + stage.health(2)), (1, 14.0));
}

#[test]
fn births_stop_at_the_cap_and_the_last_place_goes_by_lot() {
    let mut lucky = Vec::new();
    for seed in 0..30 {
        let stage =
            scene(&[".^.^.^"], vec![parent(); 3]).set(|settings| settings.protozoa.max_population = 4);
        let stage = stage.seed(seed).step().step();
        assert_eq!(stage.0.population().protozoa, 4);
        assert_eq!(
            stage.part::<Mind>(1).deed,
            Deed::Act(Action::TurnLeft),
            "at the cap it consults its tree"
        );
        lucky.push(stage.part::<Identity>(4).founder.0);
    }
    assert!([1, 2, 3].iter().all(|founder| lucky.contains(founder)));
}

#[test]
fn the_dead_become_food_worth_their_size_rounded_down() {
    let corpse = |size| scene(&["^."], [resting().body(size, 0.001)]).step().food();
    assert_eq!([12.9, 1.0, 0.9].map(corpse), [vec![12.0], vec![1.0], vec![]]);
}

#[test]
fn a_corpse_is_capped_at_the_most_that_food_holds() {
    let stage = scene(&["^."], [resting().body(40.0, 0.001)]).set(|settings| settings.food.max_value = 25.0);
    assert_eq!(stage.step().food(), [25.0]);
}

#[test]
fn the_dead_never_act_again() {
    let stage = scene(&[">^."], [doing(Action::Attack).body(2.0, 0.1), resting()]).step().step();
    assert_eq!((stage.0.population().protozoa, stage.health(2)), (1, 5.8));
}

#[test]
fn what_the_dying_give_beyond_their_means_is_a_named_source() {
    let stage = scene(&[">^."], [doing(Action::Feed).body(10.0, 0.25), resting()]).step();
    assert_eq!((stage.health(2), stage.0.ledger().total(Cause::Overdraft)), (8.9, 0.75));
}

#[test]
fn a_line_goes_on_when_its_last_member_dies_giving_birth() {
    let spent = parent().body(10.0, 5.0).with(|traits| traits.spawn_health = 5.0);
    let stage = scene(&[".^."], [spent]).step();
    let families: Vec<_> = stage.0.measure().families.iter().map(|d| (d.id.0, d.living)).collect();
    assert_eq!((stage.map(), families), (vec!["o*.".into()], vec![(1, 1)]));
    assert_eq!(
        stage.0.life_events()[0],
        LifeEvent::Died { id: OrganismId(1), cause: DeathCause::Childbirth }
    );
}

#[test]
fn a_death_is_blamed_on_the_worst_harm() {
    let died = |id, cause| [LifeEvent::Died { id: OrganismId(id), cause }];
    let weak = || resting().body(10.0, 0.05);
    assert_eq!(scene(&["^."], [weak()]).step().0.life_events(), died(1, DeathCause::Starvation));
    assert_eq!(
        scene(&["^."], [weak()]).build().ph(0, 0, 9.0).step().0.life_events(),
        died(1, DeathCause::HostilePh)
    );
    assert_eq!(scene(&[">^."], [doing(Action::Attack)]).step().0.life_events(), died(2, DeathCause::Wounds));
}

#[test]
fn history_counts_the_living_by_founder_and_by_ph_effect() {
    let acid = parent().with(|traits| traits.ph_effect = -0.05);
    let stage = scene(&[".^.^"], [acid, resting()])
        .set(|settings| (settings.history.interval, settings.mutation_scale) = (2, 0.0));
    let stage = stage.step();
    assert_eq!(stage.0.history_row(), None);
    let row = stage.step().0.history_row().cloned().unwrap();
    let families: Vec<_> = row.families.iter().map(|d| (d.id.0, d.living)).collect();
    let effects = row.histogram("ph_effect").unwrap().counts;
    assert_eq!((row.cycle.0, row.births, families), (2, 2, vec![(1, 3), (2, 1)]));
    assert_eq!((effects[0], effects[10], row.measure("mean_size")), (3, 1, 6.0));
}
