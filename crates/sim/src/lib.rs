//! The world of Tidepool and its rules.
//!
//! A [`Simulation`] is a grid of pH, walls and food, and the organisms that live on it. Its seed
//! and [`Settings`] fix every bit of every [`Cycle`]. It reads no files and no clocks, and draws
//! nothing.
//!
//! Each part of the world, and each kind of life, is a plugin that adds systems to the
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

mod arena;
mod challenge;
mod check;
pub mod creatures;
mod cycle;
mod dice;
pub mod edit;
mod embed;
mod energy;
pub mod genome;
mod habitat;
pub mod history;
mod ledger;
mod links;
mod memory;
pub mod organism;
mod plugin;
pub mod protozoa;
pub mod settings;
mod simd;
mod simulation;
mod snapshot;
#[cfg(test)]
mod testing;
pub mod things;
mod threads;
pub mod world;

use std::marker::PhantomData;

pub use arena::Arena;
pub use challenge::ChallengeSettings;
pub use check::Violation;
pub use cycle::{Cycle, Phase};
pub use embed::{SimulationPlugin, SimulationStep};
pub use energy::Energy;
pub use ledger::{Account, Cause, Entry, Flow, Ledger};
pub use links::LinkSettings;
pub use organism::{Kind, OrganismId, Population, Species};
pub use settings::{Settings, SettingsError};
pub use simulation::Simulation;
pub use snapshot::{Snapshot, SnapshotError, StateHash};
pub use threads::set_threads;

/// Rises whenever the same seed and settings would give another run than before.
pub const RULES_VERSION: u32 = 2;

type Kinds = (protozoa::ProtozoaPlugin, things::ThingsPlugin, creatures::CreaturesPlugin);

/// All that a world is made of, in the order in which it is built and takes its turns.
const PLUGINS: &[&dyn plugin::Plugin] = &[
    &cycle::NowPlugin,
    &cycle::FirstSeedPlugin,
    &ledger::LedgerPlugin,
    &organism::CensusPlugin,
    &organism::SpeciesPlugin,
    &organism::StrainsPlugin,
    &organism::DecidingPlugin::<Kinds>(PhantomData),
    &organism::TurnsPlugin::<Kinds>(PhantomData),
    &world::GridPlugin,
    &world::WallsPlugin,
    &world::PhPlugin,
    &world::ScentPlugin,
    &world::ZonePlugin,
    &world::gack::GackPlugin,
    &world::stuff::StuffPlugin,
    &world::FoodPlugin,
    &organism::SignalsPlugin,
    &protozoa::ProtozoaPlugin,
    &things::ThingsPlugin,
    &creatures::CreaturesPlugin,
    &creatures::FloorsPlugin,
    &challenge::ChallengePlugin,
    &edit::EditPlugin,
    &history::HistoryPlugin,
    &organism::BiographyPlugin,
];

/// The kinds of life, in the order of [`Kind::ALL`].
const LIFE: [&dyn organism::Life; Kind::ALL.len()] =
    [&protozoa::ProtozoaPlugin, &things::ThingsPlugin, &creatures::CreaturesPlugin];
