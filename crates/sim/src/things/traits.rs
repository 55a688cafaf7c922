//! The Traits that Factors switch on, and the diet that follows from them.

use super::{Factor, Factors, factors::millionths};
use crate::{
    quantities::Ground,
    settings::{Eats, things::TraitSettings},
};

/// Something that a Thing does or does not do. It is on while its Factor is above a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trait {
    NoGack,
    WetGack,
    DryGack,
    Thing,
    Stuff,
    Fission,
    Fusion,
}

impl Trait {
    pub const ALL: &[Self] =
        &[Self::NoGack, Self::WetGack, Self::DryGack, Self::Thing, Self::Stuff, Self::Fission, Self::Fusion];

    pub fn factor(self) -> Factor {
        use Factor::*;
        [NoGack, WetGack, DryGack, Thing, Stuff, Fission, Fusion][self as usize]
    }

    pub(super) fn threshold(self, settings: &TraitSettings) -> f64 {
        let TraitSettings { no_gack, wet_gack, dry_gack, thing, stuff, fission, fusion } = *settings;
        [no_gack, wet_gack, dry_gack, thing, stuff, fission, fusion][self as usize]
    }
}

/// The Traits that a Thing has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits([bool; Trait::ALL.len()]);

impl Traits {
    pub(super) fn of(factors: &Factors, thresholds: &TraitSettings) -> Self {
        Self(std::array::from_fn(|at| {
            factors.exact(Trait::ALL[at].factor()) > millionths(Trait::ALL[at].threshold(thresholds))
        }))
    }

    /// Without the appetites that its species cannot have.
    pub(super) fn within(mut self, eats: Eats) -> Self {
        self.0[Trait::Stuff as usize] &= eats.stuff;
        self.0[Trait::Thing as usize] &= eats.food || eats.has_prey();
        self
    }

    pub fn has(self, one: Trait) -> bool {
        self.0[one as usize]
    }

    pub fn diet(self) -> Diet {
        match (self.has(Trait::Stuff), self.has(Trait::Thing)) {
            (true, false) => Diet::Grazer,
            (false, true) => Diet::Hunter,
            (true, true) => Diet::Omnivore,
            (false, false) => Diet::Fasting,
        }
    }

    pub(super) fn tolerate(self, ground: Ground) -> bool {
        let by_ground = [self.has(Trait::NoGack), self.has(Trait::WetGack), self.has(Trait::DryGack), true];
        by_ground[ground as usize]
    }
}

/// What a Thing eats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diet {
    Grazer,
    Hunter,
    Omnivore,
    /// It has lost both appetites, and will starve.
    Fasting,
}

impl Diet {
    pub const ALL: &[Self] = &[Self::Grazer, Self::Hunter, Self::Omnivore, Self::Fasting];

    pub fn name(self) -> &'static str {
        ["grazer", "hunter", "omnivore", "fasting"][self as usize]
    }

    /// Its colour, on the map and in graphs alike.
    pub const fn rgb(self) -> [u8; 3] {
        [[250, 246, 232], [255, 80, 170], [255, 166, 54], [150, 150, 165]][self as usize]
    }
}
