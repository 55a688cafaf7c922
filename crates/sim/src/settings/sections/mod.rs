//! The sections of the settings that belong to no one kind.

mod brains;
mod challenge;
mod fields;
mod food;
mod gack;
mod links;
mod records;
mod seasons;
mod stuff;
mod world;

pub use brains::{BrainKind, NetSettings, SenseSettings, SignalSettings};
pub(crate) use challenge::ANY_NUMBER;
pub use challenge::{ChallengeSettings, HazardSettings};
pub use fields::{PhSettings, ScentSettings};
pub use food::{FoodSettings, PatchSettings};
pub use gack::GackSettings;
pub use links::LinkSettings;
pub use records::{HistorySettings, RecordingSettings};
pub use seasons::SeasonSettings;
pub use stuff::{FlavourSettings, StuffSettings};
pub use world::{PoolSettings, ReefSettings, WorldSettings};
