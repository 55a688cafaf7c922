//! The accounts in a ring, with an arrow for what goes from one to another.

use std::{collections::BTreeMap, f32::consts::TAU, sync::Arc};

use egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2,
    epaint::QuadraticBezierShape,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use tidepool_art::{Palette, short};
use tidepool_sim::{Account, Cause, Settings};

use super::model::Web;
use crate::theme;

const HEIGHT: f32 = 300.0;
const NODE: Vec2 = vec2(112.0, 40.0);
const THICKEST: f32 = 12.0;
/// More than this need a taller ring, with this much height for each pair.
const MOST_IN_A_CIRCLE: usize = 6;
const ROW: f32 = 76.0;

/// Clockwise from the top, so that what eats is mostly above what it eats.
fn ring(settings: &Settings) -> Vec<Account> {
    let mut ring =
        vec![Account::Creatures, Account::Things, Account::Stuff, Account::Protozoa, Account::Food];
    for species in settings.species.all().filter(|species| species.is_added()) {
        let own = ring.iter().position(|it| it.species().is_some_and(|it| it.kind() == species.kind()));
        ring.insert(own.unwrap_or(0), species.into());
    }
    ring
}

/// The middle of box `at` of `count`.
fn place_in(room: Rect, at: usize, count: usize) -> Pos2 {
    let (turn, reach) = (at as f32 / count as f32, (room.size() - NODE) / 2.0 - vec2(0.0, 8.0));
    if count <= MOST_IN_A_CIRCLE {
        return room.center() + vec2((TAU * turn).sin(), -(TAU * turn).cos()) * reach;
    }
    // Even steps in height, and clear of the box across from it.
    let down = 1.0 - (4.0 * turn - 2.0).abs();
    let across = ((1.0 - down * down).sqrt() * reach.x).max(NODE.x / 2.0 + 4.0);
    let side = if at == 0 { 0.0 } else { f32::from(count.cmp(&(2 * at)) as i8) };
    room.center() + vec2(side * across, down * reach.y)
}

/// Cut short where it is wider than `width`, as a species may have a long name.
pub(super) fn one_line(ui: &Ui, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

fn ink(account: Account, palette: Palette) -> Color32 {
    let lifeless = if account == Account::Stuff { [120, 190, 100, 255] } else { [205, 175, 135, 255] };
    theme::colour(account.species().map_or(lifeless, |species| palette.species(species)))
}

fn amount(rate: f64) -> String {
    if rate < 9.95 { format!("{rate:.1}") } else { short(rate.round()) }
}

pub(super) fn show(ui: &mut Ui, web: &Web, settings: &Settings, palette: Palette) {
    let strands = || web.strands.iter().copied();
    let mut present = ring(settings);
    present.retain(|&it| strands().any(|one| one.to == it || one.from == it));
    if present.is_empty() {
        return drop(ui.weak("No energy has changed hands yet. Play on, and the web draws itself."));
    }
    let height =
        if present.len() > MOST_IN_A_CIRCLE { ROW * (present.len() as f32 / 2.0 + 1.0) } else { HEIGHT };
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 6, theme::of(ui).well);
    let place = |at: usize| place_in(room, at, present.len());
    let mut between = BTreeMap::new();
    for strand in strands() {
        let [from, to] = [strand.from, strand.to].map(|end| present.iter().position(|&it| it == end));
        if let Some(pair) = from.zip(to).filter(|(from, to)| from != to) {
            *between.entry(pair).or_insert(0.0) += strand.rate;
        }
    }
    let arrows = Vec::from_iter(between.into_iter().map(|((from, to), rate)| (from, to, rate)));
    let largest = arrows.iter().fold(f64::MIN_POSITIVE, |largest, it| largest.max(it.2));
    let draw = |&(from, to, rate): &(usize, usize, f64)| {
        let width = (THICKEST * (rate / largest).sqrt() as f32).max(1.0);
        (arrow(&painter, [place(from), place(to)], Stroke::new(width, ink(present[from], palette))), rate)
    };
    for (at, rate) in arrows.iter().map(draw).collect::<Vec<_>>() {
        let text = painter.layout_no_wrap(amount(rate), FontId::proportional(11.0), theme::of(ui).text);
        let label = Align2::CENTER_CENTER.anchor_size(at, text.size());
        painter.rect_filled(label.expand2(vec2(3.0, 0.0)), 4, theme::of(ui).panel);
        painter.galley(label.min, text, Color32::PLACEHOLDER);
    }
    for (at, &account) in present.iter().enumerate() {
        node(ui, Rect::from_center_size(place(at), NODE), account, (web, settings), palette);
    }
    ui.weak("Arrows show where energy goes. Hover over a box for more.");
}

/// Bows to its left, so that arrows both ways never overlap. Says where its label goes.
fn arrow(painter: &Painter, [from, to]: [Pos2; 2], stroke: Stroke) -> Pos2 {
    let bend = from.lerp(to, 0.5) + (to - from).normalized().rot90() * 30.0;
    let edge = |centre: Pos2| {
        let way = bend - centre;
        centre + way * ((NODE / 2.0 + Vec2::splat(2.0)) / way.abs()).min_elem()
    };
    let (tip, head) = (edge(to), 7.0 + stroke.width * 0.7);
    let way = (tip - bend).normalized();
    let (neck, wing) = (tip - way * head, way.rot90() * (4.0 + stroke.width * 0.6));
    let curve = QuadraticBezierShape::from_points_stroke(
        [edge(from), bend, neck],
        false,
        Color32::TRANSPARENT,
        stroke,
    );
    let label = curve.sample(0.3);
    painter.add(curve);
    painter.add(Shape::convex_polygon(vec![tip, neck - wing, neck + wing], stroke.color, Stroke::NONE));
    label
}

/// The account's name, and under it its largest source.
fn node(ui: &Ui, place: Rect, account: Account, (web, settings): (&Web, &Settings), palette: Palette) {
    let painter = ui.painter();
    painter.rect_filled(place, 8, ink(account, palette));
    let source = web.strands.iter().find(|it| (it.from, it.to) == (Account::Outside, account));
    let own_species =
        web.strands.iter().find(|it| (it.from, it.to, it.cause) == (account, account, Cause::Predation));
    let note = (source.map(|it| format!("{} {}", it.cause.label(), amount(it.rate))))
        .or(own_species.map(|it| format!("eat each other {}", amount(it.rate))));
    let lift = vec2(0.0, if note.is_some() { 7.0 } else { 0.0 });
    let name = one_line(ui, account.name(settings), FontId::proportional(14.0), NODE.x - 8.0);
    painter.galley(place.center() - lift - name.size() / 2.0, name, Color32::BLACK);
    if let Some(note) = note {
        painter.text(
            place.center() + lift * 1.3,
            Align2::CENTER_CENTER,
            note,
            FontId::proportional(10.5),
            Color32::BLACK,
        );
    }
    ui.interact(place, ui.id().with(account.index()), Sense::hover()).on_hover_ui(|ui| {
        if account.species().is_some_and(|species| species.is_added()) {
            ui.strong(account.name(settings));
        }
        for (title, gains) in [("Gains", true), ("Losses", false)] {
            theme::title(ui, title);
            for strand in web.strands.iter().filter(|it| account == if gains { it.to } else { it.from }) {
                let whom = match if gains { strand.from } else { strand.to } {
                    Account::Outside => String::new(),
                    other => format!(", {} {}", if gains { "from" } else { "to" }, other.name(settings)),
                };
                ui.label(format!("{}  {}{whom}", amount(strand.rate), strand.cause.label()));
            }
        }
    });
}
