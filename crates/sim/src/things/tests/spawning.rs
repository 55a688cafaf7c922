//! When Fission and Fusion happen, and who gets what.

use super::*;
use crate::{Cycle, Internal, identity::Career};

fn divider(energy: f64) -> Spec {
    resting().with(Factor::Fission, 1.0).energy(energy)
}

fn suitor(energy: f64) -> Spec {
    resting().with(Factor::Fusion, 1.0).energy(energy)
}

fn name(id: u64) -> String {
    lineage::name(1, OrganismId(id))
}

#[test]
fn fission_gives_the_child_half_the_parents_energy_rounded_down() {
    let stage = scene(&[".1."], [divider(301.5)]).step();
    assert_eq!((stage.map().concat(), stage.energy(1), stage.energy(2)), ("21.".into(), 151.5, 150.0));
    assert_eq!((stage.deed(1), stage.total(Cause::Birth)), (Deed::Divide, 150.0));
    assert_eq!(stage.0.measure().measure("fission_births"), 1.0);
}

#[test]
fn a_fission_child_has_its_parents_base_stats_a_new_name_and_no_age() {
    let stage = scene(&[".1"], [divider(300.0)]).step();
    let child = stage.0.profile(OrganismId(2)).unwrap();
    assert_eq!(stage.part::<Genome>(2).base, stage.part::<Genome>(1).base);
    assert_eq!((child.identity.born, child.identity.parents), (Cycle(1), [Some(OrganismId(1)), None]));
    assert_ne!(child.name, name(1));
    assert_eq!(["Born", "Line"].map(|label| stage.fact(2, "Lineage", label)), ["by Fission".into(), name(1)]);
}

#[test]
fn fission_needs_energy_times_spawn_factor_above_the_threshold() {
    for (energy, factor, population) in
        [(250.0, 1.0, 1), (250.1, 1.0, 2), (125.0, 2.0, 1), (126.0, 2.0, 2), (499.0, 0.5, 1)]
    {
        let stage = scene(&[".1"], [divider(energy).with(Factor::Spawn, factor)]).step();
        assert_eq!(stage.population(), population, "{energy} × {factor}");
    }
}

#[test]
fn fission_needs_the_fission_trait() {
    let population =
        |factor| scene(&[".1"], [divider(300.0).with(Factor::Fission, factor)]).step().population();
    assert_eq!([population(0.5), population(0.51)], [1, 2]);
}

#[test]
fn a_thing_in_contact_with_another_does_not_divide() {
    let population = |map| scene(map, [divider(300.0), resting()]).step().population();
    assert_eq!(population(&["2..", ".1."]), 2);
    assert_eq!(population(&["...", "21."]), 2);
    assert_eq!(population(&["...", "2.1"]), 3);
}

#[test]
fn a_thing_with_no_place_for_a_child_keeps_its_energy_and_follows_its_tree() {
    for scene in [scene(&["#1~"], [divider(300.0)]), scene(&["~1~"], [divider(300.0).on('~')])] {
        let stage = scene.step();
        assert_eq!((stage.population(), stage.energy(1), stage.deed(1)), (1, 300.0, Deed::Act(Action::Rest)));
    }
}

#[test]
fn no_child_is_born_with_nothing() {
    let mut eager = divider(1.9);
    eager.genome.base.spawn_threshold = Energy::ZERO;
    assert_eq!(scene(&[".1"], [eager]).step().population(), 1);
}

#[test]
fn fusion_children_each_get_a_quarter_of_the_sum_rounded_down_and_parents_keep_half() {
    let stage = scene(&[".12."], [suitor(301.0), suitor(402.0)]).step();
    assert_eq!([1, 2, 3, 4].map(|id| stage.energy(id)), [150.5, 201.0, 175.0, 175.0]);
    assert_eq!((stage.total(Cause::Birth), stage.total(Cause::Waste)), (350.0, 1.5));
    assert_eq!([1, 2].map(|id| (stage.deed(id), stage.part::<Career>(id).children)), [(Deed::Fuse, 2); 2]);
    assert_eq!(stage.0.measure().measure("fusion_births"), 2.0);
}

#[test]
fn fusion_children_have_the_average_of_their_parents_base_stats() {
    let mut other = suitor(400.0);
    other.genome.base = genome::Base { speed: 2_000_000, spawn_threshold: Energy::whole(301), lifespan: 801 };
    let stage = scene(&[".12."], [suitor(300.0), other]).step();
    let average = genome::Base { speed: 1_500_000, spawn_threshold: Energy::new(275.5), lifespan: 700 };
    assert_eq!([3, 4].map(|id| stage.part::<Genome>(id).base), [average; 2]);
}

#[test]
fn a_fusion_child_names_both_parents_and_takes_the_founder_of_the_first() {
    let stage = scene(&[".12."], [suitor(300.0), suitor(300.0)]).step();
    for id in [3, 4] {
        let child: Identity = stage.part(id);
        let [first, second] = child.parents.map(|parent| parent.unwrap().0);
        assert_eq!((first + second, child.founder.0, child.born), (3, first, Cycle(1)));
        assert_eq!(stage.fact(id, "Lineage", "Born"), "by Fusion");
        assert_eq!(stage.fact(id, "Lineage", "Line"), format!("{} + {}", name(first), name(second)));
    }
}

#[test]
fn fusion_needs_both_to_have_the_trait_the_energy_and_the_same_thing_trait() {
    let population = |mate: Spec| scene(&["..2", ".1."], [suitor(300.0), mate]).step().population();
    assert_eq!(population(suitor(251.0).with(Factor::Fusion, 0.36)), 4);
    assert_eq!(population(suitor(300.0).with(Factor::Fusion, 0.35)), 2);
    assert_eq!(population(suitor(250.0)), 2);
    assert_eq!(population(suitor(300.0).with(Factor::Spawn, 0.8)), 2);
    assert_eq!(population(suitor(300.0).with(Factor::Thing, 1.0)), 2);
}

#[test]
fn fusion_needs_contact_and_two_free_cells() {
    let population = |map| scene(map, [suitor(300.0), suitor(300.0)]).step().population();
    assert_eq!(population(&[".1.2."]), 2);
    assert_eq!(population(&["12.."]), 2);
    assert_eq!(population(&["12", "#."]), 2);
    assert_eq!(population(&["12", ".."]), 4);
}

#[test]
fn a_thing_fuses_with_one_mate_at_a_time() {
    assert_eq!(
        scene(&["...", "123", "..."], [suitor(500.0), suitor(500.0), suitor(500.0)]).step().population(),
        5
    );
}

#[test]
fn fusion_goes_before_predation_and_the_parents_then_go_their_ways() {
    let lover = |heading| hunter().with(Factor::Fusion, 1.0).energy(300.0).facing(heading);
    for seed in 0..8 {
        let stage = scene(&[".12."], [lover(Heading::East), lover(Heading::West)]).seed(seed).step();
        assert_eq!((stage.population(), stage.deaths()), (4, vec![]));
    }
}

#[test]
fn every_catch_comes_before_any_birth_or_step() {
    for (prey, seed) in [suitor(300.0), thing()].iter().flat_map(|prey| (0..8).map(move |seed| (prey, seed)))
    {
        let stage = scene(&["..2", "31."], [prey.clone(), suitor(300.0), hunter()]).seed(seed).step();
        assert_eq!((stage.deaths(), stage.population()), (vec![(1, DeathCause::Eaten)], 2));
    }
}

#[test]
fn births_stop_at_the_cap() {
    for (cap, population) in [(2, 2), (3, 3), (4, 4)] {
        let scene =
            scene(&[".1.2."], [divider(300.0), divider(300.0)]).set(|s| s.things.max_population = cap);
        assert_eq!(scene.step().population(), population);
    }
    let scene = scene(&[".12."], [suitor(300.0), suitor(300.0)]).set(|s| s.things.max_population = 3);
    assert_eq!(scene.step().population(), 2);
}

#[test]
fn a_long_lineage_is_shortened_in_the_middle() {
    use lineage::Link;
    let id = OrganismId;
    let short = Lineage::default().then(Link::Fission(id(1))).then(Link::Fusion(id(2), id(3)));
    assert_eq!(short.describe(1, 2), format!("{} => {} + {}", name(1), name(2), name(3)));
    let long = (4..=9).fold(short, |line, parent| line.then(Link::Fission(id(parent))));
    assert_eq!(
        long.describe(1, 8),
        format!("{} => (4 more) => {} => {} => {}", name(1), name(7), name(8), name(9))
    );
}
