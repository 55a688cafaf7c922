//! What a kind of life supplies.

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    brain::Brain,
    genes::Genes,
    profile::{Profile, Sighting},
    tree::Vocabulary,
};
use crate::{
    Cause, Energy, Kind, Settings, Species,
    census::DeathCause,
    check::Checked,
    codec::encode,
    dice::Dice,
    identity::{Colour, Genome, Identity},
    quantities::Cell,
    settings::Roster,
};

/// The genome of one kind.
pub(crate) trait Heritable:
    Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned
{
    const KIND: Kind;
    /// The names of [`Self::numbers`].
    const TRAITS: &[&str];
    type Action: Vocabulary;

    /// A random one, such as founders have.
    fn founder(settings: &Settings, dice: &mut Dice) -> Self;

    /// This one after a mutation, as by Bad Gack. At a `mutation_scale` of 0 it is the same.
    fn mutant(&self, settings: &Settings, dice: &mut Dice) -> Self;

    /// That of a child with `mate`, which is itself for a child of one.
    fn child(&self, mate: &Self, settings: &Settings, dice: &mut Dice) -> Self;

    /// Whether it can live under `settings`.
    fn validate(&self, settings: &Settings) -> Checked;

    fn colour(&self) -> Colour;

    fn brain(&self) -> &Brain<Self::Action>;

    fn brain_mut(&mut self) -> &mut Brain<Self::Action>;

    /// What others can tell of its power to hurt them, if it stands on the grid.
    fn weapons(&self, _settings: &Settings) -> u16 {
        0
    }

    /// Its traits.
    fn numbers(&self) -> impl Iterator<Item = f32>;

    /// What counts toward the distance between genomes besides the tree: numbers from 0 to 1,
    /// of which the first 16 count.
    fn shares(&self, settings: &Settings) -> impl Iterator<Item = f32>;
}

/// One that comes into the world from outside.
pub(crate) struct Arrival<G> {
    pub(crate) genome: G,
    pub(crate) cell: Cell,
    /// A founder has none.
    pub(crate) parents: Option<[Identity; 2]>,
}

/// What only a kind can do with its organisms, whatever their species.
pub(crate) trait Anatomy: Sync {
    type Genome: Heritable;
    const FILLS_ONE_CELL: bool = true;

    /// Places each on its cell if that has room, of the species and with energy from the cause in `source`.
    fn found(
        world: &mut World,
        arrivals: Vec<Arrival<Self::Genome>>,
        source: (Species, Cause),
        dice: &mut Dice,
    );

    /// They leave what the dead of their kind leave.
    fn kill(world: &mut World, organisms: &[Entity], cause: DeathCause);

    /// The genome of `organism` has just replaced `before`.
    fn note_mutation(_world: &mut World, _organism: Entity, _before: Self::Genome) {}

    /// Visits each of them, in any order.
    fn sight(world: &World, see: &mut dyn FnMut(&Sighting));

    /// Names each cell that one of them is on, if the grid does not show them.
    fn tread(_world: &World, _tread: &mut dyn FnMut(Entity, Cell)) {}

    fn describe(world: &World, organism: Entity, profile: &mut Profile);

    /// Gives `organism` a meal that the ledger already counts as its own.
    fn feed(world: &mut World, organism: Entity, meal: Energy);

    /// Leaves `organism` hungry but rested, if its kind has reserves besides its health.
    fn sustain(_world: &mut World, _organism: Entity) {}

    /// Adds what the genome of `organism` has grown into.
    fn extend_genes(_world: &World, _organism: Entity, _genes: &mut Genes) {}
}

/// The settings that a living `organism` lives by.
pub(crate) fn settings_of(world: &World, organism: Entity) -> &Settings {
    world.get::<Identity>(organism).map_or(world.resource(), |identity| &world.resource::<Roster>()[identity])
}

impl Genome {
    pub(crate) fn of<G: Heritable>(genome: &G) -> Self {
        Self { kind: G::KIND, bytes: encode(genome).into() }
    }
}
