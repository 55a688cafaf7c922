//! Time, in whole cycles.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How many steps a world has taken. A new world is at cycle 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cycle(pub u64);

impl Cycle {
    /// Beyond any real run, and low enough that sums of cycles cannot overflow.
    pub const LIMIT: Self = Self(1 << 53);

    /// The cycles that have passed since `earlier`, or 0 if that is later.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// The cycle that is `cycles` later.
    pub fn plus(self, cycles: u64) -> Self {
        Self(self.0.saturating_add(cycles))
    }

    /// The cycle that is `cycles` earlier, or cycle 0.
    pub fn minus(self, cycles: u64) -> Self {
        Self(self.0.saturating_sub(cycles))
    }

    /// Whether something that happens every `interval` cycles happens in this one.
    pub fn falls_on(self, interval: u32) -> bool {
        self.0.is_multiple_of(u64::from(interval))
    }
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
