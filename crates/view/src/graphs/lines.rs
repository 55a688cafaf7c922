//! A graph of any values over time, for other panels.

use egui::Ui;
use tidepool_art::{Palette, Rgba};
use tidepool_sim::{Cycle, history::Row};

use super::{
    figure::{Figure, Marks, Rows, Trace, line_colour, range_of},
    plot::Plot,
};

pub(crate) struct Lines(Plot);

impl Lines {
    /// Each line is a label, a colour and its value in a row. Without a `top`, it fits them.
    pub(crate) fn new(
        title: &str,
        rows: Rows,
        lines: impl IntoIterator<Item = (String, Rgba, impl Fn(&Row) -> f64)>,
        top: Option<f64>,
        palette: Palette,
    ) -> Self {
        let trace = |(label, colour, value)| Trace::new(label, line_colour(colour, palette), rows, value);
        let traces: Vec<Trace> = lines.into_iter().map(trace).collect();
        let range = top.map_or_else(|| range_of(&traces, true), |top| [0.0, top]);
        let help = "Click a graph to go to that cycle.";
        Self(Plot::new(Figure::new(title, help, rows.columns, range, Marks::Lines(traces))))
    }

    /// `time` is the shown cycle and the last. Gives the cycle that the user clicked on.
    pub(crate) fn show(&mut self, ui: &mut Ui, time: [Cycle; 2], palette: Palette) -> Option<Cycle> {
        self.0.show(ui, 70.0, time, palette)
    }
}
