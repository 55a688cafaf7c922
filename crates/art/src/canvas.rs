//! Where sprites go, and who draws them.

use tidepool_sim::{Simulation, world::Heading};

use crate::{LAYERS, Rgba, Sprite};

/// One sprite, placed in the world. Lengths are in cells, and north is +y.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Stamp {
    pub sprite: &'static Sprite,
    pub centre: [f32; 2],
    /// The length of its side.
    pub size: f32,
    /// The unit vector that its top points along.
    pub forward: [f32; 2],
    /// Multiplies the sprite's shades.
    pub colour: Rgba,
}

impl Stamp {
    /// Upright.
    pub fn new(sprite: &'static Sprite, centre: [f32; 2], size: f32, colour: Rgba) -> Self {
        Self { sprite, centre, size, forward: [0.0, 1.0], colour }
    }

    pub fn toward(self, forward: [f32; 2]) -> Self {
        Self { forward, ..self }
    }

    pub fn facing(self, heading: Heading) -> Self {
        let [x, y] = heading.offset().map(|step| step as f32);
        let length = if x * y == 0.0 { 1.0 } else { std::f32::consts::SQRT_2 };
        self.toward([x / length, y / length])
    }
}

/// Something that sprites can be drawn on.
pub trait Canvas {
    fn pixels_per_cell(&self) -> f32;

    /// Whether anything within `radius` of `centre` could show. It lets a layer skip work.
    fn shows(&self, centre: [f32; 2], radius: f32) -> bool;

    fn stamp(&mut self, stamp: Stamp);

    /// Whether a cell is large enough for pixel art. Below that, plain squares read better.
    fn is_detailed(&self) -> bool {
        self.pixels_per_cell() >= 7.0
    }
}

/// One line of the legend.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Key {
    pub sprite: &'static Sprite,
    pub colour: Rgba,
    pub label: &'static str,
}

/// One sort of thing in the world, and its sprites.
pub(crate) trait Layer: Sync {
    /// Every sprite that it stamps, for the atlas.
    fn sprites(&self) -> Vec<&'static Sprite>;

    /// See [`draw`].
    fn draw(&self, world: &Simulation, progress: f32, canvas: &mut dyn Canvas);

    /// What it shows of this world, if anything.
    fn legend(&self, world: &Simulation) -> Vec<Key>;
}

/// Stamps everything in `world`. As `progress` runs from 0 to 1, the last cycle plays out.
pub fn draw(world: &Simulation, progress: f32, canvas: &mut dyn Canvas) {
    for layer in LAYERS {
        layer.draw(world, progress, canvas);
    }
}

/// What the sprites in `world` mean, with life first.
pub fn legend(world: &Simulation) -> Vec<Key> {
    LAYERS.iter().rev().flat_map(|layer| layer.legend(world)).collect()
}
