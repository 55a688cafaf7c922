//! Changed settings as parameters. A list, such as `founders`, is written in JSON.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value};
use tidepool_sim::{Kind, Settings, settings::SpeciesTable};

/// Mail and chat programs end a link at a bracket or a quote.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b':');

/// Each `KEY=VALUE` that it takes to turn `preset` into `ours`, if that can be done: none takes a species away.
pub(super) fn between(preset: &Settings, ours: &Settings) -> Option<Vec<String>> {
    let mut changes = Vec::new();
    if ours.species != preset.species {
        if preset.species != SpeciesTable::default() {
            return None;
        }
        let dump = dump(ours);
        let diets =
            Kind::ALL.iter().map(|kind| (format!("{}.eats", kind.key()), dump[kind.key()].get("eats")));
        let given = [("species".into(), dump.get("species"))].into_iter().chain(diets);
        changes.extend(given.filter_map(|(key, value)| Some(parameter(&key, value?))));
    }
    let settings =
        ours.list().into_iter().zip(preset.list()).filter(|(ours, _)| !ours.key.starts_with("species."));
    let changed = settings.filter(|(ours, theirs)| ours.value != theirs.value);
    changes.extend(changed.map(|(ours, _)| format!("{}={}", ours.key, ours.value)));
    if ours.schedule != preset.schedule {
        let (theirs, mut ours) = (lists(preset), lists(ours));
        theirs.keys().for_each(|key| _ = ours.entry(key).or_insert(Value::Array(Vec::new())));
        let changed = ours.iter().filter(|&(key, list)| theirs.get(key) != Some(list));
        changes.extend(changed.map(|(key, list)| parameter(key, list)));
    }
    Some(changes)
}

fn parameter(key: &str, value: &Value) -> String {
    format!("{key}={}", utf8_percent_encode(&value.to_string(), ESCAPED))
}

fn dump(settings: &Settings) -> Map<String, Value> {
    serde_json::from_str(&settings.to_json()).expect("a dump is JSON")
}

fn lists(settings: &Settings) -> Map<String, Value> {
    let mut all = dump(settings);
    all.retain(|_, value| value.is_array());
    all
}
