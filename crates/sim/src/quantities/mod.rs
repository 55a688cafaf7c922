//! Energy, time and place, as types.

mod cell;
mod cycle;
mod energy;
mod ground;

pub use cell::{Cell, Extent, Heading};
pub use cycle::Cycle;
pub use energy::Energy;
pub use ground::Ground;
