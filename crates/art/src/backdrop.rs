//! What lies under the sprites: pictures with a pixel for each cell, all of one size.

use tidepool_sim::{Simulation, world::gack::Ground};

use crate::{Detail, Picture, Style, overlay, specks, terrain::gack, water};

/// From the bottom up. Each has north at the top, and is meant to be blended from pixel to pixel.
#[derive(Default)]
#[non_exhaustive]
pub struct Backdrop {
    /// The colours of the pH, and of meadows. Nothing before the first update.
    pub water: Option<Picture>,
    /// Red, green and blue are over a half on wet, dry and bad ground, and opacity is depth.
    pub gack: Option<Picture>,
    /// Scents, and the zone.
    pub overlay: Option<Picture>,
    /// From very far: walls, food and life.
    pub specks: Option<Picture>,
    /// What `gack` was made of, which seldom changes, and its width.
    ground: (Vec<Ground>, u16),
}

impl Backdrop {
    /// Says whether `gack` has changed.
    pub fn update(&mut self, world: &Simulation, style: Style, detail: Detail) -> bool {
        let most = Picture::MAX_SIDE;
        (self.water, self.overlay) = (Some(water(world, style, most)), overlay(world, style, most));
        self.specks = (detail == Detail::Map).then(|| specks(world, style, most));
        // Without a short cut the comparison vectorises, and it is made for every frame.
        let is_same = (self.ground.0.len(), self.ground.1) == (world.ground().len(), world.extent().width)
            && self.ground.0.iter().zip(world.ground()).fold(true, |same, (old, new)| same & (old == new));
        if !is_same {
            (self.ground, self.gack) = ((world.ground().to_vec(), world.extent().width), gack(world, most));
        }
        !is_same
    }
}
