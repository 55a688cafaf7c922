//! One body drawn large, with what each part is.

use egui::{Color32, Pos2, ProgressBar, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use tidepool_art::{
    Palette, Rgba,
    creatures::{draw_plan, draw_portrait, frame, part_key},
};
use tidepool_sim::{
    Energy, OrganismId, Simulation,
    creatures::{BodyPlan, Creature, CreaturesSettings, Grip, LivePart, PART_WIDTH, Part, wfc::Spot},
};

use crate::{
    camera::Camera,
    sprites::{self, SpriteMesh},
    theme,
};

/// Frames a body in `rect`, showing at least `least` cells across.
fn camera_on(plan: &BodyPlan, least: f32, rect: Rect) -> Camera {
    let (centre, side) = frame(plan);
    Camera::framing(centre.into(), Vec2::splat(side.max(least) * 1.08), rect)
}

/// The square on screen of one cell of a body.
pub(super) fn square(camera: &Camera, spot: Spot) -> Rect {
    let centre = camera.to_screen([spot.x, spot.y].map(|parts| f32::from(parts) * PART_WIDTH));
    Rect::from_center_size(centre, Vec2::splat(PART_WIDTH * camera.scale))
}

pub(super) fn spot_under(camera: &Camera, point: Pos2) -> Spot {
    let place = (camera.to_world(point) / PART_WIDTH).round();
    Spot { x: place.x as i16, y: place.y as i16 }
}

/// A body at rest, filling `rect`.
pub(crate) fn paint_plan(ui: &Ui, plan: &BodyPlan, colour: Rgba, least: f32, rect: Rect) {
    let mut mesh = SpriteMesh::new(ui.ctx(), camera_on(plan, least, rect));
    draw_plan(plan, colour, &mut mesh);
    mesh.paint(ui.painter());
}

pub(super) fn show(
    ui: &mut Ui,
    (id, creature): (OrganismId, &Creature),
    world: &Simulation,
    palette: Palette,
) {
    let width = ui.available_width();
    let (response, painter) = ui.allocate_painter(
        vec2(width, (ui.viewport_rect().height() / 5.0).clamp(100.0, 210.0)),
        Sense::hover(),
    );
    painter.rect_filled(response.rect, 4.0, theme::of(ui).well);
    let camera = camera_on(creature.plan, 2.5, response.rect);
    let mut mesh = SpriteMesh::new(ui.ctx(), camera);
    draw_portrait(creature, world.cycle(), palette, &mut mesh);
    mesh.paint(&painter);

    let spot = response.hover_pos().map(|point| spot_under(&camera, point));
    if let Some(part) = creature.parts().find(|part| Some(part.planned.spot) == spot) {
        painter.rect_stroke(
            square(&camera, part.planned.spot),
            2.0,
            Stroke::new(1.5, theme::of(ui).strong),
            StrokeKind::Middle,
        );
        response.on_hover_ui_at_pointer(|ui| {
            ui.strong(part.planned.part.label());
            if let Some(profile) = world.profile(id) {
                let own = world.settings().of_species(profile.identity.species);
                ui.label(describe(part, creature.sprinting, &own.creatures));
            }
        });
    }
}

/// Every field of a part.
fn describe(live: LivePart, sprinting: bool, settings: &CreaturesSettings) -> String {
    let (planned, part) = (live.planned, live.planned.part);
    let (weight, energy_use) = settings.weight_and_use(part);
    let open: Vec<&str> = planned.faces().open().map(|face| face.name()).collect();
    let mut lines = vec![
        part.effect().to_owned(),
        format!("At ({}, {}), facing {}", planned.spot.x, planned.spot.y, planned.facing.name()),
        format!("Open to the {}", open.join(", ")),
        format!("Weight {weight:.1}, energy use {energy_use:.1}"),
    ];
    if part.is_a(Part::Leg) {
        let sprint = if part == Part::PowerLeg && sprinting { ", sprinting" } else { "" };
        lines.push(format!("Speed {:.1}{sprint}", settings.effects.leg_speed));
    }
    lines.extend(live.grip.map(|grip| match grip {
        Grip::Food(food) => format!("Closed on {:.1} of food", food.units()),
        Grip::Creature(target) => format!("Closed on Creature {}", target.creature),
        _ => "Open, holding nothing".into(),
    }));
    lines.join("\n")
}

pub(super) fn show_reserves(ui: &mut Ui, creature: &Creature) {
    let mut bar = |label: &str, held: Energy, most: Energy, fill: Color32| {
        let bar =
            ProgressBar::new((held.units() / most.units()) as f32).desired_height(18.0).corner_radius(3.0);
        ui.add(bar.fill(theme::of(ui).tinted(fill, 0.45)).text(format!(
            "{label} {:.1} of {:.1}",
            held.units(),
            most.units()
        )));
    };
    bar("Stored food", creature.hunger, creature.stats.storage, Color32::from_rgb(230, 170, 50));
    bar("Energy", creature.energy, creature.stats.max_energy, Color32::from_rgb(70, 190, 110));
}

/// How many there are of each part that the body has.
pub(super) fn show_counts(ui: &mut Ui, plan: &BodyPlan, colour: Rgba) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for part in Part::ALL.into_iter().filter(|&part| part != Part::Core && plan.count(part) > 0) {
            if ui.available_size_before_wrap().x < 36.0 {
                ui.end_row();
            }
            let key = part_key(part, colour);
            sprites::icon(ui, key.sprite, key.colour, 16.0);
            ui.label(format!("{} ", plan.count(part))).on_hover_text(format!(
                "{}. {}",
                key.label,
                part.effect()
            ));
        }
    });
}

#[cfg(test)]
mod tests {
    use egui::pos2;
    use tidepool_sim::creatures::Genome;

    use super::*;

    #[test]
    fn every_part_is_in_the_frame_and_found_under_the_pointer() {
        let (settings, rect) =
            (CreaturesSettings::default(), Rect::from_min_size(pos2(30.0, 50.0), vec2(260.0, 200.0)));
        for seed in 0..20 {
            let plan = Genome::specimen(&settings, seed).grow(&settings);
            let camera = camera_on(&plan, 2.5, rect);
            for part in plan.parts() {
                let square = square(&camera, part.spot);
                assert!(rect.contains_rect(square));
                assert_eq!(spot_under(&camera, square.lerp_inside(vec2(0.1, 0.9))), part.spot);
            }
        }
    }
}
