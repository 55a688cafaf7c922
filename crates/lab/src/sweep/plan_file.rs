//! Reads a plan as people write it, and checks all of it before any run starts.

use std::path::Path;

use tidepool_sim::{
    Cycle, Internal, RULES_VERSION, Settings, SettingsError, Simulation,
    config::{Loader, Presets},
    document::{Form, Written},
};

use super::{Plan, axes, patch, plan::Stop, start::Start};

/// It is repeated in every row of the results.
const MAX_NAME_LETTERS: usize = 500;
/// Conditions times the `founders` and `interventions` that are checked in each.
const MAX_REHEARSALS: usize = 250_000;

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
    let mut file = Form::read(bytes)?;
    file.check_version("plan_version", Plan::FILE_VERSION)?;
    let (overrides, varied) = (file.take_group("settings"), file.take_group("vary"));
    let (named, preset) = (file.take_group("conditions"), file.take("preset", Written::text)?);
    let count = |least: u64, most: u64| move |written: &Written| written.whole(least, most);
    let folder = Path::new(origin).parent().unwrap_or(Path::new(""));
    let (start, world) = read_start(&mut file, folder)?.unzip();
    let base = match (&world, preset) {
        (Some(_), Some(_)) => {
            Err(SettingsError::new("", "`start` brings its own settings, so leave one out"))
        }
        (Some(world), None) => Ok(Loader::over(&world.settings_to_fork())),
        (None, preset) => crate::preset_or_file(
            presets,
            preset.as_deref().unwrap_or(Loader::base(presets, &overrides)).as_ref(),
            folder,
        ),
    };
    let mut loader = base
        .map_err(|error| SettingsError::new("preset", error.to_string()))?
        .among(crate::files_beside(origin.as_ref()));
    loader.put_group(origin, "settings.", &overrides)?;
    let plan = Plan {
        format_version: Plan::FORMAT_VERSION,
        rules_version: RULES_VERSION,
        name: file.take("name", name)?.unwrap_or_default(),
        axes: axes::read(named, varied, &loader)?,
        replicates: file.take("replicates", count(1, Plan::MAX_RUNS.into()))?.map_or(1, |count| count as u32),
        seed: file.take("seed", count(0, u64::MAX))?.unwrap_or(1),
        cycles: file.take("cycles", count(0, Cycle::LIMIT.0))?.unwrap_or(10_000),
        stop: Stop {
            population_above: file.take("stop.population_above", count(0, u64::MAX))?,
            population_below: file.take("stop.population_below", count(0, u64::MAX))?,
            families_at_most: file.take("stop.families_at_most", count(0, u64::MAX))?,
        },
        record: file.take("record", Written::switch)?.unwrap_or(false),
        independent_seeds: file.take("independent_seeds", Written::switch)?.unwrap_or(false),
        start,
        settings: patch::dump(&loader)?,
        growth: None,
    };
    file.finish()?;
    check_size(&plan, &loader.settings())?;
    let has_patches = plan.axes.iter().any(|axis| !axis.patches.is_empty());
    for condition in 0..plan.conditions() {
        let settings = if has_patches {
            let within = |mut error: SettingsError| {
                error.cause += &format!(", with {}", plan.describe(condition));
                error
            };
            plan.settings_of(condition).map_err(within)?
        } else {
            let mut loader = loader.clone();
            for (key, value) in plan.values(condition) {
                loader.put("vary", key, &format!("vary.{key}"), &Written::Text(value.to_string()))?;
            }
            loader.finish()?.settings
        };
        plan.check_overrides(&settings)?;
        world.iter().try_for_each(|world| world.copy().fork(&settings, None, plan.span()[1]))?;
    }
    Ok(plan)
}

fn read_start(file: &mut Form, folder: &Path) -> Result<Option<(Start, Simulation)>, SettingsError> {
    let cycle = file.take("start.cycle", |written| written.whole(0, Cycle::LIMIT.0).map(Cycle))?;
    let open = |written: &Written| {
        let name = written.text()?;
        Start::read(folder.join(&name), cycle).map_err(|error| format!("{name}: {error}"))
    };
    match file.take("start.recording", open)? {
        None if cycle.is_some() => Err(SettingsError::new("start.recording", "it is missing")),
        start => Ok(start),
    }
}

fn name(written: &Written) -> Result<String, String> {
    let name = Some(written.text()?).filter(|name| name.chars().count() <= MAX_NAME_LETTERS);
    name.ok_or_else(|| format!("it is over the limit of {MAX_NAME_LETTERS} letters"))
}

fn check_size(plan: &Plan, settings: &Settings) -> Result<(), SettingsError> {
    let edits = settings.schedule.founders().len() + settings.schedule.interventions().interventions().len();
    if edits * plan.conditions() as usize > MAX_REHEARSALS {
        let cause = format!(
            "{} conditions with {edits} `founders` and `interventions` each are over the limit of {MAX_REHEARSALS} in all",
            plan.conditions()
        );
        return Err(SettingsError::new("vary", cause));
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
    fn scale_applies_last_wherever_a_plan_gives_it() {
        let founders = |keys: &str| {
            let plan = plan(&format!("({keys})")).unwrap();
            Vec::from_iter((0..plan.conditions()).map(|it| plan.settings_of(it).unwrap().protozoa.founders))
        };
        assert_eq!(founders("settings: (scale: 0.25)"), [200]);
        assert_eq!(founders(r#"settings: (scale: 0.25), vary: {"protozoa.founders": [40, 80]}"#), [10, 20]);
        assert_eq!(founders("settings: (scale: 0.25), vary: (scale: [1, 4])"), [800, 3200]);
        assert_eq!(
            founders(r#"settings: (scale: 0.25), conditions: {"a": (), "b": (scale: 1), "c": (scale: 4)}"#),
            [200, 800, 3200]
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
            ("(plan_version: 2, tides: 1)", "plan_version", "newer Tidepool"),
            (r#"(vary: {"ph.min": (from: 0, to: inf, steps: 2)})"#, "vary.ph.min", "not a finite number"),
            (r#"(vary: {"ph.min": [0,5, 1,5]})"#, "vary.ph.min", "decimal comma"),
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
            (r#"(conditions: {"a": (ph: (mni: 1))})"#, "conditions.a.ph.mni", "`ph.min`"),
            (r#"(conditions: {"a": 1})"#, "conditions.a", "a group of settings"),
            (r#"(conditions: {"a": (ph: (min: 1))}, vary: {"ph.min": [2]})"#, "vary.ph.min", "varied twice"),
            (r#"(start: (recording: "lost.pzr"))"#, "start.recording", "lost.pzr"),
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
