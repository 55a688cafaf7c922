//! Do the Protozoa of a world act on their senses, and do they move? `protozoa.brain=tree` is the control.

use std::collections::BTreeMap;

use tidepool::{Cycle, Kind, OrganismId};
use tidepool_sim::Internal;

use crate::{Arguments, Failure, Figures, trial};

/// The cycles for which those alive are then watched.
const WATCH: u64 = 100;

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let mut world = trial::start(settings, seed)?;
    world.run_to(Cycle(*cycles));
    let alive = world.population();
    let mut figures: Figures = Kind::ALL.iter().map(|&kind| (kind.plural(), alive.of(kind) as f64)).collect();
    figures.push(("all kinds last", Kind::ALL.iter().all(|&kind| alive.of(kind) > 0).into()));
    figures.extend(settings.species.find("swimmers").map(|it| ("swimmers", trial::members(&world, it))));

    // What each chose, and where it was.
    let mut watched: BTreeMap<OrganismId, (Vec<&str>, [f32; 2], bool)> = BTreeMap::new();
    world.each_organism(|it| {
        watched.extend((it.kind == Kind::Protozoa).then_some((it.id, (Vec::new(), it.centre, false))))
    });
    for _ in 0..WATCH {
        world.step();
        world.each_organism(|it| {
            if let Some((choices, start, has_moved)) = watched.get_mut(&it.id) {
                choices.extend((it.action != "Spawn" && !choices.contains(&it.action)).then_some(it.action));
                *has_moved |= it.centre != *start;
            }
        });
    }
    if let all @ 1.. = watched.len() {
        // A brain that minds no sense makes one choice for ever.
        let sensing = watched.values().filter(|(choices, ..)| choices.len() > 1).count() as f64 / all as f64;
        let moving = watched.values().filter(|(.., has_moved)| *has_moved).count() as f64 / all as f64;
        figures.extend([
            ("act on a sense", sensing),
            ("move", moving),
            ("most sense and a third move", (sensing > 0.5 && moving >= 1.0 / 3.0).into()),
        ]);
    }
    Ok(figures)
}
