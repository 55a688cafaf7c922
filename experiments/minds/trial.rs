//! Samples of genomes, and worlds in which they are compared.

use tidepool::{
    Genome, Settings, Simulation, Species,
    edit::{Area, Brush, Edit, Founder},
    settings::Value,
};
use tidepool_lab::Assay;
use tidepool_sim::organism::{Blindness, Lesion};

use crate::Failure;

pub fn start(settings: &Settings, seed: u64) -> Result<Simulation, Failure> {
    let mut world = Simulation::new(settings, seed)?;
    world.stay_on_one_thread();
    Ok(world)
}

pub fn sample(world: &Simulation, species: Species) -> Vec<Genome> {
    Assay::sample(world, Some(species)).into_iter().map(|(_, genome)| genome).collect()
}

pub fn blinded(genomes: &[Genome], sense: &str) -> Result<Vec<Genome>, Failure> {
    let lesion = Lesion::Blind(Blindness::new(sense)?);
    Ok(genomes.iter().map(|genome| genome.without(&lesion)).collect())
}

pub fn members(world: &Simulation, species: Species) -> f64 {
    world.species().into_iter().find(|it| it.0 == species).map_or(0.0, |it| it.1 as f64)
}

/// A new world of Things that holds only the `groups`, each so many of a species with its genomes in turn. Living costs
/// them nothing, and they have no children, so only how they behave counts.
pub fn world_of(
    settings: &Settings,
    seed: u64,
    groups: &[(Species, &[Genome], usize)],
) -> Result<Simulation, Failure> {
    let is_cost = |key: &str| key.ends_with("_cost") || key.ends_with(".upkeep");
    let of_things = |key: &str| key.starts_with("things.") || key.starts_with("species.");
    let changes = settings.list().into_iter().filter(|it| of_things(&it.key)).filter_map(|it| match it.key {
        key if is_cost(&key) => Some((key, Value::Number(0.0))),
        key if key.ends_with(".founders") => Some((key, Value::Count(0))),
        _ => None,
    });
    let mut world = start(&settings.change(&Vec::from_iter(changes))?, seed)?;
    let mut barren = Vec::new();
    for &(species, genomes, count) in groups {
        for genome in genomes.iter().cycle().take(count) {
            let (name, genome) = (settings.species.name(species).into(), Some(genome.clone()));
            let founder = Founder::OfSpecies { species: name, kind: species.kind(), genome };
            world.queue(Edit::paint(Brush::Place { founder, count: 1 }, Area::Everywhere))?;
        }
        barren.push((settings.species.key(species) + ".max_population", Value::Count(0)));
    }
    world.step();
    world.queue(Edit::Set(barren))?;
    Ok(world)
}
