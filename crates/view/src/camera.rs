//! Which part of the world is on screen.

use egui::{Pos2, Rect, Vec2, vec2};
use tidepool_sim::Simulation;

const MAX_SCALE: f32 = 96.0;

/// Maps cells, where north is +y, to points on screen, where y runs down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub(crate) viewport: Rect,
    /// Points for each cell.
    pub(crate) scale: f32,
    centre: Vec2,
    size: Vec2,
    /// The world wraps, so it repeats without end.
    tiled: bool,
}

impl Camera {
    /// Shows all of `world`.
    pub(crate) fn on_world(world: &Simulation, viewport: Rect) -> Self {
        let size = vec2(world.extent().width.into(), world.extent().height.into());
        Self { tiled: !world.settings().world.bounded, ..Self::framing(size / 2.0, size, viewport) }
    }

    /// Like [`Self::on_world`], but on an upright screen it is closer, rather than showing repeats.
    pub(crate) fn opening(world: &Simulation, viewport: Rect) -> Self {
        let whole = Self::on_world(world, viewport);
        let filling = (viewport.height() / whole.size.y).min(3.0 * whole.scale);
        if whole.tiled && filling > 1.6 * whole.scale { Self { scale: filling, ..whole } } else { whole }
    }

    /// On `place` at this `scale`, with as little as can be of what lies beyond a bound.
    pub(crate) fn closer(self, place: [f32; 2], scale: f32) -> Self {
        let margin =
            if self.tiled { Vec2::ZERO } else { (self.viewport.size() / scale).min(self.size) / 2.0 };
        Self { centre: Vec2::from(place).clamp(margin, self.size - margin), scale, ..self }
    }

    /// Shows `size` cells around `centre`, once.
    pub(crate) fn framing(centre: Vec2, size: Vec2, viewport: Rect) -> Self {
        Self { viewport, scale: (viewport.size() / size).min_elem().max(1e-3), centre, size, tiled: false }
    }

    /// What is in the middle of the viewport.
    pub(crate) fn centre(&self) -> Vec2 {
        self.centre
    }

    pub(crate) fn is_tiled(&self) -> bool {
        self.tiled
    }

    pub(crate) fn to_screen(self, [x, y]: [f32; 2]) -> Pos2 {
        self.viewport.center() + vec2(x - self.centre.x, self.centre.y - y) * self.scale
    }

    /// The place under `point`, which can be in a repeat of the world.
    pub(crate) fn to_world(self, point: Pos2) -> Vec2 {
        let offset = (point - self.viewport.center()) / self.scale;
        self.centre + vec2(offset.x, -offset.y)
    }

    /// The shortest way from `from` to `to`, across the seam if the world wraps.
    pub(crate) fn between(&self, from: Vec2, to: [f32; 2]) -> Vec2 {
        let direct = Vec2::from(to) - from;
        if self.tiled { direct - (direct / self.size).round() * self.size } else { direct }
    }

    /// Moves the picture by `points`.
    pub(crate) fn pan(&mut self, points: Vec2) {
        let centre = self.centre + vec2(-points.x, points.y) / self.scale;
        self.centre = if self.tiled {
            centre - (centre / self.size).floor() * self.size
        } else {
            centre.clamp(Vec2::ZERO, self.size)
        };
    }

    /// Keeps what is under `point` where it is.
    pub(crate) fn zoom(&mut self, factor: f32, point: Pos2) {
        let whole_world = (self.viewport.size() / self.size).min_elem().max(1e-3);
        let anchor = self.to_world(point);
        self.scale = (self.scale * factor).clamp(whole_world * 0.8, MAX_SCALE.max(whole_world));
        self.pan(point - self.to_screen(anchor.into()));
    }

    /// Moves a `share` of the way to showing `place` at `scale`.
    pub(crate) fn glide(&mut self, place: [f32; 2], scale: f32, share: f32) {
        self.pan(self.between(self.centre, place) * vec2(-1.0, 1.0) * self.scale * share);
        self.scale *= (scale / self.scale).powf(share);
    }

    pub(crate) fn look_at(&mut self, place: [f32; 2]) {
        self.centre = place.into();
    }

    /// Each point at which something within `radius` of `place` is in view.
    pub(crate) fn each_sight_of(&self, place: [f32; 2], radius: f32, mut visit: impl FnMut(Pos2)) {
        self.each_repeat_of(place, radius, |place| visit(self.to_screen(place)));
    }

    /// The same in cells.
    #[inline]
    pub(crate) fn each_repeat_of(&self, place: [f32; 2], radius: f32, mut visit: impl FnMut([f32; 2])) {
        // Bounds the work in a world that is a thin strip.
        const MAX_REPEATS: f32 = 8.0;
        let reach = self.viewport.size() / (2.0 * self.scale) + Vec2::splat(radius);
        // By far the commonest case: no other repeat of it can be in view.
        let offset = Vec2::from(place) - self.centre;
        let (away, clear) = (offset.abs(), self.size - reach);
        if !self.tiled || (away.x < clear.x && away.y < clear.y) {
            if away.x <= reach.x && away.y <= reach.y {
                visit(place);
            }
            return;
        }
        let repeats = |axis: usize| {
            let (at, size) = (offset[axis], self.size[axis]);
            // Casts round toward zero, so the offset makes them floors, which are slower.
            let floor = |repeats: f32| {
                (repeats.clamp(-MAX_REPEATS, MAX_REPEATS) + 2.0 * MAX_REPEATS) as i32 - 2 * MAX_REPEATS as i32
            };
            -floor((reach[axis] + at) / size)..floor((reach[axis] - at) / size) + 1
        };
        for column in repeats(0) {
            for row in repeats(1) {
                visit([place[0] + column as f32 * self.size.x, place[1] + row as f32 * self.size.y]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    /// A world of 100 by 50 cells, at 4 points a cell, in a viewport that is taller than it.
    fn camera(tiled: bool) -> Camera {
        let viewport = Rect::from_min_size(pos2(10.0, 20.0), vec2(400.0, 400.0));
        Camera { tiled, ..Camera::framing(vec2(50.0, 25.0), vec2(100.0, 50.0), viewport) }
    }

    fn sights(camera: Camera, place: [f32; 2]) -> Vec<Pos2> {
        let mut points = Vec::new();
        camera.each_sight_of(place, 0.5, |point| points.push(point));
        points
    }

    #[test]
    fn north_is_up() {
        assert_eq!(camera(false).to_screen([0.0, 50.0]), pos2(10.0, 120.0));
        assert_eq!(camera(false).to_world(pos2(410.0, 320.0)), vec2(100.0, 0.0));
    }

    #[test]
    fn zooming_keeps_what_is_under_the_cursor_in_place() {
        let (mut camera, cursor) = (camera(true), pos2(100.0, 150.0));
        let before = camera.to_world(cursor);
        camera.zoom(3.0, cursor);
        assert_eq!(camera.scale, 12.0);
        assert!((camera.to_world(cursor) - before).length() < 1e-3);
    }

    #[test]
    fn a_wrapping_world_repeats_and_a_bounded_one_does_not() {
        assert_eq!(sights(camera(true), [10.0, 10.0]), [pos2(50.0, 280.0), pos2(50.0, 80.0)]);
        assert_eq!(sights(camera(false), [10.0, 10.0]), [pos2(50.0, 280.0)]);
    }

    #[test]
    fn what_is_out_of_view_is_not_drawn() {
        for tiled in [false, true] {
            let mut camera = camera(tiled);
            camera.zoom(10.0, camera.viewport.center());
            assert_eq!(sights(camera, [10.0, 25.0]), []);
        }
    }

    #[test]
    fn the_shortest_way_crosses_the_seam_only_where_the_world_wraps() {
        let way = |tiled| camera(tiled).between(vec2(99.0, 1.0), [1.0, 1.0]);
        assert_eq!([way(true), way(false)], [vec2(2.0, 0.0), vec2(-98.0, 0.0)]);
    }
}
