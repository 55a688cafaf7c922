//! The whole world in a corner, with the part that is in view.

use egui::{
    Color32, CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2,
    pos2, vec2,
};
use tidepool_art::{Backdrop, Style, View};
use tidepool_sim::Simulation;

use crate::{
    camera::Camera,
    moment::{Memo, Moment},
    sprites::image,
    theme,
};

/// While the world moves it is drawn afresh this often, in seconds.
const REFRESH: f64 = 0.5;
const MOST_PIXELS: u16 = 256;

#[derive(Default)]
pub(super) struct Minimap {
    picture: Memo<TextureHandle, Style>,
    backdrop: Backdrop,
    pub(super) rect: Option<Rect>,
}

impl Minimap {
    /// It fits in a square of `side`. Gives the place that the user points to, in cells.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        (world, moment, style): (&Simulation, Moment, Style),
        (camera, selected): (&Camera, Option<[f32; 2]>),
        side: f32,
    ) -> Option<[f32; 2]> {
        let texture = self.picture.get(ui, (moment, style), REFRESH, || {
            let view =
                View::whole(world, world.extent().width.max(world.extent().height).min(MOST_PIXELS).into());
            ui.load_texture(
                "minimap",
                image(&view.film(world, style, &mut self.backdrop)),
                TextureOptions::LINEAR,
            )
        });
        let cells = vec2(world.extent().width.into(), world.extent().height.into());
        let size = (cells * (vec2(side, side * 0.8) / cells).min_elem()).max(Vec2::splat(12.0));
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        let rect = *self.rect.insert(response.rect);
        painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        let on_map = |place: Vec2| rect.lerp_inside(vec2(place.x / cells.x, 1.0 - place.y / cells.y));
        let seen = (camera.viewport.size() / camera.scale / cells * size).max(Vec2::splat(4.0));
        let view = Rect::from_center_size(on_map(camera.centre()), seen.min(size));
        let repeats: &[f32] = if camera.is_tiled() { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        for shift in repeats.iter().flat_map(|&x| repeats.iter().map(move |&y| vec2(x, y) * size)) {
            painter.rect_stroke(
                view.translate(shift),
                0.0,
                Stroke::new(1.5, theme::of(ui).strong),
                StrokeKind::Inside,
            );
        }
        if let Some(place) = selected {
            painter.circle(on_map(place.into()), 3.0, Color32::WHITE, Stroke::new(1.5, Color32::BLACK));
        }

        let response = response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text("The whole world. Click to go there.");
        let share = (rect.clamp(response.interact_pointer_pos()?) - rect.min) / size;
        Some([share.x * cells.x, (1.0 - share.y) * cells.y])
    }
}
