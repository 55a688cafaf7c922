//! Of two that want the same thing, each gets it half of the time, whatever their kinds and ids.

use super::*;
use crate::{Internal, Settings, cycle::Now, protozoa, quantities::Heading, things, world::stuff};

const PRIZE: Cell = Cell { x: 10, y: 11 };
/// Each faces the prize.
const WEST: (Cell, Heading) = (Cell { x: 9, y: 11 }, Heading::East);
const EAST: (Cell, Heading) = (Cell { x: 11, y: 11 }, Heading::West);

/// `contest` sets a scene, runs it and says whether the first contestant won.
#[track_caller]
fn assert_even(change: impl Fn(&mut Settings), contest: impl Fn(&mut Scene) -> bool) {
    let wins = (0..200).filter(|&seed| {
        let mut scene = Scene::with(&change);
        scene.0.world.resource_mut::<Now>().seed = seed;
        contest(&mut scene)
    });
    let wins = wins.count();
    assert!((75..=125).contains(&wins), "the first won {wins} of 200");
}

/// From the south, with `part` on the prize.
fn reaching(scene: &mut Scene, part: Part) -> OrganismId {
    scene.add(tipped(part), [10.5, 10.6], Vec2::Y, Action::Forward)
}

#[test]
fn a_cell_goes_by_lot_within_and_between_kinds() {
    let protozoan: fn(&mut _, _) = |world, place| protozoa::tests::put(world, place, protozoa::Action::Move);
    let thing: fn(&mut _, _) = |world, place| things::tests::put(world, place, things::Action::Move);
    for (first, second) in [(protozoan, protozoan), (thing, thing), (protozoan, thing), (thing, protozoan)] {
        assert_even(
            |_| {},
            |scene| {
                first(&mut scene.0, WEST);
                second(&mut scene.0, EAST);
                scene.run(1);
                let steps = [1, 2].map(|id| scene.0.profile(OrganismId(id)).unwrap().career.travelled);
                assert_eq!(steps[0] + steps[1], 1);
                steps[0] == 1
            },
        );
    }
}

#[test]
fn the_last_of_a_food_item_goes_by_lot_within_and_between_kinds() {
    let protozoan: fn(&mut Scene) = |scene| protozoa::tests::put(&mut scene.0, EAST, protozoa::Action::Eat);
    let creature: fn(&mut Scene) =
        |scene| _ = scene.add(tipped(Part::Hand), [10.5, 12.6], -Vec2::Y, Action::Forward);
    for rival in [protozoan, creature] {
        assert_even(
            |_| {},
            |scene| {
                scene.food(PRIZE.x, PRIZE.y, 2.0);
                let first = reaching(scene, Part::Hand);
                rival(scene);
                scene.run(1);
                scene.grip(first, 1) != Grip::Open
            },
        );
    }
    assert_even(
        |_| {},
        |scene| {
            scene.food(PRIZE.x, PRIZE.y, 2.0);
            [WEST, EAST]
                .into_iter()
                .for_each(|place| protozoa::tests::put(&mut scene.0, place, protozoa::Action::Eat));
            scene.run(1);
            scene.0.profile(OrganismId(1)).unwrap().vitals.health > Energy::whole(8)
        },
    );
}

#[test]
fn a_plant_goes_by_lot_to_a_thing_or_a_creature() {
    assert_even(
        |it| it.links.creatures_graze = 0.5,
        |scene| {
            stuff::sow(&mut scene.0.world, PRIZE, 43);
            let creature = reaching(scene, Part::Mouth);
            things::tests::put_hungry(&mut scene.0, (PRIZE, Heading::East));
            scene.run(1);
            scene.grip(creature, 1) != Grip::Open
        },
    );
}

#[test]
fn prey_goes_by_lot_to_a_thing_or_a_creature() {
    assert_even(
        |it| {
            (it.links.things_eat_protozoa, it.links.creatures_catch, it.creatures.body.crawl) =
                (1.0, 100.0, 1.0)
        },
        |scene| {
            let creature = reaching(scene, Part::Claw);
            things::tests::put_hunter(&mut scene.0, WEST);
            protozoa::tests::put(&mut scene.0, (PRIZE, Heading::North), protozoa::Action::Move);
            scene.run(1);
            assert_eq!(scene.0.population().protozoa, 0);
            scene.grip(creature, 1) != Grip::Open
        },
    );
}

#[test]
fn of_two_equally_near_suitors_the_mate_goes_by_lot() {
    assert_even(
        |_| {},
        |scene| {
            let trio =
                [(9.25, Gender::Male), (10.75, Gender::Male), (10.0, Gender::Female)].map(|(x, gender)| {
                    let id = scene.add(bare(), [x, 10.0], Vec2::Y, Action::Rest);
                    let storage = scene.get(id).stats.storage;
                    scene.edit(id, |life, _| {
                        (life.gender, life.hunger, life.fertile_from) = (gender, storage, Cycle(0))
                    });
                    id
                });
            scene.run(1);
            let children = trio.map(|id| scene.0.profile(id).unwrap().career.children);
            assert_eq!([children[0] + children[1], children[2]], [1, 1]);
            children[0] == 1
        },
    );
}

#[test]
fn a_spike_between_two_victims_strikes_either() {
    assert_even(
        |_| {},
        |scene| {
            let victims = [10.01, 10.99].map(|x| scene.add(bare(), [x, 10.5], Vec2::Y, Action::Rest));
            scene.add(tipped(Part::Spike), [10.5, 10.0], Vec2::Y, Action::Rest);
            scene.run(1);
            let hurt = victims.map(|id| scene.harm(id) > 0.0);
            assert_ne!(hurt[0], hurt[1]);
            hurt[0]
        },
    );
}
