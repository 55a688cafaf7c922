//! The gallery of worlds, and the choice of one.

use egui::{
    Align, Button, DragValue, Image, Key, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui,
    UiBuilder, WidgetInfo, WidgetType, vec2,
};
use tidepool_sim::{
    Settings,
    config::{Loader, Presets},
};

use super::thumbnail::{PIXELS, Thumbnail};
use crate::{species, stage::Stage, theme, widgets};

/// In seconds, between two cycles of a thumbnail.
const CYCLE: f64 = 0.04;

struct Offer {
    name: &'static str,
    description: String,
    settings: Settings,
    thumbnail: Option<Thumbnail>,
    /// When that was last drawn.
    drawn_at: Option<f64>,
}

pub(super) struct Worlds {
    offers: Vec<Offer>,
    chosen: usize,
    /// It serves while none is typed.
    drawn: u64,
    typed: String,
    scale: f64,
    /// Why the chosen world could not be had at that scale.
    fault: Option<String>,
    /// The chosen one has been scrolled into view.
    has_settled: bool,
}

impl Worlds {
    /// The preset of the `shown` settings is the first choice.
    pub(super) fn new(presets: Presets, shown: &Settings, drawn: u64) -> Self {
        let offer = |&(name, text): &(&'static str, &str)| {
            let settings = Loader::preset(presets, name).and_then(Loader::finish).ok()?.settings;
            Some(Offer {
                name,
                description: describe(text, &settings),
                settings,
                thumbnail: None,
                drawn_at: None,
            })
        };
        let offers: Vec<Offer> = presets.iter().filter_map(offer).collect();
        let chosen = offers.iter().position(|offer| offer.settings == *shown).unwrap_or_default();
        Self { offers, chosen, drawn, typed: String::new(), scale: 1.0, fault: None, has_settled: false }
    }

    fn seed(&self) -> Result<u64, String> {
        if self.typed.trim().is_empty() { Ok(self.drawn) } else { seed_of(&self.typed) }
    }

    /// Says whether a world was asked for. The list scrolls if it is over `height`.
    pub(super) fn show(&mut self, ui: &mut Ui, stage: &mut Stage, height: f32) -> bool {
        let (mut start, mut in_view) = (false, Vec::new());
        let gallery = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        gallery.scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible).show(ui, |ui| {
            let columns = ((ui.available_width() / 200.0) as usize).max(2);
            for (row, offers) in self.offers.chunks(columns).enumerate() {
                ui.columns(columns, |uis| {
                    for ((at, offer), ui) in (row * columns..).zip(offers).zip(uis) {
                        let card = card(ui, offer, at == self.chosen);
                        in_view.extend(ui.is_rect_visible(card.rect).then_some(at));
                        if at == self.chosen
                            && !ui.is_sizing_pass()
                            && !std::mem::replace(&mut self.has_settled, true)
                            && row > 0
                        {
                            card.scroll_to_me(Some(Align::Center));
                        }
                        self.chosen = if card.clicked() { at } else { self.chosen };
                        start |= widgets::double_clicked(&card);
                    }
                });
            }
        });
        self.bring_to_life(ui, in_view, stage);
        let Some(offer) = self.offers.get(self.chosen) else { return false };
        ui.allocate_ui(vec2(ui.available_width(), 36.0), |ui| {
            ui.set_min_height(36.0);
            ui.add(Label::new(&offer.description).wrap());
        });
        start |= self.seed_row(ui, stage);
        if let (Ok(seed), true) = (self.seed(), start) {
            match self.offers[self.chosen].settings.clone().scaled(self.scale) {
                Ok(settings) => stage.requests.new_world(settings, seed),
                Err(fault) => self.fault = Some(fault.to_string()),
            }
            return stage.requests.successor.is_some();
        }
        self.seed()
            .err()
            .or(self.fault.clone())
            .into_iter()
            .for_each(|fault| _ = ui.colored_label(theme::of(ui).warning, fault));
        false
    }

    /// Those that have waited longest go first. They move only while the game does, so a paused window can rest.
    fn bring_to_life(&mut self, ui: &Ui, mut in_view: Vec<usize>, stage: &Stage) {
        let (start, now) = (web_time::Instant::now(), ui.input(|input| input.time));
        in_view.retain(|&at| {
            self.offers[at].drawn_at.is_none_or(|then| stage.playback.is_playing() && now - then >= CYCLE)
        });
        in_view.sort_by(|&a, &b| {
            self.offers[a].drawn_at.unwrap_or(-1.0).total_cmp(&self.offers[b].drawn_at.unwrap_or(-1.0))
        });
        for at in in_view
            .into_iter()
            .take_while(|_| start.elapsed() < crate::rerun::budget(ui, stage.moment.moving))
        {
            let offer = &mut self.offers[at];
            offer.thumbnail =
                offer.thumbnail.take().filter(|it| !it.is_over()).or_else(|| Thumbnail::of(&offer.settings));
            offer.thumbnail.iter_mut().for_each(|it| it.step(ui, stage.look.style.palette));
            offer.drawn_at = Some(now);
            ui.request_repaint();
        }
    }

    fn seed_row(&mut self, ui: &mut Ui, stage: &Stage) -> bool {
        let row = |ui: &mut Ui| {
            let name = ui.label("Seed").on_hover_text("The same seed and settings always give the same run");
            let width = (ui.available_width() - 240.0).clamp(46.0, 170.0);
            let field = TextEdit::singleline(&mut self.typed).hint_text(self.drawn.to_string());
            let field = ui.add(field.char_limit(24).desired_width(width)).labelled_by(name.id);
            if ui.button("Random").on_hover_text("Draw another seed").clicked() {
                (self.drawn, self.typed) = (stage.host.draw_seed(), String::new());
            }
            let scale =
                DragValue::new(&mut self.scale).range(0.05..=10.0).speed(0.02).max_decimals(2).prefix("×");
            widgets::named(ui.add(scale), "Scale: the area, the founders and the food together");
            let start = Button::new(RichText::new("Start").strong()).fill(theme::of(ui).chosen);
            let start = |ui: &mut Ui| ui.add_enabled(self.seed().is_ok(), start.min_size(vec2(64.0, 24.0)));
            ui.with_layout(Layout::right_to_left(Align::Center), start).inner.clicked()
                || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)))
        };
        ui.horizontal(row).inner
    }
}

fn card(ui: &mut Ui, offer: &Offer, chosen: bool) -> egui::Response {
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
        egui::Frame::new().fill(fill).corner_radius(6).inner_margin(4).show(ui, |ui| {
            let size = vec2(1.0, PIXELS[1] as f32 / PIXELS[0] as f32) * ui.available_width();
            let picture = ui.allocate_space(size).1;
            match offer.thumbnail.as_ref().and_then(Thumbnail::texture) {
                Some(texture) => Image::new((texture, size)).corner_radius(4).paint_at(ui, picture),
                None => _ = ui.painter().rect_filled(picture, 4, tones.well),
            }
            ui.add(Label::new(RichText::new(offer.name).color(tones.strong)).truncate());
        });
    };
    let card =
        ui.scope_builder(UiBuilder::new().id_salt(offer.name).sense(Sense::click()), contents).response;
    card.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, chosen, offer.name));
    card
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
