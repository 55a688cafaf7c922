//! A decision tree, with how often each branch was taken.

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Stroke, Ui, pos2, vec2};
use tidepool_sim::organism::{Branch, TreeLine};

use super::heredity::{Genome, is_new};
use crate::theme;

const ROW: f32 = 18.0;
const INDENT: f32 = 10.0;
/// For `yes` or `no`, and for a percentage.
const ANSWER: f32 = 22.0;
const SHARE: f32 = 37.0;

/// `visits` count the passes through each line, where they are known.
pub(super) fn show(ui: &mut Ui, tree: &[TreeLine], visits: Option<&[u32]>, parents: &[Genome]) {
    let nodes = tree.len();
    theme::title(ui, &format!("Decision tree, {nodes} {}", if nodes == 1 { "node" } else { "nodes" })).on_hover_text(
        "It runs this in every cycle. ◀◀ marks the way that it last took, and the bars how often it has taken \
         each. What it can never reach is dim, and ★ marks a mutation.",
    );
    let words = |line: &TreeLine| {
        format!(
            "{}{}{}",
            line.label,
            if is_new(line, parents) { " ★" } else { "" },
            if line.used { " ◀◀" } else { "" }
        )
    };
    let lines: Vec<String> = tree.iter().map(words).collect();
    let width_of = |(line, words): (&TreeLine, &String)| {
        let text = ui.painter().layout_no_wrap(words.clone(), font(), theme::of(ui).text);
        SHARE + INDENT * line.path.len() as f32 + ANSWER + text.size().x + 4.0
    };
    let width = tree.iter().zip(&lines).map(width_of).fold(ui.available_width(), f32::max);
    let visits = visits.filter(|visits| visits.len() == nodes && visits[0] > 0);
    ScrollArea::horizontal().id_salt("tree").show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (at, (line, words)) in tree.iter().zip(lines).enumerate() {
            let (row, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
            if ui.is_rect_visible(row) {
                let count = visits.map(|visits| [visits[at], visits[0]]);
                paint_line(ui, row, line, words, count);
                response.on_hover_text(help(line, count));
            }
        }
    });
}

fn font() -> FontId {
    FontId::proportional(12.5)
}

fn help(line: &TreeLine, count: Option<[u32; 2]>) -> String {
    match count.map(|count| count.map(|times| theme::count(times.into()))) {
        _ if !line.reachable => "It can never get here: the answers on the way contradict each other.".into(),
        Some([times, all]) => format!("It came this way in {times} of its {all} decisions."),
        None => "No decision of it has been counted yet.".into(),
    }
}

fn paint_line(ui: &Ui, row: Rect, line: &TreeLine, words: String, count: Option<[u32; 2]>) {
    let (painter, tones, middle) = (ui.painter(), theme::of(ui), row.center().y);
    let dim = |colour: egui::Color32| if line.reachable { colour } else { tones.tinted(colour, 0.35) };
    if let Some([times, all]) = count.filter(|&[times, _]| times > 0) {
        let share = times as f32 / all as f32;
        let bar =
            Rect::from_min_size(row.min, vec2((ui.available_width().min(row.width()) * share).max(2.0), ROW));
        painter.rect_filled(bar.shrink2(vec2(0.0, 1.0)), 2.0, tones.tinted(tones.chosen, 0.55));
        let percent = if share < 0.005 { "<1%".into() } else { format!("{:.0}%", share * 100.0) };
        painter.text(
            pos2(row.left() + SHARE - 6.0, middle),
            Align2::RIGHT_CENTER,
            percent,
            FontId::proportional(11.0),
            tones.text,
        );
    }
    let (mut x, twig) = (row.left() + SHARE, Stroke::new(1.0, tones.tinted(tones.faint, 0.6)));
    for (depth, &branch) in line.path.iter().enumerate() {
        let is_own = depth + 1 == line.path.len();
        if branch == Branch::Yes || is_own {
            painter.vline(
                x + 3.0,
                row.top()..=if branch == Branch::Yes { row.bottom() } else { middle },
                twig,
            );
        }
        if is_own {
            painter.hline(x + 3.0..=x + INDENT - 2.0, middle, twig);
            let answer = if branch == Branch::Yes { "yes" } else { "no" };
            painter.text(
                pos2(x + INDENT, middle),
                Align2::LEFT_CENTER,
                answer,
                FontId::proportional(11.0),
                dim(tones.faint),
            );
            x += ANSWER;
        }
        x += INDENT;
    }
    let colour = match count {
        _ if line.used => tones.strong,
        Some([0, _]) => tones.faint,
        _ => tones.text,
    };
    painter.text(pos2(x, middle), Align2::LEFT_CENTER, words, font(), dim(colour));
}
