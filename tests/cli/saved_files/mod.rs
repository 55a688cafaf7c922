//! Files as people save them mean what a clean one does, or say what is ambiguous. `--nocapture` prints the counts.

mod variants;

use std::fmt::Debug;

use serde_json::json;
use tidepool::{Genome, GenomeFile, Kind, PRESETS, Settings, SettingsError, edit::Area};
use tidepool_lab::sweep::Plan;
use tidepool_sim::config::Loader;

use super::*;
use variants::*;

fn read_settings(bytes: &[u8]) -> Result<Settings, SettingsError> {
    Ok(Loader::file(PRESETS, "my.file", bytes)?.finish()?.settings)
}

fn read_plan(bytes: &[u8]) -> Result<Plan, SettingsError> {
    Plan::read(PRESETS, "my.file", bytes)
}

fn read_genome(bytes: &[u8]) -> Result<GenomeFile, SettingsError> {
    assert!(GenomeFile::recognises(bytes));
    GenomeFile::read("my.file", bytes)
}

fn settings() -> Value {
    json!({
        "settings_version": 1, "preset": "protozoa", "mutation_scale": 0.25,
        "world": {"width": 200, "height": 30, "bounded": true, "pools": {"gates": false}},
        "founders": [{"kind": "things", "count": 10}],
        "interventions": [
            {"cycle": 2, "brush": "wet_gack", "rectangle": [[1, 2], [20, 10]]},
            {"cycle": 3, "set": {"ph": {"diffusion": 0.1}}},
        ],
    })
}

fn plan() -> Value {
    json!({
        "plan_version": 1, "name": "Café pools", "preset": "protozoa", "settings": {"world.width": 50},
        "vary": {"world.bounded": [false, true]}, "replicates": 2, "seed": "18446744073709551615",
        "cycles": 3, "stop": {"population_below": 10}, "record": false,
    })
}

fn genome(kind: Kind) -> Value {
    let mut settings = Settings::default();
    settings.schedule.add_founders(Genome::random(kind, &settings, 1), 1, Area::Everywhere).unwrap();
    serde_json::from_str::<Value>(&settings.to_json()).unwrap()["founders"][0]["genome"].take()
}

fn assert_every_variant_is_alike<T: PartialEq + Debug>(
    clean: &Value,
    read: fn(&[u8]) -> Result<T, SettingsError>,
) {
    let (expected, mut count) = (read(clean.to_string().as_bytes()), 0);
    assert!(expected.is_ok(), "{expected:?}");
    for hand in HABITS.into_iter().flat_map(|habit| [false, true].map(|is_ron| Hand { habit, is_ron })) {
        let text = hand.write(clean);
        for (turn, (encoding, encode)) in ENCODINGS.into_iter().enumerate() {
            // Every habit meets every line end and every encoding, and each of those two the other.
            let line_end = LINE_ENDS[(turn + hand.habit as usize) % LINE_ENDS.len()];
            assert_eq!(
                read(&encode(&text.replace('\n', line_end))),
                expected,
                "{hand:?}, {encoding}, {line_end:?}"
            );
            count += 1;
        }
    }
    println!("{count} variants");
}

#[test]
fn settings_mean_the_same_however_they_are_saved() {
    assert_every_variant_is_alike(&settings(), read_settings);
}

#[test]
fn a_flat_file_of_the_original_means_the_same_however_it_is_saved() {
    let flat = json!({"grid_units_wide": 90, "use_pools": true, "health_change_from_moving": -0.5});
    assert_every_variant_is_alike(&flat, read_settings);
}

#[test]
fn a_plan_means_the_same_however_it_is_saved() {
    assert_every_variant_is_alike(&plan(), read_plan);
}

#[test]
fn a_genome_means_the_same_however_it_is_saved() {
    Kind::ALL.iter().for_each(|&kind| assert_every_variant_is_alike(&genome(kind), read_genome));
}

#[test]
fn what_is_ambiguous_is_refused_with_its_file_key_and_cause() {
    let files: [(Value, &str, fn(&[u8]) -> Option<SettingsError>); 4] = [
        (settings(), "height", |bytes| read_settings(bytes).err()),
        (json!({"seed": 5}), "seed", |bytes| read_settings(bytes).err()),
        (plan(), "cycles", |bytes| read_plan(bytes).err()),
        (genome(Kind::Things), "base_lifespan", |bytes| read_genome(bytes).err()),
    ];
    let doubts = [
        ("30, KEY: 30", "twice"),
        ("30, LOUD: 40", "twice, also as"),
        ("30,5", "decimal comma"),
        ("\"30,5\"", "decimal comma"),
        ("1,000", "thousands"),
        ("\"1,000\"", "thousands"),
        ("1\u{a0}000", "thousands"),
        ("1.000", "thousands"),
        ("30.5", "whole number"),
        ("30.00000000000000000001", "whole number"),
    ];
    let mut count = 0;
    for (clean, key, refuse) in files {
        let text = clean.to_string();
        let (before, rest) = text.split_once(&format!("\"{key}\":")).unwrap();
        let after = &rest[rest.find([',', '}']).unwrap()..];
        for ((doubt, cause), (_, encode)) in
            doubts.into_iter().flat_map(|doubt| ENCODINGS.map(|it| (doubt, it)))
        {
            let doubt = doubt.replace("KEY", key).replace("LOUD", &key.to_uppercase());
            let message =
                refuse(&encode(&format!("{before}\"{key}\":{doubt}{after}"))).expect(&doubt).to_string();
            assert!(message.starts_with("my.file: `") && message.contains(cause), "{message}");
            assert!(message.split('`').nth(1).unwrap().to_lowercase().ends_with(key), "{message}");
            count += 1;
        }
    }
    println!("{count} ambiguous variants");
    assert!(read_plan(b"(seed: 1.8446744073709552e19)").unwrap_err().cause.contains("rounded"));
    assert!(read_settings(b"(world: (width: 90), World: (height: 90))").unwrap_err().cause.contains("twice"));
}

#[test]
fn an_encoding_that_would_have_to_be_guessed_is_refused_with_what_to_do() {
    let text = plan().to_string();
    for bytes in [
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes)),
        Vec::from_iter(marked(&text).chars().flat_map(|it| u32::from(it).to_le_bytes())),
        Vec::from_iter(text.chars().map(|latin| u8::try_from(latin).unwrap())),
    ] {
        let message = read_plan(&bytes).unwrap_err().to_string();
        assert!(message.starts_with("my.file: ") && message.contains("line 1 is not"), "{message}");
        assert!(message.ends_with("save the file as UTF-8"), "{message}");
    }
}

#[test]
fn a_seed_keeps_all_its_digits_in_either_format() {
    for seed in [(1 << 53) + 1, u64::MAX - 1] {
        for text in ["(seed: N)", "(seed: Nu64)", "{\"seed\": N}", "{seed: 'N'}"] {
            let text = text.replace('N', &seed.to_string());
            assert_eq!(json!(read_plan(text.as_bytes()).unwrap())["seed"], seed, "{text}");
            let flat = Loader::file(PRESETS, "my.file", text.as_bytes()).and_then(Loader::finish);
            assert_eq!(flat.unwrap().seed, Some(seed), "{text}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_path_with_backslashes_is_refused_with_what_to_write() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("genes")).unwrap();
    sandbox.write("genes/thing.ron", genome(Kind::Things).to_string());
    for path in [r"genes\\thing.ron", r"genes\thing.ron"] {
        sandbox.write("mine.ron", format!(r#"(founders: [(genome: "{path}")])"#));
        sandbox.run("--config mine.ron --dump-config").exited(2, &["`founders[0].genome`", "write `/`"]);
    }
}

#[test]
fn a_file_with_no_version_is_of_version_1() {
    let without = |mut file: Value, key: &str| {
        file.as_object_mut().unwrap().remove(key).map(|_| file.to_string()).unwrap()
    };
    let [settings, plan, genome] = [
        (settings(), "settings_version"),
        (plan(), "plan_version"),
        (genome(Kind::Things), "genome_version"),
    ]
    .map(|(file, key)| [file.to_string().into_bytes(), without(file, key).into_bytes()]);
    assert_eq!(read_settings(&settings[1]).unwrap(), read_settings(&settings[0]).unwrap());
    assert_eq!(read_plan(&plan[1]).unwrap(), read_plan(&plan[0]).unwrap());
    assert_eq!(read_genome(&genome[1]).unwrap(), read_genome(&genome[0]).unwrap());
}

#[test]
fn the_program_gives_the_same_run_from_any_encoding_under_any_name() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("mes données/Gènes")).unwrap();
    let run =
        |arguments: &[&str]| Ran::from(sandbox.command("").args(arguments).output().unwrap()).succeeded();
    let results = ENCODINGS.into_iter().enumerate().map(|(turn, (_, encode))| {
        let hand =
            Hand { habit: if turn == 0 { Habit::Clean } else { Habit::LineComments }, is_ron: turn % 2 == 1 };
        let [config, sweep, out, recording] =
            ["étang 1.JSON", "Plan à moi.Ron", &format!("résultats {turn}"), "la course.PZR"]
                .map(|name| format!("mes données/{name}"));
        let mut settings = settings();
        settings["founders"] = json!([{"genome": "Gènes/ma bête.RON", "count": 10}]);
        for (name, file) in
            [(&*config, settings), (&sweep, plan()), ("mes données/Gènes/ma bête.RON", genome(Kind::Things))]
        {
            sandbox.write(name, encode(&hand.write(&file).replace('\n', "\r\n")));
        }
        let ran = run(&[
            "--headless",
            "--seed=1",
            "--cycles=4",
            "--json",
            "--config",
            &config,
            "--checkpoint",
            &recording,
        ]);
        run(&["verify", &recording]);
        run(&["sweep", &sweep, "--out", &out]);
        (
            outcome(ran.json().remove(0)),
            sandbox.read(&format!("{out}/plan.json")),
            sandbox.read(&format!("{out}/histories/3.csv")),
        )
    });
    assert!(Vec::from_iter(results).array_windows().all(|[one, other]| one == other));
}

#[test]
fn a_preset_is_found_however_its_name_is_spelled() {
    let dump = |name: &str| Sandbox::new().run(&format!("--dump-config --config {name}")).succeeded().out;
    assert_eq!(dump("Acid-Crisis"), dump("acid_crisis"));
    assert_eq!(dump("EMPTY"), Settings::default().to_json());
}

#[test]
fn a_sweeps_folder_from_a_newer_version_says_so_and_is_left_alone() {
    let sandbox = Sandbox::new();
    let stored = r#"{"format_version": 3, "tides": 1}"#;
    sandbox.write("plan.json", stored);
    sandbox.write("plan.ron", "(cycles: 1)");
    for command in ["sweep plan.ron --out .", "report . --out it.html"] {
        sandbox.run(command).exited(1, &["plan.json", "3 is from a newer Tidepool"]);
    }
    assert_eq!((sandbox.files().len(), sandbox.read("plan.json")), (2, stored.into()));
}
