//! Do Creatures persist, and does their shape evolve? Runs the `creatures` preset on many seeds.
//!
//! `cargo run --release --no-default-features --example creatures_evolution [SEEDS [CYCLES]]`

use std::{collections::BTreeMap, error::Error};

use tidepool::{Settings, Simulation};
use tidepool_sim::{Internal, creatures::Genome, organism::LifeEvent};

/// How many late genomes, and how many founders' genomes, start the contest.
const TEAM: usize = 100;
const CONTEST_CYCLES: u64 = 2_000;

/// Up to [`TEAM`] genomes, taken evenly from the living.
fn sample(world: &Simulation) -> Vec<Genome> {
    let mut all = Vec::new();
    world.each_creature(|it| all.push(it.genome.clone()));
    let count = TEAM.min(all.len());
    (0..count).map(|at| all[at * all.len() / count].clone()).collect()
}

/// Founders' trees and traits in late bodies, to tell the evolution of shape from the rest.
fn grafted(founders: &[Genome], late: &[Genome]) -> Vec<Genome> {
    let graft = |(founder, late): (&Genome, &Genome)| {
        let mut genome = founder.clone();
        (genome.weights, genome.development_seed) = (late.weights.clone(), late.development_seed);
        genome
    };
    founders.iter().zip(late).map(graft).collect()
}

/// Both teams found one fresh world, turn about. Gives the children that a member of each has.
fn contest(settings: &Settings, seed: u64, teams: [&[Genome]; 2]) -> Result<[f64; 2], Box<dyn Error>> {
    let genomes: Vec<Genome> =
        teams[0].iter().zip(teams[1]).flat_map(|(a, b)| [a.clone(), b.clone()]).collect();
    let mut world = Simulation::with_creatures(settings, seed, &genomes)?;
    let mut team_of = BTreeMap::new();
    world.each_creature(|it| _ = team_of.insert(it.identity.id, team_of.len() % 2));
    let mut children = [0.0; 2];
    for _ in 0..CONTEST_CYCLES {
        world.step();
        for event in world.life_events() {
            if let LifeEvent::Born { parents, .. } = event {
                parents
                    .iter()
                    .flatten()
                    .filter_map(|id| team_of.get(id))
                    .for_each(|&team| children[team] += 1.0);
            }
        }
    }
    Ok(children.map(|count| count / (genomes.len() / 2) as f64))
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |at, default| std::env::args().nth(at).map_or(Ok(default), |text| text.parse::<u64>());
    let (seeds, cycles) = (argument(1, 20)?, argument(2, 20_000)?);
    let settings = tidepool::preset("creatures")?;
    let (mut alive, mut wins, mut body_wins) = (0, 0, 0);
    println!("                   mean parts  bodies of   children of   children of");
    println!("seed alive fewest first  last  <5 shapes founders late founders late bodies");
    for seed in 1..=seeds {
        let mut world = Simulation::new(&settings, seed)?;
        let (founders, first_parts) = (sample(&world), world.measure().measure("mean_parts"));
        let mut fewest = u64::MAX;
        while world.cycle().0 < cycles && fewest > 0 {
            world.step();
            fewest = fewest.min(world.population().creatures);
        }
        world.check()?;
        if fewest == 0 {
            println!("{seed:4} died out at cycle {}", world.cycle());
            continue;
        }
        let evolved = sample(&world);
        let [early, late] = contest(&settings, seed + 1_000, [&founders, &evolved])?;
        let [own, swapped] = contest(&settings, seed + 1_000, [&founders, &grafted(&founders, &evolved)])?;
        let (mut tiny, row) = (0, world.measure());
        world.each_creature(|it| tiny += u32::from(it.plan.parts().len() < 5));
        println!(
            "{seed:4} {:5} {fewest:6} {first_parts:5.1} {:5.1} {tiny:3} {:6} {early:8.2} {late:4.2} {own:8.2} {swapped:4.2}",
            row.population.creatures,
            row.measure("mean_parts"),
            row.measure("body_shapes"),
        );
        alive += 1;
        wins += u32::from(late > early);
        body_wins += u32::from(swapped > own);
    }
    println!("Alive at cycle {cycles} on {alive} of {seeds} seeds.");
    println!("Late genomes outbred founders' on {wins}, and late bodies alone did on {body_wins}.");
    Ok(())
}
