//! The world in a few numbers, for the inspector while nothing is selected.

use egui::Ui;
use tidepool_sim::{Simulation, history::Row};

use super::show_fact;
use crate::theme;

/// A moving world is measured this often, in seconds, since that visits every organism.
const REFRESH: f64 = 1.0;

/// The last measurement, and its time.
#[derive(Default)]
pub(super) struct Figures(Option<(Row, f64)>);

impl Figures {
    fn row(&mut self, world: &Simulation, moving: bool, now: f64) -> &Row {
        self.0.take_if(|(row, then)| row.cycle != world.cycle() && (!moving || now - *then >= REFRESH));
        &self.0.get_or_insert_with(|| (world.measure(), now)).0
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &Simulation, moving: bool) {
        let row = self.row(world, moving, ui.input(|input| input.time));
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
        show_fact(ui, "Mean pH", &format!("{:.2}", row.measure("mean_ph")), "Of every cell but walls.");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moving_world_is_measured_once_a_second_and_a_resting_one_at_once() {
        let (mut player, mut figures) = (crate::testing::mixed_player(0), Figures::default());
        for (moving, now, cycle) in [(true, 0.0, 1), (true, 0.5, 1), (true, 1.0, 3), (false, 1.1, 4)] {
            player.step();
            assert_eq!(figures.row(player.world(), moving, now).cycle.0, cycle);
        }
    }
}
