//! Do prey come to keep together where a crowd confuses hunters? The control has no confusion.

use tidepool::{Cycle, Settings, Simulation, Species, settings::Value};
use tidepool_sim::Internal;

use crate::{Arguments, Failure, Figures, trial};

/// As far as a crowd confuses, in cells.
const NEAR: f32 = 3.5;

/// The mean number of others of `species` near each.
fn company(world: &Simulation, species: Species) -> f64 {
    let mut places: Vec<[f32; 2]> = Vec::new();
    world.each_organism(|it| places.extend((it.identity.species == species).then_some(it.centre)));
    let size = [world.extent().width, world.extent().height].map(f32::from);
    let gap = |a: &[f32; 2], b: &[f32; 2], axis: usize| {
        (a[axis] - b[axis]).abs().min(size[axis] - (a[axis] - b[axis]).abs())
    };
    let pairs = places
        .iter()
        .flat_map(|a| places.iter().filter(move |b| gap(a, b, 0).hypot(gap(a, b, 1)) <= NEAR))
        .count();
    (pairs - places.len()) as f64 / places.len().max(1) as f64
}

/// A third of the way through the first generation and the last, when few have been eaten yet.
fn evolve(settings: &Settings, seed: u64, cycles: u64) -> Result<[f64; 3], Failure> {
    let (prey, length) = (settings.species.find("prey")?, u64::from(settings.challenge.generation));
    let mut world = trial::start(settings, seed)?;
    let [first, last] = [0, cycles.saturating_sub(length)].map(|start| {
        world.run_to(Cycle(start + length / 3));
        company(&world, prey)
    });
    Ok([first, last, world.measure().measure("survivors.prey")])
}

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let control = settings.change(&[("links.confusion".into(), Value::Number(0.0))])?;
    let ([first, confused, survivors], [_, unconfused, others]) =
        (evolve(settings, seed, *cycles)?, evolve(&control, seed, *cycles)?);
    Ok(vec![
        ("founders' company", first),
        ("evolved with confusion", confused),
        ("without", unconfused),
        ("survivors with", survivors),
        ("survivors without", others),
        (
            "more than founders, and only with confusion",
            (confused > 1.5 * first && unconfused < first).into(),
        ),
    ])
}
