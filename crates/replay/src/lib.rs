//! Recordings of Tidepool worlds, and travel through their time.
//!
//! A world is deterministic, so a recording need not hold every cycle. A [`Recorder`] streams the
//! settings, a snapshot now and then, hashes, history and lineage to any writer. A [`Recording`]
//! reads that back and reaches any cycle by stepping forward from a snapshot. A [`Player`] does
//! the same a little at a time, for an interface, on a recording or on a run that is still going.
//! It also takes edits, and keeps a [`Timeline`] for each way that they have sent the run.
//!
//! ```
//! use std::io::Cursor;
//! use tidepool_replay::{Recorder, Recording};
//! use tidepool_sim::{Cycle, Settings, Simulation};
//!
//! let mut world = Simulation::new(&Settings::default(), 7)?;
//! let mut recorder = Recorder::start(Vec::new(), &world, None)?;
//! for _ in 0..10 {
//!     world.step();
//!     recorder.record(&world)?;
//! }
//! let bytes = recorder.finish(&world)?;
//!
//! let mut recording = Recording::open(Cursor::new(bytes))?;
//! assert_eq!(recording.world_at(Cycle(10))?.hash(), world.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

mod budget;
mod cache;
mod chunk;
mod edits;
mod error;
mod history;
mod index;
mod log;
mod memory;
mod outline;
mod payload;
mod player;
mod recorder;
mod recording;
mod reel;
mod rules;
mod timeline;
mod verify;

pub use budget::DEFAULT_BUDGET;
pub use chunk::{FORMAT_VERSION, MAGIC};
pub use error::{Damage, RecordingError};
pub use history::{Chronicle, Event, FamilyRecord, Genealogy, Happening, History};
pub use index::Ending;
pub use memory::MEMORY_BUDGET;
pub use outline::Overview;
pub use player::{Changes, Detail, Piece, Player, Stored};
pub use recorder::{BackgroundRecorder, Recorder};
pub use recording::{Recording, Source};
pub use rules::Rules;
pub use timeline::{Timeline, TimelineId};
pub use verify::Verified;
