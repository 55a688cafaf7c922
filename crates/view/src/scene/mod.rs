//! The world on screen: drawn, panned, zoomed and clicked.

mod backdrop;
mod cards;
mod minimap;
mod pointing;

use std::sync::Arc;

use egui::{
    Color32, Key, Mesh, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};
use tidepool_art::{Detail, Picture, Style, View, creatures::densest_shoal, whereabouts};
use tidepool_sim::{OrganismId, Simulation};

use crate::{camera::Camera, panels, playback::Playback, sprites::SpriteMesh, theme, widgets::zoom_of};
use backdrop::{Gack, Sheets};
use minimap::Minimap;
use pointing::Hover;

/// Points a second.
const KEY_PAN_SPEED: f32 = 700.0;
/// Points a cell at which each pixel of a sprite can be seen.
const CLOSE: f32 = 32.0;
/// Points a cell at which a stroke can be seen, and dozens of swimmers too.
const SHOAL: f32 = 16.0;

#[derive(Default)]
pub(crate) struct Scene {
    /// Nothing until the size of the viewport is known.
    camera: Option<Camera>,
    /// The user has panned or zoomed, so the camera no longer fits the world to the viewport.
    roaming: bool,
    /// Where swimmers were densest when the world opened. The view stays there until it is moved.
    shoal: Option<[f32; 2]>,
    /// The user has asked for the whole world.
    fitted: bool,
    /// The camera keeps the selected organism in the middle.
    following: bool,
    /// The camera is to go to the selected organism, as soon as that is there.
    looking_for: Option<OrganismId>,
    selected_at: Option<[f32; 2]>,
    sheets: Sheets,
    gack: Gack,
    minimap: Minimap,
    hover: Hover,
    /// Of the last frame.
    sprites: Option<Arc<Mesh>>,
}

/// The world as it was just drawn, for a tool to work on.
pub(crate) struct Surface {
    pub(crate) response: Response,
    pub(crate) painter: Painter,
    pub(crate) camera: Camera,
}

impl Surface {
    /// Where the pointer is, in cells. That can be off the edge, or in a repeat of the world.
    pub(crate) fn pointer(&self) -> Option<[f32; 2]> {
        let point = self.response.interact_pointer_pos().or(self.response.hover_pos())?;
        Some(self.camera.to_world(point).into())
    }
}

impl Scene {
    pub(crate) fn forget_the_past(&mut self) {
        self.sheets.forget();
        self.minimap.forget();
    }

    pub(crate) fn camera(&self) -> Option<Camera> {
        self.camera
    }

    pub(crate) fn minimap(&self) -> Option<Rect> {
        self.minimap.rect
    }

    pub(crate) fn has_been_steered(&self) -> bool {
        self.roaming && !self.following
    }

    pub(crate) fn is_following(&self) -> bool {
        self.following
    }

    pub(crate) fn show_everything(&mut self) {
        (self.roaming, self.fitted, self.following, self.looking_for) = (false, true, false, None);
    }

    /// Moves close enough to see what the organism does, if it is the selected one.
    pub(crate) fn go_close_to(&mut self, id: Option<OrganismId>) {
        self.looking_for = id;
    }

    pub(crate) fn toggle_following(&mut self, selected: Option<OrganismId>) {
        self.following = !self.following && selected.is_some();
        self.looking_for = selected.filter(|_| self.following && !self.roaming);
    }

    /// What is in view, without the panels.
    pub(crate) fn screenshot(
        &self,
        world: &Simulation,
        style: Style,
        pixels_per_point: f32,
    ) -> Option<Picture> {
        let camera = self.camera?;
        let size =
            <[f32; 2]>::from(camera.viewport.size() * pixels_per_point).map(|side| (side as usize).max(1));
        let mut view = View::new(camera.centre().into(), size, camera.scale * pixels_per_point);
        view.sharpness = pixels_per_point;
        Some(view.render(world, style))
    }

    /// A tool in hand has the primary button to itself.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        world: &Simulation,
        playback: &mut Playback,
        style: Style,
        tool_in_hand: bool,
    ) -> Surface {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        if self.camera.is_none() {
            self.shoal = densest_shoal(world);
        }
        let mut camera = self.camera.filter(|_| self.roaming).unwrap_or_else(|| {
            let whole = Camera::on_world(world, response.rect);
            match self.shoal {
                _ if self.fitted => whole,
                Some(shoal) if whole.scale < SHOAL => whole.closer(shoal, SHOAL),
                _ => Camera::opening(world, response.rect),
            }
        });
        camera.viewport = response.rect;
        self.steer(&mut camera, ui, &response, tool_in_hand);
        if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked() && !tool_in_hand) {
            // The second click of two keeps what the first found, which may have moved on.
            if response.double_clicked() && playback.selected.is_some() {
                self.go_close_to(playback.selected);
            } else {
                playback.selected = pointing::pick(world, &camera, point);
                // There the inspector takes half of the canvas, and might cover it.
                self.following |= panels::is_narrow(ui);
            }
        }
        let progress = playback.pace.progress(world.population().creatures == world.population().total());
        let selected = playback.selected.and_then(|id| whereabouts(world, id, progress));
        self.selected_at = selected.map(|(place, _)| place);
        self.track(&mut camera, playback.selected);
        self.camera = Some(camera);

        self.paint_ground(&painter, world, &camera, style);
        let mut sprites = SpriteMesh::new(ui.ctx(), camera).reusing(self.sprites.take());
        tidepool_art::draw(world, style, progress, &mut sprites);
        self.sprites = Some(sprites.paint(&painter));
        let hovered =
            (!tool_in_hand).then(|| self.hover.show(&response, world, &camera, style.palette)).flatten();
        if let Some(it) = hovered.and_then(|id| whereabouts(world, id, progress)) {
            paint_box(&painter, &camera, it, &[Stroke::new(1.0, theme::of(ui).strong)]);
        }
        if let Some(it) = selected {
            paint_box(
                &painter,
                &camera,
                it,
                &[Stroke::new(4.0, Color32::BLACK), Stroke::new(2.0, Color32::WHITE)],
            );
        }
        Surface { response, painter, camera }
    }

    fn steer(&mut self, camera: &mut Camera, ui: &Ui, response: &Response, tool_in_hand: bool) {
        let typing = ui.ctx().text_edit_focused();
        let (keys, zoom, touch) = ui.input(|input| {
            let held =
                |key: Key| f32::from(u8::from(!typing && !input.modifiers.command && input.key_down(key)));
            let keys = vec2(held(Key::A) - held(Key::D), held(Key::W) - held(Key::S));
            (keys * KEY_PAN_SPEED * input.stable_dt.min(0.05), zoom_of(input), input.multi_touch())
        });
        if keys != Vec2::ZERO {
            ui.ctx().request_repaint();
        }
        let touch = touch.filter(|touch| {
            ui.layer_id_at(touch.start_pos).is_none_or(|it| it == ui.layer_id())
                && response.rect.contains(touch.start_pos)
        });
        let (dragged, pivot) = match touch {
            Some(touch) => (touch.translation_delta, Some(touch.center_pos)),
            None if tool_in_hand && response.dragged_by(PointerButton::Primary) => (Vec2::ZERO, None),
            None => (response.drag_delta(), response.hover_pos()),
        };
        if dragged + keys != Vec2::ZERO {
            camera.pan(dragged + keys);
            (self.roaming, self.following, self.looking_for) =
                (true, self.following && touch.is_some(), None);
        }
        if let Some(pivot) = pivot.filter(|_| zoom != 1.0) {
            camera.zoom(zoom, pivot);
            self.roaming = true;
        }
    }

    /// Keeps the camera on the selected organism, if that is wanted.
    fn track(&mut self, camera: &mut Camera, selected: Option<OrganismId>) {
        self.following &= selected.is_some();
        self.looking_for.take_if(|id| Some(*id) != selected);
        let Some(place) = self.selected_at else { return };
        let going_close = self.looking_for.take().is_some();
        if going_close {
            camera.scale = camera.scale.max(CLOSE);
        }
        if going_close || self.following {
            camera.look_at(place);
            self.roaming = true;
        }
    }

    fn paint_ground(&mut self, painter: &Painter, world: &Simulation, camera: &Camera, style: Style) {
        if self.sheets.update(painter.ctx(), world, style, Detail::at(camera.scale), Picture::MAX_SIDE) {
            self.gack.update(painter.ctx(), world, style);
        }
        let size = vec2(world.extent().width.into(), world.extent().height.into());
        let home = Rect::from_two_pos(camera.to_screen([0.0; 2]), camera.to_screen(size.into()));
        let covered = if camera.is_tiled() { camera.viewport } else { home };
        if !covered.contains_rect(camera.viewport) {
            painter.rect_filled(camera.viewport, 0.0, theme::of(painter.ctx()).well);
        }
        let uv = |point: Pos2| ((point - home.min) / home.size()).to_pos2();
        for texture in self.sheets.with(self.gack.texture(style)) {
            painter.image(
                texture,
                covered,
                Rect::from_min_max(uv(covered.min), uv(covered.max)),
                Color32::WHITE,
            );
        }
    }
}

fn paint_box(painter: &Painter, camera: &Camera, (place, radius): ([f32; 2], f32), strokes: &[Stroke]) {
    let side = (radius * 2.0 * camera.scale + 6.0).max(16.0);
    camera.each_sight_of(place, side / camera.scale, |centre| {
        for &stroke in strokes {
            painter.rect_stroke(
                Rect::from_center_size(centre, Vec2::splat(side)),
                3.0,
                stroke,
                StrokeKind::Middle,
            );
        }
    });
}
