//! What stops at a wall. The laws of whole worlds hold the rest.

use super::*;
use crate::world::Grid;

/// It runs from the south-west to the north-east, and its cells meet only at their corners.
fn diagonal(scene: &mut Scene) {
    scene.walls((0..32).map(|at| (at, at)));
}

#[test]
fn creatures_do_not_crowd_each_other_through_a_wall_or_across_a_bound() {
    let cost = |bounded: bool, walled: bool, x: f32| {
        let mut scene = Scene::with(|it| (it.creatures.energy.crowding, it.world.bounded) = (0.01, bounded));
        scene.walls((1..31).filter(|_| walled).map(|y| (5, y)));
        for core in [[3.0, 15.0], [x, 14.0], [x, 16.0]] {
            scene.add(bare(), core, Vec2::Y, Action::Rest);
        }
        scene.run(1);
        scene.total(Cause::Crowding)
    };
    assert_eq!([cost(true, false, 8.0), cost(false, false, 29.0)], [0.03; 2]);
    assert_eq!([cost(true, true, 8.0), cost(true, false, 29.0)], [0.0; 2]);
}

#[test]
fn in_a_bounded_world_the_way_to_a_far_creature_is_the_long_one() {
    let way = |bounded| {
        let scene = Scene::with(|it| it.world.bounded = bounded);
        scene.0.world.resource::<Grid>().space().between(Vec2::new(3.0, 3.0), Vec2::new(27.0, 5.0))
    };
    assert_eq!([true, false].map(way), [Vec2::new(24.0, 2.0), Vec2::new(-8.0, 2.0)]);
}

#[test]
fn a_hand_takes_no_food_through_the_crack_of_a_diagonal_wall() {
    let held = |walled: bool| {
        let mut scene = Scene::with(|it| it.creatures.effects.reach = 0.5);
        walled.then(|| diagonal(&mut scene));
        scene.food(9, 10, 30.0);
        let id = scene.add(tipped(Part::Hand), [10.3, 9.2], Vec2::Y, Action::Forward);
        scene.run(1);
        scene.grip(id, 1).food().units()
    };
    assert_eq!([false, true].map(held), [30.0, 0.0]);
}

#[test]
fn a_spike_hurts_nobody_through_the_crack_of_a_diagonal_wall() {
    let harm = |walled: bool| {
        let (mut scene, across) =
            (Scene::with(|it| it.creatures.body.crawl = 2.0), Vec2::new(-1.0, 1.0).normalize());
        walled.then(|| diagonal(&mut scene));
        let crack = Vec2::splat(10.0);
        let pair = [across, -across]
            .map(|way| scene.add(tipped(Part::Spike), (crack - 1.2 * way).into(), way, Action::Forward));
        scene.run(5);
        pair.map(|id| scene.harm(id) > 0.0)
    };
    assert_eq!([false, true].map(harm), [[true; 2], [false; 2]]);
}
