//! The camera: which part of the world is in view, as the user steers it or as it follows an organism.

mod cards;
mod minimap;
mod tour;

use bevy::prelude::Resource;
use egui::{
    Context, Key, Painter, PointerButton, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use tidepool_art::{View, creatures::densest_shoal, whereabouts};
use tidepool_sim::{OrganismId, Simulation};

use crate::{camera::Camera, widgets::zoom_of};
use minimap::Minimap;
use tour::Tour;

/// Points a second.
const KEY_PAN_SPEED: f32 = 700.0;
/// Points a cell at which the eye of a Thing can be seen.
const CLOSE: f32 = 32.0;
/// Points a cell at which a stroke can be seen, and dozens of swimmers too.
const SHOAL: f32 = 16.0;

#[derive(Resource, Default)]
pub(crate) struct Scene {
    /// Nothing until the size of the viewport is known.
    camera: Option<Camera>,
    /// Of this frame, with whether a tool in hand has the primary button to itself.
    canvas: Option<(Response, Painter, bool)>,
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
    /// Its place and its radius.
    selected_at: Option<([f32; 2], f32)>,
    tour: Option<Tour>,
    minimap: Minimap,
}

/// The world as it is on the screen, for a tool to work on.
pub(crate) struct Surface {
    pub(crate) response: Response,
    pub(crate) painter: Painter,
    pub(crate) camera: Camera,
    pub(crate) has_a_tool: bool,
}

impl Surface {
    /// Where the pointer is, in cells. That can be off the edge, or in a repeat of the world.
    pub(crate) fn pointer(&self) -> Option<[f32; 2]> {
        let point = self.response.interact_pointer_pos().or(self.response.hover_pos())?;
        Some(self.camera.to_world(point).into())
    }
}

impl Scene {
    pub(crate) fn camera(&self) -> Option<Camera> {
        self.camera
    }

    pub(crate) fn surface(&self) -> Option<Surface> {
        let (response, painter, has_a_tool) = self.canvas.clone()?;
        Some(Surface { response, painter, camera: self.camera?, has_a_tool })
    }

    pub(crate) fn minimap(&self) -> Option<Rect> {
        self.minimap.rect
    }

    pub(crate) fn selected_at(&self) -> Option<([f32; 2], f32)> {
        self.selected_at
    }

    pub(crate) fn has_been_steered(&self) -> bool {
        self.roaming && !self.following && self.tour.is_none()
    }

    pub(crate) fn is_following(&self) -> bool {
        self.following
    }

    pub(crate) fn is_on_tour(&self) -> bool {
        self.tour.is_some()
    }

    pub(crate) fn toggle_tour(&mut self) {
        (self.tour, self.following) = (self.tour.is_none().then(Tour::default), false);
    }

    pub(crate) fn show_everything(&mut self) {
        (self.roaming, self.fitted, self.following, self.looking_for, self.tour) =
            (false, true, false, None, None);
    }

    /// Moves close enough to see what the organism does, if it is the selected one.
    pub(crate) fn go_close_to(&mut self, id: Option<OrganismId>) {
        self.looking_for = id;
    }

    pub(crate) fn toggle_following(&mut self, selected: Option<OrganismId>) {
        self.following = !self.following && selected.is_some();
        self.looking_for = selected.filter(|_| self.following && !self.roaming);
    }

    /// Keeps the selected organism in view, at the scale that the view has.
    pub(crate) fn keep_following(&mut self) {
        self.following = true;
    }

    /// What is in view, for a picture with so many pixels to a point.
    pub(crate) fn view(&self, pixels_per_point: f32) -> Option<View> {
        let camera = self.camera?;
        let size =
            <[f32; 2]>::from(camera.viewport.size() * pixels_per_point).map(|side| (side as usize).max(1));
        let mut view = View::new(camera.centre().into(), size, camera.scale * pixels_per_point);
        view.sharpness = pixels_per_point;
        Some(view)
    }

    /// Takes what is left of `ui` for the world.
    pub(crate) fn lay_out(&mut self, ui: &mut Ui, world: &Simulation, tool_in_hand: bool) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The world"));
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
        (self.camera, self.canvas) = (Some(camera), Some((response, painter, tool_in_hand)));
    }

    /// For another run. A tour goes on.
    pub(crate) fn start_over(&mut self) {
        *self = Self { tour: self.tour.take().map(|_| Tour::default()), ..Self::default() };
    }

    /// Follows the `selected` organism, or leads the tour on by the `seconds` that have been played.
    pub(crate) fn keep_up(
        &mut self,
        (world, progress): (&Simulation, f32),
        selected: Option<OrganismId>,
        seconds: Option<f32>,
    ) {
        self.selected_at = selected.and_then(|id| whereabouts(world, id, progress));
        self.track(selected);
        if let (Some(tour), Some(camera), Some(seconds)) = (&mut self.tour, &mut self.camera, seconds) {
            tour.lead(camera, (world, progress), seconds);
            self.roaming = true;
        }
    }

    pub(crate) fn steer(&mut self, context: &Context) {
        let Some((camera, (response, _, tool_in_hand))) = self.camera.as_mut().zip(self.canvas.as_ref())
        else {
            return;
        };
        let typing = context.text_edit_focused();
        let (keys, zoom, touch) = context.input(|input| {
            let held =
                |key: Key| f32::from(u8::from(!typing && !input.modifiers.command && input.key_down(key)));
            let keys = vec2(held(Key::A) - held(Key::D), held(Key::W) - held(Key::S));
            (keys * KEY_PAN_SPEED * input.stable_dt.min(0.05), zoom_of(input), input.multi_touch())
        });
        if keys != Vec2::ZERO {
            context.request_repaint();
        }
        let touch = touch.filter(|touch| {
            context.layer_id_at(touch.start_pos).is_none_or(|it| it == response.layer_id)
                && response.rect.contains(touch.start_pos)
        });
        let (dragged, pivot) = match touch {
            Some(touch) => (touch.translation_delta, Some(touch.center_pos)),
            None if *tool_in_hand && response.dragged_by(PointerButton::Primary) => (Vec2::ZERO, None),
            None => (response.drag_delta(), response.hover_pos()),
        };
        if dragged + keys != Vec2::ZERO {
            camera.pan(dragged + keys);
            (self.roaming, self.following, self.looking_for, self.tour) =
                (true, self.following && touch.is_some(), None, None);
        }
        if let Some(pivot) = pivot.filter(|_| zoom != 1.0) {
            camera.zoom(zoom, pivot);
            (self.roaming, self.tour) = (true, None);
        }
    }

    /// Keeps the camera on the selected organism, if that is wanted.
    fn track(&mut self, selected: Option<OrganismId>) {
        self.following &= selected.is_some();
        self.looking_for.take_if(|id| Some(*id) != selected);
        let Some((camera, (place, _))) = self.camera.as_mut().zip(self.selected_at) else { return };
        let going_close = self.looking_for.take().is_some();
        if going_close {
            camera.scale = camera.scale.max(CLOSE);
        }
        if going_close || self.following {
            camera.look_at(place);
            (self.roaming, self.tour) = (true, None);
        }
    }
}
