//! Pixel art written as text, and the one picture that holds all of it.

use std::sync::{LazyLock, OnceLock};

use crate::{LAYERS, Picture, Rgba};

/// A square of up to 16 by 16 pixels in shades of white, which a stamp tints. It faces up.
///
/// From light to dark the shades are `#`, `+`, `-` and `o`. A `:` is half clear, and a `.` is clear.
pub struct Sprite {
    rows: &'static [&'static str],
    slot: OnceLock<usize>,
}

impl Sprite {
    pub(crate) const fn new(rows: &'static [&'static str]) -> Self {
        Self { rows, slot: OnceLock::new() }
    }

    /// Pixels along a side.
    pub fn side(&self) -> usize {
        self.rows.len()
    }

    /// With y from the top.
    pub fn pixel(&self, x: usize, y: usize) -> Rgba {
        let grey = |level: u8| [level, level, level, 255];
        match self.rows[y].as_bytes()[x] {
            b'#' => grey(255),
            b'+' => grey(205),
            b'-' => grey(145),
            b'o' => grey(70),
            b':' => [255, 255, 255, 110],
            _ => [0; 4],
        }
    }
}

/// What everything is drawn as from far away.
pub(crate) static SQUARE: Sprite = Sprite::new(&["#"]);

/// Every sprite in one picture, so that a whole world is one mesh.
pub struct Atlas {
    sprites: Vec<&'static Sprite>,
}

impl Atlas {
    const COLUMNS: usize = 16;
    /// A sprite, and a copy of its edge all round, so that filtering never picks up a neighbour.
    const SLOT: usize = 18;

    pub fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
            let sprites: Vec<&Sprite> =
                LAYERS.iter().flat_map(|layer| layer.sprites()).chain([&SQUARE]).collect();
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

    /// The top left and bottom right of `sprite` in the picture, as shares of its size.
    pub fn corners(&self, sprite: &Sprite) -> [[f32; 2]; 2] {
        debug_assert!(sprite.slot.get().is_some(), "no layer lists the sprite {:?}", sprite.rows);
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
    fn every_sprite_is_a_small_square_of_known_shades() {
        for sprite in &Atlas::get().sprites {
            let well_formed =
                |row: &&str| row.len() == sprite.side() && row.chars().all(|shade| "#+-o:.".contains(shade));
            assert!(sprite.side() <= 16 && sprite.rows.iter().all(well_formed), "{:#?}", sprite.rows);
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
