//! Settings: each declared once, with its default, range and help, and read from RON or JSON.

mod declare;
mod diet;
mod document;
mod dump;
mod error;
mod form;
mod live;
mod load;
mod original;
mod scale;
mod schedule;
mod size;
mod species;
#[cfg(test)]
mod tests;
mod text;

use bevy::prelude::Resource;

pub(crate) use declare::{Declared, Field, Rules, settings};
pub use declare::{Setting, Value};
pub use diet::Eats;
pub(crate) use document::same_name;
pub use document::{Entries, MAX_FILE_BYTES, Written, decode};
pub use error::SettingsError;
pub(crate) use error::{excerpt, ordered};
pub use form::Form;
pub(crate) use form::nearest;
pub use load::{Loaded, Loader, Presets};
pub use schedule::{Files, Schedule};
pub use species::{SpeciesSettings, SpeciesTable};
pub(crate) use text::{Syntax, Text};

use crate::{
    challenge::ChallengeSettings,
    creatures::CreaturesSettings,
    history::HistorySettings,
    links::LinkSettings,
    protozoa::ProtozoaSettings,
    things::ThingsSettings,
    world::{
        FoodSettings, PhSettings, ScentSettings, SeasonSettings, WorldSettings, gack::GackSettings,
        stuff::StuffSettings,
    },
};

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

settings! {
    /// How a run is recorded. It never changes the outcome.
    pub struct RecordingSettings {
        /// Cycles between snapshots. A shorter interval makes seeking faster and the file larger.
        checkpoint_interval: u32 = 100, range(1, 1_000_000_000);
    }
}

impl Settings {
    /// Checks that every value is in its range and that they fit together.
    pub fn validate(&self) -> Result<(), SettingsError> {
        self.validate_values()?;
        self.validate_size()?;
        self.schedule.validate(self)
    }

    fn validate_values(&self) -> Result<(), SettingsError> {
        self.validate_keys()?;
        self.list().iter().try_for_each(Setting::validate)?;
        self.world.validate()?;
        self.ph.validate()?;
        self.food.validate()?;
        self.challenge.validate()?;
        self.gack.validate(self)?;
        self.stuff.validate(self)?;
        self.validate_species()?;
        self.validate_room()
    }

    /// Every setting with its present value, in the order of declaration.
    pub fn list(&self) -> Vec<Setting> {
        let mut settings = Vec::new();
        self.clone().visit("", "", Rules::NONE, &mut |field| settings.extend(field.setting()));
        self.list_species(&mut settings);
        settings
    }
}
