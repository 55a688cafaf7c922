//! Energy as a fixed-point number, so that sums are exact in any order.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Neg, Sub, SubAssign},
};

use serde::{Deserialize, Serialize};

/// An amount of energy, in millionths of a unit. Health, size and food are all measured in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Energy(i64);

impl Energy {
    /// No energy.
    pub const ZERO: Self = Self(0);
    /// The least amount above nothing.
    pub(crate) const SPECK: Self = Self(1);
    /// More than any setting lets one entity hold.
    pub(crate) const LIMIT: Self = Self::whole(1_000_000_000);
    pub(crate) const PER_UNIT: i64 = 1_000_000;

    /// Exactly so many units.
    pub const fn whole(units: i64) -> Self {
        Self(units * Self::PER_UNIT)
    }

    /// The amount nearest to `units`.
    pub fn new(units: f64) -> Self {
        Self::whole(1).times(units)
    }

    /// The amount in units, as settings give it.
    pub fn units(self) -> f64 {
        self.0 as f64 / Self::PER_UNIT as f64
    }

    pub(crate) const fn millionths(self) -> i64 {
        self.0
    }

    pub(crate) const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// This amount times `factor`, to the nearest millionth.
    pub(crate) fn times(self, factor: f64) -> Self {
        let exact = self.0 as f64 * factor;
        Self((exact + 0.5_f64.copysign(exact)) as i64)
    }

    /// What this amount in each cycle comes to.
    pub(crate) fn over(self, cycles: u32) -> Self {
        Self(self.0.saturating_mul(cycles.into()))
    }

    /// [`Self::times`] up to [`Self::LIMIT`], where neither this nor `factor` is negative. It has no
    /// casts, so it vectorises: from 2^52 up, the low bits of a float are an integer.
    #[inline(always)]
    pub(crate) fn share(self, factor: f64) -> Self {
        const SHIFT: f64 = (1_u64 << 52) as f64;
        const MOST: f64 = Energy::LIMIT.0 as f64;
        let raised = (f64::from_bits(self.0 as u64 | SHIFT.to_bits()) - SHIFT) * factor + 0.5;
        let raised = if raised < MOST { raised } else { MOST };
        let nearest = raised + SHIFT;
        Self(nearest.to_bits().wrapping_sub(SHIFT.to_bits()) as i64 - i64::from(nearest - SHIFT > raised))
    }

    /// This or nothing, with no branch.
    #[inline(always)]
    pub(crate) fn only_if(self, wanted: bool) -> Self {
        Self(self.0 & -i64::from(wanted))
    }

    /// Rounded down to whole units.
    pub(crate) fn floor(self) -> Self {
        Self::whole(self.0.div_euclid(Self::PER_UNIT))
    }
}

impl fmt::Display for Energy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.units().fmt(f)
    }
}

impl Add for Energy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Energy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Energy {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Energy {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Energy {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Energy {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_to_the_nearest_millionth_on_both_sides_of_zero() {
        assert_eq!(Energy(10).times(0.26), Energy(3));
        assert_eq!(Energy(-10).times(0.26), Energy(-3));
        assert_eq!(Energy(10).times(0.24), Energy(2));
        assert_eq!(Energy::new(0.1) + Energy::new(0.2), Energy::new(0.3));
    }

    #[test]
    fn a_share_is_exactly_the_product_up_to_the_limit() {
        let mut dice = crate::dice::Dice::seeded(1);
        for _ in 0..20_000 {
            let amount = Energy((dice.bits() >> (14 + dice.below(50))) as i64);
            let factor = [0.0, 0.5, 0.25, dice.unit(), dice.between(0.0, 1e5)][dice.below(5)];
            assert_eq!(amount.share(factor), amount.times(factor).min(Energy::LIMIT), "{amount} × {factor}");
        }
    }
}
