//! What floats over the corners of the world: the choice of colouring, and the minimap.

use egui::{Align2, Area, Button, ComboBox, Context, Id, Rect, Ui, vec2};
use tidepool_art::Colouring;
use tidepool_sim::Simulation;

use super::Scene;
use crate::{camera::Camera, legend, look::Look, moment::Moment, theme, widgets::named};

const GAP: f32 = 8.0;

impl Scene {
    /// Gives the part of the canvas that the minimap leaves to its left.
    pub(crate) fn show_cards(
        &mut self,
        context: &Context,
        (world, moment): (&Simulation, Moment),
        look: &mut Look,
    ) -> Rect {
        let Some(canvas) = self.camera.map(|camera| camera.viewport) else { return Rect::NOTHING };
        let card = |name: &str, corner: Align2, contents: &mut dyn FnMut(&mut Ui)| {
            let area = Area::new(Id::new(name)).order(egui::Order::Background).pivot(corner);
            let area = area.fixed_pos(corner.pos_in_rect(&canvas.shrink(GAP)));
            area.show(context, |ui| theme::card(context).show(ui, contents)).response.rect
        };
        card("colouring", Align2::RIGHT_TOP, &mut |ui| show_colouring(ui, world, look));
        let is_close = self.camera.is_some_and(|it| it.scale > Camera::on_world(world, canvas).scale);
        // A narrow canvas has no room between the cards at its top.
        let corner = if canvas.width() < 520.0 { Align2::LEFT_BOTTOM } else { Align2::CENTER_TOP };
        if let Some(tour) = &self.tour {
            card("tour", corner, &mut |ui| _ = ui.add(egui::Label::new(tour.caption()).extend()));
        } else if self.shoal.is_some() && !self.fitted && is_close && !self.roaming {
            card("whole world", corner, &mut |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                if ui
                    .button("Show the whole world")
                    .on_hover_text("This view opened on the swimmers (F)")
                    .clicked()
                {
                    self.show_everything();
                    ui.request_repaint();
                }
            });
        }
        self.minimap.rect = None;
        if look.no_minimap || canvas.height() < 360.0 {
            return canvas;
        }
        let side = (canvas.width() * 0.11).clamp(104.0, 200.0).round();
        let taken = card("minimap", Align2::RIGHT_BOTTOM, &mut |ui| {
            self.show_minimap(ui, (world, moment), look, side)
        });
        canvas.with_max_x(taken.left())
    }

    fn show_minimap(&mut self, ui: &mut Ui, (world, moment): (&Simulation, Moment), look: &Look, side: f32) {
        let Some(camera) = &mut self.camera else { return };
        if let Some(place) = self.minimap.show(
            ui,
            (world, moment, look.style),
            (camera, self.selected_at.map(|it| it.0)),
            side,
        ) {
            // With the whole world in view, going there would change nothing.
            if !self.roaming && (self.fitted || self.shoal.is_none()) {
                camera.zoom(3.0, camera.viewport.center());
            }
            camera.look_at(place);
            (self.roaming, self.following, self.tour) = (true, false, None);
            ui.request_repaint();
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let width = (self.minimap.rect.map_or(side, |rect| rect.width()).max(104.0) - 8.0) / 3.0;
            for (label, help, factor) in
                [("−", "Zoom out", 1.0 / 1.6), ("Fit", "Fit the whole world (F)", 0.0), ("+", "Zoom in", 1.6)]
            {
                if named(ui.add_sized(vec2(width, 20.0), Button::new(label)), help).clicked() {
                    self.zoom_by(factor);
                }
            }
        });
    }

    /// By 0 to fit the whole world.
    fn zoom_by(&mut self, factor: f32) {
        match &mut self.camera {
            Some(camera) if factor > 0.0 => {
                camera.zoom(factor, camera.viewport.center());
                self.roaming = true;
            }
            _ => self.show_everything(),
        }
    }
}

fn show_colouring(ui: &mut Ui, world: &Simulation, look: &mut Look) {
    let chosen = &mut look.style.colouring;
    ui.set_width(156.0);
    ui.horizontal(|ui| {
        ui.weak("Colour by");
        let list =
            ComboBox::from_id_salt("colour by").width(90.0).height(400.0).selected_text(chosen.label());
        let list = list.show_ui(ui, |ui| {
            for colouring in Colouring::offered(world.settings()) {
                ui.selectable_value(chosen, colouring, colouring.label()).on_hover_text(colouring.help());
            }
        });
        list.response.on_hover_text(format!("{} (V)", chosen.help()));
    });
    if *chosen != Colouring::Natural {
        ui.small(chosen.help());
        legend::show_scale(ui, &chosen.scale(world, look.style.palette));
    }
}
