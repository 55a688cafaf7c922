//! Families: a new one starts when a child is far enough from its family's first member.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize, Serializer};

use super::{Colour, Heritable, Kind, OrganismId, Species, Tree};
use crate::{
    Cycle, Settings,
    check::{Checked, ensure},
};

/// Organisms that descend from one, by first parents, and are still much like it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredFamily", into = "StoredFamily")]
#[non_exhaustive]
pub struct Family {
    /// Of its first member.
    pub id: OrganismId,
    /// The kind of its members.
    pub kind: Kind,
    /// Their species.
    pub species: Species,
    /// The family that it split from. A founder's has none.
    pub parent: Option<OrganismId>,
    /// When its first member was born.
    pub born: Cycle,
    /// The colour that stands for it.
    pub colour: Colour,
    /// How many of its members are alive.
    pub living: u32,
}

/// The kind follows from the species.
type StoredFamily = (OrganismId, Species, Option<OrganismId>, Cycle, Colour, u32);

impl From<Family> for StoredFamily {
    fn from(Family { id, species, parent, born, colour, living, .. }: Family) -> Self {
        (id, species, parent, born, colour, living)
    }
}

impl From<StoredFamily> for Family {
    fn from((id, species, parent, born, colour, living): StoredFamily) -> Self {
        Self { id, kind: species.kind(), species, parent, born, colour, living }
    }
}

/// The end of a family. One can begin and end between two rows of history.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extinction {
    /// The cycle in which its last member died.
    pub cycle: Cycle,
    pub family: Family,
}

/// A genome, reduced to what its distance from others needs: its traits as shares of their
/// ranges, and then how often each word is in its tree, or how the weights of its net add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Likeness([u8; 16], [u8; 12]);

impl Likeness {
    const WHOLE_RANGE: f32 = 255.0;
    /// One node counts as much as this part of a trait's range.
    const NODE: u8 = 16;

    fn of(genome: &impl Heritable, settings: &Settings) -> Self {
        let mut likeness = Self::default();
        let Self(traits, words) = &mut likeness;
        for (level, share) in traits.iter_mut().zip(genome.shares(settings)) {
            *level = (share * Self::WHOLE_RANGE) as u8;
        }
        for word in genome.brain().tree().into_iter().flat_map(Tree::word_numbers) {
            let count = &mut words[word % 12];
            *count = count.saturating_add(Self::NODE);
        }
        if let Some(net) = genome.brain().net() {
            let mut sums = [0.5; 12];
            net.fingerprint().for_each(|(link, weight)| sums[link % 12] += weight);
            *words = sums.map(|sum| (sum * Self::WHOLE_RANGE) as u8);
        }
        likeness
    }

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
    pub(super) fn join<G: Heritable>(
        &mut self,
        (id, species, born): (OrganismId, Species, Cycle),
        parent: Option<OrganismId>,
        genome: &G,
        settings: &Settings,
    ) -> OrganismId {
        let likeness = Likeness::of(genome, settings);
        let colour = match parent.and_then(|parent| self.all.get_mut(&parent)) {
            Some((family, first)) if !likeness.is_beyond(settings.family_distance, first) => {
                family.living += 1;
                return family.id;
            }
            Some((family, _)) => family.colour.offshoot(id.0),
            None => genome.colour(),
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
