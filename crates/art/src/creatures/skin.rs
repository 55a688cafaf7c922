//! One continuous skin over all the parts of a body, in one outline.

use tidepool_sim::creatures::{PART_WIDTH, Part};

use super::{
    Figure,
    parts::{Girth, Paint, Shape, look_of},
};
use crate::{
    Canvas, Capsule, Detail, Rgba, blend,
    capsule::{between, curve, turned},
    opaque,
    palette::shade,
};

/// The radius of a limb at its tip, and far from it, in parts.
const LIMB: [f32; 2] = [0.17, 0.5];
/// In parts, and at least in pixels.
const OUTLINE: [f32; 2] = [0.07, 0.8];
/// No limb is thinner than this radius, in pixels.
const THINNEST: f32 = 0.55;
/// Below this many pixels to a part, what lies on the skin is only noise.
const PLAIN: f32 = 5.0;

/// x, y and a radius.
type Circle = [f32; 3];

/// The colours of one body.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub skin: Rgba,
    /// How much of the skin's colour there is in that of a claw or a leg.
    pub dyed: f32,
}

impl Coat {
    pub fn natural(skin: Rgba) -> Self {
        Self { skin, dyed: 0.2 }
    }

    fn of(self, paint: Paint, part: Part) -> Rgba {
        match paint {
            Paint::Skin(light) => shade(self.skin, light),
            Paint::Part(light) => shade(blend(opaque(part.rgb()), self.skin, self.dyed), light),
        }
    }
}

pub(super) fn draw(figure: &Figure, coat: Coat, canvas: &mut dyn Canvas) {
    let (pixel, part_width) = (1.0 / canvas.pixels_per_cell(), PART_WIDTH * figure.scale);
    let is_plain = part_width < PLAIN * pixel;
    let [skin, stalks] =
        stretch(figure, if is_plain { 1 } else { (part_width / pixel / 5.0).clamp(2.0, 6.0) as u8 });
    let shapes = |over: bool| {
        figure.parts.iter().rev().flat_map(move |it| {
            let look = look_of(it.planned.part, it.flexed);
            let is_seen = move |shape: &&Shape| {
                !over || !is_plain || (look.girth == Girth::Bare && shape.radii[0] * part_width > 0.4 * pixel)
            };
            (if over { &look.over } else { &look.under }).iter().filter(is_seen).map(move |shape| {
                let ends = shape.ends.map(|end| turned(end, it.forward));
                let ends = ends.map(|end| [0, 1].map(|axis| it.centre[axis] + end[axis] * part_width));
                Capsule::new(
                    ends,
                    shape.radii.map(|it| it * part_width),
                    coat.of(shape.paint, it.planned.part),
                )
            })
        })
    };
    let tube = |it: &[Circle; 2], share: f32, colour: Rgba| {
        Capsule::new(it.map(|[x, y, _]| [x, y]), it.map(|it| it[2] * share), colour)
    };
    let tubes = |share: f32, colour: Rgba| skin.iter().map(move |it| tube(it, share, colour));
    let under = || shapes(false).chain(stalks.iter().map(|it| tube(it, 1.0, shade(coat.skin, -0.22))));
    let thick = |it: Capsule| Capsule { radii: it.radii.map(|radius| radius.max(THINNEST * pixel)), ..it };

    if Detail::at(canvas.pixels_per_cell()) != Detail::Map {
        let (width, colour) = ((OUTLINE[0] * part_width).max(OUTLINE[1] * pixel), shade(coat.skin, -0.72));
        for it in under().chain(tubes(1.0, colour)).map(thick) {
            canvas.capsule(Capsule { radii: it.radii.map(|radius| radius + width), colour, ..it });
        }
    }
    under().map(thick).for_each(|it| canvas.capsule(it));
    // Each coat is narrower and lighter, which rounds the body.
    let coats: &[(f32, f32)] =
        if is_plain { &[(1.0, 0.0)] } else { &[(1.0, -0.22), (0.78, 0.0), (0.42, 0.18)] };
    for &(share, light) in coats {
        tubes(share, shade(coat.skin, light)).map(thick).for_each(|it| canvas.capsule(it));
    }
    shapes(true).for_each(|it| canvas.capsule(it));
}

/// The pieces of the skin, and the stalks of what juts from the trunk. A limb curves through each of its parts
/// in so many `steps`.
fn stretch(figure: &Figure, steps: u8) -> [Vec<[Circle; 2]>; 2] {
    let (parts, part_width) = (&figure.parts, PART_WIDTH * figure.scale);
    let girth = |at: usize| look_of(parts[at].planned.part, false).girth;
    // For each part, how far its limb goes on, and the next part of it.
    let mut beyond = vec![(0.0_f32, None); parts.len()];
    for &[part, parent] in figure.tree.iter().rev() {
        let length = beyond[part].0 + if matches!(girth(part), Girth::Trunk(_)) { 3.0 } else { 1.0 };
        beyond[parent] = (beyond[parent].0.max(length), Some(part));
    }
    let circle = |at: usize| {
        let ([x, y], [east, north]) = (parts[at].centre, parts[at].forward);
        let (back, radius) = match girth(at) {
            Girth::Trunk(radius) => (0.0, radius),
            Girth::Tapering => (0.0, LIMB[0] + (LIMB[1] - LIMB[0]) * beyond[at].0 / (beyond[at].0 + 2.0)),
            Girth::Bare => (0.45 * part_width, LIMB[0]),
        };
        [x - east * back, y - north * back, radius * part_width]
    };
    let curves = |at: usize| steps > 1 && girth(at) == Girth::Tapering && beyond[at].1.is_some();
    let (mut skin, mut stalks) = (vec![[circle(0); 2]], Vec::new());
    for &[part, parent] in &figure.tree {
        let (from, own) = (circle(parent), circle(part));
        let middle = between(from, own, 0.5);
        if girth(part) == Girth::Bare && girth(parent) != Girth::Tapering {
            stalks.push([[from[0], from[1], 2.0 * own[2]], own]);
            continue;
        }
        let ends = [if curves(parent) { middle } else { from }, if curves(part) { middle } else { own }];
        skin.extend((ends[0] != ends[1]).then_some(ends));
        if let Some(next) = beyond[part].1.filter(|_| curves(part)) {
            let at = |step: u8| {
                curve([middle, own, between(own, circle(next), 0.5)], f32::from(step) / f32::from(steps))
            };
            skin.extend((0..steps).map(|step| [at(step), at(step + 1)]));
        }
    }
    // Flesh closes up with the flesh beside it, whatever each grew from.
    let mut trunk = Vec::from_iter((0..parts.len()).filter(|&at| matches!(girth(at), Girth::Trunk(_))));
    let place = |at: usize| (parts[at].segment, parts[at].planned.spot.x, parts[at].planned.spot.y);
    trunk.sort_unstable_by_key(|&at| place(at));
    let mut parents = vec![0; parts.len()];
    figure.tree.iter().for_each(|&[part, parent]| parents[part] = parent);
    for &at in &trunk {
        let (segment, x, y) = place(at);
        let find = |x, y| Some(trunk[trunk.binary_search_by_key(&(segment, x, y), |&at| place(at)).ok()?]);
        let (east, north) = (find(x + 1, y), find(x, y + 1));
        let across = east.and(north).and_then(|_| find(x + 1, y + 1));
        let loose = [east, north, across]
            .into_iter()
            .flatten()
            .filter(|&other| parents[at] != other && parents[other] != at);
        skin.extend(loose.map(|other| [circle(at), circle(other)]));
    }
    [skin, stalks]
}
