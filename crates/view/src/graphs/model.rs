//! Turns rows of history into figures, in cycles and values rather than points on a screen.

use std::collections::BTreeMap;

use bevy_egui::egui::{Color32, RichText};
use egui_plot::PlotPoint;
use tidepool_sim::{
    Cycle, OrganismId,
    history::{Chart, Histogram, Row, Series},
};

use crate::theme;

/// About one for every two points of a graph's width.
const MAX_COLUMNS: usize = 128;
/// Founders with a band of their own. The rest share a grey one.
const MAX_BANDS: usize = 48;
const OTHERS: Color32 = Color32::from_rgb(74, 82, 98);

pub(super) struct Figure {
    pub(super) title: &'static str,
    pub(super) help: &'static str,
    /// The least and the greatest value on its axis.
    pub(super) range: [f64; 2],
    pub(super) marks: Marks,
}

pub(super) type Quads = Vec<([PlotPoint; 4], Color32)>;

pub(super) enum Marks {
    Bands(Quads),
    Heat(Quads),
    Lines(Vec<Trace>),
}

pub(super) struct Trace {
    pub(super) label: &'static str,
    pub(super) colour: Color32,
    pub(super) points: Vec<PlotPoint>,
}

impl Trace {
    /// Its label, and its value at about `cycle`.
    pub(super) fn caption(&self, cycle: Cycle) -> RichText {
        let value = self.points.iter().rfind(|point| point.x <= cycle.0 as f64).map_or(0.0, |point| point.y);
        RichText::new(format!("{} {}", self.label, short(value))).color(self.colour)
    }
}

pub(super) fn figures(rows: &[Row], charts: &[&'static Chart]) -> Vec<Figure> {
    // A power of two, so that the columns stay the same rows from one frame to the next.
    let stride = rows.len().div_ceil(MAX_COLUMNS).next_power_of_two();
    let mut columns: Vec<&Row> = rows.iter().step_by(stride).chain(rows.last()).collect();
    columns.dedup_by_key(|row| row.cycle);
    let buckets = [
        ("ph", "pH of the water", "How many cells have each pH. Brighter is more."),
        (
            "ph_effect",
            "pH effect of Protozoa",
            "How many Protozoa make their water acid (−) or alkaline (+) as they grow.",
        ),
    ];
    let heat_maps =
        buckets.into_iter().filter_map(|(name, title, help)| heat_map(&columns, name, title, help));
    [by_founder(&columns)]
        .into_iter()
        .chain(charts.iter().map(|chart| lines(&columns, chart)))
        .chain(heat_maps)
        .collect()
}

fn point(row: &Row, value: f64) -> PlotPoint {
    PlotPoint::new(row.cycle.0 as f64, value)
}

/// The founders that take up most of the graph, in id order.
fn leading_founders(columns: &[&Row]) -> Vec<(OrganismId, Color32)> {
    let mut areas: BTreeMap<OrganismId, (u64, Color32)> = BTreeMap::new();
    for dynasty in columns.iter().flat_map(|row| &row.dynasties) {
        let colour = || theme::colour(tidepool_art::organism_colour(dynasty.colour));
        areas.entry(dynasty.founder).or_insert_with(|| (0, colour())).0 += u64::from(dynasty.living);
    }
    let mut leading: Vec<_> = areas.into_iter().collect();
    leading.sort_by_key(|&(_, (area, _))| std::cmp::Reverse(area));
    leading.truncate(MAX_BANDS);
    leading.sort_by_key(|&(founder, _)| founder);
    leading.into_iter().map(|(founder, (_, colour))| (founder, colour)).collect()
}

fn by_founder(columns: &[&Row]) -> Figure {
    let founders = leading_founders(columns);
    // The edges between bands, from 0 up to the whole population.
    let edges = |row: &Row| {
        let mut edges = vec![0.0];
        for (founder, _) in &founders {
            let found = row.dynasties.binary_search_by_key(founder, |dynasty| dynasty.founder);
            edges.push(edges[edges.len() - 1] + found.map_or(0.0, |at| row.dynasties[at].living.into()));
        }
        edges.push(row.population.total() as f64);
        edges
    };
    let stacks: Vec<(&Row, Vec<f64>)> = columns.iter().map(|&row| (row, edges(row))).collect();
    let mut quads = Quads::new();
    for [(left, before), (right, after)] in stacks.array_windows() {
        for (band, colour) in founders.iter().map(|&(_, colour)| colour).chain([OTHERS]).enumerate() {
            if before[band] < before[band + 1] || after[band] < after[band + 1] {
                let corners = [
                    (left, before[band]),
                    (left, before[band + 1]),
                    (right, after[band + 1]),
                    (right, after[band]),
                ];
                quads.push((corners.map(|(row, value)| point(row, value)), colour));
            }
        }
    }
    let most = columns.iter().map(|row| row.population.total()).max().unwrap_or(0);
    Figure {
        title: "Population by founder",
        help: "Each band is the living descendants of one founder, in that founder's colour. Grey is all the smaller lines.",
        range: [0.0, most.max(1) as f64 * 1.05],
        marks: Marks::Bands(quads),
    }
}

fn lines(columns: &[&Row], chart: &'static Chart) -> Figure {
    let trace = |series: &Series| {
        let value = |row: &Row| row.measure(series.measure);
        let points = if series.running_total {
            let rate = |[before, row]: &[&Row; 2]| {
                point(row, (value(row) - value(before)) / row.cycle.since(before.cycle) as f64)
            };
            columns.array_windows().map(rate).collect()
        } else {
            columns.iter().map(|row| point(row, value(row))).collect()
        };
        let [red, green, blue] = series.rgb;
        Trace { label: series.label, colour: Color32::from_rgb(red, green, blue), points }
    };
    let traces: Vec<Trace> = chart.series.iter().map(trace).collect();
    let most = traces.iter().flat_map(|trace| &trace.points).fold(0.0, |most, point| point.y.max(most));
    let range = [0.0, if most > 0.0 { most * 1.1 } else { 1.0 }];
    Figure {
        title: chart.title,
        help: "Click a graph to go to that cycle.",
        range,
        marks: Marks::Lines(traces),
    }
}

/// Nothing if the values have never left one bucket.
fn heat_map(columns: &[&Row], name: &str, title: &'static str, help: &'static str) -> Option<Figure> {
    let first = columns.first()?.histogram(name)?;
    let spread = |row: &&Row| {
        row.histogram(name)
            .is_some_and(|buckets| buckets.counts.iter().filter(|&&count| count > 0).count() > 1)
    };
    if first.low >= first.high || !columns.iter().any(spread) {
        return None;
    }
    let range = [first.low, first.high].map(f64::from);
    let share = |bucket: f64| bucket / Histogram::BUCKETS as f64;
    let level = |bucket: usize| range[0] + (range[1] - range[0]) * share(bucket as f64);
    let mut quads = Quads::new();
    for [left, right] in columns.array_windows() {
        let Some(Histogram { counts, .. }) = right.histogram(name) else { continue };
        let fullest = counts.iter().copied().max().unwrap_or(0) as f32;
        for (bucket, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let lean = share(bucket as f64 + 0.5) as f32 * 2.0 - 1.0;
            let pole = theme::colour(tidepool_art::ph_colour(f32::from(u8::from(lean > 0.0))));
            let hue = theme::TEXT.lerp_to_gamma(pole, (lean.abs() * 3.0).min(1.0));
            let colour = theme::WELL.lerp_to_gamma(hue, 0.12 + 0.88 * (count as f32 / fullest).sqrt());
            let (low, high) = (level(bucket), level(bucket + 1));
            quads
                .push(([point(left, low), point(left, high), point(right, high), point(right, low)], colour));
        }
    }
    Some(Figure { title, help, range, marks: Marks::Heat(quads) })
}

/// A number in about three figures, for an axis: `0.05`, `12.5`, `20k`.
pub(super) fn short(value: f64) -> String {
    let (scaled, unit) = match value.abs() {
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| scaled.abs() < bound).count();
    let rounded: f64 = format!("{scaled:.decimals$}").parse().unwrap_or(scaled);
    format!("{}{unit}", rounded + 0.0)
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{Settings, Simulation};

    use super::*;

    fn history(cycles: u64) -> Vec<Row> {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height, settings.protozoa.founders) = (30, 30, 300);
        let mut world = Simulation::new(&settings, 1).unwrap();
        let mut row = |cycle| {
            world.run_to(Cycle(cycle));
            world.measure()
        };
        (0..=cycles).map(&mut row).collect()
    }

    #[test]
    fn the_bands_of_founders_add_up_to_the_population() {
        let rows = history(20);
        let Marks::Bands(quads) = &figures(&rows, &[])[0].marks else {
            panic!("the first figure is by founder")
        };
        for row in &rows[..20] {
            let starting_here = quads.iter().filter(|(corners, _)| corners[0].x == row.cycle.0 as f64);
            let height: f64 = starting_here.map(|(corners, _)| corners[1].y - corners[0].y).sum();
            assert_eq!(height, row.population.total() as f64);
        }
    }

    #[test]
    fn a_long_history_is_drawn_to_its_end_in_a_bounded_number_of_columns() {
        let Marks::Bands(quads) = figures(&history(701), &[]).remove(0).marks else {
            panic!("it is by founder")
        };
        let mut cycles: Vec<f64> = quads.iter().map(|(corners, _)| corners[2].x).collect();
        cycles.dedup();
        assert!(cycles.len() <= MAX_COLUMNS);
        assert_eq!(cycles.last(), Some(&701.0));
    }

    #[test]
    fn axis_numbers_are_short() {
        let numbers = [0.0, -0.05, 12.54, 999.0, 20_000.0, 1_250_000.0, -1e-9];
        assert_eq!(numbers.map(short), ["0", "-0.05", "12.5", "999", "20k", "1.25M", "0"]);
    }
}
