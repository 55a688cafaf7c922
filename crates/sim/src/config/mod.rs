//! Settings on their way in and out: loading, checking, changing and dumping.
//!
//! They can hold genomes and edits, so this needs the kinds, which need only the [`Settings`](crate::Settings) themselves.

mod dump;
mod live;
mod load;
mod memory;
mod original;
mod rehearse;
mod scale;
mod schedule;
mod size;
#[cfg(test)]
mod tests;
mod validate;

pub use load::{Loaded, Loader, Presets};
pub use schedule::Files;
