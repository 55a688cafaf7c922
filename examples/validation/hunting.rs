//! Hunters multiply after their prey do, and prey fall after hunters multiply.

use tidepool::{Cycle, Simulation};

use crate::{
    Outcome,
    finding::{Effort, Expected, Finding, replicates},
};

const SETTLED: Cycle = Cycle(500);
/// Cycles between counts.
const STEP: u64 = 10;
/// The longest lag that is tried, either way, in counts.
const REACH: usize = 40;

/// Each count less the mean of those around it, which takes out the slow trends of evolution.
fn swings(counts: &[f64]) -> Vec<f64> {
    let windows = counts.windows(2 * REACH + 1);
    windows.map(|around| around[REACH] - around.iter().sum::<f64>() / around.len() as f64).collect()
}

/// By how many cycles hunters must be moved back in time to rise and fall most with their prey.
fn best_lag(prey: &[f64], hunters: &[f64]) -> f64 {
    let (prey, hunters) = (swings(prey), swings(hunters));
    let middle = &prey[REACH..prey.len() - REACH];
    let covariance = |shift: &usize| middle.iter().zip(&hunters[*shift..]).map(|(a, b)| a * b).sum::<f64>();
    let best = (0..=2 * REACH).max_by(|a, b| covariance(a).total_cmp(&covariance(b))).unwrap_or(REACH);
    (best as f64 - REACH as f64) * STEP as f64
}

pub fn lag(effort: Effort) -> Outcome<Vec<Finding>> {
    let settings = tidepool::preset("hunters")?;
    let lags = replicates(effort.pick(4, 12), |seed| {
        let (mut world, mut prey, mut hunters) = (Simulation::new(&settings, seed)?, Vec::new(), Vec::new());
        for count in 0..effort.pick(400, 600) {
            world.run_to(SETTLED.plus(count * STEP));
            prey.push(world.population().protozoa as f64);
            hunters.push(world.population().things as f64);
        }
        Ok((world.population().things > 0).then(|| best_lag(&prey, &hunters)))
    })?;
    let what = "cycles by which hunters lag their prey, where they lasted";
    Ok(vec![Finding::new(what, Expected::Above(0.0), lags.into_iter().flatten())])
}
