//! Species are data: each lives by its own keys, eats what it may, and breeds only with its own.

use proptest::prelude::*;
use tidepool_sim::{
    Account, Cause, Cycle, Internal, Kind, Settings, Simulation, Species,
    config::Loader,
    edit::{Area, Brush, Edit, Founder},
    organism::{DeathCause, LifeEvent},
    settings::Value,
};

use crate::seeded;

fn read(text: &str) -> Result<Settings, String> {
    let loaded = Loader::file(&[], "world.ron", text.as_bytes()).and_then(Loader::finish);
    loaded.map(|loaded| loaded.settings).map_err(|error| error.to_string())
}

fn meadow(rest: &str) -> Settings {
    read(&format!("(world: (width: 30, height: 30), stuff: (coverage: 0.8, growth: 1.0), {rest})")).unwrap()
}

fn run(settings: &Settings, seed: u64, cycles: u64) -> Simulation {
    let mut world = Simulation::new(settings, seed).unwrap();
    for _ in 0..cycles {
        world.step();
        world.check().unwrap();
    }
    world
}

fn counts(world: &Simulation) -> Vec<(&str, u64)> {
    world
        .species()
        .into_iter()
        .map(|(species, living)| (world.settings().species.name(species), living))
        .collect()
}

/// Each as the eaten and the eater.
fn meals(world: &Simulation) -> Vec<[&str; 2]> {
    let flows = world
        .ledger()
        .flows()
        .filter(|it| [Cause::Meal, Cause::Grazing, Cause::Predation].contains(&it.cause));
    flows.map(|flow| [flow.from, flow.to].map(|account| account.name(world.settings()))).collect()
}

/// Two added species of each kind, in units of their own, with every link between them.
const ZOO: &str = r#"
    food: (initial: 80, fall_rate: 1, decay: 0.5), protozoa: (founders: 30, energy: (chemosynthesis: 0.3)),
    things: (base: (energy: 300)), creatures: (body: (max_parts: 8), life: (lifespan: 60, breeding_gap: 5)),
    links: (creatures_block: true, protozoa_attack_all: true, no_free_energy: true, things_leave_corpses: true),
    species: {
        "algae": (kind: "protozoa", exchange_rate: 3, death_rate: 0.02, growth_factor: 0.2, max_population: 40),
        "mould": (kind: "protozoa", exchange_rate: 7, eats: [], traits: (max_max_size: 30)),
        "Sheep": (kind: "things", founders: 30, exchange_rate: 2, eats: ["stuff"], energy: (max: 400)),
        "=1+1": (kind: "things", founders: 10, eats: ["sheep", "algae", "food"], catch_chance: 0.5),
        "<b>": (kind: "creatures", founders: 5, exchange_rate: 5, eats: ["stuff", "=1+1", "crabs"]),
        "crabs": (kind: "creatures", founders: 5, population_floor: 4, body: (health: 5)),
    },
    interventions: [
        (cycle: 3, set: {"species": {"=1+1": (energy: (move_cost: 2))}}),
        (cycle: 4, brush: "place", species: "sheep", count: 3),
        (cycle: 5, brush: "mutate", species: "<b>"),
        (cycle: 30, brush: "kill", species: "mould"),
    ]"#;

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_world_of_many_species_keeps_its_books_and_runs_the_same_after_a_restore(seed: u64, pause in 0..60u64) {
        let settings = meadow(ZOO);
        let mut restored = Simulation::restore(&settings, &run(&settings, seed, pause).snapshot()).unwrap();
        restored.run_to(Cycle(90));
        let straight = run(&settings, seed, 90);
        prop_assert_eq!((restored.snapshot(), restored.measure()), (straight.snapshot(), straight.measure()));
        for (species, living) in straight.species() {
            prop_assert_eq!(straight.specimens().filter(|it| it.identity.species == species).count() as u64, living);
            prop_assert_eq!(straight.measure().members(species, &settings), living);
        }
        prop_assert!(counts(&straight).iter().any(|&(name, living)| name == "crabs" && living >= 4));
    }

    #[test]
    fn parents_and_children_are_of_one_species(seed: u64) {
        let mut world = Simulation::new(&meadow(ZOO), seed).unwrap();
        let mut species: Vec<Species> = world.specimens().map(|it| it.identity.species).collect();
        for _ in 0..90 {
            world.step();
            for event in world.life_events() {
                let LifeEvent::Born { id, kind, parents } = *event else { continue };
                let [first, second] = parents.map(|parent| parent.map(|it| species[it.0 as usize - 1]));
                prop_assert!(second.is_none() || first == second);
                species.push(first.unwrap_or(world.species_of_founder(id, kind)));
            }
        }
        prop_assert!(world.specimens().all(|it| it.identity.species == species[it.identity.id.0 as usize - 1]));
    }
}

#[test]
fn species_with_any_names_load_again_from_their_dumps() {
    let settings = meadow(&ZOO.replace("things: (base", "things: (eats: [\"food\"], base"));
    assert_eq!([read(&settings.to_ron()), read(&settings.to_json())], [Ok(settings.clone()), Ok(settings)]);
}

#[test]
fn a_species_eats_only_what_it_lists() {
    let settings = meadow(
        r#"food: (initial: 100), things: (founders: 60, eat_things: false), species: {
            "sheep": (kind: "things", eats: ["stuff"]), "wolves": (kind: "things", eats: "sheep"),
            "rats": (kind: "things", eats: ["food"]), "moss": (kind: "protozoa", founders: 60, eats: [])}"#,
    );
    let world = run(&settings, 1, 60);
    assert_eq!(
        meals(&world),
        [["Food", "rats"], ["Stuff", "Things"], ["Stuff", "sheep"], ["sheep", "wolves"]]
    );
    let eaten = |name| {
        let mut deaths = world.deaths_of(settings.species.find(name).unwrap());
        deaths.any(|(cause, _)| cause == DeathCause::Eaten)
    };
    assert_eq!(["things", "sheep", "wolves"].map(eaten), [false, true, false]);
}

#[test]
fn a_species_takes_from_its_kind_what_it_does_not_set_itself() {
    let settings = meadow(
        r#"things: (founders: 5, energy: (move_cost: 2)),
            species: {"a": (kind: "things"), "b": (founders: 7, energy: (move_cost: 3), kind: "things")}"#,
    );
    let mut world = Simulation::new(&settings, 1).unwrap();
    assert_eq!(counts(&world), [("things", 5), ("a", 5), ("b", 7)]);
    let costs = |world: &Simulation| {
        ["a", "b"].map(|name| {
            world.settings().of_species(settings.species.find(name).unwrap()).things.energy.move_cost
        })
    };
    assert_eq!(costs(&world), [2.0, 3.0]);
    world.queue(Edit::set("things.energy.move_cost", Value::Number(4.0))).unwrap();
    world.step();
    assert_eq!(costs(&world), [4.0, 3.0]);
    world.queue(Edit::set("species.a.energy.move_cost", Value::Number(5.0))).unwrap();
    world.step();
    assert_eq!((costs(&world), world.settings().things.energy.move_cost), ([5.0, 3.0], 4.0));
}

#[test]
fn each_species_has_its_own_cap() {
    let settings = meadow(
        r#"things: (base: (energy: 400)), species: {
            "few": (kind: "things", founders: 10, max_population: 12), "many": (kind: "things", founders: 10)}"#,
    );
    let world = run(&settings, 1, 5);
    assert!(counts(&world)[0] == ("few", 12) && counts(&world)[1].1 > 15, "{:?}", counts(&world));
}

#[test]
fn a_renamed_copy_alone_lives_exactly_as_its_kinds_own_species() {
    for kind in Kind::ALL.iter().map(|kind| kind.key()) {
        let own = format!("food: (initial: 99), {kind}: (founders: 20)");
        let copy = format!(r#"food: (initial: 99), species: {{"copy": (kind: "{kind}", founders: 20)}}"#);
        let [own, copy] = [own, copy].map(|text| run(&meadow(&text), 1, 150));
        let lives = |world: &Simulation| {
            Vec::from_iter(world.specimens().map(|it| (it.vitals, it.centre, it.genes.hash)))
        };
        assert_eq!((own.totals(), lives(&own)), (copy.totals(), lives(&copy)), "{kind}");
        assert!(copy.ledger().flows().any(|flow| matches!(flow.from, Account::Species(_))));
    }
}

#[test]
fn brushes_place_and_kill_one_species() {
    let mut world =
        Simulation::new(&meadow(r#"things: (founders: 4), species: {"a": (kind: "things")}"#), 1).unwrap();
    let place = |species: &str, kind| {
        let founder = Founder::OfSpecies { species: species.into(), kind, genome: None };
        Edit::paint(Brush::Place { founder, count: 3 }, Area::Everywhere)
    };
    assert!(
        world.queue(place("b", Kind::Things)).is_err() && world.queue(place("a", Kind::Creatures)).is_err()
    );
    world.queue(place("A", Kind::Things)).unwrap();
    world.queue(Edit::paint(Brush::KillSpecies("things".into()), Area::Everywhere)).unwrap();
    world.step();
    assert_eq!(counts(&world), [("things", 0), ("a", 7)]);
}

#[test]
fn a_faulty_species_is_an_error_that_names_it() {
    let crowd: Vec<String> = (0..62).map(|at| format!(r#""s{at}": (kind: "things")"#)).collect();
    for (species, words) in [
        (
            r#""a": (kind: "things", eats: ["shep"]), "sheep": (kind: "things")"#,
            r#"species.a.eats: there is no species "shep"; did you mean "sheep"?"#,
        ),
        (r#""a": (kind: "things"), "A": (kind: "things")"#, "twice"),
        (r#""Food": (kind: "things")"#, "species.Food.kind: that name is reserved"),
        (r#""things": (founders: 3)"#, "species.things.founders: that name is reserved"),
        (r#""a.b": (kind: "things")"#, "species.a.b.kind: a name cannot hold a dot"),
        (r#""a": (founders: 3)"#, "first give it a `kind`"),
        (
            r#""a": (kind: "things", growth_factor: 1)"#,
            "species.a.growth_factor: that is a key of Protozoa, and a are Things",
        ),
        (r#""a": (kind: "things", foundrs: 1)"#, "did you mean `founders`?"),
        (r#""a": (kind: "things", sight: 99)"#, "species.a.sight: 99 is out of range"),
        (r#""a": (kind: "things", base: (energy: 900))"#, "species.a.base.energy: "),
        (r#""a": (kind: "things", eats: ["creatures"])"#, "which Things cannot catch"),
        (
            r#""a": (kind: "protozoa", founders: 32000), "b": (kind: "things", founders: 1)"#,
            "species.b.founders: 1 need a cell",
        ),
        (&crowd.join(", "), "species.s61.kind: a world has 64 species at most"),
    ] {
        let error = read(&format!("(species: {{{species}}})")).unwrap_err().replacen('`', "", 2);
        assert!(error.starts_with("world.ron") && error.contains(words), "{error}");
    }
    assert_eq!(
        Simulation::new(&meadow(&format!("species: {{{}}}", crowd[1..].join(", "))), 1)
            .unwrap()
            .species()
            .len(),
        61
    );
}
