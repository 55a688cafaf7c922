//! A sprite of each part by itself, for legends and labels.

use std::sync::LazyLock;

use tidepool_sim::creatures::Part;

use super::parts::{Girth, Paint, Shape, look_of};
use crate::{Key, Rgba, Sprite, opaque, sprite::Sketch};

/// The parts that a sprite spans.
const SPAN: f32 = 1.6;

static ICONS: LazyLock<[Sprite; Part::COUNT]> = LazyLock::new(|| Part::ALL.map(icon));

/// How a part looks in a Creature of this colour, and its name.
pub fn part_key(part: Part, own: Rgba) -> Key {
    let look = look_of(part, false);
    let has_a_colour = look.under.iter().chain(&look.over).any(|it| matches!(it.paint, Paint::Part(_)));
    let is_skin = !has_a_colour && part != Part::Eye;
    Key {
        sprite: &ICONS[part.index()],
        colour: if is_skin { own } else { opaque(part.rgb()) },
        label: part.label(),
    }
}

fn icon(part: Part) -> Sprite {
    let look = look_of(part, false);
    let skin = |reach: f32, radius| Shape {
        ends: [[0.0, -reach], [0.0, reach]],
        radii: [radius; 2],
        paint: Paint::Skin(0.0),
    };
    let skin = match look.girth {
        Girth::Trunk(radius) => Some(skin(0.0, radius)),
        Girth::Tapering => Some(skin(0.42, 0.32)),
        Girth::Bare => None,
    };
    let add = |sketch: Sketch, shape: &Shape| {
        let (Paint::Skin(light) | Paint::Part(light)) = shape.paint;
        sketch.line(shape.ends.map(|end| end.map(|it| it / SPAN)), shape.radii.map(|it| it / SPAN), light)
    };
    look.under.iter().chain(&skin).chain(&look.over).fold(Sketch::default(), add).into()
}
