//! A measurement of one's own: how far does each Protozoan live from its ideal pH?

use std::error::Error;

use tidepool::{Ancestry, Cycle, Metrics, Simulation};

fn mean_distance_from_ideal(world: &Simulation) -> f64 {
    let mut sum = 0.0;
    for specimen in world.specimens() {
        let cell = world.extent().wrap(specimen.centre[0] as i32, specimen.centre[1] as i32);
        let here = world.ph()[world.extent().index(cell)].value();
        let ideal = specimen.genes.traits.iter().find(|(name, _)| name == "ideal_ph");
        sum += ideal.map_or(0.0, |&(_, ideal)| (here - f64::from(ideal)).abs());
    }
    sum / world.population().total() as f64
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = Simulation::new(&tidepool::preset("small")?, 1)?;
    let mut ancestry = Ancestry::default();
    println!("cycle,distance_from_ideal,family_diversity");
    while world.cycle() <= Cycle(3_000) {
        world.life_events().iter().for_each(|&event| ancestry.add(world.cycle(), event));
        if world.cycle().falls_on(500) {
            let metrics = Metrics::of(&world, &mut ancestry);
            println!(
                "{},{:.3},{:.3}",
                world.cycle(),
                mean_distance_from_ideal(&world),
                metrics.family_diversity
            );
        }
        world.step();
    }
    Ok(())
}
