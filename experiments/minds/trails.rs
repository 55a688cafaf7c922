//! Does scent pay? The same organisms graze in the same new world, with scent and with it switched off. The
//! control evolved without any.

use tidepool::{Cycle, Genome, Kind, Settings, settings::Value};
use tidepool_sim::{Cause, Internal};

use crate::{Arguments, Failure, Figures, trial};

const GRAZERS: usize = 200;
const CYCLES: u64 = 300;

fn change(settings: &Settings, key: &str, value: f64) -> Result<Settings, Failure> {
    Ok(settings.change(&[(key.into(), Value::Number(value))])?)
}

/// Founders, and their descendants.
fn evolve(settings: &Settings, seed: u64, cycles: u64) -> Result<[Vec<Genome>; 2], Failure> {
    let mut world = trial::start(settings, seed)?;
    Ok([0, cycles].map(|cycle| {
        world.run_to(Cycle(cycle));
        trial::sample(&world, Kind::Things.into())
    }))
}

/// By each, who is never full.
fn eaten(settings: &Settings, seed: u64, genomes: &[Genome]) -> Result<f64, Failure> {
    let settings = change(settings, "things.energy.max", 1e6)?;
    let mut world = trial::world_of(&settings, seed, &[(Kind::Things.into(), genomes, GRAZERS)])?;
    world.run_to(Cycle(CYCLES));
    Ok(world.ledger().total(Cause::Grazing) / GRAZERS as f64)
}

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let scentless = change(settings, "scent.strength", 0.0)?;
    let ([founders, evolved], [_, control]) =
        (evolve(settings, seed, *cycles)?, evolve(&scentless, seed, *cycles)?);
    let mut figures = vec![("last", (!evolved.is_empty()).into())];
    if !evolved.is_empty() {
        let (with, without) = (eaten(settings, seed, &evolved)?, eaten(&scentless, seed, &evolved)?);
        figures.extend([
            ("founders eat", eaten(settings, seed, &founders)?),
            ("evolved", with),
            ("with scent off", without),
        ]);
        figures.push(("a twentieth less with scent off", (without < 0.95 * with).into()));
    }
    if !control.is_empty() {
        figures.push(("evolved without scent", eaten(&scentless, seed, &control)?));
    }
    Ok(figures)
}
