//! One world and its schedule.

use std::{sync::Arc, time::Duration};

use bevy::prelude::{Resource, World};

use crate::{
    Cycle, Ledger, PLUGINS, Phase, Settings, SettingsError, Snapshot, SnapshotError, StateHash, Violation,
    check::check,
    cycle::{FirstSeed, Now, Stopwatch, Systems},
    edit::{Changes, InitialSettings, Unattended},
    history,
    organism::{Biography, Roster},
    threads::Parallel,
};

/// A living world. It shares nothing with any other, so many can run side by side.
#[derive(Resource)]
pub struct Simulation {
    pub(crate) world: World,
    systems: Systems,
}

impl Simulation {
    /// A new world at cycle 0. One that the memory cannot hold is refused.
    pub fn new(settings: &Settings, seed: u64) -> Result<Self, SettingsError> {
        settings.validate()?;
        settings.check_memory(1).map_err(|cause| SettingsError::new("", cause))?;
        let mut simulation = Self::empty(settings, Changes::default(), seed)?;
        for plugin in PLUGINS {
            plugin.populate(&mut simulation.world)?;
        }
        history::take_row(&mut simulation.world);
        Ok(simulation)
    }

    /// The world that `snapshot` was taken of, in a run that began with `settings`. The snapshot
    /// knows which of those have been changed since. It holds no script: see [`Self::set_script`].
    pub fn restore(settings: &Settings, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        settings.check_memory_for(snapshot, 1).map_err(SnapshotError::Memory)?;
        Self::restore_admitted(settings, snapshot)
    }

    /// The same without asking for memory first, for a run that is already open.
    #[doc(hidden)]
    pub fn restore_admitted(settings: &Settings, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut simulation = Self::unchecked(settings, snapshot)?;
        simulation.check()?;
        history::take_row(&mut simulation.world);
        Ok(simulation)
    }

    fn unchecked(settings: &Settings, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        let mut simulation = Self::empty(settings, Changes::in_snapshot(snapshot)?, 0)?;
        snapshot.restore(&mut simulation.world)?;
        Ok(simulation)
    }

    /// The same world with the same script, to be stepped apart from this one.
    pub fn copy(&self) -> Self {
        let copy = Self::unchecked(self.initial_settings(), &self.snapshot());
        let mut copy = copy.expect("a world can be restored from its own snapshot");
        copy.set_script(self.script().clone());
        copy
    }

    /// Takes on the state of `other`, and keeps its own script, threads, biography and stopwatch.
    pub(crate) fn take_state(&mut self, other: Self) {
        let mut old = std::mem::replace(self, other);
        self.set_script(old.script().clone());
        self.world.insert_resource(Parallel(old.world.resource::<Parallel>().0));
        self.world.resource_mut::<Ledger>().follow_on(old.ledger());
        if old.world.contains_resource::<Unattended>() {
            self.run_unattended();
        }
        if let Some(biography) = old.world.remove_resource::<Biography>() {
            self.world.insert_resource(biography);
        }
        if let Some(stopwatch) = old.world.remove_resource::<Stopwatch>() {
            self.time_phases(stopwatch.clock);
            self.world.insert_resource(stopwatch);
        }
    }

    fn empty(initial: &Settings, changes: Changes, seed: u64) -> Result<Self, SettingsError> {
        let mut world = World::new();
        let settings = changes.made_to(initial)?;
        world.insert_resource(Roster::new(&settings));
        world.insert_resource(settings);
        world.insert_resource(InitialSettings(Arc::new(initial.clone())));
        world.insert_resource(changes);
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
        self.open_edits();
        self.run_cycle();
    }

    /// The rest of a step, once its changes of settings are made.
    pub(crate) fn run_cycle(&mut self) {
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

    /// How many steps it has taken.
    pub fn cycle(&self) -> Cycle {
        self.world.resource::<Now>().cycle
    }

    /// The seed that it was made from.
    pub fn seed(&self) -> u64 {
        FirstSeed::of(&self.world)
    }

    /// The settings in force, which edits may have changed.
    pub fn settings(&self) -> &Settings {
        self.world.resource()
    }

    #[doc(hidden)]
    pub fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    /// Its whole state, from which [`Self::restore`] makes it again.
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

    /// Whether work for this world may go to another thread.
    #[doc(hidden)]
    pub fn may_use_another_thread(&self) -> bool {
        self.world.resource::<Parallel>().pool(u64::MAX).is_some()
    }

    /// Starts timing each phase with `clock`, which gives the time since any fixed moment.
    #[doc(hidden)]
    pub fn time_phases(&mut self, clock: fn() -> Duration) {
        self.systems.time_phases(&mut self.world, clock);
    }

    /// The time spent in each phase since [`Self::time_phases`], or nothing before that.
    #[doc(hidden)]
    pub fn phase_times(&self) -> Vec<(Phase, Duration)> {
        let spent = self.world.get_resource::<Stopwatch>().into_iter().flat_map(|stopwatch| stopwatch.spent);
        Phase::ALL.iter().copied().zip(spent).collect()
    }
}
