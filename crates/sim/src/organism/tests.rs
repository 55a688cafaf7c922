//! Nets in a world: what they sense, signal and say of themselves.

use proptest::prelude::*;

use crate::{
    Arena, Cause, Cycle, Internal, Kind, OrganismId, Settings, Simulation,
    edit::Field,
    genome::Draft,
    identity::Genome,
    organism::NetLink,
    quantities::Cell,
    settings::{
        Value,
        edits::{Area, Brush, Edit},
    },
    testing::{seeded, settings},
};

const SIDES: [&str; 4] = ["Ahead", "Left", "Behind", "Right"];
/// It cuts the pen in two.
const WALL: Area = Area::Rectangle([Cell { x: 10, y: 0 }, Cell { x: 10, y: 14 }]);

fn pen(more: &str) -> Settings {
    settings(&format!(
        "world: (width: 21, height: 15, bounded: true), things: (sight: 6, base: (energy: 200)), {more}"
    ))
}

/// The first Thing does nothing but sense `what`, and the second gives `signal`. Gives the strongest sector.
fn sensed(what: &str, signal: &str, is_walled: bool) -> f32 {
    let inputs = SIDES.map(|side| format!("{what} {side}"));
    let links = inputs.each_ref().map(|input| (input.as_str(), "Rest", 1.0));
    let settings = pen("").with_net(Kind::Things, [8, 7], &links).with_net(
        Kind::Things,
        [12, 7],
        &[("Bias", signal, 9.0)],
    );
    let mut world = Simulation::new(&settings, 1).unwrap();
    if is_walled {
        world.queue(Edit::paint(Brush::Wall, WALL)).unwrap();
    }
    world.run_to(Cycle(20));
    world.run_beside_copy(20);
    inputs.iter().map(|input| world.reading(1, input)).fold(0.0, f32::max)
}

#[test]
fn a_sight_a_flash_and_a_scent_reach_a_neighbour_but_not_through_a_wall() {
    for (what, signal) in
        [("Organism Seen", "Rest"), ("Flash Seen", "Flash"), ("Scent 2 Lies", "Release Scent 2")]
    {
        assert!(sensed(what, signal, false) > 0.3, "{what}");
        assert_eq!(sensed(what, signal, true), 0.0, "{what}");
    }
    assert_eq!(
        [sensed("Flash Seen", "Rest", false), sensed("Scent 1 Lies", "Release Scent 2", false)],
        [0.0; 2]
    );
    assert!(sensed("Wall Seen", "Rest", true) > sensed("Wall Seen", "Rest", false));
}

#[test]
fn every_kind_pays_for_its_signals_unless_scent_is_switched_off() {
    for &kind in Kind::ALL {
        let paid = |signal, more| {
            let mut world =
                Simulation::new(&pen(more).with_net(kind, [10, 7], &[("Bias", signal, 16.0)]), 1).unwrap();
            world.run_beside_copy(1);
            (
                world.ledger().total(Cause::Signalling) > 0.0,
                world.flashes().len(),
                !world.scents()[0].is_empty(),
            )
        };
        let small = "creatures: (body: (max_parts: 3))";
        assert_eq!(paid("Flash", small), (true, 1, false), "{kind:?}");
        assert_eq!(paid("Release Scent 1", small), (true, 0, true), "{kind:?}");
        assert_eq!(
            paid("Release Scent 1", &format!("{small}, scent: (strength: 0)")),
            (false, 0, false),
            "{kind:?}"
        );
    }
}

#[test]
fn a_scent_fades_by_its_share_and_then_is_gone() {
    let mut world =
        Simulation::new(&settings("world: (width: 8, height: 8), scent: (fading: 0.5)"), 1).unwrap();
    world.queue(Edit::write(Field::Scent1, &[8.0; 64])).unwrap();
    world.run_beside_copy(3);
    assert_eq!(world.measure().value("scent_1"), Some(64.0));
    world.run_to(Cycle(30));
    assert!(world.scents()[0].is_empty());
}

#[test]
fn position_is_a_share_of_the_world() {
    let links = [("Far East", "Rest", 1.0), ("Far North", "Rest", 1.0)];
    let world = Simulation::new(&pen("").with_net(Kind::Things, [10, 1], &links), 1).unwrap();
    assert_eq!(["Far East", "Far North"].map(|input| world.reading(1, input)), [0.5, 0.1]);
}

#[test]
fn a_thought_names_the_sense_without_which_it_would_act_otherwise() {
    let thought = |weight: f32| {
        let links = [("Bias", "Rest", 1.0), ("Far East", "Rest", 0.5), ("Touch", "Move Ahead", weight)];
        let settings = pen("").with_net(Kind::Things, [5, 5], &links).with_net(Kind::Things, [6, 6], &[]);
        let world = Simulation::new(&settings, 1).unwrap();
        let (hash, thought) = (world.hash(), world.thought(OrganismId(1)).unwrap());
        assert_eq!(world.hash(), hash);
        (thought.sentence, thought.cause)
    };
    assert_eq!(thought(9.0), ("moving ahead: touch".into(), Some("Touch".into())));
    assert_eq!(thought(0.1), ("resting: nothing that it senses says otherwise".into(), None));
}

#[test]
fn founders_and_mutation_link_only_the_senses_and_signals_that_a_species_is_given() {
    let ends = |net: &str| {
        let settings = settings(&format!(r#"things: (brain: "net", net: (founder_links: 128, {net}))"#));
        let nets = (0..8).flat_map(|seed| {
            Draft::of(&Genome::random(Kind::Things, &settings, seed), &settings).net.unwrap()
        });
        String::from_iter(nets.map(|link| link.from + &link.to))
    };
    let (usual, other) =
        (ends(""), ends("senses: (position: true, smell: false), signals: (scents: 0, flash: false)"));
    assert!(["Scent", "Flash"].iter().all(|word| usual.contains(word) && !other.contains(word)));
    assert!(other.contains("Far East") && !usual.contains("Far East"));
}

#[test]
fn food_falls_only_in_a_patch_and_elsewhere_when_that_runs_out() {
    let keys = "world: (width: 200, height: 200), food: (fall_rate: 5, patches: (count: 1, radius: 3, lifetime: 100))";
    let mut world = Simulation::new(&settings(keys), 1).unwrap();
    let [first, both] = [99, 199].map(|cycle| {
        world.run_to(Cycle(cycle));
        world.contents().iter().filter(|&&it| it == crate::world::Contents::Food).count()
    });
    assert!((25..=49).contains(&first) && (first + 25..=98).contains(&both), "{first} {both}");
}

#[test]
fn the_hunters_of_an_arena_catch_a_sitter_of_every_kind() {
    for &kind in Kind::ALL {
        let settings =
            Settings::default().change(&[("creatures.body.max_parts".into(), Value::Count(4))]).unwrap();
        let mut draft = Draft::of(&Genome::random(kind, &settings, 1), &settings);
        draft.net = Some(vec![NetLink::new(
            "Bias",
            if kind == Kind::Protozoa { "Chemosynthesis" } else { "Rest" },
            9.0,
        )]);
        let genome = draft.finish().unwrap();
        let is_caught = |arena: Result<Arena, _>| {
            let mut arena = arena.unwrap();
            (0..1_000).any(|_| {
                arena.step();
                arena.is_caught()
            })
        };
        assert!(
            (0..3).any(|seed| is_caught(Arena::hunted(&settings, kind.into(), &genome, seed))),
            "{kind:?}"
        );
        assert!(!is_caught(Arena::new(&settings, kind.into(), &genome, 0)), "{kind:?}");
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn large_wild_nets_of_every_kind_keep_a_world_sound_through_a_restore(seed: u64) {
        let net = r#"brain: "net", net: (founder_links: 128, founder_weight: 16, max_links: 256, neuron_mutation_chance: 1, senses: (position: true))"#;
        let keys = format!(
            "world: (width: 40, height: 40, bounded: true), food: (initial: 200), stuff: (coverage: 0.5),
            challenge: (generation: 6, hazard: (radius: 2)), protozoa: (founders: 20, sight: 4, {net}),
            things: (founders: 20, sight: 4, {net}), creatures: (founders: 6, body: (max_parts: 8), {net})"
        );
        let mut world = Simulation::new(&settings(&keys), seed).unwrap();
        (0..3).for_each(|_| world.run_beside_copy(8));
        prop_assert!(world.ledger().total(Cause::Signalling) > 0.0 && world.totals().births > 0);
    }
}
