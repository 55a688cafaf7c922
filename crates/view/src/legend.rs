//! What the picture means, and how to work the window.

use egui::{Mesh, Rect, Sense, Sides, Ui, vec2};
use tidepool_sim::Simulation;

use crate::{inspector::show_fact, keys::CONTROLS, sprites, theme};

pub(crate) fn show(ui: &mut Ui, world: &Simulation) {
    ui.heading("Click an organism");
    ui.weak("See its genes, and the decision tree that it lives by. Double-click to go close.");

    theme::title(ui, "Legend");
    for key in tidepool_art::legend(world) {
        ui.horizontal(|ui| {
            sprites::icon(ui, key.sprite, key.colour, 16.0);
            ui.add(egui::Label::new(key.label).wrap());
        });
    }
    if world.ph().windows(2).any(|pair| pair[0] != pair[1]) {
        show_ph_scale(ui, world);
    }

    theme::title(ui, "Controls");
    CONTROLS.iter().for_each(|(keys, effect)| show_fact(ui, keys, effect, ""));
}

fn show_ph_scale(ui: &mut Ui, world: &Simulation) {
    const STEPS: u8 = 64;
    ui.add_space(4.0);
    let bar = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover()).0;
    let mut mesh = Mesh::default();
    for step in 0..STEPS {
        let [from, to] = [step, step + 1].map(|step| f32::from(step) / f32::from(STEPS));
        let slice = Rect::from_min_max(bar.lerp_inside(vec2(from, 0.0)), bar.lerp_inside(vec2(to, 1.0)));
        mesh.add_colored_rect(slice, theme::colour(tidepool_art::ph_colour((from + to) / 2.0)));
    }
    ui.painter().add(mesh);
    let range = &world.settings().ph;
    Sides::new().show(
        ui,
        |ui| ui.small(format!("acid, pH {}", range.min)),
        |ui| ui.small(format!("alkaline, pH {}", range.max)),
    );
}
