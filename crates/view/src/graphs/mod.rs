//! The right panel: the whole run as graphs, with a cursor on the shown cycle.

mod model;

use egui::{Color32, CursorIcon, FontId, Mesh, Pos2, ScrollArea, Stroke, TextStyle, Ui};
use egui_plot::{GridMark, Line, Plot, PlotPoint, PlotTransform};
use model::{Figure, Marks};
use tidepool_replay::Player;
use tidepool_sim::Cycle;

use crate::theme;

#[derive(Default)]
pub(crate) struct Graphs {
    figures: Vec<Figure>,
    /// The cycle of the last row that the figures were made from.
    made_at: Option<Cycle>,
}

impl Graphs {
    /// Gives the cycle that the user clicked on, if any.
    pub(crate) fn show(&mut self, ui: &mut Ui, player: &Player) -> Option<Cycle> {
        let rows = player.history().rows();
        let newest = rows.last().map(|row| row.cycle);
        if std::mem::replace(&mut self.made_at, newest) != newest {
            self.figures = model::figures(rows, &player.world().charts());
        }
        let figures = |ui: &mut Ui| {
            self.figures.iter().fold(None, |clicked, figure| show_figure(ui, figure, player).or(clicked))
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, figures).inner
    }
}

fn show_figure(ui: &mut Ui, figure: &Figure, player: &Player) -> Option<Cycle> {
    theme::title(ui, figure.title).on_hover_text(figure.help);
    let end = player.end().0.max(1) as f64;
    // The plot fades out marks with a small step, so each claims the whole axis.
    let marks = |values: Vec<f64>, step_size: f64| {
        values.into_iter().map(|value| GridMark { value, step_size }).collect()
    };
    let plot = Plot::new(figure.title)
        .height(if matches!(figure.marks, Marks::Bands(_)) { 140.0 } else { 88.0 })
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_grid(false)
        .x_grid_spacer(|_| marks(tidepool_art::ticks(0.0, end, 4), end))
        .y_grid_spacer(|_| marks(figure.ticks(), figure.range[1] - figure.range[0]))
        .y_axis_min_width(34.0)
        .x_axis_formatter(|mark, _| tidepool_art::short(mark.value))
        .y_axis_formatter(|mark, _| tidepool_art::short(mark.value));
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(11.0));
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=end);
        plot.set_plot_bounds_y(figure.range[0]..=figure.range[1]);
        if let Marks::Lines(lines) = &figure.marks {
            lines.iter().for_each(|line| {
                plot.line(Line::new(line.label, line.points.as_slice()).color(line.colour).width(1.5))
            });
        }
    });
    ui.reset_style();
    let (to_screen, painter) = (&shown.transform, ui.painter_at(*shown.transform.frame()));
    match &figure.marks {
        Marks::Bands(quads) | Marks::Heat(quads) => drop(painter.add(mesh(quads, to_screen))),
        Marks::Lines(lines) => {
            ui.horizontal_wrapped(|ui| {
                lines.iter().for_each(|line| drop(ui.small(line.caption(player.world().cycle()))))
            });
        }
    }

    let cursor = to_screen.position_from_point_x(player.world().cycle().0 as f64);
    painter.vline(cursor, to_screen.frame().y_range(), Stroke::new(1.5, Color32::WHITE));

    let response = shown.response.on_hover_cursor(CursorIcon::PointingHand);
    let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
    clicked.map(|point| Cycle(to_screen.value_from_position(point).x.round() as u64))
}

fn mesh(quads: &[([PlotPoint; 4], Color32)], to_screen: &PlotTransform) -> Mesh {
    let mut mesh = Mesh::default();
    for (corners, colour) in quads {
        add_quad(&mut mesh, corners.map(|corner| to_screen.position_from_point(&corner)), *colour);
    }
    mesh
}

/// `corners` go round the edge.
pub(crate) fn add_quad(mesh: &mut Mesh, corners: [Pos2; 4], colour: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}
