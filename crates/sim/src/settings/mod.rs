//! Settings: each declared once, with its default, range and help. [`config`](crate::config) reads and checks them.

pub mod creatures;
mod declare;
mod diet;
pub(crate) mod edits;
mod limits;
pub mod protozoa;
mod roster;
mod schedule;
mod sections;
mod species;
pub mod things;

use bevy::prelude::Resource;

use creatures::CreaturesSettings;
use protozoa::ProtozoaSettings;
use things::ThingsSettings;

pub(crate) use declare::{Declared, Field, Rules, settings, within};
pub use declare::{Setting, Value};
pub use diet::Eats;
pub(crate) use limits::MAX_SIGHT;
pub use limits::{MAX_LINKS, MAX_TREE_NODES, MAX_WEIGHT, SCENTS};
pub(crate) use roster::Roster;
pub(crate) use schedule::Repeat;
pub use schedule::Schedule;
pub(crate) use sections::ANY_NUMBER;
pub use sections::{
    BrainKind, ChallengeSettings, FlavourSettings, FoodSettings, GackSettings, HazardSettings,
    HistorySettings, LinkSettings, NetSettings, PatchSettings, PhSettings, PoolSettings, RecordingSettings,
    ReefSettings, ScentSettings, SeasonSettings, SenseSettings, SignalSettings, StuffSettings, WorldSettings,
};
pub(crate) use species::{EATS, KIND, SPECIES, in_species};
pub use species::{SpeciesSettings, SpeciesTable};

settings! {
    /// All that a run depends on besides its seed. The default is a world with no life in it.
    #[derive(Resource)]
    pub struct Settings {
        /// Scales every source of mutation. At 0 a child of one parent has exactly its genome.
        mutation_scale: f64 = 1.0, range(0, 100);
        /// A child starts a family when it is this far from its family's first member. The whole range of one trait counts 1, and one node of the tree 1/16.
        family_distance: f64 = 0.6, range(0, 10);
        /// The size and shape of the world.
        world: WorldSettings, fixed;
        /// Acid and alkali in the water.
        ph: PhSettings;
        /// A slow cycle in growth and pH.
        seasons: SeasonSettings;
        /// Food, which blocks its cell until it is eaten.
        food: FoodSettings;
        /// Scents, which organisms with nets can release.
        scent: ScentSettings;
        /// Wet, dry and bad ground.
        gack: GackSettings;
        /// Plants that grow on the ground.
        stuff: StuffSettings;
        /// Single cells that change the pH as they grow.
        protozoa: ProtozoaSettings;
        /// Grazers and hunters that divide and fuse.
        things: ThingsSettings;
        /// Many-celled animals with bodies of evolving shape.
        creatures: CreaturesSettings;
        /// Further species, and what each species eats.
        species: SpeciesTable;
        /// How the kinds of life act on each other and share the world.
        links: LinkSettings;
        /// Generations of a fixed length, after each of which those that meet the conditions breed and all die.
        challenge: ChallengeSettings;
        /// What is measured as the world runs. It never changes the outcome.
        history: HistorySettings, fixed;
        /// How a run is recorded. It never changes the outcome.
        recording: RecordingSettings, fixed;
        /// Founders with given genomes, the zone of a challenge, and edits at given cycles.
        schedule: Schedule;
    }
}

impl Settings {
    /// Every setting with its present value, in the order of declaration.
    pub fn list(&self) -> Vec<Setting> {
        let mut settings = Vec::new();
        self.clone().visit("", "", Rules::NONE, &mut |field| settings.extend(field.setting()));
        self.list_species(&mut settings);
        settings
    }
}
