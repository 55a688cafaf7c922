//! Does scent pay? The same organisms forage in the same new world, with scent and with it switched off.

use tidepool::{Cycle, Genome, Kind, Settings, settings::Value};
use tidepool_sim::Cause;

use crate::{Arguments, Failure, Figures, trial};

const FORAGERS: usize = 100;
const CYCLES: u64 = 300;

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let (mut world, species) = (trial::start(settings, seed)?, Kind::Things.into());
    let founders = trial::sample(&world, species);
    world.run_to(Cycle(*cycles));
    let (evolved, mut figures) =
        (trial::sample(&world, species), vec![("alive", trial::members(&world, species))]);
    if evolved.is_empty() {
        return Ok(figures);
    }
    // The founders' first food lies everywhere, and nobody is ever full.
    let plain = settings.change(&[
        ("food.initial".into(), Value::Count(0)),
        ("things.energy.max".into(), Value::Number(1e6)),
    ])?;
    let scentless = plain.change(&[("scent.strength".into(), Value::Number(0.0))])?;
    let eaten = |settings: &Settings, genomes: &[Genome]| {
        let mut eaten = 0.0;
        for repeat in 0..4 {
            let mut world = trial::world_of(settings, seed << 8 | repeat, &[(species, genomes, FORAGERS)])?;
            world.run_to(Cycle(CYCLES));
            eaten += world.ledger().total(Cause::Meal) / (4 * FORAGERS) as f64;
        }
        Ok::<_, Failure>(eaten)
    };
    let (with, without) = (eaten(&plain, &evolved)?, eaten(&scentless, &evolved)?);
    figures.extend([
        ("founders eat", eaten(&plain, &founders)?),
        ("evolved", with),
        ("with scent off", without),
    ]);
    figures.extend([("loss", with - without), ("worse with scent off", (without < with).into())]);
    Ok(figures)
}
