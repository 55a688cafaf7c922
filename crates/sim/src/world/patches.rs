//! Patches, in which food falls for a while before it falls elsewhere. Where they are follows from the seed and the cycle.

use bevy::math::Vec2;

use super::{Cell, Grid};
use crate::{
    cycle::Now,
    dice::{Dice, Purpose},
    settings::settings,
};

const PATCHES: Purpose = Purpose::named("food.patches");

settings! {
    /// Places where food falls thickly, which drift and run out.
    pub struct PatchSettings {
        /// How many there are at any time. At 0 food falls evenly.
        count: u32 = 0, range(0, 10_000);
        /// The share of the falling food that lands in them.
        share: f64 = 1.0, range(0, 1);
        /// In cells.
        radius: f64 = 6.0, range(0.5, 1_000);
        /// The cycles until one runs out, and another begins elsewhere.
        lifetime: u32 = 600, range(1, 1_000_000);
        /// How far each drifts in a cycle, in cells.
        speed: f64 = 0.0, range(0, 1);
    }
}

impl PatchSettings {
    /// Where the next item lands, if that is in a patch.
    pub(super) fn landing(&self, now: Now, grid: &Grid, dice: &mut Dice) -> Option<Cell> {
        if self.count == 0 || !dice.chance(self.share) {
            return None;
        }
        let (patch, lifetime) = (dice.below(self.count as usize) as u64, u64::from(self.lifetime));
        // They run out one after another.
        let clock = now.cycle.0 + patch * lifetime / u64::from(self.count);
        let mut own = Dice::keyed([now.seed, clock / lifetime, patch], PATCHES);
        let start = grid.space().size * Vec2::new(own.unit() as f32, own.unit() as f32);
        let drift = own.direction() * (self.speed * (clock % lifetime) as f64) as f32;
        Some(grid.cell_at(start + drift + dice.direction() * (self.radius * dice.unit().sqrt()) as f32))
    }
}
