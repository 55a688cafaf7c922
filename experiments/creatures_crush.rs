//! Do walls hold? Fast bodies are overfed in four sealed pools until there is no room to be born.
//! Every cycle is checked for NaN and for parts in walls, and every body must stay in its pool.
//!
//! `cargo run --release --no-default-features --example creatures_crush [CYCLES]`

use std::{collections::BTreeMap, error::Error};

use tidepool::Simulation;
use tidepool_sim::Internal;

const POOL: u32 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let cycles = std::env::args().nth(1).map_or(Ok(20_000), |text| text.parse::<u64>())?;
    let mut settings = tidepool::preset("creatures")?;
    (settings.world.width, settings.world.height, settings.world.reefs.count) = (2 * POOL, 2 * POOL, 0);
    let pools = &mut settings.world.pools;
    (pools.enabled, pools.gates, pools.width, pools.height) = (true, false, POOL, POOL);
    (settings.food.initial, settings.creatures.founders) = (100, 32);
    // Nobody is killed to make room, and every body with legs runs at the top speed.
    let effects = &mut settings.creatures.effects;
    (effects.leg_speed, effects.spike_damage, effects.claw_damage) = (3.0, 0.0, 0.0);

    let mut world = Simulation::new(&settings, 1)?;
    let (mut homes, mut strays, mut most_parts) = (BTreeMap::new(), 0, 0);
    for _ in 0..cycles {
        world.step();
        world.check()?;
        let mut parts = 0;
        world.each_creature(|it| {
            let pool = it.position.map(|at| at as u32 / POOL);
            let inherited = it.identity.parents[0].and_then(|parent| homes.get(&parent).copied());
            strays += u32::from(*homes.entry(it.identity.id).or_insert(inherited.unwrap_or(pool)) != pool);
            parts += it.plan.parts().len();
        });
        most_parts = most_parts.max(parts);
    }
    // A part covers a quarter of a cell.
    let covered = 25.0 * most_parts as f64 / f64::from(4 * (POOL - 1) * (POOL - 1));
    let totals = world.totals();
    println!(
        "{cycles} cycles, {} body-steps, {} births, up to {covered:.0}% of the water filled",
        totals.organism_steps, totals.births
    );
    if strays > 0 {
        return Err(format!("bodies were seen outside their pools {strays} times").into());
    }
    println!("No body left its pool, entered a wall or reached NaN.");
    Ok(())
}
