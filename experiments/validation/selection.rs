//! Protozoa respond to what their world charges, and part ways where they cannot mix.

use tidepool::{Cycle, Settings, Simulation};
use tidepool_lab::Sample;
use tidepool_sim::Internal;

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, replicates, settings},
};

const POOL: usize = 10;

/// Small and fertile, with accidents and decay so that generations turn over.
fn pond(side: usize) -> Outcome<Settings> {
    let founders = side * side / 2;
    settings(&format!(
        r#"(preset: "empty", world: (width: {side}, height: {side}, pools: (width: {POOL}, height: {POOL}, gates: false)),
            food: (decay: 5), ph: (diffusion: 0.2),
            protozoa: (founders: {founders}, death_rate: 0.01, energy: (chemosynthesis: 0.12),
                       tree: (founder_mutations: 4), traits: (max_ph_effect: 0.002, max_cycles_between_spawns: 20)))"#
    ))
}

fn after(cycles: u64, settings: &Settings, seed: u64) -> Outcome<Simulation> {
    let mut world = Simulation::new(settings, seed)?;
    world.run_to(Cycle(cycles));
    if world.population().total() == 0 { Err("all died".into()) } else { Ok(world) }
}

/// One finding from each seed's pair of values, of which the first should be the larger.
fn excess(what: &str, pairs: &[[f64; 2]]) -> Vec<Finding> {
    let [first, second] =
        [0, 1].map(|at| pairs.iter().map(|pair| pair[at]).sum::<f64>() / pairs.len() as f64);
    let what = format!("{what} ({first:.2} less {second:.2})");
    vec![Finding::new(what, Expected::Above(0.0), pairs.iter().map(|[first, second]| first - second))]
}

pub fn cost_of_thinking(effort: Effort) -> Outcome<Vec<Finding>> {
    let nodes = |cost: f64, seed: u64| {
        let mut settings = pond(24)?;
        settings.protozoa.energy.node_cost = cost;
        Outcome::Ok(after(effort.pick(1_500, 5_000), &settings, seed)?.measure().measure("mean_tree_size"))
    };
    let pairs = replicates(effort.pick(10, 30), |seed| Ok([nodes(0.0, seed)?, nodes(0.01, seed)?]))?;
    Ok(excess("nodes in a tree when they are free, less when each costs 0.01", &pairs))
}

/// The standard deviation, between squares the size of a pool, of the mean IdealPh in each.
fn divergence(world: &Simulation) -> f64 {
    let across = usize::from(world.extent().width) / POOL;
    let mut squares = vec![Vec::new(); across * across];
    world.each_protozoan(|one| {
        let square = usize::from(one.cell.y) / POOL * across + usize::from(one.cell.x) / POOL;
        squares[square].push(f64::from(one.traits.ideal_ph));
    });
    let means: Vec<f64> = squares.iter().filter_map(|ideals| Some(Sample::of(ideals)?.mean)).collect();
    Sample::of(&means).map_or(0.0, |sample| sample.deviation)
}

pub fn isolation(effort: Effort) -> Outcome<Vec<Finding>> {
    let spread = |sealed: bool, seed: u64| {
        let mut settings = pond(3 * POOL)?;
        settings.world.pools.enabled = sealed;
        Outcome::Ok(divergence(&after(effort.pick(2_000, 6_000), &settings, seed)?))
    };
    let pairs = replicates(effort.pick(6, 20), |seed| Ok([spread(true, seed)?, spread(false, seed)?]))?;
    Ok(excess("spread of IdealPh between sealed pools, less between regions of open water", &pairs))
}
