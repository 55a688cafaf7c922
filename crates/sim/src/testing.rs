//! What the tests of every module share.

use proptest::test_runner::{Config, RngSeed};

use crate::{
    Account, Cause, Internal, Kind, OrganismId, Settings, Simulation,
    config::Loader,
    genome::Draft,
    identity::Genome,
    organism::{NetLink, Sighting},
    quantities::{Cell, Ground},
    settings::edits::Area,
    world::{PhField, gack::Terrain},
};

/// The same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Those of a settings file with these `keys`.
pub(crate) fn settings(keys: &str) -> Settings {
    Loader::file(&[], "it.ron", format!("({keys})").as_bytes()).and_then(Loader::finish).unwrap().settings
}

impl Settings {
    /// Adds a founder of `kind` on a cell, whose net has these `links`.
    pub(crate) fn with_net(mut self, kind: Kind, [x, y]: [u16; 2], links: &[(&str, &str, f32)]) -> Self {
        let mut draft = Draft::of(&Genome::random(kind, &self, 1), &self);
        draft.net = Some(links.iter().map(|&(from, to, weight)| NetLink::new(from, to, weight)).collect());
        self.schedule.add_founders(draft.finish().unwrap(), 1, Area::spot(Cell { x, y }, 0)).unwrap();
        self
    }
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
    /// In id order.
    pub(crate) fn everyone(&self) -> Vec<Sighting> {
        let mut all = Vec::new();
        self.each_organism(|it| all.push(*it));
        all.sort_by_key(|it| it.id);
        all
    }

    /// What the organism with this id reads from one `input` of its net.
    pub(crate) fn reading(&self, id: u64, input: &str) -> f32 {
        self.thought(OrganismId(id)).unwrap().inputs.iter().find(|it| it.0 == input).unwrap().1
    }

    /// Runs on beside a copy of itself, and checks that they stay sound and the same.
    pub(crate) fn run_beside_copy(&mut self, cycles: u64) {
        let mut copy = self.copy();
        [&mut *self, &mut copy].into_iter().for_each(|world| world.run_to(world.cycle().plus(cycles)));
        assert_eq!((self.hash(), self.check()), (copy.hash(), Ok(())));
    }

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
