//! The breeder's game: pick the best of a litter, cross two, step back, and release the result.

use egui::{Button, Context, StrokeKind, Ui, WidgetInfo, WidgetType};
use tidepool_sim::{
    Settings, Species,
    genome::{Genome, GenomeError, GenomeFile},
};

use super::StudioRequest;
use crate::{
    stage::Stage,
    tank::Tank,
    theme,
    widgets::{list, main_button, window},
};

const YOUNG: usize = 7;
/// The steps of mutation that each of the young has had, by how bold the breeder is.
const BOLDNESS: [(&str, u64); 3] = [("Slight", 1), ("Bold", 3), ("Wild", 8)];

/// A parent first, and then the young.
type Litter = Vec<Genome>;

pub(super) struct Breeding {
    /// As it came.
    source: GenomeFile,
    species: Species,
    /// Of the world that it came from, whichever is shown now.
    settings: Settings,
    /// The latest last.
    litters: Vec<Litter>,
    /// Up to two of the latest litter, the latest pick last.
    picked: Vec<usize>,
    steps: u64,
    seed: u64,
    tanks: Vec<Tank>,
    /// The last that went to the library or into the world.
    kept: Option<Genome>,
}

impl Breeding {
    pub(super) fn of(mut source: GenomeFile, species: Species, stage: &Stage) -> Result<Self, GenomeError> {
        let mut settings = stage.player.world().settings().clone();
        // A lesson may have turned it off.
        settings.mutation_scale = settings.mutation_scale.max(1.0);
        let limits = settings.of_species(species);
        if source.genome.check(&limits).is_err() {
            source.genome = source.genome.adapted(&limits)?;
        }
        let (parent, tanks) = (source.genome.clone(), (0..=YOUNG).map(|_| Tank::for_any_kind()).collect());
        let (litters, picked, seed) = (Vec::new(), Vec::new(), stage.host.draw_seed());
        let mut breeding = Self {
            source,
            species,
            settings,
            litters,
            picked,
            steps: BOLDNESS[1].1,
            seed,
            tanks,
            kept: None,
        };
        breeding.breed([&parent; 2]).map(|()| breeding)
    }

    fn breed(&mut self, [first, second]: [&Genome; 2]) -> Result<(), GenomeError> {
        let limits = self.settings.of_species(self.species);
        let mut litter = vec![first.clone()];
        while litter.len() <= YOUNG {
            let mut young = first.child(second, &limits, self.draw())?;
            // Young of two parents differ enough by the cross.
            for _ in 0..if first == second { self.steps } else { 0 } {
                young = young.mutant(&limits, self.draw())?;
            }
            litter.push(young);
        }
        self.litters.push(litter);
        self.picked.clear();
        Ok(())
    }

    fn draw(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }

    fn litter(&self) -> &Litter {
        &self.litters[self.litters.len() - 1]
    }

    /// The latest pick, or else the parent.
    fn favourite(&self) -> GenomeFile {
        let (at, generations) = (self.picked.last().copied().unwrap_or(0), self.litters.len());
        let name = format!("{} {}", self.source.name, generations - usize::from(at == 0));
        let mut file = GenomeFile::new(&name, self.litter()[at].clone());
        file.about = format!("Bred from {}.", self.source.name);
        file
    }

    /// The favourite, if there has been work on it that is nowhere else.
    pub(super) fn unsaved(&self) -> Option<GenomeFile> {
        Some(self.favourite()).filter(|it| self.litters.len() > 1 && Some(&it.genome) != self.kept.as_ref())
    }

    pub(super) fn name(&self) -> &str {
        &self.source.name
    }

    pub(super) fn show(
        &mut self,
        context: &Context,
        open: &mut bool,
        stage: &mut Stage,
    ) -> Option<StudioRequest> {
        window(context, ("Breeding", open), 660.0, |ui| {
            ui.label(format!(
                "Litter {} from {}. Pick the one you like best, or two to cross.",
                self.litters.len(),
                self.source.name
            ));
            list(ui, 110.0, |ui| self.show_litter(ui, stage));
            ui.horizontal_wrapped(|ui| self.show_breeding(ui))
                .inner
                .unwrap_or_else(|fault| stage.notes.add(fault.to_string()));
            ui.horizontal_wrapped(|ui| {
                let release = ui
                    .button("Release into the wild")
                    .on_hover_text("Put it on the brush, then click in the world")
                    .clicked();
                let save = ui.button("Save to library").clicked();
                let file = (release || save).then(|| self.favourite())?;
                self.kept = Some(file.genome.clone());
                Some(if save {
                    StudioRequest::Keep(file)
                } else {
                    StudioRequest::PlaceAs(file, self.settings.species.name(self.species).into())
                })
            })
            .inner
        })?
    }

    fn show_litter(&mut self, ui: &mut Ui, stage: &Stage) {
        let (columns, litter) = (if ui.available_width() < 480.0 { 2 } else { 4 }, self.litter().clone());
        for first in (0..litter.len()).step_by(columns) {
            ui.columns(columns, |uis| {
                for (at, ui) in (first..litter.len()).zip(uis) {
                    let (name, is_picked) = (
                        if at == 0 { "Parent".into() } else { format!("Young {at}") },
                        self.picked.contains(&at),
                    );
                    let subject = (&litter[at], self.species, &self.settings);
                    let tank = self.tanks[at]
                        .show(ui, subject, stage.look.style.palette, 130.0)
                        .map(|it| it.response);
                    if let Some(tank) = &tank {
                        tank.widget_info(|| {
                            WidgetInfo::labeled(WidgetType::Image, true, format!("A portrait of {name}"))
                        });
                        ui.painter().rect_stroke(
                            tank.rect,
                            4,
                            (if is_picked { 2.5 } else { 0.0 }, theme::of(ui).accent),
                            StrokeKind::Inside,
                        );
                    }
                    if ui.add(Button::new(name).selected(is_picked)).clicked()
                        | tank.is_some_and(|it| it.clicked())
                    {
                        self.picked.retain(|&other| other != at);
                        self.picked.extend((!is_picked).then_some(at));
                        self.picked.drain(..self.picked.len().saturating_sub(2));
                    }
                }
            });
        }
    }

    fn show_breeding(&mut self, ui: &mut Ui) -> Result<(), GenomeError> {
        let label = ["Another litter", "Breed from it", "Cross the two"][self.picked.len()];
        let parents = [self.picked.last(), self.picked.first()]
            .map(|at| self.litter()[at.copied().unwrap_or(0)].clone());
        if ui.add(main_button(ui, label)).clicked() {
            self.breed(parents.each_ref())?;
        }
        if ui
            .add_enabled(self.litters.len() > 1, Button::new("Step back"))
            .on_hover_text("To the litter before")
            .clicked()
        {
            self.litters.pop();
            self.picked.clear();
        }
        ui.weak("Mutation");
        BOLDNESS
            .into_iter()
            .for_each(|(label, steps)| _ = ui.selectable_value(&mut self.steps, steps, label));
        Ok(())
    }
}
