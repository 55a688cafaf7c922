//! The world of Tidepool and its rules.
//!
//! A [`Simulation`] is a grid of pH, walls and food, and the organisms that live on it. Its seed
//! and [`Settings`] fix every bit of every [`Cycle`]. It reads no files and no clocks, and draws
//! nothing.
//!
//! Each part of the world, and each kind of life, is a Bevy plugin that adds systems to the
//! [phases](Phase) of the cycle and a section to the [`Snapshot`]. All energy moves through one
//! [`Ledger`], which [`Simulation::check`] holds against what the world really contains.
//!
//! ```
//! use tidepool_sim::{Settings, Simulation};
//!
//! let mut settings = Settings::default();
//! settings.protozoa.founders = 100;
//! let mut world = Simulation::new(&settings, 7)?;
//! world.step();
//!
//! let mut copy = Simulation::restore(&settings, &world.snapshot())?;
//! world.step();
//! copy.step();
//! assert_eq!(world.hash(), copy.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is a part of Tidepool and has no stable API. Programs should use the `tidepool` crate.

// Imports run one way: a module uses only those that stand in a group above its own.
mod quantities;

mod check;
mod codec;
mod dice;
mod simd;
mod threads;
mod visit;

mod identity;

pub mod settings;

mod accounts;
pub mod history;

mod cycle;

mod ledger;
mod snapshot;

mod census;

mod growth;
pub mod world;

pub mod organism;

mod heredity;

pub mod creatures;
pub mod protozoa;
pub mod things;

mod life;

pub mod genome;

pub mod config;
pub mod edit;

mod challenge;

mod simulation;

mod arena;
mod embed;
#[cfg(test)]
mod testing;

pub use accounts::{Account, Cause};
pub use arena::Arena;
pub use check::Violation;
pub use cycle::Phase;
pub use document::SettingsError;
pub use embed::{SimulationPlugin, SimulationStep};
pub use identity::{Kind, OrganismId, Population, Species};
pub use ledger::{Entry, Flow, Ledger};
pub use life::Biography;
pub use quantities::{Cycle, Energy};
pub use settings::Settings;
pub use simulation::{Internal, Preview, Simulation};
pub use snapshot::{Snapshot, SnapshotError, StateHash};
pub use threads::set_threads;

pub use tidepool_document as document;

/// Rises whenever the same seed and settings would give another run than before.
pub const RULES_VERSION: u32 = 2;
