//! Settings files and overrides.

use super::*;

fn dumped(sandbox: &Sandbox, flags: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("{flags} --dump-config")).succeeded().out).unwrap()
}

#[test]
fn every_preset_dumps_in_both_formats_and_loads_again_unchanged_under_any_name() {
    let sandbox = Sandbox::new();
    for (preset, _) in tidepool::PRESETS {
        for format in ["json", "ron"] {
            let dump = sandbox
                .run(&format!("--config {preset} --set ph.diffusion=0.123 --dump-config={format}"))
                .succeeded()
                .out;
            sandbox.write("mine.txt", &dump);
            assert_eq!(sandbox.run(&format!("--config mine.txt --dump-config={format}")).out, dump);
        }
    }
}

#[test]
fn every_file_in_settings_is_a_preset_and_means_the_same_as_a_file() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/settings")).unwrap() {
        let path = entry.unwrap().path();
        sandbox.write("copy", std::fs::read(&path).unwrap());
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert_eq!(
            dumped(&sandbox, "--config copy"),
            dumped(&sandbox, &format!("--config {name}")),
            "{name}"
        );
    }
}

#[test]
fn set_overrides_the_file_which_overrides_its_preset() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.ron", r#"(preset: "small", world: (width: 50, height: 50))"#);
    let settings = dumped(&sandbox, "--config mine.ron --set world.height=60");
    assert_eq!(
        [&settings["world"]["width"], &settings["world"]["height"], &settings["protozoa"]["founders"]],
        [50, 60, 800]
    );
}

#[test]
fn a_flat_file_of_the_original_runs_with_its_seed_and_names_each_key_that_it_ignores() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "flat.json",
        r#"{"initial_organisms": 25, "grid_unit_size": 8, "seed": 9, "gone": 1, "also_gone": 2}"#,
    );
    let ran = sandbox.run("-headless -config=flat.json -cycles=0 -json").succeeded();
    assert_eq!(
        ran.err,
        "warning: flat.json: ignored grid_unit_size: only the original's window uses that\n\
         warning: flat.json: ignored gone, also_gone: Tidepool has no such rule\n"
    );
    assert_eq!([&ran.json()[0]["seed"], &ran.json()[0]["population"]["protozoa"]], [9, 25]);
    assert_eq!(sandbox.json("-headless -config=flat.json -cycles=0 -seed=0")["seed"], 0);
}

#[test]
fn bad_settings_exit_with_2_naming_file_key_and_cause_and_lose_nothing() {
    let sandbox = Sandbox::new();
    sandbox.json(&format!("--headless {SMALL} --cycles 1"));
    let last_run = sandbox.read("protozoa_last.pzr");
    sandbox.run("--headless --config missing.json").exited(2, &["missing.json", "cannot read"]);
    for (text, key, cause) in [
        (r#"{"world": {"width": 5,, }}"#, "world.width", "bad JSON syntax"),
        ("(world: (width: ))", "world.width", "bad RON syntax"),
        (r#"{"world": {"width": true}}"#, "world.width", "expected a whole number"),
        (r#"{"world": {"wdith": 5}}"#, "world.wdith", "did you mean `world.width`"),
        (r#"{"mutation_scale": NaN}"#, "mutation_scale", "not a finite number"),
        (r#"{"grid_units_wide": 0}"#, "grid_units_wide", "out of range"),
        ("(world: (height: 4000000000))", "world.height", "out of range"),
        ("(world: (width: 16000, height: 16000))", "world.width", "the limit is"),
        (r#"{"min_food_value": 9, "max_food_value": 8}"#, "min_food_value", "above `max_food_value`"),
        (r#"{"initial_organisms": 32001}"#, "initial_organisms", "only 32000 free"),
    ] {
        sandbox.write("bad.cfg", text);
        let ran = sandbox.run("--headless --config bad.cfg").exited(2, &["bad.cfg", key, cause]);
        assert_eq!(ran.out, "");
    }
    sandbox
        .run("--headless --set ph.diffusion=NaN")
        .exited(2, &["--set", "ph.diffusion", "not a finite number"]);
    let reefs_take_the_room = "--set world.width=30 --set world.height=30 --set world.reefs.count=40";
    sandbox.run(&format!("--headless {reefs_take_the_room}")).exited(2, &["protozoa.founders", "free"]);
    assert_eq!(sandbox.read("protozoa_last.pzr"), last_run);
}
