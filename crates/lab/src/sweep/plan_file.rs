//! Reads a plan as people write it, and checks all of it before any run starts.

use serde_json::Value;
use tidepool_sim::{
    Cycle, RULES_VERSION, SettingsError,
    settings::{Entries, Loader, Presets, Written, parse},
};

use super::{Axis, Plan, plan::Stop};

const KEYS: [&str; 11] = [
    "name",
    "preset",
    "settings",
    "vary",
    "replicates",
    "seed",
    "cycles",
    "record",
    "stop.population_above",
    "stop.population_below",
    "stop.families_at_most",
];
const RANGE_KEYS: [&str; 3] = ["from", "to", "steps"];

impl Plan {
    /// Reads RON or JSON. `origin` is the file's name.
    pub fn read(presets: Presets, origin: &str, bytes: &[u8]) -> Result<Self, SettingsError> {
        read(presets, origin, bytes).map_err(|mut error| {
            error.origin = Some(origin.into());
            error
        })
    }
}

fn read(presets: Presets, origin: &str, bytes: &[u8]) -> Result<Plan, SettingsError> {
    let mut file = File(parse(bytes)?);
    let (overrides, varied) = (file.take_group("settings"), file.take_group("vary"));
    let preset = file.take("preset", text)?;
    let mut loader = Loader::preset(presets, preset.as_deref().unwrap_or(presets[0].0))
        .map_err(|error| SettingsError::new("preset", error.cause))?
        .among(crate::files_beside(origin.as_ref()));
    for (key, value) in &overrides {
        loader.put(origin, key, &format!("settings.{key}"), value)?;
    }
    let count = |least: u64, most: u64| move |written: &Written| written.whole(least, most);
    let plan = Plan {
        format_version: Plan::FORMAT_VERSION,
        rules_version: RULES_VERSION,
        name: file.take("name", text)?.unwrap_or_default(),
        axes: axes(varied, &loader)?,
        replicates: file.take("replicates", count(1, Plan::MAX_RUNS.into()))?.map_or(1, |count| count as u32),
        seed: file.take("seed", count(0, u64::MAX))?.unwrap_or(1),
        cycles: file.take("cycles", count(0, Cycle::LIMIT.0))?.unwrap_or(10_000),
        stop: Stop {
            population_above: file.take("stop.population_above", count(0, u64::MAX))?,
            population_below: file.take("stop.population_below", count(0, u64::MAX))?,
            families_at_most: file.take("stop.families_at_most", count(0, u64::MAX))?,
        },
        record: file.take("record", Written::switch)?.unwrap_or(false),
        settings: serde_json::from_str(&loader.settings().to_json())
            .map_err(|error| SettingsError::new("", error.to_string()))?,
    };
    file.refuse_the_rest()?;
    check_size(&plan)?;
    for condition in 0..plan.conditions() {
        let mut loader = loader.clone();
        for (key, value) in plan.values(condition) {
            loader.put("vary", key, &format!("vary.{key}"), &Written::Text(value.to_string()))?;
        }
        loader.finish()?;
    }
    Ok(plan)
}

fn check_size(plan: &Plan) -> Result<(), SettingsError> {
    if plan.conditions() > Plan::MAX_CONDITIONS {
        return Err(SettingsError::new(
            "vary",
            format!("its values combine in more ways than the limit of {}", Plan::MAX_CONDITIONS),
        ));
    }
    if plan.runs() > Plan::MAX_RUNS {
        let cause = format!(
            "{} of each of {} conditions is over the limit of {} runs",
            plan.replicates,
            plan.conditions(),
            Plan::MAX_RUNS
        );
        return Err(SettingsError::new("replicates", cause));
    }
    Ok(())
}

/// The entries of a file that have not been given a meaning yet.
struct File(Entries);

impl File {
    fn take<T>(
        &mut self,
        key: &str,
        read: impl Fn(&Written) -> Result<T, String>,
    ) -> Result<Option<T>, SettingsError> {
        let found: Entries =
            self.0.extract_if(.., |(spelled, _)| spelled.eq_ignore_ascii_case(key)).collect();
        match found.as_slice() {
            [] => Ok(None),
            [(_, Written::Null)] => Ok(None),
            [(spelled, value)] => read(value).map(Some).map_err(|cause| SettingsError::new(spelled, cause)),
            [_, (spelled, _), ..] => Err(SettingsError::new(spelled, "it is given twice")),
        }
    }

    /// All that is in `group`, by the rest of its key.
    fn take_group(&mut self, group: &str) -> Entries {
        let rest = |key: &str| {
            key.split_once('.')
                .filter(|(top, _)| top.eq_ignore_ascii_case(group))
                .map(|(_, rest)| String::from(rest))
        };
        let inside = self.0.extract_if(.., |(key, _)| rest(key).is_some());
        inside.filter_map(|(key, value)| Some((rest(&key)?, value))).collect()
    }

    fn refuse_the_rest(self) -> Result<(), SettingsError> {
        let is_group =
            |key: &str| ["settings", "vary", "stop"].iter().any(|group| group.eq_ignore_ascii_case(key));
        match self
            .0
            .iter()
            .find(|(key, value)| !(is_group(key) && matches!(value, Written::Nothing | Written::Null)))
        {
            None => Ok(()),
            Some((key, value)) if is_group(key) => {
                Err(SettingsError::new(key, format!("expected a group of keys, but found {value}")))
            }
            Some((key, _)) => {
                let typed = key.to_ascii_lowercase();
                let top = typed.split('.').next().unwrap_or_default();
                let slips = |known: &&str| {
                    strsim::damerau_levenshtein(&typed, known).min(strsim::damerau_levenshtein(top, known))
                };
                let advice = match KEYS.into_iter().filter(|known| slips(known) <= 2).min_by_key(slips) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => format!("a plan has `{}`", KEYS.join("`, `")),
                };
                Err(SettingsError::new(key, format!("unknown key; {advice}")))
            }
        }
    }
}

fn text(written: &Written) -> Result<String, String> {
    match written {
        Written::Text(text) => Ok(text.clone()),
        other => Err(format!("expected text in quotes, but found {other}")),
    }
}

fn axes(varied: Entries, loader: &Loader) -> Result<Vec<Axis>, SettingsError> {
    let (mut file, mut axes) = (File(varied), Vec::<Axis>::new());
    while let Some((first, written)) = file.0.first().cloned() {
        let in_range = first
            .rsplit_once('.')
            .filter(|(_, last)| RANGE_KEYS.contains(&last.to_ascii_lowercase().as_str()));
        let key = in_range.map_or(first.as_str(), |(key, _)| key);
        let spelled = format!("vary.{key}");
        let values = match written {
            _ if key.eq_ignore_ascii_case("seed") => {
                return Err(SettingsError::new(
                    &spelled,
                    "the seed is no setting; `replicates` runs seeds from `seed` up",
                ));
            }
            _ if in_range.is_some() => {
                range(&mut file, key).map_err(|error| SettingsError::new(&spelled, error))?
            }
            Written::List(values) if !values.is_empty() => {
                file.0.remove(0);
                values
            }
            _ => {
                return Err(SettingsError::new(
                    &spelled,
                    "expected a list of values, or a range with `from`, `to` and `steps`",
                ));
            }
        };
        let axis = axis(key, &spelled, &values, loader)?;
        if axes.iter().any(|earlier| earlier.key == axis.key) {
            return Err(SettingsError::new(&spelled, "it is given twice"));
        }
        axes.push(axis);
    }
    Ok(axes)
}

/// Evenly spaced values, with both ends.
fn range(file: &mut File, key: &str) -> Result<Vec<Written>, String> {
    let mut number = |part: &str| {
        let found = file
            .take(&format!("{key}.{part}"), Written::number)
            .map_err(|error| format!("`{part}`: {}", error.cause))?;
        found.ok_or_else(|| format!("a range needs `from`, `to` and `steps`, and `{part}` is missing"))
    };
    let [from, to, steps] = [number("from")?, number("to")?, number("steps")?];
    let steps = Written::Number(steps)
        .whole(2, Plan::MAX_CONDITIONS.into())
        .map_err(|cause| format!("`steps`: {cause}"))?;
    let value = |step: u64| {
        let share = step as f64 / (steps - 1) as f64;
        let (start, end) = (from * (1.0 - share), to * share);
        // Twelve figures turn 0.30000000000000004 back into 0.3, but cannot do the same for 0.
        let is_zero = (start + end).abs() <= start.abs() * 1e-12;
        Written::Text(format!("{:.11e}", if is_zero { 0.0 } else { start + end }))
    };
    Ok((0..steps).map(value).collect())
}

/// With our spelling of the key, and each value as the type of its setting.
fn axis(key: &str, spelled: &str, values: &[Written], loader: &Loader) -> Result<Axis, SettingsError> {
    if values.len() > Plan::MAX_CONDITIONS as usize {
        return Err(SettingsError::new(
            spelled,
            format!("it has more values than the limit of {}", Plan::MAX_CONDITIONS),
        ));
    }
    let mut axis = Axis { key: key.to_ascii_lowercase(), values: Vec::new() };
    for written in values {
        let value = loader.convert(key, spelled, written)?.to_string();
        let value: Value =
            serde_json::from_str(&value).map_err(|error| SettingsError::new(spelled, error.to_string()))?;
        if axis.values.contains(&value) {
            return Err(SettingsError::new(spelled, format!("it has the value {value} twice")));
        }
        axis.values.push(value);
    }
    Ok(axis)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn plan(text: &str) -> Result<Plan, String> {
        Plan::read(&[("protozoa", "(protozoa: (founders: 800))")], "my.plan", text.as_bytes())
            .map_err(|error| error.to_string())
    }

    #[test]
    fn lists_and_ranges_combine_with_the_last_changing_fastest() {
        let ron = plan(r#"(vary: (world: (bounded: [false, true]), ph: (diffusion: (from: 0.1, to: 0.4, steps: 4))), replicates: 3)"#).unwrap();
        let json = r#"{"Vary": {"World.bounded": [false, "true"], "ph.diffusion": [0.1, 0.2, 0.3, 0.4]}, "replicates": 3.0}"#;
        assert_eq!(Ok(&ron), plan(json).as_ref());
        assert_eq!((ron.conditions(), ron.runs()), (8, 24));
        assert!(ron.values(6).eq([("world.bounded", &json!(true)), ("ph.diffusion", &json!(0.3))]));
        let settings = ron.settings_of(6).unwrap();
        assert_eq!(
            (settings.world.bounded, settings.ph.diffusion, settings.protozoa.founders),
            (true, 0.3, 800)
        );
    }

    #[test]
    fn a_range_ends_exactly_on_its_ends() {
        for from in [0.1, 0.7] {
            let plan = plan(&format!(
                r#"{{"name": null, "vary": {{"ph.diffusion": {{"from": {from}, "to": 0, "steps": 4}}}}}}"#
            ))
            .unwrap();
            assert_eq!([&plan.axes[0].values[0], &plan.axes[0].values[3]], [from, 0.0]);
        }
    }

    #[test]
    fn only_the_conditions_that_are_run_must_be_possible() {
        let crowded = plan(
            r#"(settings: {"world.width": 5, "world.height": 5}, vary: {"protozoa.founders": [10, 25]})"#,
        );
        assert_eq!(crowded.unwrap().settings_of(1).unwrap().protozoa.founders, 25);
    }

    #[test]
    fn a_bad_plan_is_refused_with_its_file_key_and_cause() {
        let huge = r#"{"vary": {"ph.diffusion": {"from": 0, "to": 1, "steps": 101}, "mutation_scale": {"from": 0, "to": 1, "steps": 101}}}"#;
        for (text, key, cause) in [
            ("(replicats: 2)", "replicats", "did you mean `replicates`"),
            (r#"(vray: {"ph.min": [1]})"#, "vray.ph.min", "did you mean `vary`"),
            ("(vary: (seed: [1]))", "vary.seed", "`replicates`"),
            ("(replicates: 0)", "replicates", "from 1 to"),
            ("(cycles: 5, Cycles: 6)", "Cycles", "twice"),
            ("(stop: (families: 1))", "stop.families", "`stop.families_at_most`"),
            ("(stop: 5)", "stop", "group"),
            (r#"(preset: "nope")"#, "preset", "no preset"),
            (r#"(settings: {"world.widht": 5})"#, "settings.world.widht", "`world.width`"),
            (r#"(vary: {"world.widht": [5]})"#, "vary.world.widht", "`world.width`"),
            (r#"(vary: {"world.width": [50, 0]})"#, "vary.world.width", "out of range"),
            (r#"(vary: {"world.width": [50, 50.0]})"#, "vary.world.width", "twice"),
            (r#"(vary: {"world.width": []})"#, "vary.world.width", "a list of values"),
            (r#"(vary: {"world.width": (from: 50, to: 51, steps: 3)})"#, "vary.world.width", "whole number"),
            (r#"(vary: {"world.width": (from: 50, to: 60)})"#, "vary.world.width", "`steps` is missing"),
            (r#"(vary: {"food.min_value": [5, 500]})"#, "vary.food.min_value", "above `food.max_value`"),
            (
                r#"(vary: {"world.bounded": [true, false]}, replicates: 50001)"#,
                "replicates",
                "limit of 100000 runs",
            ),
            (huge, "vary", "limit of 10000"),
        ] {
            let message = plan(text).unwrap_err();
            assert!(
                message.starts_with(&format!("my.plan: `{key}`: ")) && message.contains(cause),
                "{message}"
            );
        }
    }
}
