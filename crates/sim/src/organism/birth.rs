//! Birth. Whatever its kind and however it comes, an organism enters through [`Habitat::admit`].

use super::{anatomy::Heritable, tree::Tree};
use crate::{
    Cause, Energy, Settings,
    census::{Likeness, Origin},
    identity::{Genome, Identity},
    world::Habitat,
};

impl Habitat<'_, '_> {
    /// Gives a new organism that holds `worth` its identity. The caller books what a child's
    /// parents pay, makes its entity and [enrols](crate::census::Census::enrol) that.
    pub(crate) fn admit<G: Heritable>(&mut self, origin: Origin, genome: &G, worth: Energy) -> Identity {
        let settings = &self.roster[origin.species()];
        let looks = (Likeness::of(genome, settings), genome.colour());
        let identity = self.census.admit(&origin, self.now.cycle, looks, settings.family_distance);
        match origin {
            Origin::Founder(_, source) | Origin::Heir(.., source) => {
                self.ledger.gain(&identity, source, worth)
            }
            Origin::Child(..) => self.ledger.credit(&identity, identity.species.into(), Cause::Birth, worth),
        }
        self.census.has_nets |= genome.brain().net().is_some();
        if identity.id == self.ledger.followed() {
            self.census.birth_genome = Some(Genome::of(genome));
        }
        identity
    }
}

impl Likeness {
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
}
