//! The report of a sweep: each metric against each parameter.

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;
use tidepool_art::short;
use tidepool_sim::history::{MEAN_SIZE_IN_LEDGER_UNITS, Row, mean_size_from_ledger_units};

use super::{
    caveats::Caveats,
    courses,
    html::{self, Html},
    plot::{Plot, SERIES},
};
use crate::{
    LabError, Metrics,
    statistics::{Sample, unpaired_difference},
    sweep::{Axis, Folder, Plan, Results, is_extinct, is_found_column, species_columns},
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
const MEMBERS: &str = "Members of this species alive";
const STRAIN: &str = "Members of this strain alive";
const MAX_LABELS: usize = 7;

/// A column of the results, and its meaning.
type Measure = (String, &'static str);

/// A finished run: which value each axis had, and each measure that it has.
pub(super) struct Observation {
    pub(super) run: u32,
    pub(super) condition: u32,
    choices: Vec<usize>,
    replicate: u32,
    ended: Option<String>,
    pub(super) is_extinct: bool,
    /// By the place of its measure.
    values: Vec<Option<f64>>,
    pub(super) last_cycle: u64,
    pub(super) population: f64,
}

impl Observation {
    fn value(&self, measure: usize) -> Option<f64> {
        self.values.get(measure).copied().flatten()
    }
}

/// The page, for whatever runs the sweep in `path` has finished so far.
pub fn of_sweep(path: &Path) -> Result<String, LabError> {
    let folder = Folder::open(path)?;
    let (plan, mut caveats) = (&folder.plan, Caveats::new(&folder));
    let species = species_columns(plan).into_iter().map(|(column, _)| (column, MEMBERS));
    let fixed =
        Metrics::MEANINGS.iter().copied().chain(OUTCOMES).map(|(name, meaning)| (name.into(), meaning));
    let mut measures: Vec<Measure> = species.chain(fixed).collect();
    let observe = |run: u32| {
        let (mut results, (condition, replicate)) = (caveats.take_in(run)?, plan.place(run));
        if plan.is_of_0_1() {
            migrate(&mut results, plan, condition);
        }
        for name in
            results.keys().filter(|name| is_found_column(name) && plan.axes.iter().all(|it| it.key != **name))
        {
            let meaning = if name.starts_with(Row::STRAIN) { STRAIN } else { "The mean of this trait" };
            measures.extend(measures.iter().all(|it| it.0 != *name).then(|| (name.clone(), meaning)));
        }
        let number = |name: &str| results.get(name).and_then(Value::as_f64);
        Some(Observation {
            run,
            condition,
            replicate,
            choices: plan.choices(condition),
            ended: results.get("ended").and_then(Value::as_str).map(String::from),
            is_extinct: is_extinct(&results),
            values: measures.iter().map(|(name, _)| number(name)).collect(),
            last_cycle: number("cycles")? as u64,
            population: number("population")?,
        })
    };
    let observations: Vec<Observation> = (0..plan.runs()).filter_map(observe).collect();

    let about = format!(
        "Runs: {}. Replicates: {}. Conditions: {}. First seed: {}. Cycles: up to {}. Rules version: {}. \
         A dot is a mean at the end of the runs, and its bar is the 95% confidence interval by Student's t.",
        plan.runs(),
        plan.replicates,
        plan.conditions(),
        plan.seed,
        plan.cycles,
        plan.rules_version
    );
    let mut sections =
        vec![html::html!("<p>{}</p>", html::text(about)), endings(plan, &observations), caveats.html()];
    sections.extend((0..plan.axes.len().max(1)).map(|axis| against(plan, axis, &measures, &observations)));
    let strains = Vec::from_iter(measures.iter().filter(|it| it.1 == STRAIN).map(|it| it.0.as_str()));
    sections.push(courses::sections(&folder, &observations, &strains));
    sections.push(html::settings(
        "Those of cycle 0, before `vary`. Each condition's own are in the folder `settings`.",
        &format!("{:#}", plan.settings),
    ));
    Ok(html::page(if plan.name.is_empty() { "Sweep" } else { &plan.name }, sections.into_iter().collect()))
}

/// Puts the `mean_size` of version 0.1.0 in its unit, as for rows of history.
fn migrate(results: &mut Results, plan: &Plan, condition: u32) -> Option<()> {
    let stored = results.get("mean_size")?.as_f64()?;
    let living = serde_json::from_value(Value::Object(results.clone())).ok();
    let settings = plan.settings_of(condition).ok();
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
fn against(plan: &Plan, at: usize, measures: &[Measure], observations: &[Observation]) -> Html {
    let nothing_varied = Axis { key: "All runs".into(), values: vec![Value::from("")], patches: Vec::new() };
    let axis = plan.axes.get(at).unwrap_or(&nothing_varied);
    let pooled = plan.conditions() as usize / axis.values.len() > SERIES.len();
    let mut groups: BTreeMap<Vec<(usize, usize)>, Vec<&Observation>> = BTreeMap::new();
    for observation in observations {
        let others =
            observation.choices.iter().copied().enumerate().filter(|&(other, _)| other != at && !pooled);
        groups.entry(others.collect()).or_default().push(observation);
    }
    let name = |others: &Vec<(usize, usize)>| {
        let named = others.iter().map(|&(other, choice)| plan.axes[other].describe(choice));
        named.collect::<Vec<String>>().join(", ")
    };
    let names: Vec<String> = groups.keys().map(name).collect();

    let (mut figures, mut rows, mut differences) = (Vec::new(), Vec::new(), Vec::new());
    for (measure, (title, meaning)) in measures.iter().enumerate() {
        let seeds = Vec::from_iter(groups.values().map(|group| by_seed(group, at, measure)));
        let series: Vec<Vec<(usize, Sample)>> = seeds.iter().map(samples).collect();
        for ((name, seeds), series) in names.iter().zip(&seeds).zip(&series) {
            for &(choice, sample) in series {
                let (value, difference) =
                    (label(&axis.values[choice]), difference(seeds, choice, !plan.independent_seeds));
                let difference = difference.map_or(String::new(), |(mean, margin)| {
                    format!("{} {}", short(mean), plus_minus(margin))
                });
                if !difference.is_empty()
                    && ([MEMBERS, STRAIN].contains(meaning) || ["population", "cycles"].contains(&&**title))
                {
                    differences.push(vec![title.clone(), value.clone(), name.clone(), difference.clone()]);
                }
                let figures =
                    [short(sample.mean), plus_minus(sample.margin()), sample.count.to_string(), difference];
                rows.push([title.clone(), value, name.clone()].into_iter().chain(figures).collect());
            }
        }
        let mut all = series.iter().flatten().map(|(_, sample)| sample).peekable();
        let first = all.peek().map(|sample| sample.mean);
        if all.any(|sample| sample.deviation > 0.0 || Some(sample.mean) != first) {
            let have_it = observations.iter().filter(|run| run.value(measure).is_some()).count();
            let only = format!("{meaning}. Only the {have_it} of {} runs that have one", observations.len());
            figures.push(html::figure(
                title,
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
    let how = if plan.independent_seeds { "by Welch's t" } else { "paired by seed" };
    let difference = format!("Difference from {}, {how}", label(&axis.values[0]));
    let table = html::table(&["Metric", &axis.key, "", "Mean", "95% interval", "Seeds", &difference], rows);
    let differences =
        (!differences.is_empty()).then(|| html::table(&["Metric", &axis.key, "", &difference], differences));
    let body =
        differences.into_iter().chain([legend, html::grid(figures), html::folded("The numbers", table)]);
    html::section(&axis.key, &explanation, body.collect())
}

fn plus_minus(margin: Option<f64>) -> String {
    margin.map_or(String::new(), |margin| format!("± {}", short(margin)))
}

/// For each value of an axis, the figure of each replicate.
type BySeed = BTreeMap<usize, BTreeMap<u32, f64>>;

/// Runs that lack the measure are left out. Runs that share a seed are not independent, so together they count once.
fn by_seed(group: &[&Observation], axis: usize, measure: usize) -> BySeed {
    let mut values: BTreeMap<usize, BTreeMap<u32, Vec<f64>>> = BTreeMap::new();
    for run in group {
        let seeds = values.entry(run.choices.get(axis).copied().unwrap_or(0)).or_default();
        seeds.entry(run.replicate).or_default().extend(run.value(measure));
    }
    let means = |seeds: BTreeMap<u32, Vec<f64>>| {
        seeds.into_iter().filter_map(|(seed, runs)| Some((seed, Sample::of(&runs)?.mean))).collect()
    };
    values.into_iter().map(|(choice, seeds)| (choice, means(seeds))).collect()
}

fn sample(seeds: &BTreeMap<u32, f64>) -> Option<Sample> {
    Sample::of(&Vec::from_iter(seeds.values().copied()))
}

fn samples(seeds: &BySeed) -> Vec<(usize, Sample)> {
    seeds.iter().filter_map(|(&choice, seeds)| Some((choice, sample(seeds)?))).collect()
}

/// How much more the value `choice` gives than the first, with its margin.
fn difference(seeds: &BySeed, choice: usize, is_paired: bool) -> Option<(f64, Option<f64>)> {
    let (first, other) = (seeds.get(&0).filter(|_| choice > 0)?, seeds.get(&choice)?);
    if !is_paired {
        return Some(unpaired_difference(sample(first)?, sample(other)?));
    }
    let pairs = other.iter().filter_map(|(seed, value)| Some(value - first.get(seed)?));
    Sample::of(&Vec::from_iter(pairs)).map(|it| (it.mean, it.margin()))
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

    fn run(choice: usize, replicate: u32, value: Option<f64>) -> Observation {
        let (choices, values) = (vec![choice], vec![value]);
        Observation {
            run: 0,
            condition: 0,
            choices,
            replicate,
            ended: None,
            is_extinct: false,
            values,
            last_cycle: 0,
            population: 0.0,
        }
    }

    #[test]
    fn pooled_runs_of_one_seed_count_once() {
        let runs = [
            run(0, 0, Some(1.0)),
            run(0, 0, Some(3.0)),
            run(0, 1, Some(6.0)),
            run(0, 1, None),
            run(0, 2, None),
        ];
        assert_eq!(samples(&by_seed(&runs.each_ref(), 0, 0)), [(0, Sample::of(&[2.0, 6.0]).unwrap())]);
    }

    #[test]
    fn pairing_takes_out_what_a_seed_does_to_both_conditions() {
        let runs = [(0, 0, 10.0), (0, 1, 50.0), (1, 0, 12.0), (1, 1, 52.0)]
            .map(|(at, seed, it)| run(at, seed, Some(it)));
        let seeds = by_seed(&runs.each_ref(), 0, 0);
        assert_eq!(difference(&seeds, 1, true), Some((2.0, Some(0.0))));
        assert!(
            difference(&seeds, 1, false).unwrap().1 > Some(100.0) && difference(&seeds, 0, true).is_none()
        );
    }
}
