//! The bar at the top: which world this is, and who lives in it.

use egui::{Align, Layout, RichText, TextStyle, Ui};
use tidepool_art::Palette;
use tidepool_sim::Simulation;

use crate::{panels, species, sprites, theme};

pub(crate) fn name(ui: &mut Ui) {
    if ui.available_width() > 1_100.0 || (240.0..480.0).contains(&ui.available_width()) {
        ui.label(RichText::new("Tidepool").heading().color(theme::of(ui).accent));
    }
}

pub(crate) fn right_to_left(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), contents);
}

/// In a narrow window they fold into one menu.
pub(crate) fn buttons(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    if panels::is_narrow(ui) {
        ui.menu_button("More", buttons);
    } else {
        buttons(ui);
    }
}

/// As much as fits in what the buttons have left.
pub(crate) fn census(ui: &mut Ui, world: &Simulation, palette: Palette) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let living = species::living(world);
        let named = |&(species, count): &_| species::headcount(world.settings(), species, count);
        let roomy = living.iter().map(|it| width_of(ui, &named(it)) + 32.0).sum::<f32>() < ui.available_width();
        for it @ &(species, count) in &living {
            let text = if roomy { named(it) } else { tidepool_art::short(count as f64) };
            if width_of(ui, &text) + 20.0 > ui.available_width() {
                break;
            }
            ui.add_space(if roomy { 6.0 } else { 0.0 });
            let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
            sprites::emblem(ui, species, palette, 18.0);
            ui.spacing_mut().item_spacing.x = gap;
            ui.strong(text).on_hover_text(named(it));
        }
        if living.is_empty() {
            ui.colored_label(theme::of(ui).warning, "Nothing is alive");
        }
        ui.add_space(6.0);
        let season = world.settings().seasons.name(world.cycle());
        if let Some(season) = season.filter(|season| width_of(ui, season) < ui.available_width()) {
            ui.label(season).on_hover_text("The season. It sways the growth of Stuff, and the pH.");
        }
        let seed = format!("seed {}", world.seed());
        if width_of(ui, &seed) < ui.available_width() {
            let (born, died) = (theme::count(world.totals().births), theme::count(world.totals().deaths));
            ui.weak(seed).on_hover_text(format!(
                "The same seed and settings always give the same run. So far {born} were born and {died} died."
            ));
        }
    });
}

/// Every species by name, on as many lines as that takes.
pub(crate) fn named_census(ui: &mut Ui, world: &Simulation, palette: Palette) {
    const MOST: usize = 8;
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (egui::vec2(5.0, 0.0), 14.0);
        for (species, count) in species::living(world).into_iter().take(MOST) {
            let text = RichText::new(species::headcount(world.settings(), species, count)).size(11.5);
            ui.add(egui::Label::new(text.color(theme::colour(palette.species(species)))).extend());
        }
    });
}

/// With the space after it.
pub(crate) fn width_of(ui: &Ui, text: &str) -> f32 {
    let font = TextStyle::Body.resolve(ui.style());
    ui.painter().layout_no_wrap(text.into(), font, theme::of(ui).text).size().x + ui.spacing().item_spacing.x
}
