//! The scrubber: snapshot ticks over a sparkline of the population.

use egui::{Align2, Color32, CursorIcon, FontId, Mesh, Painter, Rect, Sense, Stroke, Ui, pos2, vec2};
use tidepool_replay::Player;
use tidepool_sim::{Cycle, history::Row};

use crate::{playback::Playback, theme};

const HEIGHT: f32 = 40.0;
const TICK_HEIGHT: f32 = 5.0;
/// Closer ticks would merge into a bar.
const LEAST_TICK_GAP: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Timeline {
    track: Option<Rect>,
    /// The last cycle that the press or drag under way has asked for.
    asked_for: Option<Cycle>,
}

/// Something that happened, to flag on the timeline.
#[allow(dead_code)]
pub(crate) struct Mark {
    pub(crate) cycle: Cycle,
    pub(crate) colour: Color32,
    /// Shown under the pointer.
    pub(crate) text: String,
}

/// Maps the cycles of a run onto a stretch of screen.
#[derive(Clone, Copy)]
struct Scale {
    track: Rect,
    end: Cycle,
}

impl Scale {
    fn x(self, cycle: Cycle) -> f32 {
        self.track.left() + self.track.width() * (cycle.0 as f64 / self.end.0.max(1) as f64) as f32
    }

    fn cycle(self, x: f32) -> Cycle {
        let share = f64::from(x - self.track.left()) / f64::from(self.track.width());
        Cycle((share.clamp(0.0, 1.0) * self.end.0 as f64).round() as u64)
    }
}

impl Timeline {
    pub(crate) fn track(&self) -> Option<Rect> {
        self.track
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, player: &mut Player, playback: &mut Playback, marks: &[Mark]) {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal);
        let scale =
            Scale { track: *self.track.insert(response.rect.shrink2(vec2(6.0, 0.0))), end: player.end() };

        let held = response.interact_pointer_pos().map(|point| scale.cycle(point.x));
        // While dragging, each seek lands before the next sets out, so that the picture keeps up.
        let let_go = response.clicked() || response.drag_stopped();
        if let Some(target) =
            held.filter(|_| held != self.asked_for && (let_go || player.seeking().is_none()))
        {
            self.asked_for = held;
            playback.go_to(player, target);
        }
        self.asked_for.take_if(|_| let_go || held.is_none());

        painter.rect_filled(response.rect, 4.0, theme::of(painter.ctx()).well);
        paint_sparkline(&painter, scale, player.history().rows());
        paint_ticks(&painter, scale, player.snapshots());
        if let Some(end) = player.recorded_end().filter(|&end| end < player.end()) {
            painter.vline(
                scale.x(end),
                scale.track.y_range(),
                Stroke::new(1.0, theme::of(painter.ctx()).warning),
            );
        }
        for mark in marks {
            painter.circle_filled(pos2(scale.x(mark.cycle), scale.track.top() + 6.0), 3.5, mark.colour);
        }
        let head = scale.x(held.or(player.seeking()).unwrap_or(player.world().cycle()));
        let future = Rect::from_x_y_ranges(head..=response.rect.right(), response.rect.y_range());
        painter.rect_filled(future, 4.0, Color32::from_black_alpha(110));
        painter.vline(head, scale.track.y_range(), Stroke::new(2.0, Color32::WHITE));
        painter.circle_filled(pos2(head, scale.track.center().y), 5.0, Color32::WHITE);

        if let Some(cycle) = held.or(response.hover_pos().map(|point| scale.cycle(point.x))) {
            paint_label(&painter, scale, cycle);
        }
    }
}

/// Beside the cycle that the pointer is on.
fn paint_label(painter: &Painter, scale: Scale, cycle: Cycle) {
    let x = scale.x(cycle);
    let (anchor, nudge) =
        if x < scale.track.center().x { (Align2::LEFT_CENTER, 12.0) } else { (Align2::RIGHT_CENTER, -12.0) };
    let text = painter.layout_no_wrap(
        format!("Go to cycle {}", theme::count(cycle.0)),
        FontId::proportional(12.0),
        Color32::WHITE,
    );
    let place = anchor.anchor_size(pos2(x + nudge, scale.track.center().y), text.size());
    painter.rect_filled(place.expand(3.0), 3.0, theme::of(painter.ctx()).well);
    painter.galley(place.min, text, Color32::WHITE);
}

fn paint_sparkline(painter: &Painter, scale: Scale, rows: &[Row]) {
    let most = rows.iter().map(|row| row.population.total()).max().unwrap_or(0).max(1) as f32;
    let (bottom, height) = (scale.track.bottom(), scale.track.height() - TICK_HEIGHT - 3.0);
    let line: Vec<_> = rows
        .iter()
        .map(|row| pos2(scale.x(row.cycle), bottom - height * row.population.total() as f32 / most))
        .collect();
    let mut area = Mesh::default();
    for pair in line.windows(2) {
        crate::graphs::add_quad(
            &mut area,
            [pair[0], pair[1], pos2(pair[1].x, bottom), pos2(pair[0].x, bottom)],
            theme::of(painter.ctx()).accent.gamma_multiply(0.22),
        );
    }
    painter.add(area);
    painter.line(line, Stroke::new(1.0, theme::of(painter.ctx()).accent));
}

fn paint_ticks(painter: &Painter, scale: Scale, snapshots: Vec<Cycle>) {
    let mut last = f32::MIN;
    for x in snapshots.into_iter().map(|cycle| scale.x(cycle)) {
        if x - last >= LEAST_TICK_GAP {
            painter.vline(
                x,
                scale.track.top()..=scale.track.top() + TICK_HEIGHT,
                Stroke::new(1.0, theme::of(painter.ctx()).faint),
            );
            last = x;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_track_runs_from_cycle_zero_to_the_end_and_no_further() {
        let scale = Scale { track: Rect::from_min_size(pos2(10.0, 0.0), vec2(200.0, 9.0)), end: Cycle(1000) };
        assert_eq!([-50.0, 10.0, 60.0, 210.0, 999.0].map(|x| scale.cycle(x).0), [0, 0, 250, 1000, 1000]);
        assert_eq!(scale.x(Cycle(250)), 60.0);
    }
}
