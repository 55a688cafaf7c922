//! Do different worlds breed different bodies? The same founders evolve in two habitats:
//!
//! - `food`: soft food, which a body grazes as well as a mouth eats it, against tough food, which
//!   takes six times as long as usual to chew;
//! - `space`: open water with scattered morsels, against a small, crowded pool with rich food.
//!
//! `cargo run --release --no-default-features --example creatures_habitats [food|space [SEEDS [CYCLES]]]`

use std::error::Error;

use tidepool::{Cycle, Settings, Simulation};
use tidepool_sim::{
    Internal,
    creatures::{Genome, Part},
};

const FOUNDERS: u64 = 100;

fn habitat(width: u32, height: u32, fall_rate: f64, max_value: f64) -> Result<Settings, Box<dyn Error>> {
    let mut settings = tidepool::preset("creatures")?;
    (settings.world.width, settings.world.height, settings.world.reefs.count) = (width, height, 0);
    (settings.food.fall_rate, settings.food.max_value) = (fall_rate, max_value);
    settings.food.initial = (fall_rate * 500.0) as u32;
    Ok(settings)
}

/// Two habitats, with their names.
fn contrast(name: &str) -> Result<([&'static str; 2], [Settings; 2]), Box<dyn Error>> {
    let open = habitat(192, 144, 1.7, 40.0)?;
    match name {
        "food" => {
            let (mut soft, mut tough) = (open.clone(), open);
            let effects = &mut soft.creatures.effects;
            effects.graze_efficiency = effects.mouth_efficiency;
            tough.creatures.effects.mouth_bite /= 6.0;
            Ok((["soft", "tough"], [soft, tough]))
        }
        "space" => Ok((["open", "crowded"], [open, habitat(64, 48, 0.45, 120.0)?])),
        _ => Err(format!("there is no contrast {name}; use food or space").into()),
    }
}

/// The share of each kind of part among all living parts but cores, in percent.
fn mix(world: &Simulation) -> Vec<f64> {
    let mut counts = [0.0; Part::COUNT];
    world.each_creature(|it| it.plan.parts().iter().for_each(|it| counts[it.part.index()] += 1.0));
    let total: f64 = counts[1..].iter().sum();
    counts[1..].iter().map(|count| 100.0 * count / total).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |at, default| std::env::args().nth(at).map_or(Ok(default), |text| text.parse::<u64>());
    let (seeds, cycles) = (argument(2, 12)?, argument(3, 15_000)?);
    let ([first_name, second_name], habitats) = contrast(&std::env::args().nth(1).unwrap_or("food".into()))?;
    let mut pairs: Vec<[Vec<f64>; 2]> = Vec::new();
    for seed in 1..=seeds {
        let genomes: Vec<Genome> =
            (0..FOUNDERS).map(|at| Genome::specimen(&habitats[0].creatures, seed * FOUNDERS + at)).collect();
        let evolve = |settings| -> Result<Vec<f64>, Box<dyn Error>> {
            let mut world = Simulation::with_creatures(settings, seed, &genomes)?;
            world.run_to(Cycle(cycles));
            world.check()?;
            match world.population().creatures {
                0 => Err(format!("seed {seed} died out").into()),
                _ => Ok(mix(&world)),
            }
        };
        pairs.push([evolve(&habitats[0])?, evolve(&habitats[1])?]);
    }

    println!("part     {first_name:>6} % {second_name:>8} %  difference ± standard error  seeds with more");
    let count = pairs.len() as f64;
    for (at, part) in Part::ALL[1..].iter().enumerate() {
        let [first, second] = [0, 1].map(|side| pairs.iter().map(|pair| pair[side][at]).sum::<f64>() / count);
        let differences = || pairs.iter().map(|pair| pair[1][at] - pair[0][at]);
        let variance = differences().map(|it| (it - (second - first)).powi(2)).sum::<f64>() / (count - 1.0);
        let (error, more) = ((variance / count).sqrt(), differences().filter(|&it| it > 0.0).count());
        println!(
            "{:10} {first:6.1} {second:10.1} {:+11.1} ± {error:<14.1}  {more} of {seeds}",
            part.name(),
            second - first
        );
    }
    Ok(())
}
