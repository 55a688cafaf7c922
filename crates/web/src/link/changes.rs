//! Changed settings as parameters. A list, such as `founders`, is written in JSON.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value};
use tidepool_sim::Settings;

/// Mail and chat programs end a link at a bracket or a quote.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b':');

/// Each `KEY=VALUE` that it takes to turn `preset` into `ours`.
pub(super) fn between(preset: &Settings, ours: &Settings) -> Vec<String> {
    let changed =
        ours.list().into_iter().zip(preset.list()).filter(|(ours, theirs)| ours.value != theirs.value);
    let mut changes: Vec<String> = changed.map(|(ours, _)| format!("{}={}", ours.key, ours.value)).collect();
    if ours.schedule != preset.schedule {
        let (theirs, mut ours) = (lists(preset), lists(ours));
        theirs.keys().for_each(|key| _ = ours.entry(key).or_insert(Value::Array(Vec::new())));
        let changed = ours.iter().filter(|&(key, list)| theirs.get(key) != Some(list));
        changes.extend(
            changed.map(|(key, list)| format!("{key}={}", utf8_percent_encode(&list.to_string(), ESCAPED))),
        );
    }
    changes
}

fn lists(settings: &Settings) -> Map<String, Value> {
    let mut all: Map<String, Value> = serde_json::from_str(&settings.to_json()).expect("a dump is JSON");
    all.retain(|_, value| value.is_array());
    all
}
