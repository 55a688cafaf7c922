//! The timelines of a run: a strip to switch between them, and a window to name, save and compare them.

use egui::{Button, Context, ScrollArea, TextEdit, Ui, vec2};
use tidepool_art::Palette;
use tidepool_replay::{Player, Timeline, TimelineId};
use tidepool_sim::Cycle;

use super::palette::chip;
use crate::{
    graphs::Comparison,
    stage::Stage,
    theme,
    timeline_file::save_timeline,
    widgets::{delete_button, named},
    words::counted,
};

#[derive(Default)]
pub(super) struct Branches {
    pub(super) open: bool,
    /// A name that is being typed.
    naming: Option<(TimelineId, String)>,
    /// It is set aside, and the next click on its button deletes it.
    doomed: Option<TimelineId>,
    comparison: Comparison,
}

#[derive(Clone, Copy)]
enum Action {
    Switch,
    Save,
    Remove,
    BringBack,
    Delete,
}

impl Branches {
    pub(super) fn strip(&mut self, ui: &mut Ui, stage: &mut Stage, palette: Palette) {
        let (player, mut chosen) = (&*stage.player, None);
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (at, timeline) in player.timelines().iter().enumerate() {
                let (colour, shown) =
                    (Comparison::colour(at, palette), timeline.id() == player.timeline().id());
                let chip = chip(ui, timeline.name(), colour, shown, 0.0);
                if chip.on_hover_text(story(player, timeline)).clicked() {
                    chosen = Some((Action::Switch, timeline.id()));
                }
            }
            ui.separator();
            let compare = ui.add(Button::new("Compare").selected(self.open));
            self.open ^= compare.on_hover_text("Name, save and compare timelines").clicked();
            if ui
                .button("Save timeline")
                .on_hover_text("The one that is shown, as a recording of its own")
                .clicked()
            {
                chosen = Some((Action::Save, player.timeline().id()));
            }
            if is_unsaved(player, player.timeline()) {
                ui.colored_label(theme::of(ui).warning, "unsaved");
            }
        });
        chosen.into_iter().for_each(|(action, id)| act(action, id, stage));
    }

    pub(super) fn window(&mut self, context: &Context, stage: &mut Stage, palette: Palette) {
        let (room, mut open) = (context.viewport_rect(), self.open);
        let size = vec2(560.0, 470.0).min(room.size() - vec2(40.0, 190.0));
        let window = crate::widgets::floating(context, ("Timelines", egui::Id::new("Timelines")), &mut open)
            .default_size(size);
        window.default_pos(room.right_top() + vec2(-size.x - 32.0, 48.0)).show(context, |ui| {
            let list = ScrollArea::vertical().id_salt("list").max_height(size.y / 3.0);
            list.show(ui, |ui| self.list(ui, stage, palette));
            ui.separator();
            if stage.player.timelines().len() == 1 {
                ui.label("To ask \"what if?\", go back in time and paint something. That starts a second timeline, and both are drawn here from the cycle where they part.");
            } else if let Some(cycle) = self.comparison.show(ui, (stage.player, stage.moment), palette) {
                stage.playback.go_to(stage.player, cycle);
            }
        });
        self.open = open;
        self.doomed.take_if(|_| !open);
    }

    fn list(&mut self, ui: &mut Ui, stage: &mut Stage, palette: Palette) {
        let (player, mut chosen, mut renamed) = (&*stage.player, None, None);
        for (at, timeline) in player.timelines().iter().enumerate() {
            let id = timeline.id();
            ui.horizontal_wrapped(|ui| {
                if ui.add(Button::new("Show").selected(id == player.timeline().id())).clicked() {
                    chosen = Some((Action::Switch, id));
                }
                let typed = self.naming.clone().filter(|(named, _)| *named == id);
                let mut name = typed.map_or_else(|| timeline.name().into(), |(_, name)| name);
                let field = TextEdit::singleline(&mut name)
                    .char_limit(Player::MAX_NAME)
                    .text_color(Comparison::colour(at, palette));
                let field = named(ui.add_sized(vec2(130.0, 20.0), field), "Rename this timeline");
                if field.changed() {
                    renamed = Some(self.naming.insert((id, name)).clone());
                }
                self.naming.take_if(|(named, _)| *named == id && !field.has_focus());
                if ui.button("Save").on_hover_text("As a recording of its own").clicked() {
                    chosen = Some((Action::Save, id));
                }
                let remove = ui.add_enabled(player.timelines().len() > 1, Button::new("Remove"));
                if remove.on_hover_text("Set it aside, from where it can be brought back").clicked() {
                    chosen = Some((Action::Remove, id));
                }
                ui.small(story(player, timeline));
            });
        }
        for timeline in player.set_aside().iter().rev() {
            let id = timeline.id();
            ui.horizontal_wrapped(|ui| {
                if ui.button("Bring back").on_hover_text("It was undone or removed").clicked() {
                    chosen = Some((Action::BringBack, id));
                }
                ui.weak(timeline.name());
                ui.weak("Set aside");
                if delete_button(ui, &mut self.doomed, id) {
                    chosen = Some((Action::Delete, id));
                }
                ui.small(story(player, timeline));
            });
        }
        renamed.into_iter().for_each(|(id, name)| stage.player.rename(id, &name));
        chosen.into_iter().for_each(|(action, id)| act(action, id, stage));
    }
}

/// Such as `Cycles 50 to 120, 2 edits, unsaved`.
fn story(player: &Player, timeline: &Timeline) -> String {
    let elders = player.timelines().iter().take_while(|other| other.id() != timeline.id());
    let from = elders.map(|elder| timeline.parts_from(elder)).max().unwrap_or_default();
    let edits = timeline.script().interventions().iter().filter(|edit| !edit.joined).count();
    let [from, end] = [from, timeline.end()].map(|cycle| theme::count(cycle.0));
    let mut parts = vec![format!("Cycles {from} to {end}"), counted(edits as u64, "edit")];
    parts.extend((!timeline.can_rerun_from(Cycle(0))).then(|| format!("rules version {}", timeline.rules())));
    parts.extend(is_unsaved(player, timeline).then(|| "unsaved".into()));
    parts.join(", ")
}

fn is_unsaved(player: &Player, timeline: &Timeline) -> bool {
    timeline.is_unsaved() && !player.is_stored()
}

fn act(action: Action, id: TimelineId, stage: &mut Stage) {
    let Stage { player, host, notes, .. } = stage;
    match action {
        Action::Switch => player.switch(id),
        Action::Remove => player.remove(id),
        Action::Delete => player.delete(id),
        Action::BringBack => {
            player
                .bring_back(id)
                .unwrap_or_else(|error| notes.add(format!("it cannot be brought back: {error}")));
        }
        Action::Save => {
            let note = save_timeline(&***host, player, id);
            host.note(&note);
            notes.add(note);
        }
    }
}
