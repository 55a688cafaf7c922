//! Reads what a plan varies: for each setting, a list of values or a range.

use std::collections::BTreeSet;

use serde_json::Value;
use tidepool_sim::{
    SettingsError,
    settings::{Entries, Form, Loader, Written},
};

use super::{Axis, Plan};

const RANGE_KEYS: [&str; 3] = ["from", "to", "steps"];

pub(super) fn read(varied: Entries, loader: &Loader) -> Result<Vec<Axis>, SettingsError> {
    let (mut form, mut axes, mut conditions) = (Form::new(varied), Vec::<Axis>::new(), 1);
    while let Some((first, _)) = form.entries().first().cloned() {
        let in_range = first
            .rsplit_once('.')
            .filter(|(_, last)| RANGE_KEYS.iter().any(|part| part.eq_ignore_ascii_case(last)));
        let key = in_range.map_or(first.as_str(), |(key, _)| key);
        let spelled = format!("vary.{key}");
        let values = match in_range {
            _ if key.eq_ignore_ascii_case("seed") => {
                Err("the seed is no setting; `replicates` runs seeds from `seed` up".into())
            }
            _ if axes.iter().any(|earlier| earlier.key.eq_ignore_ascii_case(key)) => {
                Err("it is given twice".into())
            }
            Some(_) => range(&mut form, key),
            None => list(&mut form, key),
        };
        let values = values.map_err(|cause| SettingsError::new(&spelled, cause))?;
        conditions = values.len().saturating_mul(conditions);
        if conditions > Plan::MAX_CONDITIONS as usize {
            let cause = format!("its values combine in more ways than the limit of {}", Plan::MAX_CONDITIONS);
            return Err(SettingsError::new("vary", cause));
        }
        axes.push(axis(key, &spelled, &values, loader)?);
    }
    Ok(axes)
}

fn list(form: &mut Form, key: &str) -> Result<Vec<Written>, String> {
    match form.take(key, |written| Ok(written.clone())).map_err(|error| error.cause)? {
        Some(Written::List(values)) if !values.is_empty() => Ok(values),
        _ => Err("expected a list of values, or a range with `from`, `to` and `steps`".into()),
    }
}

fn part<T>(
    form: &mut Form,
    key: &str,
    part: &str,
    read: impl Fn(&Written) -> Result<T, String>,
) -> Result<T, String> {
    let found =
        form.take(&format!("{key}.{part}"), read).map_err(|error| format!("`{part}`: {}", error.cause))?;
    found.ok_or_else(|| format!("a range needs `from`, `to` and `steps`, and `{part}` is missing"))
}

/// Evenly spaced values, with both ends.
fn range(form: &mut Form, key: &str) -> Result<Vec<Written>, String> {
    let finite = |written: &Written| {
        Some(written.number()?)
            .filter(|number| number.is_finite())
            .ok_or(format!("{written} is not a finite number"))
    };
    let [from, to] = [part(form, key, "from", finite)?, part(form, key, "to", finite)?];
    let steps = part(form, key, "steps", |written| written.whole(2, Plan::MAX_CONDITIONS.into()))?;
    let value = |step: u64| {
        let share = step as f64 / (steps - 1) as f64;
        let (start, end) = (from * (1.0 - share), to * share);
        // Twelve figures turn 0.30000000000000004 back into 0.3, but cannot do the same for 0.
        let is_zero = (start + end).abs() <= start.abs() * 1e-12;
        let rounded = format!("{:.11e}", if is_zero { 0.0 } else { start + end });
        Written::Word(rounded.parse::<f64>().map_or(rounded, |short| format!("{short:?}")))
    };
    Ok((0..steps).map(value).collect())
}

/// With our spelling of the key, and each value as the type of its setting.
fn axis(key: &str, spelled: &str, values: &[Written], loader: &Loader) -> Result<Axis, SettingsError> {
    let mut seen = BTreeSet::new();
    let mut axis = Axis { key: key.to_ascii_lowercase(), values: Vec::new() };
    for written in values {
        let value = loader.convert(key, spelled, written)?.to_string();
        let value: Value =
            serde_json::from_str(&value).map_err(|error| SettingsError::new(spelled, error.to_string()))?;
        if !seen.insert(value.to_string()) {
            return Err(SettingsError::new(spelled, format!("it has the value {value} twice")));
        }
        axis.values.push(value);
    }
    Ok(axis)
}
