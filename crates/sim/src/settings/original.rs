//! The flat settings files of the original Protozoa.

/// What one of the original's keys is to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Same(&'static str),
    /// A change of health there, and a cost here.
    Negated(&'static str),
    /// 0 means none.
    Seed,
    /// A pixel size, or a number that the original never reads.
    Unused,
}

use Meaning::{Negated, Same, Seed, Unused};

/// The preset on top of which such a file loads.
pub(super) const PRESET: &str = "protozoa";

pub(super) const KEYS: &[(&str, Meaning)] = &[
    ("seed", Seed),
    ("grid_units_wide", Same("world.width")),
    ("grid_units_high", Same("world.height")),
    ("use_pools", Same("world.pools.enabled")),
    ("pool_width", Same("world.pools.width")),
    ("pool_height", Same("world.pools.height")),
    ("population_update_interval", Same("history.interval")),
    ("initial_food", Same("food.initial")),
    ("chance_to_add_food_item", Same("food.fall_rate")),
    ("min_food_value", Same("food.min_value")),
    ("max_food_value", Same("food.max_value")),
    ("min_ph", Same("ph.min")),
    ("max_ph", Same("ph.max")),
    ("min_initial_ph", Same("ph.min_initial")),
    ("max_initial_ph", Same("ph.max_initial")),
    ("ph_diffuse_factor", Same("ph.diffusion")),
    ("initial_organisms", Same("protozoa.founders")),
    ("max_organisms", Same("protozoa.max_population")),
    ("growth_factor", Same("protozoa.growth_factor")),
    ("minimum_max_size", Same("protozoa.traits.min_max_size")),
    ("maximum_max_size", Same("protozoa.traits.max_max_size")),
    ("min_spawn_health", Same("protozoa.traits.min_spawn_health")),
    ("max_spawn_health_percent", Same("protozoa.traits.max_spawn_health_share")),
    ("max_cycles_between_spawns", Same("protozoa.traits.max_cycles_between_spawns")),
    ("min_ideal_ph", Same("protozoa.traits.min_ideal_ph")),
    ("max_ideal_ph", Same("protozoa.traits.max_ideal_ph")),
    ("min_ph_tolerance", Same("protozoa.traits.min_ph_tolerance")),
    ("max_ph_tolerance", Same("protozoa.traits.max_ph_tolerance")),
    ("min_ph_tolerance_range", Same("protozoa.traits.min_ph_tolerance")),
    ("max_ph_tolerance_range", Same("protozoa.traits.max_ph_tolerance")),
    ("max_organism_ph_growth_effect", Same("protozoa.traits.max_ph_effect")),
    ("initial_organism_decision_tree_mutations", Same("protozoa.tree.founder_mutations")),
    ("min_chance_to_mutate_decision_tree", Same("protozoa.tree.min_mutation_chance")),
    ("max_chance_to_mutate_decision_tree", Same("protozoa.tree.max_mutation_chance")),
    ("max_decision_tree_size", Same("protozoa.tree.max_nodes")),
    ("health_change_from_chemosynthesis", Same("protozoa.energy.chemosynthesis")),
    ("health_change_from_turning", Negated("protozoa.energy.turn_cost")),
    ("health_change_from_moving", Negated("protozoa.energy.move_cost")),
    ("health_change_from_eating_attempt", Negated("protozoa.energy.eat_cost")),
    ("health_change_from_attacking", Negated("protozoa.energy.attack_cost")),
    ("health_change_inflicted_by_attack", Negated("protozoa.energy.attack_damage")),
    ("health_change_from_feeding", Negated("protozoa.energy.feed_gift")),
    ("health_change_per_decision_tree_node", Negated("protozoa.energy.node_cost")),
    ("health_change_per_unhealthy_ph", Negated("protozoa.energy.ph_cost")),
    ("grid_unit_size", Unused),
    ("grid_width", Unused),
    ("grid_height", Unused),
    ("screen_width", Unused),
    ("screen_height", Unused),
    ("ph_increment_to_display", Unused),
    ("min_organisms", Unused),
];

pub(super) fn meaning(key: &str) -> Option<Meaning> {
    KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|&(_, meaning)| meaning)
}
