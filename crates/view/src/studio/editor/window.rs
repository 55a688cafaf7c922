//! The editor's window: a portrait, and a tab for each part of a genome.

use egui::{Button, Context, RichText, Sense, Sides, TextEdit, Ui, vec2};
use tidepool_art::Palette;
use tidepool_sim::{
    Settings,
    creatures::{Part, Stroke},
    genome::Draft,
    settings::BrainKind,
};

use super::{Editor, Tab, net, tree};
use crate::{
    number_field::figure,
    species,
    stage::Stage,
    studio::{
        StudioRequest,
        library::{LONGEST_NAME, export},
        list, main_button,
        widgets::slider,
        window,
    },
    theme, undo,
    words::in_words,
};

/// The whole circle of hues.
const LINEAR: f64 = 360.0;

impl Editor {
    pub(in crate::studio) fn show(
        &mut self,
        context: &Context,
        open: &mut bool,
        stage: &mut Stage,
        palette: Palette,
    ) -> Option<StudioRequest> {
        let before = self.work.genome().clone();
        let request = window(context, ("Genome editor", open), 540.0, |ui| {
            if std::mem::take(&mut self.is_new) {
                undo::claim(ui);
            }
            let world = stage.player.world().settings();
            let settings = &world.of_species(self.work.home(world));
            let draft = Draft::of(&before, settings);
            ui.horizontal_top(|ui| self.show_heading(ui, &draft, [world, settings], palette));
            if let Some(remark) = self.remark(settings) {
                ui.colored_label(theme::of(ui).warning, remark);
            }
            let height = (context.viewport_rect().height() - 580.0).clamp(80.0, 200.0);
            let swims =
                self.tank.show(ui, (&before, self.work.home(world), world), palette, height).is_some();
            ui.separator();
            ui.push_id(self.tab as u8, |ui| {
                list(ui, if swims { 110.0 + height } else { 110.0 }, |ui| match self.tab {
                    Tab::Traits | Tab::Stroke => self.show_traits(ui, &draft, settings, palette),
                    Tab::Behaviour => self.show_brain(ui, &draft, settings),
                    Tab::Body => self.show_body(ui, &draft, settings, palette),
                });
            });
            ui.separator();
            ui.horizontal_wrapped(|ui| self.show_buttons(ui, stage)).inner
        });
        if before != *self.work.genome() {
            self.refusal = None;
            context.request_repaint();
        }
        request?
    }

    /// `settings` are those of its species in the `world`.
    fn show_heading(
        &mut self,
        ui: &mut Ui,
        draft: &Draft,
        [world, settings]: [&Settings; 2],
        palette: Palette,
    ) {
        self.portrait.show(ui, self.work.genome(), (settings, palette), 70.0);
        ui.vertical(|ui| {
            let name = TextEdit::singleline(&mut self.work.name).char_limit(LONGEST_NAME);
            crate::widgets::called(
                ui.add(name.hint_text("Its name").desired_width(ui.available_width().min(240.0))),
                "Its name",
            );
            let state = if self.work.is_edited() { "edited" } else { "unchanged" };
            let kind = draft.kind().singular();
            ui.small(
                RichText::new(format!("A {kind}, {state}. The world changes only when you place it.")).weak(),
            );
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.tab, Tab::Traits, "Traits");
                ui.selectable_value(&mut self.tab, Tab::Behaviour, "Behaviour");
                let has_joints = || draft.grow(settings).is_some_and(|plan| plan.count(Part::Joint) > 0);
                if draft.body.is_some()
                    && (self.tab == Tab::Stroke || Part::Joint.can_grow(&settings.creatures) || has_joints())
                {
                    ui.selectable_value(&mut self.tab, Tab::Stroke, "Stroke");
                }
                if draft.body.is_some() {
                    ui.selectable_value(&mut self.tab, Tab::Body, "Body");
                }
                let width = (ui.available_width() - 8.0).clamp(40.0, 160.0);
                let chosen = species::choose_among_kind(ui, world, self.work.home(world), width);
                self.work.species = chosen.or(self.work.species.take());
            });
        });
    }

    fn show_traits(&mut self, ui: &mut Ui, draft: &Draft, settings: &Settings, palette: Palette) {
        let source = Draft::of(&self.work.source.genome, settings);
        ui.spacing_mut().slider_width = (ui.available_width() - 290.0).clamp(70.0, 220.0);
        ui.spacing_mut().interact_size.x = 76.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut group = draft.numbers()[0].group;
        for (at, (number, was)) in draft.numbers().iter().zip(source.numbers()).enumerate() {
            if Stroke::has_gene(number.key) != (self.tab == Tab::Stroke) {
                continue;
            }
            if std::mem::replace(&mut group, number.group) != group {
                ui.horizontal(|ui| {
                    ui.colored_label(theme::of(ui).accent, in_words(group));
                    let swatch = ui.allocate_exact_size(vec2(40.0, 14.0), Sense::hover()).0;
                    ui.painter().rect_filled(swatch, 3.0, theme::colour(palette.organism(draft.colour())));
                });
            }
            let (mut value, changed) = (number.value, number.value != was.value);
            let colour = if changed { theme::of(ui).warning } else { theme::of(ui).text };
            let (_, response) = Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.colored_label(colour, in_words(number.key)),
                |ui| {
                    ui.push_id(at, |ui| {
                        ui.add(slider(&in_words(number.key), &mut value, number.range, number.whole, LINEAR))
                    })
                    .inner
                },
            );
            let ([low, high], was) = (number.range.map(figure), figure(was.value));
            let was = if changed { format!(" It was {was}.") } else { String::new() };
            ui.small(RichText::new(format!("{} From {low} to {high}.{was}", number.help)).weak());
            ui.add_space(8.0);
            if response.changed() {
                self.set_number(settings, at, value);
            }
        }
    }

    fn show_brain(&mut self, ui: &mut Ui, draft: &Draft, settings: &Settings) {
        let mut has_net = draft.net.is_some();
        ui.horizontal(|ui| {
            ui.radio_value(&mut has_net, false, "Decision tree");
            ui.radio_value(&mut has_net, true, "Neural net")
                .on_hover_text("It starts with no links. Undo brings the other back");
        });
        if has_net != draft.net.is_some() {
            self.change(settings, |draft| {
                draft.start_brain(if has_net { BrainKind::Net } else { BrainKind::Tree });
                Ok(())
            });
        } else if let Some(links) = &draft.net {
            if let Some(rewiring) = net::show(ui, links, &draft.words(), &mut self.new_ends) {
                self.change(settings, |draft| {
                    rewiring.make(draft.net.get_or_insert_default());
                    Ok(())
                });
            }
        } else if let Some((node, graft)) = tree::show(ui, draft) {
            self.change(settings, |draft| graft.make(node, draft));
        }
    }

    fn show_body(&mut self, ui: &mut Ui, draft: &Draft, settings: &Settings, palette: Palette) {
        if let Some(body) = self.bench.show(ui, draft, settings, palette) {
            self.change(settings, |draft| {
                draft.body = Some(body);
                Ok(())
            });
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, stage: &mut Stage) -> Option<StudioRequest> {
        let place =
            ui.add(main_button(ui, "Place it")).on_hover_text("Put it on the brush, then click in the world");
        let mut request = place.clicked().then(|| StudioRequest::Place(self.work.file()));
        let save =
            ui.button("Save to library").on_hover_text("In place of the one of yours that it came from");
        let copy = ui.add_enabled(self.work.is_unsaved(), Button::new("Save as a copy"));
        if save.clicked() || copy.clicked() {
            request = Some(StudioRequest::Save { in_place: save.clicked() });
        }
        if ui.button("Export file").on_hover_text("Save it as a RON file").clicked() {
            stage.notes.add(export(stage.host, &self.work.file()).unwrap_or_else(|fault| fault));
        }
        self.work.show_undo(ui);
        request
    }
}
