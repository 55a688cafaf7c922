//! The body lab's window: whose genome is growing, and what becomes of changes to it.

use egui::{Button, Context, Ui};
use tidepool_art::Palette;
use tidepool_sim::{
    Internal, Kind, OrganismId, Simulation,
    genome::{Draft, Genome, GenomeFile},
};

use super::{StudioRequest, library::file_of, work::Work};
use crate::{creatures::BodyBench, tank::Tank};

#[derive(Default)]
pub(super) struct BodyLab {
    pub(super) open: bool,
    /// It outlasts the window, and the world.
    pub(super) work: Option<Work>,
    bench: BodyBench,
    tank: Tank,
    /// Of the last random genome.
    seed: u64,
}

impl BodyLab {
    /// Starts to grow `file`, and gives the work that was here.
    pub(super) fn take_up(&mut self, file: GenomeFile) -> Option<Work> {
        (self.open, self.bench) = (true, BodyBench::default());
        self.work.replace(Work::on(file, None))
    }

    fn random(&mut self, world: &Simulation, seed: u64) -> GenomeFile {
        self.seed = seed;
        let settings = world.settings();
        let founded =
            settings.random_founders().filter(|&(it, count)| it.kind() == Kind::Creatures && count > 0);
        let founded = Vec::from_iter(founded.map(|(species, _)| species));
        // Each species of Creatures has its turn.
        let species = founded.get((seed % founded.len().max(1) as u64) as usize).copied();
        let genome = Genome::random(
            Kind::Creatures,
            &settings.of_species(species.unwrap_or(Kind::Creatures.into())),
            seed,
        );
        GenomeFile::new(&format!("Random genome {seed}"), genome)
    }

    pub(super) fn show(
        &mut self,
        context: &Context,
        (world, selected): (&Simulation, Option<OrganismId>),
        palette: Palette,
    ) -> Option<StudioRequest> {
        if !self.open {
            return None;
        }
        let selected = selected.filter(|&id| world.creature(id).is_some());
        if self.work.is_none() {
            let first = selected.and_then(|id| file_of(world, id));
            return Some(StudioRequest::Grow(first.unwrap_or_else(|| self.random(world, world.seed()))));
        }
        let mut open = true;
        let window = crate::widgets::floating(context, ("Body lab", egui::Id::new("Body lab")), &mut open)
            .resizable(false)
            .default_pos([context.viewport_rect().width() - BodyBench::LAB_WIDTH - 40.0, 44.0]);
        let shown = window.show(context, |ui| {
            ui.set_width(BodyBench::LAB_WIDTH.min(context.viewport_rect().width() - 30.0));
            let request = ui.horizontal_wrapped(|ui| self.show_buttons(ui, world, selected)).inner;
            ui.separator();
            let work = self.work.as_mut()?;
            let settings = &world.settings().of_species(work.home(world.settings()));
            let draft = Draft::of(work.genome(), settings);
            let subject = (work.genome(), work.home(world.settings()), world.settings());
            let swim = &mut |ui: &mut Ui| _ = self.tank.show(ui, subject, palette, 170.0);
            if let Some(body) = crate::widgets::list(ui, 30.0, |ui| {
                self.bench.show_growing(ui, &draft, (settings, palette), swim)
            }) {
                // No limit of a world bears on a body's genes.
                let _ = work.change(settings, |draft| {
                    draft.body = Some(body);
                    Ok(())
                });
            }
            request
        });
        let request = shown.and_then(|it| it.inner.flatten());
        self.open = open && !matches!(request, Some(StudioRequest::Place(_)));
        request
    }

    fn show_buttons(
        &mut self,
        ui: &mut Ui,
        world: &Simulation,
        selected: Option<OrganismId>,
    ) -> Option<StudioRequest> {
        let take = ui.add_enabled(selected.is_some(), Button::new("Take selected"));
        let take = take.on_disabled_hover_text("Click a Creature first").clicked();
        let mut next = selected.filter(|_| take).and_then(|id| file_of(world, id));
        if ui.button("Random genome").clicked() {
            next = Some(self.random(world, self.seed.wrapping_add(1)));
        }
        let work = self.work.as_mut()?;
        self.bench.show_reseed(ui);
        work.show_undo(ui);
        let save = ui.button("Save to library").on_hover_text("To keep it, or edit its other genes");
        let place =
            ui.button("Place").on_hover_text("Put it on the brush, then click in the world").clicked();
        let place = place.then(|| StudioRequest::Place(work.file()));
        ui.strong(format!("{}{}", work.name, if work.is_edited() { ", edited" } else { "" }))
            .on_hover_text("It is a copy, so the world is not changed.");
        save.clicked().then_some(StudioRequest::SaveBody).or(place).or(next.map(StudioRequest::Grow))
    }
}
