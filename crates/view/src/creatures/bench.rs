//! The growth of a body and the weights that drive it, for a genome that is being edited elsewhere.

use egui::{Sense, Ui, Vec2};
use tidepool_art::Palette;
use tidepool_sim::{
    Settings,
    genome::{BodyGenes, Draft},
};

use super::{lab::Lab, lab_panes, lab_window, portrait};
use crate::theme;

const PREVIEW: f32 = 200.0;

#[derive(Default)]
pub(crate) struct BodyBench {
    lab: Option<Lab>,
    /// The genes that `lab` had when it was last shown.
    body: Option<BodyGenes>,
}

impl BodyBench {
    pub(crate) const LAB_WIDTH: f32 = lab_window::WIDTH;

    /// Lets `show` work on the body of `draft`, and gives its genes if that has changed them.
    fn work_on(
        &mut self,
        draft: &Draft,
        settings: &Settings,
        show: impl FnOnce(&mut Lab),
    ) -> Option<BodyGenes> {
        let mut body = draft.body.clone()?;
        let is_another = self.body.as_ref().is_some_and(|last| *last != body);
        let symmetrical = draft.numbers().iter().any(|it| it.key == "symmetry" && it.value > 0.5);
        let lab = self.lab.get_or_insert_with(|| Lab::new(&body, symmetrical, &settings.creatures));
        if is_another || lab.settings != settings.creatures || lab.genome().symmetrical != symmetrical {
            lab.settings = settings.creatures.clone();
            lab.edit(|genome| {
                (genome.weights, genome.development_seed, genome.symmetrical) =
                    (body.weights.clone(), body.seed, symmetrical)
            });
        }
        show(lab);
        (body.weights, body.seed) = (lab.genome().weights.clone(), lab.genome().development_seed);
        self.body = Some(body.clone());
        Some(body).filter(|body| Some(body) != draft.body.as_ref())
    }

    /// The whole body beside its weights. Gives its genes if the user has changed them.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        settings: &Settings,
        palette: Palette,
    ) -> Option<BodyGenes> {
        let colour = palette.organism(draft.colour());
        self.work_on(draft, settings, |lab| {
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
        })
    }

    /// The same, with the body growing step by step.
    pub(crate) fn show_growing(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        (settings, palette): (&Settings, Palette),
        swim: &mut dyn FnMut(&mut Ui),
    ) -> Option<BodyGenes> {
        self.work_on(draft, settings, |lab| lab_window::show(ui, lab, palette.organism(draft.colour()), swim))
    }

    /// What this changes is given by the next [`Self::show_growing`].
    pub(crate) fn show_reseed(&mut self, ui: &mut Ui) {
        self.lab.iter_mut().for_each(|lab| lab_panes::show_reseed(ui, lab));
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::genome::Draft;
    use tidepool_sim::{Kind, genome::Genome};

    use super::*;

    #[test]
    fn the_body_is_the_one_that_the_genome_grows_whatever_was_on_the_bench_before() {
        let (mut settings, mut bench) = (Settings::default(), BodyBench::default());
        settings.creatures.genes.founder_symmetry = 0.5;
        for seed in 1..12 {
            let (draft, mut plan) =
                (Draft::of(&Genome::random(Kind::Creatures, &settings, seed), &settings), None);
            let changed = bench.work_on(&draft, &settings, |lab| plan = Some(lab.whole().plan.clone()));
            assert_eq!((plan, changed), (draft.grow(&settings), None));
        }
    }
}
