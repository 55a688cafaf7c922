use std::ptr;

use tidepool_sim::{
    Arena, Cycle, Internal, OrganismId, Settings,
    creatures::{CreaturesSettings, Genome, Grip, wfc::Face},
};

use super::*;
use crate::{Picture, Stamp, Style, View, capsule::distance, raster::Raster, testing::swimmers};

fn drawn(world: &Simulation) -> Vec<Stamp> {
    crate::testing::stamps(world, Feature::Life(Kind::Creatures), 30.0, 1.0)
}

fn pool(founders: u32) -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.food.fall_rate) = (48, 48, 0.5);
    (settings.creatures.founders, settings.creatures.genes.founder_tree_mutations) = (founders, 12);
    Simulation::new(&settings, 1).unwrap()
}

fn shoal(cycles: u64) -> Simulation {
    let mut world = Simulation::new(&swimmers(20), 1).unwrap();
    world.run_to(Cycle(cycles));
    world
}

#[test]
fn each_part_has_a_look_of_its_own() {
    let pixels = |part: Part| {
        let mut picture = Picture::filled(32, 32, [0, 0, 255, 255]);
        let icon = crate::Stamp::new(part_key(part, [255; 4]).sprite, [0.0; 2], 1.0, [255, 0, 0, 255]);
        crate::raster::Raster::new(&mut picture, [16.0; 2], 32.0).stamp(icon);
        picture
    };
    for (first, second) in Part::ALL.into_iter().flat_map(|a| Part::ALL.map(|b| (a, b))) {
        assert_eq!(pixels(first) == pixels(second), first == second, "{first:?} and {second:?}");
    }
}

#[test]
fn parts_are_drawn_where_the_physics_has_them_and_turn_with_their_segment() {
    shoal(20).each_creature(|creature| {
        for (part, posed) in creature.parts().zip(Figure::of(&creature, Cycle(20), 1.0).parts) {
            let clockwise = |[x, y]: [f32; 2], _| [y, -x];
            let facing = Face::ALL[..part.planned.facing.index()].iter().fold(part.north, clockwise);
            assert!(posed.centre == part.position && distance(posed.forward, facing) < 1e-3, "{part:?}");
        }
    });
}

#[test]
fn limbs_move_on_from_where_the_last_cycle_left_them() {
    let (before, after, mut moved) = (shoal(20), shoal(21), 0.0_f32);
    after.each_creature(|creature| {
        let Some(earlier) = before.creature(creature.identity.id) else { return };
        let shape = |it, progress| Vec::from_iter(Figure::of(it, Cycle(0), progress).upright().places());
        let gap = |a: &[[f32; 2]], b: &[[f32; 2]]| {
            a.iter().zip(b).map(|(&a, &b)| distance(a, b)).fold(0.0, f32::max)
        };
        let [start, half, end] = [0.0, 0.5, 1.0].map(|progress| shape(&creature, progress));
        assert!(
            gap(&start, &shape(&earlier, 1.0)) < 1e-3 && gap(&start, &half) < 0.7 * gap(&start, &end) + 1e-3
        );
        moved = moved.max(gap(&start, &end));
    });
    assert!(moved > 0.05, "{moved}");
}

#[test]
fn a_body_is_one_piece_however_it_is_bent_and_from_however_far() {
    const SIDE: usize = 240;
    for (world, scale) in [(shoal(30), 4.0), (shoal(30), 24.0), (pool(12), 24.0)] {
        world.each_creature(|creature| {
            let mut picture = Picture::filled(SIDE, SIDE, [0, 0, 0, 255]);
            let figure = Figure::of(&creature, world.cycle(), 0.5).upright();
            figure.draw([255; 4], &mut Raster::new(&mut picture, [SIDE as f32 / 2.0; 2], scale));
            let mut lit = Vec::from_iter(picture.pixels().iter().map(|pixel| pixel[2] > 0));
            let mut reached = vec![SIDE * SIDE / 2 + SIDE / 2];
            assert!(lit[reached[0]]);
            while let Some(at) = reached.pop() {
                if std::mem::take(&mut lit[at]) {
                    reached.extend([at - 1, at + 1, at - SIDE, at + SIDE]);
                }
            }
            assert!(!lit.contains(&true), "Creature {} at {scale}", creature.identity.id);
        });
    }
}

#[test]
fn the_legend_lists_only_the_parts_that_can_grow() {
    let lists = |world: &Simulation, part: Part| {
        Creatures.legend(world, Palette::default()).iter().any(|key| key.label.starts_with(part.label()))
    };
    let listed = |world| [Part::Fin, Part::Claw].map(|part| lists(world, part));
    let (swimmers, walkers) = (shoal(0), pool(1));
    assert_eq!([listed(&swimmers), listed(&walkers)], [[true, false], [false, true]]);
}

#[test]
fn the_densest_shoal_is_where_swimmers_are_and_walkers_make_none() {
    let world = shoal(0);
    let (centre, mut near) = (densest_shoal(&world).unwrap(), 0);
    world.each_creature(|it| near += usize::from(distance(it.position, centre) < 17.0));
    assert!(near >= 4 && densest_shoal(&pool(20)).is_none(), "{near}");
    let picture = View::new(centre, [60; 2], 2.0).render(&world, Style::default());
    assert!(picture.pixels().iter().any(|pixel| pixel[..3].iter().any(|&it| it > 150)));
}

#[test]
fn a_swimmer_is_pictured_bent_and_a_walker_straight() {
    let bends = |world: &Simulation, id| {
        let (genome, straight) =
            (world.genome(id).unwrap(), Figure::at_rest(world.creature(id).unwrap().plan));
        let figure =
            Figure::mid_stroke(Arena::new(world.settings(), Kind::Creatures.into(), &genome, 0).unwrap());
        figure.unwrap().places().zip(straight.places()).any(|(a, b)| distance(a, b) > 0.1)
    };
    let (swimmers, walkers) = (shoal(0), pool(5));
    assert!((1..=20).any(|id| bends(&swimmers, OrganismId(id))));
    assert!(!(1..=5).any(|id| bends(&walkers, OrganismId(id))));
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
        (u64::MAX - seed, Figure::at_rest(&genome.grow(&settings)), genome.traits().colour)
    };
    let sheet = contact_sheet(&(0..5).map(body).collect::<Vec<_>>());
    let [width, height] = sheet.size();
    assert_eq!(width / 3, height / 2);
    let mut bright = [0; 6];
    for (at, pixel) in sheet.pixels().iter().enumerate() {
        bright[at / width / (height / 2) * 3 + at % width / (width / 3)] +=
            u32::from(pixel[..3].iter().any(|&it| it > 150));
    }
    assert!(bright[..5].iter().all(|&count| count > 50) && bright[5] == 0, "{bright:?}");
}
