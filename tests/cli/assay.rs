//! `tidepool assay`, and the swimming that it measures.

use serde_json::json;

use super::*;

const SWIMMER: &str = include_str!("../golden/swimming/winner.ron");
const GOLDEN_HASH: &str = "5f019f8cbfc28b40";

fn figures(sandbox: &Sandbox, arguments: &str) -> [f64; 3] {
    let assay = sandbox.json(&format!("assay {arguments}"));
    ["organisms", "meals", "speed"].map(|key| assay[key].as_f64().unwrap())
}

#[test]
fn an_evolved_swimmer_needs_both_its_sight_and_its_shape_and_far_outdoes_founders() {
    let sandbox = Sandbox::new();
    sandbox.write("winner.ron", SWIMMER);
    sandbox.json(
        "--headless --config swimmers --seed 1 --cycles 0 --set creatures.founders=30 --checkpoint a.pzr",
    );
    let [[one, meals, speed], [_, blind, _], [_, regrown, _], [founders, first_meals, first_speed]] =
        ["winner.ron", "winner.ron --blind", "winner.ron --regrow", "a.pzr"].map(|it| figures(&sandbox, it));
    assert_eq!([one, founders], [1.0, 30.0]);
    assert!(speed > (10.0 * first_speed).max(0.04) && meals > 10.0 * first_meals, "{speed} {meals}");
    assert!(meals > 2.0 * blind.max(regrown), "{meals} {blind} {regrown}");
}

#[test]
fn an_assay_samples_the_species_and_cycle_asked_for_and_is_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let world =
        "--set world.width=80 --set world.height=56 --set protozoa.founders=12 --set things.founders=9";
    let run = sandbox.json(&format!(
        "--headless --seed 1 --cycles 200 {world} --set creatures.founders=5 --checkpoint a.pzr"
    ));
    for (species, founders) in [("protozoa", 12.0), ("things", 9.0), ("creatures", 5.0), ("Swimmers", 5.0)] {
        assert_eq!(figures(&sandbox, &format!("a.pzr --cycle 0 --species {species}"))[0], founders);
    }
    let [one, many] =
        [1, 3].map(|threads| figures(&sandbox, &format!("a.pzr --species things --threads {threads}")));
    assert!(
        one == many && one[0] == run["species"]["things"] && one[1] > 0.0 && one[2] > 0.0,
        "{one:?} {many:?}"
    );
    let text = sandbox.run("assay a.pzr --species things").succeeded().out;
    assert!(text.contains(&format!("{:.2}", one[1])) && text.contains("speed"), "{text}");
}

#[test]
fn the_means_of_nobody_are_empty() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 0 --checkpoint a.pzr"));
    assert_eq!(
        sandbox.json("assay a.pzr --species things"),
        json!({"organisms": 0, "meals": null, "speed": null})
    );
}

#[test]
fn what_cannot_be_assayed_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 3 --checkpoint a.pzr"));
    sandbox.write("winner.ron", SWIMMER);
    sandbox.write("faulty.ron", SWIMMER.replacen("[\"Bias\"", "[\"Bais\"", 1));
    for (arguments, status, words) in [
        ("a.pzr --cycle 4", 2, ["a.pzr", "--cycle"]),
        ("a.pzr --species protozea", 2, ["--species", "did you mean \"protozoa\""]),
        ("a.pzr --regrow", 2, ["--regrow", "Protozoa grow no body"]),
        ("a.pzr --config tsg", 2, ["--config", "its own settings"]),
        ("winner.ron --cycle 0", 2, ["--cycle", "is a genome"]),
        ("winner.ron --species things", 2, ["--species", "a genome of Creatures"]),
        ("faulty.ron", 2, ["faulty.ron: `net[0]`", "did you mean \"Bias\""]),
        ("missing.pzr", 1, ["missing.pzr", "o such file"]),
    ] {
        assert_eq!(sandbox.run(&format!("assay {arguments}")).exited(status, &words).out, "");
    }
}

/// If this changes on purpose, raise `RULES_VERSION` and run the experiment `swimmers` again.
#[test]
fn swimmers_have_their_golden_hash_on_any_threads_after_a_seek_and_when_verified() {
    let sandbox = Sandbox::new();
    let run = "--headless --config swimmers --seed 3 --set world.reefs.count=9";
    for threads in [1, 4] {
        assert_eq!(
            sandbox.json(&format!("{run} --cycles 170 --no-record --threads {threads}"))["hash"],
            GOLDEN_HASH
        );
    }
    assert_ne!(sandbox.json(&format!("{run} --cycles 220 --checkpoint a.pzr"))["births"], 0);
    assert_eq!(sandbox.json("inspect a.pzr --cycle 170")["hash"], GOLDEN_HASH);
    sandbox.run("verify a.pzr").succeeded();
}

#[test]
fn a_brain_is_named_in_any_spelling_and_any_other_word_is_refused() {
    let sandbox = Sandbox::new();
    let brain =
        |value: &str| sandbox.run(&format!("--config creatures --set creatures.brain={value} --dump-config"));
    for spelling in ["net", "Net", "\"net\""] {
        assert!(brain(spelling).succeeded().out.contains("\"brain\": \"net\""));
    }
    brain("neural").exited(2, &["creatures.brain", "\"tree\" or \"net\""]);
}

#[test]
fn a_sense_that_is_named_is_the_one_that_is_lost_and_hunters_add_a_survival() {
    let sandbox = Sandbox::new();
    sandbox.json("--headless --config tsg --set things.founders=5 --seed 1 --cycles 0 --checkpoint run.pzr");
    let [whole, noseless, blind] =
        ["", "--blind=smell", "--blind=stuff"].map(|flag| sandbox.json(&format!("assay run.pzr {flag}")));
    assert!(
        whole == noseless && whole["survival"].is_null() && blind["meals"] == 0.0 && whole["meals"] != 0.0
    );
    let survival = sandbox.json("assay run.pzr --threat")["survival"].as_f64().unwrap();
    assert!((5.0..900.0).contains(&survival), "{survival}");
    sandbox.run("assay run.pzr --blind=site").exited(2, &["no sense \"site\""]);
}
