//! Distance, neighbours and line of sight, under wrapping and walls. Every sense and effect of every
//! kind asks here, so none can cross a wall or meet itself around a narrow world.

mod bins;
mod clearance;
mod marks;
mod neighbours;
mod sight;
mod space;

pub(crate) use bins::Bins;
pub(super) use clearance::Clearance;
pub(crate) use marks::Sought;
pub(super) use marks::{Marks, Plane};
pub(crate) use neighbours::Gaze;
pub(crate) use sight::{Window, is_clear};
pub(crate) use space::{Space, gap_squared, square, squares_around};
