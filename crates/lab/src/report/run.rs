//! The report of one recorded run.

use std::{
    collections::BTreeMap,
    io::{self, Read, Seek},
};

use serde_json::{Value, json};
use tidepool_art::{Rgba, creatures::swims, family_bands, opaque, short};
use tidepool_replay::{Recording, RecordingError};
use tidepool_sim::{
    Cycle, Internal, Simulation, Species,
    creatures::Stroke,
    history::{Chart, Row},
    organism::Specimen,
};

use super::{
    food_web::food_web,
    html::{self, Html},
    leaders::{leading_bodies, leading_links, leading_trees},
    plot::{Plot, SERIES},
    recipe,
};
use crate::{
    Ancestry, LabError, Metrics,
    export::{Rows, history},
    last_snapshot_note,
    statistics::Sample,
};

/// The gaps between the moments at which traits are measured.
const STAGES: u64 = 24;
/// The stages that have a picture, besides the last.
const PICTURED: [u64; 2] = [STAGES / 4, STAGES / 2];
/// About how many rows of history a graph shows.
const COLUMNS: u64 = 256;
/// Cycles are run again only where the stored rows are this many times sparser than that.
const SPARSEST: u64 = 4;
const PICTURE_SIDE: usize = 800;

/// The page, and notes on what a recording of other rules could not supply. `name` is its title.
pub fn of_run<R: Read + Seek>(
    recording: &mut Recording<R>,
    name: &str,
) -> Result<(String, Vec<String>), LabError> {
    let world = recording.last_world()?;
    let (last, mut notes) = (world.cycle(), Vec::new());
    notes.extend((last != recording.last_cycle()).then(|| last_snapshot_note(last, recording.last_cycle())));
    let (traits, pictures) = stages(recording, &world)?;

    let (mut kept, spacing) = (Vec::<Row>::new(), last.0 / COLUMNS);
    let rows = Rows { last, last_world: Some(&world), spacing: spacing * SPARSEST, lack: history::lack };
    notes.extend(rows.each(recording, |row| {
        if row.cycle == last || kept.last().is_none_or(|before| row.cycle.since(before.cycle) >= spacing) {
            kept.push(row);
        }
        Ok(())
    })?);
    let columns = Vec::from_iter(&kept);

    let mut ancestry = Ancestry::default();
    match recording.each_life_event(last, |cycle, event| ancestry.add(cycle, event)) {
        Err(error @ RecordingError::LineageOfOtherRules { .. }) => {
            notes.push(format!("`time_to_common_ancestor` is not known: {error}"));
            ancestry = Ancestry::default();
        }
        other => other?,
    }

    let totals = world.totals();
    let about = format!(
        "Seed {}, {last} cycles, {} births and {} deaths. Final hash {}, under rules version {}.",
        world.seed(),
        totals.births,
        totals.deaths,
        world.hash(),
        recording.rules()
    );
    let graphs = [muller_plot(&columns)]
        .into_iter()
        .chain(species_graph(&columns, &world))
        .chain(strains_graph(&columns, &world))
        .chain(world.charts().into_iter().map(|chart| graph(&columns, chart)));
    let sections = [
        html::html!("<p>{}</p>", html::text(about)),
        html::warnings(recording.caveats().into_iter().chain(notes.clone())),
        html::warnings(recipe::shortfalls(recording, last)?),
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
            traits.figures(&world),
        ),
        html::section(
            "Food web",
            "Energy over the whole run: sources on the left, and losses on the right. Width goes with the square root.",
            food_web(world.ledger(), world.settings()),
        ),
        leading_trees(&world),
        leading_links(&world),
        leading_bodies(&world)?,
        html::section(
            "Metrics",
            "Among the living at the end.",
            metrics_table(&Metrics::of(&world, &mut ancestry)),
        ),
        recipe::settings(recording),
    ];
    Ok((html::page(name, sections.into_iter().collect()), notes))
}

/// The traits and the pictures of moments spread over the run, up to `end`.
fn stages<R: Read + Seek>(
    recording: &mut Recording<R>,
    end: &Simulation,
) -> Result<(Traits, Vec<Html>), LabError> {
    let last = end.cycle();
    let moment = |stage: u64| {
        let cycle = Cycle(last.0 * stage / STAGES);
        let snapshot = recording.snapshots().rfind(|&snapshot| snapshot <= cycle);
        // A snapshot close by is as good a moment as any, and saves running the cycles again.
        let is_close = snapshot.is_some_and(|snapshot| cycle.since(snapshot) < last.0 / STAGES);
        if is_close || !recording.can_reach(cycle) { snapshot } else { Some(cycle) }
    };
    let pictured = Vec::from_iter(PICTURED.into_iter().filter_map(moment).chain([last]));
    let mut cycles = Vec::from_iter((0..STAGES).filter_map(moment).filter(|&cycle| cycle < last));
    cycles.dedup();

    let (mut traits, mut pictures) = (Traits::default(), Vec::new());
    let mut look = |world: &Simulation| {
        traits.measure(world);
        if pictured.contains(&world.cycle()) {
            let (title, alive) =
                (format!("Cycle {}", world.cycle()), format!("{} alive", world.population().total()));
            let image = html::image(&tidepool_art::render(world, PICTURE_SIDE), &title)?;
            pictures.push(html::figure(&title, &alive, image));
        }
        io::Result::Ok(())
    };
    if let Some(&first) = cycles.first() {
        let mut world = recording.world_at(first)?;
        for cycle in cycles {
            recording.advance(&mut world, cycle)?;
            look(&world)?;
        }
    }
    look(end)?;
    Ok((traits, pictures))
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

fn species_ink(species: Species) -> Rgba {
    SERIES[(1 + species.index()) % SERIES.len()]
}

/// Only where settings add species.
fn species_graph(columns: &[&Row], world: &Simulation) -> Option<Html> {
    let (settings, all) =
        (world.settings(), Vec::from_iter(world.species().into_iter().map(|(species, _)| species)));
    let points =
        |species| columns.iter().map(move |row| [row.cycle.0 as f64, row.members(species, settings) as f64]);
    let counts = all.iter().flat_map(|&species| points(species)).map(|[_, living]| living);
    let mut plot = Plot::new(Plot::WIDE, span(columns), counts.chain([0.0]));
    all.iter().for_each(|&species| plot.line(points(species), species_ink(species)));
    let legend =
        html::legend(all.iter().map(|&species| (settings.species.label(species), species_ink(species))));
    all.iter()
        .any(|it| it.is_added())
        .then(|| html::wide_figure([plot.over_time(), legend].into_iter().collect()))
}

fn strains_graph(columns: &[&Row], world: &Simulation) -> Option<Html> {
    let strains =
        Vec::from_iter(world.strains().into_iter().map(|(name, _)| name).zip(SERIES.into_iter().cycle()));
    let points = |name: &str| {
        let measure = format!("{}{name}", Row::STRAIN);
        columns.iter().map(move |row| [row.cycle.0 as f64, row.measure(&measure)])
    };
    let counts = strains.iter().flat_map(|(name, _)| points(name)).map(|[_, living]| living);
    let mut plot = Plot::new(Plot::SMALL, span(columns), counts.chain([0.0]));
    strains.iter().for_each(|&(name, rgba)| plot.line(points(name), rgba));
    let body = [plot.over_time(), html::legend(strains.iter().copied())].into_iter().collect();
    (!strains.is_empty()).then(|| html::figure("Strains", "", body))
}

fn graph(columns: &[&Row], chart: &Chart) -> Html {
    let series = chart.series.iter().filter(|it| tidepool_art::is_worth_a_line(chart, it, columns));
    let lines: Vec<Vec<[f64; 2]>> = series.clone().map(|series| series.points(columns)).collect();
    let mut plot =
        Plot::new(Plot::SMALL, span(columns), lines.iter().flatten().map(|[_, value]| *value).chain([0.0]));
    let keys = series.map(|series| (series.label, opaque(series.rgb)));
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

/// For each species, each trait's name and its samples over time. There is none while the species is extinct.
#[derive(Default)]
struct Traits(BTreeMap<Species, Vec<(String, Vec<(f64, Option<Sample>)>)>>);

impl Traits {
    fn measure(&mut self, world: &Simulation) {
        let mut values: BTreeMap<Species, Vec<Vec<f64>>> = BTreeMap::new();
        for Specimen { identity, genes, .. } in world.specimens() {
            let (known, values) =
                (self.0.entry(identity.species).or_default(), values.entry(identity.species).or_default());
            if known.is_empty() {
                known.extend(genes.traits.iter().map(|(name, _)| (name.to_string(), Vec::new())));
            }
            values.resize(genes.traits.len(), Vec::new());
            values.iter_mut().zip(genes.traits).for_each(|(values, (_, value))| values.push(value.into()));
        }
        for (species, known) in &mut self.0 {
            let values = values.remove(species).unwrap_or_default();
            for (at, (_, samples)) in known.iter_mut().enumerate() {
                samples.push((world.cycle().0 as f64, values.get(at).and_then(|values| Sample::of(values))));
            }
        }
    }

    fn figures(&self, world: &Simulation) -> Html {
        let (last, names) = (world.cycle(), &world.settings().species);
        let all = self.0.iter().flat_map(|(&species, traits)| traits.iter().map(move |one| (species, one)));
        let is_nothing = |samples: &[(f64, Option<Sample>)]| {
            samples.iter().filter_map(|it| it.1).all(|it| it.mean == 0.0 && it.deviation == 0.0)
        };
        let all = all.filter(|&(species, (name, samples))| {
            !is_nothing(samples) && (!Stroke::has_gene(name) || swims(world.settings(), species))
        });
        html::grid(all.map(|(species, (name, samples))| {
            let (rgba, gap) = (species_ink(species), f64::NAN);
            let spread = |it: Sample| [it.mean - it.deviation, it.mean + it.deviation];
            let spans =
                Vec::from_iter(samples.iter().map(|&(cycle, it)| (cycle, it.map_or([gap; 2], spread))));
            let mut plot =
                Plot::new(Plot::SMALL, [0.0, last.0 as f64], spans.iter().flat_map(|(_, span)| *span));
            plot.band(&spans, rgba, 0.2);
            plot.line(samples.iter().map(|&(cycle, it)| [cycle, it.map_or(gap, |it| it.mean)]), rgba);
            html::figure(name, names.label(species), plot.over_time())
        }))
    }
}
