//! What all organisms share: an identity, health, a colour, a decision tree and a place in the census.

mod census;
mod colour;
mod dwellers;
mod genes;
mod identity;
mod profile;
mod tree;

pub(crate) use census::{Census, CensusPlugin, Origin};
pub use census::{DeathCause, Dynasty, LifeEvent, Totals};
pub use colour::Colour;
pub(crate) use dwellers::{check_dwellers, restore_dwellers, save_dwellers, sight_dwellers};
pub use genes::{Genes, Specimen};
pub use identity::{Career, Identity, Kind, OrganismId, Population, Vitals};
pub use profile::{Fact, Profile, Section, Sighting};
pub use tree::{Branch, MAX_TREE_NODES, TreeLine};
pub(crate) use tree::{Tree, Word, words};
