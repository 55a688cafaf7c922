use proptest::{prelude::*, sample::Index};

use super::*;
use crate::{
    Cycle, Simulation,
    codec::{decode, encode},
    genome::Draft,
    settings::edits::{Area, Brush, Edit},
    testing::seeded,
};

fn ron(kind: Kind) -> String {
    GenomeFile::new("Sample", Genome::random(kind, &Settings::default(), 1)).to_ron()
}

/// The error for a sample whose line with `key` has `value` instead.
fn fault(kind: Kind, key: &str, value: &str) -> String {
    let changed = |line: &str| match line.trim().starts_with(&format!("{key}:")) {
        true => format!("{value}\n"),
        false => format!("{line}\n"),
    };
    let text: String = ron(kind).lines().map(changed).collect();
    assert!(GenomeFile::recognises(text.as_bytes()));
    GenomeFile::read("it.ron", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_evolved_genome_survives_save_and_load_exactly() {
    let mut settings = Settings { mutation_scale: 4.0, ..Settings::default() };
    (settings.world.width, settings.world.height, settings.links.ph_harms_all) = (64, 48, true);
    (settings.food.initial, settings.food.fall_rate, settings.stuff.coverage) = (300, 2.0, 0.6);
    (settings.protozoa.founders, settings.things.founders, settings.creatures.founders) = (300, 60, 30);
    settings.things.tree.mutation_chance = 0.2;
    let (mut world, mut seen) = (Simulation::new(&settings, 1).unwrap(), std::collections::HashSet::new());
    for cycle in (0..=600).step_by(50) {
        world.queue(Edit::paint(Brush::Mutate(None), Area::Everywhere)).unwrap();
        world.run_to(Cycle(cycle));
        for specimen in world.specimens() {
            let genome = world.genome(specimen.identity.id).unwrap();
            let file =
                GenomeFile { about: "From \"seed\" 1 \\ é".into(), ..GenomeFile::new("A", genome.clone()) };
            assert_eq!(GenomeFile::read("it.ron", file.to_ron().as_bytes()), Ok(file));
            assert_eq!((genome.hash(), genome.check(&settings)), (specimen.genes.hash, Ok(())));
            assert_eq!(decode(&encode(&genome)), Ok(genome.clone()));
            seen.insert(genome);
        }
    }
    assert!(Kind::ALL.iter().all(|&kind| seen.iter().filter(|genome| genome.kind() == kind).count() > 50));
}

#[test]
fn every_weight_that_can_be_stored_survives() {
    let settings = Settings::default();
    let mut draft = Draft::of(&Genome::random(Kind::Creatures, &settings, 1), &settings);
    let mut weights =
        (0..=255).cycle().map(|level| if level == 0 { 0.0 } else { (level as f32 / 16.0 - 8.0).exp2() });
    let body = draft.body.as_mut().unwrap();
    (body.weights, body.seed) = (body.weights.map(|_, _| weights.next().unwrap()), u64::MAX);
    let file = GenomeFile::new("", draft.finish().unwrap());
    assert_eq!(GenomeFile::read("", file.to_ron().as_bytes()), Ok(file));
}

#[test]
fn a_draft_has_every_trait_that_exports_list() {
    for &kind in Kind::ALL {
        let draft = Genome::random(kind, &Settings::default(), 1).parts();
        let traits = draft.numbers().iter().filter(|number| number.group == "traits");
        assert_eq!(Vec::from_iter(traits.map(|number| number.key)), kind.trait_names());
    }
}

#[test]
fn a_file_from_a_windows_editor_loads() {
    let plain = ron(Kind::Things);
    let windows =
        format!("\u{feff}// Mine\n{plain}").replace('\n', "\r\n").replace("speed_factor", "Speed_Factor");
    assert_eq!(GenomeFile::read("", windows.as_bytes()), GenomeFile::read("", plain.as_bytes()));
    assert!(!GenomeFile::recognises(Settings::default().to_ron().as_bytes()));
}

#[test]
fn a_faulty_file_is_refused_with_the_field() {
    use Kind::*;
    for (kind, key, line, expected) in [
        (
            Protozoa,
            "ideal_ph",
            "ideal_ph: 15,",
            "`traits.ideal_ph`: 15.0 is out of range; use a number from 0 to 14",
        ),
        (Protozoa, "ideal_ph", "ideal_ph: NaN,", "`traits.ideal_ph`: NaN is out of range"),
        (Protozoa, "ideal_ph", "ideal_ph: \"sour\",", "`traits.ideal_ph`: expected a number"),
        (Protozoa, "ideal_ph", "", "`traits.ideal_ph`: it is missing"),
        (
            Protozoa,
            "ideal_ph",
            "idael_ph: 5,",
            "`traits.idael_ph`: unknown key; did you mean `traits.ideal_ph`?",
        ),
        (Protozoa, "ideal_ph", "ideal_ph: 5, ideal_ph: 6,", "`traits.ideal_ph`: it is given twice"),
        (Protozoa, "ideal_ph", "ideal_ph: 5, wings: 2,", "`traits.wings`: unknown key"),
        (Protozoa, "ideal_ph", "ideal_ph 5,", "bad RON syntax"),
        (Things, "base_lifespan", "base_lifespan: 1.5,", "`traits.base_lifespan`: expected a whole number"),
        (Things, "hue", "hue: -1,", "`colour.hue`: -1.0 is out of range"),
        (Things, "kind", "kind: \"fish\",", "`kind`: expected \"protozoa\", \"things\" or \"creatures\""),
        (Things, "genome_version", "genome_version: 3,", "`genome_version`: 3 is from a newer Tidepool"),
        (Things, "tree", "tree: [\"Fly\",", "`tree[0]`: \"Fly\" is no condition or action"),
        (Protozoa, "tree", "tree: [\"Eat\",", "`tree`: these nodes are not one tree"),
        (
            Creatures,
            "core_north",
            "core_north: [1, -2],",
            "`body.weights.core_north[1]`: -2.0 is out of range",
        ),
        (Creatures, "core_north", "core_north: [1],", "`body.weights.core_north`: expected"),
    ] {
        let fault = fault(kind, key, line);
        assert!(fault.starts_with("it.ron: ") && fault.contains(expected), "{fault}");
    }
}

#[test]
fn a_genome_that_a_world_does_not_allow_is_named_there_and_can_be_fitted() {
    let settings = Settings::default();
    let mut draft = Draft::of(&Genome::random(Kind::Protozoa, &settings, 1), &settings);
    draft.number_mut("max_size").unwrap().value = 500.0;
    let expected = "`traits.max_size`: 500.0 is out of range; this world allows a number from 0 to 100";
    assert_eq!(draft.finish().unwrap().check(&settings).unwrap_err().to_string(), expected);
    draft.fit(&settings);
    assert_eq!(draft.finish().unwrap().check(&settings), Ok(()));
}

#[test]
fn a_tree_is_edited_node_by_node() {
    let settings = Settings::default();
    let mut draft = Draft::of(&Genome::random(Kind::Protozoa, &settings, 1), &settings);
    let labels = |draft: &Draft| Vec::from_iter(draft.tree().iter().map(|line| line.label)).join(", ");
    for (node, word) in
        [(0, "Eat"), (0, "If Food Ahead"), (2, "Attack"), (2, "if food left"), (3, "Turn Left")]
    {
        draft.set_node(node, word).unwrap();
    }
    assert_eq!(labels(&draft), "If Food Ahead, Eat, If Food Left, Turn Left, Attack");
    draft.swap_branches(0);
    assert_eq!(labels(&draft), "If Food Ahead, If Food Left, Turn Left, Attack, Eat");
    draft.keep_branch(1, false);
    assert_eq!(labels(&draft), "If Food Ahead, Attack, Eat");
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn whatever_an_editor_does_a_fitted_draft_lives_and_breaks_no_invariant(
        kind in prop::sample::select(Kind::ALL),
        numbers in prop::collection::vec((any::<Index>(), prop_oneof![Just(0.0), Just(1e12), -1.0..3.0]), 0..30),
        nodes in prop::collection::vec(any::<[Index; 2]>(), 0..60),
    ) {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.stuff.coverage) = (30, 30, 0.5);
        let mut draft = Genome::random(kind, &settings, 1).parts();
        numbers.into_iter().for_each(|(which, value)| which.get_mut(draft.numbers_mut()).value = value);
        let words = [draft.words().conditions, draft.words().actions].concat();
        for [node, word] in nodes {
            draft.set_node(node.index(draft.tree().len()), words[word.index(words.len())]).unwrap();
        }
        draft.fit(&settings);
        settings.schedule.add_founders(draft.finish().unwrap(), 4, Area::Everywhere).unwrap();
        let mut world = Simulation::new(&settings, 1).unwrap();
        for _ in 0..30 {
            prop_assert_eq!(world.check(), Ok(()));
            world.step();
        }
    }
}

#[test]
fn a_brain_on_one_line_as_exports_write_it_loads_as_the_same_genome() {
    for brain in ["tree", "net"] {
        let settings =
            crate::testing::settings(&format!(r#"things: (brain: "{brain}", net: (founder_links: 9))"#));
        let file = GenomeFile::new("", Genome::random(Kind::Things, &settings, 3));
        let genes = file.genome.genes(&settings);
        let read = |line: String| {
            let mut json: serde_json::Value = serde_json::from_str(&file.to_json()).unwrap();
            json[brain] = line.into();
            GenomeFile::read("", json.to_string().as_bytes())
        };
        let line = genes.tree_text() + &genes.net_text();
        assert_eq!(read(line.clone()), Ok(file.clone()));
        let faulty = read(line.replacen([')', '>'], "", 1)).unwrap_err();
        assert!(faulty.key.unwrap().starts_with(brain));
    }
}

#[test]
fn children_and_mutants_can_live_differ_by_seed_and_need_parents_of_one_kind() {
    let settings = Settings::default();
    for &kind in Kind::ALL {
        let [first, second] = [1, 2].map(|seed| Genome::random(kind, &settings, seed));
        let young =
            |seed| [first.child(&second, &settings, seed), first.mutant(&settings, seed)].map(Result::unwrap);
        assert!((0..20).flat_map(young).all(|it| it.check(&settings).is_ok()), "{kind:?}");
        assert!(young(1) == young(1) && (0..2).all(|at| young(1)[at] != young(2)[at]), "{kind:?}");
    }
    let [one, other] = [Kind::Things, Kind::Protozoa].map(|kind| Genome::random(kind, &settings, 1));
    assert!(one.child(&other, &settings, 1).unwrap_err().cause.contains("cannot breed"));
}
