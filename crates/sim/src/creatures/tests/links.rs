//! Creatures in a world that they share.

use super::*;
use crate::{
    Internal, Settings, protozoa,
    quantities::{Ground, Heading},
    things,
    world::stuff,
};

const NORTH_OF_IT: Cell = Cell { x: 10, y: 11 };
const WEST_OF_IT: (Cell, Heading) = (Cell { x: 9, y: 10 }, Heading::East);

/// One Creature, with its core in the cell (10, 10) and `part` to the north, at the cell's edge.
fn lone(part: Part, action: Action, change: impl FnOnce(&mut Settings)) -> (Scene, OrganismId) {
    let mut scene = Scene::with(change);
    let id = scene.add(tipped(part), [10.5, 10.45], Vec2::Y, action);
    (scene, id)
}

#[test]
fn a_creature_pays_for_ph_beyond_its_tolerance() {
    let harm = |linked| {
        let (mut scene, _) = lone(Part::Leg, Action::Rest, |it| it.links.ph_harms_all = linked);
        scene.0.shift_ph(3.5);
        scene.run(1);
        scene.total(Cause::HostilePh)
    };
    assert_eq!([false, true].map(harm), [0.0, 0.3]);
}

#[test]
fn wet_gack_slows_a_creature_and_dry_gack_costs_it() {
    let walk = |ground, share| {
        let (mut scene, id) = lone(Part::Leg, Action::Forward, |it| it.links.gack_hinders_all = share);
        scene.0.cover(ground);
        scene.run(10);
        (scene.get(id).travelled, scene.total(Cause::Moving))
    };
    let (distance, cost) = walk(Ground::Plain, 1.0);
    assert_near(walk(Ground::Wet, 1.0).0, distance / 3.0);
    assert_near(walk(Ground::Dry, 1.0).1, cost * 2.0);
    assert_eq!([walk(Ground::Wet, 0.0), walk(Ground::Dry, 0.0)], [(distance, cost); 2]);
}

#[test]
fn bad_gack_mutates_a_creatures_genome_and_leaves_its_body() {
    let changes = |chance| {
        let set = |it: &mut Settings| (it.links.bad_gack_mutates_all, it.mutation_scale) = (chance, 1.0);
        let (mut scene, id) = lone(Part::Leg, Action::Rest, set);
        let before = scene.get(id).genome.clone();
        scene.0.cover(Ground::Bad);
        scene.run(1);
        (*scene.get(id).genome != before, *scene.get(id).plan != tipped(Part::Leg))
    };
    assert_eq!([0.0, 1.0].map(changes), [(false, false), (true, false)]);
}

#[test]
fn a_mouth_crops_stuff_and_keeps_its_share() {
    let held = |part, share| {
        let set = |it: &mut Settings| (it.links.creatures_graze, it.creatures.exchange_rate) = (share, 2);
        let (mut scene, id) = lone(part, Action::Forward, set);
        stuff::sow(&mut scene.0.world, Cell { x: 10, y: 10 }, 43);
        scene.run(1);
        scene.grip(id, 1).food().units()
    };
    assert_eq!([held(Part::Mouth, 0.5), held(Part::Mouth, 0.0), held(Part::Claw, 0.5)], [2.75, 0.0, 0.0]);
}

#[test]
fn a_claw_or_mouth_on_the_move_catches_protozoa_and_things() {
    let caught = |part, action, chance, put: fn(&mut Simulation)| {
        let set = |it: &mut Settings| (it.links.creatures_catch, it.creatures.body.crawl) = (chance, 1.0);
        let (mut scene, id) = lone(part, action, set);
        put(&mut scene.0);
        scene.run(1);
        let eaten =
            scene.0.life_events() == [LifeEvent::Died { id: OrganismId(2), cause: DeathCause::Eaten }];
        assert_eq!(scene.grip(id, 1).food().units(), scene.total(Cause::Predation));
        eaten && scene.total(Cause::Predation) > 17.0
    };
    let protozoan =
        |world: &mut _| protozoa::tests::put(world, (NORTH_OF_IT, Heading::East), protozoa::Action::TurnLeft);
    let thing = |world: &mut _| things::tests::put(world, (NORTH_OF_IT, Heading::East), things::Action::Rest);
    assert!(
        caught(Part::Mouth, Action::Forward, 100.0, protozoan)
            && caught(Part::Claw, Action::Forward, 100.0, thing)
    );
    assert!(!caught(Part::Mouth, Action::Forward, 0.0, thing));
    assert!(
        !caught(Part::Mouth, Action::Rest, 100.0, thing)
            && !caught(Part::Hand, Action::Forward, 100.0, thing)
    );
}

#[test]
fn a_long_reach_takes_neither_prey_nor_food_through_a_wall() {
    let held = |walled: bool, prey: bool| {
        let (mut scene, id) = lone(Part::Claw, Action::Forward, |it| {
            (it.links.creatures_catch, it.creatures.effects.reach) = (100.0, 4.0)
        });
        scene.walls((0..32).filter(|_| walled).map(|x| (x, 12)));
        match prey {
            true => {
                things::tests::put(&mut scene.0, (Cell { x: 10, y: 13 }, Heading::East), things::Action::Rest)
            }
            false => scene.food(10, 13, 30.0),
        }
        scene.run(10);
        scene.grip(id, 1).food().units()
    };
    assert_eq!(
        [held(false, true), held(false, false), held(true, true), held(true, false)].map(|it| it > 0.0),
        [true, true, false, false]
    );
}

#[test]
fn a_creatures_footprint_blocks_protozoa_and_things() {
    let steps = |blocks, put: fn(&mut Simulation)| {
        let (mut scene, _) = lone(Part::Leg, Action::Rest, |it| it.links.creatures_block = blocks);
        put(&mut scene.0);
        scene.run(1);
        scene.0.profile(OrganismId(2)).unwrap().career.travelled
    };
    let protozoan: fn(&mut _) = |world| protozoa::tests::put(world, WEST_OF_IT, protozoa::Action::Move);
    let thing: fn(&mut _) = |world| things::tests::put(world, WEST_OF_IT, things::Action::Move);
    assert_eq!([protozoan, thing].map(|put| [steps(false, put), steps(true, put)]), [[1, 0]; 2]);
}

#[test]
fn a_protozoan_senses_a_creatures_footprint_and_wounds_it_there() {
    let harm = |blocks, attacks| {
        let (mut scene, id) = lone(Part::Leg, Action::Rest, |it| {
            (it.links.creatures_block, it.links.protozoa_attack_all, it.creatures.exchange_rate) =
                (blocks, attacks, 4);
        });
        protozoa::tests::put_wary(&mut scene.0, WEST_OF_IT);
        scene.run(1);
        (scene.0.profile(OrganismId(2)).unwrap().tree[1].used, scene.harm(id))
    };
    assert_eq!(
        [harm(true, true), harm(true, false), harm(false, true)],
        [(true, 2.5), (true, 0.0), (false, 0.0)]
    );
}

#[test]
fn with_no_free_energy_a_starved_creature_overdraws_nothing() {
    let overdraws = |strict| {
        let (mut scene, _) = lone(Part::Leg, Action::Forward, |it| it.links.no_free_energy = strict);
        assert_eq!(scene.next_death(2_000).1, DeathCause::Starvation);
        scene.total(Cause::Overdraft) > 0.0
    };
    assert_eq!([false, true].map(overdraws), [true, false]);
}

#[test]
fn with_no_free_energy_a_cost_beyond_all_that_a_creature_has_takes_only_that() {
    let (mut scene, _) = lone(Part::Leg, Action::Forward, |it| {
        (it.links.no_free_energy, it.links.ph_harms_all, it.creatures.energy.ph_cost) = (true, true, 1_000.0);
    });
    scene.0.shift_ph(5.0);
    scene.next_death(1);
    assert_eq!((scene.total(Cause::Overdraft), scene.total(Cause::Corpse)), (0.0, 0.0));
}

#[test]
fn a_crowd_costs_a_creature_by_the_pairs_in_it_and_a_mate_costs_nothing() {
    let cost = |count: u8| {
        let mut scene = Scene::with(|it| it.creatures.energy.crowding = 0.01);
        (0..count)
            .for_each(|at| _ = scene.add(bare(), [5.0 + 2.0 * f32::from(at), 5.0], Vec2::Y, Action::Rest));
        scene.add(bare(), [8.0, 21.0], Vec2::Y, Action::Rest);
        scene.run(1);
        scene.total(Cause::Crowding)
    };
    assert_eq!([2, 3, 5].map(cost), [0.0, 0.03, 0.3]);
}

#[test]
fn armor_absorbs_a_protozoans_attack_as_it_does_any_blow() {
    let harm = |west: Part, east: Part| {
        let mut scene =
            Scene::with(|it| (it.links.creatures_block, it.links.protozoa_attack_all) = (true, true));
        let id = scene.add(plan([None, Some(east), None, Some(west)]), [10.8, 10.5], Vec2::Y, Action::Rest);
        scene.edit(id, |life, _| life.exhausted = true);
        protozoa::tests::put(&mut scene.0, WEST_OF_IT, protozoa::Action::Attack);
        scene.run(1);
        scene.total(Cause::Wound)
    };
    assert_eq!([harm(Part::Flesh, Part::Armor), harm(Part::Armor, Part::Flesh)], [10.0, 1.0]);
}
