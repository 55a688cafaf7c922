//! What is under the pointer.

use egui::{Pos2, Response, Ui, Vec2};
use tidepool_art::Palette;
use tidepool_sim::{
    OrganismId, Simulation,
    world::{Contents, gack::Ground},
};

use crate::{camera::Camera, sprites, theme};

/// How far from an organism a click still selects it, in points.
const SLACK: f32 = 10.0;
/// Under a still pointer, the organism that was found is kept for this many seconds, so that its
/// tooltip can be read.
const DWELL: f64 = 0.4;

/// The organism under `point`, or else the nearest one close by.
pub(super) fn pick(world: &Simulation, camera: &Camera, point: Pos2) -> Option<OrganismId> {
    let (place, slack) = (camera.to_world(point), SLACK / camera.scale);
    let mut nearest: Option<(f32, OrganismId)> = None;
    world.each_organism(|sighting| {
        let distance = camera.between(place, sighting.centre).abs().max_elem();
        if distance <= sighting.radius + slack && nearest.is_none_or(|best| (distance, sighting.id) < best) {
            nearest = Some((distance, sighting.id));
        }
    });
    nearest.map(|(_, id)| id)
}

#[derive(Default)]
pub(super) struct Hover {
    /// Where and when it last looked.
    looked: Option<(Pos2, f64)>,
    found: Option<OrganismId>,
}

impl Hover {
    /// Shows a tooltip, and gives the organism that it is about.
    pub(super) fn show(
        &mut self,
        response: &Response,
        world: &Simulation,
        camera: &Camera,
        palette: Palette,
    ) -> Option<OrganismId> {
        let (point, now) =
            (response.hover_pos().filter(|_| !response.dragged())?, response.ctx.input(|input| input.time));
        if self.looked.is_none_or(|(then_at, then)| then_at != point || now - then >= DWELL) {
            (self.looked, self.found) = (Some((point, now)), pick(world, camera, point));
        }
        let (place, extent) = (camera.to_world(point).floor(), world.extent());
        let inside =
            place.clamp(Vec2::ZERO, Vec2::new(extent.width.into(), extent.height.into()) - Vec2::splat(1.0));
        if camera.is_tiled() || inside == place {
            response.clone().on_hover_ui_at_pointer(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                self.found.into_iter().for_each(|id| describe(ui, world, id, palette));
                ui.weak(surroundings(world, place));
            });
        }
        self.found
    }
}

fn describe(ui: &mut Ui, world: &Simulation, id: OrganismId, palette: Palette) {
    let Some(profile) = world.profile(id) else { return };
    ui.horizontal(|ui| {
        sprites::emblem(ui, profile.identity.kind, profile.colour, palette, 20.0);
        ui.strong(&profile.name);
    });
    let (health, full) = (profile.vitals.health.units(), profile.full_health.units());
    ui.label(format!(
        "{}\n{} {health:.1} of {full:.1}\nAge {}, family {}",
        profile.activity,
        profile.health_name,
        theme::count(world.cycle().since(profile.identity.born)),
        profile.identity.family,
    ));
}

fn surroundings(world: &Simulation, place: Vec2) -> String {
    let at = world.extent().index(world.extent().wrap(place.x as i32, place.y as i32));
    let ground =
        world.ground().get(at).filter(|&&ground| ground != Ground::Plain).map(|ground| ground.name());
    let contents = match world.contents()[at] {
        Contents::Wall => Some("wall"),
        Contents::Food => Some("food"),
        _ => None,
    };
    let more: String = ground.into_iter().chain(contents).flat_map(|word| [", ", word]).collect();
    format!("pH {:.2}{more}", world.ph()[at].value())
}
