//! What Tidepool's other crates ask of a world, beyond its stable API.

use std::time::Duration;

use super::{Simulation, build, fork, history, retune};
use crate::{
    Biography, Cycle, Energy, Kind, Ledger, OrganismId, Phase, Settings, SettingsError, Snapshot,
    SnapshotError,
    creatures::{self, Creature, Morph},
    cycle::{Hooks, Stopwatch},
    edit::{self, Edit, EditError, Unattended},
    genome::Genome,
    history::{Chart, Row},
    identity::Extinction,
    life,
    organism::{Heredity, Profile, Sighting},
    protozoa::{self, Protozoan},
    things::{self, Thing},
    threads::Parallel,
    world::{
        self, Cell, Contents, Grid,
        stuff::{self, Stuff},
    },
};

/// The `tidepool` crate does not export it, so programs cannot call these. Its pages would still list them.
#[doc(hidden)]
pub trait Internal {
    /// The same as [`Simulation::restore`] without asking for memory first, for a run that is already open.
    fn restore_admitted(settings: &Settings, snapshot: &Snapshot) -> Result<Simulation, SnapshotError>;

    /// A new world whose founding Creatures have these genomes, with ids in their order. `creatures.founders` is taken to be 0.
    fn with_creatures(
        settings: &Settings,
        seed: u64,
        genomes: &[creatures::Genome],
    ) -> Result<Simulation, SettingsError>;

    fn ledger(&self) -> &Ledger;

    /// This cycle's row of history, if it falls on `history.interval`.
    fn history_row(&self) -> Option<&Row>;

    /// The graphs that suit what this world contains.
    fn charts(&self) -> Vec<&'static Chart>;

    /// What stands on each cell, in the order of its extent's cells.
    fn contents(&self) -> &[Contents];

    fn food_at(&self, cell: Cell) -> Option<Energy>;

    fn stuff_at(&self, cell: Cell) -> Option<Stuff>;

    /// In no particular order.
    fn each_stuff(&self, visit: impl FnMut(Stuff));

    /// In the order in which each kind visits its own.
    fn each_organism(&self, see: impl FnMut(&Sighting));

    /// In no particular order.
    fn each_heredity(&self, visit: impl FnMut(Heredity));

    /// In no particular order.
    fn each_protozoan(&self, visit: impl FnMut(Protozoan));

    /// In no particular order.
    fn each_thing(&self, visit: impl FnMut(Thing));

    /// In id order.
    fn each_creature<'a>(&'a self, visit: impl FnMut(Creature<'a>));

    fn creature(&self, id: OrganismId) -> Option<Creature<'_>>;

    /// The shapes of body that are alive, the commonest first.
    fn morphs(&self) -> Vec<Morph>;

    fn profile(&self, id: OrganismId) -> Option<Profile>;

    /// The families that died out in the last step, in id order.
    fn family_extinctions(&self) -> &[Extinction];

    /// Keeps the [`Biography`] of `id` from the next cycle on, whether or not it is born yet. It never changes the outcome.
    fn follow(&mut self, id: OrganismId);

    /// Of the organism that it was last told to follow.
    fn biography(&self) -> Option<&Biography>;

    /// What that organism was born with, if that was in the last step. It may have mutated or died since.
    fn birth_genome(&self) -> Option<&Genome>;

    /// Says why `edit` could not apply in the next cycle, after those that are due then.
    fn vet(&self, edit: &Edit) -> Result<(), EditError>;

    /// Whether an edit that is still to come places organisms, so that an empty world is not over.
    fn awaits_life(&self) -> bool;

    /// Nobody watches its script, so [`Simulation::shortfalls`] tells of that too.
    fn run_unattended(&mut self);

    /// The settings in force, with nothing scheduled: what [`Self::fork`] takes for no change.
    fn settings_to_fork(&self) -> Settings;

    /// From the next cycle on it has the `wanted` settings, with their founders and zone, and draws from `seed`.
    /// Their interventions up to `last` join its script. An error leaves it as it was.
    fn fork(&mut self, wanted: &Settings, seed: Option<u64>, last: Cycle) -> Result<(), EditError>;

    /// Whether work for this world may go to another thread.
    fn may_use_another_thread(&self) -> bool;

    /// Starts timing each phase with `clock`, which gives the time since any fixed moment.
    fn time_phases(&mut self, clock: fn() -> Duration);

    /// The time spent in each phase since then, or nothing before that.
    fn phase_times(&self) -> Vec<(Phase, Duration)>;
}

impl Internal for Simulation {
    fn restore_admitted(settings: &Settings, snapshot: &Snapshot) -> Result<Simulation, SnapshotError> {
        build::restored(settings, snapshot).map(|world| Self { world })
    }

    fn with_creatures(
        settings: &Settings,
        seed: u64,
        genomes: &[creatures::Genome],
    ) -> Result<Simulation, SettingsError> {
        let mut settings = settings.clone();
        settings.creatures.founders = 0;
        let mut simulation = Self::new(&settings, seed)?;
        creatures::found(&mut simulation.world, genomes)?;
        history::take_row(&mut simulation.world);
        Ok(simulation)
    }

    fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    fn history_row(&self) -> Option<&Row> {
        self.world.resource::<history::LatestRow>().0.as_ref()
    }

    fn charts(&self) -> Vec<&'static Chart> {
        self.world.resource::<Hooks>().charts.iter().rev().flat_map(|charts| charts(&self.world)).collect()
    }

    fn contents(&self) -> &[Contents] {
        self.world.resource::<Grid>().all_contents()
    }

    fn food_at(&self, cell: Cell) -> Option<Energy> {
        world::food_at(&self.world, cell)
    }

    fn stuff_at(&self, cell: Cell) -> Option<Stuff> {
        stuff::stuff_at(&self.world, cell)
    }

    fn each_stuff(&self, visit: impl FnMut(Stuff)) {
        stuff::each_stuff(&self.world, visit);
    }

    fn each_organism(&self, see: impl FnMut(&Sighting)) {
        life::each_organism(&self.world, see);
    }

    fn each_heredity(&self, mut visit: impl FnMut(Heredity)) {
        Kind::ALL.iter().for_each(|kind| kind.life().each_heredity(&self.world, &mut visit));
    }

    fn each_protozoan(&self, visit: impl FnMut(Protozoan)) {
        protozoa::each_protozoan(&self.world, visit);
    }

    fn each_thing(&self, visit: impl FnMut(Thing)) {
        things::each_thing(&self.world, visit);
    }

    fn each_creature<'a>(&'a self, visit: impl FnMut(Creature<'a>)) {
        creatures::each_creature(&self.world, visit);
    }

    fn creature(&self, id: OrganismId) -> Option<Creature<'_>> {
        Creature::of(&self.world, self.census().find(id)?)
    }

    fn morphs(&self) -> Vec<Morph> {
        creatures::morphs(&self.world)
    }

    fn profile(&self, id: OrganismId) -> Option<Profile> {
        life::profile(&self.world, id)
    }

    fn family_extinctions(&self) -> &[Extinction] {
        &self.census().extinctions
    }

    fn follow(&mut self, id: OrganismId) {
        Biography::begin(&mut self.world, id);
    }

    fn biography(&self) -> Option<&Biography> {
        self.world.get_resource()
    }

    fn birth_genome(&self) -> Option<&Genome> {
        self.census().birth_genome.as_ref()
    }

    fn vet(&self, edit: &Edit) -> Result<(), EditError> {
        edit.check_limits()?;
        let Edit::Set(changes) = edit else { return edit.rehearse(&mut self.settings().clone()) };
        let mut trial = build::copy(&self.world);
        retune::open_edits(&mut trial);
        retune::retune(&mut trial, changes)
    }

    fn awaits_life(&self) -> bool {
        edit::awaits_life(&self.world)
    }

    fn run_unattended(&mut self) {
        self.world.insert_resource(Unattended);
    }

    fn settings_to_fork(&self) -> Settings {
        Settings { schedule: Default::default(), ..self.settings().clone() }
    }

    fn fork(&mut self, wanted: &Settings, seed: Option<u64>, last: Cycle) -> Result<(), EditError> {
        fork::fork(self, wanted, seed, last)
    }

    fn may_use_another_thread(&self) -> bool {
        self.world.resource::<Parallel>().pool(u64::MAX).is_some()
    }

    fn time_phases(&mut self, clock: fn() -> Duration) {
        Stopwatch::new(clock).attach(&mut self.world);
    }

    fn phase_times(&self) -> Vec<(Phase, Duration)> {
        let spent = self.world.get_resource::<Stopwatch>().into_iter().flat_map(|stopwatch| stopwatch.spent);
        Phase::ALL.iter().copied().zip(spent).collect()
    }
}
