//! Keyed randomness. No generator outlives its use, so a snapshot needs to hold none.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// What dice are thrown for. Each use has its own, so that one cannot disturb another.
#[derive(Clone, Copy)]
pub(crate) struct Purpose(u64);

impl Purpose {
    /// The FNV-1a hash of `name`, so that plugins need share no table of numbers.
    pub(crate) const fn named(name: &str) -> Self {
        let bytes = name.as_bytes();
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut at = 0;
        while at < bytes.len() {
            hash = (hash ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self(hash)
    }
}

/// A ChaCha8 stream. The sampling is ours, so that no upgrade of a dependency can change a run.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub(crate) fn keyed(key: [u64; 3], purpose: Purpose) -> Self {
        let mut seed = [0; 32];
        for (bytes, word) in seed.chunks_exact_mut(8).zip(key.into_iter().chain([purpose.0])) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(seed))
    }

    #[cfg(test)]
    pub(crate) fn seeded(seed: u64) -> Self {
        Self::keyed([seed, 0, 0], Purpose::named("test"))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..count`, with a bias below `count / 2^64`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// Uniform in `[0, 1)`.
    pub(crate) fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform from `low` to `high`.
    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + self.unit() * (high - low)
    }

    /// Uniform within `reach` of 0.
    pub(crate) fn spread(&mut self, reach: f64) -> f64 {
        self.between(-reach, reach)
    }

    pub(crate) fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Each of `0..count` with this `probability`, in order. It throws once for each that it gives.
    pub(crate) fn each_by_chance(mut self, probability: f64, count: usize) -> impl Iterator<Item = usize> {
        let (miss, mut next) = (libm::log1p(-probability), if probability > 0.0 { 0 } else { count });
        std::iter::from_fn(move || {
            let left = count.checked_sub(next).filter(|&left| left > 0)?;
            let skipped = (libm::log1p(-self.unit()) / miss).min(left as f64) as usize;
            next += skipped + 1;
            (skipped < left).then_some(next - 1)
        })
    }

    /// A unit vector.
    pub(crate) fn direction(&mut self) -> bevy::math::Vec2 {
        let (sine, cosine) = libm::sincosf(self.unit() as f32 * std::f32::consts::TAU);
        bevy::math::Vec2::new(cosine, sine)
    }

    pub(crate) fn coin(&mut self) -> bool {
        self.0.next_u32() & 1 == 1
    }

    /// One of `options`, which must not be empty.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_throws_of_a_key_are_pinned() {
        let mut dice = Dice::keyed([1, 2, 3], Purpose::named("pin"));
        assert_eq!(
            (dice.bits(), dice.below(1000), dice.unit(), dice.coin()),
            (12818780240459136499, 857, 0.47897160568874075, false)
        );
    }

    #[test]
    fn every_part_of_the_key_changes_the_throws() {
        let throw = |key, purpose| Dice::keyed(key, Purpose::named(purpose)).bits();
        let others =
            [throw([1, 0, 0], "a"), throw([0, 1, 0], "a"), throw([0, 0, 1], "a"), throw([0; 3], "b")];
        assert!(!others.contains(&throw([0; 3], "a")));
    }

    #[test]
    fn each_by_chance_gives_every_place_the_same_odds() {
        let mut counts = [0; 5];
        (0..20_000).flat_map(|seed| Dice::seeded(seed).each_by_chance(0.1, 5)).for_each(|at| counts[at] += 1);
        assert!(counts.iter().all(|count| (1_850..2_150).contains(count)), "{counts:?}");
        assert_eq!([0.0, 1.0].map(|chance| Dice::seeded(1).each_by_chance(chance, 5).count()), [0, 5]);
    }

    #[test]
    fn below_draws_every_value_evenly() {
        let mut dice = Dice::seeded(1);
        let mut counts = [0; 7];
        for _ in 0..70_000 {
            counts[dice.below(7)] += 1;
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }
}
