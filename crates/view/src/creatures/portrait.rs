//! One body drawn large, with what each part is.

use egui::{Color32, Pos2, ProgressBar, Rect, Response, Sense, Stroke, Ui, Vec2, vec2};
use tidepool_art::{
    Palette, Rgba,
    creatures::{Figure, part_key},
};
use tidepool_sim::{
    Arena, Energy, Internal, Simulation,
    creatures::{BodyPlan, Creature, CreaturesSettings, Grip, LivePart, PART_WIDTH, Part, wfc::Spot},
};

use crate::{
    camera::Camera,
    sprites::{self, SpriteMesh},
    tank::Tank,
    theme,
};

/// Frames a body in `rect`, showing at least `least` cells across.
fn camera_on(plan: &BodyPlan, least: f32, rect: Rect) -> Camera {
    let (centre, side) = Figure::at_rest(plan).frame();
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
    Figure::at_rest(plan).draw(colour, &mut mesh);
    mesh.paint(ui.painter());
}

/// A body that bends is shown swimming, and any other as it is now.
pub(super) fn show(
    ui: &mut Ui,
    creature: &Creature,
    (world, tank): (&Simulation, &mut Tank),
    palette: Palette,
) {
    let (species, height) =
        (creature.identity.species, (ui.viewport_rect().height() / 4.6).clamp(100.0, 230.0));
    let genome = world.genome(creature.identity.id);
    let swimming =
        genome.and_then(|genome| tank.show(ui, (&genome, species, world.settings()), palette, height));
    let copy = swimming.and_then(|it| Some((it.swim.arena().world().creature(Arena::ID)?, it)));
    let (response, camera, figure) = match copy {
        Some((copy, it)) => (it.response, it.camera, Figure::of(&copy, world.cycle(), it.progress)),
        None => {
            let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
            painter.rect_filled(response.rect, 4.0, theme::of(ui).well);
            let camera = camera_on(creature.plan, 2.5, response.rect);
            let (figure, mut mesh) =
                (Figure::of(creature, world.cycle(), 1.0).upright(), SpriteMesh::new(ui.ctx(), camera));
            figure.draw_portrait(creature, world.cycle(), palette, &mut mesh);
            mesh.paint(&painter);
            (response, camera, figure)
        }
    };
    if let Some(part) = point_out(ui, &response, &camera, &figure).and_then(|at| creature.parts().nth(at)) {
        response.on_hover_ui_at_pointer(|ui| {
            ui.strong(part.planned.part.label());
            ui.label(describe(part, creature.sprinting, &world.settings().of_species(species).creatures));
        });
    }
}

/// Rings the part that is under the pointer, and gives its place in the plan.
fn point_out(ui: &Ui, response: &Response, camera: &Camera, figure: &Figure) -> Option<usize> {
    let point = response.hover_pos()?;
    let ways = figure.places().map(|place| camera.between(camera.to_world(point), place)).enumerate();
    let (at, way) = ways
        .min_by(|a, b| a.1.length().total_cmp(&b.1.length()))
        .filter(|it| it.1.length() < 0.75 * PART_WIDTH)?;
    let centre = point + vec2(way.x, -way.y) * camera.scale;
    ui.painter_at(response.rect).circle_stroke(
        centre,
        0.6 * PART_WIDTH * camera.scale,
        Stroke::new(1.5, theme::of(ui).strong),
    );
    Some(at)
}

/// Every field of a part.
fn describe(live: LivePart, sprinting: bool, settings: &CreaturesSettings) -> String {
    let (planned, part) = (live.planned, live.planned.part);
    let (weight, energy_use) = part.weight_and_use(settings);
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
