//! The worlds that the menu offers, and the choice of one.

use egui::{Align, Button, Key, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, vec2};
use tidepool_sim::{
    Settings,
    settings::{Loader, Presets},
};

use crate::{species, stage::Stage, theme};

struct Offer {
    name: &'static str,
    description: String,
    settings: Settings,
}

pub(super) struct Worlds {
    offers: Vec<Offer>,
    chosen: usize,
    /// It serves while none is typed.
    drawn: u64,
    typed: String,
}

impl Worlds {
    /// The preset of the `shown` settings is the first choice.
    pub(super) fn new(presets: Presets, shown: &Settings, drawn: u64) -> Self {
        let offer = |&(name, text): &(&'static str, &str)| {
            let settings = Loader::preset(presets, name).and_then(Loader::finish).ok()?.settings;
            Some(Offer { name, description: describe(text, &settings), settings })
        };
        let offers: Vec<Offer> = presets.iter().filter_map(offer).collect();
        let chosen = offers.iter().position(|offer| offer.settings == *shown).unwrap_or_default();
        Self { offers, chosen, drawn, typed: String::new() }
    }

    fn seed(&self) -> Result<u64, String> {
        if self.typed.trim().is_empty() { Ok(self.drawn) } else { seed_of(&self.typed) }
    }

    /// Says whether a world was asked for. The list scrolls if it is over `height`.
    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage, height: f32) -> bool {
        let mut start = false;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (at, offer) in self.offers.iter().enumerate() {
                let row = row(ui, offer, at == self.chosen);
                self.chosen = if row.clicked() { at } else { self.chosen };
                start |= row.double_clicked();
            }
        });
        ui.add_space(4.0);
        start |= self.seed_row(ui, stage);
        match (self.seed(), self.offers.get(self.chosen)) {
            (Ok(seed), Some(offer)) if start => {
                stage.requests.new_world(offer.settings.clone(), seed);
                return true;
            }
            (Err(fault), _) => drop(ui.colored_label(theme::of(ui).warning, fault)),
            _ => {}
        }
        false
    }

    fn seed_row(&mut self, ui: &mut Ui, stage: &Stage) -> bool {
        let row = |ui: &mut Ui| {
            ui.label("Seed").on_hover_text("The same seed and settings always give the same run");
            let width = (ui.available_width() - 170.0).clamp(60.0, 170.0);
            let field = TextEdit::singleline(&mut self.typed).hint_text(self.drawn.to_string());
            let field = ui.add(field.char_limit(24).desired_width(width));
            if ui.button("Random").on_hover_text("Draw another seed").clicked() {
                (self.drawn, self.typed) = (stage.host.draw_seed(), String::new());
            }
            let start = Button::new(RichText::new("Start").strong()).fill(theme::of(ui).chosen);
            let start = |ui: &mut Ui| ui.add_enabled(self.seed().is_ok(), start.min_size(vec2(76.0, 24.0)));
            ui.with_layout(Layout::right_to_left(Align::Center), start).inner.clicked()
                || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
        };
        ui.horizontal(row).inner
    }
}

fn row(ui: &mut Ui, offer: &Offer, chosen: bool) -> egui::Response {
    let tones = theme::of(ui);
    let contents = |ui: &mut Ui| {
        let lit = ui.response().hovered() || ui.response().has_focus();
        let fill = if chosen {
            tones.chosen
        } else if lit {
            tones.line
        } else {
            tones.panel
        };
        egui::Frame::new().fill(fill).corner_radius(4).inner_margin(vec2(8.0, 4.0)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(offer.name).color(tones.strong));
            let ink = if chosen { tones.text } else { tones.faint };
            ui.add(Label::new(RichText::new(&offer.description).size(12.5).color(ink)).wrap());
        });
    };
    ui.scope_builder(UiBuilder::new().id_salt(offer.name).sense(Sense::click()), contents).response
}

/// The comment that opens its file. JSON has none, so then its founders and size.
fn describe(text: &str, settings @ Settings { world, .. }: &Settings) -> String {
    if let Some(comment) = text.lines().next().and_then(|line| line.strip_prefix("//")) {
        return comment.trim().into();
    }
    let founders = settings.random_founders().filter(|&(_, count)| count > 0);
    let founders = Vec::from_iter(founders.map(|(it, count)| species::headcount(settings, it, count)));
    let life = if founders.is_empty() { "No life".into() } else { founders.join(" and ") };
    let pools = if world.pools.enabled { ", divided into pools" } else { "" };
    format!("{life} in a world of {} by {} cells{pools}.", world.width, world.height)
}

fn seed_of(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRESETS: Presets = &[
        ("pond", "// A quiet pond.\n// More about it.\n(world: (width: 50))"),
        ("lake", r#"{"world": {"width": 90, "height": 70}, "protozoa": {"founders": 1200}}"#),
    ];

    #[test]
    fn a_preset_is_described_by_its_first_comment_or_its_founders_and_the_shown_one_is_chosen() {
        let lake = Loader::preset(PRESETS, "lake").unwrap().settings();
        let worlds = Worlds::new(PRESETS, &lake, 1);
        let descriptions: Vec<&str> = worlds.offers.iter().map(|offer| offer.description.as_str()).collect();
        assert_eq!(descriptions, ["A quiet pond.", "1,200 Protozoa in a world of 90 by 70 cells."]);
        assert_eq!(worlds.chosen, 1);
    }

    #[test]
    fn a_seed_is_any_u64_and_nothing_else() {
        let seeds = ["0", " 7 ", "18446744073709551615", "18446744073709551616", "-1", "", "1.5"];
        assert_eq!(
            seeds.map(|text| seed_of(text).ok()),
            [Some(0), Some(7), Some(u64::MAX), None, None, None, None]
        );
    }
}
