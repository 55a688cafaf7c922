//! The report of a sweep: each metric against each parameter.

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;
use tidepool_art::short;
use tidepool_sim::history::{MEAN_SIZE_IN_LEDGER_UNITS, mean_size_from_ledger_units};

use super::{
    caveats::Caveats,
    html::{self, Html},
    plot::{Plot, SERIES},
};
use crate::{
    LabError, Metrics,
    statistics::Sample,
    sweep::{Axis, Folder, Plan, Results, species_columns},
};

const OUTCOMES: [(&str, &str); 5] = [
    ("population", "Organisms alive"),
    ("cycles", "Cycles until the run ended"),
    ("mean_size", "The size of a body"),
    (
        MEAN_SIZE_IN_LEDGER_UNITS,
        "Size times exchange rate, which is all that version 0.1.0 stored of mixed kinds",
    ),
    ("mean_ph", "The pH of the water"),
];
const MAX_LABELS: usize = 7;

/// Each with its meaning.
fn measures(plan: &Plan) -> impl Iterator<Item = (String, &'static str)> {
    let species =
        species_columns(plan).into_iter().map(|(column, _)| (column, "Members of this species alive"));
    species.chain(
        Metrics::MEANINGS.iter().copied().chain(OUTCOMES).map(|(name, meaning)| (name.into(), meaning)),
    )
}

/// A finished run: which value each axis had, and each of the [`measures`].
struct Observation {
    choices: Vec<usize>,
    replicate: u32,
    ended: Option<String>,
    values: Vec<Option<f64>>,
}

/// The page, for whatever runs the sweep in `path` has finished so far.
pub fn of_sweep(path: &Path) -> Result<String, LabError> {
    let folder = Folder::open(path)?;
    let (plan, mut caveats) = (&folder.plan, Caveats::new(&folder));
    let observe = |run: u32| {
        let mut results = caveats.take_in(run)?;
        if plan.is_of_0_1() {
            migrate(&mut results, plan, run);
        }
        let values = measures(plan).map(|(name, _)| results.get(&name).and_then(Value::as_f64)).collect();
        let ended = results.get("ended").and_then(Value::as_str).map(String::from);
        Some(Observation {
            ended,
            replicate: run % plan.replicates,
            choices: plan.choices(run / plan.replicates),
            values,
        })
    };
    let observations: Vec<Observation> = (0..plan.runs()).filter_map(observe).collect();

    let about = format!(
        "Runs: {}. Replicates: {}. Conditions: {}. First seed: {}. Cycles: up to {}. Rules version: {}. \
         Every figure is at the end of a run. A dot is a mean, and its bar is the 95% confidence interval by Student's t.",
        plan.runs(),
        plan.replicates,
        plan.conditions(),
        plan.seed,
        plan.cycles,
        plan.rules_version
    );
    let mut sections =
        vec![html::html!("<p>{}</p>", html::text(about)), endings(plan, &observations), caveats.html()];
    sections.extend((0..plan.axes.len().max(1)).map(|axis| against(plan, axis, &observations)));
    sections.push(html::settings(
        "Those of cycle 0, before `vary`. Each condition's own are in the folder `settings`.",
        &format!("{:#}", plan.settings),
    ));
    Ok(html::page(if plan.name.is_empty() { "Sweep" } else { &plan.name }, sections.into_iter().collect()))
}

/// Puts the `mean_size` of version 0.1.0 in its unit, as for rows of history.
fn migrate(results: &mut Results, plan: &Plan, run: u32) -> Option<()> {
    let stored = results.get("mean_size")?.as_f64()?;
    let living = serde_json::from_value(Value::Object(results.clone())).ok();
    let settings = plan.settings_of(run / plan.replicates).ok();
    let size = living.zip(settings).and_then(|(living, it)| mean_size_from_ledger_units(stored, living, &it));
    results.insert("mean_size".into(), size.into());
    results.extend((size != Some(stored)).then(|| (MEAN_SIZE_IN_LEDGER_UNITS.into(), stored.into())));
    Some(())
}

/// A run that ended early was measured earlier, which the reader must know.
fn endings(plan: &Plan, observations: &[Observation]) -> Html {
    let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
    observations
        .iter()
        .filter_map(|run| run.ended.as_deref())
        .for_each(|ended| *counts.entry(ended).or_default() += 1);
    let stop = serde_json::json!(plan.stop);
    let described = counts.into_iter().map(|(ended, count)| match stop[ended].as_u64() {
        Some(threshold) => format!("{ended} {threshold}: {count}"),
        None => format!("{ended}: {count}"),
    });
    html::html!("<p>How the runs ended. {}.</p>", html::text(described.collect::<Vec<String>>().join(", ")))
}

/// Every measure against one axis. The values of the other axes each get a colour, if they are few.
fn against(plan: &Plan, at: usize, observations: &[Observation]) -> Html {
    let nothing_varied = Axis { key: "All runs".into(), values: vec![Value::from("")] };
    let axis = plan.axes.get(at).unwrap_or(&nothing_varied);
    let pooled = plan.conditions() as usize / axis.values.len() > SERIES.len();
    let mut groups: BTreeMap<Vec<(usize, usize)>, Vec<&Observation>> = BTreeMap::new();
    for observation in observations {
        let others =
            observation.choices.iter().copied().enumerate().filter(|&(other, _)| other != at && !pooled);
        groups.entry(others.collect()).or_default().push(observation);
    }
    let name = |others: &Vec<(usize, usize)>| {
        let named = others.iter().map(|&(other, choice)| {
            format!("{} = {}", plan.axes[other].key, plan.axes[other].values[choice])
        });
        named.collect::<Vec<String>>().join(", ")
    };
    let names: Vec<String> = groups.keys().map(name).collect();

    let (mut figures, mut rows) = (Vec::new(), Vec::new());
    for (measure, (title, meaning)) in measures(plan).enumerate() {
        let series: Vec<Vec<(usize, Sample)>> =
            groups.values().map(|group| samples(group, at, measure)).collect();
        for (name, (choice, sample)) in
            names.iter().zip(&series).flat_map(|(name, series)| series.iter().map(move |one| (name, one)))
        {
            let margin = sample.margin().map_or(String::new(), |margin| format!("± {}", short(margin)));
            rows.push(vec![
                title.clone(),
                label(&axis.values[*choice]),
                name.clone(),
                short(sample.mean),
                margin,
                sample.count.to_string(),
            ]);
        }
        let mut all = series.iter().flatten().map(|(_, sample)| sample).peekable();
        let first = all.peek().map(|sample| sample.mean);
        if all.any(|sample| sample.deviation > 0.0 || Some(sample.mean) != first) {
            let have_it = observations.iter().filter(|run| run.values[measure].is_some()).count();
            let only = format!("{meaning}. Only the {have_it} of {} runs that have one", observations.len());
            figures.push(html::figure(
                &title,
                if have_it < observations.len() { &only } else { meaning },
                plot(axis, &series),
            ));
        }
    }
    let explanation =
        if pooled { "Each seed is first averaged over all values of the other settings. " } else { "" };
    let explanation = format!("{explanation}A metric that never varies is only in the table.");
    let legend =
        html::legend(names.iter().map(String::as_str).zip(SERIES).filter(|(name, _)| !name.is_empty()));
    let table = html::table(&["Metric", &axis.key, "", "Mean", "95% interval", "Seeds"], rows);
    html::section(
        &axis.key,
        &explanation,
        [legend, html::grid(figures), html::folded("The numbers", table)].into_iter().collect(),
    )
}

/// One measure at each value of one axis. Runs that lack the measure are left out. Runs that share
/// a seed are not independent, so together they count once.
fn samples(group: &[&Observation], axis: usize, measure: usize) -> Vec<(usize, Sample)> {
    let mut values: BTreeMap<usize, BTreeMap<u32, Vec<f64>>> = BTreeMap::new();
    for run in group {
        let seeds = values.entry(run.choices.get(axis).copied().unwrap_or(0)).or_default();
        seeds.entry(run.replicate).or_default().extend(run.values[measure]);
    }
    let over_seeds = |seeds: BTreeMap<u32, Vec<f64>>| {
        Sample::of(&seeds.values().filter_map(|runs| Some(Sample::of(runs)?.mean)).collect::<Vec<f64>>())
    };
    values.into_iter().filter_map(|(choice, seeds)| Some((choice, over_seeds(seeds)?))).collect()
}

/// Values stand side by side in the order of the plan, which suits switches and powers of ten too.
/// A line joins them only where that is also to scale.
fn plot(axis: &Axis, series: &[Vec<(usize, Sample)>]) -> Html {
    let numbers: Vec<f64> = axis.values.iter().filter_map(Value::as_f64).collect();
    let steps: Vec<f64> = numbers.array_windows().map(|[before, after]| after - before).collect();
    let is_to_scale = !steps.is_empty() && steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 1e-6);
    let reach = |(_, sample): &(usize, Sample)| {
        [-1.0, 1.0].map(|side| sample.mean + side * sample.margin().unwrap_or(0.0))
    };
    let mut plot = Plot::new(
        Plot::SMALL,
        [-0.5, axis.values.len() as f64 - 0.5],
        series.iter().flatten().flat_map(reach),
    );
    for (number, (samples, rgba)) in series.iter().zip(SERIES).enumerate() {
        let aside = (number as f64 - (series.len() - 1) as f64 / 2.0) * 0.08;
        let place = |(choice, sample): &(usize, Sample)| [*choice as f64 + aside, sample.mean];
        if is_to_scale {
            plot.line(samples.iter().map(place), rgba);
        }
        samples.iter().for_each(|one| plot.estimate(place(one), one.1.margin().unwrap_or(0.0), rgba));
    }
    let brief =
        |value: &Value| value.as_f64().filter(|_| label(value).len() > 6).map_or_else(|| label(value), short);
    let labelled = axis.values.iter().enumerate().step_by(axis.values.len().div_ceil(MAX_LABELS));
    plot.finish(&axis.key, labelled.map(|(choice, value)| (choice as f64, brief(value))).collect())
}

fn label(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pooled_runs_of_one_seed_count_once() {
        let run =
            |replicate, value| Observation { choices: vec![0], replicate, ended: None, values: vec![value] };
        let runs = [run(0, Some(1.0)), run(0, Some(3.0)), run(1, Some(6.0)), run(1, None), run(2, None)];
        assert_eq!(samples(&runs.each_ref(), 0, 0), [(0, Sample::of(&[2.0, 6.0]).unwrap())]);
    }
}
