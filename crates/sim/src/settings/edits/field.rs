//! The numbers that every cell has.

use serde::{Deserialize, Serialize};

/// A number that every cell has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Field {
    /// From `ph.min` to `ph.max`.
    Ph,
    /// From 0 to 140.
    Scent1,
    /// From 0 to 140.
    Scent2,
}

impl Field {
    /// Each with its name in files.
    pub const ALL: [(Self, &str); 3] =
        [(Self::Ph, "ph"), (Self::Scent1, "scent_1"), (Self::Scent2, "scent_2")];

    /// As in files.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}
