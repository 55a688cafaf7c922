//! The bar at the top: which world this is, and who lives in it.

use egui::{Align, Layout, RichText, Ui};
use tidepool_sim::{Kind, Simulation};

use crate::{graphs::Graphs, scene::Scene, theme};

/// `more_buttons` are laid out from right to left.
pub(crate) fn show(
    ui: &mut Ui,
    world: &Simulation,
    scene: &mut Scene,
    graphs: &mut Graphs,
    more_buttons: impl FnOnce(&mut Ui),
) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Tidepool").heading().color(theme::ACCENT));
        ui.add_space(8.0);
        ui.weak(format!("seed {}", world.seed()))
            .on_hover_text("The same seed and settings always give the same run.");
        ui.separator();
        let population = world.population();
        for &kind in Kind::ALL.iter().filter(|&&kind| population.of(kind) > 0) {
            let count = population.of(kind);
            ui.strong(format!(
                "{} {}",
                theme::count(count),
                if count == 1 { kind.singular() } else { kind.plural() }
            ));
        }
        if population.total() == 0 {
            ui.colored_label(theme::WARNING, "Nothing is alive");
        }
        let totals = world.totals();
        ui.weak(format!("{} born, {} died", theme::count(totals.births), theme::count(totals.deaths)));

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.toggle_value(&mut graphs.open, "Graphs").on_hover_text("Show or hide the graphs (G)");
            if ui.button("Fit").on_hover_text("Show the whole world (F)").clicked() {
                scene.show_everything();
            }
            more_buttons(ui);
        });
    });
}
