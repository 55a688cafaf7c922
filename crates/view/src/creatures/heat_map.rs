//! A genome's rule weights as a grid of colours: a row for each open face, and a column for each
//! thing that can grow on it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use tidepool_art::{Canvas, Rgba, Stamp, creatures::part_key};
use tidepool_sim::creatures::{
    CreaturesSettings, Part, RuleWeights, rules,
    wfc::{Rule, Socket},
};

use super::matrix;
use crate::{camera::Camera, sprites::SpriteMesh, theme};

pub(super) const HELP: &str = "Each row is an open face of a part, and each column is what could grow on it. \
    Brighter is likelier. The thin rows are never used, as a limb's one face is always taken.";

/// The height of a row that is never used, and the breadth of the labels, in cells of the map.
const THIN: f32 = 0.3;
const LABELS: f32 = 1.9;
/// The colours of weights from 1/16 to 16, evenly in their logarithm.
const RAMP: [[u8; 3]; 5] = [[24, 18, 52], [84, 34, 122], [184, 58, 110], [248, 142, 62], [252, 248, 180]];

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hit {
    Rule(Rule),
    /// The label of a part's columns. `None` is void.
    Column(Option<Part>),
}

/// A click, and whether it was with the primary button.
pub(super) type Click = (Hit, bool);

fn part_of(socket: Socket) -> Part {
    Part::ALL[socket.part]
}

pub(super) fn added_by(rule: Rule) -> Option<Part> {
    rule.joins.map(part_of)
}

fn has_one_face(socket: Socket) -> bool {
    part_of(socket).faces().open().count() == 1
}

fn heat(weight: f32) -> Color32 {
    if weight == 0.0 {
        return Color32::BLACK;
    }
    let place = (weight.log2() / 2.0 + 2.0).clamp(0.0, 3.999);
    let [low, high] = [0, 1]
        .map(|next| RAMP[place as usize + next])
        .map(|[red, green, blue]| Color32::from_rgb(red, green, blue));
    low.lerp_to_gamma(high, place.fract())
}

/// "Leg on the east face of the core".
pub(super) fn rule_text(rule: Rule) -> String {
    let added = match rule.joins {
        Some(socket) if has_one_face(socket) => part_of(socket).label().to_owned(),
        Some(socket) => format!("{}, by its {} face,", part_of(socket).label(), socket.face.name()),
        None => "Void".to_owned(),
    };
    format!(
        "{added} on the {} face of the {}",
        rule.base.face.name(),
        part_of(rule.base).label().to_lowercase()
    )
}

/// Whether a rule is between parts that can grow, under `settings` or by these `weights` themselves.
pub(super) fn shown_rules(
    weights: &RuleWeights,
    settings: &CreaturesSettings,
) -> impl Fn(Rule) -> bool + use<> {
    let mut can_grow = Part::ALL.map(|part| part.can_grow(settings));
    for (rule, _) in rules().iter().zip(weights.iter()).filter(|&(_, weight)| weight > 0.0) {
        rule.joins.into_iter().for_each(|socket| can_grow[socket.part] = true);
    }
    move |rule| can_grow[rule.base.part] && rule.joins.is_none_or(|socket| can_grow[socket.part])
}

/// The place of each rule that is shown, in cells of the map from its top left.
fn layout(is_shown: impl Fn(Rule) -> bool) -> Vec<(Rule, Rect)> {
    let (shown, mut layout, mut top) =
        (Vec::from_iter(rules().iter().filter(|&rule| is_shown(rule))), Vec::new(), LABELS);
    for row in shown.chunk_by(|a, b| a.base == b.base) {
        let size = vec2(1.0, if has_one_face(row[0].base) { THIN } else { 1.0 });
        let place = |(column, &rule): (usize, &Rule)| {
            (rule, Rect::from_min_size(Pos2::new(LABELS + column as f32, top), size))
        };
        layout.extend(row.iter().enumerate().map(place));
        top += size.y;
    }
    layout
}

fn hit(layout: &[(Rule, Rect)], point: Pos2) -> Option<Hit> {
    let (rule, _) = layout.iter().find(|(_, rect)| rect.contains(Pos2::new(point.x, point.y.max(LABELS))))?;
    Some(if point.y < LABELS { Hit::Column(added_by(*rule)) } else { Hit::Rule(*rule) })
}

pub(super) fn show(
    ui: &mut Ui,
    (weights, settings): (&RuleWeights, &CreaturesSettings),
    colour: Rgba,
    marked: Option<Rule>,
    width: f32,
) -> Option<Click> {
    let layout = layout(shown_rules(weights, settings));
    let extent = layout.last()?.1.max.to_vec2();
    let cell = (width / extent.x).min(22.0);
    let (response, painter) = ui.allocate_painter(extent * cell, Sense::CLICK);
    let origin = response.rect.min;
    let hovered = response.hover_pos().and_then(|point| hit(&layout, ((point - origin) / cell).to_pos2()));
    for &(rule, rect) in &layout {
        let (weight, is_first) = (weights.of(rule), [rect.top(), rect.left()].map(|edge| edge == LABELS));
        let rect = (rect * cell).translate(origin.to_vec2());
        let dimming = if has_one_face(rule.base) { 0.55 } else { 1.0 };
        painter.rect_filled(rect.shrink(0.5), 0.0, heat(weight).gamma_multiply(dimming));
        if marked == Some(rule) || hovered == Some(Hit::Rule(rule)) {
            painter.rect_stroke(rect, 0.0, Stroke::new(1.5, theme::of(ui).strong), StrokeKind::Inside);
        }
        if is_first[0] {
            paint_label(&painter, rule.joins, colour, rect.center(), vec2(0.0, -cell));
        }
        if is_first[1] && !has_one_face(rule.base) {
            paint_label(&painter, Some(rule.base), colour, rect.center(), vec2(-cell, 0.0));
        }
    }

    let hovered = hovered?;
    let click = (response.clicked() || response.secondary_clicked()).then(|| (hovered, response.clicked()));
    response.on_hover_ui_at_pointer(|ui| match hovered {
        Hit::Column(part) => drop(ui.label(part.map_or("Void", Part::label))),
        Hit::Rule(rule) => {
            ui.label(format!("{}\n{}", rule_text(rule), odds(rule, &Vec::from_iter(weights.iter()))));
            rule.joins.into_iter().for_each(|joins| matrix::show(ui, rule.base, joins));
        }
    });
    click
}

fn odds(rule: Rule, weights: &[f32]) -> String {
    let Some(index) = rules().index(rule) else { return String::new() };
    let total: f32 = weights[index - index % rules().width()..][..rules().width()].iter().sum();
    let share = if total > 0.0 { 100.0 * weights[index] / total } else { 0.0 };
    let unused = if has_one_face(rule.base) { ", never used" } else { "" };
    format!("Weight {:.2}: {share:.0}% of this row{unused}", weights[index])
}

/// The face's initial one step from the first cell, and the part's sprite beyond it.
fn paint_label(painter: &Painter, socket: Option<Socket>, colour: Rgba, first_cell: Pos2, step: Vec2) {
    let icon = Rect::from_center_size(first_cell + step * 1.85, Vec2::splat(step.length()));
    let Some(socket) = socket else {
        painter.rect_stroke(
            icon.shrink(3.0),
            1.0,
            Stroke::new(1.0, theme::of(painter.ctx()).faint),
            StrokeKind::Inside,
        );
        return;
    };
    let (key, mut mesh) = (
        part_key(part_of(socket), colour),
        SpriteMesh::new(painter.ctx(), Camera::framing(Vec2::ZERO, Vec2::splat(1.0), icon)),
    );
    mesh.stamp(Stamp::new(key.sprite, [0.0; 2], 1.0, key.colour));
    mesh.paint(painter);
    if !has_one_face(socket) {
        let (initial, font) =
            (socket.face.name()[..1].to_uppercase(), FontId::proportional(step.length() * 0.68));
        painter.text(
            first_cell + step * 0.92,
            Align2::CENTER_CENTER,
            initial,
            font,
            theme::of(painter.ctx()).faint,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_has_a_place_of_its_own_under_its_columns_label() {
        let layout = layout(|_| true);
        assert_eq!(layout.len(), rules().count());
        for &(rule, rect) in &layout {
            assert_eq!(hit(&layout, rect.center()), Some(Hit::Rule(rule)));
            assert_eq!(hit(&layout, Pos2::new(rect.center().x, 0.5)), Some(Hit::Column(added_by(rule))));
        }
    }

    #[test]
    fn only_the_parts_that_can_grow_have_rules_on_the_map() {
        let settings = CreaturesSettings::default();
        let has_fins = |weights: &RuleWeights| {
            layout(shown_rules(weights, &settings)).iter().any(|it| added_by(it.0) == Some(Part::Fin))
        };
        assert!(!has_fins(&tidepool_sim::creatures::Genome::specimen(&settings, 1).weights));
        assert!(has_fins(&RuleWeights::from_fn(|_| 1.0)));
    }

    #[test]
    fn a_greater_weight_is_brighter() {
        let brightness = [0.0, 0.07, 0.3, 1.0, 3.0, 15.0].map(|weight| heat(weight).intensity());
        assert!(brightness.is_sorted_by(|a, b| a < b), "{brightness:?}");
        assert_eq!(heat(RuleWeights::MOST), heat(16.0));
    }

    #[test]
    fn a_rule_reads_as_a_phrase() {
        let first = rules().iter().next().unwrap();
        assert_eq!(rule_text(first), "Flesh, by its north face, on the north face of the core");
        assert_eq!(
            odds(first, &vec![2.0; rules().count()]),
            format!("Weight 2.00: {:.0}% of this row", 100.0 / rules().width() as f32)
        );
    }
}
