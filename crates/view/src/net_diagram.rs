//! A neural net as a diagram: what it senses on the left, and what that drives on the right.

use egui::{Align2, FontId, Pos2, Rect, Sense, Stroke, Ui, epaint::CubicBezierShape, pos2, vec2};
use tidepool_sim::organism::{NetLink, Thought};

use crate::theme;

const ROW: f32 = 19.0;
const BESIDE_NAME: f32 = 12.0;
const SHORTEST_LINE: f32 = 40.0;
const HELP: &str = "Each line adds what is on its left to what is on its right. A thicker one counts for more, and an \
    orange one counts against. A neuron passes on what it got in the cycle before. In the living, a dot fills as \
    its sense or action stirs, and a line that carries nothing is faint.";

/// The names at the starts of the links, and at their ends, each once.
fn columns(net: &[NetLink]) -> [Vec<&str>; 2] {
    let mut columns = [Vec::new(), Vec::new()];
    for link in net {
        for (column, name) in columns.iter_mut().zip([link.from.as_str(), link.to.as_str()]) {
            column.extend((!column.contains(&name)).then_some(name));
        }
    }
    columns
}

/// How active a node is in `thought`, from -1 to 1.
fn activity(thought: Option<&Thought>, side: usize, name: &str) -> Option<f32> {
    let nodes = thought.map(|thought| [&thought.inputs, &thought.outputs][side])?;
    nodes.iter().find(|(known, _)| known == name).map(|&(_, value)| value)
}

pub(crate) fn show(ui: &mut Ui, net: &[NetLink], thought: Option<&Thought>) {
    theme::title(ui, &format!("Neural net, {}", crate::words::counted(net.len() as u64, "link")))
        .on_hover_text(HELP);
    let (columns, tones, font) = (columns(net), theme::of(ui), FontId::proportional(12.0));
    let height = ROW * columns[0].len().max(columns[1].len()) as f32;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let painter = ui.painter_at(rect);
    let widths = columns.each_ref().map(|names| {
        let width = |name: &&str| painter.layout_no_wrap((*name).into(), font.clone(), tones.text).size().x;
        names.iter().map(width).fold(0.0, f32::max)
    });
    // Long names in a narrow panel give way to the lines.
    let shrink =
        ((rect.width() - 2.0 * BESIDE_NAME - SHORTEST_LINE) / (widths[0] + widths[1])).clamp(0.5, 1.0);
    let (font, margins) =
        (FontId::proportional(font.size * shrink), widths.map(|width| width * shrink + BESIDE_NAME));
    let node = |side: usize, name: &str| -> Pos2 {
        let row = columns[side].iter().position(|it| *it == name).unwrap_or(0) as f32;
        let x = [rect.left() + margins[0], rect.right() - margins[1]][side];
        pos2(x, rect.top() + height * (row + 0.5) / columns[side].len() as f32)
    };
    let hovered = response.hover_pos().and_then(|point| {
        let side = usize::from(point.x > rect.center().x);
        let is_under = |name: &&&str| {
            Rect::from_center_size(node(side, name), vec2(2.0 * rect.width(), ROW)).contains(point)
        };
        Some((side, *columns[side].iter().find(is_under)?))
    });
    let is_lit = |link: &&NetLink| hovered.is_none_or(|(side, name)| [&link.from, &link.to][side] == name);

    let strongest = net.iter().map(|link| link.weight.abs()).fold(1.0, f32::max);
    let mut links = Vec::from_iter(net.iter().filter(is_lit));
    let carried = |link: &NetLink| activity(thought, 0, &link.from).map_or(1.0, f32::abs);
    links.sort_by(|a, b| (a.weight * carried(a)).abs().total_cmp(&(b.weight * carried(b)).abs()));
    for link in &links {
        let (from, to, share) = (node(0, &link.from), node(1, &link.to), link.weight.abs() / strongest);
        let colour = tones.tinted(
            if link.weight < 0.0 { tones.bad } else { tones.good },
            0.15 + (0.25 + 0.6 * share) * carried(link).sqrt(),
        );
        let (pull, stroke) = (vec2((to.x - from.x) / 2.0, 0.0), Stroke::new(0.8 + 3.0 * share, colour));
        let points = [from, from + pull, to - pull, to];
        painter.add(CubicBezierShape::from_points_stroke(points, false, egui::Color32::TRANSPARENT, stroke));
    }
    for (side, (align, gap)) in
        [(Align2::RIGHT_CENTER, -8.0), (Align2::LEFT_CENTER, 8.0)].into_iter().enumerate()
    {
        for &name in &columns[side] {
            let is_cause = side == 0 && thought.is_some_and(|thought| thought.cause.as_deref() == Some(name));
            let colour = if is_cause {
                tones.accent
            } else if hovered == Some((side, name)) {
                tones.strong
            } else {
                tones.text
            };
            let value = activity(thought, side, name).unwrap_or(0.0);
            let fill = tones.tinted(if value < 0.0 { tones.bad } else { tones.strong }, value.abs());
            painter.circle(node(side, name), 4.5, fill, Stroke::new(1.3, colour));
            painter.text(node(side, name) + vec2(gap, 0.0), align, name, font.clone(), colour);
        }
    }
    if hovered.is_some() {
        let lines =
            links.iter().rev().map(|link| format!("{:+.2}  {} to {}", link.weight, link.from, link.to));
        response.on_hover_text_at_pointer(Vec::from_iter(lines).join("\n"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_end_has_one_node_and_a_neuron_one_on_each_side() {
        let ends = [("Bias", "Rest"), ("Bias", "Neuron 1"), ("Neuron 1", "Rest")];
        let net = ends.map(|(from, to)| NetLink::new(from, to, 1.0));
        assert_eq!(columns(&net), [["Bias", "Neuron 1"], ["Rest", "Neuron 1"]]);
    }
}
