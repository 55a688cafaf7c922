//! What the body lab and the genome editor both show of a body: its weights, its seed and its stats.

use egui::Ui;
use tidepool_art::Rgba;
use tidepool_sim::creatures::{RuleWeights, Stats};

use super::{
    heat_map::{self, Hit},
    lab::Lab,
    portrait,
};
use crate::{number_field::NumberField, theme};

pub(super) const WEIGHTS_WIDTH: f32 = 290.0;

pub(super) fn column<R>(ui: &mut Ui, width: f32, fill: impl FnOnce(&mut Ui) -> R) -> R {
    let sized = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.x = 5.0;
        fill(ui)
    };
    ui.vertical(sized).inner
}

pub(super) fn show_stats(ui: &mut Ui, lab: &Lab, colour: Rgba) {
    let plan = &lab.whole().plan;
    let stats = Stats::of(plan, &lab.settings);
    portrait::show_counts(ui, plan, colour);
    let walks = stats.pace > 0.0;
    for (label, value) in [
        ("Parts", plan.parts().len().to_string()),
        ("Weight", format!("{:.1}", stats.weight)),
        ("Speed", format!("{:.2}", stats.pace)),
        ("Sprint", format!("{:.2}", stats.sprint_pace)),
        ("Health", format!("{:.0}", stats.max_health.units())),
        ("Storage", format!("{:.0}", stats.storage.units())),
        ("Energy use", format!("{:.3}", stats.upkeep.units())),
    ] {
        if walks || !["Speed", "Sprint"].contains(&label) {
            crate::widgets::show_fact(ui, label, &value, "");
        }
    }
}

pub(super) fn show_weights(ui: &mut Ui, lab: &mut Lab, colour: Rgba) {
    ui.colored_label(theme::of(ui).accent, "Rule weights").on_hover_text(heat_map::HELP);
    match heat_map::show(ui, (&lab.genome().weights, &lab.settings), colour, lab.rule, WEIGHTS_WIDTH) {
        Some((Hit::Rule(rule), _)) => lab.rule = Some(rule),
        Some((Hit::Column(part), more)) => lab.favour(part, more),
        None => {}
    }
    ui.weak(
        "Click a square to set its weight. Click a part at the top for more of it, or right-click for less.",
    );
    if let Some(rule) = lab.rule {
        ui.label(heat_map::rule_text(rule));
        let mut weight = lab.weight(rule);
        ui.spacing_mut().slider_width = WEIGHTS_WIDTH - 75.0;
        let field = NumberField::new("Weight", &mut weight, [0.0, RuleWeights::MOST.into()]);
        if ui.add(field.logarithmic_from(Some(RuleWeights::LEAST.into()))).changed() {
            lab.set_weight(rule, weight);
        }
    }
}

pub(super) fn show_reseed(ui: &mut Ui, lab: &mut Lab) {
    if ui.button("New seed").on_hover_text("Keep the weights, and draw differently from them").clicked() {
        lab.reseed();
    }
}
