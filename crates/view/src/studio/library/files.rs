//! Genome files: made from the living, and saved for the user.

use std::sync::Arc;

use tidepool_sim::{Internal, OrganismId, Simulation, genome::GenomeFile};

use crate::{Host, Place, words::file_stem};

/// The genome of a living organism, with its name and where it lived.
pub(in crate::studio) fn file_of(world: &Simulation, id: OrganismId) -> Option<GenomeFile> {
    let profile = world.profile(id)?;
    let mut file = GenomeFile::new(&profile.name, world.genome(id)?);
    let (seed, cycle, generation) = (world.seed(), world.cycle(), profile.identity.generation);
    file.about = format!("From seed {seed}, cycle {cycle}, id {id}, generation {generation}.");
    Some(file)
}

/// Saves it for the user. Either way it gives a note that says how that went.
pub(in crate::studio) fn export(host: &Arc<dyn Host>, file: &GenomeFile) -> Result<String, String> {
    host.save(&Place::Usual(file_name(file)), &mut |out| out.write_all(file.to_ron().as_bytes()))
}

pub(super) fn file_name(file: &GenomeFile) -> String {
    let stem = file_stem(&file.name);
    format!("{}.ron", if stem.is_empty() { "genome" } else { &stem })
}
