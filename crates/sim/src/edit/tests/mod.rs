mod treatments;

use super::*;
use crate::{
    Cause, Internal, Kind, OrganismId, Preview, Simulation,
    census::{DeathCause, LifeEvent},
    config::Loader,
    genome::{Draft, GenomeFile},
    identity::Genome,
    quantities::{Cell, Ground},
    settings::Value,
    world::Contents,
};

const CORNER: Area = Area::Rectangle([Cell { x: 0, y: 0 }, Cell { x: 4, y: 3 }]);

fn empty() -> Simulation {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.ph.diffusion) = (40, 30, 0.0);
    Simulation::new(&settings, 1).unwrap()
}

fn make(world: &mut Simulation, edit: Edit) {
    world.queue(edit).unwrap();
    world.step();
    world.check().unwrap();
}

fn count(world: &Simulation, wanted: Contents) -> usize {
    world.contents().iter().filter(|&&contents| contents == wanted).count()
}

fn place(kind: Kind, count: u32) -> Edit {
    Edit::paint(Brush::Place { founder: Founder::Random(kind), count }, Area::Everywhere)
}

#[test]
fn food_and_stuff_are_booked_as_the_players_both_ways() {
    let mut world = empty();
    make(&mut world, Edit::paint(Brush::Food, CORNER));
    assert_eq!((count(&world, Contents::Food), world.ledger().total(Cause::Player)), (20, 2_000.0));
    make(&mut world, Edit::paint(Brush::Erase, CORNER));
    assert_eq!((count(&world, Contents::Food), world.ledger().total(Cause::Player)), (0, 4_000.0));

    make(&mut world, Edit::paint(Brush::Stuff, CORNER));
    assert!(world.measure().measure("stuff") == 20.0 && world.ledger().total(Cause::Player) > 4_000.0);
    make(&mut world, Edit::paint(Brush::Gack(Ground::Bad), CORNER));
    assert_eq!(world.measure().measure("stuff"), 0.0);
}

#[test]
fn erasing_walls_and_gack_leaves_the_world_as_if_they_had_never_been() {
    let (mut world, mut untouched) = (empty(), empty());
    make(&mut world, Edit::paint(Brush::Gack(Ground::Wet), CORNER));
    make(&mut world, Edit::paint(Brush::Wall, CORNER));
    assert_eq!((count(&world, Contents::Wall), world.ground()[0]), (20, Ground::Wet));
    make(&mut world, Edit::paint(Brush::Erase, CORNER));
    untouched.run_to(world.cycle());
    assert_eq!(world.hash(), untouched.hash());
}

#[test]
fn a_painted_wall_keeps_acid_in() {
    let mut world = empty();
    let ring = [(0, 0), (9, 0), (9, 9), (0, 9), (0, 0)].map(|(x, y)| Cell { x, y });
    make(&mut world, Edit::paint(Brush::Wall, Area::Stroke { path: ring.into(), radius: 0 }));
    make(&mut world, Edit::paint(Brush::Ph(0.0), Area::spot(Cell { x: 4, y: 4 }, 2)));
    make(&mut world, Edit::set("ph.diffusion", Value::Number(0.5)));
    world.run_to(Cycle(200));
    let ph = |x, y| world.ph()[world.extent().index(Cell { x, y })].value();
    assert!(ph(8, 8) < 4.0 && ph(10, 8) == 5.0);
}

#[test]
fn each_kind_can_be_placed_mutated_and_killed_alone() {
    for &kind in Kind::ALL {
        let mut world = empty();
        Kind::ALL.iter().for_each(|&kind| world.queue(place(kind, 5)).unwrap());
        let preview = Preview::of(&world);
        let genomes =
            |world: &Simulation| Vec::from_iter((1..=15).map(|id| world.genome(OrganismId(id)).unwrap()));
        let before = genomes(preview.world());

        world.queue(Edit::paint(Brush::Mutate(Some(kind)), Area::Everywhere)).unwrap();
        let after = genomes(Preview::of(&world).world());
        assert!(before.iter().zip(&after).all(|(old, new)| (old != new) == (old.kind() == kind)));

        make(&mut world, Edit::paint(Brush::Kill(Some(kind)), Area::Everywhere));
        let killed = |event: &&LifeEvent| matches!(event, LifeEvent::Died { cause: DeathCause::Player, .. });
        assert_eq!((world.life_events().iter().filter(killed).count(), world.population().of(kind)), (5, 0));
    }
}

#[test]
fn a_wall_kills_whoever_is_in_the_way() {
    let mut world = empty();
    Kind::ALL.iter().for_each(|&kind| make(&mut world, place(kind, 10)));
    make(&mut world, Edit::paint(Brush::Wall, Area::Everywhere));
    assert_eq!((world.population().total(), count(&world, Contents::Wall)), (0, 1_200));
}

#[test]
fn a_share_takes_about_that_many() {
    let mut world = empty();
    make(&mut world, Edit::Paint { brush: Brush::Food, area: Area::Everywhere, share: 0.25 });
    assert!((250..350).contains(&count(&world, Contents::Food)));
}

#[test]
fn a_snapshot_knows_the_settings_in_force() {
    let mut world = empty();
    make(&mut world, Edit::set("food.fall_rate", Value::Number(2.0)));
    let mut restored = Simulation::restore(empty().settings(), &world.snapshot()).unwrap();
    restored.run_to(Cycle(10));
    assert_eq!((count(&restored, Contents::Food), restored.initial_settings().food.fall_rate), (20, 0.0));
}

#[test]
fn a_drought_slows_the_stuff_that_is_already_there() {
    let mut world = empty();
    make(&mut world, Edit::paint(Brush::Stuff, CORNER));
    make(&mut world, Edit::set("stuff.growth", Value::Number(0.0)));
    let grown = world.ledger().total(Cause::PlantGrowth);
    world.run_to(Cycle(10));
    assert_eq!((world.ledger().total(Cause::PlantGrowth), world.measure().measure("stuff")), (grown, 20.0));
}

#[test]
fn a_genome_that_the_world_does_not_allow_leaves_it_as_it_was() {
    let (mut world, mut untouched) = (empty(), empty());
    let mut draft = Draft::of(&Genome::random(Kind::Things, world.settings(), 1), world.settings());
    draft.number_mut("speed_factor").unwrap().value = 9.0;
    let brush = Brush::Place { founder: Founder::Of(draft.finish().unwrap()), count: 3 };
    let error = world.queue(Edit::paint(brush, CORNER)).unwrap_err();
    assert_eq!(error.key.as_deref(), Some("genome.traits.speed_factor"));
    [&mut world, &mut untouched].into_iter().for_each(Simulation::step);
    assert_eq!(world.hash(), untouched.hash());
}

#[test]
fn edits_past_a_limit_are_refused() {
    let far = [0, 9_000, 0].map(|x| Cell { x, y: 0 });
    for (edit, expected) in [
        (Edit::paint(Brush::Food, Area::spot(Cell::default(), 65)), "`radius`"),
        (Edit::paint(Brush::Food, Area::Stroke { path: far.into(), radius: 0 }), "longer than the limit"),
        (Edit::paint(Brush::Ph(f32::NAN), CORNER), "`ph`"),
        (Edit::Paint { brush: Brush::Food, area: CORNER, share: 1.5 }, "`share`"),
        (place(Kind::Things, u32::MAX), "`count`"),
        (Edit::set("mutation_scale", Value::Number(-1.0)), "out of range"),
        (Edit::set("mutation_scale", Value::Switch(true)), "takes a value like 1.0"),
    ] {
        let error = empty().queue(edit).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let (mut world, dab) = (empty(), Edit::paint(Brush::Food, CORNER));
    assert_eq!((0..5_000).filter(|_| world.queue(dab.clone()).is_ok()).count(), Script::MAX_AT_ONCE);
}

fn load(text: &str) -> Result<Settings, SettingsError> {
    let genome = |path: &str| match Kind::ALL.iter().find(|kind| kind.key() == path) {
        Some(&kind) => Ok(GenomeFile::new("", Genome::random(kind, &Settings::default(), 2)).to_ron().into()),
        None => Err(std::io::ErrorKind::NotFound.into()),
    };
    let text = format!("(world: (width: 40, height: 30), {text})");
    Ok(Loader::file_among(&[], "it.ron", text.as_bytes(), std::sync::Arc::new(genome))?.finish()?.settings)
}

#[test]
fn settings_found_organisms_and_schedule_edits_and_their_dump_stands_alone() {
    let settings = load(
        r#"founders: [(genome: "things", count: 6, rectangle: [[0, 0], [9, 9]]), (genome: "creatures", count: 2)],
        interventions: [
            (cycle: 5, brush: "kill"),
            (cycle: 2, brush: "wall", path: [(20, 0), (20, 29)]),
            (cycle: 3, set: (mutation_scale: 2, food: (fall_rate: 1, decay: 0.5))),
            (cycle: 3, brush: "ph", ph: 2.1, share: 0.3, path: [[5, 5]], radius: 3),
            (cycle: 4, brush: "dry_gack"),
            (cycle: 7, brush: "place", genome: "protozoa", count: 9000),
        ]"#,
    )
    .unwrap();
    for dump in [settings.to_json(), settings.to_ron()] {
        assert_eq!(Settings::from_json(&dump), Ok(settings.clone()));
    }
    let mut world = Simulation::new(&settings, 1).unwrap();
    assert_eq!((world.population().things, world.population().creatures), (6, 2));
    assert_eq!(world.genome(OrganismId(6)), Some(Genome::random(Kind::Things, &Settings::default(), 2)));
    world.run_to(Cycle(5));
    assert_eq!((count(&world, Contents::Wall), world.settings().mutation_scale), (30, 2.0));
    assert!(world.population().total() == 0 && world.awaits_life());
    world.run_to(Cycle(7));
    assert!(!world.awaits_life() && world.shortfalls()[0].contains("there is room for only"));
}

#[test]
fn a_faulty_schedule_is_refused_with_its_place() {
    for (text, expected) in [
        ("founders: 5", "`founders`: expected a list"),
        (r#"founders: [(genome: "lost.ron")]"#, "`founders[0].genome`: cannot read \"lost.ron\""),
        (
            r#"founders: [(genome: (genome_version: 1, kind: "things"))]"#,
            "`founders[0].genome.traits.drift_factor`: it is missing",
        ),
        (
            r#"founders: [(kind: "things", cuont: 2)]"#,
            "`founders[0].cuont`: unknown key; did you mean `count`?",
        ),
        (r#"interventions: [(brush: "food")]"#, "`interventions[0].cycle`: it is missing"),
        (
            r#"interventions: [(cycle: 1, brush: "fire")]"#,
            "`interventions[0].brush`: there is no brush \"fire\"",
        ),
        (
            r#"interventions: [(cycle: 1, set: (mutation: 2))]"#,
            "`interventions[0].set.mutation`: unknown key",
        ),
        (
            r#"interventions: [(cycle: 9, set: (world: (width: 9)))]"#,
            "cycle 9: `world.width`: it cannot change",
        ),
        (
            r#"interventions: [(cycle: 9, brush: "food", path: [[40, 0]])]"#,
            "cycle 9: `path`: (40, 0) is outside",
        ),
        (&format!("founders: [{}]", r#"(genome: "creatures"),"#.repeat(1_000)), "limited to 900 KiB"),
    ] {
        let error = load(text).unwrap_err().to_string();
        assert!(error.starts_with("it.ron: ") && error.contains(expected), "{error}");
    }
    let crowd = Simulation::new(&load(r#"founders: [(kind: "things", count: 1201)]"#).unwrap(), 1);
    assert_eq!(
        crowd.err().unwrap().to_string(),
        "`founders[0].count`: there is room for only 1200 of the 1201 Things"
    );
}

#[test]
fn strains_that_are_listed_together_share_the_better_ground_and_the_room_under_a_cap() {
    let mut settings = Settings::default();
    (settings.world.width, settings.world.height, settings.gack.wet_coverage) = (10, 10, 0.6);
    settings.things.max_population = 60;
    for _ in 0..2 {
        let brush = Brush::Place { founder: Founder::Random(Kind::Things), count: 50 };
        settings.schedule.add(Cycle(1), Edit::paint(brush, Area::Everywhere)).unwrap();
    }
    let world = Preview::of(&Simulation::new(&settings, 1).unwrap()).into_world();
    let mut on_plain = [0; 2];
    world.each_thing(|thing| {
        let is_plain = world.ground()[world.extent().index(thing.cell)] == crate::world::gack::Ground::Plain;
        on_plain[usize::from(thing.id.0 > 30)] += u32::from(is_plain);
    });
    assert_eq!((world.population().things, on_plain), (60, [20, 20]));
    assert!(
        world.shortfalls().iter().all(|note| note.contains("only 30 of the 50"))
            && world.shortfalls().len() == 2
    );
}
