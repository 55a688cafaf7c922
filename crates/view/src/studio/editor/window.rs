//! The editor's window: a portrait, and a tab for each part of a genome.

use egui::{Button, Context, RichText, Sense, Sides, TextEdit, Ui, vec2};
use tidepool_art::Palette;

use super::{Editor, Tab, tree};
use crate::{
    creatures::BodyBench,
    interface::Stage,
    studio::{
        Wish, figure,
        library::{LONGEST_NAME, export},
        list, main_button, slider, window,
    },
    theme,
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
    ) -> Option<Wish> {
        if self.settings != *stage.player.world().settings() {
            self.adapt(stage.player.world().settings());
        }
        let before = self.work.genome.clone();
        let wish = window(context, ("Genome editor", open), 540.0, |ui| {
            ui.horizontal_top(|ui| self.show_heading(ui, palette));
            if let Some(remark) = &self.remark {
                ui.colored_label(theme::of(ui).warning, remark);
            }
            ui.separator();
            ui.push_id(self.tab as u8, |ui| {
                list(ui, 110.0, |ui| match self.tab {
                    Tab::Traits => self.show_traits(ui, palette),
                    Tab::Tree => self.show_tree(ui),
                    Tab::Body => self.show_body(ui, palette),
                });
            });
            ui.separator();
            ui.horizontal_wrapped(|ui| self.show_buttons(ui, stage)).inner
        });
        if !context.input(|input| input.pointer.any_down()) {
            self.let_go();
        }
        if before != self.work.genome {
            context.request_repaint();
        }
        wish?
    }

    fn show_heading(&mut self, ui: &mut Ui, palette: Palette) {
        self.portrait.show(ui, &self.work.genome, (&self.settings, palette), 70.0);
        if self.work.draft.body.is_none() && self.tab == Tab::Body {
            self.tab = Tab::default();
        }
        ui.vertical(|ui| {
            let name = TextEdit::singleline(&mut self.work.name).char_limit(LONGEST_NAME);
            ui.add(name.hint_text("Its name").desired_width(ui.available_width().min(240.0)));
            let state = if self.is_edited() { "edited" } else { "unchanged" };
            let kind = self.work.genome.kind().singular();
            ui.small(
                RichText::new(format!("A {kind}, {state}. The world changes only when you place it.")).weak(),
            );
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.tab, Tab::Traits, "Traits");
                ui.selectable_value(&mut self.tab, Tab::Tree, "Behaviour");
                if self.work.draft.body.is_some() {
                    ui.selectable_value(&mut self.tab, Tab::Body, "Body");
                }
            });
        });
    }

    fn show_traits(&mut self, ui: &mut Ui, palette: Palette) {
        let (numbers, source) = (self.work.draft.clone(), self.work.source.genome.draft(&self.settings));
        ui.spacing_mut().slider_width = (ui.available_width() - 290.0).clamp(70.0, 220.0);
        ui.spacing_mut().interact_size.x = 76.0;
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut group = numbers.numbers()[0].group;
        for (at, (number, was)) in numbers.numbers().iter().zip(source.numbers()).enumerate() {
            if std::mem::replace(&mut group, number.group) != group {
                ui.horizontal(|ui| {
                    ui.colored_label(theme::of(ui).accent, in_words(group));
                    let swatch = ui.allocate_exact_size(vec2(40.0, 14.0), Sense::hover()).0;
                    ui.painter().rect_filled(swatch, 3.0, theme::colour(palette.organism(numbers.colour())));
                });
            }
            let (mut value, changed) = (number.value, number.value != was.value);
            let colour = if changed { theme::of(ui).warning } else { theme::of(ui).text };
            let (_, response) = Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.colored_label(colour, in_words(number.key)),
                |ui| {
                    ui.push_id(at, |ui| ui.add(slider(&mut value, number.range, number.whole, LINEAR))).inner
                },
            );
            let ([low, high], was) = (number.range.map(figure), figure(was.value));
            let was = if changed { format!(" It was {was}.") } else { String::new() };
            ui.small(RichText::new(format!("{} From {low} to {high}.{was}", number.help)).weak());
            ui.add_space(8.0);
            if response.changed() {
                self.set_number(at, value);
            }
        }
    }

    fn show_tree(&mut self, ui: &mut Ui) {
        if let Some((node, graft)) = tree::show(ui, &self.work.draft) {
            self.change(|draft| graft.make(node, draft));
        }
    }

    fn show_body(&mut self, ui: &mut Ui, palette: Palette) {
        let Some(body) = &self.work.draft.body else { return };
        let bench = self.bench.get_or_insert_with(|| BodyBench::new(body, &self.settings));
        let mut body = body.clone();
        bench.show(ui, &mut body, palette.organism(self.work.draft.colour()));
        if self.work.draft.body.as_ref() != Some(&body) {
            self.change(|draft| {
                draft.body = Some(body);
                Ok(())
            });
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, stage: &mut Stage) -> Option<Wish> {
        let place =
            ui.add(main_button(ui, "Place it")).on_hover_text("Put it on the brush, then click in the world");
        let mut wish = place.clicked().then(|| Wish::Place(self.file()));
        let save =
            ui.button("Save to library").on_hover_text("In place of the one of yours that it came from");
        let copy = ui.add_enabled(self.is_edited(), Button::new("Save as a copy"));
        if save.clicked() || copy.clicked() {
            let instead_of = save.clicked().then(|| self.work.source.genome.clone());
            wish = Some(Wish::Keep { file: self.file(), instead_of });
            self.work.mark_saved();
        }
        if ui.button("Export file").on_hover_text("Save it as a RON file").clicked() {
            stage.notes.add(export(stage.host, &self.file()));
        }
        if ui.add_enabled(!self.past.is_empty(), Button::new("Undo change")).clicked() {
            self.undo();
        }
        wish
    }
}
