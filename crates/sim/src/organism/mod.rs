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
mod tree;
mod turns;
mod wound;

pub use biography::Biography;
pub(crate) use biography::BiographyPlugin;
pub use census::Totals;
pub(crate) use census::{Census, CensusPlugin, Origin};
pub use colour::Colour;
pub(crate) use dwellers::{Dwellers, check_dwellers, restore_dwellers, save_dwellers};
pub use events::{DeathCause, LifeEvent};
pub use family::{Extinction, Family};
pub use genes::{Genes, Specimen};
pub use identity::{Career, Identity, Kind, OrganismId, Population, Vitals};
pub(crate) use life::{Heritable, Life, Species};
pub(crate) use niche::Niche;
pub use profile::{Fact, Profile, Section, Sighting};
pub use tree::{Branch, MAX_TREE_NODES, TreeLine};
pub(crate) use tree::{Question, Tree, Word, words};
pub(crate) use turns::{Contender, Lots, Round, Turns, TurnsPlugin};
pub(crate) use wound::{Attack, Attacks, Wound};
