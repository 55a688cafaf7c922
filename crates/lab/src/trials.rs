//! The same world from consecutive seeds, side by side.

use std::{collections::BTreeMap, io, sync::mpsc};

use rayon::{
    ThreadPoolBuilder,
    iter::{ParallelBridge, ParallelIterator},
};

/// Calls `trial` with `count` seeds from `first_seed` up, on `threads` threads. Seeds wrap to 0.
///
/// `report` gets the results on the calling thread in seed order, each as soon as all before it
/// are in. Once `trial` gives nothing for a seed, no more are started.
pub fn trials<T: Send>(
    first_seed: u64,
    count: u32,
    threads: usize,
    trial: impl Fn(u64) -> Option<T> + Sync,
    mut report: impl FnMut(T),
) -> io::Result<()> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.min(count as usize).max(1))
        .build()
        .map_err(io::Error::other)?;
    let (finished, results) = mpsc::channel();
    let trial = &trial;
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| {
            // The bridge hands out seeds in order, so that early results are not held up.
            (0..count).par_bridge().try_for_each(|number| {
                finished.send((number, trial(first_seed.wrapping_add(number.into()))?)).ok()
            });
        });
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (number, result) in results {
            waiting.insert(number, result);
            while let Some(result) = waiting.remove(&next) {
                report(result);
                next += 1;
            }
        }
        waiting.into_values().for_each(report);
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_come_in_seed_order_even_when_a_later_trial_ends_first() {
        let third_has_started = Barrier::new(2);
        let mut seeds = Vec::new();
        let trial = |seed| {
            if seed == u64::MAX || seed == 1 {
                third_has_started.wait();
            }
            Some(seed)
        };
        trials(u64::MAX, 4, 2, trial, |seed| seeds.push(seed)).unwrap();
        assert_eq!(seeds, [u64::MAX, 0, 1, 2]);
    }

    #[test]
    fn no_trial_starts_after_one_has_declined() {
        let mut seeds = Vec::new();
        trials(0, 1000, 1, |seed| (seed != 3).then_some(seed), |seed| seeds.push(seed)).unwrap();
        assert_eq!(seeds, [0, 1, 2]);
    }
}
