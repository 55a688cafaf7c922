mod original;

use proptest::prelude::*;

use crate::{
    config::load::{Loaded, Loader, Presets},
    document::MAX_FILE_BYTES,
    settings::*,
    testing::seeded,
};

const PRESETS: Presets =
    &[("protozoa", "(protozoa: (founders: 800))"), ("narrow", r#"(preset: "protozoa", world: (width: 50))"#)];

fn load(text: impl AsRef<[u8]>) -> Result<Loaded, String> {
    Loader::file(PRESETS, "my.file", text.as_ref())
        .and_then(Loader::finish)
        .map_err(|error| error.to_string())
}

fn settings(text: impl AsRef<[u8]>) -> Settings {
    load(text).unwrap().settings
}

#[track_caller]
fn assert_refused(text: &str, expected: &[&str]) {
    let message = load(text).unwrap_err();
    assert!(message.starts_with("my.file: "), "{message}");
    for part in expected {
        assert!(message.contains(part), "{message} lacks {part}");
    }
}

#[test]
fn a_file_overrides_only_what_it_names_on_top_of_its_preset() {
    let loaded = settings(r#"{"world": {"height": 70}, "preset": "narrow"}"#);
    assert_eq!((loaded.world.width, loaded.world.height, loaded.protozoa.founders), (50, 70, 800));
    assert_eq!(settings("()").world.width, 200);
    assert_eq!(settings("{}").protozoa.founders, 800);
}

#[test]
fn files_as_people_save_them_mean_the_same_as_a_clean_one() {
    let clean = r#"{"world": {"width": 90, "bounded": true}}"#;
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(settings(utf16), settings(clean));
    for text in [
        "(world: (width: 90, bounded: true), food: ())",
        "// old Mac\r(preset: \" protozoa \", world: (width: 90, bounded: true))",
        "// mine\r\nSettings(world: (width: 90.0, bounded: true,),)",
        "\u{feff}{\"World\": {\"WIDTH\": \"90\", \"bounded\": \"True\"}}",
        "{\"world.width\": 9e1, /* why */ \"world.bounded\": true,}",
    ] {
        assert_eq!(settings(text), settings(clean), "{text}");
    }
}

#[test]
fn a_fault_is_reported_with_its_file_key_and_cause() {
    assert_refused(r#"{"world": {"width": }}"#, &["`world.width`", "bad JSON syntax", "line 1"]);
    assert_refused("(world: (width: 5\n height: 5))", &["`world.width`", "bad RON syntax", "line 2"]);
    assert_refused(r#"{"world": {"width": "wide"}}"#, &["`world.width`", "expected a whole number", "wide"]);
    assert_refused(r#"{"world": {"width": 2.5}}"#, &["`world.width`", "whole number"]);
    assert_refused(r#"{"world": {"bounded": 1}}"#, &["`world.bounded`", "true or false"]);
    assert_refused(r#"{"world": 5}"#, &["`world`", "group of settings"]);
    assert_refused(r#"{"world": {"width": {"a": 1}}}"#, &["`world.width`", "one value"]);
    assert_refused(r#"{"ph": {"diffusion": NaN}}"#, &["`ph.diffusion`", "NaN is not a finite number"]);
    assert_refused("(ph: (diffusion: inf))", &["`ph.diffusion`", "not a finite number"]);
    assert_refused("(world: (width: 0))", &["`world.width`", "from 1 to 16384"]);
    assert_refused("(world: (width: 9000, height: 9000))", &["`world.width`", "limit"]);
    assert_refused("(ph: (MIN: 4, Max: 3))", &["`ph.MIN`", "above `ph.Max`"]);
    assert_refused("(world: (width: 9, height: 9))", &["`protozoa.founders`", "only 81"]);
    assert_refused("(world: (width: 5, width: 6))", &["`world.width`", "twice"]);
    assert_refused(r#"(preset: "none")"#, &["`preset`", "protozoa, narrow"]);
    assert_refused("", &["empty"]);
    assert_refused("[1, 2]", &["found a list"]);
    assert_refused("hello", &["expected keys"]);
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    assert_refused("(world: (widht: 5))", &["`world.widht`", "unknown key", "`world.width`"]);
    assert_refused("(kin_conditions: true)", &["`protozoa.tree.kin_conditions`"]);
    assert_refused(r#"{"initial_organism": 5}"#, &["`initial_organisms`"]);
}

#[test]
fn oversized_and_deeply_nested_files_are_refused() {
    assert_refused(&" ".repeat(MAX_FILE_BYTES + 1), &["over the limit"]);
    assert_refused(&"{\"a\":".repeat(10_000), &["nested"]);
    assert_refused(&"(a:".repeat(10_000), &["nested"]);
    assert_refused(&format!("(a: {}", "[".repeat(10_000)), &["nested over the limit"]);
}

#[test]
fn a_newer_version_is_named_before_any_key_that_it_may_have_added() {
    assert_eq!(settings("(Settings_Version: 1)"), settings("()"));
    assert_refused("(tides: 1, settings_version: 2)", &["`settings_version`", "2 is from a newer Tidepool"]);
    assert_refused("(seed: 1, settings_version: 2)", &["`settings_version`", "newer"]);
    assert_refused("(settings_version: 0)", &["`settings_version`", "from 1"]);
}

#[test]
fn a_genome_or_a_plan_is_not_taken_for_settings() {
    assert_refused(r#"(name: "Ann", kind: "things")"#, &["looks like a genome"]);
    assert_refused(r#"(seed: 1, vary: {"ph.min": [1]})"#, &["looks like a plan"]);
}

#[test]
fn an_override_takes_whatever_a_file_would() {
    let file = r#"(world: (width: 90, bounded: true), interventions: [(cycle: 3, brush: "wet_gack")])"#;
    let mut loader = Loader::preset(PRESETS, "Protozoa").unwrap();
    for assignment in [
        "world={width: 80}",
        "WORLD.width=“9e1”",
        "world.bounded = 'True'",
        "interventions=[(cycle: 3, brush: Wet_Gack)]",
    ] {
        loader.set(assignment).unwrap();
    }
    assert_eq!(loader.settings(), settings(file));
    assert!(loader.set("ph.diffusion=0,5").unwrap_err().cause.contains("decimal comma"));
    assert!(loader.set("world=(pools.width: 5, pools: (width: 6))").unwrap_err().cause.contains("twice"));
}

#[test]
fn settings_that_ask_for_too_much_together_are_refused_and_a_million_protozoa_are_not() {
    let vast = |rest: &str| format!("(world: (width: 4096, height: 4096), {rest})");
    let many = |count: usize, item: &str| format!("[{}]", item.repeat(count));
    settings("(world: (width: 2048, height: 2048), protozoa: (founders: 1000000))");
    settings(vast("protozoa.founders: 4900000, creatures.founders: 100000"));
    settings(vast(&format!("founders: {}", many(1000, "(kind: things, path: [[1, 1]]),"))));
    for (rest, key) in [
        ("protozoa.founders: 5000001".into(), "`protozoa.founders`"),
        ("protozoa.founders: 4000000, things.founders: 1000001".into(), "`things.founders`"),
        (
            "protozoa: (founders: 100001, tree.founder_mutations: 1000)".into(),
            "`protozoa.tree.founder_mutations`",
        ),
        ("creatures: (founders: 20001, body.max_parts: 1000)".into(), "`creatures.founders`"),
        (format!("founders: {}", many(2, "(kind: creatures, count: 60000),")), "`founders`"),
        (format!("founders: {}", many(17, "(kind: things),")), "`founders`"),
        (format!("interventions: {}", many(17, "(cycle: 5, set: (mutation_scale: 2)),")), "in cycle 5"),
    ] {
        assert_refused(&vast(&rest), &[key, "over the limit"]);
    }
}

#[test]
fn the_last_override_of_a_key_wins_over_the_file() {
    let mut loader = Loader::file(PRESETS, "my.file", b"(world: (width: 50))").unwrap();
    loader.set("world.width=60").unwrap();
    loader.set("World.Width = 70").unwrap();
    assert!(loader.set("world.width").unwrap_err().to_string().contains("KEY=VALUE"));
    assert_eq!(loader.finish().unwrap().settings.world.width, 70);
}

#[test]
fn every_number_declares_a_range_that_holds_its_default() {
    for setting in Settings::default().list() {
        assert_eq!(
            setting.range.is_none(),
            matches!(setting.value, Value::Switch(_) | Value::Brain(_)),
            "{}",
            setting.key
        );
        setting.validate().unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn dumped_settings_load_again_unchanged(diffusion in 0.0..1.0, scale in 0.0..1e-9, width in 30..300u32, bounded: bool) {
        let mut original = Settings { mutation_scale: scale, ..Settings::default() };
        (original.ph.diffusion, original.world.width, original.world.bounded) = (diffusion, width, bounded);
        prop_assert_eq!(&settings(original.to_json()), &original);
        prop_assert_eq!(&settings(original.to_ron()), &original);
        prop_assert_eq!(Settings::from_json(&original.to_json()), Ok(original.clone()));
        prop_assert!(serde_json::from_str::<serde_json::Value>(&original.to_json()).is_ok());
        prop_assert!(ron::from_str::<ron::Value>(&original.to_ron()).is_ok());
    }

    #[test]
    fn open_cells_are_counted_as_if_each_were_looked_at(sides in [1..30u32, 1..30, 2..9, 2..9], switches: [bool; 3]) {
        let mut world = WorldSettings::default();
        [world.width, world.height, world.pools.width, world.pools.height] = sides;
        [world.bounded, world.pools.enabled, world.pools.gates] = switches;
        let open = world.extent().cells().filter(|&cell| !world.plans_wall(cell)).count();
        prop_assert_eq!(world.open_cells() as usize, open);
    }

    #[test]
    fn a_mangled_file_loads_as_valid_settings_or_names_the_file(at: prop::sample::Index, byte: u8, ron: bool) {
        let mut bytes = if ron { Settings::default().to_ron() } else { Settings::default().to_json() }.into_bytes();
        *at.get_mut(&mut bytes) = byte;
        match load(bytes) {
            Ok(loaded) => prop_assert_eq!(loaded.settings.validate(), Ok(())),
            Err(message) => prop_assert!(message.starts_with("my.file: "), "{}", message),
        }
    }
}
