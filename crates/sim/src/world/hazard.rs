//! The moving hazard of a challenge. Where it is follows from the seed and the cycle.

use bevy::math::Vec2;

use crate::{
    Settings,
    cycle::Now,
    dice::{Dice, Purpose},
};

const HAZARD: Purpose = Purpose::named("challenge.hazard");

/// Where the hazard is in one cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hazard {
    /// In cells.
    pub centre: [f32; 2],
    /// In cells.
    pub radius: f32,
}

impl Hazard {
    /// Each generation meets it on another path.
    pub(crate) fn of(settings: &Settings, now: Now) -> Option<Self> {
        let (length, hazard) = (u64::from(settings.challenge.generation), &settings.challenge.hazard);
        let generation = now.cycle.0.checked_div(length).filter(|_| hazard.radius > 0.0)?;
        let mut dice = Dice::keyed([now.seed, generation, 0], HAZARD);
        let size = Vec2::new(settings.world.width as f32, settings.world.height as f32);
        let start = size * Vec2::new(dice.unit() as f32, dice.unit() as f32);
        let straight = start + dice.direction() * (hazard.speed * (now.cycle.0 % length) as f64) as f32;
        let bounced = |at: f32, size: f32| size - (libm::fmodf(at.abs(), 2.0 * size) - size).abs();
        Some(Self {
            centre: [bounced(straight.x, size.x), bounced(straight.y, size.y)],
            radius: hazard.radius as f32,
        })
    }

    /// The way from `point` to its centre. It does not reach across the edge of the world.
    pub(crate) fn way_from(self, point: Vec2) -> Vec2 {
        Vec2::from(self.centre) - point
    }
}
