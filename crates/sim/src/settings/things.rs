//! The numbers behind the rules of Things.

use super::{
    declare::settings,
    diet::Eats,
    limits::{MAX_CELLS, MAX_RATE, MAX_SIGHT, MAX_TREE_NODES},
    sections::{BrainKind, NetSettings, SignalSettings},
};

settings! {
    /// Grazers and hunters that divide and fuse.
    pub struct ThingsSettings {
        /// Things at the start, on plain ground. 0 leaves them out.
        founders: u32 = 0, range(0, MAX_CELLS), fixed;
        /// Births stop at this many Things.
        max_population: u32 = 50_000, range(0, MAX_CELLS);
        /// What one unit of their energy is worth in the ledger's unit, which is that of food and Stuff.
        exchange_rate: u32 = 1, range(1, MAX_RATE), fixed;
        /// What founders think with: "tree" or "net". A child has the same as its first parent.
        brain: BrainKind = BrainKind::Tree, fixed;
        /// The ThingTrait lets a Thing eat other Things, unless `eats` says what it eats.
        eat_things: bool = true;
        /// The chance that a hunter catches the Thing ahead.
        catch_chance: f64 = 1.0, range(0, 1);
        /// How many cells the eye sees: ahead for a tree, and all round for a net.
        sight: u32 = 1, range(1, MAX_SIGHT);
        /// A hungry Thing that sees no food spins after this many cycles without a meal or a spin.
        patience: u32 = 6, range(1, 1_000_000);
        /// The base stats of founders.
        base: BaseSettings, fixed;
        /// What a Thing can hold, and what living and moving cost.
        energy: EnergySettings;
        /// The bounds, founders' values and cost of each Factor.
        factors: FactorsSettings;
        /// Each Trait is on while its Factor is above this.
        traits: TraitSettings;
        /// Decision trees and how they mutate.
        tree: TreeSettings;
        /// Neural nets and how they mutate.
        net: NetSettings = NetSettings {
            link_cost: 0.002,
            signals: SignalSettings { scent_cost: 0.05, flash_cost: 0.05, ..SignalSettings::default() },
            ..NetSettings::default()
        };
    }
}

settings! {
    /// The base stats of founders.
    pub struct BaseSettings {
        /// The energy that a founder starts with.
        energy: f64 = 50.0, range(0.001, 1_000_000);
        /// Cells a cycle, before SpeedFactor.
        speed: f64 = 1.0, range(0, 10);
        /// Energy times SpawnFactor must be above this for a Thing to spawn.
        spawn_threshold: f64 = 250.0, range(0, 1_000_000);
        /// Cycles of life, before LifeFactor.
        lifespan: u32 = 600, range(1, 100_000_000);
        /// Each founder's spawn threshold and lifespan differ from these by up to this share.
        variation: f64 = 0.1, range(0, 1);
    }
}

settings! {
    /// What a Thing can hold, and what living and moving cost.
    pub struct EnergySettings {
        /// The most that a Thing holds.
        max: f64 = 500.0, range(0.001, 1_000_000), fixed;
        /// What a child's body takes out of its share. A corpse or a hunter gets it back.
        body: f64 = 0.0, range(0, 1_000_000);
        /// With `links.ph_harms_all`, the cost each cycle of each unit of pH outside the tolerance.
        ph_cost: f64 = 3.0, range(0, 1_000);
        /// The cost of each cell moved, before SpeedFactor.
        move_cost: f64 = 1.0, range(0, 1_000);
        /// The cost each cycle of being alive, before the upkeep of Factors.
        living_cost: f64 = 0.1, range(0, 1_000);
        /// The further cost each cycle of having the ThingTrait.
        hunting_cost: f64 = 0.25, range(0, 1_000);
        /// The further cost each cycle of having both the ThingTrait and the StuffTrait.
        omnivore_cost: f64 = 6.0, range(0, 1_000);
    }
}

settings! {
    /// The bounds, founders' values and cost of one Factor.
    pub struct FactorSettings {
        /// The least that it can be.
        min: f64 = 0.0, range(0, 10), fixed;
        /// The most that it can be.
        max: f64 = 1.0, range(0, 10), fixed;
        /// The least that a founder draws.
        founder_min: f64 = 0.0, range(0, 10), fixed;
        /// The most that a founder draws.
        founder_max: f64 = 1.0, range(0, 10), fixed;
        /// Times the cube of the Factor, what it adds to the cost of living.
        upkeep: f64 = 0.0, range(0, 1_000);
    }
}

const fn factor([min, max]: [f64; 2], [founder_min, founder_max]: [f64; 2], upkeep: f64) -> FactorSettings {
    FactorSettings { min, max, founder_min, founder_max, upkeep }
}

settings! {
    /// The bounds, founders' values and cost of each Factor.
    pub struct FactorsSettings {
        /// How far a child's Factors move. At 0 or 1 evolution stops for good.
        drift: FactorSettings = factor([0.02, 0.5], [0.02, 0.1], 0.0);
        /// Multiplies speed. Rounded up, it multiplies the cost of each cell.
        speed: FactorSettings = factor([0.2, 3.0], [0.8, 1.0], 0.05);
        /// How far a spin tends to turn. At most 1.
        spin: FactorSettings = factor([0.0, 1.0], [0.1, 0.6], 0.02);
        /// Multiplies energy when that is held against the spawn threshold.
        spawn: FactorSettings = factor([0.5, 2.5], [0.9, 1.2], 0.2);
        /// The share of a meal that is gained. At most 1.
        feed: FactorSettings = factor([0.1, 1.0], [0.6, 0.9], 2.4);
        /// Multiplies lifespan.
        life: FactorSettings = factor([0.1, 2.0], [0.8, 1.2], 0.2);
        /// Switches Fission on. At most 1.
        fission: FactorSettings = factor([0.0, 1.0], [0.5, 0.9], 0.6);
        /// Switches Fusion on. At most 1.
        fusion: FactorSettings = factor([0.0, 1.0], [0.3, 0.9], 0.02);
        /// Hunger starts below this share of `things.energy.max`. At most 1.
        hunger: FactorSettings = factor([0.1, 1.0], [0.65, 0.9], 0.1);
        /// Tolerance of plain ground. At most 1.
        no_gack: FactorSettings = factor([0.0, 1.0], [0.6, 0.9], 0.3);
        /// Tolerance of Wet Gack. At most 1.
        wet_gack: FactorSettings = factor([0.0, 1.0], [0.2, 0.7], 0.3);
        /// Tolerance of Dry Gack. At most 1.
        dry_gack: FactorSettings = factor([0.0, 1.0], [0.2, 0.7], 0.1);
        /// The taste for other Things. At most 1.
        thing: FactorSettings = factor([0.0, 1.0], [0.2, 0.5], 0.02);
        /// The taste for Stuff. At most 1.
        stuff: FactorSettings = factor([0.0, 1.0], [0.6, 0.9], 0.3);
    }
}

settings! {
    /// Each Trait is on while its Factor is above this.
    pub struct TraitSettings {
        /// It walks onto plain ground.
        no_gack: f64 = 0.5, range(0, 1);
        /// It walks onto Wet Gack.
        wet_gack: f64 = 0.5, range(0, 1);
        /// It walks onto Dry Gack.
        dry_gack: f64 = 0.5, range(0, 1);
        /// It eats Things.
        thing: f64 = 0.5, range(0, 1);
        /// It eats Stuff.
        stuff: f64 = 0.5, range(0, 1);
        /// It divides.
        fission: f64 = 0.5, range(0, 1);
        /// It fuses.
        fusion: f64 = 0.35, range(0, 1);
    }
}

settings! {
    /// Decision trees and how they mutate.
    pub struct TreeSettings {
        /// The chance that a child's tree mutates. At 0 every Thing keeps the founders' tree.
        mutation_chance: f64 = 0.0, range(0, 1);
        /// The most nodes in a tree.
        max_nodes: u32 = 32, range(1, MAX_TREE_NODES), fixed;
        /// The cost each cycle of each node in the tree.
        node_cost: f64 = 0.0, range(0, 1_000);
    }
}

impl FactorSettings {
    pub(crate) fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}

impl ThingsSettings {
    /// Where no founder could eat anything that `eats` lists, all start with the Trait for the first.
    pub(crate) fn suit(&mut self, eats: Eats) {
        let appetites = [
            (eats.stuff, &mut self.factors.stuff, self.traits.stuff),
            (eats.food || eats.has_prey(), &mut self.factors.thing, self.traits.thing),
        ];
        let mut wanted: Vec<_> =
            appetites.into_iter().filter(|(wanted, range, limit)| *wanted && *limit < range.max).collect();
        if wanted.iter().all(|(_, range, threshold)| range.founder_max <= *threshold)
            && let Some((_, range, threshold)) = wanted.first_mut()
        {
            let above = |share: f64| *threshold + share * (range.max - *threshold);
            (range.founder_min, range.founder_max) = (above(0.2), above(0.8));
        }
    }
}
