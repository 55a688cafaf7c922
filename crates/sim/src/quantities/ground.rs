//! What a cell is made of.

use serde::{Deserialize, Serialize};

/// What a cell is made of.
// Snapshots store these by position: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ground {
    /// No Gack.
    #[default]
    Plain,
    /// It slows whoever wades through it.
    Wet,
    /// It costs more to cross.
    Dry,
    /// It bears no Stuff, and mutates whoever touches it.
    Bad,
}

impl Ground {
    /// For a person to read, such as `Wet Gack`.
    pub fn name(self) -> &'static str {
        ["plain ground", "Wet Gack", "Dry Gack", "Bad Gack"][self as usize]
    }
}
