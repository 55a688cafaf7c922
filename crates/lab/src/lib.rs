//! Tidepool without a window: runs, trials, sweeps, exports and reports.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod ancestry;
mod error;
pub mod export;
mod files;
mod metrics;
pub mod report;
mod run;
mod statistics;
mod summary;
pub mod sweep;
mod trials;

pub use ancestry::Ancestry;
pub use error::LabError;
pub use files::{Draft, abandon_drafts, files_beside, write_whole};
pub use metrics::Metrics;
pub use run::{Run, Watcher};
pub use statistics::Sample;
pub use summary::{Ended, Summary};
pub use trials::trials;
