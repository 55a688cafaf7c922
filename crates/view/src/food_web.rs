//! The food web: who feeds on what, from the ledger, and what each species dies of.

mod diagram;
mod model;

use egui::{Color32, Context, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use tidepool_art::{Palette, short};
use tidepool_replay::Player;
use tidepool_sim::Settings;

use crate::{rerun, theme};
use model::{Lately, Web};

#[derive(Default)]
pub(crate) struct FoodWeb {
    pub(crate) open: bool,
    whole_run: bool,
    lately: Lately,
}

impl FoodWeb {
    pub(crate) fn forget_the_past(&mut self) {
        self.lately = Lately::default();
    }

    pub(crate) fn show(&mut self, context: &Context, player: &mut Player, moving: bool, palette: Palette) {
        let room = context.viewport_rect();
        let window =
            crate::widgets::floating(context, ("Food web", egui::Id::new("Food web")), &mut self.open)
                .resizable(false);
        window.default_pos(room.center_top() + vec2(-270.0, 44.0)).show(context, |ui| {
            ui.set_width(430_f32.min(room.width() - 40.0));
            let ready = self.whole_run || self.lately.keep_up(player, rerun::budget(ui, moving));
            if !ready {
                ui.request_repaint();
            }
            let world = player.world();
            // A moving world may make do with a stretch that begins a little early.
            let web = match self.whole_run {
                true => Some(Web::of_the_whole_run(world)),
                false => self.lately.web(world).filter(|_| ready || moving),
            };
            ui.horizontal_wrapped(|ui| {
                ui.selectable_value(&mut self.whole_run, false, "Lately");
                ui.selectable_value(&mut self.whole_run, true, "Whole run");
                ui.weak(web.as_ref().map_or("Working it out…".into(), |web| {
                    let [from, to] = [web.since, world.cycle()].map(|cycle| theme::count(cycle.0));
                    format!("Energy a cycle, from cycle {from} to {to}")
                }));
            });
            let Some(web) = web else { return };
            let height = (room.height() - 230.0).max(150.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                diagram::show(ui, &web, world.settings(), palette);
                deaths(ui, &web, world.settings(), palette);
            });
        });
    }
}

fn deaths(ui: &mut Ui, web: &Web, settings: &Settings, palette: Palette) {
    theme::title(ui, "Deaths by cause");
    if web.deaths.is_empty() {
        ui.weak("Nobody has died.");
    }
    let ink = |cause| theme::colour(palette.distinct(cause as usize));
    for species in settings.species.all() {
        let own = || web.deaths.iter().filter(move |(its, ..)| *its == species);
        let total: u64 = own().map(|&(.., count)| count).sum();
        if total == 0 {
            continue;
        }
        let share = |count: u64| count as f32 / total as f32;
        ui.horizontal(|ui| {
            let name = ui.allocate_space(vec2(112.0, 14.0)).1;
            let text = format!("{} {}", short(total as f64), settings.species.label(species));
            let text = diagram::one_line(ui, &text, egui::TextStyle::Body.resolve(ui.style()), name.width());
            let corner = egui::Align2::LEFT_CENTER.anchor_size(name.left_center(), text.size()).min;
            ui.painter().galley(corner, text, theme::of(ui).text);
            bar(
                ui,
                own().map(|&(_, cause, count)| {
                    (share(count), ink(cause), format!("{}: {}", cause.label(), theme::count(count)))
                }),
            );
        });
    }
    let mut causes: Vec<_> = web.deaths.iter().map(|&(_, cause, _)| cause).collect();
    causes.sort_unstable();
    causes.dedup();
    ui.horizontal_wrapped(|ui| {
        for cause in causes {
            let key = RichText::new(format!(" {} ", cause.label())).small().color(Color32::BLACK);
            ui.add(egui::Label::new(key.background_color(ink(cause))).extend());
        }
    });
}

/// Shares side by side, each with its colour and what hovering says.
fn bar(ui: &mut Ui, parts: impl Iterator<Item = (f32, Color32, String)>) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let mut left = whole.left();
    for (share, colour, text) in parts {
        let part = Rect::from_x_y_ranges(left..=left + share * whole.width(), whole.y_range());
        left = part.right();
        ui.painter().rect_filled(part, 0, colour);
        if part.width() > 30.0 {
            let (percent, font) = (format!("{:.0}%", share * 100.0), egui::FontId::proportional(11.0));
            ui.painter().text(part.center(), egui::Align2::CENTER_CENTER, percent, font, Color32::BLACK);
        }
        if response.hover_pos().is_some_and(|pointer| part.contains(pointer)) {
            response.clone().on_hover_text_at_pointer(text);
        }
    }
}
