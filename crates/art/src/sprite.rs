//! Small drawings made of capsules, which a stamp places and tints.

use std::{
    f32::consts::TAU,
    sync::{LazyLock, OnceLock},
};

use crate::{
    Capsule,
    capsule::{Point, between, curve},
};

/// The light of an outline or a pupil.
pub(crate) const DARK: f32 = -0.78;

/// One capsule of a sprite, within a square of side 1 around the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(crate) ends: [Point; 2],
    pub(crate) radii: [f32; 2],
    /// From -1 for black, through the stamp's own colour, to 1 for white.
    pub(crate) light: f32,
    pub(crate) opacity: f32,
}

/// A sprite that is being drawn, from the bottom up. It faces +y.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sketch(pub(crate) Vec<Piece>);

impl Sketch {
    pub(crate) fn line(mut self, ends: [Point; 2], radii: [f32; 2], light: f32) -> Self {
        self.0.push(Piece { ends, radii, light, opacity: 1.0 });
        self
    }

    pub(crate) fn disc(self, centre: Point, radius: f32, light: f32) -> Self {
        self.line([centre; 2], [radius; 2], light)
    }

    /// The last piece lets so much show through.
    pub(crate) fn faint(mut self, opacity: f32) -> Self {
        self.0.last_mut().into_iter().for_each(|last| last.opacity = opacity);
        self
    }

    /// Through `count` pieces, from `along(0)` to `along(1)`.
    pub(crate) fn path(
        self,
        count: u8,
        along: impl Fn(f32) -> Point,
        [first, last]: [f32; 2],
        light: f32,
    ) -> Self {
        (0..count).fold(self, |sketch, step| {
            let shares = [step, step + 1].map(|it| f32::from(it) / f32::from(count));
            sketch.line(shares.map(&along), shares.map(|it| between([first], [last], it)[0]), light)
        })
    }

    pub(crate) fn curve(self, points: [Point; 3], radii: [f32; 2], light: f32) -> Self {
        self.path(3, |share| curve(points, share), radii, light)
    }

    pub(crate) fn ring(self, radius: f32, thickness: f32) -> Self {
        self.path(20, |share| around(share, radius), [thickness; 2], 0.0)
    }

    /// `count` of them, between two distances from the middle.
    pub(crate) fn rays(self, count: u8, reach: [f32; 2], radii: [f32; 2], light: f32) -> Self {
        (0..count).fold(self, |sketch, ray| {
            sketch.line(reach.map(|it| around(f32::from(ray) / f32::from(count), it)), radii, light)
        })
    }

    /// Draws on the left and on the right. `draw` is given -1 and 1.
    pub(crate) fn pair(self, draw: impl Fn(Self, f32) -> Self) -> Self {
        [-1.0, 1.0].into_iter().fold(self, draw)
    }

    /// One dark edge around all that it has so far.
    pub(crate) fn outlined(self, width: f32) -> Self {
        let edge = |it: &Piece| Piece { radii: it.radii.map(|radius| radius + width), light: DARK, ..*it };
        Self(self.0.iter().map(edge).chain(self.0.iter().copied()).collect())
    }

    /// It looks toward `gaze`, a way of length 1 at most.
    pub(crate) fn eye(self, centre: Point, radius: f32, gaze: Point) -> Self {
        let pupil = [0, 1].map(|axis| centre[axis] + gaze[axis] * radius * 0.4);
        self.disc(centre, radius * 1.22, DARK).disc(centre, radius, 0.96).disc(pupil, radius * 0.56, -0.95)
    }
}

/// A `share` of a turn clockwise from ahead.
pub(crate) fn around(share: f32, radius: f32) -> Point {
    let (sin, cos) = (share * TAU).sin_cos();
    [sin * radius, cos * radius]
}

/// A drawing in shades of whatever colour it is stamped in.
pub struct Sprite {
    sketch: Source,
    /// Its place in the [`Atlas`](crate::Atlas).
    pub(crate) slot: OnceLock<usize>,
}

enum Source {
    Lazy(LazyLock<Sketch>),
    Drawn(Sketch),
}

impl Sprite {
    pub(crate) const fn new(draw: fn() -> Sketch) -> Self {
        Self { sketch: Source::Lazy(LazyLock::new(draw)), slot: OnceLock::new() }
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        match &self.sketch {
            Source::Lazy(sketch) => &sketch.0,
            Source::Drawn(sketch) => &sketch.0,
        }
    }
}

impl From<Sketch> for Sprite {
    fn from(sketch: Sketch) -> Self {
        Self { sketch: Source::Drawn(sketch), slot: OnceLock::new() }
    }
}

impl Piece {
    pub(crate) fn capsule(self) -> Capsule {
        Capsule::new(self.ends, self.radii, [255; 4])
    }
}

pub(crate) static DOT: Sprite = Sprite::new(|| Sketch::default().disc([0.0; 2], 0.45, 0.0));
pub(crate) static RING: Sprite = Sprite::new(|| Sketch::default().ring(0.43, 0.03));
pub(crate) static BURST: Sprite = Sprite::new(|| Sketch::default().rays(8, [0.17, 0.45], [0.06, 0.015], 0.0));
/// A swatch, for a legend.
pub(crate) static PATCH: Sprite =
    Sprite::new(|| Sketch::default().line([[-0.14, 0.0], [0.14, 0.0]], [0.34; 2], 0.0));
