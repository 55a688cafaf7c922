//! What is under the pointer.

use egui::{Pos2, Response, Ui, Vec2};
use tidepool_art::Style;
use tidepool_sim::{
    Internal, OrganismId, Simulation,
    world::{Cell, Contents, gack::Ground, stuff::Stuff},
};

use crate::{camera::Camera, sprites, theme};

/// How far from an organism a click still selects it, in points.
const SLACK: f32 = 10.0;
/// Under a still pointer, the organism that was found is kept for this many seconds, so that its
/// tooltip can be read.
const DWELL: f64 = 0.4;

/// The organism under `point`, or else the nearest one close by.
pub(crate) fn pick(world: &Simulation, camera: &Camera, point: Pos2) -> Option<OrganismId> {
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
pub(crate) struct Hover {
    /// Where and when it last looked.
    looked: Option<(Pos2, f64)>,
    found: Option<OrganismId>,
}

impl Hover {
    /// Shows a tooltip, and gives the organism that it is about.
    pub(crate) fn show(
        &mut self,
        response: &Response,
        world: &Simulation,
        camera: &Camera,
        style: Style,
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
                self.found.into_iter().for_each(|id| describe(ui, world, id, style));
                ui.weak(surroundings(world, extent.wrap(place.x as i32, place.y as i32)));
            });
        }
        self.found
    }
}

fn describe(ui: &mut Ui, world: &Simulation, id: OrganismId, style: Style) {
    let Some(profile) = world.profile(id) else { return };
    ui.horizontal(|ui| {
        sprites::likeness(ui, world, &profile.identity, style, 20.0);
        ui.strong(&profile.name);
        let (table, species) = (&world.settings().species, profile.identity.species);
        if table.shares_kind(species) {
            ui.weak(format!("of the {}", table.label(species)));
        }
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

/// A line for the cell, and one each for its food and its plant.
fn surroundings(world: &Simulation, cell: Cell) -> String {
    let at = world.extent().index(cell);
    let ground =
        world.ground().get(at).filter(|&&ground| ground != Ground::Plain).map(|ground| ground.name());
    let wall = (world.contents()[at] == Contents::Wall).then_some("wall");
    let more: String = ground.into_iter().chain(wall).flat_map(|word| [", ", word]).collect();
    let food = world.food_at(cell).map(|energy| format!("\nFood: energy {:.1}", energy.units()));
    let plant = world.stuff_at(cell).map(|Stuff { flavour, energy, age, maturity, .. }| {
        let grown = if maturity < 1.0 {
            format!("{:.0}% grown", (maturity * 100.0).floor())
        } else {
            "mature".into()
        };
        format!("\n{} Stuff: energy {:.1}, age {age}, {grown}", flavour.name(), energy.units())
    });
    format!("pH {:.2}{more}{}{}", world.ph()[at].value(), food.unwrap_or_default(), plant.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_tells_of_its_own_food_and_plant_and_of_no_others() {
        let player = crate::testing::mixed_player(30);
        let (world, mut expected) = (player.world(), Vec::new());
        world.each_food(|cell, energy| expected.push((cell, format!("Food: energy {:.1}", energy.units()))));
        let items = expected.len();
        world.each_stuff(|it| {
            let (flavour, energy) = (it.flavour, it.energy.units());
            expected.push((it.cell, format!("{flavour:?} Stuff: energy {energy:.1}, age {}, ", it.age)));
        });
        assert!(0 < items && items < expected.len());
        for (cell, line) in &expected {
            assert!(surroundings(world, *cell).contains(line), "{line}");
        }
        let lines = world.extent().cells().map(|cell| surroundings(world, cell).lines().count() - 1);
        assert_eq!(lines.sum::<usize>(), expected.len());
        let beyond = Cell { x: 500, y: 500 };
        assert_eq!((world.food_at(beyond), world.stuff_at(beyond)), (None, None));
    }
}
