//! A graph of a lesson.

use egui::Ui;
use tidepool_art::Palette;
use tidepool_lab::lesson::{Graph, Line, Reading};
use tidepool_sim::Cycle;

use super::{
    figure::{Figure, Marks, Trace, line_colour, range_of},
    plot::Plot,
};

const MOST_POINTS: usize = 200;

pub(crate) struct Lines(Plot);

impl Lines {
    pub(crate) fn new(graph: &Graph, readings: &[Reading], shown: Cycle, palette: Palette) -> Self {
        let stride = readings.len().div_ceil(MOST_POINTS).max(1);
        let columns = Vec::from_iter(readings.iter().rev().step_by(stride).rev());
        let trace = |line: &Line| Trace {
            label: line.label.clone(),
            colour: line_colour(line.colour, palette),
            values: columns.iter().map(|it| line.value(it)).collect(),
            shown: readings.iter().rfind(|it| it.cycle <= shown).map(|it| line.value(it)),
        };
        let traces = Vec::from_iter(graph.lines.iter().map(trace));
        Self(Plot::new(Figure {
            title: graph.title.clone(),
            help: "Click a graph to go to that cycle.",
            range: graph.top.map_or_else(|| range_of(&traces, true), |top| [0.0, top]),
            cycles: columns.iter().map(|it| it.cycle.0 as f64).collect(),
            marks: Marks::Lines(traces),
        }))
    }

    /// `time` is the shown cycle and the last. Gives the cycle that the user clicked on.
    pub(crate) fn show(&mut self, ui: &mut Ui, time: [Cycle; 2], palette: Palette) -> Option<Cycle> {
        self.0.show(ui, 70.0, time, palette)
    }
}
