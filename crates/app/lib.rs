//! Tidepool: an artificial-life game and laboratory in which every run can be repeated exactly.
//!
//! A seed and [`Settings`] make a [`Simulation`]. Step it, look at it, record it with a
//! [`Recorder`], and come back to any cycle through a [`Recording`].
//!
//! ```
//! use tidepool::{Cycle, Simulation};
//!
//! let mut settings = tidepool::preset("protozoa")?;
//! settings.world.pools.enabled = true;
//! let mut world = Simulation::new(&settings, 2)?;
//! world.run_to(Cycle(100));
//! println!("{} Protozoa, hash {}", world.population().protozoa, world.hash());
//! # Ok::<(), tidepool::SettingsError>(())
//! ```

pub use tidepool_lab::{Ancestry, Metrics};
pub use tidepool_replay::{Recorder, Recording, RecordingError};
use tidepool_sim::settings::{Loader, Presets};
pub use tidepool_sim::{
    Cycle, Kind, OrganismId, Population, Settings, SettingsError, Simulation, SimulationPlugin,
    SimulationStep, Snapshot, StateHash, edit,
    genome::{Genome, GenomeFile},
    history::Row,
    organism::{Genes, Identity, LifeEvent, Specimen, Vitals},
};

/// The settings files that are built in, each as (name, text). The first is the default.
pub const PRESETS: Presets = &[
    ("ecosystem", include_str!("../../settings/ecosystem.ron")),
    ("protozoa", include_str!("../../settings/protozoa.ron")),
    ("tsg", include_str!("../../settings/tsg.ron")),
    ("creatures", include_str!("../../settings/creatures.ron")),
    ("islands", include_str!("../../settings/islands.ron")),
    ("acid_crisis", include_str!("../../settings/acid_crisis.ron")),
    ("hunters", include_str!("../../settings/hunters.ron")),
    ("wasteland", include_str!("../../settings/wasteland.ron")),
    ("hard_winters", include_str!("../../settings/hard_winters.ron")),
    ("small", include_str!("../../settings/small.json")),
    ("big", include_str!("../../settings/big.json")),
];

/// The settings of one of the [`PRESETS`].
pub fn preset(name: &str) -> Result<Settings, SettingsError> {
    Ok(Loader::preset(PRESETS, name)?.finish()?.settings)
}
