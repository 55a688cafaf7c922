//! The difference between two dumps of settings, as a JSON merge patch (RFC 7386).

use serde_json::{Map, Value};
use tidepool_sim::{SettingsError, config::Loader};

/// Any `scale` stays beside the unscaled values, as it applies after what is varied too.
pub(super) fn dump(loader: &Loader) -> Result<Value, SettingsError> {
    let mut dump: Value = serde_json::from_str(&loader.settings().to_json())
        .map_err(|error| SettingsError::new("", error.to_string()))?;
    if loader.scale() != 1.0 {
        dump["scale"] = loader.scale().into();
    }
    Ok(dump)
}

/// What turns `old` into `new`.
pub(super) fn between(old: &Value, new: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (old, new) else { return new.clone() };
    let gone = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    changed
        .map(|(key, value)| (key.clone(), between(old.get(key).unwrap_or(&Value::Null), value)))
        .chain(gone)
        .collect()
}

pub(super) fn apply(patch: &Value, target: &mut Value) {
    let (Value::Object(patch), Value::Object(fields)) = (patch, &mut *target) else {
        return target.clone_from(patch);
    };
    for (key, value) in patch {
        match value {
            Value::Null => drop(fields.shift_remove(key)),
            _ => apply(value, fields.entry(key).or_insert(Map::new().into())),
        }
    }
}
