use super::{Sense::*, *};
use crate::{Internal, Simulation};

/// It turns left if `condition` holds, and right if not.
fn asking(condition: Sense) -> Spec {
    resting().tree(Tree::ask(condition, Tree::act(Action::TurnLeft), Tree::act(Action::TurnRight)))
}

fn said_yes(stage: &Stage, id: u64) -> bool {
    stage.part::<Mind>(id).deed == Deed::Act(Action::TurnLeft)
}

/// Asks the one Protozoan that faces north.
fn holds(condition: Sense, map: &[&'static str]) -> bool {
    let others_before = map.concat().chars().take_while(|&c| c != '^').filter(|&c| c == 'v').count();
    let specs = std::iter::repeat_n(resting(), others_before).chain([asking(condition)]);
    said_yes(&scene(map, specs).step(), others_before as u64 + 1)
}

/// The answers with food, and then an organism, ahead, left, right and behind.
fn answers(condition: Sense) -> [[bool; 4]; 2] {
    let food = [[".*.", ".^.", "..."], ["...", "*^.", "..."], ["...", ".^*", "..."], ["...", ".^.", ".*."]];
    let organism =
        [[".v.", ".^.", "..."], ["...", "v^.", "..."], ["...", ".^v", "..."], ["...", ".^.", ".v."]];
    [food, organism].map(|maps| maps.map(|map| holds(condition, &map)))
}

const NEVER: [bool; 4] = [false; 4];
const AHEAD: [bool; 4] = [true, false, false, false];
const LEFT: [bool; 4] = [false, true, false, false];
const RIGHT: [bool; 4] = [false, false, true, false];

#[test]
fn can_move_ahead_unless_food_an_organism_or_a_wall_is_there() {
    assert_eq!(answers(CanMoveAhead), [[false, true, true, true]; 2]);
    assert!(!holds(CanMoveAhead, &["#", "^", "."]));
}

#[test]
fn is_food_ahead_sees_only_food_ahead() {
    assert_eq!(answers(FoodAhead), [AHEAD, NEVER]);
    assert!(holds(FoodAhead, &["^", ".", "*"]), "senses reach across the seam");
}

#[test]
fn is_food_left_sees_only_food_to_the_left() {
    assert_eq!(answers(FoodLeft), [LEFT, NEVER]);
    assert!(said_yes(&scene(&["*", ">", "."], [asking(FoodLeft)]).step(), 1), "left turns with the heading");
}

#[test]
fn is_food_right_sees_only_food_to_the_right() {
    assert_eq!(answers(FoodRight), [RIGHT, NEVER]);
}

#[test]
fn is_organism_ahead_sees_only_an_organism_ahead() {
    assert_eq!(answers(OrganismAhead), [NEVER, AHEAD]);
}

#[test]
fn is_organism_left_sees_only_an_organism_to_the_left() {
    assert_eq!(answers(OrganismLeft), [NEVER, LEFT]);
}

#[test]
fn is_organism_right_sees_only_an_organism_to_the_right() {
    assert_eq!(answers(OrganismRight), [NEVER, RIGHT]);
}

#[test]
fn is_bigger_organism_ahead_needs_a_strictly_greater_size() {
    let facing =
        |size| said_yes(&scene(&[">v."], [asking(BiggerOrganismAhead), resting().body(size, 1.0)]).step(), 1);
    assert_eq!([9.0, 10.0, 10.1].map(facing), [false, false, true]);
    assert!(!holds(BiggerOrganismAhead, &["*", "^", "."]));
}

#[test]
fn is_bigger_organism_ahead_sees_a_neighbour_grow() {
    let stage =
        scene(&[">v."], [asking(BiggerOrganismAhead), doing(Action::Chemosynthesis).body(10.0, 10.0)]);
    let mut stage = stage.step();
    assert!(!said_yes(&stage, 1));
    stage = stage.step().step().step().step();
    assert!(said_yes(&stage, 1), "it has turned full circle");
}

#[test]
fn is_health_above_fifty_percent_needs_more_than_half_its_size() {
    let at = |health| said_yes(&scene(&["^."], [asking(HealthAboveHalf).body(10.0, health)]).step(), 1);
    assert_eq!([4.0, 5.0, 5.001].map(at), [false, false, true]);
}

#[test]
fn is_healthy_ph_here_within_the_tolerance_of_the_ideal() {
    let at = |ph| said_yes(&scene(&["^."], [asking(HealthyPhHere)]).build().ph(0, 0, ph).step(), 1);
    assert_eq!([3.9, 4.0, 6.0, 6.1].map(at), [false, true, true, false]);
}

#[test]
fn is_healthier_ph_ahead_when_it_is_closer_to_the_ideal() {
    let at = |ph| {
        said_yes(&scene(&[">.."], [asking(HealthierPhAhead)]).build().ph(0, 0, 5.5).ph(1, 0, ph).step(), 1)
    };
    assert_eq!([4.4, 4.6, 5.4, 5.5, 5.6].map(at), [false, true, true, false, false]);
}

#[test]
fn is_random_fifty_percent_is_a_fair_coin_tossed_afresh_at_each_node() {
    let toss = |yes: Tree<Action>| Tree::ask(CoinLandsHeads, yes, Tree::act(Action::Chemosynthesis));
    let twice = resting().tree(toss(toss(Tree::act(Action::Chemosynthesis))));
    let mut stage = scene(&["^."], [twice]).set(|settings| settings.protozoa.max_population = 1).build();
    let mut leaves = [0; 5];
    for _ in 0..2000 {
        stage = stage.step();
        leaves[usize::from(stage.part::<Mind>(1).leaf)] += 1;
    }
    let near = |count: i32, expected: i32| (count - expected).abs() < 70;
    assert!(near(leaves[2], 500) && near(leaves[3], 500) && near(leaves[4], 1000), "{leaves:?}");
}

#[test]
fn kin_conditions_see_only_the_same_founder_on_their_side() {
    let one_child = |condition| {
        asking(condition).with(|traits| {
            (traits.min_health_to_spawn, traits.min_cycles_between_spawns) = (7.0, 0);
        })
    };
    let [ahead, left, right] = [["...", "#^#", ".#."], ["...", ".^.", "..."], ["...", "#^.", ".#."]];
    for (condition, expected) in
        [(KinAhead, [true, false, false]), (KinLeft, [false, true, false]), (KinRight, [false, false, true])]
    {
        let sees_child =
            |map: [&'static str; 3]| said_yes(&scene(&map, [one_child(condition)]).step().step(), 1);
        assert_eq!([ahead, left, right].map(sees_child), expected);
        assert_eq!(answers(condition), [NEVER; 2], "strangers are no kin");
    }
}

#[test]
fn trees_draw_on_twelve_conditions_unless_kin_conditions_are_on() {
    let mut tree = TreeSettings::default();
    assert_eq!(tree.senses(), Action::OWN_SENSES[..12]);
    tree.kin_conditions = true;
    assert_eq!(tree.senses().len(), 15);
}

#[test]
fn a_profile_marks_the_nodes_used_in_the_last_cycle() {
    let stage = scene(&[">.."], [asking(FoodAhead)]).step();
    let tree = stage.0.profile(OrganismId(1)).unwrap().tree;
    let lines: Vec<_> = tree.iter().map(|line| (line.label, line.used)).collect();
    assert_eq!(lines, [("If Food Ahead", true), ("Turn Left", false), ("Turn Right", true)]);
}

#[test]
fn a_reflex_is_always_the_deed_and_the_node_that_walking_the_tree_gives() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.food.initial) = (40, 40, 400);
    (settings.protozoa.founders, settings.protozoa.tree.kin_conditions) = (600, true);
    (settings.protozoa.tree.founder_mutations, settings.protozoa.tree.max_nodes) = (40, 80);
    let world = Simulation::new(&settings, 1).unwrap().world;
    let [mut sure, mut unsure] = [0; 2];
    each::<(&Genome, &CompiledGenome, &Vitals, &Place, &Heading)>(
        &world,
        |(genome, compiled, vitals, place, heading)| {
            let one = (&[*compiled][..], &[*vitals][..], std::slice::from_ref(place), &[*heading][..]);
            let bits = senses::SensedBatch::of(one, world.resource(), world.resource()).sensed[0];
            let reflex = compiled.reflexes.to(bits);
            if reflex == brain::Reflex::UNSURE {
                unsure += 1;
            } else {
                let (action, leaf) = genome
                    .brain
                    .tree()
                    .unwrap()
                    .decide(|asked| bits.has(asked.bit().expect("it needs no pondering")));
                assert_eq!((reflex.deed(), reflex.leaf()), (action as usize, leaf));
                sure += 1;
            }
        },
    );
    assert!(sure > 300 && unsure > 30, "{sure} and {unsure}");
}

#[test]
fn each_bit_of_a_glance_says_what_its_sense_does() {
    for (width, height) in [(30, 30), (1, 200), (200, 2)] {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.food.initial) = (width, height, 30);
        (settings.protozoa.founders, settings.world.reefs.count, settings.world.reefs.length) = (100, 8, 3);
        settings.protozoa.energy.chemosynthesis = 0.3;
        let mut world = Simulation::new(&settings, 1).unwrap();
        world.run_to(crate::Cycle(20));
        type Parts<'a> = (&'a Identity, &'a CompiledGenome, &'a Vitals, &'a Place, &'a Heading);
        let compare = |protozoa: Query<Parts>, world: crate::organism::Surroundings| {
            assert!(protozoa.count() > 20);
            for (identity, compiled, &vitals, place, &heading) in &protozoa {
                let one = (&[*compiled][..], &[vitals][..], std::slice::from_ref(place), &[heading][..]);
                let bits = senses::SensedBatch::of(one, &world.grid, &world.ph).sensed[0];
                let subject = decide::subject_of(&world, identity, (compiled, vitals, place, heading));
                for (sense, bit) in Sense::WORDS.iter().filter_map(|sense| Some((sense, sense.bit()?))) {
                    assert_eq!(bits.has(bit), sense.holds(&subject), "{sense:?}");
                }
            }
        };
        world.world.run_system_cached(compare).unwrap();
    }
}
