//! Pixel art written as text, and the one picture that holds all of it.

use std::sync::{LazyLock, OnceLock};

use crate::{LAYERS, Picture, Rgba};

const MAX_SIDE: usize = 32;

/// A square of up to 32 by 32 pixels in shades of white, which a stamp tints. It faces up.
///
/// From light to dark the shades are `#`, `+`, `-`, `o` and `@`. A `:` is half clear, a `,` is
/// mostly clear, and a `.` is clear.
pub struct Sprite {
    side: usize,
    shades: [[u8; MAX_SIDE]; MAX_SIDE],
    slot: OnceLock<usize>,
}

impl Sprite {
    pub(crate) const fn new(rows: &[&str]) -> Self {
        assert!(rows[0].len() == rows.len(), "a sprite is square");
        Self::blank(rows.len()).with(rows, 0, 0)
    }

    pub(crate) const fn blank(side: usize) -> Self {
        Self { side, shades: [[b'.'; MAX_SIDE]; MAX_SIDE], slot: OnceLock::new() }
    }

    /// `shade` is given x, and y from the top.
    pub(crate) fn from_fn(side: usize, shade: impl Fn(usize, usize) -> u8) -> Self {
        let mut sprite = Self::blank(side);
        (0..side * side).for_each(|at| sprite.shades[at / side][at % side] = shade(at % side, at / side));
        sprite
    }

    /// With `rows` pasted on it, but for their clear pixels. An `x` cuts a hole.
    pub(crate) const fn with(mut self, rows: &[&str], left: usize, top: usize) -> Self {
        let (width, mut at) = (rows[0].len(), 0);
        while at < width * rows.len() {
            let (x, y) = (at % width, at / width);
            assert!(rows[y].len() == width, "the rows of a sprite are equally long");
            match rows[y].as_bytes()[x] {
                b'.' => {}
                b'x' => self.shades[top + y][left + x] = b'.',
                shade => self.shades[top + y][left + x] = shade,
            }
            at += 1;
        }
        self
    }

    /// Like [`Self::with`], midway between its sides.
    pub(crate) const fn with_centred(self, rows: &[&str], top: usize) -> Self {
        let left = (self.side - rows[0].len()) / 2;
        self.with(rows, left, top)
    }

    /// Pixels along a side.
    pub fn side(&self) -> usize {
        self.side
    }

    /// With y from the top.
    pub(crate) fn pixel(&self, x: usize, y: usize) -> Rgba {
        let grey = |level: u8| [level, level, level, 255];
        match self.shades[y][x] {
            b'#' => grey(255),
            b'+' => grey(205),
            b'-' => grey(145),
            b'o' => grey(70),
            b'@' => grey(24),
            b':' => [255, 255, 255, 130],
            b',' => [255, 255, 255, 50],
            _ => [0; 4],
        }
    }
}

pub(crate) static SQUARE: Sprite = Sprite::new(&["#"]);

/// Its edge is soft, so that a crowd of them does not beat against the screen's own grid.
#[rustfmt::skip]
pub(crate) static DOT: Sprite = Sprite::new(&[
    "..,::,..",
    ".:####:.",
    ",######,",
    ":######:",
    ":######:",
    ",######,",
    ".:####:.",
    "..,::,..",
]);

/// Every sprite in one picture, so that a whole world is one mesh.
pub struct Atlas {
    sprites: Vec<&'static Sprite>,
}

impl Atlas {
    const COLUMNS: usize = 16;
    /// A sprite, and a copy of its edge all round, so that filtering never picks up a neighbour.
    const SLOT: usize = MAX_SIDE + 2;

    pub fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
            let sprites: Vec<&Sprite> =
                LAYERS.iter().flat_map(|layer| layer.sprites()).chain([&SQUARE, &DOT]).collect();
            for (slot, sprite) in sprites.iter().enumerate() {
                sprite.slot.get_or_init(|| slot);
            }
            Atlas { sprites }
        });
        &ATLAS
    }

    fn size(&self) -> [usize; 2] {
        [Self::COLUMNS, self.sprites.len().div_ceil(Self::COLUMNS)].map(|slots| slots * Self::SLOT)
    }

    pub fn picture(&self) -> Picture {
        let [width, height] = self.size();
        Picture::from_fn(width, height, |x, y| {
            self.sprites.get(y / Self::SLOT * Self::COLUMNS + x / Self::SLOT).map_or([0; 4], |sprite| {
                let inside = |at: usize| (at % Self::SLOT).clamp(1, sprite.side()) - 1;
                sprite.pixel(inside(x), inside(y))
            })
        })
    }

    /// A place in the picture that is plain white, as shares of its size.
    pub fn white(&self) -> [f32; 2] {
        let [first, last] = self.corners(&SQUARE);
        crate::capsule::between(first, last, 0.5)
    }

    /// The top left and bottom right of `sprite` in the picture, as shares of its size.
    pub fn corners(&self, sprite: &Sprite) -> [[f32; 2]; 2] {
        debug_assert!(sprite.slot.get().is_some(), "no layer lists the sprite {:?}", sprite.shades);
        let slot = sprite.slot.get().copied().unwrap_or_default();
        let [width, height] = self.size().map(|pixels| pixels as f32);
        let (left, top) = (slot % Self::COLUMNS * Self::SLOT + 1, slot / Self::COLUMNS * Self::SLOT + 1);
        [0, sprite.side()].map(|reach| [(left + reach) as f32 / width, (top + reach) as f32 / height])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_is_of_known_shades() {
        for sprite in &Atlas::get().sprites {
            let known = sprite.shades.as_flattened().iter().all(|shade| b"#+-o@:,.".contains(shade));
            assert!(known, "{:?}", sprite.shades);
        }
    }

    #[test]
    fn the_atlas_holds_each_sprite_between_its_corners() {
        let (atlas, picture) = (Atlas::get(), Atlas::get().picture());
        let [width, height] = picture.size();
        for sprite in &atlas.sprites {
            let [[left, top], _] = atlas.corners(sprite);
            let (left, top) =
                ((left * width as f32).round() as usize, (top * height as f32).round() as usize);
            for (x, y) in (0..sprite.side()).flat_map(|x| (0..sprite.side()).map(move |y| (x, y))) {
                assert_eq!(picture.pixels()[(top + y) * width + left + x], sprite.pixel(x, y));
            }
        }
    }
}
