//! Turns rows of history into figures, in cycles and values rather than points on a screen.

use egui::{Color32, RichText};
use egui_plot::PlotPoint;
use tidepool_art::{Band, founder_bands, short};
use tidepool_sim::{
    Cycle,
    history::{Chart, Histogram, Row, Series},
};

use crate::theme;

/// About one for every two points of a graph's width.
const MAX_COLUMNS: usize = 128;

pub(super) struct Figure {
    pub(super) title: &'static str,
    pub(super) help: &'static str,
    /// The least and the greatest value on its axis.
    pub(super) range: [f64; 2],
    pub(super) marks: Marks,
}

impl Figure {
    /// Round values to label on its axis, clear of both ends.
    pub(super) fn ticks(&self) -> Vec<f64> {
        let [low, high] = self.range;
        match self.marks {
            Marks::Heat(_) => [0.1, 0.5, 0.9].map(|share| low + (high - low) * share).into(),
            _ => tidepool_art::ticks(low, high, 4).into_iter().filter(|&value| value > low).collect(),
        }
    }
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
    unit: &'static str,
}

impl Trace {
    /// Its label, and its value at about `cycle`.
    pub(super) fn caption(&self, cycle: Cycle) -> RichText {
        let value = self.points.iter().rfind(|point| point.x <= cycle.0 as f64).map_or(0.0, |point| point.y);
        RichText::new(format!("{} {}{}", self.label, short(value), self.unit)).color(self.colour)
    }
}

pub(super) fn figures(rows: &[Row], charts: &[&'static Chart]) -> Vec<Figure> {
    let columns = tidepool_art::columns(rows, MAX_COLUMNS);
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

fn by_founder(columns: &[&Row]) -> Figure {
    let mut quads = Quads::new();
    for Band { colour, spans } in founder_bands(columns) {
        let strips = columns.array_windows().zip(spans.array_windows());
        for ([left, right], [before, after]) in
            strips.filter(|(_, spans)| spans.iter().any(|[low, high]| low < high))
        {
            let corners = [
                point(left, before[0]),
                point(left, before[1]),
                point(right, after[1]),
                point(right, after[0]),
            ];
            quads.push((corners, theme::colour(colour)));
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
        let points = series.points(columns).into_iter().map(PlotPoint::from).collect();
        let [red, green, blue] = series.rgb;
        let unit = if series.running_total { " a cycle" } else { "" };
        Trace { unit, label: series.label, colour: Color32::from_rgb(red, green, blue), points }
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
            let hue = Color32::WHITE.lerp_to_gamma(pole, (lean.abs() * 3.0).min(1.0));
            let colour = Color32::BLACK.lerp_to_gamma(hue, 0.12 + 0.88 * (count as f32 / fullest).sqrt());
            let (low, high) = (level(bucket), level(bucket + 1));
            quads
                .push(([point(left, low), point(left, high), point(right, high), point(right, low)], colour));
        }
    }
    Some(Figure { title, help, range, marks: Marks::Heat(quads) })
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
        cycles.sort_by(f64::total_cmp);
        cycles.dedup();
        assert!(cycles.len() <= MAX_COLUMNS);
        assert_eq!(cycles.last(), Some(&701.0));
    }
}
