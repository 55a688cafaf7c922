//! Settings that were stored whole gain nothing from a preset that has been tuned since.

use std::fs;

use serde_json::json;
use tidepool::{Recording, Settings};
use tidepool_lab::sweep::Plan;
use tidepool_sim::config::{Loader, Presets};

use super::*;

fn golden(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/golden/v1", path].iter().collect()
}

/// A default preset with lists of its own, and with no setting at its default, however new the setting is.
fn retuned() -> Presets {
    let mut preset = json!({
        "founders": [{"kind": "things", "count": 3}],
        "interventions": [{"cycle": 5, "brush": "kill"}],
    });
    for setting in Settings::default().list() {
        let default = setting.value.to_string();
        preset[setting.key] = match setting.range {
            Some([least, most]) => json!(if default.parse() == Ok(least) { most } else { least }),
            None if default == "\"tree\"" => json!("net"),
            None => json!(default == "false"),
        };
    }
    vec![("ecosystem", &*preset.to_string().leak())].leak()
}

fn read(presets: Presets, bytes: &[u8]) -> Settings {
    Loader::file(presets, "stored", bytes).unwrap().settings()
}

#[test]
fn a_full_dump_gains_nothing_from_a_retuned_preset() {
    let files = ["settings/dumped.json", "settings/dumped.ron", "sweep/done/settings/0.json"];
    let today = Settings::default().to_ron().into_bytes();
    for dump in files.map(|file| fs::read(golden(file)).unwrap()).into_iter().chain([today]) {
        assert_eq!(read(retuned(), &dump), read(&[], &dump));
    }
}

#[test]
fn a_file_that_is_not_whole_or_names_its_preset_follows_the_preset() {
    let dump: Value = serde_json::from_slice(&fs::read(golden("settings/dumped.json")).unwrap()).unwrap();
    let (mut partial, mut named) = (dump.clone(), dump);
    partial.as_object_mut().unwrap().remove("mutation_scale");
    named["preset"] = "ecosystem".into();
    for file in [partial, named] {
        assert_eq!(read(retuned(), file.to_string().as_bytes()).schedule.founders().len(), 1);
    }
}

#[test]
fn a_plan_with_the_settings_of_a_stored_sweep_gains_nothing_from_a_retuned_preset() {
    let stored: Value = serde_json::from_slice(&fs::read(golden("sweep/done/plan.json")).unwrap()).unwrap();
    let mut settings = stored["settings"].clone();
    settings.as_object_mut().unwrap().remove("settings_version");
    let plan = |presets| Plan::read(presets, "plan", json!({"settings": settings}).to_string().as_bytes());
    assert_eq!(plan(retuned()).unwrap(), plan(&[]).unwrap());
}

#[test]
fn a_stored_recording_has_its_own_settings_and_defaults_for_any_that_are_newer() {
    let bytes = fs::read(golden("recordings/ecosystem.pzr")).unwrap();
    let stored = u32::from_le_bytes(bytes[28..32].try_into().unwrap()) as usize;
    let head = lz4_flex::block::decompress(&bytes[44..44 + stored], 1 << 20).unwrap();
    let head: Value = serde_json::from_slice(&head).unwrap();
    let settings = head["settings"].to_string();
    let recording = Recording::open(std::io::Cursor::new(bytes)).unwrap();
    assert_eq!(recording.settings(), &read(&[], settings.as_bytes()));
    assert_eq!(recording.settings(), &read(retuned(), settings.as_bytes()));
}
