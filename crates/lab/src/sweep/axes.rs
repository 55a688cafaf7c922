//! Reads what a plan varies: for each setting, a list of values or a range, and its named conditions.

use std::collections::BTreeSet;

use serde_json::Value;
use tidepool_sim::{
    SettingsError,
    config::Loader,
    document::{Entries, Form, Written},
};

use super::{Axis, Plan, patch};

const RANGE_KEYS: [&str; 3] = ["from", "to", "steps"];
const MAX_VARIANTS: usize = 256;

/// One value of an axis that changes more than a number.
struct Variant {
    name: String,
    /// What the plan has in front of its keys.
    prefix: String,
    changes: Entries,
}

pub(super) fn read(named: Entries, varied: Entries, loader: &Loader) -> Result<Vec<Axis>, SettingsError> {
    let (mut form, mut axes, variants) = (Form::new(varied), Vec::<Axis>::new(), conditions(named)?);
    let (mut conditions, mut touched) = (variants.len().max(1), BTreeSet::new());
    if !variants.is_empty() {
        axes.push(of_variants(Axis::NAMED, variants, loader, &mut touched)?);
    }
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
        axes.push(match loader.takes_many(key) {
            true => of_variants(key, numbered(key, values), loader, &mut touched)?,
            false => {
                claim([key], &spelled, &mut touched).and_then(|()| axis(key, &spelled, &values, loader))?
            }
        });
    }
    Ok(axes)
}

/// Of two axes that set one key, the later would undo the other.
fn claim<'a>(
    keys: impl IntoIterator<Item = &'a str>,
    spelled: &str,
    touched: &mut BTreeSet<String>,
) -> Result<(), SettingsError> {
    let keys = BTreeSet::from_iter(keys.into_iter().map(str::to_ascii_lowercase));
    let twice = keys.into_iter().find(|key| !touched.insert(key.clone()));
    twice.map_or(Ok(()), |key| {
        Err(SettingsError::new(
            spelled,
            format!("`{key}` is varied twice; keep it in one of `conditions` and `vary`"),
        ))
    })
}

fn conditions(named: Entries) -> Result<Vec<Variant>, SettingsError> {
    let mut variants: Vec<Variant> = Vec::new();
    for (key, value) in named {
        let (name, rest) = key.split_once('.').unwrap_or((&key, ""));
        let prefix = format!("conditions.{name}.");
        if variants.last().is_none_or(|last| last.name != name) {
            variants.push(Variant { name: name.into(), prefix, changes: Entries::new() });
        }
        match (variants.last_mut(), rest, value) {
            (_, "", Written::Nothing) => {}
            (Some(variant), rest, value) if !rest.is_empty() => variant.changes.push((rest.into(), value)),
            (_, _, value) => {
                return Err(SettingsError::new(
                    &format!("conditions.{name}"),
                    format!("expected a group of settings, but found {value}"),
                ));
            }
        }
    }
    Ok(variants)
}

/// Lists and groups are known by their places, from 1.
fn numbered(key: &str, values: Vec<Written>) -> Vec<Variant> {
    let variant = |(value, number): (Written, u32)| {
        let changes = match value {
            Written::Group(inner) => {
                inner.into_iter().map(|(inner, value)| (format!("{key}.{inner}"), value)).collect()
            }
            value => vec![(key.into(), value)],
        };
        Variant { name: format!("#{number}"), prefix: "vary.".into(), changes }
    };
    values.into_iter().zip(1..).map(variant).collect()
}

fn of_variants(
    key: &str,
    variants: Vec<Variant>,
    loader: &Loader,
    touched: &mut BTreeSet<String>,
) -> Result<Axis, SettingsError> {
    let spelled = if key == Axis::NAMED { "conditions".into() } else { format!("vary.{key}") };
    if variants.len() > MAX_VARIANTS {
        return Err(SettingsError::new(
            &spelled,
            format!("it is over the limit of {MAX_VARIANTS} lists or groups"),
        ));
    }
    claim(variants.iter().flat_map(|it| &it.changes).map(|(key, _)| key.as_str()), &spelled, touched)?;
    // A column such as `food` or `species` means something else already.
    let key = if key == Axis::NAMED { key.into() } else { format!("{key}_variant") };
    let (base, mut axis) = (
        patch::dump(loader)?,
        Axis { key: key.to_ascii_lowercase(), values: Vec::new(), patches: Vec::new() },
    );
    for Variant { name, prefix, changes } in variants {
        if axis.values.contains(&name.as_str().into()) {
            return Err(SettingsError::new(&spelled, format!("it has \"{name}\" twice")));
        }
        let mut loader = loader.clone();
        loader.put_group(&spelled, &prefix, &changes)?;
        axis.values.push(name.into());
        axis.patches.push(patch::between(&base, &patch::dump(&loader)?));
    }
    Ok(axis)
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
    let mut axis = Axis { key: key.to_ascii_lowercase(), values: Vec::new(), patches: Vec::new() };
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
