//! Factors, the genes of a Thing.

use serde::{Deserialize, Serialize};

use crate::{
    check::{Checked, ensure},
    dice::Dice,
    settings::things::{FactorSettings, FactorsSettings},
};

macro_rules! factors {
    ($($factor:ident, $key:ident, $ceiling:literal, $help:literal;)+) => {
        /// One of a Thing's genes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Factor {
            $(#[doc = $help] $factor,)+
        }

        impl Factor {
            pub const ALL: &[Self] = &[$(Self::$factor),+];

            /// Such as `WetGackFactor`.
            pub fn name(self) -> &'static str {
                [$(concat!(stringify!($factor), "Factor")),+][self as usize]
            }

            /// As in settings: `wet_gack`.
            pub fn key(self) -> &'static str {
                [$(stringify!($key)),+][self as usize]
            }

            /// Its mean over all Things in a row of history: `mean_wet_gack_factor`.
            pub const fn measure(self) -> &'static str {
                [$(concat!("mean_", stringify!($key), "_factor")),+][self as usize]
            }

            pub(super) fn help(self) -> &'static str {
                [$($help),+][self as usize]
            }

            /// Above this it has no meaning, whatever the settings.
            pub(super) fn ceiling(self) -> f64 {
                [$($ceiling),+][self as usize]
            }
        }

        /// The Factors, then the base stats and the pH that it can bear.
        pub(super) const TRAIT_NAMES: &[&str] = &[
            $(concat!(stringify!($key), "_factor"),)+
            "base_speed", "base_spawn_threshold", "base_lifespan", "ideal_ph", "ph_tolerance",
        ];

        impl FactorsSettings {
            pub(super) fn of(&self, factor: Factor) -> &FactorSettings {
                match factor {
                    $(Factor::$factor => &self.$key,)+
                }
            }
        }
    };
}

factors! {
    Drift, drift, 1.0, "How far a child's Factors move. The higher it is, the fewer of them do.";
    Speed, speed, 10.0, "Multiplies its speed. Rounded up, it is the cost of each cell.";
    Spin, spin, 1.0, "How far it tends to turn in a spin: 45° at 0, and right round at 1.";
    Spawn, spawn, 10.0, "Multiplies its energy when that is held against the spawn threshold.";
    Feed, feed, 1.0, "The share of a meal that it gains.";
    Life, life, 10.0, "Multiplies its lifespan.";
    Fission, fission, 1.0, "When high enough, it can divide.";
    Fusion, fusion, 1.0, "When high enough, it can fuse with a neighbour.";
    Hunger, hunger, 1.0, "It is hungry below this share of the most energy that it can hold.";
    NoGack, no_gack, 1.0, "When high enough, it walks on plain ground.";
    WetGack, wet_gack, 1.0, "Softens the drag of Wet Gack. When high enough, it wades in.";
    DryGack, dry_gack, 1.0, "Softens the cost of Dry Gack. When high enough, it ventures on.";
    Thing, thing, 1.0, "When high enough, it eats other Things.";
    Stuff, stuff, 1.0, "When high enough, it eats Stuff.";
}

/// Factors and distances are whole millionths, so that rounding up and down is never off by one.
pub(super) const ONE: u32 = 1_000_000;

pub(super) fn millionths(value: f64) -> u32 {
    (value * f64::from(ONE) + 0.5) as u32
}

/// The value of each [`Factor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factors([u32; Factor::ALL.len()]);

impl Factors {
    pub fn get(&self, factor: Factor) -> f64 {
        f64::from(self.exact(factor)) / f64::from(ONE)
    }

    pub(super) fn exact(&self, factor: Factor) -> u32 {
        self.0[factor as usize]
    }

    pub(super) fn from_fn(mut value: impl FnMut(Factor) -> f64) -> Self {
        Self(std::array::from_fn(|at| millionths(value(Factor::ALL[at]))))
    }

    pub(super) fn random(settings: &FactorsSettings, dice: &mut Dice) -> Self {
        Self::from_fn(|factor| {
            let range = settings.of(factor);
            range.clamp(dice.between(range.founder_min, range.founder_max))
        })
    }

    /// The Factors of a child by Fission.
    pub(super) fn drifted(&self, settings: &FactorsSettings, scale: f64, dice: &mut Dice) -> Self {
        Self::from_fn(|factor| {
            let step = self.drift(dice.unit(), dice.coin()) * scale;
            settings.of(factor).clamp(self.get(factor) + step)
        })
    }

    /// The Factors of the two children of a Fusion. What one takes from one parent, the other takes
    /// from the other, and each drifts by the parent that did not give the value.
    pub(super) fn crossed(
        parents: [&Self; 2],
        settings: &FactorsSettings,
        scale: f64,
        dice: &mut Dice,
    ) -> [Self; 2] {
        let mut children = [*parents[0]; 2];
        for &factor in Factor::ALL {
            let (giver, draw, upward) = (usize::from(dice.coin()), dice.unit(), dice.coin());
            for (child, (giver, upward)) in children.iter_mut().zip([(giver, upward), (1 - giver, !upward)]) {
                let value = parents[giver].get(factor) + parents[1 - giver].drift(draw, upward) * scale;
                child.0[factor as usize] = millionths(settings.of(factor).clamp(value));
            }
        }
        children
    }

    /// After a cycle on Bad Gack, which moves each by up to `reach` of its range.
    pub(super) fn jumbled(&self, settings: &FactorsSettings, reach: f64, dice: &mut Dice) -> Self {
        Self::from_fn(|factor| {
            let range = settings.of(factor);
            range.clamp(self.get(factor) + dice.spread(reach * (range.max - range.min)))
        })
    }

    fn drift(&self, draw: f64, upward: bool) -> f64 {
        let drift = self.get(Factor::Drift);
        match (draw > drift, upward) {
            (false, _) => 0.0,
            (true, true) => drift,
            (true, false) => -drift,
        }
    }

    pub(super) fn check(&self, settings: &FactorsSettings) -> Checked {
        for &factor in Factor::ALL {
            let FactorSettings { min, max, .. } = *settings.of(factor);
            let within = (millionths(min)..=millionths(max)).contains(&self.exact(factor));
            ensure!(within, "{} is {}, outside {min} to {max}", factor.name(), self.get(factor));
        }
        Ok(())
    }
}
