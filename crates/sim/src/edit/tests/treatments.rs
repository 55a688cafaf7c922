use super::*;
use crate::{Internal, Simulation, testing::settings};

/// Ten Things that live long and do nothing but rest.
fn herd(more: &str) -> Simulation {
    let keys = format!(
        r#"world: (width: 40, height: 30), things: (founders: 10, brain: "net", eats: [], base: (energy: 150, speed: 0),
            net: (link_mutation_chance: 0, neuron_mutation_chance: 0)), {more}"#
    );
    Simulation::new(&settings(&keys), 1).unwrap()
}

fn ids(world: &Simulation) -> Vec<u64> {
    world.everyone().iter().map(|it| it.id.0).collect()
}

fn treat(world: &mut Simulation, ids: &[u64], treatment: Treatment) {
    make(
        world,
        Edit::Treat { chosen: Chosen::of_ids(ids.iter().map(|&id| OrganismId(id)).collect()), treatment },
    );
}

#[test]
fn organisms_are_chosen_by_the_range_or_the_rank_of_a_trait() {
    let feed =
        |it: &crate::organism::Specimen| it.genes.traits.iter().find(|it| it.0 == "feed_factor").unwrap().1;
    let mut ranked = Vec::from_iter(herd("").specimens().map(|it| (feed(&it), it.identity.id.0)));
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let range = format!("where: (feed_factor: [{}, 1])", ranked[3].0);
    for (keys, left) in [
        (&*range, 0..3),
        (r#"lowest: "feed_factor", share: 0.8"#, 8..10),
        (r#"highest: "feed_factor", share: 0.1"#, 0..9),
    ] {
        let mut world = herd(&format!(r#"interventions: [(cycle: 1, brush: "kill", {keys})]"#));
        world.step();
        let mut expected = Vec::from_iter(ranked[left].iter().map(|it| it.1));
        expected.sort_unstable();
        assert_eq!(ids(&world), expected, "{keys}");
    }
}

#[test]
fn every_kind_can_be_fed_and_bred_and_the_books_balance() {
    for &kind in Kind::ALL {
        let mut world = empty();
        make(&mut world, place(kind, 1));
        let given = world.ledger().total(Cause::Player);
        treat(&mut world, &[1], Treatment::Feed(2.0));
        assert_eq!(world.ledger().total(Cause::Player) - given, 2.0, "{kind:?}");
        treat(&mut world, &[1], Treatment::Breed(2));
        let children = world
            .everyone()
            .iter()
            .filter(|it| it.identity.founder.0 == 1 && it.identity.generation == 1)
            .count();
        assert!(children >= 2, "{kind:?}");
    }
}

#[test]
fn a_lesion_takes_only_its_links_from_only_the_chosen_and_their_children() {
    let mut world = herd("");
    let links = |world: &Simulation, id| {
        let net =
            crate::genome::Draft::of(&world.genome(OrganismId(id)).unwrap(), world.settings()).net.unwrap();
        Vec::from_iter(net.into_iter().map(|link| format!("{} > {}", link.from, link.to)))
    };
    treat(&mut world, &[1], Treatment::Blind("touch".into()));
    treat(&mut world, &[1], Treatment::Cut { from: "bias".into(), to: "turn left".into() });
    treat(&mut world, &[1], Treatment::Breed(1));
    assert_eq!([links(&world, 1), links(&world, 11)], [["Bias > Move Ahead"]; 2]);
    assert_eq!(links(&world, 2).len(), 4);
}

#[test]
fn an_intervention_repeats_until_its_last_cycle_and_its_dump_stands_alone() {
    let mut world = herd(
        r#"interventions: [(cycle: 2, every: 3, until: 8, brush: "breed", lowest: "age", share: 0.1, where: (health: [1, 400]))]"#,
    );
    assert_eq!(Settings::from_json(&world.settings().to_json()).as_ref(), Ok(world.settings()));
    let births = Vec::from_iter((1..=12).map(|_| {
        world.run_beside_copy(1);
        world.totals().births
    }));
    assert_eq!(births, [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3]);
}

#[test]
fn descendants_carry_the_strain_of_their_founder_and_a_dead_one_counts_0() {
    let mut world =
        herd(r#"founders: [(kind: "things", strain: "red", count: 2), (kind: "things", strain: "blue")]"#);
    treat(&mut world, &[1, 11], Treatment::Breed(3));
    treat(&mut world, &[11, 13], Treatment::Kill);
    world.run_beside_copy(1);
    assert_eq!(world.strains(), [("red", 4), ("blue", 0)]);
    assert_eq!(Vec::from_iter(world.measure().strains()), world.strains());
}

#[test]
fn a_strain_with_a_tab_in_its_name_is_the_same_after_a_dump() {
    let given = settings(r#"founders: [(kind: "things", strain: "big\tred\n")]"#);
    let dumped =
        crate::config::Loader::file(&[], "", given.to_json().as_bytes()).unwrap().finish().unwrap().settings;
    assert!(dumped == given);
    assert_eq!(Simulation::new(&given, 1).unwrap().strains(), [("big red", 1)]);
}

#[test]
fn a_new_seed_changes_only_what_comes_after_it() {
    let food = |seed: Option<u64>| {
        let mut world = Simulation::new(&settings("food: (fall_rate: 3)"), 1).unwrap();
        world.run_to(Cycle(3));
        seed.into_iter().for_each(|seed| world.queue(Edit::Reseed(seed)).unwrap());
        world.run_beside_copy(3);
        assert_eq!(world.seed(), 1);
        world.contents().to_vec()
    };
    assert!(food(Some(1)) == food(None) && food(Some(2)) != food(None));
}

#[test]
fn a_written_field_has_those_values() {
    let (mut world, values) = (empty(), Vec::from_iter((0..1_200).map(|at| (at / 150) as f32)));
    make(&mut world, Edit::write(Field::Ph, &values));
    assert_eq!(Vec::from_iter(world.ph().iter().map(|ph| ph.value() as f32)), values);
}

#[test]
fn a_faulty_treatment_is_refused_with_its_key() {
    for (keys, expected) in [
        (r#"brush: "kill", lowest: "feed_facter""#, "did you mean \"feed_factor\""),
        (r#"brush: "kill", where: (age: [5, 1])"#, "where.age"),
        (r#"brush: "feed", energy: -1"#, "energy`: -1 is out of range"),
        (r#"brush: "blind", sense: "site""#, "there is no sense \"site\""),
        (r#"brush: "food", until: 5"#, "it needs `every`"),
        (r#"brush: "write", field: "ph", values: [5, 5]"#, "there are 2, and the world has 1200 cells"),
    ] {
        let error = load(&format!("interventions: [(cycle: 1, {keys})]")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
