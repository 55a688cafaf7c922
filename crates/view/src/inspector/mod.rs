//! The left panel: the selected organism, or else who lives in the world and how to read it.

mod energy;
mod figures;
mod heredity;
mod life;
mod mind;
mod story;
mod tree;
mod welcome;

use egui::{CollapsingHeader, Label, ProgressBar, RichText, ScrollArea, Sides, Ui};
use tidepool_art::Palette;
use tidepool_sim::{Internal, OrganismId, Species, creatures::Part, organism::Profile};

use crate::{
    legend::Legend, rerun, scene::Surface, species, sprites, stage::Stage, theme, widgets::show_fact,
};
use figures::Figures;
use life::Life;
use mind::Mind;

#[derive(Default)]
pub(crate) struct Inspector {
    /// The selected organism, and its life unless other rules made that.
    life: Option<(OrganismId, Option<Life>)>,
    among: Option<Species>,
    figures: Figures,
    legend: Legend,
    mind: Mind,
}

/// The parts of the panel that others fill, for a living organism.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// In a row that wraps.
    Buttons,
    /// Above the tree.
    Portrait,
    /// Below its life.
    Body,
}

impl Inspector {
    pub(crate) fn forget_the_past(&mut self) {
        self.life = None;
    }

    /// Draws on the world what the organism that it shows can see.
    pub(crate) fn paint_sight(&self, surface: &Surface, stage: &Stage) {
        self.mind.paint_sight(surface, stage.selection.id, stage.player.world().cycle());
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage,
        palette: Palette,
        fill: &mut dyn FnMut(&mut Ui, &mut Stage, OrganismId, Slot),
    ) {
        let selected = stage.selection.id;
        self.life.take_if(|(id, _)| Some(*id) != selected);
        ScrollArea::vertical().id_salt(selected).auto_shrink(false).show(ui, |ui| {
            let Some(id) = selected else {
                stage.selection.id = welcome::show(ui, stage.player.world(), palette, &mut self.among);
                stage.scene.go_close_to(stage.selection.id);
                self.figures.show(ui, stage.player.world(), stage.moment);
                return self.legend.show(ui, stage.player.world(), stage.moment, palette);
            };
            let ready = self.work_out_the_life(ui, stage, id);
            if !ready {
                ui.request_repaint();
            }
            let life = self.life.as_ref().and_then(|(_, life)| life.as_ref());
            let living = stage.player.world().profile(id);
            let remembered = life.and_then(|life| life.profile.as_ref());
            show_name(ui, stage, id, living.as_ref().or(remembered));
            let profile = match &living {
                Some(profile) => {
                    show_state(ui, stage, profile, &mut self.mind, fill);
                    Some(profile)
                }
                None => remembered.filter(|_| life.is_some_and(|life| life.death().is_some()) && ready),
            };
            if ready && life.is_none() {
                story::show_other_rules(ui, living.is_some());
            } else if living.is_none() {
                story::show_absence(ui, stage, life.filter(|_| ready));
            }
            let Some(profile) = profile else { return };
            story::show_life(
                ui,
                stage,
                (profile, self.mind.thought().filter(|_| living.is_some())),
                life,
                ready,
            );
            if living.is_some() {
                fill(ui, stage, id, Slot::Body);
            }
            show_sections(ui, profile);
        });
    }

    /// Says whether it has got as far as the shown cycle.
    fn work_out_the_life(&mut self, ui: &Ui, stage: &mut Stage, id: OrganismId) -> bool {
        // Each dab of a brush changes the run, so there is no use in starting before the stroke ends.
        let pressing = ui.input(|input| input.pointer.any_down());
        if stage.player.seeking().is_some() || (self.life.is_none() && pressing) {
            return false;
        }
        let (_, life) = self.life.get_or_insert_with(|| (id, Life::new(stage.player, id)));
        // Its swimming portrait needs frames as a playing world does.
        let swims = stage.player.world().creature(id).is_some_and(|it| it.plan.count(Part::Joint) > 0);
        life.as_mut()
            .is_none_or(|life| life.pursue(stage.player, rerun::budget(ui, stage.moment.moving || swims)))
    }
}

fn show_name(ui: &mut Ui, stage: &mut Stage, id: OrganismId, profile: Option<&Profile>) {
    let (world, style) = (stage.player.world(), stage.look.style);
    Sides::new().shrink_left().truncate().height(28.0).show(
        ui,
        |ui| match profile {
            Some(profile) => {
                sprites::likeness(ui, world, &profile.identity, style, 28.0);
                ui.heading(&profile.name)
            }
            None => ui.heading(format!("Organism {id}")),
        },
        |ui| {
            stage.selection.id.take_if(|_| crate::widgets::named(ui.button("×"), "Deselect (Esc)").clicked())
        },
    );
    // Some kinds have names of their own.
    if let Some(it) = profile.filter(|it| !it.name.ends_with(&id.to_string())) {
        ui.weak(format!("{} {id}", it.identity.kind.singular()));
    }
    let settings = world.settings();
    if let Some(species) =
        profile.map(|it| it.identity.species).filter(|&it| settings.species.shares_kind(it))
    {
        show_fact(ui, "Species", settings.species.label(species), &species::description(settings, species));
    }
}

fn show_state(
    ui: &mut Ui,
    stage: &mut Stage,
    profile: &Profile,
    mind: &mut Mind,
    fill: &mut dyn FnMut(&mut Ui, &mut Stage, OrganismId, Slot),
) {
    let (id, health, full) =
        (profile.identity.id, profile.vitals.health.units(), profile.full_health.units());
    ui.add(Label::new(RichText::new(&profile.activity).weak()).truncate());
    let bar = ProgressBar::new((health / full.max(1e-9)) as f32).desired_height(18.0).corner_radius(3.0);
    ui.add(bar.text(format!("{} {health:.1} of {full:.1}", profile.health_name)));
    ui.horizontal_wrapped(|ui| {
        let follow = egui::Button::new("Follow").selected(stage.scene.is_following());
        if ui.add(follow).on_hover_text("Keep the camera on it (L)").clicked() {
            stage.scene.toggle_following(Some(id));
        }
        if ui.button("Go close").on_hover_text("Zoom in on it (C)").clicked() {
            stage.scene.go_close_to(Some(id));
        }
        if ui.button("Go to its birth").clicked() {
            stage.meet(id, profile.identity.born);
        }
        fill(ui, stage, id, Slot::Buttons);
    });
    fill(ui, stage, id, Slot::Portrait);
    mind.show(ui, stage, id);
    ui.horizontal(|ui| mind.show_experiments(ui, stage, profile));
}

fn show_sections(ui: &mut Ui, profile: &Profile) {
    ui.add_space(6.0);
    for section in &profile.sections {
        let title = RichText::new(section.title).color(theme::of(ui).accent);
        CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| {
            section.facts.iter().for_each(|fact| show_fact(ui, fact.label, &fact.value, fact.help));
        });
    }
}
