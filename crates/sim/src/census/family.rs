//! Families: a new one starts when a child is far enough from its family's first member.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::{
    Cycle, OrganismId, Species,
    check::{Checked, ensure},
    identity::{Colour, Family},
};

/// A genome, reduced to what its distance from others needs: its traits as shares of their
/// ranges, and then how often each word is in its tree, or how the weights of its net add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Likeness(pub(crate) [u8; 16], pub(crate) [u8; 12]);

impl Likeness {
    pub(crate) const WHOLE_RANGE: f32 = 255.0;

    /// Euclidean, where the whole range of one trait is 1.
    fn is_beyond(&self, distance: f64, other: &Self) -> bool {
        let pairs = self.0.iter().zip(&other.0).chain(self.1.iter().zip(&other.1));
        let squares: u32 = pairs.map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum();
        let limit = distance * f64::from(Self::WHOLE_RANGE);
        f64::from(squares) > limit * limit
    }
}

/// Every family that has a living member.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Families {
    #[serde(serialize_with = "in_id_order")]
    all: FxHashMap<OrganismId, (Family, Likeness)>,
    /// Those whose count has touched 0 in this cycle.
    #[serde(skip)]
    fading: Vec<OrganismId>,
}

fn in_id_order<S: Serializer>(
    all: &FxHashMap<OrganismId, (Family, Likeness)>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let mut entries = Vec::from_iter(all.iter().map(|(&id, entry)| (id, entry)));
    entries.sort_unstable_by_key(|&(id, _)| id);
    to.collect_map(entries)
}

impl Families {
    /// The family of the newborn `id`: its `parent`'s, or else its own.
    pub(super) fn join(
        &mut self,
        (id, species, born): (OrganismId, Species, Cycle),
        parent: Option<OrganismId>,
        (likeness, colour): (Likeness, Colour),
        distance: f64,
    ) -> OrganismId {
        let colour = match parent.and_then(|parent| self.all.get_mut(&parent)) {
            Some((family, first)) if !likeness.is_beyond(distance, first) => {
                family.living += 1;
                return family.id;
            }
            Some((family, _)) => family.colour.offshoot(id.0),
            None => colour,
        };
        self.all.insert(id, ((id, species, parent, born, colour, 1).into(), likeness));
        id
    }

    pub(super) fn leave(&mut self, family: OrganismId) {
        if let Some((family, _)) = self.all.get_mut(&family) {
            family.living -= 1;
            if family.living == 0 {
                self.fading.push(family.id);
            }
        }
    }

    /// This waits for the end of the cycle, as a last member may die in the cycle that it has a child.
    pub(super) fn strike_off_the_extinct(&mut self, mut extinct: impl FnMut(Family)) {
        self.fading.sort_unstable();
        for id in self.fading.drain(..) {
            if let Some(&(family, _)) = self.all.get(&id).filter(|(family, _)| family.living == 0) {
                self.all.remove(&id);
                extinct(family);
            }
        }
        // Every founder starts a family, and most of those soon die out.
        if self.all.capacity() > 8 * self.all.len().max(16) {
            self.all.shrink_to_fit();
        }
    }

    pub(super) fn get(&self, id: OrganismId) -> Option<&Family> {
        self.all.get(&id).map(|(family, _)| family)
    }

    pub(super) fn count(&self) -> usize {
        self.all.len()
    }

    /// The `most` that are the largest shares of their species, so that no species crowds out another, in id order.
    pub(super) fn largest(&self, most: usize, living: impl Fn(Species) -> u64) -> Vec<Family> {
        let share = |family: &Family| (u64::from(family.living) << 32) / living(family.species).max(1);
        let mut ranks = Vec::from_iter(self.all.values().map(|(it, _)| (Reverse(share(it)), it.id, it)));
        if ranks.len() > most {
            ranks.select_nth_unstable_by_key(most, |&(share, id, _)| (share, id));
            ranks.truncate(most);
        }
        ranks.sort_unstable_by_key(|&(_, id, _)| id);
        ranks.iter().map(|&(.., family)| *family).collect()
    }

    /// `members` has the family and the species of each living organism.
    pub(super) fn check(&self, mut members: Vec<(OrganismId, Species)>) -> Checked {
        members.sort_unstable();
        let counted = members.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32));
        let agrees = |&((id, species), living): &((OrganismId, Species), u32)| {
            self.get(id).is_some_and(|it| (it.species, it.living) == (species, living))
        };
        let true_to_life = counted.clone().count() == self.count() && counted.clone().all(|it| agrees(&it));
        ensure!(true_to_life, "the population by family has drifted from the truth");
        for (&id, (family, _)) in &self.all {
            let sane = id == family.id && family.parent < Some(id) && family.colour.is_valid();
            ensure!(sane, "the record of family {id} is out of range");
        }
        Ok(())
    }
}
