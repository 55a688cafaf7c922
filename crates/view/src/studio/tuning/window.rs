//! The settings as a list of sliders and switches.

use egui::{CollapsingHeader, Context, Label, RichText, Sides, TextEdit, Ui};
use tidepool_sim::{
    Settings,
    settings::{BrainKind, Value},
};

use super::{Line, SPECIES, Tuning, new_species::NewSpecies};
use crate::{
    number_field::figure,
    species,
    stage::Stage,
    studio::{list, main_button, widgets::slider, window},
    theme,
    words::in_words,
};

/// The widest scale of pH. Wider ranges mostly hold small values.
const LINEAR: f64 = 14.0;

#[derive(Default)]
pub(in crate::studio) struct TuningWindow {
    pub(in crate::studio) open: bool,
    tuning: Tuning,
    /// The slider in hand. An edit rebuilds the world, so it is made only when that is let go.
    held: Option<(String, f64)>,
    /// While there is one, it takes the place of the list.
    new_species: Option<NewSpecies>,
}

impl TuningWindow {
    pub(in crate::studio) fn start_over(&mut self) {
        (self.tuning.waiting, self.tuning.refusal, self.held, self.new_species) = Default::default();
    }

    /// Opens at one setting.
    pub(in crate::studio) fn look_up(&mut self, key: &str) {
        (self.open, self.tuning.search, self.tuning.only_changed) = (true, key.into(), false);
        self.new_species = None;
    }

    pub(in crate::studio) fn show(&mut self, context: &Context, stage: &mut Stage) {
        let mut open = self.open;
        let done = window(context, ("Settings", &mut open), 500.0, |ui| {
            if let Some(form) = &mut self.new_species {
                if form.show(ui, stage) {
                    self.new_species = None;
                }
                return false;
            }
            let mut lines = self.tuning.all_lines(stage.player);
            self.show_search(ui, lines.iter().filter(|line| line.is_changed()).count());
            lines.retain(|line| self.tuning.shows(line));
            ui.separator();
            if let Some((line, value)) =
                list(ui, 80.0, |ui| self.show_sections(ui, &lines, stage.player.world().settings()))
            {
                self.tuning.set(stage.player, line, value);
                context.request_repaint();
            }
            ui.separator();
            self.show_buttons(ui, stage)
        });
        self.open = open && done != Some(true);
    }

    fn show_search(&mut self, ui: &mut Ui, changed: usize) {
        ui.horizontal(|ui| {
            let search = TextEdit::singleline(&mut self.tuning.search).hint_text("Search names and help");
            crate::widgets::called(
                ui.add(search.char_limit(80).desired_width(ui.available_width() - 160.0)),
                "Search",
            );
            ui.checkbox(&mut self.tuning.only_changed, format!("Only changed ({changed})"))
                .on_hover_text("Those that differ from the start of this run");
        });
    }

    fn show_sections<'a>(
        &mut self,
        ui: &mut Ui,
        lines: &'a [Line],
        settings: &Settings,
    ) -> Option<(&'a Line, Value)> {
        if lines.is_empty() {
            let searched = !self.tuning.search.trim().is_empty();
            ui.weak(if searched { "No setting matches." } else { "All are as this run began." });
        }
        let (mut change, filtered) = (None, self.tuning.is_filtered());
        let mut sections = Vec::from_iter(lines.chunk_by(|a, b| a.place()[0] == b.place()[0]));
        // Added species are what such a world is about, so they come next after the general settings.
        sections.sort_by_key(|it| (!it[0].place()[0].is_empty(), !it[0].place()[0].starts_with(SPECIES)));
        for section in sections {
            let name = Some(section[0].place()[0]).filter(|name| !name.is_empty());
            let added = name.and_then(|name| settings.species.find(name.strip_prefix(SPECIES)?).ok());
            let title = match added {
                Some(species) => format!("Species: {}", settings.species.name(species)),
                None => in_words(name.unwrap_or("general")),
            };
            let title = match section.iter().filter(|line| line.is_changed()).count() {
                0 => title,
                changed => format!("{title}, {changed} changed"),
            };
            let header = CollapsingHeader::new(RichText::new(title).color(theme::of(ui).accent));
            let header = header.id_salt((name, filtered)).default_open(filtered || name.is_none());
            header.show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                if let Some(species) = added {
                    ui.weak(species::description(settings, species));
                    ui.add_space(6.0);
                }
                for line in section {
                    let value = ui.push_id(&line.setting.key, |ui| self.show_line(ui, line)).inner;
                    change = value.map(|value| (line, value)).or(change);
                }
            });
        }
        change
    }

    fn show_line(&mut self, ui: &mut Ui, line: &Line) -> Option<Value> {
        let (setting, tones, [_, group, name]) = (&line.setting, theme::of(ui), line.place());
        let path: Vec<String> =
            group.split('.').chain([name]).filter(|it| !it.is_empty()).map(in_words).collect();
        let name = RichText::new(path.join(" › "));
        let name = name.color(if line.is_changed() { tones.warning } else { tones.text });
        let (_, mut value) = Sides::new().shrink_left().wrap().show(
            ui,
            |ui| ui.add(Label::new(name)).on_hover_text(&setting.key),
            |ui| self.show_control(ui, line),
        );
        let range = setting.range.map(|range| range.map(figure));
        let range = range.map(|[low, high]| format!(" From {low} to {high}.")).unwrap_or_default();
        let when = if setting.live { "" } else { " Needs a new world." };
        ui.small(RichText::new(format!("{}{range}{when}", setting.help)).weak());
        if line.is_changed() {
            let back = RichText::new(format!("Go back to {}, as at the start", line.start)).small();
            value = ui.link(back).clicked().then_some(line.start).or(value);
        }
        if let Some((_, why)) = self.tuning.refusal.as_ref().filter(|(key, _)| *key == setting.key) {
            ui.colored_label(tones.bad, format!("Not changed: {why}."));
        }
        ui.add_space(6.0);
        value
    }

    fn show_control(&mut self, ui: &mut Ui, Line { setting, .. }: &Line) -> Option<Value> {
        let (number, whole) = match setting.value {
            Value::Switch(mut on) => {
                let label = if on { "On" } else { "Off" };
                return crate::widgets::called(
                    ui.checkbox(&mut on, label),
                    &format!("{}: {label}", setting.key),
                )
                .changed()
                .then_some(Value::Switch(on));
            }
            Value::Brain(kind) => {
                let choices = BrainKind::ALL.into_iter().rev();
                let clicked =
                    choices.filter(|&it| ui.selectable_label(it == kind, in_words(it.name())).clicked());
                return clicked.fold(None, |_, it| Some(Value::Brain(it)));
            }
            Value::Count(count) => (count.into(), true),
            Value::Number(number) => (number, false),
            _ => return None,
        };
        let held = self.held.take_if(|(key, _)| *key == setting.key).map(|(_, number)| number);
        let mut number = held.unwrap_or(number);
        ui.spacing_mut().slider_width = (ui.available_width() - 340.0).clamp(60.0, 130.0);
        ui.spacing_mut().interact_size.x = 70.0;
        let response = ui.add(slider(
            &setting.key,
            &mut number,
            setting.range.unwrap_or([f64::MIN, f64::MAX]),
            whole,
            LINEAR,
        ));
        if !response.changed() && held.is_none() {
            return None;
        }
        if response.dragged() || response.is_pointer_button_down_on() {
            self.held = Some((setting.key.clone(), number));
            return None;
        }
        Some(if whole { Value::Count(number.round() as u32) } else { Value::Number(number) })
    }

    /// Says whether the window should close.
    fn show_buttons(&mut self, ui: &mut Ui, stage: &mut Stage) -> bool {
        let (waiting, seed) = (self.tuning.waiting.len(), stage.player.world().seed());
        // Checking them all is too slow for every frame, and only what waits can be at fault.
        let fault = (waiting > 0).then(|| self.tuning.settings(stage.player).err()).flatten();
        match (&fault, waiting) {
            (Some(fault), _) => ui.colored_label(theme::of(ui).bad, format!("{fault}.")),
            (_, 0) if stage.player.is_in_the_past() => {
                ui.weak("A change here in the past starts a new timeline.")
            }
            (_, 0) => ui.weak("A change applies from the next cycle, and can be undone like any edit."),
            (_, 1) => ui.colored_label(theme::of(ui).warning, "1 change waits for a new world."),
            _ => ui.colored_label(theme::of(ui).warning, format!("{waiting} changes wait for a new world.")),
        };
        ui.horizontal_wrapped(|ui| {
            let label = "Start a new world";
            let start = if waiting > 0 { main_button(ui, label) } else { egui::Button::new(label) };
            let start = ui
                .add_enabled(fault.is_none(), start)
                .on_hover_text("With your changes from its start, and this seed");
            let save = ui.add_enabled(fault.is_none(), egui::Button::new("Save as a file"));
            let add = ui.add_enabled(fault.is_none(), egui::Button::new("Add a species…"));
            let add = add.on_hover_text("Copy one, and choose what it eats");
            if start.clicked() || save.clicked() || add.clicked() {
                match self.tuning.settings(stage.player) {
                    Ok(settings) if start.clicked() => stage.requests.new_world(settings, seed),
                    Ok(settings) if add.clicked() => self.new_species = Some(NewSpecies::among(settings)),
                    Ok(settings) => {
                        let name = format!("seed-{seed}-settings.ron");
                        stage.notes.add(stage.host.save_bytes(&name, settings.to_ron().as_bytes()));
                    }
                    Err(fault) => stage.notes.add(format!("these settings make no world: {fault}")),
                }
            }
            if waiting > 0 && ui.button("Discard what waits").clicked() {
                self.tuning.waiting.clear();
            }
            ui.button("Done").clicked()
        })
        .inner
    }
}
