//! The start menu: new worlds, recent runs, files and links. It opens over a living world, never before one.

mod recent;
mod thumbnail;
mod worlds;

use egui::{Align, Align2, Context, FontId, Id, Key, LayerId, Layout, Modifiers, Order, RichText, Ui};

use crate::{panels::is_narrow, requests::Document, stage::Stage, theme, widgets::dialog};
use recent::Recent;
use worlds::Worlds;

/// What the menu needs beside its list of worlds.
const MARGIN: f32 = 250.0;

#[derive(Default)]
pub(crate) struct Menu {
    /// Nothing while it is closed.
    worlds: Option<Worlds>,
    /// Nothing while the new worlds are listed in their place.
    recent: Option<Recent>,
    /// Why the last link could not be made.
    no_link: Option<String>,
    /// It is to open by itself, if it never has.
    is_welcome: bool,
}

impl Menu {
    pub(crate) fn button(&mut self, ui: &mut Ui, stage: &Stage) {
        if ui
            .button("Menu")
            .on_hover_text("Start a new world, go back to a recent run, open a file or save this run (M)")
            .clicked()
        {
            self.open(stage);
        }
    }

    pub(crate) fn welcome(&mut self) {
        self.is_welcome = true;
    }

    fn open(&mut self, stage: &Stage) {
        let worlds = Worlds::new(
            stage.host.presets(),
            stage.player.world().initial_settings(),
            stage.host.draw_seed(),
        );
        *self = Self { worlds: Some(worlds), ..Self::default() };
    }

    pub(crate) fn recent_runs_have_changed(&mut self) {
        self.recent.iter_mut().for_each(Recent::ask_again);
    }

    /// Says whether the user wants the lessons and puzzles.
    pub(crate) fn show(&mut self, context: &Context, stage: &mut Stage) -> bool {
        if std::mem::take(&mut self.is_welcome) && !std::mem::replace(&mut stage.look.gallery_seen, true) {
            self.open(stage);
        }
        self.obey_keys(context, stage);
        if context.input(|input| !input.raw.hovered_files.is_empty()) {
            invite_a_drop(context);
        }
        let Some(worlds) = &mut self.worlds else { return false };
        let mut learn = false;
        let shown = dialog(context, "menu", 900.0, |ui| {
            let closed = ui.horizontal(|ui| {
                for (label, is_recent) in [("New world", false), ("Recent runs", true)] {
                    if ui
                        .selectable_label(self.recent.is_some() == is_recent, RichText::new(label).heading())
                        .clicked()
                    {
                        self.recent = is_recent.then(Recent::default);
                    }
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close").clicked()).inner
            });
            let height = (context.viewport_rect().height() - MARGIN - if is_narrow(ui) { 60.0 } else { 0.0 })
                .clamp(80.0, 620.0);
            let started = match &mut self.recent {
                Some(recent) => recent.show(ui, stage, height),
                None => worlds.show(ui, stage, height),
            };
            ui.add_space(4.0);
            ui.separator();
            files(ui, stage, (&mut self.no_link, &mut learn)) || started || closed.inner
        });
        if shown.inner || shown.should_close() {
            self.worlds = None;
        }
        learn
    }

    fn obey_keys(&mut self, context: &Context, stage: &mut Stage) {
        let in_another_dialog =
            self.worlds.is_none() && context.memory(|memory| memory.top_modal_layer().is_some());
        if in_another_dialog || context.text_edit_focused() {
            return;
        }
        let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::COMMAND, Key::O) {
            self.worlds = None;
            stage.host.pick_file();
        } else if pressed(Modifiers::COMMAND, Key::S) {
            self.worlds = None;
            stage.requests.save(Document::Recording);
        } else if pressed(Modifiers::NONE, Key::M) && self.worlds.take().is_none() {
            self.open(stage);
        }
    }
}

/// Says whether the menu has done its job.
fn files(ui: &mut Ui, stage: &mut Stage, (no_link, learn): (&mut Option<String>, &mut bool)) -> bool {
    let mut done = false;
    ui.horizontal_wrapped(|ui| {
        let mut pressed = |label: &str, hint: &str| {
            let clicked = ui.button(label).on_hover_text(hint).clicked();
            done |= clicked;
            clicked
        };
        *learn = pressed("Lessons and puzzles", "Guided experiments, and worlds to put right");
        if pressed("Open a file…", "A recording, settings, a lesson or a genome (Ctrl+O)") {
            stage.host.pick_file();
        }
        if pressed("Save this run", "A recording of this timeline, which also holds all others (Ctrl+S)") {
            stage.requests.save(Document::Recording);
        }
        if pressed("Save its settings", "A file that starts worlds like this one") {
            stage.requests.save(Document::Settings);
        }
        if stage.host.has_links() && pressed("Copy link", "An address that leads to this very moment") {
            *no_link = stage.host.copy_link(stage.player).err();
            done = no_link.is_none();
        }
    });
    let Some(reason) = no_link else {
        ui.weak("You can also drop a file on the world.");
        return done;
    };
    ui.colored_label(theme::of(ui).warning, format!("There is no link to this moment: {reason}."));
    if ui.button("Save the recording instead").clicked() {
        stage.requests.save(Document::Recording);
        done = true;
    }
    done
}

/// Veils the game, while a file is dragged over it.
pub fn invite_a_drop(context: &Context) {
    let (whole, tones) = (context.viewport_rect(), theme::of(context));
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("drop")));
    painter.rect_filled(whole, 0, tones.panel.gamma_multiply(0.8));
    let font = FontId::proportional(24.0);
    painter.text(whole.center(), Align2::CENTER_CENTER, "Drop the file to open it", font, tones.accent);
}
