//! How the user likes the game to look, and the menu that changes it.

use bevy::prelude::Resource;
use egui::{Button, Context, Theme, Ui};
use tidepool_art::{Colouring, Feature, Style};
use tidepool_sim::Settings;

use crate::{Host, input::Command, theme, widgets::lasting_menu};

const KEPT_AS: &str = "preferences";
const SCALES: [u16; 5] = [80, 100, 125, 150, 200];

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) style: Style,
    pub(crate) no_minimap: bool,
    pub(crate) pause_on_events: bool,
    pub(crate) hints_seen: bool,
    pub(crate) gallery_seen: bool,
    /// Of the panels, in percent, unless it is the usual.
    scale: Option<u16>,
}

/// Keeps a [`Look`] from one run of the program to the next.
#[derive(Default)]
pub(crate) struct StoredLook {
    kept: Option<String>,
}

impl StoredLook {
    /// Call it at the start of each frame.
    pub(crate) fn attend(&mut self, context: &Context, look: &mut Look, host: &dyn Host) {
        look.scale = Some((context.zoom_factor() * 100.0).round() as u16).filter(|&it| it != 100);
        let kept = self.kept.get_or_insert_with(|| {
            theme::apply(context);
            look.set_words(&host.recall(KEPT_AS).unwrap_or_default());
            look.scale.into_iter().for_each(|it| context.set_zoom_factor(f32::from(it) / 100.0));
            look.words()
        });
        let words = look.words();
        if *kept != words {
            // The game is as good without them, so a host that cannot keep them is no news.
            let _ = host.keep(KEPT_AS, &words);
            *kept = words;
        }
        context.set_theme(if look.style.palette.light { Theme::Light } else { Theme::Dark });
    }
}

impl Look {
    /// What is kept. Colourings and hidden layers are not, as they would puzzle on the next day.
    fn switches(&mut self) -> [(&'static str, &mut bool); 6] {
        let palette = &mut self.style.palette;
        [
            ("light", &mut palette.light),
            ("colour-blind", &mut palette.colour_blind),
            ("no-minimap", &mut self.no_minimap),
            ("pause-on-events", &mut self.pause_on_events),
            ("hints-seen", &mut self.hints_seen),
            ("gallery-seen", &mut self.gallery_seen),
        ]
    }

    fn words(mut self) -> String {
        let scale = self.scale.map(|it| format!("scale-{it}\n")).unwrap_or_default();
        self.switches()
            .into_iter()
            .filter(|(_, on)| **on)
            .flat_map(|(word, _)| [word, "\n"])
            .chain([&*scale])
            .collect()
    }

    fn set_words(&mut self, words: &str) {
        let scale = words.split_whitespace().find_map(|word| word.strip_prefix("scale-")?.parse().ok());
        self.scale = scale.filter(|it| (50..=300).contains(it));
        for (word, on) in self.switches() {
            *on = words.split_whitespace().any(|kept| kept == word);
        }
    }

    /// For another world. Any colouring that no world starts in is the user's choice, and stays.
    pub(crate) fn suit(&mut self, settings: &Settings) {
        self.style.palette = self.style.palette.suited_to(settings);
        if matches!(self.style.colouring, Colouring::Natural | Colouring::Species) {
            self.style.colouring = Colouring::usual(settings);
        }
    }

    pub(crate) fn next_colouring(&mut self, backward: bool, settings: &Settings) {
        let all = Colouring::offered(settings);
        let now = all.iter().position(|&it| it == self.style.colouring).unwrap_or(0);
        self.style.colouring = all[(now + if backward { all.len() - 1 } else { 1 }) % all.len()];
    }

    /// Gives what the user has asked for that is no part of the look.
    pub(crate) fn menu(&mut self, ui: &mut Ui, is_on_tour: bool) -> Option<Command> {
        let mut asked = None;
        lasting_menu(ui, "View", |ui| {
            for (label, key, command) in [
                (if is_on_tour { "Stop the camera" } else { "Let the camera roam" }, "K", Command::Tour),
                ("Save a screenshot", "P", Command::Screenshot),
                ("Save a clip…", "R", Command::Clip),
            ] {
                if ui.add(Button::new(label).shortcut_text(key)).clicked() {
                    asked = Some(command);
                    ui.close();
                }
            }
            ui.separator();
            ui.weak("Layers");
            for feature in Feature::all() {
                if ui.checkbox(&mut self.style.shows(feature), feature.label()).clicked() {
                    self.style.toggle(feature);
                }
            }
            ui.separator();
            ui.checkbox(&mut self.style.palette.light, "Light theme");
            ui.checkbox(&mut self.style.palette.colour_blind, "Colour-blind palette");
            self.no_minimap ^= ui.checkbox(&mut !self.no_minimap, "Minimap").clicked();
            ui.weak("Size of the panels");
            ui.horizontal(|ui| {
                (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 3.0);
                for scale in SCALES {
                    if ui.selectable_label(self.scale.unwrap_or(100) == scale, format!("{scale}%")).clicked()
                    {
                        ui.set_zoom_factor(f32::from(scale) / 100.0);
                    }
                }
            });
        });
        asked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferences_survive_as_words_and_unknown_words_are_passed_over() {
        let mut look = Look { hints_seen: true, scale: Some(125), ..Look::default() };
        look.style.palette.colour_blind = true;
        let mut recalled = Look::default();
        recalled.set_words(&format!("sepia \0\n{}", look.words()));
        assert_eq!(recalled, look);
    }
}
