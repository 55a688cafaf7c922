//! Two identical strains have equally many children, whichever is listed first and wherever it starts.

use tidepool::{Cycle, Kind, Settings, Simulation};
use tidepool_sim::{
    edit::Area,
    genome::{Draft, Genome},
    organism::LifeEvent,
    world::Cell,
};

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, replicates, settings},
};

const SIDE: u16 = 48;

/// A crowded, well-fed world with no founders yet, and how many of each kind a strain begins with.
struct Arena {
    name: &'static str,
    settings: &'static str,
    strains: &'static [(Kind, u32)],
    cycles: u64,
}

const ARENAS: [Arena; 4] = [
    Arena {
        name: "alone",
        settings: "food: (initial: 900, fall_rate: 30, decay: 2), protozoa: (death_rate: 0.02)",
        strains: &[(Kind::Protozoa, 200)],
        cycles: 60,
    },
    Arena { name: "alone", settings: "stuff: (coverage: 0.9, growth: 1.0)", strains: &[(Kind::Things, 250)], cycles: 100 },
    Arena {
        name: "alone",
        settings: "food: (initial: 900, fall_rate: 10, max_value: 40)",
        strains: &[(Kind::Creatures, 30)],
        cycles: 150,
    },
    Arena {
        name: "among all kinds",
        settings: "food: (initial: 700, fall_rate: 30, max_value: 40), stuff: (coverage: 0.9, growth: 1.0),
            protozoa: (death_rate: 0.02), links: (creatures_block: true, creatures_catch: 0.3, creatures_graze: 0.3)",
        strains: &[(Kind::Creatures, 25), (Kind::Things, 120), (Kind::Protozoa, 200)],
        cycles: 150,
    },
];

/// The corners of where the first strain starts. The second gets the other half, or the same whole.
const STARTS: [(&str, [[u16; 4]; 2]); 5] = {
    const WEST: [u16; 4] = [0, 0, SIDE / 2 - 1, SIDE - 1];
    const EAST: [u16; 4] = [SIDE / 2, 0, SIDE - 1, SIDE - 1];
    const SOUTH: [u16; 4] = [0, 0, SIDE - 1, SIDE / 2 - 1];
    const NORTH: [u16; 4] = [0, SIDE / 2, SIDE - 1, SIDE - 1];
    [
        ("mixed", [[0, 0, SIDE - 1, SIDE - 1]; 2]),
        ("west", [WEST, EAST]),
        ("east", [EAST, WEST]),
        ("south", [SOUTH, NORTH]),
        ("north", [NORTH, SOUTH]),
    ]
};

/// One that contests cells, meals and births as often as its kind can.
fn genome(kind: Kind, settings: &Settings) -> Outcome<Genome> {
    let mut draft = Draft::of(&Genome::random(kind, settings, 1), settings);
    let traits: &[(&str, f64)] = match kind {
        Kind::Protozoa => {
            let tree = [
                (0, "Eat"),
                (0, "If Food Ahead"),
                (2, "Move Ahead"),
                (2, "If Can Move Ahead"),
                (4, "Turn Left"),
            ];
            tree.into_iter().try_for_each(|(node, word)| draft.set_node(node, word))?;
            &[
                ("max_size", 30.0),
                ("spawn_health", 8.0),
                ("min_health_to_spawn", 12.0),
                ("min_cycles_between_spawns", 3.0),
                // A crowd with any other would poison its own water.
                ("ph_effect", 0.0),
            ]
        }
        Kind::Things => {
            &[("fission_factor", 0.6), ("fusion_factor", 0.6), ("spawn_factor", 2.0), ("feed_factor", 0.9)]
        }
        _ => &[("breeding_fullness", 0.4), ("endowment", 0.4)],
    };
    for &(key, value) in traits {
        draft.number_mut(key).ok_or(key)?.value = value;
    }
    Ok(draft.finish()?.adapted(settings)?)
}

/// Where there is one.
fn cap(strain: u32) -> u32 {
    2 * strain + strain / 4
}

fn two_strains(arena: &Arena, start: [[u16; 4]; 2], capped: bool) -> Outcome<Settings> {
    let mut settings = settings(&format!(
        r#"(preset: "empty", mutation_scale: 0, world: (width: {SIDE}, height: {SIDE}, bounded: true),
            history: (interval: 1000000), creatures: (body: (max_parts: 8, substeps: 1), life: (lifespan: 400, spawn_range: 3)), {})"#,
        arena.settings
    ))?;
    for &(kind, count) in arena.strains {
        for [west, south, east, north] in start {
            let area = Area::Rectangle([Cell { x: west, y: south }, Cell { x: east, y: north }]);
            settings.schedule.add_founders(genome(kind, &settings)?, count, area)?;
        }
        if capped {
            *match kind {
                Kind::Protozoa => &mut settings.protozoa.max_population,
                Kind::Things => &mut settings.things.max_population,
                _ => &mut settings.creatures.max_population,
            } = cap(count);
        }
    }
    Ok(settings)
}

/// For each kind of the arena, the first strain's share of the ancestry of all children.
fn shares(arena: &Arena, settings: &Settings, seed: u64) -> Outcome<Vec<f64>> {
    let mut world = Simulation::new(settings, seed)?;
    world.stay_on_one_thread();
    let founders =
        arena.strains.iter().flat_map(|&(_, count)| [1.0, 0.0].map(|share| vec![share; count as usize]));
    let (mut ancestry, mut sums) = (founders.flatten().collect::<Vec<f64>>(), [(0.0, 0.0); Kind::ALL.len()]);
    let mut most = [0; Kind::ALL.len()];
    while world.cycle() < Cycle(arena.cycles) {
        world.step();
        Kind::ALL
            .iter()
            .zip(&mut most)
            .for_each(|(&kind, most)| *most = world.population().of(kind).max(*most));
        for event in world.life_events() {
            let LifeEvent::Born { kind, parents, .. } = *event else { continue };
            let parents: Vec<f64> =
                parents.into_iter().flatten().map(|id| ancestry[id.0 as usize - 1]).collect();
            let (share, (sum, children)) =
                (parents.iter().sum::<f64>() / parents.len() as f64, &mut sums[kind as usize]);
            (*sum, *children) = (*sum + share, *children + 1.0);
            ancestry.push(share);
        }
    }
    // The deaths of a cycle leave a count a little under the cap that bound its births.
    if let Some((kind, _)) =
        arena.strains.iter().find(|&&(kind, count)| 100 * most[kind as usize] < 95 * u64::from(cap(count)))
    {
        return Err(format!(
            "{} {} never came to their cap on seed {seed}, so it tests nothing",
            kind.plural(),
            arena.name
        )
        .into());
    }
    Ok(arena.strains.iter().map(|&(kind, _)| sums[kind as usize].0 / sums[kind as usize].1).collect())
}

pub fn identical_strains(effort: Effort) -> Outcome<Vec<Finding>> {
    let mut findings = Vec::new();
    for (arena, capped) in ARENAS.iter().flat_map(|arena| [(arena, false), (arena, true)]) {
        for &(place, start) in &STARTS[..effort.pick(1, STARTS.len())] {
            let settings = two_strains(arena, start, capped)?;
            let runs = replicates(effort.pick(8, 200), |seed| shares(arena, &settings, seed))?;
            for (at, (kind, _)) in arena.strains.iter().enumerate() {
                let cap = if capped { "at a cap" } else { "with no cap" };
                let what =
                    format!("share of the first strain of {}, {}, {cap}, {place}", kind.plural(), arena.name);
                let expected = effort.pick(Expected::Near(0.5, 0.02), Expected::Within(0.5, 0.02));
                findings.push(Finding::new(what, expected, runs.iter().map(|shares| shares[at])));
            }
        }
    }
    Ok(findings)
}

/// Each kind's own species beside a copy of it under another name, both from random founders.
pub fn renamed_copy(effort: Effort) -> Outcome<Vec<Finding>> {
    let worlds = [
        (
            Kind::Protozoa,
            600,
            "protozoa: (energy: (chemosynthesis: 0.3), death_rate: 0.01), food: (decay: 5)",
        ),
        (Kind::Things, 200, "stuff: (coverage: 0.9, growth: 1.0)"),
        (
            Kind::Creatures,
            30,
            "food: (initial: 900, fall_rate: 10), creatures: (body: (max_parts: 8), life: (lifespan: 400))",
        ),
    ];
    let finding = |(kind, founders, text): (Kind, u32, &str)| {
        let key = kind.key();
        let settings = settings(&format!(
            r#"(preset: "empty", world: (width: {SIDE}, height: {SIDE}), {text}, {key}.founders: {founders},
                species: {{"copy": (kind: "{key}")}})"#
        ))?;
        let shares = replicates(effort.pick(24, 200), |seed| {
            let mut world = Simulation::new(&settings, seed)?;
            world.run_to(Cycle(150));
            Ok(world.species()[1].1 as f64 / world.population().total() as f64)
        })?;
        Ok(Finding::new(
            format!("share of the copy among {}", kind.plural()),
            Expected::Near(0.5, 0.01),
            shares,
        ))
    };
    worlds.into_iter().map(finding).collect()
}
