//! What every Protozoan does in every turn: it pays its upkeep, and follows the routine of its deed.
//!
//! What differs from deed to deed is looked up in a table and done always, with amounts of 0 where
//! it does not apply, as that is faster than branching.

use super::{
    Action, Deed, Mind,
    compiled::CompiledGenome,
    rules::{self, Upkeep},
    tally::{Item, Tally},
};
use crate::{
    Energy, Settings, Species,
    identity::Vitals,
    quantities::{Cell, Ground, Heading},
    settings::protozoa::EnergySettings,
    world::{Habitat, gack::Terrain},
};

/// What a deed does whether or not it has a target.
#[derive(Clone, Copy)]
struct Routine {
    /// Times size.
    cost: f64,
    /// The cost is that of moving, and not of any other effort.
    moves: bool,
    /// Clockwise.
    eighths: i32,
}

impl Routine {
    const IDLE: Self = Self { cost: 0.0, moves: false, eighths: 0 };

    fn of(action: Action, energy: &EnergySettings) -> Self {
        let eighths = 2 * (i32::from(action == Action::TurnRight) - i32::from(action == Action::TurnLeft));
        Self { cost: rules::effort(action, energy), moves: action == Action::Move || eighths != 0, eighths }
    }
}

/// What its deed takes and makes in one turn, times size.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub(super) cost: f64,
    pub(super) moves: bool,
    pub(super) gain: f64,
}

/// What is the same for every turn of one species in a cycle.
pub(super) struct Day<'a> {
    pub(super) species: Species,
    pub(super) terrain: &'a Terrain,
    pub(super) energy: EnergySettings,
    pub(super) metabolism: Metabolism,
    /// By action, and last for any other deed.
    routines: [Routine; Action::ALL.len() + 1],
    /// What chemosynthesis gives in this season, times size and by neighbours: where it fails, on land
    /// and in water.
    yields: [[f64; 9]; 3],
}

impl<'a> Day<'a> {
    pub(super) fn new(species: Species, terrain: &'a Terrain, habitat: &Habitat) -> Self {
        let settings = &habitat.roster[species];
        let energy = &settings.protozoa.energy;
        let routine = |at| Action::ALL.get(at).map_or(Routine::IDLE, |&action| Routine::of(action, energy));
        let season = settings.seasons.growth(habitat.now.cycle);
        let yields =
            |ground| std::array::from_fn(|crowd| rules::chemosynthesis(ground, crowd, energy) * season);
        Self {
            species,
            terrain,
            energy: energy.clone(),
            metabolism: Metabolism::of(settings),
            routines: std::array::from_fn(routine),
            yields: [[0.0; 9], yields(Ground::Plain), yields(Ground::Wet)],
        }
    }

    /// Turns it if that is its deed, and says what the rest of its routine costs and gains.
    #[inline(always)]
    pub(super) fn begin(&self, heading: &mut Heading, mind: &mut Mind, cell: Cell) -> Work {
        let routine = self.routines
            [if let Deed::Act(action) = mind.deed { action as usize } else { Action::ALL.len() }];
        let makes = (mind.deed == Deed::Act(Action::Chemosynthesis)) & (mind.stress == 0.0);
        let yields = &self.yields[usize::from(makes) << u8::from(self.terrain.at(cell) == Ground::Wet)];
        *heading = heading.turned(routine.eighths);
        mind.succeeded = makes | (routine.eighths != 0) | mind.target.is_some();
        Work { cost: routine.cost, moves: routine.moves, gain: yields[usize::from(mind.neighbours)] }
    }

    /// `thinking` is the cost of its tree, times size.
    #[inline(always)]
    pub(super) fn pay_upkeep(
        &self,
        vitals: &mut Vitals,
        thinking: f64,
        stress: f64,
        tally: &mut Tally,
    ) -> Upkeep {
        let upkeep = rules::upkeep(thinking, vitals.size, stress, &self.energy);
        tally.add(Item::Thinking, self.metabolism.charge(vitals, upkeep.thinking));
        tally.add(Item::HostilePh, self.metabolism.charge(vitals, upkeep.hostile_ph));
        upkeep
    }

    /// Says whether it grew.
    #[inline(always)]
    pub(super) fn work(&self, vitals: &mut Vitals, work: Work, max_size: Energy, tally: &mut Tally) -> bool {
        let (made, paid) =
            (vitals.size.share(work.gain), self.metabolism.charge(vitals, vitals.size.share(work.cost)));
        tally.add(Item::Moving, paid.only_if(work.moves));
        tally.add(Item::Effort, paid.only_if(!work.moves));
        tally.add(Item::Chemosynthesis, made);
        self.metabolism.absorb(vitals, made, max_size, tally)
    }
}

/// How a Protozoan pays and grows.
#[derive(Clone, Copy)]
pub(super) struct Metabolism {
    pub(super) no_free_energy: bool,
    growth_factor: f64,
}

impl Metabolism {
    pub(super) fn of(settings: &Settings) -> Self {
        Self { no_free_energy: settings.links.no_free_energy, growth_factor: settings.protozoa.growth_factor }
    }

    /// Takes `cost` out of its health, and says how much of it there was to take.
    #[inline(always)]
    pub(super) fn charge(self, vitals: &mut Vitals, cost: Energy) -> Energy {
        vitals.take(cost, vitals.credit(self.no_free_energy))
    }

    /// Takes in energy that is already booked, and grows by what it cannot hold. Says whether it grew.
    #[inline(always)]
    pub(super) fn absorb(
        self,
        vitals: &mut Vitals,
        energy: Energy,
        max_size: Energy,
        tally: &mut Tally,
    ) -> bool {
        let fed = Vitals { health: vitals.health + energy, ..*vitals };
        *vitals = rules::grown(fed, max_size, self.growth_factor);
        // A growth factor above a half adds more to body and health together than was absorbed.
        vitals.health -= (vitals.total() - fed.total()).max(Energy::ZERO).only_if(self.no_free_energy);
        let waste = fed.total() - vitals.total();
        tally.add(Item::Waste, waste.max(Energy::ZERO));
        tally.add(Item::FreeBody, (-waste).max(Energy::ZERO));
        vitals.size > fed.size
    }
}

impl Habitat<'_, '_> {
    /// The Protozoan on `cell` has grown to `size`, which its neighbours see and the water feels.
    pub(super) fn note_growth(&mut self, cell: Cell, size: Energy, compiled: &CompiledGenome) {
        self.grid.resize(cell, size);
        self.ph.shift(cell, f64::from(compiled.ph_effect) * size.units());
    }
}
