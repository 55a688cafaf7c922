//! The report of one recorded run.

use std::io::{Read, Seek};

use serde_json::{Value, json};
use tidepool_art::{family_bands, opaque, short};
use tidepool_replay::{History, Recording};
use tidepool_sim::{
    Cycle, Kind, Simulation,
    history::{Chart, Row},
    organism::Specimen,
};

use super::{
    food_web::food_web,
    html::{self, Html},
    leaders::{leading_bodies, leading_trees},
    plot::{Plot, SERIES},
};
use crate::{Ancestry, LabError, Metrics, statistics::Sample};

/// The gaps between the moments at which traits are measured.
const STAGES: u64 = 24;
/// The stages that have a picture.
const PICTURED: [u64; 3] = [STAGES / 4, STAGES / 2, STAGES];
const PICTURE_SIDE: usize = 800;

/// The page. `name` is its title.
pub fn of_run<R: Read + Seek>(recording: &mut Recording<R>, name: &str) -> Result<String, LabError> {
    let last = recording.last_cycle();
    let (mut world, mut traits, mut pictures) =
        (recording.world_at(Cycle(0))?, Traits::default(), Vec::new());
    for stage in 0..=STAGES {
        // A snapshot close by is as good a moment as any, and saves running the cycles again.
        let cycle = Cycle(last.0 * stage / STAGES);
        let near = recording
            .snapshots()
            .rfind(|&snapshot| snapshot <= cycle && cycle.since(snapshot) < last.0 / STAGES);
        recording.advance(&mut world, near.filter(|_| stage < STAGES).unwrap_or(cycle))?;
        traits.measure(&world);
        if PICTURED.contains(&stage) {
            let (title, alive) =
                (format!("Cycle {}", world.cycle()), format!("{} alive", world.population().total()));
            pictures.push(html::figure(
                &title,
                &alive,
                html::image(&tidepool_art::render(&world, PICTURE_SIDE), &title)?,
            ));
        }
    }
    let mut history = History::new(recording.settings().history.interval);
    recording.each_row(|row| history.push(&row))?;
    let (mut columns, end) = (tidepool_art::columns(history.rows(), 256), world.measure());
    columns.retain(|row| row.cycle < last);
    columns.push(&end);
    let mut ancestry = Ancestry::default();
    recording.each_life_event(last, |cycle, event| ancestry.add(cycle, event))?;

    let totals = world.totals();
    let about = format!(
        "Seed {}, {last} cycles, {} births and {} deaths. Final hash {}, under rules version {}.",
        world.seed(),
        totals.births,
        totals.deaths,
        world.hash(),
        recording.rules_version()
    );
    let graphs = [muller_plot(&columns)]
        .into_iter()
        .chain(world.charts().into_iter().map(|chart| graph(&columns, chart)));
    let sections = [
        html::html!("<p>{}</p>", html::text(about)),
        html::warnings(recording.caveats()),
        html::section(
            "The world",
            "Acid water is green and alkaline water is pink. Relatives share a colour.",
            html::grid(pictures),
        ),
        html::section(
            "Population",
            "Each band is the living members of one family. Grey is all the smaller families.",
            html::grid(graphs),
        ),
        html::section(
            "Traits",
            "The mean among the living, with one standard deviation on each side.",
            traits.figures(last),
        ),
        html::section(
            "Food web",
            "Energy over the whole run: sources on the left, and losses on the right. Width goes with the square root.",
            food_web(world.ledger()),
        ),
        leading_trees(&world),
        leading_bodies(&world)?,
        html::section(
            "Metrics",
            "Among the living at the end.",
            metrics_table(&Metrics::of(&world, &mut ancestry)),
        ),
        html::settings(&world.settings().to_json()),
    ];
    Ok(html::page(name, sections.into_iter().collect()))
}

fn span(columns: &[&Row]) -> [f64; 2] {
    [0.0, columns.last().map_or(0.0, |row| row.cycle.0 as f64)]
}

fn muller_plot(columns: &[&Row]) -> Html {
    let mut plot = Plot::new(
        Plot::WIDE,
        span(columns),
        columns.iter().map(|row| row.population.total() as f64).chain([0.0]),
    );
    for band in family_bands(columns) {
        let spans: Vec<(f64, [f64; 2])> =
            columns.iter().map(|row| row.cycle.0 as f64).zip(band.spans).collect();
        plot.band(&spans, band.colour, 1.0);
    }
    html::wide_figure(plot.over_time())
}

fn graph(columns: &[&Row], chart: &Chart) -> Html {
    let lines: Vec<Vec<[f64; 2]>> = chart.series.iter().map(|series| series.points(columns)).collect();
    let mut plot =
        Plot::new(Plot::SMALL, span(columns), lines.iter().flatten().map(|[_, value]| *value).chain([0.0]));
    let keys = chart.series.iter().map(|series| (series.label, opaque(series.rgb)));
    lines.into_iter().zip(keys.clone()).for_each(|(points, (_, rgba))| plot.line(points, rgba));
    let unit = if chart.series.iter().any(|series| series.running_total) { "in each cycle" } else { "" };
    html::figure(chart.title, unit, [plot.over_time(), html::legend(keys)].into_iter().collect())
}

fn metrics_table(metrics: &Metrics) -> Html {
    let values = json!(metrics);
    let shown = |value: &Value| {
        value.as_u64().map(|whole| whole.to_string()).or(value.as_f64().map(short)).unwrap_or("none".into())
    };
    html::table(
        &[],
        Metrics::MEANINGS
            .iter()
            .map(|&(name, meaning)| vec![name.into(), shown(&values[name]), meaning.into()]),
    )
}

/// For each kind, each trait's name and its samples over time.
#[derive(Default)]
struct Traits([Vec<(String, Vec<(f64, Sample)>)>; Kind::ALL.len()]);

impl Traits {
    fn measure(&mut self, world: &Simulation) {
        let mut values: [Vec<Vec<f64>>; Kind::ALL.len()] = Default::default();
        for Specimen { identity, genes, .. } in world.specimens() {
            let (known, values) = (&mut self.0[identity.kind as usize], &mut values[identity.kind as usize]);
            if known.is_empty() {
                known.extend(genes.traits.iter().map(|(name, _)| (name.to_string(), Vec::new())));
            }
            values.resize(genes.traits.len(), Vec::new());
            values.iter_mut().zip(genes.traits).for_each(|(values, (_, value))| values.push(value.into()));
        }
        for (known, values) in self.0.iter_mut().zip(values) {
            for ((_, samples), values) in known.iter_mut().zip(values) {
                samples.extend(Sample::of(&values).map(|sample| (world.cycle().0 as f64, sample)));
            }
        }
    }

    fn figures(&self, last: Cycle) -> Html {
        let all = Kind::ALL
            .iter()
            .zip(&self.0)
            .flat_map(|(&kind, traits)| traits.iter().map(move |one| (kind, one)));
        html::grid(all.map(|(kind, (name, samples))| {
            let spread = |&(cycle, Sample { mean, deviation, .. }): &(f64, Sample)| {
                (cycle, [mean - deviation, mean + deviation])
            };
            let (spans, rgba): (Vec<(f64, [f64; 2])>, _) =
                (samples.iter().map(spread).collect(), SERIES[kind.account() as usize]);
            let mut plot =
                Plot::new(Plot::SMALL, [0.0, last.0 as f64], spans.iter().flat_map(|(_, span)| *span));
            plot.band(&spans, rgba, 0.2);
            plot.line(samples.iter().map(|(cycle, sample)| [*cycle, sample.mean]), rgba);
            html::figure(name, kind.plural(), plot.over_time())
        }))
    }
}
