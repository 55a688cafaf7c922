//! The one model of an organism: senses, brain, turns, metabolism, wounds, birth and death. It names no kind's code.

mod anatomy;
mod birth;
mod brain;
mod cell_eyes;
mod death;
mod deciding;
mod genes;
mod metabolism;
mod niche;
mod on_grid;
mod perception;
mod profile;
mod senses;
mod signals;
#[cfg(test)]
mod tests;
mod tree;
mod turns;
mod wound;

use bevy::prelude::*;

pub use crate::census::{DeathCause, LifeEvent, Totals};
pub use crate::identity::{
    Career, Colour, Extinction, Family, Identity, Kind, OrganismId, Population, Species, Vitals,
};
pub(crate) use anatomy::{Anatomy, Arrival, Heritable, settings_of};
pub(crate) use brain::{Brain, Input, Memory, Net, Output, Strengths, Watched, detached_net};
pub use brain::{Lesion, MAX_NEURONS, NetLink, NetText, Thought};
pub(crate) use cell_eyes::CellEyes;
pub(crate) use death::Remains;
pub(crate) use deciding::Decider;
pub(crate) use genes::each_heredity;
pub use genes::{Genes, Heredity, Specimen};
pub(crate) use niche::Niche;
pub(crate) use on_grid::{GridOrganisms, check_on_grid, founders_cells, restore_on_grid, save_on_grid};
pub(crate) use perception::{Being, Eyes, Feelings, Outlook, Sex, Side, Subject, Surroundings};
pub use profile::{Fact, Profile, Section, Sighting};
pub use senses::Blindness;
pub(crate) use senses::{Bearing, Organ, SECTORS, Sense, Target};
pub(crate) use signals::SIGNALS;
pub use tree::{Branch, TreeLine};
pub(crate) use tree::{Doing, Tree, Vocabulary, Word, words};
pub(crate) use turns::{Contender, Lots, Round, Turns, sort_by_lot};
pub(crate) use wound::{Attack, Attacks, Wound};

pub(crate) fn plugin<A: Decider + Contender, B: Decider + Contender, C: Decider + Contender>(app: &mut App) {
    app.add_plugins((deciding::plugin::<A, B, C>, turns::plugin::<A, B, C>, wound::plugin, signals::plugin));
}
