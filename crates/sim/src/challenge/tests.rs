use crate::{
    Cycle, Kind, Simulation,
    census::{DeathCause, LifeEvent},
    quantities::Cell,
    settings::edits::{Area, Brush, Edit},
    testing::settings,
};

/// Things that never move, on these cells of a world of 20 by 10.
fn sitters(keys: &str, cells: &[[u16; 2]]) -> Simulation {
    let world =
        settings(&format!("world: (width: 20, height: 10), things: (eats: [], base: (energy: 500)), {keys}"));
    let world =
        cells.iter().fold(world, |world, &cell| world.with_net(Kind::Things, cell, &[("Bias", "Rest", 1.0)]));
    Simulation::new(&world, 1).unwrap()
}

/// The ids of those that meet the conditions of the first generation, which lasts 3 cycles.
fn survivors(mut world: Simulation) -> Vec<u64> {
    world.run_beside_copy(3);
    let passed = |event: &LifeEvent| match *event {
        LifeEvent::Died { id, cause: DeathCause::OldAge } => Some(id.0),
        _ => None,
    };
    world.life_events().iter().filter_map(passed).collect()
}

#[test]
fn only_those_in_the_zone_breed_and_their_children_replace_everyone() {
    let keys = "challenge: (generation: 3), zone: [(rectangle: [[10, 0], [19, 9]])]";
    let mut world = sitters(keys, &[[1, 1], [9, 5], [3, 8], [10, 5]]);
    world.run_to(Cycle(2));
    assert_eq!((world.measure().value("survivors"), world.totals().births), (None, 0));
    world.run_beside_copy(1);
    assert_eq!(world.measure().value("survivors"), Some(0.25));
    let children = Vec::from_iter(
        world.everyone().iter().map(|it| (it.id.0, it.identity.founder.0, it.identity.generation)),
    );
    assert_eq!(children, [(5, 4, 1), (6, 4, 1), (7, 4, 1), (8, 4, 1)]);
}

#[test]
fn a_generation_with_no_survivors_is_the_last() {
    let mut world = sitters("challenge: (generation: 3), zone: [(path: [[0, 0]])]", &[[5, 5]]);
    world.run_to(Cycle(3));
    assert_eq!((world.population().total(), world.measure().value("survivors")), (0, Some(0.0)));
}

#[test]
fn the_zone_and_the_neighbours_combine_as_both_or_either() {
    let judge = |more: &str| {
        let keys = format!("challenge: (generation: 3, min_neighbours: 1, max_neighbours: 1, {more}");
        survivors(sitters(&keys, &[[1, 1], [2, 2], [15, 1], [16, 1], [15, 8], [5, 5], [6, 5], [7, 5]]))
    };
    let zone = "), zone: [(rectangle: [[10, 0], [19, 9]])]";
    assert_eq!(judge(")"), [1, 2, 3, 4, 6, 8]);
    assert_eq!(judge(zone), [3, 4]);
    assert_eq!(judge(&format!("either: true{zone}")), [1, 2, 3, 4, 5, 6, 8]);
}

#[test]
fn one_behind_a_wall_is_no_neighbour() {
    let mut world = sitters(
        "challenge: (generation: 3, min_neighbours: 1, neighbour_range: 2)",
        &[[1, 5], [3, 5], [5, 5]],
    );
    world
        .queue(Edit::paint(Brush::Wall, Area::Rectangle([Cell { x: 4, y: 0 }, Cell { x: 4, y: 9 }])))
        .unwrap();
    assert_eq!(survivors(world), [1, 2]);
}

#[test]
fn a_painted_zone_counts_like_one_in_the_settings() {
    let mut world = sitters("challenge: (generation: 3), zone: [(path: [[1, 1]])]", &[[1, 1], [8, 8]]);
    for (inside, at) in [(true, 8), (false, 1)] {
        world.queue(Edit::paint(Brush::Zone(inside), Area::spot(Cell { x: at, y: at }, 1))).unwrap();
    }
    assert_eq!(survivors(world), [2]);
}

#[test]
fn the_hazard_kills_exactly_those_that_it_covers() {
    let cells = Vec::from_iter((0..200).map(|at| [at % 20, at / 20]));
    let mut world = sitters("challenge: (generation: 50, hazard: (radius: 3))", &cells);
    world.run_beside_copy(1);
    let hazard = world.hazard().unwrap();
    let is_spared = |&&[x, y]: &&[u16; 2]| hazard.way_from(Cell { x, y }.centre().into()).length() > 3.0;
    let spared = Vec::from_iter(cells.iter().filter(is_spared).map(|&[x, y]| Cell { x, y }.centre()));
    assert!(spared.len() < 195);
    assert_eq!(Vec::from_iter(world.everyone().iter().map(|it| it.centre)), spared);
}

#[test]
fn every_kind_takes_a_challenge_and_has_no_children_of_its_own() {
    for kind in Kind::ALL.iter().map(|kind| kind.key()) {
        let keys = format!(
            r#"world: (width: 60, height: 60), challenge: (generation: 4), {kind}: (founders: 20, brain: "net")"#
        );
        let mut world = Simulation::new(&settings(&keys), 2).unwrap();
        world.run_to(Cycle(3));
        assert_eq!(world.totals().births, 0, "{kind}");
        world.run_beside_copy(5);
        assert!(world.everyone().iter().all(|it| it.identity.generation == 2), "{kind}");
        assert_eq!(world.population().total(), 20, "{kind}");
    }
}
