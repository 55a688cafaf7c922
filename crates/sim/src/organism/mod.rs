//! What all organisms share: an identity, health, a colour, a decision tree and a place in the census.

mod biography;
mod census;
mod colour;
mod dwellers;
mod events;
mod family;
mod genes;
mod identity;
mod life;
mod niche;
mod profile;
mod roster;
mod tree;
mod turns;
mod wound;

pub use biography::Biography;
pub(crate) use biography::BiographyPlugin;
pub use census::Totals;
pub(crate) use census::{Census, CensusPlugin, Origin, SpeciesPlugin};
pub use colour::Colour;
pub(crate) use dwellers::{Dwellers, check_dwellers, founders_cells, restore_dwellers, save_dwellers};
pub use events::{DeathCause, LifeEvent};
pub use family::{Extinction, Family};
pub use genes::{Genes, Specimen};
pub use identity::{Career, Identity, Kind, OrganismId, Population, Species, Vitals};
pub(crate) use life::{Anatomy, Heritable, Life, settings_of};
pub(crate) use niche::Niche;
pub use profile::{Fact, Profile, Section, Sighting};
pub(crate) use roster::Roster;
pub use tree::{Branch, MAX_TREE_NODES, TreeLine};
pub(crate) use tree::{Question, Tree, Word, words};
pub(crate) use turns::{Contender, Lots, Round, Turns, TurnsPlugin};
pub(crate) use wound::{Attack, Attacks, Wound};
