//! What an organism must do to breed in a challenge.

use bevy::prelude::*;

use crate::{
    SettingsError,
    organism::Sighting,
    settings::{ordered, settings},
    world::{Grid, HazardSettings, Zone, geometry::Bins},
};

const ANY_NUMBER: u32 = 1_000;

settings! {
    /// Generations of a fixed length, after each of which those that meet the conditions breed and all die.
    pub struct ChallengeSettings {
        /// The cycles in a generation. At 0 there is no challenge, and organisms breed by themselves.
        generation: u32 = 0, range(0, 1_000_000), fixed;
        /// It must end with at least this many neighbours.
        min_neighbours: u32 = 0, range(0, ANY_NUMBER);
        /// It must end with at most this many. At 1,000 any number will do.
        max_neighbours: u32 = ANY_NUMBER, range(0, ANY_NUMBER);
        /// How near a neighbour is, from centre to centre, in cells.
        neighbour_range: f64 = 1.5, range(1, 64);
        /// Either the `zone` or the right neighbours will do. Otherwise it needs both.
        either: bool = false;
        /// The chance that a child has two random parents, and not one.
        crossover: f64 = 0.5, range(0, 1);
        /// A disc that bounces about the world, over any wall, and kills all that it covers.
        hazard: HazardSettings;
    }
}

impl ChallengeSettings {
    pub(crate) fn is_on(&self) -> bool {
        self.generation > 0
    }

    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(
            ("challenge.min_neighbours", self.min_neighbours.into()),
            ("challenge.max_neighbours", self.max_neighbours.into()),
        )
    }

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
