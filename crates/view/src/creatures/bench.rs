//! The body lab's weights and its result, for a genome that is being edited elsewhere.

use egui::{Sense, Ui, Vec2};
use tidepool_art::Rgba;
use tidepool_sim::{Settings, genome::BodyGenes};

use super::{lab::Lab, lab_panes, portrait};
use crate::theme;

const PREVIEW: f32 = 200.0;

pub(crate) struct BodyBench(Lab);

impl BodyBench {
    pub(crate) fn new(body: &BodyGenes, settings: &Settings) -> Self {
        let mut lab = Lab::of_specimen(0, &settings.creatures);
        lab.edit(|genome| (genome.weights, genome.development_seed) = (body.weights.clone(), body.seed));
        Self(lab)
    }

    /// Writes what the user changes to `body`.
    pub(crate) fn show(&mut self, ui: &mut Ui, body: &mut BodyGenes, colour: Rgba) {
        let Self(lab) = self;
        let columns = |ui: &mut Ui| {
            lab_panes::column(ui, PREVIEW, |ui| {
                let rect = ui.allocate_exact_size(Vec2::new(PREVIEW, PREVIEW * 0.75), Sense::hover()).0;
                ui.painter().rect_filled(rect, 4.0, theme::of(ui).well);
                portrait::paint_plan(ui, &lab.whole().plan, colour, 2.0, rect);
                lab_panes::show_reseed(ui, lab);
                lab_panes::show_stats(ui, lab, colour);
            });
            let width = lab_panes::WEIGHTS_WIDTH;
            lab_panes::column(ui, width, |ui| lab_panes::show_weights(ui, lab, colour));
        };
        if ui.available_width() > PREVIEW + lab_panes::WEIGHTS_WIDTH {
            ui.horizontal_top(columns);
        } else {
            ui.vertical(columns);
        }
        (body.weights, body.seed) = (lab.genome().weights.clone(), lab.genome().development_seed);
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::{Kind, genome::Genome};

    use super::*;

    #[test]
    fn the_preview_is_the_body_that_the_genome_grows() {
        let settings = Settings::default();
        for seed in 1..6 {
            let draft = Genome::random(Kind::Creatures, &settings, seed).draft(&settings);
            let BodyBench(lab) = BodyBench::new(draft.body.as_ref().unwrap(), &settings);
            assert_eq!(Some(&lab.whole().plan), draft.grow(&settings).as_ref());
        }
    }
}
