//! Patches, in which food falls for a while before it falls elsewhere. Where they are follows from the seed and the cycle.

use bevy::math::Vec2;

use super::Grid;
use crate::{
    cycle::Now,
    dice::{Dice, Purpose},
    quantities::Cell,
    settings::PatchSettings,
};

const PATCHES: Purpose = Purpose::named("food.patches");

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
