//! The scrubber: the population of each species over the run, with snapshots and events.

use egui::{Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use tidepool_art::Palette;
use tidepool_sim::{Cycle, history::Row};

use crate::{graphs, moment::Memo, run::Run, theme};

const HEIGHT: f32 = 30.0;
/// The strip at the top in which marks are, and can be clicked.
const MARKS: f32 = 10.0;
const TICK_HEIGHT: f32 = 4.0;
/// Closer ticks would merge into a bar.
const LEAST_TICK_GAP: f32 = 6.0;
/// In seconds.
const REFRESH: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Timeline {
    track: Option<Rect>,
    /// The last cycle that the press or drag under way has asked for.
    asked_for: Option<Cycle>,
    /// A long run has too many to list in each frame.
    snapshots: Memo<Vec<Cycle>>,
}

/// Something that happened, to flag on the timeline.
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

    /// The cycle that `point` asks for, and the mark that it is on.
    fn under(self, point: Pos2, marks: &[Mark]) -> (Cycle, Option<&Mark>) {
        let distance = |mark: &&Mark| (self.x(mark.cycle) - point.x).abs();
        let nearest = marks.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let mark = nearest
            .filter(|mark| distance(mark) < 7.0 && (0.0..MARKS).contains(&(point.y - self.track.top())));
        (mark.map_or(self.cycle(point.x), |mark| mark.cycle), mark)
    }
}

impl Timeline {
    pub(crate) fn track(&self) -> Option<Rect> {
        self.track
    }

    /// Gives the cycle that the user asks for.
    pub(crate) fn show(&mut self, ui: &mut Ui, run: Run, marks: &[Mark], palette: Palette) -> Option<Cycle> {
        let player = run.player;
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
        let (response, tones) = (response.on_hover_cursor(CursorIcon::ResizeHorizontal), theme::of(ui));
        response.widget_info(|| egui::WidgetInfo::slider(true, player.world().cycle().0 as f64, "Timeline"));
        let scale =
            Scale { track: *self.track.insert(response.rect.shrink2(vec2(6.0, 0.0))), end: player.end() };

        let held = response.interact_pointer_pos().map(|point| scale.under(point, marks).0);
        // While dragging, each seek lands before the next sets out, so that the picture keeps up.
        let let_go = response.clicked() || response.drag_stopped();
        let target = held.filter(|_| held != self.asked_for && (let_go || player.seeking().is_none()));
        self.asked_for = target.or(self.asked_for);
        self.asked_for.take_if(|_| let_go || held.is_none());

        painter.rect_filled(response.rect, 4.0, tones.well);
        let head = scale.x(held.or(player.seeking()).unwrap_or(player.world().cycle()));
        painter.rect_filled(
            response.rect.with_max_x(head),
            4.0,
            tones.well.lerp_to_gamma(tones.chosen, 0.22),
        );
        paint_populations(&painter, scale, run, palette);
        paint_ticks(
            &painter,
            scale,
            self.snapshots.get(ui, (run.moment, ()), REFRESH, || player.snapshots()),
        );
        if let Some(end) = player.recorded_end().filter(|&end| end < player.end()) {
            painter.vline(scale.x(end), scale.track.y_range(), Stroke::new(1.0, tones.warning));
        }
        for mark in marks {
            let tip = pos2(scale.x(mark.cycle), scale.track.top() + 9.0);
            let flag = vec![tip, tip + vec2(-4.0, -7.0), tip + vec2(4.0, -7.0)];
            painter.add(Shape::convex_polygon(flag, mark.colour, Stroke::NONE));
        }
        painter.vline(head, scale.track.y_range(), Stroke::new(2.0, tones.strong));
        painter.circle_filled(pos2(head, scale.track.center().y), 5.0, tones.strong);

        if let Some(point) = response.interact_pointer_pos().or(response.hover_pos()) {
            paint_label(
                &ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id)),
                scale,
                scale.under(point, marks),
            );
        }
        target
    }
}

/// Above the cycle that the pointer is on.
fn paint_label(painter: &Painter, scale: Scale, (cycle, mark): (Cycle, Option<&Mark>)) {
    let (x, tones, count) = (scale.x(cycle), theme::of(painter.ctx()), theme::count(cycle.0));
    let (anchor, nudge) =
        if x < scale.track.center().x { (Align2::LEFT_BOTTOM, 2.0) } else { (Align2::RIGHT_BOTTOM, -2.0) };
    let text = mark.map_or(format!("Go to cycle {count}"), |mark| format!("Cycle {count}: {}", mark.text));
    let text = painter.layout(
        text,
        FontId::proportional(12.0),
        tones.strong,
        (scale.track.width() / 2.0).max(140.0),
    );
    let place = anchor.anchor_size(pos2(x + nudge, scale.track.top() - 14.0), text.size());
    painter.rect_filled(place.expand(5.0), 4.0, tones.panel);
    painter.galley(place.min, text, tones.strong);
}

/// Each species to its own scale, or the few Creatures would lie flat under the many Protozoa.
fn paint_populations(painter: &Painter, scale: Scale, run: Run, palette: Palette) {
    let (columns, bottom, height) = (run.columns(256), scale.track.bottom(), HEIGHT - MARKS);
    for species in run.species() {
        let most = graphs::height_of(&columns, species, run.settings()) as f32;
        let point = |row: &&Row| {
            pos2(
                scale.x(row.cycle),
                bottom - 1.0 - height * (row.members(species, run.settings()) as f32 / most).min(1.0),
            )
        };
        let (line, colour): (Vec<Pos2>, _) =
            (columns.iter().map(point).collect(), theme::colour(palette.species(species)));
        painter.line(line, Stroke::new(1.5, colour));
    }
}

fn paint_ticks(painter: &Painter, scale: Scale, snapshots: &[Cycle]) {
    let (mut last, bottom) = (f32::MIN, scale.track.bottom());
    for x in snapshots.iter().map(|&cycle| scale.x(cycle)) {
        if x - last >= LEAST_TICK_GAP {
            painter.vline(x, bottom - TICK_HEIGHT..=bottom, Stroke::new(1.0, theme::of(painter.ctx()).faint));
            last = x;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale() -> Scale {
        Scale { track: Rect::from_min_size(pos2(10.0, 0.0), vec2(200.0, HEIGHT)), end: Cycle(1000) }
    }

    #[test]
    fn the_track_runs_from_cycle_zero_to_the_end_and_no_further() {
        assert_eq!([-50.0, 10.0, 60.0, 210.0, 999.0].map(|x| scale().cycle(x).0), [0, 0, 250, 1000, 1000]);
        assert_eq!(scale().x(Cycle(250)), 60.0);
    }

    #[test]
    fn a_click_on_a_mark_goes_to_its_very_cycle_and_one_below_it_does_not() {
        let marks = [Mark { cycle: Cycle(263), colour: Color32::RED, text: String::new() }];
        assert_eq!([5.0, 20.0].map(|y| scale().under(pos2(60.0, y), &marks).0), [Cycle(263), Cycle(250)]);
    }
}
