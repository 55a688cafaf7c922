//! Do nets learn to find food by sight? Founders and their descendants are assayed, sighted and blind.

use tidepool::{Cycle, Genome, Species};
use tidepool_lab::Assay;

use crate::{Arguments, Failure, Figures, trial};

pub fn run(Arguments { settings, cycles, .. }: &Arguments, seed: u64) -> Result<Figures, Failure> {
    let mut world = trial::start(settings, seed)?;
    let founders = Assay::sample(&world, None);
    world.run_to(Cycle(*cycles));
    let evolved = Assay::sample(&world, None);
    let blind: Vec<(Species, Genome)> =
        evolved.iter().map(|(species, genome)| (*species, genome.blinded())).collect();
    let mut figures = vec![("alive", world.population().total() as f64)];
    for (name, sample) in [("founders' meals", founders), ("evolved", evolved), ("blinded", blind)] {
        figures.extend(Assay::of(settings, &sample)?.meals.map(|meals| (name, meals)));
    }
    if let [_, (_, first), (_, evolved), (_, blind)] = figures[..] {
        figures.push((
            "triples, and loses most when blind",
            (evolved >= 3.0 * first && blind - first < (evolved - first) / 2.0).into(),
        ));
    }
    Ok(figures)
}
