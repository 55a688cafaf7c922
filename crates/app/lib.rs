//! Tidepool: an artificial-life game and laboratory in which every run can be repeated exactly.
//!
//! A seed and [`Settings`] make a [`Simulation`]. Step it, look at it, [`edit`] it, record it with
//! a [`Recorder`], and come back to any cycle through a [`Recording`].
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
//!
//! The default feature, `gui`, gives the program its window and adds nothing to the library. Turn
//! it off, and no renderer is compiled.
//!
//! # Compatibility
//!
//! What these pages show is stable: later versions add to it, and remove nothing. The `tidepool-*`
//! crates are not. Keep data as
//! recordings, settings files and [`GenomeFile`]s, since the `serde` form of a type may change.
//! [`SimulationPlugin`] is for Bevy 0.19.
#![warn(missing_docs)]

use tidepool_sim::config::Loader;

pub use tidepool_lab::{Ancestry, Metrics};
pub use tidepool_replay::{Damage, Ending, Recorder, Recording, RecordingError, Rules, Source, Verified};
pub use tidepool_sim::{
    Cycle, Energy, Kind, OrganismId, Population, RULES_VERSION, Settings, SettingsError, Simulation,
    SimulationPlugin, SimulationStep, Snapshot, SnapshotError, Species, StateHash, Violation,
    genome::{Genome, GenomeError, GenomeFile},
    history::{Histogram, Row},
    organism::{
        Blindness, Branch, Colour, DeathCause, Extinction, Family, Genes, Identity, Lesion, LifeEvent,
        NetLink, Specimen, Thought, Totals, TreeLine, Vitals,
    },
    world::{Cell, Extent, Hazard, Ph, Scent, gack::Ground},
};

/// Changes to a running world: brushes, and new values for settings.
///
/// An [`Edit`](edit::Edit) applies at the start of the next cycle. The world keeps it in its
/// [`Script`](edit::Script), so a recording repeats it.
///
/// ```
/// use tidepool::edit::{Area, Brush, Edit};
///
/// let mut world = tidepool::Simulation::new(&tidepool::preset("small")?, 1)?;
/// world.queue(Edit::paint(Brush::Kill(None), Area::Everywhere))?;
/// world.step();
/// assert_eq!(world.population().total(), 0);
/// # Ok::<(), tidepool::SettingsError>(())
/// ```
pub mod edit {
    pub use tidepool_sim::edit::{
        Area, Brush, Chosen, Edit, EditError, Field, Founder, Intervention, Rank, Script, Treatment,
    };
}

/// The sections of [`Settings`]. The path to a field is its key in a settings file.
pub mod settings {
    pub use tidepool_sim::settings::{
        BrainKind, ChallengeSettings, FlavourSettings, FoodSettings, GackSettings, HazardSettings,
        HistorySettings, LinkSettings, NetSettings, PatchSettings, PhSettings, PoolSettings,
        RecordingSettings, ReefSettings, ScentSettings, Schedule, SeasonSettings, SenseSettings, Setting,
        SignalSettings, SpeciesSettings, SpeciesTable, StuffSettings, Value, WorldSettings,
    };

    /// The settings of Protozoa.
    pub mod protozoa {
        pub use tidepool_sim::protozoa::{EnergySettings, ProtozoaSettings, TraitSettings, TreeSettings};
    }

    /// The settings of Things.
    pub mod things {
        pub use tidepool_sim::things::{
            BaseSettings, EnergySettings, FactorSettings, FactorsSettings, ThingsSettings, TraitSettings,
            TreeSettings,
        };
    }

    /// The settings of Creatures.
    pub mod creatures {
        pub use tidepool_sim::creatures::{
            BodySettings, CreaturesSettings, EffectSettings, EnergySettings, EnergyUseSettings, GeneSettings,
            LeaningSettings, LifeSettings, WaterSettings, WeightSettings,
        };
    }
}

/// The settings files that are built in, each as (name, text). The first is the default.
pub const PRESETS: &[(&str, &str)] = &[
    ("ecosystem", include_str!("../../settings/ecosystem.ron")),
    ("swimmers", include_str!("../../settings/swimmers.ron")),
    ("protozoa", include_str!("../../settings/protozoa.ron")),
    ("tsg", include_str!("../../settings/tsg.ron")),
    ("creatures", include_str!("../../settings/creatures.ron")),
    ("giants", include_str!("../../settings/giants.ron")),
    ("islands", include_str!("../../settings/islands.ron")),
    ("acid_crisis", include_str!("../../settings/acid_crisis.ron")),
    ("hunters", include_str!("../../settings/hunters.ron")),
    ("wasteland", include_str!("../../settings/wasteland.ron")),
    ("hard_winters", include_str!("../../settings/hard_winters.ron")),
    ("wolves", include_str!("../../settings/wolves.ron")),
    ("food_chain", include_str!("../../settings/food_chain.ron")),
    ("chase", include_str!("../../settings/chase.ron")),
    ("trails", include_str!("../../settings/trails.ron")),
    ("challenge_east", include_str!("../../settings/challenge_east.ron")),
    ("challenge_corners", include_str!("../../settings/challenge_corners.ron")),
    ("challenge_pairs", include_str!("../../settings/challenge_pairs.ron")),
    ("challenge_hazard", include_str!("../../settings/challenge_hazard.ron")),
    ("challenge_flock", include_str!("../../settings/challenge_flock.ron")),
    ("small", include_str!("../../settings/small.json")),
    ("big", include_str!("../../settings/big.json")),
];

/// The settings of one of the [`PRESETS`].
pub fn preset(name: &str) -> Result<Settings, SettingsError> {
    Ok(Loader::preset(PRESETS, name)?.finish()?.settings)
}

/// The settings in the `bytes` of a RON or JSON file, on top of the preset that it names. Errors
/// call the file `name`. Its genomes must be written out, since no other file is read.
///
/// ```
/// let settings = tidepool::read_settings("pond.ron", b"(preset: \"small\", world: (width: 120))")?;
/// assert_eq!(settings.world.width, 120);
/// # Ok::<(), tidepool::SettingsError>(())
/// ```
pub fn read_settings(name: &str, bytes: &[u8]) -> Result<Settings, SettingsError> {
    Ok(Loader::file(PRESETS, name, bytes)?.finish()?.settings)
}
