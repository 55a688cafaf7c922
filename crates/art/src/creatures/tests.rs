use std::ptr;

use tidepool_sim::{
    OrganismId, Settings,
    creatures::{CreaturesSettings, Genome, Grip, wfc::Face},
};

use super::*;
use crate::Stamp;

fn drawn(world: &Simulation) -> Vec<Stamp> {
    crate::testing::stamps(world, Feature::Life(Kind::Creatures), 30.0, 1.0)
}

fn pool(founders: u32) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.food.fall_rate) = (48, 48, 0.5);
    (settings.creatures.founders, settings.creatures.genes.founder_tree_mutations) = (founders, 12);
    Simulation::new(&settings, 1).unwrap()
}

#[test]
fn each_part_has_a_sprite_of_its_own() {
    for (first, second) in Part::ALL.into_iter().flat_map(|a| Part::ALL.map(|b| (a, b))) {
        assert_eq!(ptr::eq(poses(first)[0], poses(second)[0]), first == second, "{first:?} and {second:?}");
    }
}

#[test]
fn sprites_lie_where_the_physics_has_the_parts_and_turn_with_the_body() {
    let world = pool(1);
    let (creature, stamps) = (world.creature(OrganismId(1)).unwrap(), drawn(&world));
    let near = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-3;
    assert!(stamps.len() == creature.plan.parts().len() && stamps.len() > 4);
    for (part, stamp) in creature.parts().rev().zip(stamps) {
        let clockwise = |[x, y]: [f32; 2], _| [y, -x];
        let facing = Face::ALL[..part.planned.facing.index()].iter().fold(creature.direction, clockwise);
        assert!(near(stamp.centre, part.position) && near(stamp.forward, facing), "{part:?}");
    }
}

#[test]
fn grabs_wounds_sprints_and_sleep_are_marked() {
    let (mut world, mut seen) = (pool(60), [0; 4]);
    for _ in 0..200 {
        world.step();
        let mut doing = [0; 4];
        world.each_creature(|it| {
            doing[0] += it.parts().filter(|part| matches!(part.grip, Some(Grip::Creature(_)))).count();
            doing[1] += usize::from(it.wound.is_some_and(|(when, _)| world.cycle().since(when) < 4));
            doing[2] += usize::from(it.sprinting);
            doing[3] += usize::from(it.asleep);
        });
        let stamps = drawn(&world);
        let marked = |key: Key| stamps.iter().filter(|stamp| ptr::eq(stamp.sprite, key.sprite)).count();
        assert_eq!([GRABBING, WOUNDED, SPRINTING, ASLEEP].map(marked), doing);
        seen = std::array::from_fn(|at| seen[at] + doing[at]);
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn a_contact_sheet_has_a_body_in_each_tile_that_is_used() {
    let settings = CreaturesSettings::default();
    let body = |seed| {
        let genome = Genome::specimen(&settings, seed);
        (u64::MAX - seed, genome.grow(&settings), genome.traits().colour)
    };
    let sheet = contact_sheet(&(0..5).map(body).collect::<Vec<_>>());
    let [width, height] = sheet.size();
    assert_eq!(width / 3, height / 2);
    let mut bright = [0; 6];
    for (at, pixel) in sheet.pixels().iter().enumerate() {
        bright[at / width / (height / 2) * 3 + at % width / (width / 3)] +=
            u32::from(pixel[..3].iter().any(|&it| it > 180));
    }
    assert!(bright[..5].iter().all(|&count| count > 50) && bright[5] == 0, "{bright:?}");
}
