//! The keys in the flat settings files of the original Protozoa, through all its versions.

use Meaning::{Band, Both, Damage, Ignored, Negated, Same, Seed};

/// What one of the original's keys is to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Same(&'static str),
    /// A change of health there, and a cost here.
    Negated(&'static str),
    /// Negative in earlier versions, and positive in later ones.
    Damage(&'static str),
    /// One value there, and the least and the most here.
    Both([&'static str; 2]),
    /// The width of a band around [`NEUTRAL_PH`] there, and its ends here.
    Band([&'static str; 2]),
    /// 0 means none.
    Seed,
    /// It has no effect here, for this reason.
    Ignored(&'static str),
}

impl Meaning {
    /// The settings that it gives.
    pub(super) fn ours(&self) -> &[&'static str] {
        match self {
            Same(key) | Negated(key) | Damage(key) => std::slice::from_ref(key),
            Both(keys) | Band(keys) => keys,
            Seed | Ignored(_) => &[],
        }
    }
}

/// The versions that have `ideal_ph_range` have a fixed scale of 0 to 10.
pub(super) const NEUTRAL_PH: f64 = 5.0;

/// The preset on top of which such a file loads.
pub(super) const PRESET: &str = "protozoa";

/// Earlier names of some of [`KEYS`].
const OLDER: &[(&str, Meaning)] = &[
    ("initial_ph", Both(["ph.min_initial", "ph.max_initial"])),
    ("max_organism_ph_effect", Same("protozoa.traits.max_ph_effect")),
    ("health_change_from_being_idle", Same("protozoa.energy.chemosynthesis")),
    ("health_change_from_unhealthy_ph", Negated("protozoa.energy.ph_cost")),
];

/// Those of the version whose rules we follow.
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
    ("health_change_inflicted_by_attack", Damage("protozoa.energy.attack_damage")),
    ("health_change_from_feeding", Negated("protozoa.energy.feed_gift")),
    ("health_change_per_decision_tree_node", Negated("protozoa.energy.node_cost")),
    ("health_change_per_unhealthy_ph", Negated("protozoa.energy.ph_cost")),
];

/// Those that took the place of some of [`KEYS`].
const NEWER: &[(&str, Meaning)] = &[
    ("min_ph_tolerance_range", Same("protozoa.traits.min_ph_tolerance")),
    ("max_ph_tolerance_range", Same("protozoa.traits.max_ph_tolerance")),
    ("ph_tolerance", Both(["protozoa.traits.min_ph_tolerance", "protozoa.traits.max_ph_tolerance"])),
    (
        "chance_to_mutate_decision_tree",
        Both(["protozoa.tree.min_mutation_chance", "protozoa.tree.max_mutation_chance"]),
    ),
    ("ideal_ph_range", Band(["protozoa.traits.min_ideal_ph", "protozoa.traits.max_ideal_ph"])),
    ("max_chemosynthesis_gain", Same("protozoa.energy.chemosynthesis")),
];

/// Keys whose rule Tidepool lacks, after why and what comes nearest.
const IGNORED: &[(&str, &str)] = &[
    (
        "only the original's window uses that",
        "grid_unit_size grid_width grid_height screen_width screen_height ph_increment_to_display theme \
         ph_color_scheme ph_smoothing music",
    ),
    ("to end a run after so many cycles, use --cycles", "max_cycles"),
    ("for a smaller recording, use --set recording.checkpoint_interval=N", "max_replay_size_mb"),
    (
        "to add organisms later use `interventions`, and to end a run use a plan's `stop.population_below`",
        "min_organisms chance_to_add_organism",
    ),
    (
        "to choose the founders' traits, give their genome under `founders`",
        "maximum_initial_size maximum_initial_spawn_health max_initial_cycles_between_spawns \
         initial_organism_size_fraction initial_designs",
    ),
    (
        "Protozoa do not age; the nearest is --set protozoa.death_rate=CHANCE",
        "max_lifespan min_max_lifespan max_max_lifespan max_max_lifespan_change",
    ),
    ("the nearest is --set world.reefs.count=N", "initial_walls"),
    ("the nearest is --set food.decay=ENERGY", "burial_amount burial_interval"),
    ("the nearest is --set protozoa.energy.crowding=SHARE", "chemo_crowding_penalty"),
    ("the nearest is --set mutation_scale=FACTOR", "ideal_ph_mutation_step max_ph_effect_change"),
    ("the nearest is `health_change_per_decision_tree_node`", "health_change_per_cycle"),
    ("the nearest is `health_change_per_unhealthy_ph`", "unhealthy_ph_damage"),
    (
        "one tolerance serves for harm and for chemosynthesis; use `ph_tolerance`",
        "chemosynthesis_tolerance max_ph_tolerance_width max_chemosynthesis_ph_width",
    ),
    (
        "Protozoa change the pH as they grow; use `max_organism_ph_growth_effect`",
        "min_change_to_ph max_change_to_ph chemo_ph_effect chemosynthesis_ph_effect_per_size eating_ph_effect \
         eating_ph_effect_per_food",
    ),
    (
        "a Protozoan keeps one tree for life; use `chance_to_mutate_decision_tree` for its children's",
        "max_decision_trees health_percent_to_change_decision_tree min_cycles_to_evaluate_decision_tree \
         max_cycles_to_evaluate_decision_tree max_cycles_to_calculate_stats_average",
    ),
];

/// Every key. Where two give one setting, the later counts.
pub(super) fn all() -> impl Iterator<Item = (&'static str, Meaning)> {
    let ignored = IGNORED.iter().flat_map(|&(why, keys)| keys.split(' ').map(move |key| (key, Ignored(why))));
    [OLDER, KEYS, NEWER].into_iter().flatten().copied().chain(ignored)
}

/// The place of `key` in [`all`].
pub(super) fn rank(key: &str) -> Option<usize> {
    all().position(|(known, _)| known.eq_ignore_ascii_case(key))
}

pub(super) fn meaning(key: &str) -> Option<Meaning> {
    all().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, meaning)| meaning)
}
