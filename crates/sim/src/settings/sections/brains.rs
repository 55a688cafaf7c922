//! The settings of nets, which every kind has.

use serde::{Deserialize, Serialize};

use crate::settings::{
    declare::settings,
    limits::{MAX_LINKS, MAX_WEIGHT, SCENTS},
};

settings! {
    /// Neural nets and how they mutate.
    pub struct NetSettings {
        /// A founder's weights are random, up to this far from 0.
        founder_weight: f64 = 2.0, range(0, MAX_WEIGHT), fixed;
        /// A founder's moves are linked to every direction that it can sense, and not only to that of its meals.
        founder_directions: bool = false, fixed;
        /// Besides those, a founder has this many links between random ends.
        founder_links: u32 = 0, range(0, 128), fixed;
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
        /// The cost each cycle of each link. A Protozoan pays it times its size.
        link_cost: f64 = 0.0001, range(0, 100);
        /// The senses that founders and mutation can link.
        senses: SenseSettings;
        /// The signals that they can link, and what those cost.
        signals: SignalSettings;
    }
}

settings! {
    /// The senses that founders and mutation can link.
    pub struct SenseSettings {
        /// Food, prey, threats, kin, flashes and walls, by sector.
        sight: bool = true;
        /// The ground, what is in its way, its neighbours and pain.
        touch: bool = true;
        /// How strong each scent is, and which way it grows stronger.
        smell: bool = true;
        /// The pH here, and which way it is better.
        ph: bool = true;
        /// Hunger, health and age.
        body: bool = true;
        /// A wave that rises and falls every 32 cycles.
        clock: bool = true;
        /// Chance.
        noise: bool = true;
        /// Where it is, and which way north and the middle of the world lie.
        position: bool = false;
    }
}

settings! {
    /// The signals that founders and mutation can link, and what those cost.
    pub struct SignalSettings {
        /// How many different scents it can release.
        scents: u32 = 2, range(0, SCENTS as u32);
        /// It can flash its colour, and see others flash.
        flash: bool = true;
        /// The cost of one full release.
        scent_cost: f64 = 0.02, range(0, 1_000);
        /// The cost of each cycle of flashing.
        flash_cost: f64 = 0.02, range(0, 1_000);
    }
}

/// The two sorts of brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BrainKind {
    /// A decision tree, which asks its way to one action.
    Tree,
    /// A neural net, which gives each action a strength.
    Net,
}

impl BrainKind {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Tree, Self::Net];

    /// As in settings.
    pub const fn name(self) -> &'static str {
        ["tree", "net"][self as usize]
    }
}
