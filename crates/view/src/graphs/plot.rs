//! One figure on screen: its axes, its marks, a cursor, and the values under the pointer.

use std::sync::Arc;

use egui::{
    Align2, Color32, CursorIcon, FontId, Mesh, Painter, Pos2, Rect, RichText, Sense, Shape, Sides, Stroke,
    Ui, pos2, vec2,
};
use tidepool_art::{Palette, short, ticks};
use tidepool_sim::{Cycle, history::Histogram};

use super::figure::{Figure, Marks};
use crate::theme;

/// The room for the numbers of the time axis, and of the other.
pub(crate) const AXIS: f32 = 14.0;
const VALUES: f32 = 34.0;

pub(super) struct Plot {
    figure: Figure,
    /// Its marks, and where they were laid out.
    drawn: Option<(Rect, Vec<Shape>)>,
}

#[derive(Clone, Copy)]
struct Frame {
    rect: Rect,
    start: f64,
    end: f64,
    range: [f64; 2],
}

impl Frame {
    fn place(self, cycle: f64, value: f64) -> Pos2 {
        let up = (value - self.range[0]) / (self.range[1] - self.range[0]);
        self.rect.lerp_inside(vec2(
            ((cycle - self.start) / (self.end - self.start)) as f32,
            1.0 - up.clamp(0.0, 1.0) as f32,
        ))
    }

    fn under(self, point: Pos2) -> (f64, f64) {
        let share = (self.rect.clamp(point) - self.rect.min) / self.rect.size();
        (
            self.start + f64::from(share.x) * (self.end - self.start),
            self.range[1] - f64::from(share.y) * (self.range[1] - self.range[0]),
        )
    }
}

impl Plot {
    pub(super) fn new(figure: Figure) -> Self {
        Self { figure, drawn: None }
    }

    /// Where its marks are.
    pub(super) fn rect(&self) -> Option<Rect> {
        self.drawn.as_ref().map(|&(rect, _)| rect)
    }

    pub(super) fn nearest_row(&self, cycle: Cycle) -> Cycle {
        Cycle(self.figure.cycles[self.figure.column(cycle.0 as f64)] as u64)
    }

    /// Its time runs from its first column to `end`. Gives the cycle that the user clicked on.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        [shown, end]: [Cycle; 2],
        palette: Palette,
    ) -> Option<Cycle> {
        let (figure, tones) = (&self.figure, theme::of(ui));
        let now = figure.column(shown.0 as f64);
        let traces = if let Marks::Lines(traces) = &figure.marks { &traces[..] } else { &[] };
        let caption = |ui: &mut Ui, at: usize| {
            let trace = &traces[at];
            ui.small(
                RichText::new(trace.caption(trace.shown.unwrap_or(trace.values[now]))).color(trace.colour),
            )
        };
        ui.add_space(2.0);
        Sides::new().shrink_left().truncate().height(16.0).show(
            ui,
            |ui| ui.label(RichText::new(&figure.title).color(tones.accent)).on_hover_text(figure.help),
            |ui| (traces.len() == 1).then(|| caption(ui, 0)),
        );
        let (whole, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height + AXIS), Sense::click());
        if traces.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                (ui.style_mut().wrap_mode, ui.spacing_mut().item_spacing.y) =
                    (Some(egui::TextWrapMode::Extend), 0.0);
                (0..traces.len()).for_each(|at| drop(caption(ui, at)));
            });
        }
        if !ui.is_rect_visible(whole) {
            return None;
        }
        let rect = Rect::from_min_max(whole.min + vec2(VALUES, 0.0), whole.max - vec2(0.0, AXIS));
        let start = figure.cycles.first().copied().unwrap_or(0.0);
        let frame = Frame { rect, start, end: (end.0 as f64).max(start + 1.0), range: figure.range };
        paint_axes(ui.painter(), frame);
        self.drawn.take_if(|(laid_out_in, _)| *laid_out_in != rect);
        let (_, shapes) = self.drawn.get_or_insert_with(|| (rect, shapes(figure, frame, palette)));
        ui.painter().extend(shapes.iter().cloned());
        let cursor = frame.place((shown.0 as f64).clamp(frame.start, frame.end), 0.0).x;
        ui.painter().vline(cursor, rect.y_range(), Stroke::new(1.5, tones.strong));

        let (cycle, value) = frame.under(response.hover_pos().or(response.interact_pointer_pos())?);
        ui.painter().vline(frame.place(cycle, 0.0).x, rect.y_range(), Stroke::new(1.0, tones.faint));
        let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            show_reading(ui, figure, figure.column(cycle), value);
        });
        response.clicked().then_some(Cycle(cycle.round() as u64))
    }
}

fn show_reading(ui: &mut Ui, figure: &Figure, column: usize, value: f64) {
    ui.strong(format!("Cycle {}", theme::count(figure.cycles[column] as u64)));
    for (colour, text) in figure.reading(column, value) {
        ui.horizontal(|ui| {
            if let Some(colour) = colour {
                let spot = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover()).0;
                ui.painter().rect_filled(spot, 3.0, colour);
            }
            ui.label(text);
        });
    }
    ui.small(RichText::new("Click to go there").weak());
}

fn paint_axes(painter: &Painter, frame: Frame) {
    let (tones, rect) = (theme::of(painter.ctx()), frame.rect);
    painter.rect_filled(rect, 2.0, tones.well);
    paint_time_axis(painter, rect, [frame.start, frame.end]);
    for value in ticks(frame.range[0], frame.range[1], (rect.height() / 15.0).clamp(4.0, 6.0) as u8) {
        let y = frame.place(0.0, value).y;
        painter.hline(rect.x_range(), y, Stroke::new(1.0, tones.well.lerp_to_gamma(tones.line, 0.6)));
        let beside = pos2(rect.left() - 4.0, y.clamp(rect.top() + 4.0, rect.bottom() - 4.0));
        painter.text(beside, Align2::RIGHT_CENTER, short(value), FontId::proportional(10.5), tones.faint);
    }
}

/// Under `rect`, whose sides are at the two cycles of `span`.
pub(crate) fn paint_time_axis(painter: &Painter, rect: Rect, [from, to]: [f64; 2]) {
    let (font, ink) = (FontId::proportional(10.5), theme::of(painter.ctx()).faint);
    let named =
        painter.text(rect.left_bottom() + vec2(0.0, 1.0), Align2::LEFT_TOP, "cycle", font.clone(), ink);
    for cycle in ticks(from, to, (rect.width() / 48.0).clamp(2.0, 10.0) as u8)
        .into_iter()
        .filter(|it| it.fract() == 0.0)
    {
        let text = if to - from > to / 4.0 { short(cycle) } else { theme::count(cycle as u64) };
        let (text, x) = (
            painter.layout_no_wrap(text, font.clone(), ink),
            rect.left() + rect.width() * ((cycle - from) / (to - from)) as f32,
        );
        let left = (x - text.size().x / 2.0).min(rect.right() - text.size().x);
        if left > named.right() + 4.0 {
            painter.galley(pos2(left, named.top()), text, ink);
        }
    }
}

fn shapes(figure: &Figure, frame: Frame, palette: Palette) -> Vec<Shape> {
    let well = theme::to_match(palette).well;
    let mut mesh = Mesh::default();
    let mut strip = |column: usize, [before, after]: [[f64; 2]; 2], colour: Color32| {
        let (left, right) = (figure.cycles[column], figure.cycles[column + 1]);
        let corners = [(left, before[0]), (left, before[1]), (right, after[1]), (right, after[0])];
        add_quad(&mut mesh, corners.map(|(cycle, value)| frame.place(cycle, value)), colour);
    };
    match &figure.marks {
        Marks::Bands(bands) => {
            for band in bands {
                let strips = band.spans.array_windows().enumerate();
                let filled = strips.filter(|(_, spans)| spans.iter().any(|[low, high]| low < high));
                filled.for_each(|(column, &spans)| strip(column, spans, band.colour));
            }
        }
        Marks::Heat(columns, [low, high], _) => {
            let share = |edge: f64| edge / Histogram::BUCKETS as f64;
            let level = |edge: usize| low + (high - low) * share(edge as f64);
            for (column, counts) in columns.iter().skip(1).enumerate() {
                let fullest = counts.iter().copied().max().unwrap_or(0) as f32;
                for (bucket, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
                    let hue =
                        theme::colour(palette.leaning(0.5 + (share(bucket as f64 + 0.5) as f32 - 0.5) * 3.0));
                    let colour = well.lerp_to_gamma(hue, 0.12 + 0.88 * (count as f32 / fullest).sqrt());
                    strip(column, [[level(bucket), level(bucket + 1)]; 2], colour);
                }
            }
        }
        Marks::Lines(traces) => {
            let lines = traces.iter().flat_map(|trace| {
                let points: Vec<Pos2> =
                    figure.cycles.iter().zip(&trace.values).map(|(&x, &y)| frame.place(x, y)).collect();
                let runs = points.split(|point| !point.is_finite()).filter(|run| run.len() > 1);
                runs.map(|run| Shape::line(run.to_vec(), Stroke::new(1.5, trace.colour))).collect::<Vec<_>>()
            });
            return lines.collect();
        }
    }
    vec![Shape::Mesh(Arc::new(mesh))]
}

/// `corners` go round the edge.
pub(crate) fn add_quad(mesh: &mut Mesh, corners: [Pos2; 4], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}
