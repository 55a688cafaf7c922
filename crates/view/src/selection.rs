//! The selected organism.

use bevy::prelude::Resource;
use tidepool_sim::OrganismId;

/// It stays selected through time, before its birth and after its death.
#[derive(Resource, Default)]
pub struct Selection {
    pub id: Option<OrganismId>,
}
