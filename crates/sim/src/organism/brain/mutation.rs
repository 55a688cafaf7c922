//! How nets begin, cross and mutate.

use super::{Input, MAX_LINKS, MAX_NEURONS, MAX_WEIGHT, Net, Output, net::Link};
use crate::{dice::Dice, organism::Vocabulary, settings::settings};

settings! {
    /// Neural nets and how they mutate.
    pub struct NetSettings {
        /// A founder's weights are random, up to this far from 0.
        founder_weight: f64 = 2.0, range(0, MAX_WEIGHT), fixed;
        /// The chance that each weight changes in a child.
        weight_mutation_chance: f64 = 0.15, range(0, 1);
        /// The most that a weight changes by.
        weight_step: f64 = 1.0, range(0, MAX_WEIGHT);
        /// The chance that a child gains a link, and also that it loses one.
        link_mutation_chance: f64 = 0.03, range(0, 1);
        /// The chance that a link of a child gets a neuron in its middle.
        neuron_mutation_chance: f64 = 0.01, range(0, 1);
        /// Mutation grows no net beyond this many links.
        max_links: u32 = 48, range(0, MAX_LINKS);
    }
}

impl<A: Vocabulary> Net<A> {
    /// Each of `inputs` is linked to each of `actions`, with a random weight.
    pub(crate) fn random(inputs: &[Input], actions: &[A], settings: &NetSettings, dice: &mut Dice) -> Self {
        let ends = inputs.iter().flat_map(|&from| actions.iter().map(move |&to| (from, Output::of(to))));
        let link = |(from, to)| Link { from, to, weight: dice.spread(settings.founder_weight) as f32 };
        Self::new(ends.map(link).collect())
    }

    /// Its own links, and for each that `other` has too, the weight of either.
    pub(crate) fn crossed(&self, other: &Self, dice: &mut Dice) -> Self {
        let cross = |&ours: &Link| match other.0.binary_search_by_key(&ours.ends(), Link::ends) {
            Ok(theirs) if dice.coin() => other.0[theirs],
            _ => ours,
        };
        Self::new(self.0.iter().map(cross).collect())
    }

    /// A new link starts from one of `inputs`, or from a neuron that is in use.
    pub(crate) fn mutated(
        &self,
        inputs: &[Input],
        settings: &NetSettings,
        scale: f64,
        dice: &mut Dice,
    ) -> Self {
        let mut links = self.0.to_vec();
        for link in &mut links {
            if dice.chance(settings.weight_mutation_chance * scale) {
                link.weight =
                    (link.weight + dice.spread(settings.weight_step) as f32).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
        let is_used = |&neuron: &u8| {
            self.0.iter().any(|it| it.from == Input::Neuron(neuron) || it.to == Output::Neuron(neuron))
        };
        let (used, free): (Vec<u8>, Vec<u8>) = (0..MAX_NEURONS).partition(is_used);
        let has_room = |links: &[Link]| links.len() < settings.max_links as usize;
        if dice.chance(settings.link_mutation_chance * scale) && !links.is_empty() {
            links.remove(dice.below(links.len()));
        }
        if dice.chance(settings.link_mutation_chance * scale) && has_room(&links) {
            let starts = inputs.iter().copied().chain(used.iter().copied().map(Input::Neuron));
            let ends =
                A::WORDS.iter().copied().map(Output::of).chain(used.iter().copied().map(Output::Neuron));
            let (from, to) = (dice.pick(&Vec::from_iter(starts)), dice.pick(&Vec::from_iter(ends)));
            links.push(Link { from, to, weight: dice.spread(settings.weight_step) as f32 });
        }
        if dice.chance(settings.neuron_mutation_chance * scale)
            && has_room(&links)
            && let Some(&neuron) = free.first().filter(|_| !links.is_empty())
        {
            // With a weight of 1 into the neuron, the net does much as it did.
            let split = links.remove(dice.below(links.len()));
            links.push(Link { to: Output::Neuron(neuron), weight: 1.0, ..split });
            links.push(Link { from: Input::Neuron(neuron), ..split });
        }
        Self::new(links)
    }
}
