use super::*;
use crate::{
    Internal, OrganismId, Settings, Simulation,
    config::Loader,
    creatures,
    genome::Draft,
    identity::Genome,
    organism::Vocabulary,
    protozoa,
    settings::{
        Value,
        edits::{Area, Brush, Edit, Founder},
    },
    things,
    world::Contents,
};

#[test]
fn the_stored_numbers_of_senses_never_change() {
    fn stored<A: Vocabulary>() -> String {
        A::SENSES.iter().take(45).map(|sense| sense.label()).collect()
    }
    let all = [stored::<protozoa::Action>(), stored::<things::Action>(), stored::<creatures::Action>()];
    assert_eq!(xxhash_rust::xxh3::xxh3_64(all.concat().as_bytes()), 17_680_856_697_416_451_878);
}

/// What the first founder answers over some seeds, in a small pen with `others` all around it.
fn answers(kind: Kind, sense: Sense, others: &[(&str, Kind)]) -> Vec<bool> {
    let text = r#"(world: (width: 9, height: 9, bounded: true), things: (sight: 8, eat_things: false),
        creatures: (body: (max_parts: 3)), links: (creatures_block: true),
        species: {"wolves": (kind: "things", eats: ["protozoa", "things"]), "moss": (kind: "protozoa"),
            "crabs": (kind: "creatures", eats: ["creatures"])})"#;
    let mut settings: Settings = Loader::file(&[], "", text.as_bytes()).unwrap().finish().unwrap().settings;
    settings.species.set_eats(Kind::Creatures.into(), Some(Vec::new()));
    let mut draft = Draft::of(&Genome::random(kind, &settings, 1), &settings);
    draft.set_node(0, sense.label()).unwrap();
    let (asker, middle) = (draft.finish().unwrap(), Area::spot(Cell { x: 4, y: 4 }, 0));
    settings.schedule.add_founders(asker, 1, middle).unwrap();
    let answer = |seed| {
        let mut world = Simulation::new(&settings, seed).unwrap();
        for &(species, kind) in others {
            let founder = Founder::OfSpecies { species: species.into(), kind, genome: None };
            world.queue(Edit::paint(Brush::Place { founder, count: 48 }, Area::Everywhere)).unwrap();
        }
        world.queue(Edit::set("species.wolves.catch_chance", Value::Number(0.0))).unwrap();
        world.follow(OrganismId(1));
        world.step();
        assert!(
            others.is_empty() || world.totals().founders > 3 && world.contents().contains(&Contents::Wall)
        );
        world.profile(OrganismId(1)).map(|profile| profile.tree[1].used)
    };
    (0..6).filter_map(answer).collect()
}

#[test]
fn every_kind_sees_a_threat_only_in_what_could_eat_it() {
    let (wolves, moss, crabs) =
        (("wolves", Kind::Things), ("moss", Kind::Protozoa), ("crabs", Kind::Creatures));
    for (kind, threat, harmless) in
        [(Kind::Protozoa, wolves, moss), (Kind::Things, wolves, crabs), (Kind::Creatures, crabs, wolves)]
    {
        assert!(answers(kind, Sense::ThreatInSight, &[threat]).contains(&true), "{kind:?}");
        assert_eq!(answers(kind, Sense::ThreatInSight, &[harmless]), [false; 6], "{kind:?}");
    }
}

#[test]
fn every_kind_sees_kin_only_once_it_has_some() {
    for &kind in Kind::ALL {
        assert_eq!(
            answers(kind, Sense::KinInSight, &[(kind.key(), kind)]).iter().filter(|&&yes| yes).count(),
            0
        );
        let mut settings = Settings { mutation_scale: 0.0, ..Settings::default() };
        (settings.world.width, settings.world.height, settings.things.base.energy) = (12, 12, 500.0);
        (settings.protozoa.energy.chemosynthesis, settings.food.fall_rate) = (1.0, 0.3);
        (settings.creatures.life.childhood, settings.creatures.body.max_parts) = (0.0, 2);
        let sees_kin = |seed| {
            let mut settings = settings.clone();
            let mut draft = Draft::of(&Genome::random(kind, &settings, seed), &settings);
            let action = draft.words().actions[0];
            [action, Sense::KinInSight.label()].into_iter().for_each(|word| draft.set_node(0, word).unwrap());
            for (key, value) in [
                ("min_cycles_between_spawns", 3.0),
                ("ph_effect", 0.0),
                ("endowment", 0.8),
                ("breeding_fullness", 0.2),
            ] {
                draft.number_mut(key).into_iter().for_each(|number| number.value = value);
            }
            settings.schedule.add_founders(draft.finish().unwrap(), 8, Area::Everywhere).unwrap();
            let mut world = Simulation::new(&settings, seed).unwrap();
            let has_seen_kin = (0..300).any(|_| {
                world.step();
                world.specimens().any(|it| world.profile(it.identity.id).unwrap().tree[1].used)
            });
            assert!(!has_seen_kin || world.totals().births > 0, "{kind:?}");
            has_seen_kin
        };
        // Not every random genome can breed.
        assert!((1..=12).any(sees_kin), "{kind:?}");
    }
}
