//! Every sprite in one texture, so that a GPU draws each as one square.

use std::sync::LazyLock;

use crate::{
    Canvas, Capsule, LAYERS, Picture, Sprite,
    raster::Raster,
    sprite::{BURST, RING},
};

/// In each pixel, blue is how much a sprite covers. Red is that times its brightness and green that
/// times its whiteness, so a stamp gives `colour * (red - green) + green`.
pub struct Atlas {
    sprites: Vec<&'static Sprite>,
}

impl Atlas {
    pub const COLUMNS: usize = 16;
    /// The pixels along the side of a slot.
    const SLOT: usize = 128;
    /// The side of a slot, in sides of its sprite. The margin keeps neighbours out when it is shrunk.
    pub const SPAN: f32 = 1.125;
    /// Each has half the side of the last.
    const LEVELS: usize = 5;

    pub fn get() -> &'static Self {
        static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
            let sprites =
                Vec::from_iter(LAYERS.iter().flat_map(|layer| layer.sprites()).chain([&RING, &BURST]));
            for (slot, sprite) in sprites.iter().enumerate() {
                sprite.slot.get_or_init(|| slot);
            }
            Atlas { sprites }
        });
        &ATLAS
    }

    /// Counted row by row. Nothing for a sprite that no layer lists.
    pub fn slot(&self, sprite: &Sprite) -> Option<usize> {
        sprite.slot.get().copied()
    }

    pub fn rows(&self) -> usize {
        self.sprites.len().div_ceil(Self::COLUMNS)
    }

    /// The picture, and then its mipmaps.
    pub fn pictures(&self) -> Vec<Picture> {
        let mut whole = Picture::filled(Self::COLUMNS * Self::SLOT, self.rows() * Self::SLOT, [0, 0, 0, 255]);
        for (slot, sprite) in self.sprites.iter().enumerate() {
            let centre =
                [slot % Self::COLUMNS, slot / Self::COLUMNS].map(|at| (at as f32 + 0.5) * Self::SLOT as f32);
            let mut raster = Raster::new(&mut whole, centre, Self::SLOT as f32 / Self::SPAN);
            for piece in sprite.pieces() {
                let shares = [1.0 + piece.light.min(0.0), piece.light.max(0.0), 1.0, piece.opacity];
                raster.capsule(Capsule { colour: shares.map(|it| (it * 255.0) as u8), ..piece.capsule() });
            }
        }
        std::iter::successors(Some(whole), |last| Some(last.halved())).take(Self::LEVELS).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_shows_in_its_slot_and_keeps_clear_of_its_edges() {
        let (atlas, picture) = (Atlas::get(), &Atlas::get().pictures()[0]);
        assert!(picture.size().iter().all(|&side| side <= Picture::MAX_SIDE));
        for slot in 0..atlas.sprites.len() {
            let [left, top] = [slot % Atlas::COLUMNS, slot / Atlas::COLUMNS].map(|at| at * Atlas::SLOT);
            let cover = |x: usize, y: usize| picture.pixels()[(top + y) * picture.size()[0] + left + x][2];
            let (all, last) = (0..Atlas::SLOT, Atlas::SLOT - 1);
            assert!(all.clone().any(|x| all.clone().any(|y| cover(x, y) > 100)), "{slot}");
            assert!(
                all.clone()
                    .all(|at| [cover(at, 0), cover(at, last), cover(0, at), cover(last, at)] == [0; 4]),
                "{slot}"
            );
        }
    }
}
