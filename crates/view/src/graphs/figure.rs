//! Turns rows of history into figures, in cycles and values rather than points on a screen.

use egui::Color32;
use tidepool_art::{Palette, blend, opaque, short};
use tidepool_sim::{
    Kind, Settings, Species,
    creatures::Stroke,
    history::{Chart, Histogram, Row},
};

use super::muller::Band;
use crate::{theme, words::in_words};

pub(super) struct Figure {
    pub(super) title: String,
    pub(super) help: &'static str,
    /// The least and the greatest value on its axis.
    pub(super) range: [f64; 2],
    /// The cycle of each column.
    pub(super) cycles: Vec<f64>,
    pub(super) marks: Marks,
}

pub(super) enum Marks {
    /// Later ones lie on top.
    Bands(Vec<Band>),
    /// The buckets of each column, the range that they share out, and what they count.
    Heat(Vec<[u32; Histogram::BUCKETS]>, [f64; 2], &'static str),
    Lines(Vec<Trace>),
}

pub(super) struct Trace {
    pub(super) label: String,
    pub(super) colour: Color32,
    /// For each column. NaN leaves a gap.
    pub(super) values: Vec<f64>,
    /// In the shown cycle, if that has been measured.
    pub(super) shown: Option<f64>,
}

/// What a graph is made from.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) columns: &'a [&'a Row],
    pub(crate) shown: Option<&'a Row>,
}

impl Figure {
    pub(super) fn new(
        title: impl Into<String>,
        help: &'static str,
        columns: &[&Row],
        range: [f64; 2],
        marks: Marks,
    ) -> Self {
        Self {
            title: title.into(),
            help,
            range,
            cycles: columns.iter().map(|row| row.cycle.0 as f64).collect(),
            marks,
        }
    }

    /// The column nearest to a cycle.
    pub(super) fn column(&self, cycle: f64) -> usize {
        let distance = |&at: &usize| (self.cycles[at] - cycle).abs() as u64;
        (0..self.cycles.len()).min_by_key(distance).unwrap_or(0)
    }

    /// What there is to say of one point of it, line by line.
    pub(super) fn reading(&self, column: usize, value: f64) -> Vec<(Option<Color32>, String)> {
        match &self.marks {
            Marks::Bands(bands) => {
                let total = bands.first().map_or(0.0, |all| all.spans[column][1]);
                let under = bands
                    .iter()
                    .rfind(|band| (band.spans[column][0]..band.spans[column][1]).contains(&value));
                let family = under.map(|band| {
                    let name = band.family.map_or("Lesser families".into(), |id| format!("Family #{id}"));
                    let own = band.own[column];
                    let share = f64::from(own) / total * 100.0;
                    (Some(band.colour), format!("{name}: {} ({share:.0}%)", theme::count(own.into())))
                });
                [(None, format!("{} alive", theme::count(total as u64)))].into_iter().chain(family).collect()
            }
            Marks::Heat(counts, whole, counted) => {
                let step = (whole[1] - whole[0]) / Histogram::BUCKETS as f64;
                let bucket = (((value - whole[0]) / step) as usize).min(Histogram::BUCKETS - 1);
                let [low, high] = [bucket, bucket + 1].map(|edge| short(whole[0] + step * edge as f64));
                vec![(
                    None,
                    format!("{low} to {high}: {} {counted}", theme::count(counts[column][bucket].into())),
                )]
            }
            Marks::Lines(traces) => {
                traces.iter().map(|trace| (Some(trace.colour), trace.caption(trace.values[column]))).collect()
            }
        }
    }
}

impl Trace {
    pub(super) fn new(label: String, colour: Color32, rows: Rows, value: impl Fn(&Row) -> f64) -> Self {
        let values = rows.columns.iter().map(|row| value(row)).collect();
        Self { label, colour, values, shown: rows.shown.map(value) }
    }

    pub(super) fn caption(&self, value: f64) -> String {
        format!("{} {}", self.label, if value.is_nan() { "–".into() } else { short(value) })
    }
}

/// From 0, unless that would flatten them.
pub(super) fn range_of(traces: &[Trace], from_zero: bool) -> [f64; 2] {
    let values = || traces.iter().flat_map(|trace| &trace.values).copied().filter(|value| value.is_finite());
    let (low, high) = (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
    let low = if from_zero { low.min(0.0) } else { low };
    // Three figures must be enough to tell its ticks apart.
    let margin = if high > low || high != 0.0 { ((high - low) * 0.1).max(high.abs() * 0.03) } else { 1.0 };
    [if from_zero && low == 0.0 { 0.0 } else { low - margin }, high + margin]
}

pub(super) fn chart(rows: Rows, chart: &'static Chart, palette: Palette) -> Figure {
    let columns = rows.columns;
    let traces: Vec<Trace> = (chart.series.iter().enumerate())
        .filter(|(_, series)| tidepool_art::is_worth_a_line(chart, series, columns))
        .map(|(at, series)| {
            let points = series.points(columns);
            let gaps = std::iter::repeat_n(f64::NAN, columns.len() - points.len());
            let own = if palette.colour_blind && chart.series.len() < 8 {
                palette.distinct(at)
            } else {
                opaque(series.rgb)
            };
            Trace {
                label: format!("{}{}", series.label, if series.running_total { " a cycle" } else { "" }),
                colour: line_colour(own, palette),
                values: gaps.chain(points.into_iter().map(|[_, value]| value)).collect(),
                shown: rows.shown.and_then(|row| series.points(&[row]).pop()).map(|[_, value]| value),
            }
        })
        .collect();
    Figure::new(
        chart.title,
        "Click a graph to go to that cycle.",
        columns,
        range_of(&traces, true),
        Marks::Lines(traces),
    )
}

/// A line for each of `all`.
pub(super) fn species(rows: Rows, all: &[Species], settings: &Settings, palette: Palette) -> Figure {
    let trace = |&species: &Species| {
        let (name, colour) =
            (settings.species.label(species), line_colour(palette.species(species), palette));
        Trace::new(name.into(), colour, rows, |row| row.members(species, settings) as f64)
    };
    let traces = Vec::from_iter(all.iter().map(trace));
    let help = "How many of each species are alive.";
    Figure::new("Population", help, rows.columns, range_of(&traces, true), Marks::Lines(traces))
}

/// Nothing unless some have been placed.
pub(super) fn strains(rows: Rows, palette: Palette) -> Option<Figure> {
    let trace = |(at, (name, _)): (usize, (&str, u64))| {
        let (colour, measure) = (
            egui::ecolor::Hsva::new((at as f32 * 0.618).fract(), 0.6, 0.9, 1.0),
            format!("{}{name}", Row::STRAIN),
        );
        Trace::new(name.into(), line_colour(Color32::from(colour).to_array(), palette), rows, |row| {
            row.measure(&measure)
        })
    };
    let traces = Vec::from_iter(rows.columns.last()?.strains().enumerate().map(trace));
    let help = "How many descend from each genome that was placed under a name.";
    (!traces.is_empty())
        .then(|| Figure::new("Strains", help, rows.columns, range_of(&traces, true), Marks::Lines(traces)))
}

/// A thin line needs more contrast than a sprite.
pub(super) fn line_colour(colour: tidepool_art::Rgba, palette: Palette) -> Color32 {
    theme::colour(blend(colour, [0, 0, 0, 255], if palette.light { 0.35 } else { 0.0 }))
}

/// NaN while none of that kind is alive.
pub(super) fn trait_mean(row: &Row, kind: Kind, at: usize) -> f64 {
    row.trait_means(kind).get(at).map_or(f64::NAN, |&mean| mean.into())
}

/// One for each trait of a kind, but for those that have always been 0, and a stroke that has never evolved.
pub(super) fn traits(rows: Rows, kind: Kind, palette: Palette) -> impl Iterator<Item = Figure> {
    let unused = Stroke::default();
    let has_strokes = kind.trait_names().iter().position(|&name| name == "period").is_some_and(|at| {
        rows.columns.iter().any(|row| (trait_mean(row, kind, at) - f64::from(unused.period)).abs() > 1e-3)
    });
    let is_in_play = move |&(at, name): &(usize, &&str)| {
        (has_strokes || !Stroke::has_gene(name))
            && rows.columns.iter().any(|row| trait_mean(row, kind, at).abs() > 0.0)
    };
    kind.trait_names().iter().enumerate().filter(is_in_play).map(move |(at, name)| {
        let colour = line_colour(palette.kind(kind), palette);
        let traces = vec![Trace::new("mean".into(), colour, rows, |row| trait_mean(row, kind, at))];
        Figure::new(
            in_words(name),
            "The mean of the living.",
            rows.columns,
            range_of(&traces, false),
            Marks::Lines(traces),
        )
    })
}

/// Those whose values have ever left one bucket.
pub(super) fn heat_maps(columns: &[&Row]) -> impl Iterator<Item = Figure> {
    let maps = [
        ("ph", "pH of the water", "cells", "How many cells have each pH. A stronger colour is more."),
        (
            "ph_effect",
            "pH effect of Protozoa",
            "Protozoa",
            "How many Protozoa make their water acid (−) or alkaline (+) as they grow.",
        ),
    ];
    maps.into_iter().filter_map(|(name, title, counted, help)| {
        let latest @ &Histogram { low, high, .. } = columns.last()?.histogram(name)?;
        let counts: Vec<_> =
            columns.iter().map(|row| row.histogram(name).map_or([0; _], |it| it.counts)).collect();
        let used = |bucket: &usize| counts.iter().any(|buckets| buckets[*bucket] > 0);
        let (first, last) = ((0..Histogram::BUCKETS).find(used)?, (0..Histogram::BUCKETS).rfind(used)?);
        let whole = [low, high].map(f64::from);
        let range = [latest.edge(first), latest.edge(last + 1)];
        (first < last && low < high)
            .then(|| Figure::new(title, help, columns, range, Marks::Heat(counts, whole, counted)))
    })
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Internal;
    use tidepool_sim::edit::{Area, Brush, Edit};

    use super::*;

    #[test]
    fn pointing_reads_the_values_of_the_nearest_row() {
        let player = crate::testing::mixed_player(100);
        let (columns, now) = (tidepool_art::columns(player.history().rows(), 128), player.world().measure());
        let figure =
            traits(Rows { columns: &columns, shown: None }, Kind::Things, Palette::default()).next().unwrap();
        let mean = short(now.trait_means(Kind::Things)[0].into());
        assert_eq!(figure.reading(figure.column(98.0), 0.0)[0].1, format!("mean {mean}"));

        let water = heat_maps(&columns).next().unwrap();
        let neutral = theme::count(now.histogram("ph").unwrap().counts[10].into());
        assert_eq!(water.reading(water.column(100.0), 5.0)[0].1, format!("4.76 to 5.24: {neutral} cells"));
    }

    #[test]
    fn a_world_without_joints_has_no_graph_of_them_or_of_strokes() {
        let player = crate::testing::mixed_player(10);
        let (columns, palette) = (tidepool_art::columns(player.history().rows(), 128), Palette::default());
        let rows = Rows { columns: &columns, shown: None };
        let mut names = Vec::from_iter(traits(rows, Kind::Creatures, palette).map(|it| it.title));
        for figure in player.world().charts().into_iter().map(|it| chart(rows, it, palette)) {
            let Marks::Lines(traces) = figure.marks else { panic!("it should have lines") };
            names.extend(traces.into_iter().map(|trace| trace.label));
        }
        let shown =
            ["Leg", "Longevity", "Joint", "Amplitude", "Symmetry"].map(|name| names.contains(&name.into()));
        assert_eq!(shown, [true, true, false, false, false]);
    }

    #[test]
    fn the_means_of_a_kind_with_nobody_alive_are_gaps() {
        let mut player = crate::testing::mixed_player(10);
        player.edit(Edit::paint(Brush::Kill(None), Area::Everywhere)).unwrap();
        (0..10).for_each(|_| player.step());
        let (columns, palette) = (tidepool_art::columns(player.history().rows(), 128), Palette::default());
        let rows = Rows { columns: &columns, shown: columns.last().copied() };
        let is_of_the_living = |chart: &&Chart| {
            let measure = chart.series[0].measure;
            measure.starts_with("mean_") && !["mean_ph", "mean_stuff_energy"].contains(&measure)
        };
        let means = player.world().charts().into_iter().filter(is_of_the_living);
        let means = Vec::from_iter(means.map(|it| chart(rows, it, palette)));
        assert_eq!(means.len(), 4);
        for figure in means.into_iter().chain(Kind::ALL.iter().flat_map(|&kind| traits(rows, kind, palette)))
        {
            let Marks::Lines(traces) = figure.marks else { panic!("it should have lines") };
            for trace in traces {
                let gaps = Vec::from_iter(trace.values.iter().chain(&trace.shown).map(|it| it.is_nan()));
                assert_eq!(gaps, [false, false, false, true, true, true], "{}", figure.title);
            }
        }
    }
}
