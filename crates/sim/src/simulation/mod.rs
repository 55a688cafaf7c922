//! One world, and all that a program can ask of it.

mod build;
mod fork;
mod history;
mod internal;
mod invariants;
mod preview;
mod retune;
#[cfg(test)]
mod tests;

use bevy::prelude::{Resource, World};

use crate::{
    Cycle, Energy, Kind, OrganismId, Population, Settings, SettingsError, Snapshot, SnapshotError, Species,
    StateHash, Violation,
    census::{Census, DeathCause, LifeEvent, Strains, Totals, strains},
    cycle::{FirstSeed, Now},
    edit::{Edit, EditError, InitialSettings, Intervention, Script, Shortfalls},
    genome::Genome,
    history::Row,
    identity::Family,
    life,
    organism::{Genes, Specimen, Thought, Watched},
    settings::SCENTS,
    threads::Parallel,
    world::{
        self, Cell, Cues, Extent, Grid, Hazard, Ph, PhField, Scent, Scents, Zone,
        gack::{Ground, Terrain},
    },
};

pub use internal::Internal;
pub use preview::Preview;

/// A living world. It shares nothing with any other, so many can run side by side.
#[derive(Resource)]
pub struct Simulation {
    pub(crate) world: World,
}

impl Simulation {
    /// A new world at cycle 0. One that the memory cannot hold is refused.
    pub fn new(settings: &Settings, seed: u64) -> Result<Self, SettingsError> {
        settings.validate()?;
        settings.check_memory(1).map_err(|cause| SettingsError::new("", cause))?;
        build::populated(settings, seed).map(|world| Self { world })
    }

    /// The world that `snapshot` was taken of, in a run that began with `settings`. The snapshot
    /// knows which of those have been changed since. It holds no script: see [`Self::set_script`].
    pub fn restore(settings: &Settings, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        settings.check_memory_for(snapshot, 1).map_err(SnapshotError::Memory)?;
        Self::restore_admitted(settings, snapshot)
    }

    /// The same world with the same script, to be stepped apart from this one.
    pub fn copy(&self) -> Self {
        Self { world: build::copy(&self.world) }
    }

    /// Runs one cycle.
    pub fn step(&mut self) {
        retune::open_edits(&mut self.world);
        build::run_cycle(&mut self.world);
    }

    /// Runs until the world is at `cycle`. A world already there or past it stays as it is.
    pub fn run_to(&mut self, cycle: Cycle) {
        while self.cycle() < cycle {
            self.step();
        }
    }

    /// Keeps this world on the calling thread, for when other worlds fill the other cores.
    pub fn stay_on_one_thread(&mut self) {
        self.world.insert_resource(Parallel(false));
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

    /// The settings that the run began with. [`Self::settings`] are those in force now.
    pub fn initial_settings(&self) -> &Settings {
        &self.world.resource::<InitialSettings>().0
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
        invariants::check(&self.world)
    }

    /// The figures of this cycle, whatever the interval.
    pub fn measure(&self) -> Row {
        history::measure(&self.world)
    }

    /// The player's edits, past and to come.
    pub fn script(&self) -> &Script {
        self.world.resource()
    }

    /// Takes `script` as its own. A snapshot holds no script, so a restored world needs this.
    pub fn set_script(&mut self, script: Script) {
        self.world.insert_resource(script);
    }

    /// Adds `edit` to the script, for the start of the next cycle.
    pub fn queue(&mut self, edit: Edit) -> Result<(), EditError> {
        self.vet(&edit)?;
        let next = Intervention::new(self.cycle().plus(1), edit);
        self.world.resource_mut::<Script>().add(next)
    }

    /// What the edits of the last step could not do, as notes for the user.
    pub fn shortfalls(&self) -> &[String] {
        &self.world.resource::<Shortfalls>().0
    }

    /// How many of each kind are alive.
    pub fn population(&self) -> Population {
        self.census().population()
    }

    /// Founders, births, deaths and work since cycle 0.
    pub fn totals(&self) -> Totals {
        self.census().totals()
    }

    /// How many of `kind` have died of each cause so far.
    pub fn deaths(&self, kind: Kind) -> impl Iterator<Item = (DeathCause, u64)> {
        self.census().deaths(kind)
    }

    /// How many of `species` have died of each cause so far.
    pub fn deaths_of(&self, species: Species) -> impl Iterator<Item = (DeathCause, u64)> {
        self.census().deaths_of(species, &self.settings().species)
    }

    /// The births and deaths of the last step, in order. A new world lists its founders, and a
    /// restored one lists nothing until it steps.
    pub fn life_events(&self) -> &[LifeEvent] {
        self.census().events()
    }

    /// Each species that has ever lived in it or that its settings add, with how many are alive.
    pub fn species(&self) -> Vec<(Species, u64)> {
        self.census().by_species(&self.settings().species)
    }

    /// The species of a founder of `kind`, alive or dead, and so of all that descend from it.
    pub fn species_of_founder(&self, founder: OrganismId, kind: Kind) -> Species {
        self.census().species_of(founder, kind)
    }

    /// Each strain that has been placed, with how many of it are alive.
    pub fn strains(&self) -> Vec<(&str, u64)> {
        strains::count(&self.world)
    }

    /// The strain of a founder, alive or dead, and so of all that descend from it.
    pub fn strain_of_founder(&self, founder: OrganismId) -> Option<&str> {
        self.world.resource::<Strains>().name_of(founder)
    }

    /// How many families have a living member.
    pub fn families(&self) -> u64 {
        self.census().families()
    }

    /// The family with this id, if it has a living member.
    #[inline]
    pub fn family(&self, id: OrganismId) -> Option<Family> {
        self.census().family(id).copied()
    }

    /// Every family that has a living member, in id order.
    pub fn living_families(&self) -> Vec<Family> {
        self.census().largest_families(usize::MAX)
    }

    /// Every living organism, in id order.
    pub fn specimens(&self) -> impl Iterator<Item = Specimen<'_>> {
        life::specimens(&self.world)
    }

    /// The genes of the organism with this id, if it is alive.
    pub fn genes(&self, id: OrganismId) -> Option<Genes<'_>> {
        life::genes(&self.world, id)
    }

    /// The genome of the organism with this id, if it is alive.
    pub fn genome(&self, id: OrganismId) -> Option<Genome> {
        let (organism, kind) = life::find(&self.world, id)?;
        Some(Genome { kind, bytes: kind.life().genome(&self.world, organism)?.into() })
    }

    /// What the organism with this id senses from where it is now, and so does in the next cycle. Nothing if it
    /// will not think then. This steps a copy of the world, and so takes as long as a restore.
    pub fn thought(&self, id: OrganismId) -> Option<Thought> {
        let mut next = build::copy(&self.world);
        retune::open_edits(&mut next);
        next.insert_resource(Watched { id, thought: Default::default() });
        build::run_cycle(&mut next);
        let mut thought = next.remove_resource::<Watched>()?.thought.into_inner()?;
        // Its brain has no say in that.
        if !life::sightings(&next, |it| (it.id, it.action) == (id, "Spawn")).is_empty() {
            (thought.sentence, thought.cause) = ("having a child: it has the energy for one".into(), None);
        }
        Some(thought)
    }

    /// Who flashed in the last cycle, and where, in id order.
    pub fn flashes(&self) -> &[(OrganismId, [f32; 2])] {
        &self.world.resource::<Cues>().flashes
    }

    /// The size of its grid.
    pub fn extent(&self) -> Extent {
        self.world.resource::<Grid>().extent()
    }

    /// The pH of each cell, in the order of [`Extent::cells`].
    pub fn ph(&self) -> &[Ph] {
        self.world.resource::<PhField>().all()
    }

    /// Each scent on each cell, in the order of [`Extent::cells`]. One that is nowhere has no cells.
    pub fn scents(&self) -> [&[Scent]; SCENTS] {
        self.world.resource::<Scents>().all()
    }

    /// The ground of each cell, in the order of [`Extent::cells`], or nothing if there is no Gack.
    pub fn ground(&self) -> &[Ground] {
        self.world.resource::<Terrain>().all()
    }

    /// Whether each cell is in the zone, in the order of [`Extent::cells`]. It is empty if none is.
    pub fn zone(&self) -> &[bool] {
        self.world.resource::<Zone>().all()
    }

    /// Where the hazard of its challenge is, if it has one.
    pub fn hazard(&self) -> Option<Hazard> {
        Hazard::of(self.settings(), *self.world.resource())
    }

    /// Visits every food item, in no particular order.
    pub fn each_food(&self, visit: impl FnMut(Cell, Energy)) {
        world::each_food(&self.world, visit);
    }

    /// Visits every wall, in no particular order.
    pub fn each_wall(&self, visit: impl FnMut(Cell)) {
        world::each_wall(&self.world, visit);
    }

    fn census(&self) -> &Census {
        self.world.resource()
    }
}
