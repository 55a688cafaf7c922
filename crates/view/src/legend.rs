//! What the picture means.

use egui::{CollapsingHeader, Label, Mesh, Rect, Sense, Sides, Ui, Vec2, vec2};
use tidepool_art::{Feature, Key, Palette, Rgba, Scale};
use tidepool_sim::Simulation;

use crate::{
    moment::{Memo, Moment},
    sprites, theme,
};

/// In seconds.
const REFRESH: f64 = 2.0;
/// More would hide the world.
const MOST_SWATCHES: usize = 8;

#[derive(Default)]
pub(crate) struct Legend {
    /// Finding out what a world holds means searching all of it.
    made: Memo<Vec<(Feature, Vec<Key>)>, Palette>,
}

impl Legend {
    pub(crate) fn show(&mut self, ui: &mut Ui, world: &Simulation, moment: Moment, palette: Palette) {
        let layers = self.made.get(ui, (moment, palette), REFRESH, || tidepool_art::legend(world, palette));
        theme::title(ui, "The water");
        let range = &world.settings().ph;
        let shades = (0..=32_u8).map(|step| palette.ph(f32::from(step) / 32.0)).collect();
        show_scale(
            ui,
            &Scale::Ramp(shades, [format!("acid, pH {}", range.min), format!("alkaline, pH {}", range.max)]),
        );
        let is_alive = |feature: &Feature| matches!(feature, Feature::Life(_));
        let ground = layers.iter().rev().filter(|(feature, _)| !is_alive(feature));
        ground.flat_map(|(_, keys)| keys).for_each(|key| show_key(ui, key));
        theme::title(ui, "From close by");
        for (feature, keys) in layers.iter().filter(|(feature, _)| is_alive(feature)) {
            let header = CollapsingHeader::new(format!("How to read {}", feature.label()));
            header
                .default_open(layers.iter().filter(|(feature, _)| is_alive(feature)).count() == 1)
                .show_unindented(ui, |ui| {
                    keys.iter().for_each(|key| show_key(ui, key));
                });
        }
    }
}

fn show_key(ui: &mut Ui, key: &Key) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal(|ui| {
        sprites::icon(ui, key.sprite, key.colour, 16.0);
        ui.add(Label::new(key.label).wrap());
    });
}

pub(crate) fn show_scale(ui: &mut Ui, scale: &Scale) {
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (12.0, 2.0);
        match scale {
            Scale::Plain => {}
            Scale::Ramp(colours, [low, high]) => {
                let bar = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover()).0;
                ui.painter().add(gradient(bar, colours));
                Sides::new().show(ui, |ui| ui.small(low), |ui| ui.small(high));
            }
            Scale::Swatches(swatches) => {
                for (colour, label) in swatches.iter().take(MOST_SWATCHES) {
                    ui.horizontal(|ui| {
                        let spot = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover()).0;
                        ui.painter().rect_filled(spot, 3.0, theme::colour(*colour));
                        ui.add(Label::new(egui::RichText::new(label).small()).truncate());
                    });
                }
                if swatches.len() > MOST_SWATCHES {
                    ui.small(format!("and {} more, in the inspector", swatches.len() - MOST_SWATCHES));
                }
            }
        }
    });
}

fn gradient(bar: Rect, colours: &[Rgba]) -> Mesh {
    let mut mesh = Mesh::default();
    for (at, &colour) in (0_u32..).zip(colours) {
        let share = at as f32 / (colours.len() - 1) as f32;
        [0.0, 1.0]
            .into_iter()
            .for_each(|down| mesh.colored_vertex(bar.lerp_inside(vec2(share, down)), theme::colour(colour)));
        if at > 0 {
            mesh.add_triangle(2 * at - 2, 2 * at - 1, 2 * at);
            mesh.add_triangle(2 * at - 1, 2 * at, 2 * at + 1);
        }
    }
    mesh
}
