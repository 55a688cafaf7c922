//! How the user likes the game to look, and the menu that changes it.

use egui::{Button, Context, Theme, Ui};
use tidepool_art::{Colouring, Feature, Style};
use tidepool_sim::Settings;

use crate::{Host, theme, widgets::lasting_menu};

const KEPT_AS: &str = "preferences";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) style: Style,
    pub(crate) no_minimap: bool,
    pub(crate) pause_on_events: bool,
    pub(crate) hints_seen: bool,
}

/// Keeps a [`Look`] from one run of the program to the next.
#[derive(Default)]
pub(crate) struct StoredLook(Option<String>);

impl StoredLook {
    /// Call it at the start of each frame.
    pub(crate) fn attend(&mut self, context: &Context, look: &mut Look, host: &dyn Host) {
        let kept = self.0.get_or_insert_with(|| {
            theme::apply(context);
            look.set_words(&host.recall(KEPT_AS).unwrap_or_default());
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
    fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        let palette = &mut self.style.palette;
        [
            ("light", &mut palette.light),
            ("colour-blind", &mut palette.colour_blind),
            ("no-minimap", &mut self.no_minimap),
            ("pause-on-events", &mut self.pause_on_events),
            ("hints-seen", &mut self.hints_seen),
        ]
    }

    fn words(mut self) -> String {
        self.switches().into_iter().filter(|(_, on)| **on).flat_map(|(word, _)| [word, "\n"]).collect()
    }

    fn set_words(&mut self, words: &str) {
        for (word, on) in self.switches() {
            *on = words.split_whitespace().any(|kept| kept == word);
        }
    }

    /// For another world. Any colouring that no world starts in is the user's choice, and stays.
    pub(crate) fn suit(&mut self, settings: &Settings) {
        if matches!(self.style.colouring, Colouring::Natural | Colouring::Species) {
            self.style.colouring = Colouring::usual(settings);
        }
    }

    pub(crate) fn next_colouring(&mut self, backward: bool, settings: &Settings) {
        let all = Colouring::offered(settings);
        let now = all.iter().position(|&it| it == self.style.colouring).unwrap_or(0);
        self.style.colouring = all[(now + if backward { all.len() - 1 } else { 1 }) % all.len()];
    }

    /// Says whether the user asked for a screenshot.
    pub(crate) fn menu(&mut self, ui: &mut Ui) -> bool {
        let mut screenshot = false;
        lasting_menu(ui, "View", |ui| {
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
            ui.separator();
            screenshot = ui.add(Button::new("Save a screenshot").shortcut_text("P")).clicked();
            if screenshot {
                ui.close();
            }
        });
        screenshot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn preferences_survive_as_words_and_unknown_words_are_passed_over() {
        let mut look = Look { hints_seen: true, ..Look::default() };
        look.style.palette.colour_blind = true;
        let mut recalled = Look::default();
        recalled.set_words(&format!("sepia \0\n{}", look.words()));
        assert_eq!(recalled, look);
    }
}
