//! The family tree: a ribbon for each family, as thick as it was large, over a span of time that zooms.

use egui::{
    Align2, Context, CursorIcon, FontId, Mesh, Painter, Rect, Response, Sense, Stroke, Ui, pos2, vec2,
};
use tidepool_art::Palette;
use tidepool_replay::FamilyRecord;
use tidepool_sim::{Cycle, Internal, OrganismId, Species, history::Row, organism::Family};

use super::tree_layout::{Lane, Page, page};
use crate::{graphs, moment::Memo, run::Run, theme, widgets::zoom_of};

/// While the run grows, its families are chosen afresh this often, in seconds.
const REFRESH: f64 = 0.15;
/// In points.
const LEAST_LANE: f32 = 17.0;
const NAMES: f32 = 62.0;
/// In cycles.
const LEAST_SPAN: f64 = 50.0;

#[derive(Default)]
pub(crate) struct FamilyTree {
    pub(crate) open: bool,
    species: Option<Species>,
    /// The first and last cycle in view. Nothing for the whole run, however it grows.
    span: Option<[f64; 2]>,
    /// The rank at which each page after the first begins, up to the one in view.
    turns: Vec<usize>,
    page: Memo<Page, (Species, Option<[f64; 2]>, [usize; 2])>,
}

/// Where cycles and lanes are on screen.
struct Chart {
    rect: Rect,
    span: [f64; 2],
    lane: f32,
}

impl Chart {
    fn x(&self, cycle: Cycle) -> f32 {
        let share = (cycle.0 as f64 - self.span[0]) / (self.span[1] - self.span[0]);
        self.rect.left() + self.rect.width() * share.clamp(-1.0, 2.0) as f32
    }

    fn y(&self, lane: usize) -> f32 {
        self.rect.top() + self.lane * (lane as f32 + 0.5)
    }
}

impl FamilyTree {
    /// Gives the family that the user clicked on.
    pub(crate) fn show(
        &mut self,
        context: &Context,
        run: Run,
        (palette, selected): (Palette, Option<OrganismId>),
    ) -> Option<Family> {
        let (mut open, room) = (self.open, context.viewport_rect());
        let size = vec2((room.width() - 40.0).min(680.0), (room.height() - 240.0).clamp(160.0, 460.0));
        let window =
            crate::widgets::floating(context, ("Family tree", egui::Id::new("Family tree")), &mut open)
                .min_size([260.0, 160.0]);
        let shown = window
            .default_size(size)
            .default_pos(pos2(room.center().x - size.x / 2.0 - 10.0, 52.0))
            .show(context, |ui| {
                let view = (self.species, self.span);
                let species = ui.horizontal_wrapped(|ui| {
                    let species = self.choose_species(ui, run);
                    if ui.add_enabled(self.span.is_some(), egui::Button::new("Whole run")).clicked() {
                        self.span = None;
                    }
                    self.show_pages(ui);
                    species
                });
                ui.small("Scroll to zoom in time, drag to move. Click a family to meet its first member.");
                let own = selected.and_then(|id| run.player.world().profile(id)).map(|it| it.identity.family);
                let clicked = self.show_chart(ui, run, (species.inner?, palette, own));
                if view != (self.species, self.span) {
                    self.turns.clear();
                    ui.request_repaint();
                }
                clicked
            });
        self.open = open;
        shown?.inner?
    }

    /// Among those that have lived.
    fn choose_species(&mut self, ui: &mut Ui, run: Run) -> Option<Species> {
        const MOST_BUTTONS: usize = 6;
        let (lived, table) = (run.species(), &run.settings().species);
        let shown = self.species.filter(|species| lived.contains(species)).or(lived.first().copied());
        self.species = shown;
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut buttons = |ui: &mut Ui| {
            for &species in &lived {
                ui.selectable_value(&mut self.species, Some(species), table.label(species));
            }
        };
        if lived.len() > MOST_BUTTONS {
            egui::ComboBox::from_id_salt("species").selected_text(table.label(shown?)).show_ui(ui, buttons);
        } else {
            buttons(ui);
        }
        self.species
    }

    /// Only so many lanes fit, so smaller families are on further pages.
    fn show_pages(&mut self, ui: &mut Ui) {
        let Some(Page { ranks, families, .. }) = self.page.last() else { return };
        ui.add_space(8.0);
        if ui.add_enabled(!self.turns.is_empty(), egui::Button::new("Larger")).clicked() {
            self.turns.pop();
        }
        if ui.add_enabled(ranks.end < *families, egui::Button::new("Smaller")).clicked() {
            self.turns.push(ranks.end);
        }
        let [first, last, all] =
            [ranks.end.min(ranks.start + 1), ranks.end, *families].map(|it| theme::count(it as u64));
        ui.add_space(4.0);
        ui.add(
            egui::Label::new(egui::RichText::new(format!("Families {first} to {last} of {all}")).weak())
                .extend(),
        );
    }

    fn show_chart(
        &mut self,
        ui: &mut Ui,
        run: Run,
        (species, palette, own): (Species, Palette, Option<OrganismId>),
    ) -> Option<Family> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let tones = theme::of(ui);
        let rect = Rect::from_min_max(
            response.rect.min + vec2(NAMES, 0.0),
            response.rect.max - vec2(0.0, graphs::AXIS),
        );
        let span = self.steer(ui, &response, rect, run.measured_to().0.max(1) as f64);
        let cycles = Cycle(span[0] as u64)..=Cycle(span[1] as u64);
        let room = [self.turns.last().copied().unwrap_or(0), (rect.height() / LEAST_LANE) as usize];
        let Page { lanes, .. } = self.page.get(ui, (run.moment, (species, self.span, room)), REFRESH, || {
            // The count of families is drawn above them.
            ui.request_repaint();
            page(run.chronicle.genealogy(), species, &cycles, room)
        });
        let chart = Chart { rect, span, lane: (rect.height() / lanes.len().max(1) as f32).min(40.0) };
        let pointed = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .map(|point| ((point.y - rect.top()) / chart.lane) as usize);

        painter.rect_filled(rect, 3.0, tones.well);
        graphs::paint_time_axis(&painter, rect, span);
        let columns = run.columns_between([*cycles.start(), *cycles.end()], 160);
        let greatest = lanes.iter().map(|lane| lane.record.peak).fold(1, u32::max);
        for (at, lane) in lanes.iter().enumerate() {
            let is_marked = pointed == Some(at) || own == Some(lane.record.family.id);
            if is_marked {
                let strip = Rect::from_center_size(
                    pos2(rect.center().x, chart.y(at)),
                    vec2(rect.width(), chart.lane),
                );
                painter.rect_filled(strip, 0.0, tones.well.lerp_to_gamma(tones.chosen, 0.4));
            }
            let (name, ink) =
                (format!("#{}", lane.record.family.id), if is_marked { tones.strong } else { tones.faint });
            painter.text(
                pos2(rect.left() - 5.0, chart.y(at)),
                Align2::RIGHT_CENTER,
                name,
                FontId::proportional(11.0),
                ink,
            );
            paint_lane(&painter.with_clip_rect(rect), &chart, (at, lane), (&columns, greatest), palette);
        }
        painter.with_clip_rect(rect).vline(
            chart.x(run.player.world().cycle()),
            rect.y_range(),
            Stroke::new(1.0, tones.strong),
        );

        let record = lanes.get(pointed?)?.record;
        let response = response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui_at_pointer(|ui| describe(ui, &record, run.measured_to()));
        response.clicked().then_some(record.family)
    }

    /// Gives the span in view.
    fn steer(&mut self, ui: &Ui, response: &Response, rect: Rect, end: f64) -> [f64; 2] {
        let [from, to] = self.span.unwrap_or([0.0, end]);
        let zoom = ui.input(zoom_of);
        let (zoom, pivot) =
            response.hover_pos().map_or((1.0, 0.0), |point| (zoom, (point.x - rect.left()) / rect.width()));
        let (pivot, dragged) =
            (f64::from(pivot.clamp(0.0, 1.0)), f64::from(response.drag_delta().x / rect.width()));
        let length = ((to - from) / f64::from(zoom)).max(LEAST_SPAN).min(end);
        let from = (from + (to - from) * pivot - length * (pivot + dragged)).clamp(0.0, end - length);
        self.span = (length < end).then_some([from, from + length]);
        [from, from + length]
    }
}

fn paint_lane(
    painter: &Painter,
    chart: &Chart,
    (at, lane): (usize, &Lane),
    (columns, greatest): (&[&Row], u32),
    palette: Palette,
) {
    let (family, y) = (lane.record.family, chart.y(at));
    let (colour, born) = (theme::colour(palette.organism(family.colour)), pos2(chart.x(family.born), y));
    if let Some((above, parted)) = lane.fork {
        let line = vec![pos2(chart.x(parted), chart.y(above)), pos2(chart.x(parted), y), born];
        painter.line(line, Stroke::new(1.0, colour));
    }
    painter.hline(born.x..=chart.x(lane.record.last_seen), y, Stroke::new(1.5, colour));
    let (mut ribbon, mut before) = (Mesh::default(), (born.x, 0.0));
    for row in columns.iter().filter(|row| (family.born..=lane.record.last_seen).contains(&row.cycle)) {
        let living =
            row.families.binary_search_by_key(&family.id, |it| it.id).map_or(0, |at| row.families[at].living);
        let (x, half) =
            (chart.x(row.cycle), (living as f32 / greatest as f32).sqrt() * (chart.lane / 2.0 - 0.5));
        let corners = [
            pos2(before.0, y - before.1),
            pos2(x, y - half),
            pos2(x, y + half),
            pos2(before.0, y + before.1),
        ];
        graphs::add_quad(&mut ribbon, corners, colour);
        before = (x, half);
    }
    painter.add(ribbon);
    painter.circle_filled(born, 2.5, colour);
}

fn describe(ui: &mut Ui, record: &FamilyRecord, end: Cycle) {
    let FamilyRecord { family, last_seen, peak } = *record;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.strong(format!("Family #{}", family.id));
    let origin = family.parent.map_or("Began".into(), |parent| format!("Sprang from #{parent}"));
    let size = match peak {
        0 => "Too brief or too small for history to count".into(),
        _ => format!("Its largest count: {}", theme::count(peak.into())),
    };
    let fate = match (family.living, theme::count(last_seen.0)) {
        (0, cycle) => format!("Died out in cycle {cycle}"),
        (living, cycle) if last_seen >= end => {
            format!("{} alive in cycle {cycle}", theme::count(living.into()))
        }
        (_, cycle) => format!("Last seen in cycle {cycle}"),
    };
    ui.label(format!("{origin} in cycle {}\n{size}\n{fate}", theme::count(family.born.0)));
}
