//! Snapshots kept in memory to make seeking fast, within a size.

use std::collections::BTreeMap;

use tidepool_sim::{Cycle, Simulation, Snapshot};

pub(crate) struct Cache {
    compressed: BTreeMap<Cycle, Vec<u8>>,
    bytes: usize,
    budget: usize,
}

impl Cache {
    /// Keeps the search for what to drop short in a tiny world.
    const MAX_SNAPSHOTS: usize = 512;

    pub(crate) fn new(budget: usize) -> Self {
        Self { compressed: BTreeMap::new(), bytes: 0, budget }
    }

    pub(crate) fn cycles(&self) -> impl Iterator<Item = Cycle> {
        self.compressed.keys().copied()
    }

    /// The last cycle at or before `cycle` that is kept.
    pub(crate) fn before(&self, cycle: Cycle) -> Option<Cycle> {
        self.compressed.range(..=cycle).next_back().map(|(&found, _)| found)
    }

    pub(crate) fn get(&self, cycle: Cycle) -> Option<Snapshot> {
        lz4_flex::decompress_size_prepended(self.compressed.get(&cycle)?).ok().map(Snapshot::from_bytes)
    }

    /// Drops the snapshots that another timeline does not share.
    pub(crate) fn forget_after(&mut self, cycle: Cycle) {
        self.bytes -= self.compressed.split_off(&cycle.plus(1)).values().map(Vec::len).sum::<usize>();
    }

    /// Keeps `world`, and thins out the others, most of all those far from it.
    pub(crate) fn keep(&mut self, world: &Simulation) {
        self.keep_within(world, self.budget);
    }

    /// For a run that is only being watched, which so takes no more memory as it goes on. It has a
    /// quarter of the budget, or what seeking has taken already.
    pub(crate) fn keep_in_passing(&mut self, world: &Simulation) {
        self.keep_within(world, self.bytes.max(self.budget / 4));
    }

    fn keep_within(&mut self, world: &Simulation, budget: usize) {
        let focus = world.cycle();
        if self.compressed.contains_key(&focus) {
            return;
        }
        let mut bytes = lz4_flex::compress_prepend_size(world.snapshot().as_bytes());
        bytes.shrink_to_fit();
        self.bytes += bytes.len();
        self.compressed.insert(focus, bytes);
        while self.bytes > budget || self.compressed.len() > Self::MAX_SNAPSHOTS {
            let least_missed = self.least_missed(focus);
            self.bytes -= self.compressed.remove(&least_missed).map_or(0, |bytes| bytes.len());
        }
    }

    /// The one whose going leaves the smallest gap for its distance from `focus`.
    fn least_missed(&self, focus: Cycle) -> Cycle {
        let cycles: Vec<Cycle> = self.cycles().collect();
        let loss = |at: usize| {
            let before = at.checked_sub(1).map_or(Cycle(0), |earlier| cycles[earlier]);
            let gap = cycles.get(at + 1).unwrap_or(&cycles[at]).since(before);
            (gap + 1) as f64 / (cycles[at].0.abs_diff(focus.0) as f64).sqrt()
        };
        (0..cycles.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).map_or(focus, |at| cycles[at])
    }
}

#[cfg(test)]
mod tests {
    use tidepool_sim::Settings;

    use super::*;

    #[test]
    fn a_full_cache_stays_in_budget_and_covers_the_whole_run_most_densely_near_the_present() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (4, 4);
        let mut world = Simulation::new(&settings, 1).unwrap();
        let mut cache = Cache::new(2_000);
        for _ in 0..1_000 {
            world.step();
            cache.keep(&world);
            assert!(cache.compressed.values().map(Vec::len).sum::<usize>() <= 2_000);
        }
        let cycles: Vec<u64> = std::iter::once(0).chain(cache.cycles().map(|cycle| cycle.0)).collect();
        let gaps: Vec<u64> = cycles.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(gaps.iter().all(|&gap| gap < 150) && gaps[gaps.len() - 1] < 10, "{cycles:?}");
    }

    #[test]
    fn a_run_that_is_only_watched_fills_a_quarter_of_the_cache() {
        let mut settings = Settings::default();
        (settings.world.width, settings.world.height) = (4, 4);
        let (mut world, mut cache) = (Simulation::new(&settings, 1).unwrap(), Cache::new(4_000));
        for _ in 0..200 {
            world.step();
            cache.keep_in_passing(&world);
        }
        assert!((900..=1_000).contains(&cache.bytes), "{}", cache.bytes);
    }
}
