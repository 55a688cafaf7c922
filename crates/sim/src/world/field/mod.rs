//! What pH and scents share: a whole number on every cell, which diffuses and is stored compactly.

mod diffusion;
mod store;

pub(super) use diffusion::Flows;
pub(super) use store::{restore, save};

/// What one cell of a field holds. Diffusion is exact from 0 to [`MOST`].
pub(super) trait Level: Copy {
    fn of_raw(raw: i32) -> Self;

    fn raw(self) -> i32;
}

pub(super) const MOST: i32 = 14_000_000;
