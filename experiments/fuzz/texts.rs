//! The texts that inputs start from.

use tidepool_sim::config::Presets;

/// Small enough to build and step for every input.
pub const PRESETS: Presets = &[
    (
        "pond",
        "(world: (width: 20, height: 16, reefs: (count: 1, length: 3)), food: (initial: 9, fall_rate: 0.5),
          gack: (wet_coverage: 0.1, bad_coverage: 0.1), stuff: (coverage: 0.1), history: (interval: 2),
          recording: (checkpoint_interval: 4), protozoa: (founders: 5), things: (founders: 4),
          creatures: (founders: 2, population_floor: 2, body: (max_radius: 2)))",
    ),
    ("protozoa", "(world: (width: 12, height: 9), protozoa: (founders: 9), history: (interval: 3))"),
];
pub const SCHEDULE: &str = r#"{
"founders": [{"kind": "things", "count": 2, "rectangle": [[1, 1], [9, 9]]}],
"interventions": [
{"cycle": 1, "brush": "wall", "path": [[2, 2], [2, 9]], "radius": 1},
{"cycle": 1, "brush": "ph", "ph": 3.5, "share": 0.5},
{"cycle": 2, "brush": "kill", "kind": "things", "share": 0.5},
{"cycle": 2, "brush": "place", "kind": "creatures", "count": 1},
{"cycle": 2, "set": {"mutation_scale": 2, "stuff": {"growth": 0.1}}}
]}"#;
pub const MINDS: &str = r#"(
scale: 1, protozoa: (brain: "net"), challenge: (generation: 5, hazard: (radius: 2, speed: 0.5)),
zone: [(rectangle: [[1, 1], [15, 12]])], founders: [(species: "sheep", count: 2, strain: "Dolly")],
species: {
"sheep": (kind: "things", founders: 3, eats: ["stuff"], brain: "net", net: (founder_links: 5)),
"eels": (kind: "creatures", founders: 2, eats: ["food", "sheep"], brain: "net", leaning: (joint: 3, fin: 2, eye: 1)),
},
interventions: [
(every: 2, until: 6, brush: "kill", lowest: "age", share: 0.2), (cycle: 1, brush: "breed", count: 1, where: (age: [0, 9])),
(cycle: 2, brush: "feed", energy: 5, organisms: [1, 2]), (cycle: 2, brush: "blind", species: "sheep"),
(cycle: 3, brush: "write", field: "scent_1", values: [[320, 0.5]]), (cycle: 3, seed: 9),
],
)"#;
pub const SWIMMER: &str = include_str!("../../tests/golden/swimming/winner.ron");
pub const ON_ONE_LINE: &str = r#"(kind: "protozoa", colour: (hue: 120, saturation: 0.8, lightness: 0.6),
traits: (max_size: 40, spawn_health: 5, min_health_to_spawn: 20, min_cycles_between_spawns: 30, ideal_ph: 5,
ph_tolerance: 0.8, ph_effect: 0, tree_mutation_chance: 0.1), tree: "If Healthy pH Here (Chemosynthesis / Move Ahead)")"#;
pub const FLAT: &str = r#"{
"grid_units_wide": 12, "seed": 5, "use_pools": true,
"health_change_from_moving": -0.5, "screen_width": 9, "obsolete": [1]
}"#;
pub const PLAN: &str = r#"(
plan_version: 1, name: "Pools", // why
preset: "pond",
settings: {"world.height": 20, "interventions": [(cycle: 5, brush: "food")]},
vary: {"world.bounded": [false, true],
"ph.diffusion": (from: 0, to: 0.2, steps: 2)},
replicates: 2, seed: 7,
cycles: 50, record: false,
stop: (population_above: 90, families_at_most: 1),
)"#;
pub const TREATMENTS: &str = r#"(
preset: "pond", independent_seeds: true, conditions: {"control": (), "shock": (interventions: [(cycle: 2, brush: "ph", ph: 3)])},
vary: {"founders": [[], [(kind: "things", count: 2)]], "species": [{}, {"a": (kind: "things")}]},
)"#;
/// The files that a report reads of a sweep's folder.
pub const FOLDER: [(&str, &str); 3] = [
    ("plan.json", include_str!("../../tests/golden/lab/done/plan.json")),
    ("runs/0.json", include_str!("../../tests/golden/lab/done/runs/0.json")),
    ("histories/0.csv", include_str!("../../tests/golden/lab/done/histories/0.csv")),
];
pub const LESSON: &str = r##"(
lesson_version: 1, title: "T", question: "Q?", guesses: ["a", "b"],
settings: (preset: "pond", founders: [(genome: "Wader", count: 2)]),
measures: [(name: "n", strain: "Wader", percent: true), (name: "f", history: "food"),
(name: "m", mean: "ideal_ph", where: (pace: [0, 9]), rectangle: [[1, 1], [9, 9]]), (name: "u", unmixed_tiles: [2, 2])],
steps: [(text: "g", guess: true), (text: "s", select: "n"), (text: "p", play: 6, until: "f > 99", name: "a"),
(text: "e", choices: [(label: "c", edit: (brush: "food"), expect: 1)]), (text: "w", write: true)],
graphs: [(title: "G", top: 9, lines: [(measure: "control.m", colour: "#46a0f0")])],
measured: "{n.a.late} and {control.u.a.max}", answers: [(when: "n.a.end >= 2 * f.a.min - 1", guess: 2, why: "y")],
)"##;
pub const PUZZLE: &str = r#"seed: 1, goal: ["f.a.end > 0"], budget: (strokes: 1, cells: 999), brushes: ["food"], hint: "h",
solution: [(cycle: 2, edit: (brush: "food", path: [[1, 1], [5, 5]]))])"#;
