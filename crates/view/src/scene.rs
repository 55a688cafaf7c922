//! The world on screen: drawn, panned, zoomed and clicked.

use egui::{
    Color32, Context, Key, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use tidepool_sim::{Cycle, OrganismId, Simulation, organism::Sighting};

use crate::{
    camera::Camera,
    playback::Playback,
    sprites::{SpriteMesh, image},
    theme,
};

/// How far from an organism a click still selects it, in points.
const CLICK_SLACK: f32 = 10.0;
/// Points a second.
const KEY_PAN_SPEED: f32 = 700.0;

#[derive(Default)]
pub(crate) struct Scene {
    /// Nothing until the size of the viewport is known.
    camera: Option<Camera>,
    /// The user has panned or zoomed, so the camera no longer fits the world to the viewport.
    roaming: bool,
    /// With the cycle that it shows.
    water: Option<(Cycle, TextureHandle)>,
    /// Made once, though a world may have none.
    terrain: Option<Option<TextureHandle>>,
}

/// The world as it was just drawn, for a tool to work on.
pub(crate) struct Surface {
    pub(crate) response: Response,
    pub(crate) painter: Painter,
    pub(crate) camera: Camera,
}

#[allow(dead_code)]
impl Surface {
    /// Where the pointer is, in cells. That can be off the edge, or in a repeat of the world.
    pub(crate) fn pointer(&self) -> Option<[f32; 2]> {
        let point = self.response.interact_pointer_pos().or(self.response.hover_pos())?;
        Some(self.camera.to_world(point).into())
    }

    /// Fills the square of `side` cells around `centre`, wherever it is in view.
    pub(crate) fn fill(&self, centre: [f32; 2], side: f32, colour: Color32) {
        self.camera.each_sight_of(centre, side, |point| {
            let square = Rect::from_center_size(point, Vec2::splat(side * self.camera.scale));
            self.painter.rect_filled(square, 0.0, colour);
        });
    }
}

impl Scene {
    pub(crate) fn forget_the_past(&mut self) {
        (self.water, self.terrain) = (None, None);
    }

    pub(crate) fn camera(&self) -> Option<Camera> {
        self.camera
    }

    pub(crate) fn show_everything(&mut self) {
        self.roaming = false;
    }

    /// Moves close enough to see what the organism does.
    pub(crate) fn go_close_to(&mut self, world: &Simulation, id: OrganismId) {
        const CLOSE: f32 = 28.0;
        if let (Some(camera), Some(sighting)) = (&mut self.camera, sighting_of(world, id)) {
            camera.scale = camera.scale.max(CLOSE);
            camera.look_at(sighting.centre);
            self.roaming = true;
        }
    }

    /// A tool in hand has the primary button to itself.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        world: &Simulation,
        playback: &mut Playback,
        tool_in_hand: bool,
    ) -> Surface {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let mut camera =
            self.camera.filter(|_| self.roaming).unwrap_or_else(|| Camera::on_world(world, response.rect));
        camera.viewport = response.rect;
        self.roaming |= steer(&mut camera, ui, &response, tool_in_hand);
        self.camera = Some(camera);
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked() && !tool_in_hand) {
            playback.selected = pick(world, &camera, point);
        }

        painter.rect_filled(response.rect, 0.0, theme::of(ui).well);
        self.paint_ground(&painter, world, &camera);
        let mut sprites = SpriteMesh::new(ui.ctx(), camera);
        tidepool_art::draw(world, playback.pace.progress(), &mut sprites);
        sprites.paint(&painter);
        if let Some(sighting) = playback.selected.and_then(|id| sighting_of(world, id)) {
            paint_selection(&painter, &camera, sighting);
        }
        if let Some(id) = playback.selected.filter(|_| response.double_clicked() && !tool_in_hand) {
            self.go_close_to(world, id);
        }
        Surface { response, painter, camera }
    }

    fn paint_ground(&mut self, painter: &Painter, world: &Simulation, camera: &Camera) {
        let size = vec2(world.extent().width.into(), world.extent().height.into());
        let home = Rect::from_two_pos(camera.to_screen([0.0; 2]), camera.to_screen(size.into()));
        let covered = if camera.is_tiled() { camera.viewport } else { home };
        let uv = |point: Pos2| ((point - home.min) / home.size()).to_pos2();
        for texture in self.textures(painter.ctx(), world) {
            painter.image(
                texture.id(),
                covered,
                Rect::from_min_max(uv(covered.min), uv(covered.max)),
                Color32::WHITE,
            );
        }
        if camera.is_tiled() {
            // Shows where the world starts to repeat.
            camera.each_sight_of((size / 2.0).into(), size.max_elem(), |centre| {
                let seam = Stroke::new(1.0, Color32::from_white_alpha(22));
                let tile = Rect::from_center_size(centre, home.size());
                painter.line(vec![tile.left_bottom(), tile.left_top(), pos2(tile.right(), tile.top())], seam);
            });
        }
    }

    /// They repeat, so the water is smooth across the seam.
    fn textures(&mut self, context: &Context, world: &Simulation) -> impl Iterator<Item = &TextureHandle> {
        let water = || image(&tidepool_art::water(world));
        let (shown, texture) = self.water.get_or_insert_with(|| {
            (world.cycle(), context.load_texture("water", water(), TextureOptions::LINEAR_REPEAT))
        });
        if std::mem::replace(shown, world.cycle()) != world.cycle() {
            texture.set(water(), TextureOptions::LINEAR_REPEAT);
        }
        let terrain = self.terrain.get_or_insert_with(|| {
            tidepool_art::terrain(world).map(|picture| {
                context.load_texture("terrain", image(&picture), TextureOptions::NEAREST_REPEAT)
            })
        });
        std::iter::once(&*texture).chain(terrain.as_ref())
    }
}

/// Says whether the user moved the camera.
fn steer(camera: &mut Camera, ui: &Ui, response: &Response, tool_in_hand: bool) -> bool {
    let typing = ui.ctx().text_edit_focused();
    let (keys, zoom) = ui.input(|input| {
        let held = |key: Key| f32::from(u8::from(!typing && input.key_down(key)));
        let keys = vec2(held(Key::A) - held(Key::D), held(Key::W) - held(Key::S))
            * KEY_PAN_SPEED
            * input.stable_dt.min(0.05);
        (keys, input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp())
    });
    if keys != Vec2::ZERO {
        ui.ctx().request_repaint();
    }
    let dragged = match ui.input(|input| input.multi_touch()) {
        Some(touch) if response.contains_pointer() => touch.translation_delta,
        _ if tool_in_hand && response.dragged_by(egui::PointerButton::Primary) => Vec2::ZERO,
        _ => response.drag_delta(),
    };
    let shift = dragged + keys;
    camera.pan(shift);
    let cursor = response.hover_pos().filter(|_| zoom != 1.0);
    cursor.inspect(|&cursor| camera.zoom(zoom, cursor)).is_some() || shift != Vec2::ZERO
}

/// The organism under `point`, or else the nearest one close by.
fn pick(world: &Simulation, camera: &Camera, point: Pos2) -> Option<OrganismId> {
    let (place, slack) = (camera.to_world(point), CLICK_SLACK / camera.scale);
    let mut nearest: Option<(f32, OrganismId)> = None;
    world.each_organism(|sighting| {
        let distance = camera.between(place, sighting.centre).abs().max_elem();
        if distance <= sighting.radius + slack && nearest.is_none_or(|best| (distance, sighting.id) < best) {
            nearest = Some((distance, sighting.id));
        }
    });
    nearest.map(|(_, id)| id)
}

fn sighting_of(world: &Simulation, id: OrganismId) -> Option<Sighting> {
    let mut found = None;
    world.each_organism(|sighting| found = found.or((sighting.id == id).then_some(sighting)));
    found
}

fn paint_selection(painter: &Painter, camera: &Camera, sighting: Sighting) {
    let side = (sighting.radius * 2.0 * camera.scale + 6.0).max(16.0);
    camera.each_sight_of(sighting.centre, side / camera.scale, |centre| {
        let frame = Rect::from_center_size(centre, Vec2::splat(side));
        for stroke in [Stroke::new(4.0, Color32::BLACK), Stroke::new(2.0, Color32::WHITE)] {
            painter.rect_stroke(frame, 2.0, stroke, StrokeKind::Middle);
        }
    });
}
