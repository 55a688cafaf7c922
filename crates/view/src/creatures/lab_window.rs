//! The body lab: a collapse played step by step, beside the weights that drive it.

use egui::{
    Align2, Button, Color32, FontId, Label, Painter, Rect, Sense, Slider, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use tidepool_art::{
    Rgba,
    creatures::{Figure, part_key},
};
use tidepool_sim::creatures::{
    PART_WIDTH, Part, Stage,
    wfc::{Spot, Step, Wave},
};

use super::{
    lab::{Lab, prospects},
    lab_panes::{WEIGHTS_WIDTH, column, show_stats, show_weights},
    portrait::{spot_under, square},
};
use crate::widgets::named;
use crate::{
    camera::Camera,
    sprites::{self, SpriteMesh},
    theme,
};

const DISH: f32 = 360.0;
const OPTIONS_WIDTH: f32 = 190.0;
/// The entropy of sixteen equal options, the most that a cell beside one face can have.
const MOST_BITS: f32 = 4.0;

pub(super) const WIDTH: f32 = DISH + OPTIONS_WIDTH + WEIGHTS_WIDTH + 52.0;

/// `swim` shows the whole body in motion.
pub(super) fn show(ui: &mut Ui, lab: &mut Lab, colour: Rgba, swim: &mut dyn FnMut(&mut Ui)) {
    lab.advance(ui.input(|input| input.stable_dt.min(0.25)));
    let drawn = (lab.progress(), lab.genome().clone());
    // Where the three columns do not fit side by side, each goes below the last.
    let (is_wide, room) = (ui.viewport_rect().width() >= WIDTH + 30.0, ui.available_width());
    let layout = if is_wide { egui::Layout::left_to_right } else { egui::Layout::top_down };
    ui.with_layout(layout(egui::Align::Min), |ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        let hovered = column(ui, if is_wide { DISH } else { DISH.min(room) }, |ui| {
            let hovered = show_dish(ui, lab, colour);
            show_transport(ui, lab);
            ui.add(Label::new(last_step(lab.shown().steps.last())).truncate());
            hovered
        });
        column(ui, OPTIONS_WIDTH, |ui| match lab.wave(hovered) {
            Some(wave) => show_options(ui, wave, lab.shown().upcoming == Some(wave.spot()), colour),
            None => {
                show_result(ui, lab, colour);
                swim(ui);
            }
        });
        column(ui, WEIGHTS_WIDTH, |ui| show_weights(ui, lab, colour));
    });
    if lab.is_playing() || (drawn.0, &drawn.1) != (lab.progress(), lab.genome()) {
        ui.request_repaint();
    }
}

/// Draws the body so far and the cells around it, and says which is under the pointer.
fn show_dish(ui: &mut Ui, lab: &Lab, colour: Rgba) -> Option<Spot> {
    let (response, painter) =
        ui.allocate_painter(Vec2::splat(DISH.min(ui.available_width())), Sense::hover());
    painter.rect_filled(response.rect, 4.0, theme::of(ui).well);
    let (centre, side) = Figure::at_rest(&lab.whole().plan).frame();
    let camera = Camera::framing(centre.into(), Vec2::splat(side.max(2.0) + 2.0 * PART_WIDTH), response.rect);
    let hovered = response.hover_pos().map(|point| spot_under(&camera, point));
    paint_cells(&painter, &camera, lab.shown(), hovered);
    let mut mesh = SpriteMesh::new(ui.ctx(), camera);
    Figure::at_rest(&lab.shown().plan).draw(colour, &mut mesh);
    mesh.paint(&painter);
    hovered
}

fn paint_cells(painter: &Painter, camera: &Camera, stage: &Stage, hovered: Option<Spot>) {
    let cell = |spot| square(camera, spot).shrink(camera.scale * PART_WIDTH * 0.1);
    for void in stage.steps.iter().filter(|step| step.chosen.is_none()) {
        painter.rect_stroke(
            cell(void.wave.spot()).shrink(2.0),
            2.0,
            Stroke::new(1.0, Color32::from_gray(60)),
            StrokeKind::Inside,
        );
    }
    for wave in &stage.frontier {
        let (rect, bits) = (cell(wave.spot()), wave.entropy() as f32);
        let fill = Color32::from_rgb(26, 128, 138)
            .lerp_to_gamma(Color32::from_rgb(36, 38, 70), (bits / MOST_BITS).min(1.0));
        painter.rect_filled(rect, 3.0, fill);
        if rect.width() >= 14.0 {
            let font = FontId::proportional((rect.width() * 0.36).clamp(8.5, 15.0));
            let text = if rect.width() >= 28.0 { format!("{bits:.2}") } else { format!("{bits:.1}") };
            painter.text(rect.center(), Align2::CENTER_CENTER, text, font, Color32::WHITE);
        }
        for (spot, colour) in
            [(hovered, theme::of(painter.ctx()).strong), (stage.upcoming, theme::of(painter.ctx()).warning)]
        {
            if spot == Some(wave.spot()) {
                painter.rect_stroke(rect, 3.0, Stroke::new(2.0, colour), StrokeKind::Middle);
            }
        }
    }
}

fn show_transport(ui: &mut Ui, lab: &mut Lab) {
    let (shown, steps) = lab.progress();
    let mut step = shown;
    ui.horizontal(|ui| {
        if ui
            .add_sized(
                [62.0, 20.0],
                Button::new(if lab.is_playing() {
                    "Pause"
                } else if shown == steps {
                    "Regrow"
                } else {
                    "Play"
                }),
            )
            .clicked()
        {
            lab.toggle();
        }
        step -= usize::from(named(ui.add_enabled(shown > 0, Button::new("◀")), "One step back").clicked());
        step += usize::from(named(ui.add_enabled(shown < steps, Button::new("▶")), "One step on").clicked());
        ui.spacing_mut().slider_width = (ui.available_width() - 90.0).clamp(40.0, 150.0);
        named(ui.add(Slider::new(&mut step, 0..=steps).show_value(false)), "Steps of growth");
        ui.weak(format!("{shown} of {steps}"));
    });
    if step != shown {
        lab.go_to(step);
    }
}

fn last_step(step: Option<&Step>) -> String {
    let Some(Step { wave, chosen, .. }) = step else {
        return "The core is placed. Numbers are entropy, in bits.".into();
    };
    let part = chosen.map(|piece| Part::ALL[piece.part]);
    let chance = prospects(wave).iter().find(|it| it.part == part).map_or(0.0, |it| it.chance);
    let (Spot { x, y }, name) = (wave.spot(), part.map_or("Void", Part::label).to_lowercase());
    format!("Cell ({x}, {y}) drew {name}, at a chance of {:.0}%.", chance * 100.0)
}

fn show_options(ui: &mut Ui, wave: &Wave, is_next: bool, colour: Rgba) {
    let Spot { x, y } = wave.spot();
    ui.colored_label(
        if is_next { theme::of(ui).warning } else { theme::of(ui).strong },
        format!("Cell ({x}, {y}){}", if is_next { " is next" } else { "" }),
    );
    let options = wave.options().count();
    ui.label(format!("{options} option{}, {:.2} bits", if options == 1 { "" } else { "s" }, wave.entropy()));
    for prospect in prospects(wave) {
        let row = ui.horizontal(|ui| {
            match prospect.part.map(|part| part_key(part, colour)) {
                Some(key) => sprites::icon(ui, key.sprite, key.colour, 18.0),
                None => drop(ui.allocate_space(Vec2::splat(18.0))),
            }
            let bar = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover()).0;
            let filled = Rect::from_min_size(bar.min, bar.size() * vec2(prospect.chance as f32, 1.0));
            let (painter, font) = (ui.painter(), FontId::proportional(12.5));
            painter.rect_filled(bar, 2.0, theme::of(ui).well);
            painter.rect_filled(filled, 2.0, ui.visuals().selection.bg_fill);
            let name = prospect.part.map_or("Void", Part::label);
            painter.text(
                bar.left_center() + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                font.clone(),
                theme::of(ui).text,
            );
            painter.text(
                bar.right_center() - vec2(4.0, 0.0),
                Align2::RIGHT_CENTER,
                format!("{:.1}%", prospect.chance * 100.0),
                font,
                theme::of(ui).text,
            );
        });
        let facings: Vec<String> = prospect
            .facings
            .iter()
            .map(|(face, chance)| format!("Facing {}: {:.1}%", face.name(), chance * 100.0))
            .collect();
        if !facings.is_empty() {
            row.response.on_hover_text(facings.join("\n"));
        }
    }
    ui.add_space(4.0);
    ui.weak("The cell of lowest entropy is decided next. Point at any cell to see its options.");
}

fn show_result(ui: &mut Ui, lab: &Lab, colour: Rgba) {
    ui.colored_label(theme::of(ui).accent, "No entropy is left");
    show_stats(ui, lab, colour);
}
