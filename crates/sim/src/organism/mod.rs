//! What all organisms share: an identity, health, a colour, a brain and a place in the census.

mod biography;
mod brain;
mod cell_eyes;
mod census;
mod colour;
mod deciding;
mod events;
mod family;
mod genes;
mod identity;
mod life;
mod niche;
mod on_grid;
mod perception;
mod profile;
mod roster;
mod senses;
mod signals;
#[cfg(test)]
mod tests;
mod tree;
mod turns;
mod wound;

pub use biography::Biography;
pub(crate) use biography::BiographyPlugin;
pub(crate) use brain::{Brain, Input, Memory, Net, Output, Strengths, Watched};
pub use brain::{
    BrainKind, Lesion, MAX_LINKS, MAX_NEURONS, MAX_WEIGHT, NetLink, NetSettings, SenseSettings,
    SignalSettings, Thought, detached_net,
};
pub(crate) use cell_eyes::CellEyes;
pub use census::Totals;
pub(crate) use census::{Census, CensusPlugin, Origin, SpeciesPlugin, Strains, StrainsPlugin};
pub use colour::Colour;
pub(crate) use deciding::{Decider, DecidingPlugin};
pub use events::{DeathCause, LifeEvent};
pub use family::{Extinction, Family};
pub use genes::{Genes, Heredity, Specimen};
pub use identity::{Career, Identity, Kind, OrganismId, Population, Species, Vitals};
pub(crate) use life::{Anatomy, Arrival, Heir, Heritable, Life, settings_of};
pub(crate) use niche::Niche;
pub(crate) use on_grid::{GridOrganisms, check_on_grid, founders_cells, restore_on_grid, save_on_grid};
pub(crate) use perception::{Being, Eyes, Feelings, Outlook, Sex, Side, Subject, Surroundings};
pub(crate) use profile::sightings;
pub use profile::{Fact, Profile, Section, Sighting};
pub(crate) use roster::Roster;
pub use senses::Blindness;
pub(crate) use senses::{Bearing, Organ, SECTORS, Sense, Target};
pub(crate) use signals::{Cues, SIGNALS, SignalsPlugin};
pub use tree::{Branch, MAX_TREE_NODES, TreeLine};
pub(crate) use tree::{Doing, Tree, Vocabulary, Word, words};
pub(crate) use turns::{Contender, Lots, Round, Turns, TurnsPlugin, sort_by_lot};
pub(crate) use wound::{Attack, Attacks, Wound};
