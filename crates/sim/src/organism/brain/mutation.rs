//! How nets begin, cross and mutate.

use super::{Input, Net, Output, net::Link};
use crate::{
    Settings,
    dice::Dice,
    organism::{Bearing, Sense, Target, Vocabulary, brain::net::MAX_NEURONS, senses::Organ},
    settings::{Eats, MAX_WEIGHT, SCENTS, SenseSettings},
};

/// The senses and the actions that serve only meals which are not in its diet.
fn idle<A: Vocabulary>(settings: &Settings) -> (Vec<Sense>, Vec<A>) {
    let ((mut senses, mut actions), own) =
        (A::foraging(Eats::EVERYTHING), A::foraging(settings.eats(A::KIND)));
    senses.retain(|sense| !own.0.contains(sense));
    actions.retain(|action| !own.1.contains(action));
    (senses, actions)
}

/// The senses that a link of `A`'s kind can be given under `settings`, and the bias.
fn inputs<A: Vocabulary>(settings: &Settings) -> Vec<Input> {
    let (net, eats) = (settings.brain(A::KIND).1, settings.eats(A::KIND));
    let meals = A::meals(eats);
    let is_of_use = |bearing: &Bearing| match bearing {
        Bearing::Seen(meal @ (Target::Food | Target::Stuff | Target::Prey)) => meals.contains(meal),
        Bearing::Flash => net.signals.flash,
        Bearing::Hazard => settings.challenge.hazard.radius > 0.0,
        _ => true,
    };
    let mut inputs = Vec::new();
    for (bearing, _) in Bearing::ALL.iter().filter(|(it, _)| is_of_use(it)) {
        Input::sectors_of(*bearing).for_each(|sector| inputs.push(sector));
    }
    // Noise is a net's coin, and far quicker to draw.
    let unused = [idle::<A>(settings).0, vec![Sense::CoinLandsHeads, Sense::OneInTen]].concat();
    let senses =
        A::OWN_SENSES.iter().chain(Sense::COMMON).filter(|it| !unused.contains(it)).copied().map(Input::of);
    inputs.extend(senses.chain([Input::Bias]));
    inputs.retain(|&input| net.senses.allow(input));
    inputs
}

/// The actions and signals that it can be given.
fn outputs<A: Vocabulary>(settings: &Settings) -> Vec<Output> {
    let (signals, (_, idle)) = (&settings.brain(A::KIND).1.signals, idle::<A>(settings));
    let is_given = |output: &Output| match *output {
        Output::Action(action) => !idle.contains(&A::WORDS[usize::from(action)]),
        Output::Neuron(_) => false,
        Output::Signal(signal) if usize::from(signal) < SCENTS => u32::from(signal) < signals.scents,
        Output::Signal(_) => signals.flash,
    };
    Output::all::<A>().filter(is_given).collect()
}

impl<A: Vocabulary> Net<A> {
    /// What tells of its meals is linked to what goes after them, and a few more links join anything. Every weight is random.
    pub(super) fn of_founder(settings: &Settings, dice: &mut Dice) -> Self {
        let (net, eats) = (settings.brain(A::KIND).1, settings.eats(A::KIND));
        let (felt, actions) = A::foraging(eats);
        let is_sector = |input: &Input| matches!(input, Input::Sector(..));
        let directions = match net.founder_directions {
            true => Vec::from_iter(inputs::<A>(settings).into_iter().filter(is_sector)),
            false => A::meals(eats).into_iter().map(Bearing::Seen).flat_map(Input::sectors_of).collect(),
        };
        let starts = directions
            .into_iter()
            .chain(felt.into_iter().map(Input::of))
            .chain([Input::Bias])
            .filter(|&it| net.senses.allow(it));
        let mut ends =
            Vec::from_iter(starts.flat_map(|from| actions.iter().map(move |&to| (from, Output::of(to)))));
        if net.founder_links > 0 {
            let (inputs, outputs) = (inputs::<A>(settings), outputs::<A>(settings));
            ends.extend((0..net.founder_links).map(|_| (dice.pick(&inputs), dice.pick(&outputs))));
        }
        let link = |(from, to)| Link::new(from, to, dice.spread(net.founder_weight) as f32);
        Self::new(ends.into_iter().map(link).collect())
    }

    /// Its own links, and for each that `other` has too, the weight of either.
    pub(super) fn crossed(&self, other: &Self, dice: &mut Dice) -> Self {
        let cross = |&ours: &Link| match other.0.binary_search_by_key(&ours.ends(), Link::ends) {
            Ok(theirs) if dice.coin() => other.0[theirs],
            _ => ours,
        };
        Self::new(self.0.iter().map(cross).collect())
    }

    /// A new link may also start or end at a neuron that is in use.
    pub(super) fn mutated(&self, all: &Settings, dice: &mut Dice) -> Self {
        let (settings, scale) = (all.brain(A::KIND).1, all.mutation_scale);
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
            let starts = inputs::<A>(all).into_iter().chain(used.iter().copied().map(Input::Neuron));
            let ends = outputs::<A>(all).into_iter().chain(used.iter().copied().map(Output::Neuron));
            let (from, to) = (dice.pick(&Vec::from_iter(starts)), dice.pick(&Vec::from_iter(ends)));
            links.push(Link::new(from, to, dice.spread(settings.weight_step) as f32));
        }
        if dice.chance(settings.neuron_mutation_chance * scale)
            && has_room(&links)
            && let Some(&neuron) = free.first().filter(|_| !links.is_empty())
        {
            // With a weight of 1 into the neuron, the net does much as it did.
            let split = links.remove(dice.below(links.len()));
            links.push(Link::new(split.from, Output::Neuron(neuron), 1.0));
            links.push(Link::new(Input::Neuron(neuron), split.to, split.weight));
        }
        Self::new(links)
    }
}

impl SenseSettings {
    fn allow(&self, input: Input) -> bool {
        input.organ().is_none_or(|organ| match organ {
            Organ::Sight => self.sight,
            Organ::Touch => self.touch,
            Organ::Smell => self.smell,
            Organ::Taste => self.ph,
            Organ::Body => self.body,
            Organ::Clock => self.clock,
            Organ::Chance => self.noise,
            Organ::Position => self.position,
        })
    }
}
