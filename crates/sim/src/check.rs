//! What a check of the world says.

use crate::Cycle;

/// A broken invariant: a bug, or a world restored from forged data.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at cycle {cycle}, {fault}")]
#[non_exhaustive]
pub struct Violation {
    /// When it was found.
    pub cycle: Cycle,
    /// What is wrong, for a person to read.
    pub fault: String,
}

/// The outcome of a check. The error says what is wrong.
pub(crate) type Checked = Result<(), String>;

/// Fails the surrounding check with a message unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use ensure;
