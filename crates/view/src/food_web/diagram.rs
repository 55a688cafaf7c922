//! The accounts in a ring, with an arrow for what goes from one to another.

use std::f32::consts::TAU;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2,
    epaint::QuadraticBezierShape, vec2,
};
use tidepool_art::{Palette, short};
use tidepool_sim::{Account, Cause, Settings};

use super::model::{Strand, Web};
use crate::theme;

const HEIGHT: f32 = 300.0;
const NODE: Vec2 = vec2(112.0, 40.0);
const THICKEST: f32 = 12.0;
/// Clockwise from the top, so that what eats is above what it eats.
const RING: [Account; 5] =
    [Account::Creatures, Account::Things, Account::Stuff, Account::Protozoa, Account::Food];

fn ink(account: Account, palette: Palette) -> Color32 {
    let lifeless = if account == Account::Stuff { [120, 190, 100, 255] } else { [205, 175, 135, 255] };
    theme::colour(account.species().map_or(lifeless, |species| palette.kind(species.kind())))
}

fn rate(strands: impl Iterator<Item = Strand>) -> f64 {
    strands.fold(0.0, |sum, strand| sum + strand.rate)
}

fn amount(rate: f64) -> String {
    if rate < 9.95 { format!("{rate:.1}") } else { short(rate.round()) }
}

pub(super) fn show(ui: &mut Ui, web: &Web, palette: Palette) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 6, theme::of(ui).well);
    let strands = || web.strands.iter().copied();
    let present: Vec<Account> =
        RING.into_iter().filter(|&it| strands().any(|one| one.to == it || one.from == it)).collect();
    let place = |at: usize| {
        let angle = TAU * at as f32 / present.len() as f32;
        room.center() + vec2(angle.sin(), -angle.cos()) * ((room.size() - NODE) / 2.0 - vec2(0.0, 8.0))
    };
    let between = |from: usize, to: usize| {
        rate(strands().filter(|it| (it.from, it.to) == (present[from], present[to])))
    };
    let pairs = (0..present.len()).flat_map(|from| (0..present.len()).map(move |to| (from, to)));
    let arrows: Vec<_> = pairs
        .filter(|(from, to)| from != to)
        .map(|(from, to)| (from, to, between(from, to)))
        .filter(|it| it.2 > 0.0)
        .collect();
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
        node(ui, Rect::from_center_size(place(at), NODE), account, web, palette);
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
fn node(ui: &Ui, place: Rect, account: Account, web: &Web, palette: Palette) {
    let painter = ui.painter();
    painter.rect_filled(place, 8, ink(account, palette));
    let source = web.strands.iter().find(|it| (it.from, it.to) == (Account::Outside, account));
    let own_kind =
        web.strands.iter().find(|it| (it.from, it.to, it.cause) == (account, account, Cause::Predation));
    let note = (source.map(|it| format!("{} {}", it.cause.label(), amount(it.rate))))
        .or(own_kind.map(|it| format!("eat each other {}", amount(it.rate))));
    let lift = vec2(0.0, if note.is_some() { 7.0 } else { 0.0 });
    painter.text(
        place.center() - lift,
        Align2::CENTER_CENTER,
        account.name(&Settings::default()),
        FontId::proportional(14.0),
        Color32::BLACK,
    );
    if let Some(note) = note {
        painter.text(
            place.center() + lift * 1.3,
            Align2::CENTER_CENTER,
            note,
            FontId::proportional(10.5),
            Color32::BLACK,
        );
    }
    ui.interact(place, ui.id().with(account.name(&Settings::default())), Sense::hover()).on_hover_ui(|ui| {
        for (title, gains) in [("Gains", true), ("Losses", false)] {
            theme::title(ui, title);
            for strand in web.strands.iter().filter(|it| account == if gains { it.to } else { it.from }) {
                let whom = match if gains { strand.from } else { strand.to } {
                    Account::Outside => String::new(),
                    other => format!(
                        ", {} {}",
                        if gains { "from" } else { "to" },
                        other.name(&Settings::default())
                    ),
                };
                ui.label(format!("{}  {}{whom}", amount(strand.rate), strand.cause.label()));
            }
        }
    });
}
