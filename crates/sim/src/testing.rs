//! What the tests of every module share.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    Account, Cause, Settings, Simulation,
    world::{
        PhField,
        gack::{Ground, Terrain},
    },
};

/// The same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A small world drawn as a map. Each kind has its own symbols, `Spec` and way to build it.
pub(crate) struct Scene<Spec> {
    pub(crate) map: Vec<&'static str>,
    pub(crate) specs: Vec<Spec>,
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
}

impl<Spec> Scene<Spec> {
    pub(crate) fn set(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    pub(crate) fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Simulation {
    /// Covers a world that has no Gack yet.
    pub(crate) fn cover(&mut self, ground: Ground) {
        let area = self.extent().area();
        Terrain::lay(&mut self.world, vec![ground; area]);
    }

    /// Adds `change` to the pH of every cell.
    pub(crate) fn shift_ph(&mut self, change: f64) {
        for cell in self.extent().cells() {
            self.world.resource_mut::<PhField>().shift(cell, change);
        }
    }

    /// The units that have gone one way for `cause`.
    pub(crate) fn flow(&self, from: Account, to: Account, cause: Cause) -> f64 {
        self.ledger()
            .flows()
            .find(|it| (it.from, it.to, it.cause) == (from, to, cause))
            .map_or(0.0, |it| it.units())
    }
}
