//! The numbers behind the rules of Creatures.

use super::{
    declare::settings,
    limits::{MAX_CELLS, MAX_RATE, MAX_TREE_NODES},
    sections::{BrainKind, NetSettings},
};
use crate::{SettingsError, document::ordered};

settings! {
    /// Many-celled animals with bodies of evolving shape.
    pub struct CreaturesSettings {
        /// Random Creatures at the start. 0 leaves them out. Of those that cannot leave the water, as many as its lakes hold.
        founders: u32 = 0, range(0, 100_000), fixed;
        /// Births stop at this many Creatures.
        max_population: u32 = 50_000, range(0, MAX_CELLS);
        /// Below this count, newcomers are bred from the most successful genomes. 0 is off.
        population_floor: u32 = 0, range(0, 100_000);
        /// What one unit of their energy is worth in the ledger's unit, which is that of food and Stuff.
        exchange_rate: u32 = 1, range(1, MAX_RATE), fixed;
        /// What founders think with: "tree" or "net". A child has the same as its first parent.
        brain: BrainKind = BrainKind::Tree, fixed;
        /// How bodies grow, and what they hold.
        body: BodySettings;
        /// How much founders' rules favour each part. At 0 no founder grows it, and no mutation brings it in.
        leaning: LeaningSettings, fixed;
        /// How the water resists a body.
        water: WaterSettings;
        /// The mass of each part.
        weight: WeightSettings, fixed;
        /// What each part uses in a day awake, in units of `creatures.energy.upkeep`.
        energy_use: EnergyUseSettings;
        /// What the parts do.
        effects: EffectSettings;
        /// The costs of living.
        energy: EnergySettings;
        /// Senses, age and breeding.
        life: LifeSettings;
        /// Founders' genomes, and how children's mutate.
        genes: GeneSettings;
        /// Neural nets and how they mutate.
        net: NetSettings;
    }
}

settings! {
    /// How bodies grow, and what they hold.
    pub struct BodySettings {
        /// The most parts in a body.
        max_parts: u32 = 128, range(1, 1_024), fixed;
        /// How far a part can be from the core, in parts. A part is half a cell wide.
        max_radius: u32 = 8, range(1, 32), fixed;
        /// The energy built into each unit of weight. Parents pay it, and a corpse gives it back.
        cost: f64 = 1.2, range(0, 1_000), fixed;
        /// The health of a bare core.
        health: f64 = 20.0, range(0.01, 100_000);
        /// The food that a bare core can store.
        storage: f64 = 70.0, range(0.01, 100_000);
        /// The thrust of a body with no legs.
        crawl: f64 = 0.1, range(0, 100);
        /// The share of its velocity that a body loses to the water each cycle. One with joints loses all.
        drag: f64 = 0.5, range(0.01, 1);
        /// The most that a joint turns in a cycle, in radians.
        swing: f64 = 0.4, range(0, 0.8);
        /// The steps in which a cycle's collisions are solved. Fewer are faster, and bodies give more.
        substeps: u32 = 4, range(1, 16);
    }
}

settings! {
    /// How much founders' rules favour each part.
    pub struct LeaningSettings {
        /// The leaning toward an empty cell.
        void: f64 = 1.0, range(0, 64);
        /// The leaning toward flesh.
        flesh: f64 = 3.9, range(0, 64);
        /// The leaning toward armor.
        armor: f64 = 0.6, range(0, 64);
        /// The leaning toward a leg.
        leg: f64 = 3.5, range(0, 64);
        /// The leaning toward a power leg.
        power_leg: f64 = 0.7, range(0, 64);
        /// The leaning toward a spike.
        spike: f64 = 0.4, range(0, 64);
        /// The leaning toward a hand.
        hand: f64 = 0.4, range(0, 64);
        /// The leaning toward a claw.
        claw: f64 = 0.4, range(0, 64);
        /// The leaning toward a mouth.
        mouth: f64 = 2.2, range(0, 64);
        /// The leaning toward a healer.
        healer: f64 = 0.5, range(0, 64);
        /// The leaning toward a joint.
        joint: f64 = 0.0, range(0, 64);
        /// The leaning toward a bone.
        bone: f64 = 0.0, range(0, 64);
        /// The leaning toward a fin.
        fin: f64 = 0.0, range(0, 64);
        /// The leaning toward an eye.
        eye: f64 = 0.0, range(0, 64);
    }
}

settings! {
    /// How the water resists a body.
    pub struct WaterSettings {
        /// The resistance of each exposed face to moving against the water.
        across: f64 = 0.2, range(0.01, 100);
        /// Its resistance to sliding through the water, as a share of that. At 1 no stroke gets anywhere.
        along: f64 = 0.08, range(0.01, 1);
        /// How many faces each side of a fin counts for.
        fin: f64 = 3.0, range(1, 100);
        /// The resistance of each unit of weight. On land it is 1, and the only one.
        weight: f64 = 0.4, range(0, 100);
    }
}

settings! {
    /// The mass of each part.
    pub struct WeightSettings {
        /// The weight of the core.
        core: f64 = 12.0, range(0.01, 100);
        /// The weight of flesh.
        flesh: f64 = 0.6, range(0.01, 100);
        /// The weight of armor.
        armor: f64 = 0.8, range(0.01, 100);
        /// The weight of a leg.
        leg: f64 = 0.4, range(0.01, 100);
        /// The weight of a power leg.
        power_leg: f64 = 0.6, range(0.01, 100);
        /// The weight of a spike.
        spike: f64 = 0.3, range(0.01, 100);
        /// The weight of a hand.
        hand: f64 = 0.3, range(0.01, 100);
        /// The weight of a claw.
        claw: f64 = 0.5, range(0.01, 100);
        /// The weight of a mouth.
        mouth: f64 = 0.7, range(0.01, 100);
        /// The weight of a healer.
        healer: f64 = 0.5, range(0.01, 100);
        /// The weight of a joint.
        joint: f64 = 0.3, range(0.01, 100);
        /// The weight of a bone.
        bone: f64 = 0.2, range(0.01, 100);
        /// The weight of a fin.
        fin: f64 = 0.2, range(0.01, 100);
        /// The weight of an eye.
        eye: f64 = 0.2, range(0.01, 100);
    }
}

settings! {
    /// What each part uses in a day awake.
    pub struct EnergyUseSettings {
        /// The use of the core.
        core: f64 = 40.0, range(0, 1_000);
        /// The use of flesh.
        flesh: f64 = 0.3, range(0, 1_000);
        /// The use of armor.
        armor: f64 = 0.1, range(0, 1_000);
        /// The use of a leg or a power leg, for each unit of speed that it adds.
        leg: f64 = 2.0, range(0, 1_000);
        /// The use of a spike.
        spike: f64 = 1.0, range(0, 1_000);
        /// The use of a hand.
        hand: f64 = 1.0, range(0, 1_000);
        /// The use of a claw.
        claw: f64 = 1.2, range(0, 1_000);
        /// The use of a mouth.
        mouth: f64 = 2.0, range(0, 1_000);
        /// The use of a healer, besides what it turns into health.
        healer: f64 = 0.5, range(0, 1_000);
        /// The use of a joint.
        joint: f64 = 1.0, range(0, 1_000);
        /// The use of a bone.
        bone: f64 = 0.1, range(0, 1_000);
        /// The use of a fin.
        fin: f64 = 0.3, range(0, 1_000);
        /// The use of an eye.
        eye: f64 = 0.5, range(0, 1_000);
    }
}

settings! {
    /// What the parts do.
    pub struct EffectSettings {
        /// The health that each flesh adds.
        flesh_health: f64 = 4.0, range(0, 1_000);
        /// The storage that each flesh adds.
        flesh_storage: f64 = 12.0, range(0, 1_000);
        /// The share of a blow that armor absorbs when the blow lands on it.
        armor_absorbs: f64 = 0.9, range(0, 1);
        /// The thrust of each leg. A body's pace, in cells a cycle, is its thrust over the resistance that it meets.
        leg_speed: f64 = 0.6, range(0, 100);
        /// The health that a spike takes each cycle from what it touches.
        spike_damage: f64 = 0.3, range(0, 1_000);
        /// The health that a claw or a mouth takes each cycle from the Creature that it holds.
        claw_damage: f64 = 0.3, range(0, 1_000);
        /// The chance each cycle that a held Creature as heavy as its holder breaks free.
        escape_chance: f64 = 0.04, range(0, 1);
        /// How far beyond its edge a hand, claw or mouth can pick up food, in cells.
        reach: f64 = 0.25, range(0, 4);
        /// What a mouth eats each cycle of the food that it holds.
        mouth_bite: f64 = 0.8, range(0, 100_000);
        /// The share of a mouth's meal that is stored.
        mouth_efficiency: f64 = 0.9, range(0, 1);
        /// What a body eats each cycle of each food item that it runs into.
        graze_bite: f64 = 1.0, range(0, 100_000);
        /// The share of that which is stored.
        graze_efficiency: f64 = 0.25, range(0, 1);
        /// How far from the core a part can be and still graze, in parts.
        graze_radius: u32 = 32, range(0, 32);
        /// How far an eye sees, in cells.
        eye_sight: f64 = 8.0, range(0, 64);
        /// How wide an eye's view is, in degrees.
        eye_angle: f64 = 200.0, range(0, 360);
        /// The energy that each healer turns into health in a cycle.
        healing: f64 = 0.05, range(0, 1_000);
    }
}

settings! {
    /// The costs of living.
    pub struct EnergySettings {
        /// The energy that each unit of `creatures.energy_use` costs in a cycle.
        upkeep: f64 = 0.0022, range(0, 10);
        /// The cost of moving one part by one cell.
        moving: f64 = 0.003, range(0, 10);
        /// The cost of each unit of work that a stroke does against the water or the ground.
        stroke: f64 = 0.05, range(0, 10);
        /// The cost each cycle of each node in the tree.
        thinking: f64 = 0.0001, range(0, 10);
        /// With `links.ph_harms_all`, the cost each cycle of each unit of pH outside the tolerance.
        ph_cost: f64 = 0.15, range(0, 1_000);
        /// The cost each cycle of each pair among the other Creatures within 12 cells and on its side of a shore, so that a crowd costs much and a mate nothing.
        crowding: f64 = 0.0, range(0, 10);
        /// The share of its upkeep that a sleeping Creature pays.
        asleep: f64 = 0.4, range(0, 1);
        /// How fast stored food becomes energy, as a multiple of the cost of a day's walk.
        digestion: f64 = 1.15, range(0, 100);
        /// The most energy that a Creature holds, in days of walking.
        stamina: f64 = 20.0, range(1, 1_000);
        /// The share of a dead Creature's energy that becomes food.
        corpse: f64 = 0.6, range(0, 1);
    }
}

settings! {
    /// Senses, age and breeding.
    pub struct LifeSettings {
        /// How far beyond its body a Creature sees food, threats and prey all round it, with no eyes, in cells.
        sight: f64 = 5.0, range(0, 64);
        /// How far beyond its body a Creature that is ready to breed senses a mate, in cells.
        mate_range: f64 = 16.0, range(0, 64);
        /// How near two bodies must be to breed, in cells. Beyond a touch, they release spawn into the water.
        spawn_range: f64 = 0.5, range(0, 64);
        /// One that is ready to breed, and has no mate that near, buds a child alone.
        budding: bool = false;
        /// The usual length of a life, in cycles. Each Creature inherits 0.5 to 1.5 times this.
        lifespan: u32 = 2_000, range(2, 1_000_000_000);
        /// The share of its life that passes before a Creature is grown.
        childhood: f64 = 0.1, range(0, 1);
        /// Cycles from one child to the next.
        breeding_gap: u32 = 100, range(1, 1_000_000_000);
    }
}

settings! {
    /// Founders' genomes, and how children's mutate.
    pub struct GeneSettings {
        /// How strongly founders' rules lean toward flesh. More grows larger bodies.
        founder_flesh: f64 = 1.0, range(0, 64), fixed;
        /// Founders are copies of ten swimmers that evolved in the preset `swimmers`, and not random.
        stocked: bool = false, fixed;
        /// How often a founder's working tree is mutated.
        founder_tree_mutations: u32 = 1, range(0, 1_000), fixed;
        /// The chance that each rule weight changes in a child.
        weight_mutation_chance: f64 = 0.04, range(0, 1);
        /// The most that a weight changes by, in doublings.
        weight_step: f64 = 1.5, range(0, 16);
        /// The chance that all the rules which add one kind of part change together.
        part_mutation_chance: f64 = 0.2, range(0, 1);
        /// The chance that a child gets a new development seed, and so a new body from its weights.
        seed_mutation_chance: f64 = 0.02, range(0, 1);
        /// The chance that a founder's body is the same to the left as to the right.
        founder_symmetry: f64 = 0.0, range(0, 1), fixed;
        /// The chance that a child gains that symmetry, or loses it.
        symmetry_mutation_chance: f64 = 0.0, range(0, 1);
        /// The chance that each gene of its stroke changes in a child, if its species can grow joints.
        stroke_mutation_chance: f64 = 0.25, range(0, 1);
        /// The chance that a child's tree mutates.
        tree_mutation_chance: f64 = 0.15, range(0, 1);
        /// Mutation grows no tree beyond this many nodes.
        max_tree_nodes: u32 = 63, range(1, MAX_TREE_NODES);
    }
}

impl CreaturesSettings {
    pub(crate) fn validate(&self) -> Result<(), SettingsError> {
        ordered(
            ("creatures.population_floor", self.population_floor.into()),
            ("creatures.max_population", self.max_population.into()),
        )
    }
}
