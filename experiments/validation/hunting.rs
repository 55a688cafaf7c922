//! Hunters multiply after their prey do, and prey fall after hunters multiply.

use tidepool::{Cycle, Settings, Simulation};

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
/// Waves match again after every period, so it is the best match that is nearest to no lag at all.
fn best_lag(prey: &[f64], hunters: &[f64]) -> f64 {
    let (prey, hunters) = (swings(prey), swings(hunters));
    let middle = &prey[REACH..prey.len() - REACH];
    let covariance = |shift: &usize| middle.iter().zip(&hunters[*shift..]).map(|(a, b)| a * b).sum::<f64>();
    let is_peak = |&shift: &usize| {
        [shift.saturating_sub(1), (shift + 1).min(2 * REACH)]
            .iter()
            .all(|it| covariance(it) <= covariance(&shift))
    };
    let peaks = (0..=2 * REACH).filter(|shift| covariance(shift) > 0.0).filter(is_peak);
    let best = peaks.min_by_key(|shift| shift.abs_diff(REACH)).unwrap_or(REACH);
    (best as f64 - REACH as f64) * STEP as f64
}

/// The count of each of `species` every [`STEP`] cycles, once the world has settled.
fn counts(settings: &Settings, species: &[&str], seed: u64, end: u64) -> Outcome<Vec<Vec<f64>>> {
    let (mut world, mut counts) = (Simulation::new(settings, seed)?, vec![Vec::new(); species.len()]);
    for cycle in (SETTLED.0..=end).step_by(STEP as usize) {
        world.run_to(Cycle(cycle));
        for (name, counts) in species.iter().zip(&mut counts) {
            let living = world.species().into_iter().find(|&(it, _)| settings.species.name(it) == *name);
            counts.push(living.ok_or(*name)?.1 as f64);
        }
    }
    Ok(counts)
}

/// Of a `chain` in which each species eats the one before.
fn lags(preset: &str, chain: &[&str], seeds: u32, end: u64) -> Outcome<Vec<Finding>> {
    let settings = tidepool::preset(preset)?;
    // The presets were tuned on seeds below 100.
    let runs = replicates(seeds, |seed| counts(&settings, chain, 1_000 + seed, end))?;
    let lasting: Vec<_> =
        runs.iter().filter(|run| run.iter().all(|counts| counts.last() > Some(&0.0))).collect();
    let share = [lasting.len() as f64 / runs.len() as f64];
    let lasts = Finding::new(
        format!("share of {seeds} seeds on which all last to cycle {end}"),
        Expected::Above(0.7),
        share,
    );
    let lag = |(at, [prey, hunters]): (usize, &[&str; 2])| {
        let lags = lasting.iter().map(|run| best_lag(&run[at], &run[at + 1]));
        Finding::new(format!("cycles by which {hunters} lag {prey}"), Expected::Above(0.0), lags)
    };
    Ok([lasts].into_iter().chain(chain.array_windows().enumerate().map(lag)).collect())
}

pub fn lag(effort: Effort) -> Outcome<Vec<Finding>> {
    lags("hunters", &["protozoa", "things"], effort.pick(4, 12), effort.pick(4_500, 6_500))
}

pub fn wolves(effort: Effort) -> Outcome<Vec<Finding>> {
    lags("wolves", &["sheep", "wolves"], effort.pick(4, 20), effort.pick(3_500, 20_000))
}

pub fn food_chain(effort: Effort) -> Outcome<Vec<Finding>> {
    lags("food_chain", &["mice", "snakes", "hawks"], effort.pick(4, 10), effort.pick(3_500, 10_000))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_lag_and_a_lead_are_told_apart_though_the_waves_repeat() {
        let wave = |delay: f64| {
            Vec::from_iter(
                (0..600).map(|at| ((f64::from(at) * 10.0 - delay) / 450.0 * std::f64::consts::TAU).sin()),
            )
        };
        for delay in [150.0, -150.0, 0.0] {
            assert_eq!(super::best_lag(&wave(0.0), &wave(delay)), delay);
        }
    }
}
