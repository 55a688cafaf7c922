//! One world and its schedule.

use std::time::Duration;

use bevy::prelude::{Resource, World};

use crate::{
    Cycle, Ledger, PLUGINS, Phase, Settings, SettingsError, Snapshot, SnapshotError, StateHash, Violation,
    check::check,
    cycle::{Now, Stopwatch, Systems},
    history,
    threads::Parallel,
};

/// A living world. It shares nothing with any other, so many can run side by side.
#[derive(Resource)]
pub struct Simulation {
    pub(crate) world: World,
    systems: Systems,
}

impl Simulation {
    /// A new world at cycle 0.
    pub fn new(settings: &Settings, seed: u64) -> Result<Self, SettingsError> {
        let mut simulation = Self::empty(settings, seed)?;
        for plugin in PLUGINS {
            plugin.populate(&mut simulation.world)?;
        }
        history::take_row(&mut simulation.world);
        Ok(simulation)
    }

    /// The world that `snapshot` was taken of, under the same `settings`.
    pub fn restore(settings: &Settings, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut simulation = Self::empty(settings, 0)?;
        snapshot.restore(&mut simulation.world)?;
        simulation.check()?;
        history::take_row(&mut simulation.world);
        Ok(simulation)
    }

    fn empty(settings: &Settings, seed: u64) -> Result<Self, SettingsError> {
        settings.validate()?;
        let mut world = World::new();
        world.insert_resource(settings.clone());
        world.insert_resource(Now { seed, cycle: Cycle(0) });
        world.insert_resource(Parallel(true));
        let mut systems = Systems::new();
        for plugin in PLUGINS {
            plugin.install(&mut world, &mut systems);
        }
        Ok(Self { world, systems })
    }

    /// Runs one cycle.
    pub fn step(&mut self) {
        self.systems.run(&mut self.world);
        // Bevy logs every despawn until this is called.
        self.world.clear_trackers();
    }

    /// Runs until the world is at `cycle`. A world already there or past it stays as it is.
    pub fn run_to(&mut self, cycle: Cycle) {
        while self.cycle() < cycle {
            self.step();
        }
    }

    pub fn cycle(&self) -> Cycle {
        self.world.resource::<Now>().cycle
    }

    pub fn seed(&self) -> u64 {
        self.world.resource::<Now>().seed
    }

    pub fn settings(&self) -> &Settings {
        self.world.resource()
    }

    pub fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world)
    }

    /// Equal for equal worlds, on every machine. It costs about as much as a snapshot.
    pub fn hash(&self) -> StateHash {
        self.snapshot().hash()
    }

    /// Checks that the ledger balances, that the grid agrees with the entities, that births and
    /// deaths add up to the population, and that every value is in range.
    pub fn check(&self) -> Result<(), Violation> {
        check(&self.world)
    }

    /// Keeps this world on the calling thread, for when other worlds fill the other cores.
    pub fn stay_on_one_thread(&mut self) {
        self.world.insert_resource(Parallel(false));
    }

    /// Starts timing each phase with `clock`, which gives the time since any fixed moment.
    pub fn time_phases(&mut self, clock: fn() -> Duration) {
        self.systems.time_phases(&mut self.world, clock);
    }

    /// The time spent in each phase since [`Self::time_phases`], or nothing before that.
    pub fn phase_times(&self) -> Vec<(Phase, Duration)> {
        let spent = self.world.get_resource::<Stopwatch>().into_iter().flat_map(|stopwatch| stopwatch.spent);
        Phase::ALL.iter().copied().zip(spent).collect()
    }
}
