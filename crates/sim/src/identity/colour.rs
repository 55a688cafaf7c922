//! A heritable colour, which shows descent and affects nothing.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;

/// A colour in HSLuv, where equal steps look equally large.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Colour {
    /// In degrees.
    pub hue: f32,
    /// From 0.5 to 1.
    pub saturation: f32,
    /// From 0.4 to 0.8.
    pub lightness: f32,
}

const SATURATION: (f32, f32) = (0.5, 1.0);
const LIGHTNESS: (f32, f32) = (0.4, 0.8);
const HUE_STEP: f64 = 5.0;
const SHADE_STEP: f64 = 0.05;

impl Colour {
    pub(crate) fn random(dice: &mut Dice) -> Self {
        let mut within = |(low, high): (f32, f32)| dice.between(low.into(), high.into()) as f32;
        Self { hue: within((0.0, 360.0)), saturation: within(SATURATION), lightness: within(LIGHTNESS) }
    }

    pub(crate) fn mutated(self, scale: f64, dice: &mut Dice) -> Self {
        let turned = libm::fmod(f64::from(self.hue) + dice.spread(HUE_STEP * scale), 360.0);
        let mut shade = |value: f32, (low, high): (f32, f32)| {
            (value + dice.spread(SHADE_STEP * scale) as f32).clamp(low, high)
        };
        Self {
            hue: (if turned < 0.0 { turned + 360.0 } else { turned }) as f32,
            saturation: shade(self.saturation, SATURATION),
            lightness: shade(self.lightness, LIGHTNESS),
        }
    }

    /// The colour of a family that splits from one of this colour: kin to it, and yet told apart.
    pub(crate) fn offshoot(self, id: u64) -> Self {
        let [turn, saturation, lightness, ..] = xxhash_rust::xxh3::xxh3_64(&id.to_le_bytes()).to_le_bytes();
        let within =
            |byte: u8, (low, high): (f32, f32)| (low + (high - low) * f32::from(byte) / 256.0).min(high);
        let turn = if turn % 2 == 0 { within(turn, (25.0, 70.0)) } else { within(turn, (290.0, 335.0)) };
        Self {
            hue: libm::fmodf(self.hue + turn, 360.0),
            saturation: within(saturation, (0.7, SATURATION.1)),
            lightness: within(lightness, (0.5, LIGHTNESS.1)),
        }
    }

    /// Any bright colour, and always the same for one `number`.
    pub fn of_number(number: u64) -> Self {
        // Steps of the golden angle keep neighbouring numbers far apart.
        let hue = (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as f32 * (360.0 / 65_536.0);
        Self { hue, saturation: 0.9, lightness: [0.45, 0.6, 0.75][(number % 3) as usize] }
    }

    pub(crate) fn is_valid(self) -> bool {
        let within = |value: f32, (low, high): (f32, f32)| (low..=high).contains(&value);
        within(self.hue, (0.0, 360.0))
            && within(self.saturation, SATURATION)
            && within(self.lightness, LIGHTNESS)
    }
}
