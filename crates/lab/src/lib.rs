//! Runs Tidepool worlds without a window: one at a time, or many seeds side by side.

mod run;
mod summary;
mod trials;

pub use run::{Run, Watcher};
pub use summary::{Ended, Summary};
pub use trials::trials;
