//! What an organism must do to breed in a challenge.

use bevy::prelude::*;

use crate::{
    organism::Sighting,
    settings::{ANY_NUMBER, ChallengeSettings},
    world::{Grid, Zone, geometry::Bins},
};

impl ChallengeSettings {
    /// Those of the `living` that pass, and those that fail. With no conditions, to be alive is enough.
    pub(super) fn judge(&self, living: Vec<Sighting>, world: &World) -> (Vec<Sighting>, Vec<Sighting>) {
        let (grid, zone) = (world.resource::<Grid>(), world.resource::<Zone>());
        let bins = Bins::new(grid.space(), living.iter().map(|it| (it.centre.into(), 0.0)));
        let has_company = |it: &Sighting| {
            let mut others = 0;
            bins.near(it.centre.into(), self.neighbour_range as f32, |other, way| {
                others += u32::from(living[other].id != it.id && grid.is_clear(it.centre.into(), way));
            });
            (self.min_neighbours..=self.max_neighbours).contains(&others.min(ANY_NUMBER))
        };
        let minds_company = (self.min_neighbours, self.max_neighbours) != (0, ANY_NUMBER);
        living.iter().partition(|it| {
            match (zone.holds(grid.cell_at(it.centre.into())), minds_company.then(|| has_company(it))) {
                (Some(inside), Some(company)) if self.either => inside || company,
                (inside, company) => inside != Some(false) && company != Some(false),
            }
        })
    }
}
