//! No sense or effect crosses a wall or a bound, and nobody is its own neighbour.

use proptest::prelude::*;
use tidepool_sim::{
    Cycle, Internal, Kind, OrganismId, Settings, Simulation,
    edit::{Area, Brush, Edit, Founder},
    genome::{Draft, Genome},
    organism::Profile,
    world::{Cell, Contents},
};

use crate::seeded;

const SIDE: u16 = 26;

/// All kinds sense and act on each other. Nothing happens by a throw that the whole world shares.
fn linked(width: u16, height: u16, bounded: bool) -> Settings {
    let mut it = Settings::default();
    (it.world.width, it.world.height, it.world.bounded) = (width.into(), height.into(), bounded);
    (it.ph.diffusion, it.protozoa.energy.crowding, it.protozoa.tree.kin_conditions) = (0.5, 0.1, true);
    (it.things.sight, it.creatures.energy.crowding, it.creatures.effects.reach) = (3, 0.01, 1.0);
    (it.creatures.body.max_parts, it.creatures.life.sight) = (8, 12.0);
    let links = &mut it.links;
    (links.ph_harms_all, links.protozoa_attack_all, links.creatures_block) = (true, true, true);
    (links.things_eat_protozoa, links.creatures_catch) = (0.5, 1.0);
    it
}

/// Its tree asks `condition`, and does `yes` or `no`.
fn asking(kind: Kind, [condition, yes, no]: [&str; 3], settings: &Settings, seed: u64) -> Genome {
    let mut draft = Draft::of(&Genome::random(kind, settings, seed), settings);
    for (node, word) in [(0, no), (0, condition), (1, yes)] {
        draft.set_node(node, word).unwrap();
    }
    // It hunts, or is large enough to last, and has no child for a while.
    let sturdy = [("max_size", 40.0), ("spawn_health", 10.0), ("min_health_to_spawn", 39.0)];
    let barren = [("min_cycles_between_spawns", 100.0), ("base_spawn_threshold", 1e4)];
    for (key, value) in sturdy.into_iter().chain(barren).chain([("thing_factor", 1.0)]) {
        draft.number_mut(key).into_iter().for_each(|number| number.value = value);
    }
    draft.finish().unwrap().adapted(settings).unwrap()
}

fn paint(world: &mut Simulation, brush: Brush, cell: Cell) {
    world.queue(Edit::paint(brush, Area::spot(cell, 0))).unwrap();
}

/// Places one organism for each condition of each kind, and some food and acid, on random `cells`.
fn settle(world: &mut Simulation, cells: &[Cell], seed: u64) {
    let mut state = seed;
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count
    };
    let settings = world.settings().clone();
    for &kind in Kind::ALL.iter().rev() {
        let words = Draft::of(&Genome::random(kind, &settings, 0), &settings).words();
        for condition in words.conditions {
            let [yes, no] = [(); 2].map(|()| words.actions[below(words.actions.len())]);
            let founder = Founder::Of(asking(kind, [condition, yes, no], &settings, below(1_000) as u64));
            paint(world, Brush::Place { founder, count: 1 }, cells[below(cells.len())]);
        }
    }
    for brush in [Brush::Food, Brush::Ph(1.0)] {
        (0..10).for_each(|_| paint(world, brush.clone(), cells[below(cells.len())]));
    }
}

/// All that the organisms of one half sense, do and are in the cycle in which the other half is settled.
/// Rapier takes contacts in an order that all bodies share, which moves each a trifle, so how
/// Creatures stand is left out, and so are later cycles.
fn lives_of_a_half(
    walls: &[Cell],
    halves: &[Vec<Cell>; 2],
    bounded: bool,
    seeds: [u64; 2],
) -> Vec<Option<Profile>> {
    let mut world = Simulation::new(&linked(SIDE, SIDE, bounded), 1).unwrap();
    walls.iter().for_each(|&cell| paint(&mut world, Brush::Wall, cell));
    settle(&mut world, &halves[0], seeds[0]);
    world.run_to(Cycle(1 + seeds[0] % 8));
    let watched = world.totals().founders;
    settle(&mut world, &halves[1], seeds[1]);
    world.step();
    let mut profiles: Vec<Option<Profile>> = (1..=watched).map(|id| world.profile(OrganismId(id))).collect();
    for section in profiles.iter_mut().flatten().flat_map(|profile| &mut profile.sections) {
        section.facts.retain(|fact| !["Position", "Direction", "Velocity"].contains(&fact.label));
    }
    // A birth would take an id that depends on the other half, and ids key the dice.
    assert_eq!(world.totals().births, 0);
    assert!(watched.min(world.totals().founders - watched) > 20, "{watched} of {:?}", world.totals());
    profiles
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(100) })]

    #[test]
    fn what_lives_beyond_a_wall_changes_nothing_for_any_kind(diagonal: bool, bounded: bool, seeds: [u64; 3]) {
        // Two lines of wall seal a band of a world that wraps.
        let depth = |cell: &Cell| (cell.x + if diagonal { cell.y } else { 0 }) % SIDE;
        let all = || (0..SIDE * SIDE).map(|at| Cell { x: at % SIDE, y: at / SIDE });
        let walls: Vec<Cell> = all().filter(|cell| depth(cell) % (SIDE / 2) == 0).collect();
        // Everybody is close to a wall.
        let halves = [0, 1].map(|half| {
            let is_near = |cell: &Cell| depth(cell) / (SIDE / 2) == half && !(4..10).contains(&(depth(cell) % (SIDE / 2)));
            all().filter(|cell| is_near(cell) && !walls.contains(cell)).collect()
        });
        let [first, second] = [seeds[1], seeds[2]].map(|beyond| lives_of_a_half(&walls, &halves, bounded, [seeds[0], beyond]));
        for (first, second) in first.iter().zip(&second) {
            prop_assert_eq!(first, second);
        }
    }
}

/// The first of its kind, alone for a cycle, and whether its tree said yes.
fn alone(kind: Kind, tree: [&str; 3], mut settings: Settings, seed: u64) -> (Profile, bool) {
    settings.schedule.add_founders(asking(kind, tree, &settings, seed), 1, Area::Everywhere).unwrap();
    let mut world = Simulation::new(&settings, seed).unwrap();
    world.queue(Edit::paint(Brush::Ph(4.6), Area::Everywhere)).unwrap();
    world.step();
    let profile = world.profile(OrganismId(1)).unwrap();
    let said_yes = profile.tree[1].used;
    (profile, said_yes)
}

#[test]
fn nobody_is_its_own_neighbour_in_a_narrow_world() {
    for ((width, height), seed) in
        [(1, 1), (1, 4), (4, 1)].into_iter().flat_map(|size| (0..8).map(move |seed| (size, seed)))
    {
        let settings = linked(width, height, false);
        for condition in
            ["If Organism Ahead", "If Organism Left", "If Organism Right", "If Kin Ahead", "If Kin Left"]
        {
            assert!(
                !alone(Kind::Protozoa, [condition, "Eat", "Eat"], settings.clone(), seed).1,
                "{condition}"
            );
        }
        for condition in ["If Thing Ahead", "If Prey Ahead", "If Prey In Sight"] {
            assert!(
                !alone(Kind::Things, [condition, "Rest", "Rest"], settings.clone(), seed).1,
                "{condition}"
            );
        }
        for action in ["Attack", "Feed", "Chemosynthesis"] {
            let tree = ["If Food Ahead", action, action];
            let [narrow, wide] =
                [settings.clone(), linked(9, 9, false)].map(|it| alone(Kind::Protozoa, tree, it, seed).0);
            assert_eq!(narrow.vitals, wide.vitals, "{action}");
        }
    }
}

#[test]
fn the_water_inside_a_wall_is_neither_healthier_nor_harmful() {
    // The brush leaves the walls at the Protozoan's ideal.
    assert!(!alone(Kind::Protozoa, ["If Healthier pH Ahead", "Eat", "Eat"], linked(3, 3, true), 1).1);
    for (kind, side) in [(Kind::Things, 3), (Kind::Creatures, 4)] {
        let mut settings = linked(side, side, true);
        settings.creatures.body.max_parts = 1;
        let mut draft =
            Draft::of(&asking(kind, ["If Harmful pH Ahead", "Rest", "Rest"], &settings, 1), &settings);
        draft.number_mut("ideal_ph").unwrap().value = 1.0;
        settings.schedule.add_founders(draft.finish().unwrap(), 1, Area::Everywhere).unwrap();
        for seed in 0..8 {
            let mut world = Simulation::new(&settings, seed).unwrap();
            world.queue(Edit::paint(Brush::Ph(1.0), Area::Everywhere)).unwrap();
            world.step();
            assert!(!world.profile(OrganismId(1)).unwrap().tree[1].used, "{kind:?}");
        }
    }
}

#[test]
fn stuff_seeds_through_no_crack() {
    let mut world = Simulation::new(&linked(6, 6, true), 1).unwrap();
    (1..5).for_each(|at| paint(&mut world, Brush::Wall, Cell { x: at, y: at }));
    paint(&mut world, Brush::Stuff, Cell { x: 3, y: 2 });
    world.run_to(Cycle(400));
    let mut sides = [0; 2];
    world.each_stuff(|plant| sides[usize::from(plant.cell.y > plant.cell.x)] += 1);
    assert!(sides[0] > 1 && sides[1] == 0, "{sides:?}");
}

#[test]
fn the_eraser_leaves_the_bound_of_a_bounded_world() {
    let mut world = Simulation::new(&linked(4, 4, true), 1).unwrap();
    paint(&mut world, Brush::Wall, Cell { x: 1, y: 1 });
    world.queue(Edit::paint(Brush::Erase, Area::Everywhere)).unwrap();
    world.step();
    assert_eq!(world.contents().iter().filter(|&&it| it == Contents::Wall).count(), 12);
}
