//! Tidepool without a window: runs, trials, sweeps, exports, reports, lessons and contests.
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod ancestry;
mod assay;
pub mod contest;
mod error;
pub mod export;
mod files;
pub mod guide;
mod home;
pub mod lesson;
mod metrics;
mod parcel;
mod pedigree;
pub mod report;
mod run;
mod shortfalls;
mod specimens;
mod statistics;
mod summary;
pub mod sweep;
mod trials;

pub use ancestry::Ancestry;
pub use assay::Assay;
pub use error::LabError;
pub use files::{
    Draft, abandon_drafts, destination, files_beside, open_recording, preset_or_file, read_text, write_whole,
};
pub use home::{home_preset, home_species};
pub use metrics::Metrics;
pub use parcel::Parcel;
pub use pedigree::{Past, Pedigree};
pub use run::{Run, Watcher};
pub use specimens::specimens;
pub use statistics::Sample;
pub use summary::{Ended, Summary, species_counts};
pub use trials::trials;

/// For when the `last` cycle of a run was wanted, and an earlier one is `shown`.
pub fn last_snapshot_note(shown: tidepool_sim::Cycle, last: tidepool_sim::Cycle) -> String {
    format!(
        "the world shown is that of its last snapshot, of cycle {shown}, as cycle {last} cannot be recomputed"
    )
}
