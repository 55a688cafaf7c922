//! How the conditions of a sweep fared over time, and how their runs spread.

use std::collections::BTreeMap;

use tidepool_art::short;

use super::{
    html::{self, Html},
    plot::{Plot, SERIES},
    sweep::Observation,
};
use crate::{
    statistics::{Sample, survival},
    sweep::{Courses, Folder},
};

const MOST_CONDITIONS: usize = 4 * SERIES.len();
const MOST_POINTS: usize = 200;
const BUCKETS: usize = 12;

/// The runs of one condition.
type Runs<'a> = Vec<&'a Observation>;

/// One for each few conditions, which have a colour each.
pub(super) fn sections(folder: &Folder, observations: &[Observation], strains: &[&str]) -> Html {
    let (plan, mut conditions) = (&folder.plan, BTreeMap::<u32, Runs>::new());
    observations.iter().for_each(|run| conditions.entry(run.condition).or_default().push(run));
    let longest = observations.iter().map(|run| run.last_cycle).max().unwrap_or(0);
    let mut courses = Courses::new(folder, longest);
    let measures =
        [vec!["population"], plan.species(), strains.into(), vec!["families", "mean_size", "mean_ph"]]
            .concat();
    let note = (conditions.len() > MOST_CONDITIONS).then(|| {
        format!("only the first {MOST_CONDITIONS} conditions are drawn over time; histories.csv has all")
    });
    let shown = Vec::from_iter(conditions.into_iter().take(MOST_CONDITIONS));
    let section = |few: &[(u32, Runs)]| {
        let names = Vec::from_iter(few.iter().map(|(condition, _)| plan.describe(*condition)));
        let legend = html::legend(names.iter().map(String::as_str).zip(SERIES).filter(|it| !it.0.is_empty()));
        let lines = Vec::from_iter(few.iter().map(|(_, runs)| means(&mut courses, runs, &measures)));
        let over_time = measures.iter().enumerate().map(|(at, name)| {
            html::figure(name, "", time_course(&Vec::from_iter(lines.iter().map(|line| &line[at][..]))))
        });
        let spread = [survival_curves(few, [plan.span()[0].0, longest]), histogram(few)];
        let explanation = "Means with 95% intervals. An extinct run counts 0 to the end, and has no means. A line ends where a run was stopped.";
        html::section(
            "Over time",
            explanation,
            [legend, html::grid(spread.into_iter().chain(over_time))].into_iter().collect(),
        )
    };
    [html::warnings(note)].into_iter().chain(shown.chunks(SERIES.len()).map(section)).collect()
}

/// For each of `measures`, its sample in each cycle that all `runs` have.
fn means(courses: &mut Courses, runs: &Runs, measures: &[&str]) -> Vec<Vec<(f64, Sample)>> {
    let (mut rows, mut read, mut stride) = (BTreeMap::<u64, Vec<Vec<Option<f64>>>>::new(), 0, None);
    for course in runs.iter().filter_map(|run| courses.of(run.run, run.is_extinct)) {
        let readers =
            Vec::from_iter(measures.iter().map(|name| course.reader(&Courses::column_of(&course, name))));
        read += 1;
        for row in course.rows.iter().step_by(*stride.get_or_insert(course.rows.len() / MOST_POINTS + 1)) {
            rows.entry(row[0].unwrap_or(0.0) as u64)
                .or_default()
                .push(readers.iter().map(|read| read(row)).collect());
        }
    }
    let line = |at: usize| {
        let shared = rows.iter().filter(|(_, runs)| runs.len() == read);
        shared
            .filter_map(|(&cycle, runs)| {
                Some((cycle as f64, Sample::of(&Vec::from_iter(runs.iter().filter_map(|run| run[at])))?))
            })
            .collect()
    };
    (0..measures.len()).map(line).collect()
}

fn time_course(lines: &[&[(f64, Sample)]]) -> Html {
    let span = |&(cycle, it): &(f64, Sample)| {
        (cycle, [-1.0, 1.0].map(|side| (it.mean + side * it.margin().unwrap_or(0.0)).max(0.0)))
    };
    let all = || lines.iter().copied().flatten().map(span);
    let cycles = [f64::min, f64::max].map(|end| all().map(|it| it.0).reduce(end).unwrap_or(0.0));
    let mut plot = Plot::new(Plot::SMALL, cycles, all().flat_map(|it| it.1));
    for (line, rgba) in lines.iter().zip(SERIES) {
        plot.band(&Vec::from_iter(line.iter().map(span)), rgba, 0.2);
        plot.line(line.iter().map(|(cycle, it)| [*cycle, it.mean]), rgba);
    }
    plot.over_time()
}

fn survival_curves(conditions: &[(u32, Runs)], span: [u64; 2]) -> Html {
    let mut plot = Plot::new(Plot::SMALL, span.map(|cycle| cycle as f64), [0.0, 1.0]);
    for ((_, runs), rgba) in conditions.iter().zip(SERIES) {
        let (mut points, mut left) = (vec![[span[0] as f64, 1.0]], 1.0);
        for (cycle, share) in survival(runs.iter().map(|run| (run.last_cycle, run.is_extinct)).collect()) {
            points.extend([[cycle as f64, std::mem::replace(&mut left, share)], [cycle as f64, share]]);
        }
        points.extend(runs.iter().map(|run| run.last_cycle).max().map(|last| [last as f64, left]));
        plot.line(points, rgba);
    }
    let extinct = conditions
        .iter()
        .map(|(_, runs)| format!("{} of {}", runs.iter().filter(|run| run.is_extinct).count(), runs.len()));
    html::figure(
        "Survival",
        &format!(
            "The share of runs with life, by Kaplan-Meier. Extinct: {}",
            Vec::from_iter(extinct).join(", ")
        ),
        plot.over_time(),
    )
}

fn histogram(conditions: &[(u32, Runs)]) -> Html {
    let most = conditions.iter().flat_map(|(_, runs)| runs).map(|run| run.population).fold(0.0, f64::max);
    let width = ((most + 1.0) / BUCKETS as f64).ceil();
    let count = |runs: &Runs| {
        let mut counts = [0.0; BUCKETS];
        runs.iter().for_each(|run| counts[((run.population / width) as usize).min(BUCKETS - 1)] += 1.0);
        counts
    };
    let counts = Vec::from_iter(conditions.iter().map(|(_, runs)| count(runs)));
    let mut plot =
        Plot::new(Plot::SMALL, [0.0, width * BUCKETS as f64], counts.iter().flatten().copied().chain([0.0]));
    let bar = 0.9 * width / counts.len() as f64;
    for (place, (counts, rgba)) in counts.iter().zip(SERIES).enumerate() {
        for (bucket, &count) in counts.iter().enumerate().filter(|it| *it.1 > 0.0) {
            let left = bucket as f64 * width + place as f64 * bar;
            plot.band(&[(left, [0.0, count]), (left + bar, [0.0, count])], rgba, 1.0);
        }
    }
    let labels = (0..=BUCKETS).step_by(3).map(|edge| edge as f64 * width).map(|edge| (edge, short(edge)));
    html::figure("Runs by last population", "", plot.finish("population", labels.collect()))
}
