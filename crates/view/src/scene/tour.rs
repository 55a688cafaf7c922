//! A camera that roams by itself, from one organism that is worth a look to the next.

use tidepool_art::whereabouts;
use tidepool_sim::{Internal, OrganismId, Simulation, organism::Sighting};

use crate::{camera::Camera, species};

/// In seconds: how long it stays with one, and how long it takes to cover most of the way there.
const STAY: f32 = 9.0;
const GLIDE: f32 = 0.7;
/// A newborn has had no time to show anything.
const LEAST_AGE: u64 = 30;

/// What makes one worth a look, and its score by that, given its age.
const MERITS: [(&str, fn(&Sighting, u64) -> f32); 3] = [
    ("The fastest", |it, age| it.career.travelled as f32 / age.max(LEAST_AGE) as f32),
    ("The most fertile", |it, age| it.career.children as f32 / age.max(LEAST_AGE) as f32),
    ("The furthest from the founders", |it, _| it.identity.generation as f32),
];

#[derive(Default)]
pub(super) struct Tour {
    /// With why it was chosen.
    subject: Option<(OrganismId, String)>,
    /// In seconds.
    left: f32,
    stops: usize,
}

impl Tour {
    pub(super) fn caption(&self) -> &str {
        self.subject.as_ref().map_or("The camera roams while the world plays", |it| &it.1)
    }

    /// Moves `camera` on by `seconds`.
    pub(super) fn lead(&mut self, camera: &mut Camera, (world, progress): (&Simulation, f32), seconds: f32) {
        self.left -= seconds;
        match self
            .subject
            .as_ref()
            .and_then(|it| whereabouts(world, it.0, progress))
            .filter(|_| self.left > 0.0)
        {
            Some((place, radius)) => {
                let scale = (camera.viewport.size().min_elem() / (16.0 + 5.0 * radius)).max(12.0);
                camera.glide(place, scale, 1.0 - (-seconds / GLIDE).exp());
            }
            // After a death it lingers, or a fast world would make it dart about.
            None if self.subject.is_some() && self.left > STAY - 3.0 => {}
            None => (self.subject, self.left, self.stops) = (self.choose(world), STAY, self.stops + 1),
        }
    }

    /// Each species has its turn, the largest in body first, and then each merit.
    fn choose(&self, world: &Simulation) -> Option<(OrganismId, String)> {
        let living = species::living(world);
        let (species, _) = *living.iter().rev().nth(self.stops.checked_rem(living.len())?)?;
        let ((merit, score), mut best) = (MERITS[self.stops / living.len() % MERITS.len()], None);
        world.each_organism(|it| {
            if it.identity.species == species {
                best =
                    best.max(Some(((score(it, world.cycle().since(it.identity.born)) * 1e4) as u64, it.id)));
            }
        });
        best.map(|(_, id)| (id, format!("{merit} of the {}", world.settings().species.label(species))))
    }
}
