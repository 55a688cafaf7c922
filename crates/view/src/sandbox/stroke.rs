//! A stroke of a brush, from the press to the release, and its preview.

use std::time::Duration;

use egui::{Color32, CursorIcon, PointerButton, Rect, vec2};
use tidepool_art::Palette;
use tidepool_sim::{
    edit::Area,
    world::{Cell, Extent},
};

use super::tool::{Kit, Tool};
use crate::{scene::Surface, stage::Stage, theme};

/// A stroke goes into the world in pieces this far apart. One for each frame would bloat a link.
const PIECE: Duration = Duration::from_millis(120);

/// A cell of the world or of one of its repeats, or one beyond its edge.
type Square = [i32; 2];

pub(super) struct Stroke {
    extent: Extent,
    wraps: bool,
    /// Where the pointer last was.
    head: Square,
    /// What is not in the world yet. A new path starts where it crosses an edge.
    paths: Vec<Vec<Cell>>,
    /// When its last piece went in, or it began.
    since: Duration,
    /// One of its pieces has gone in.
    begun: bool,
    /// It was refused, or has become a pinch.
    spoiled: bool,
}

impl Stroke {
    fn start(extent: Extent, wraps: bool, head: Square, now: Duration) -> Self {
        let mut stroke =
            Self { extent, wraps, head, paths: Vec::new(), since: now, begun: false, spoiled: false };
        stroke.paths.extend(stroke.cell(head).map(|cell| vec![cell]));
        stroke
    }

    fn repeat(&self, [x, y]: Square) -> Square {
        [x.div_euclid(self.extent.width.into()), y.div_euclid(self.extent.height.into())]
    }

    fn cell(&self, square: Square) -> Option<Cell> {
        (self.wraps || self.repeat(square) == [0, 0]).then(|| self.extent.wrap(square[0], square[1]))
    }

    fn move_to(&mut self, to: Square) {
        let from = self.head;
        if self.repeat(from) == self.repeat(to) {
            return self.step_to(to);
        }
        // Cell by cell, to find where it crosses.
        let (across, steps) = (from[0].abs_diff(to[0]), from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]));
        for step in 1..=steps {
            let sideways = (f64::from(step) * f64::from(across) / f64::from(steps)).round() as i32;
            let moves = [sideways, step as i32 - sideways];
            self.step_to([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]).signum() * moves[axis]));
        }
    }

    fn step_to(&mut self, to: Square) {
        let from = std::mem::replace(&mut self.head, to);
        let Some(cell) = self.cell(to).filter(|_| from != to) else { return };
        match (self.repeat(from) == self.repeat(to), self.cell(from)) {
            (true, Some(last)) if self.paths.is_empty() => self.paths.push(vec![last, cell]),
            (true, _) => self.paths.last_mut().into_iter().for_each(|path| path.push(cell)),
            (false, _) => self.paths.push(vec![cell]),
        }
    }

    fn commit(&mut self, (kit, tool): (&Kit, Tool), stage: &mut Stage) {
        self.since = stage.now;
        for path in std::mem::take(&mut self.paths) {
            let area = Area::Stroke { path, radius: kit.radius(tool) };
            let edit = kit.edit(tool, area, stage.player.world().settings());
            self.spoiled = self.spoiled
                || match std::mem::replace(&mut self.begun, true) {
                    true => stage.player.edit_on(edit).is_err(),
                    false => !stage.edit(edit),
                };
        }
    }
}

/// Follows the pointer over `surface` for one frame.
pub(super) fn work(
    stroke: &mut Option<Stroke>,
    hand: (&Kit, Tool),
    surface: &Surface,
    stage: &mut Stage,
    palette: Palette,
) {
    let (response, extent) = (&surface.response, stage.player.world().extent());
    let (pressed, origin, pinching) = response.ctx.input(|input| {
        (input.pointer.primary_down(), input.pointer.press_origin(), input.multi_touch().is_some())
    });
    let held = pressed && response.is_pointer_button_down_on();
    let square = |place: [f32; 2]| place.map(|along| along.floor() as i32);
    let (pointer, now) = (surface.pointer().map(square), stage.now);
    let start = |at: Square| Stroke::start(extent, surface.camera.is_tiled(), at, now);

    if let Some(pointer) =
        pointer.filter(|_| held || response.clicked() || response.drag_stopped_by(PointerButton::Primary))
    {
        let origin = origin.map_or(pointer, |point| square(surface.camera.to_world(point).into()));
        stroke.get_or_insert_with(|| start(origin)).move_to(pointer);
    }
    if let Some(stroke) = stroke {
        stroke.spoiled |= pinching;
        if !held || now >= stroke.since + PIECE {
            stroke.commit(hand, stage);
        }
        response.ctx.request_repaint();
    }
    stroke.take_if(|_| !held);

    let Some(pointer) = pointer.filter(|_| !pinching) else { return };
    response.ctx.set_cursor_icon(CursorIcon::Crosshair);
    let (radius, colour) = (hand.0.radius(hand.1), theme::colour(hand.1.colour(palette)));
    let waiting = stroke.iter().filter(|stroke| !stroke.spoiled).flat_map(|stroke| stroke.paths.clone());
    for path in waiting.chain(start(pointer).paths) {
        tint(surface, &Area::Stroke { path, radius }, extent, colour.gamma_multiply(0.45));
    }
    let centre = surface.camera.to_screen(pointer.map(|along| along as f32 + 0.5));
    let ring = ((f32::from(radius) + 0.7) * surface.camera.scale).max(5.0);
    surface.painter.circle_stroke(centre, ring, (1.0, theme::of(&response.ctx).strong));
}

fn tint(surface: &Surface, area: &Area, extent: Extent, colour: Color32) {
    let mut mesh = egui::Mesh::default();
    for (first, last) in area.runs(extent) {
        let width = f32::from(last - first.x) + 1.0;
        let centre = [f32::from(first.x) + width / 2.0, first.centre()[1]];
        surface.camera.each_sight_of(centre, width, |point| {
            mesh.add_colored_rect(
                Rect::from_center_size(point, vec2(width, 1.0) * surface.camera.scale),
                colour,
            );
        });
    }
    surface.painter.add(mesh);
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXTENT: Extent = Extent { width: 10, height: 6 };

    /// The x of each cell under a thin stroke along the row 2.
    fn painted(wraps: bool, xs: [i32; 3]) -> Vec<u16> {
        let mut stroke = Stroke::start(EXTENT, wraps, [xs[0], 2], Duration::ZERO);
        xs.into_iter().for_each(|x| stroke.move_to([x, 2]));
        let cells = stroke.paths.into_iter().flat_map(|path| Area::Stroke { path, radius: 0 }.cells(EXTENT));
        cells.map(|cell| cell.x).collect()
    }

    #[test]
    fn a_stroke_across_the_seam_goes_on_from_the_other_side() {
        assert_eq!(painted(true, [6, 8, 12]), [6, 7, 8, 9, 0, 1, 2]);
    }

    #[test]
    fn a_stroke_beyond_the_edge_of_a_bounded_world_paints_only_inside_it() {
        assert_eq!(painted(false, [-5, -2, 2]), [0, 1, 2]);
    }

    #[test]
    fn the_next_piece_of_a_stroke_starts_where_the_last_one_ended() {
        let mut stroke = Stroke::start(EXTENT, true, [1, 1], Duration::ZERO);
        stroke.paths.clear();
        stroke.move_to([1, 1]);
        assert!(stroke.paths.is_empty());
        stroke.move_to([4, 1]);
        assert_eq!(stroke.paths, [[Cell { x: 1, y: 1 }, Cell { x: 4, y: 1 }]]);
    }
}
