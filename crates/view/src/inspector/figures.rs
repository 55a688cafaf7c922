//! The world in a few numbers, for the inspector while nothing is selected.

use egui::Ui;
use tidepool_sim::{Simulation, history::Row};

use super::show_fact;
use crate::{
    moment::{Memo, Moment},
    theme,
};

/// A moving world is measured this often, in seconds, since that visits every organism.
const REFRESH: f64 = 1.0;

#[derive(Default)]
pub(super) struct Figures(Memo<Row>);

impl Figures {
    pub(super) fn show(&mut self, ui: &mut Ui, world: &Simulation, moment: Moment) {
        let row = self.0.get(ui, (moment, ()), REFRESH, || world.measure());
        theme::title(ui, "In numbers");
        show_fact(ui, "Born so far", &theme::count(row.births), "Without the founders.");
        show_fact(ui, "Died so far", &theme::count(row.deaths), "");
        for (label, measure) in
            [("Living families", "families"), ("Living plants", "stuff"), ("Items of food", "food")]
        {
            if row.measure(measure) > 0.0 {
                show_fact(ui, label, &theme::count(row.measure(measure) as u64), "");
            }
        }
        let ph = row.value("mean_ph").map_or("–".into(), |ph| format!("{ph:.2}"));
        show_fact(ui, "Mean pH", &ph, "Of every cell but walls.");
    }
}
